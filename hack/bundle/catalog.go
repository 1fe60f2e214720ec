package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/blang/semver/v4"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"
)

// catalogFolder has a file for each release. The files of earlier releases are kept, and the channel lists them all.
const catalogFolder = "catalog/" + packageName + "/"

// The types below are the parts of OLM's file-based catalog that are used here. Importing OLM's own types would
// bring in the libraries of a container runtime.

type catalogPackage struct {
	Schema         string   `json:"schema"`
	Name           string   `json:"name"`
	DefaultChannel string   `json:"defaultChannel"`
	Description    string   `json:"description"`
	Icon           olm.Icon `json:"icon"`
}

type catalogChannel struct {
	Schema  string         `json:"schema"`
	Package string         `json:"package"`
	Name    string         `json:"name"`
	Entries []channelEntry `json:"entries"`
}

type channelEntry struct {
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
	csv, err := readYAML[olm.ClusterServiceVersion](o.root, csvFile)
	if err != nil {
		return nil, err
	}
	if have := csv.Spec.Version.String(); have != o.version {
		return nil, fmt.Errorf("-version: is %s, but bundle/ holds %s: run make bundle", o.version, have)
	}
	image, err := o.resolveImage("-bundle-image", o.bundleImage)
	if err != nil {
		return nil, err
	}
	versions, err := o.catalogVersions(csv.Spec.Version.Version)
	if err != nil {
		return nil, err
	}
	out := &output{}
	if err := out.add(catalogFolder+"v"+o.version+".yaml", catalogBundleOf(csv, image)); err != nil {
		return nil, err
	}
	err = out.add(catalogFolder+"package.yaml",
		catalogPackage{
			Schema:         "olm.package",
			Name:           packageName,
			DefaultChannel: channel,
			Description:    csv.Annotations["description"],
			Icon:           csv.Spec.Icon[0],
		},
		catalogChannel{Schema: "olm.channel", Package: packageName, Name: channel, Entries: channelEntries(versions)})
	if err != nil {
		return nil, err
	}
	return out, o.addInstallExamples(out, csv)
}

// addInstallExamples adds the files that install the release from the catalog, with either version of OLM.
func (o options) addInstallExamples(out *output, csv *olm.ClusterServiceVersion) error {
	namespace := &corev1.Namespace{}
	if err := json.Unmarshal([]byte(csv.Annotations[namespaceTemplate]), namespace); err != nil {
		return fmt.Errorf("%s: %s: %w", csvFile, namespaceTemplate, err)
	}
	if err := o.addSubscription(out, csv, namespace); err != nil {
		return err
	}
	return o.addExtension(out, csv, namespace)
}

// catalogVersions returns the given release and the other releases in the catalog, oldest first.
func (o options) catalogVersions(release semver.Version) ([]semver.Version, error) {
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

// channelEntries lets any release upgrade straight to any later one. With skipRange alone, OLM would drop the older
// releases from the channel, and an install that is pinned to one of them would fail.
func channelEntries(versions []semver.Version) (entries []channelEntry) {
	for i, version := range versions {
		e := channelEntry{Name: packageName + ".v" + version.String()}
		if i > 0 {
			e.Replaces = entries[i-1].Name
			e.SkipRange = "<" + version.String()
		}
		entries = append(entries, e)
	}
	return entries
}

// catalogBundleOf describes one release's bundle for the catalog. image is the bundle's image.
func catalogBundleOf(csv *olm.ClusterServiceVersion, image string) catalogBundle {
	spec := csv.Spec
	properties := []property{{
		Type:  "olm.package",
		Value: map[string]string{"packageName": packageName, "version": spec.Version.String()},
	}}
	var definitions olm.CustomResourceDefinitions
	for _, owned := range spec.CustomResourceDefinitions.Owned {
		_, group, _ := strings.Cut(owned.Name, ".")
		properties = append(properties, property{
			Type:  "olm.gvk",
			Value: map[string]string{"group": group, "version": owned.Version, "kind": owned.Kind},
		})
		// The console reads these three lists only from the installed CSV.
		owned.SpecDescriptors = nil
		owned.StatusDescriptors = nil
		owned.Resources = nil
		definitions.Owned = append(definitions.Owned, owned)
	}
	properties = append(properties, property{Type: "olm.csv.metadata", Value: csvMetadata{
		Annotations:    csv.Annotations,
		Labels:         csv.Labels,
		Definitions:    definitions,
		Description:    spec.Description,
		DisplayName:    spec.DisplayName,
		InstallModes:   spec.InstallModes,
		Keywords:       spec.Keywords,
		Maturity:       spec.Maturity,
		MinKubeVersion: spec.MinKubeVersion,
		Provider:       spec.Provider,
	}})
	return catalogBundle{
		Schema:        "olm.bundle",
		Package:       packageName,
		Name:          csv.Name,
		Image:         image,
		Properties:    properties,
		RelatedImages: append(spec.RelatedImages, olm.RelatedImage{Name: "bundle", Image: image}),
	}
}
