package main

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"kingpost.io/kingpost/pkg/component"
)

// registry is what the templates know of all components together. Lists that users read are in the order of
// components.All. Lists in roles and kustomizations are in the order of the components' names.
type registry struct {
	Components []componentInfo
	ByName     []componentInfo

	InternalKinds  kindList
	OperandKinds   kindList
	FinalizedKinds kindList

	Images    []string
	Summaries []string
	Keywords  []string
}

// loadRegistry reads the components' folders from checkout, and the CRDs from crds. It reads no file that configgen
// writes, so those files need not exist yet.
func loadRegistry(descriptors []component.Component, checkout, crds fs.FS) (*registry, error) {
	installKinds, err := readKinds(crds, "config/crd")
	if err != nil {
		return nil, err
	}
	r := &registry{}
	for _, descriptor := range descriptors {
		c, err := loadComponent(descriptor, installKinds, checkout, crds)
		if err != nil {
			return nil, fmt.Errorf("component %s: %w", descriptor.Name, err)
		}
		r.add(c)
	}

	r.ByName = slices.Clone(r.Components)
	slices.SortFunc(r.ByName, func(a, b componentInfo) int { return strings.Compare(a.Name, b.Name) })
	for _, c := range r.ByName {
		r.InternalKinds = append(r.InternalKinds, c.internalKind)
		r.OperandKinds = append(r.OperandKinds, c.Kinds...)
		r.FinalizedKinds = append(r.FinalizedKinds, c.finalized...)
	}
	return r, nil
}

func (r *registry) add(c componentInfo) {
	r.Components = append(r.Components, c)
	r.Summaries = append(r.Summaries, c.Summary)
	r.Keywords = appendMissing(r.Keywords, c.Keywords)
	r.Images = appendMissing(r.Images, c.images)
}

// appendMissing leaves out the values that the list has already, since components may share an image or a keyword.
func appendMissing(list, values []string) []string {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}
