package component

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/render"
)

// applyPatches applies an admin's patches to a component's objects, in order. It also returns, for the "Kind name" of
// each changed object, the Platform's fields that hold the patches that changed it. An error names such a field too.
// A patch has no effect, and is valid, if it is for one of the objects that the settings have left out.
func applyPatches(
	component string, current, leftOut objects, patches []platformv1.Patch,
) (objects, map[string][]string, error) {
	patchedBy := map[string][]string{}
	for i, patch := range patches {
		field := fmt.Sprintf("spec.components.%s.patches[%d]", platformFieldName(component), i)
		patched, err := render.Patch(current, patch)
		if errors.Is(err, render.ErrNoMatch) && render.Matches(leftOut, patch) {
			continue
		}
		if err == nil {
			err = checkControllerSurvives(current, patched)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", field, err)
		}
		for _, obj := range patched {
			isIdentical := func(old *unstructured.Unstructured) bool { return reflect.DeepEqual(old, obj) }
			if !slices.ContainsFunc(current, isIdentical) {
				name := render.Describe(obj)
				patchedBy[name] = append(patchedBy[name], field)
			}
		}
		current = patched
	}
	return current, patchedBy, nil
}

// checkControllerSurvives refuses a patch that would take a running controller down: one that deletes its Deployment
// or a ConfigMap that it mounts, or one that changes the Deployment's selector.
func checkControllerSurvives(before, after objects) error {
	remaining := sets.New[string]()
	for _, obj := range after {
		remaining.Insert(render.Describe(obj))
	}
	for _, obj := range before {
		needed := obj.GetKind() == "Deployment" || obj.GetKind() == "ConfigMap" && !isMonitoringObject(obj)
		if name := render.Describe(obj); needed && !remaining.Has(name) {
			return fmt.Errorf("may not delete %s; managementState: Removed removes the controller", name)
		}
	}
	if !reflect.DeepEqual(deploymentSelector(before), deploymentSelector(after)) {
		return errors.New("may not change the Deployment's spec.selector")
	}
	return nil
}

func deploymentSelector(all objects) any {
	selector, _, _ := unstructured.NestedFieldNoCopy(findDeployment(all).Object, "spec", "selector")
	return selector
}
