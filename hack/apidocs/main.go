// Command apidocs writes the API reference: an index, and a Markdown page for each CRD.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

const notice = `<!-- Generated from the CRDs by "make manifests". Edit the comments in apis/. -->` + "\n\n"

const indexHead = notice + `# API reference

The API server enforces the limits and rules on these pages. What only a controller can check is
[reported in status](../operating.md#status). The controller applies most defaults without writing them into
your resource. A default that the API server does write there is marked "stored".

| Kind | API version | Purpose |
|---|---|---|
`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "apidocs:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: apidocs FOLDER CRD [CRD ...]")
	}
	folder := args[0]
	index := indexHead
	for _, file := range args[1:] {
		crd, err := readCRD(file)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		kind := crd.Spec.Names.Kind
		version := crd.Spec.Versions[0]
		name := strings.ToLower(kind) + ".md"
		purpose := prose(version.Schema.OpenAPIV3Schema.Description)
		index += fmt.Sprintf("| [%s](%s) | `%s/%s` | %s |\n", kind, name, crd.Spec.Group, version.Name, purpose)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(notice+pageOf(crd)), 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "README.md"), []byte(index), 0o644)
}

func readCRD(file string) (crd apiextensionsv1.CustomResourceDefinition, _ error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return crd, err
	}
	if err := yaml.UnmarshalStrict(content, &crd); err != nil {
		return crd, err
	}
	if versions := crd.Spec.Versions; len(versions) != 1 || versions[0].Schema == nil {
		return crd, errors.New("spec.versions: needs exactly one version, with a schema")
	}
	return crd, nil
}
