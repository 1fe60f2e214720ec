package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	manifestsFolder = "bundle/manifests/"
	csvFile         = manifestsFolder + packageName + ".clusterserviceversion.yaml"
)

// bundleLabels describe the bundle, both on its image and in its metadata.
var bundleLabels = map[string]string{
	"operators.operatorframework.io.bundle.mediatype.v1":       "registry+v1",
	"operators.operatorframework.io.bundle.manifests.v1":       "manifests/",
	"operators.operatorframework.io.bundle.metadata.v1":        "metadata/",
	"operators.operatorframework.io.bundle.package.v1":         packageName,
	"operators.operatorframework.io.bundle.channels.v1":        channel,
	"operators.operatorframework.io.bundle.channel.default.v1": channel,
	// This means OpenShift 4.12, which has Kubernetes 1.25, and all later releases.
	"com.redhat.openshift.versions": "v4.12",
}

func (o options) bundle() (*output, error) {
	in, err := readInstall(o.root)
	if err != nil {
		return nil, err
	}
	csv, err := o.csv(in)
	if err != nil {
		return nil, err
	}
	out := &output{ownedPattern: manifestsFolder + "*"}
	if err := out.add(csvFile, csv); err != nil {
		return nil, err
	}
	for _, obj := range in.files {
		name := strings.ToLower(obj.GetName() + "." + obj.GetKind())
		if err := out.add(manifestsFolder+name+".yaml", obj); err != nil {
			return nil, err
		}
	}
	out.addText("bundle/Dockerfile", dockerfile())
	return out, out.add("bundle/metadata/annotations.yaml", map[string]map[string]string{"annotations": bundleLabels})
}

func dockerfile() string {
	lines := []string{"FROM scratch"}
	for _, key := range slices.Sorted(maps.Keys(bundleLabels)) {
		lines = append(lines, fmt.Sprintf("LABEL %s=%s", key, bundleLabels[key]))
	}
	return strings.Join(append(lines, "COPY manifests /manifests/", "COPY metadata /metadata/", ""), "\n")
}
