// Package render builds kustomize bases and applies kustomize patches, all in memory.
package render

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/resid"
)

// Overlay says what Build changes in a base.
type Overlay struct {
	// Namespace is set on every namespaced object.
	Namespace string
	// Deployment is a JSON patch for every Deployment. Unlike a strategic merge, a JSON patch does not make kustomize
	// load its copy of the Kubernetes schema.
	Deployment []Operation
}

// Operation is one step of a JSON patch.
type Operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// Set returns an Operation that sets the field at a JSON pointer. A pointer that ends in "/-" appends to a list.
func Set(pointer string, value any) Operation {
	return Operation{Op: "add", Path: pointer, Value: value}
}

// kustomizeLock allows one build at a time, because kustomize keeps global state with no lock of its own.
var kustomizeLock sync.Mutex

// Build renders the kustomization in the folder of files that base names. It returns the objects in the order in which
// the kustomization lists its resources.
func Build(files fs.FS, base string, overlay Overlay) ([]*unstructured.Unstructured, error) {
	memory, err := writeBuildFiles(files, base, overlay)
	if err != nil {
		return nil, fmt.Errorf("render %s: %w", base, err)
	}
	built, err := runKustomize(memory, "/overlay")
	if err != nil {
		return nil, fmt.Errorf("render %s: %w", base, err)
	}
	return toUnstructured(built)
}

func runKustomize(memory filesys.FileSystem, folder string) (resmap.ResMap, error) {
	kustomizeLock.Lock()
	defer kustomizeLock.Unlock()
	return krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(memory, folder)
}

func toUnstructured(built resmap.ResMap) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for _, resource := range built.Resources() {
		obj := &unstructured.Unstructured{}
		encoded, err := resource.MarshalJSON()
		if err == nil {
			err = obj.UnmarshalJSON(encoded)
		}
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", resource.GetKind(), resource.GetName(), err)
		}
		objects = append(objects, obj)
	}
	return objects, nil
}

func writeJSON[T any](memory filesys.FileSystem, name string, value T) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return memory.WriteFile(name, content)
}

// writeBuildFiles returns a file system with a copy of files in /source, and the overlay's kustomization in /overlay.
func writeBuildFiles(files fs.FS, base string, overlay Overlay) (filesys.FileSystem, error) {
	memory := filesys.MakeFsInMemory()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return memory.WriteFile(path.Join("/source", name), content)
	})
	if err != nil {
		return nil, err
	}

	kustomization := types.Kustomization{Namespace: overlay.Namespace, Resources: []string{path.Join("../source", base)}}
	if len(overlay.Deployment) > 0 {
		patch, err := json.Marshal(overlay.Deployment)
		if err != nil {
			return nil, err
		}
		deployments := &types.Selector{ResId: resid.ResId{Gvk: resid.Gvk{Kind: "Deployment"}}}
		kustomization.Patches = []types.Patch{{Patch: string(patch), Target: deployments}}
	}
	return memory, writeJSON(memory, "/overlay/kustomization.yaml", kustomization)
}
