package main

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

// kind is what the templates know of one CRD.
type kind struct {
	Name     string
	Group    string
	Resource string
	CRDName  string
	// File is the base name of the CRD's file.
	File string

	subresources []string
	schema       *apiextensionsv1.JSONSchemaProps
}

type kindList []kind

// readKinds reads the CRDs in a folder, in the order of their file names.
func readKinds(crds fs.FS, folder string) (kindList, error) {
	files, err := fs.Glob(crds, folder+"/*_*.yaml")
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no CRD", folder)
	}
	var kinds kindList
	for _, file := range files {
		k, err := readKind(crds, file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		kinds = append(kinds, k)
	}
	return kinds, nil
}

func readKind(crds fs.FS, file string) (kind, error) {
	content, err := fs.ReadFile(crds, file)
	if err != nil {
		return kind{}, err
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.UnmarshalStrict(content, &crd); err != nil {
		return kind{}, err
	}
	if len(crd.Spec.Versions) != 1 || crd.Spec.Versions[0].Schema == nil {
		return kind{}, fmt.Errorf("%s needs exactly one version, with a schema", crd.Name)
	}
	version := crd.Spec.Versions[0]
	k := kind{
		Name:     crd.Spec.Names.Kind,
		Group:    crd.Spec.Group,
		Resource: crd.Spec.Names.Plural,
		CRDName:  crd.Name,
		File:     path.Base(file),
		schema:   version.Schema.OpenAPIV3Schema,
	}
	if version.Subresources != nil && version.Subresources.Scale != nil {
		k.subresources = append(k.subresources, "scale")
	}
	if version.Subresources != nil && version.Subresources.Status != nil {
		k.subresources = append(k.subresources, "status")
	}
	return k, nil
}

func (l kindList) find(name string) (kind, bool) {
	index := slices.IndexFunc(l, func(k kind) bool { return k.Name == name })
	if index < 0 {
		return kind{}, false
	}
	return l[index], true
}

// Names returns the kinds' names, such as "SemanticRouter".
func (l kindList) Names() (names []string) {
	for _, k := range l {
		names = append(names, k.Name)
	}
	return names
}

// Resources returns the kinds as a role names them, such as "semanticrouters".
func (l kindList) Resources() (resources []string) {
	for _, k := range l {
		resources = append(resources, k.Resource)
	}
	return resources
}

// Paths returns "RESOURCE/SUBRESOURCE" for every kind, whether or not its CRD declares the subresource.
func (l kindList) Paths(subresource string) (paths []string) {
	for _, k := range l {
		paths = append(paths, k.Resource+"/"+subresource)
	}
	return paths
}

// Subresources returns "RESOURCE/SUBRESOURCE" for each of the wanted subresources that a kind's CRD declares.
func (l kindList) Subresources(wanted ...string) (paths []string) {
	for _, k := range l {
		for _, subresource := range k.subresources {
			if slices.Contains(wanted, subresource) {
				paths = append(paths, k.Resource+"/"+subresource)
			}
		}
	}
	return paths
}

// apiGroup holds the kinds that can share one rule of a role.
type apiGroup struct {
	Group string
	kindList
}

// ByGroup splits the list by API group. The groups keep the order in which they first appear.
func (l kindList) ByGroup() (groups []apiGroup) {
	for _, k := range l {
		index := slices.IndexFunc(groups, func(g apiGroup) bool { return g.Group == k.Group })
		if index < 0 {
			index = len(groups)
			groups = append(groups, apiGroup{Group: k.Group})
		}
		groups[index].kindList = append(groups[index].kindList, k)
	}
	return groups
}
