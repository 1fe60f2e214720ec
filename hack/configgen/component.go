package main

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/pkg/component"
)

const apisPackage = "kingpost.io/kingpost/apis/"

// componentInfo is what the templates know of one component.
type componentInfo struct {
	packaging

	// Name is the descriptor's name, such as "traefik-officer".
	Name string
	// Folder is the name of the component's folders in components/ and apis/, such as "officer".
	Folder string
	// Field is the name of the component's block in the Platform, such as "traefikOfficer".
	Field string
	// Title is the name that users read, such as "Traefik Officer".
	Title string
	// Kinds are the kinds that the component's users create.
	Kinds kindList
	// SelectorSamples is the content of the optional file testdata/selectors.yaml in the component's folder.
	SelectorSamples string

	internalKind kind
	finalized    kindList
	images       []string
}

// folderOf returns the name of the folder in apis/ that defines the kinds of a component's users.
func folderOf(descriptor component.Component) (string, error) {
	scheme := runtime.NewScheme()
	if err := descriptor.AddToScheme(scheme); err != nil {
		return "", err
	}
	folders := sets.New[string]()
	for _, goType := range scheme.AllKnownTypes() {
		if path, ours := strings.CutPrefix(goType.PkgPath(), apisPackage); ours {
			folder, _, _ := strings.Cut(path, "/")
			folders.Insert(folder)
		}
	}
	names := sets.List(folders)
	if len(names) != 1 {
		return "", fmt.Errorf("AddToScheme must register kinds from one folder of apis/, not from %v", names)
	}
	return names[0], nil
}

// loadComponent gathers what the descriptor, the component's folder and its CRDs say. installKinds are the Platform
// and the internal kinds.
func loadComponent(descriptor component.Component, installKinds kindList, checkout, crds fs.FS) (componentInfo, error) {
	folder, err := folderOf(descriptor)
	if err != nil {
		return componentInfo{}, err
	}
	c := componentInfo{Name: descriptor.Name, Folder: folder}
	for _, image := range descriptor.Images {
		c.images = append(c.images, image.Name)
	}
	if err := c.readFolder(checkout); err != nil {
		return componentInfo{}, err
	}
	if err := c.findInternalKind(descriptor, installKinds); err != nil {
		return componentInfo{}, err
	}
	if err := c.readOperandKinds(descriptor, crds); err != nil {
		return componentInfo{}, err
	}
	return c, nil
}

func (c *componentInfo) readFolder(checkout fs.FS) (err error) {
	folder := "components/" + c.Folder
	c.packaging, err = readPackaging(checkout, folder+"/packaging.yaml")
	if err != nil {
		return err
	}
	samples, err := fs.ReadFile(checkout, folder+"/testdata/selectors.yaml")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	c.SelectorSamples = strings.TrimSpace(string(samples))
	return nil
}

var wordBoundary = regexp.MustCompile(`([a-z])([A-Z])`)

func (c *componentInfo) findInternalKind(descriptor component.Component, installKinds kindList) error {
	name := reflect.TypeOf(descriptor.New()).Elem().Name()
	internalKind, found := installKinds.find(name)
	if !found {
		return fmt.Errorf("config/crd holds no CRD for the internal kind %s", name)
	}
	c.internalKind = internalKind
	c.Title = wordBoundary.ReplaceAllString(name, "$1 $2")
	c.Field = strings.ToLower(name[:1]) + name[1:]

	platform, found := installKinds.find("Platform")
	if !found {
		return errors.New("config/crd holds no CRD for the Platform")
	}
	for _, part := range []string{"spec", "status"} {
		if _, found := platform.schema.Properties[part].Properties["components"].Properties[c.Field]; !found {
			return fmt.Errorf("the Platform has no field %s.components.%s for the kind %s", part, c.Field, name)
		}
	}
	return nil
}

func (c *componentInfo) readOperandKinds(descriptor component.Component, crds fs.FS) (err error) {
	c.Kinds, err = readKinds(crds, "manifests/"+c.Name)
	if err != nil {
		return err
	}
	for _, gvk := range descriptor.Finalized {
		k, found := c.Kinds.find(gvk.Kind)
		if !found {
			return fmt.Errorf("the descriptor's Finalized names %s, which is not a kind of this component", gvk.Kind)
		}
		c.finalized = append(c.finalized, k)
	}
	return nil
}
