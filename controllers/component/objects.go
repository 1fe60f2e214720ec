package component

import (
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// objects is a list of rendered objects, in the order in which they are applied.
type objects = []*unstructured.Unstructured

// indexOfKind returns the index of the first object of a kind, or -1.
func indexOfKind(all objects, kind string) int {
	return slices.IndexFunc(all, func(obj *unstructured.Unstructured) bool { return obj.GetKind() == kind })
}

// findDeployment returns the Deployment of the component's controller, or nil. A component has only that Deployment.
func findDeployment(all objects) *unstructured.Unstructured {
	if index := indexOfKind(all, "Deployment"); index >= 0 {
		return all[index]
	}
	return nil
}

func splitCRDs(all objects) (crds, others objects) {
	for _, obj := range all {
		if obj.GetKind() == "CustomResourceDefinition" {
			crds = append(crds, obj)
		} else {
			others = append(others, obj)
		}
	}
	return crds, others
}

// replaceObject replaces the object at index with one or more typed objects.
func replaceObject(all objects, index int, replacements ...runtime.Object) (objects, error) {
	var converted objects
	for _, typed := range replacements {
		obj, err := toUnstructured(typed)
		if err != nil {
			return nil, err
		}
		converted = append(converted, obj)
	}
	return slices.Replace(all, index, index+1, converted...), nil
}

// toUnstructured converts a typed object, and leaves out its status.
func toUnstructured(obj runtime.Object) (*unstructured.Unstructured, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	delete(content, "status")
	return &unstructured.Unstructured{Object: content}, err
}

// toDeployment decodes the result of findDeployment. An unknown field is an error.
func toDeployment(obj *unstructured.Unstructured) (*appsv1.Deployment, error) {
	if obj == nil {
		return nil, errors.New("the kustomize base has no Deployment")
	}
	deployment := &appsv1.Deployment{}
	err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(obj.Object, deployment, true)
	return deployment, err
}
