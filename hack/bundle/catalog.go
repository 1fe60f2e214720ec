package main

import (
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/blang/semver/v4"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
)

// catalogFolder has a file for each release. Those of earlier releases are kept, and the channel is drawn from them all.
const catalogFolder = "catalog/" + packageName + "/"

// The types below are the parts of OLM's file-based catalog that are used here. Its own types would bring a container
// runtime's libraries with them.

type catalogPackage struct {
	Schema         string   `json:"schema"`
	Name           string   `json:"name"`
	DefaultChannel string   `json:"defaultChannel"`
	Description    string   `json:"description"`
	Icon           olm.Icon `json:"icon"`
}

type catalogChannel struct {
	Schema  string  `json:"schema"`
	Package string  `json:"package"`
	Name    string  `json:"name"`
	Entries []entry `json:"entries"`
}

type entry struct {
	Name      string `json:"name"`
	Replaces  string `json:"replaces,omitempty"`
	SkipRange string `json:"skipRange,omitempty"`
}

type catalogBundle struct {
	Schema        string             `json:"schema"`
	Package       string             `json:"package"`
	Name          string             `json:"name"`
	Image         string             `json:"image"`
	Properties    []property         `json:"properties"`
	RelatedImages []olm.RelatedImage `json:"relatedImages"`
}

type property struct {
	Type  string `json:"type"`
	Value any    `json:"value"`
}

// csvMetadata is what the console shows before the install.
type csvMetadata struct {
	Annotations    map[string]string             `json:"annotations"`
	Labels         map[string]string             `json:"labels"`
	Definitions    olm.CustomResourceDefinitions `json:"crdDescriptions"`
	Description    string                        `json:"description"`
	DisplayName    string                        `json:"displayName"`
	InstallModes   []olm.InstallMode             `json:"installModes"`
	Keywords       []string                      `json:"keywords"`
	Maturity       string                        `json:"maturity"`
	MinKubeVersion string                        `json:"minKubeVersion"`
	Provider       olm.AppLink                   `json:"provider"`
}

func (o options) catalog() (*output, error) {
	csv, err := read[olm.ClusterServiceVersion](o.root, csvFile)
	if err != nil {
		return nil, err
	}
	if have := csv.Spec.Version.String(); have != o.version {
		return nil, fmt.Errorf("-version: is %s, but bundle/ holds %s: run make bundle", o.version, have)
	}
	image, err := o.pin("-bundle-image", o.bundleImage)
	if err != nil {
		return nil, err
	}
	versions, err := o.versionsBeside(csv.Spec.Version.Version)
	if err != nil {
		return nil, err
	}
	out := &output{}
	if err := out.add(catalogFolder+"v"+o.version+".yaml", listing(csv, image)); err != nil {
		return nil, err
	}
	err = out.add(catalogFolder+"package.yaml",
		catalogPackage{"olm.package", packageName, channel, csv.Annotations["description"], csv.Spec.Icon[0]},
		catalogChannel{"olm.channel", packageName, channel, edges(versions)})
	if err != nil {
		return nil, err
	}
	return out, o.addSubscription(out, csv)
}

// versionsBeside returns a release and the catalog's others, oldest first.
func (o options) versionsBeside(release semver.Version) ([]semver.Version, error) {
	files, err := fs.Glob(os.DirFS(o.root), catalogFolder+"v*.yaml")
	versions := []semver.Version{release}
	for _, file := range files {
		version, err := semver.Parse(strings.TrimSuffix(strings.TrimPrefix(file, catalogFolder+"v"), ".yaml"))
		if err != nil {
			return nil, fmt.Errorf("%s is not named after a version: %w", file, err)
		}
		if !version.Equals(release) {
			versions = append(versions, version)
		}
	}
	semver.Sort(versions)
	return versions, err
}

// edges lets any release upgrade straight to any later one. With skipRange alone, OLM would drop the older releases
// from the channel, and an install pinned to one would fail.
func edges(versions []semver.Version) (entries []entry) {
	for i, version := range versions {
		e := entry{Name: packageName + ".v" + version.String()}
		if i > 0 {
			e.Replaces, e.SkipRange = entries[i-1].Name, "<"+version.String()
		}
		entries = append(entries, e)
	}
	return entries
}

func listing(csv *olm.ClusterServiceVersion, image string) catalogBundle {
	spec := csv.Spec
	properties := []property{{"olm.package", map[string]string{"packageName": packageName, "version": spec.Version.String()}}}
	var definitions olm.CustomResourceDefinitions
	for _, owned := range spec.CustomResourceDefinitions.Owned {
		_, group, _ := strings.Cut(owned.Name, ".")
		properties = append(properties, property{"olm.gvk", map[string]string{"group": group, "version": owned.Version, "kind": owned.Kind}})
		// These are read only from the installed CSV.
		owned.SpecDescriptors, owned.StatusDescriptors, owned.Resources = nil, nil, nil
		definitions.Owned = append(definitions.Owned, owned)
	}
	properties = append(properties, property{"olm.csv.metadata", csvMetadata{
		csv.Annotations, csv.Labels, definitions, spec.Description, spec.DisplayName, spec.InstallModes,
		spec.Keywords, spec.Maturity, spec.MinKubeVersion, spec.Provider,
	}})
	return catalogBundle{"olm.bundle", packageName, csv.Name, image, properties, append(spec.RelatedImages, olm.RelatedImage{Name: "bundle", Image: image})}
}
