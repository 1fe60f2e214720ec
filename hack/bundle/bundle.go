package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/pkg/render"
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
	samples, err := o.readConsoleSamples()
	if err != nil {
		return nil, err
	}
	for _, obj := range slices.Concat(in.files, samples) {
		name := strings.ToLower(obj.GetName() + "." + obj.GetKind())
		if err := out.add(manifestsFolder+name+".yaml", obj); err != nil {
			return nil, err
		}
	}
	out.addText("bundle/Dockerfile", dockerfile())
	return out, out.add("bundle/metadata/annotations.yaml", map[string]map[string]string{"annotations": bundleLabels})
}

// readConsoleSamples returns none unless they are wanted. Neither version of OLM can skip an object, so a bundle with
// samples fails to install on a cluster that lacks their kind.
func (o options) readConsoleSamples() ([]*unstructured.Unstructured, error) {
	if !o.consoleSamples {
		return nil, nil
	}
	return render.Build(os.DirFS(filepath.Join(o.root, "config")), "console", render.Overlay{})
}

func dockerfile() string {
	lines := []string{"FROM scratch"}
	for _, key := range slices.Sorted(maps.Keys(bundleLabels)) {
		lines = append(lines, fmt.Sprintf("LABEL %s=%s", key, bundleLabels[key]))
	}
	return strings.Join(append(lines, "COPY manifests /manifests/", "COPY metadata /metadata/", ""), "\n")
}
