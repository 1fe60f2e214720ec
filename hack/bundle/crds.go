package main

import (
	"regexp"
	"slices"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

const (
	descriptorPrefix = "urn:alm:descriptor:"
	widgetPrefix     = descriptorPrefix + "com.tectonic.ui:"
)

// addOwnedCRDs lists the bundle's CRDs. The Platform gets the descriptors, and the console is told to hide the
// internal kinds.
func (o options) addOwnedCRDs(csv *olm.ClusterServiceVersion, in *install) error {
	page, err := readYAML[olm.CRDDescription](o.root, "config/olm/descriptors.yaml")
	if err != nil {
		return err
	}
	var platform olm.CRDDescription
	var internal []olm.CRDDescription
	var hidden []string
	for _, crd := range in.crds {
		version := crd.Spec.Versions[0]
		owned := olm.CRDDescription{
			Name:        crd.Name,
			Version:     version.Name,
			Kind:        crd.Spec.Names.Kind,
			DisplayName: title(crd.Spec.Names.Kind),
			Description: version.Schema.OpenAPIV3Schema.Description,
		}
		if crd.Spec.Group == platformv1.GroupVersion.Group {
			platform = owned
			continue
		}
		internal = append(internal, owned)
		hidden = append(hidden, crd.Name)
	}
	for _, component := range internal {
		reference := olm.APIResourceReference{Name: component.Name, Kind: component.Kind, Version: component.Version}
		platform.Resources = append(platform.Resources, reference)
	}
	platform.Resources = append(platform.Resources, page.Resources...)
	platform.SpecDescriptors = expandDescriptors(page.SpecDescriptors, internal, widgetPrefix)
	platform.StatusDescriptors = expandDescriptors(page.StatusDescriptors, internal, descriptorPrefix)
	csv.Spec.CustomResourceDefinitions.Owned = append([]olm.CRDDescription{platform}, internal...)
	return annotate(csv, "operators.operatorframework.io/internal-objects", hidden)
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func title(kind string) string { return wordStart.ReplaceAllString(kind, "$1 $2") }

// descriptor is either of OLM's two types of descriptor, which have the same fields.
type descriptor interface {
	olm.SpecDescriptor | olm.StatusDescriptor
}

// expandDescriptors turns the short form of config/olm/descriptors.yaml into the form of a CSV. Consecutive descriptors
// with a * in their paths are repeated together for each component, so that a component's fields stay next to each
// other in the console.
func expandDescriptors[T descriptor](short []T, components []olm.CRDDescription, prefix string) (long []T) {
	var perComponent []T
	for _, d := range short {
		full := T(withFullURNs(olm.SpecDescriptor(d), prefix))
		if strings.Contains(olm.SpecDescriptor(d).Path, "*") {
			perComponent = append(perComponent, full)
			continue
		}
		long = append(long, repeatForComponents(perComponent, components)...)
		long = append(long, full)
		perComponent = nil
	}
	return append(long, repeatForComponents(perComponent, components)...)
}

func repeatForComponents[T descriptor](descriptors []T, components []olm.CRDDescription) (repeated []T) {
	for _, component := range components {
		field := strings.ToLower(component.Kind[:1]) + component.Kind[1:]
		for _, shared := range descriptors {
			d := olm.SpecDescriptor(shared)
			d.Path = strings.Replace(d.Path, "*", field, 1)
			d.DisplayName = strings.TrimSpace(component.DisplayName + " " + d.DisplayName)
			repeated = append(repeated, T(d))
		}
	}
	return repeated
}

// withFullURNs puts a prefix before each x-descriptor. The ones that name a Kubernetes type are never widgets.
func withFullURNs(d olm.SpecDescriptor, prefix string) olm.SpecDescriptor {
	d.XDescriptors = slices.Clone(d.XDescriptors)
	for i, short := range d.XDescriptors {
		if strings.HasPrefix(short, "io.kubernetes") {
			d.XDescriptors[i] = descriptorPrefix + short
		} else {
			d.XDescriptors[i] = prefix + short
		}
	}
	return d
}
