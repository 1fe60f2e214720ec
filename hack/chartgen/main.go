// Command chartgen writes the parts of the charts that are copies of config/, below the folder that it is given.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/config"
	"kingpost.io/kingpost/pkg/render"
)

const (
	namespacePlaceholder = "namespace-of-the-release"
	header               = "{{- /* Generated from config/ by \"make manifests\". Do not edit. */}}\n"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: chartgen FOLDER")
		os.Exit(1)
	}
	if err := generate(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "chartgen:", err)
		os.Exit(1)
	}
}

func generate(out string) error {
	objects, err := render.Build(config.FS, "default", render.Overlay{Namespace: namespacePlaceholder})
	if err != nil {
		return err
	}
	files, err := templates(objects)
	if err != nil {
		return err
	}
	files["kingpost-platform/values.schema.json"], err = platformSchema(objects)
	if err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(out, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// templates returns, by file, a Helm template for every object of the install that the chart's values do not change.
func templates(objects []*unstructured.Unstructured) (map[string]string, error) {
	toTemplate := strings.NewReplacer("{{", `{{ "{{" }}`, namespacePlaceholder, "{{ .Release.Namespace | quote }}")
	files := map[string]string{}
	for _, obj := range objects {
		name := "rbac.yaml"
		switch obj.GetKind() {
		case "Namespace", "Deployment":
			continue
		case "Service", "NetworkPolicy":
			name = "network.yaml"
		case "CustomResourceDefinition":
			// The CRDs are templates because Helm never upgrades the files in crds/. Without this annotation, Helm
			// would delete them with the release, and the Platform with them.
			name = "crds.yaml"
			obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), labels.Set{"helm.sh/resource-policy": "keep"}))
		}
		content, err := yaml.Marshal(obj)
		if err != nil {
			return nil, err
		}
		name = "kingpost/templates/generated/" + name
		if files[name] == "" {
			files[name] = header
		}
		document := "---\n" + toTemplate.Replace(string(content))
		if obj.GetLabels()["rbac.authorization.k8s.io/aggregate-to-admin"] != "" {
			document = "{{- if .Values.userRoles }}\n" + document + "{{- end }}\n"
		}
		files[name] += document
	}
	return files, nil
}
