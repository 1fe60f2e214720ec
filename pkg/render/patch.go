package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// forbiddenKinds may not be patched, because such a patch could delete users' resources or widen permissions.
var forbiddenKinds = []string{
	"CustomResourceDefinition", "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "ServiceAccount",
}

// ErrNoMatch is in the error for a patch that has no object to change.
var ErrNoMatch = errors.New("matches nothing")

// Patch applies one kustomize patch to objects. Unlike kustomize, it refuses a patch that matches no
// object, and a patch that changes an object's apiVersion, kind, namespace or name. A patch may delete objects.
func Patch(
	objects []*unstructured.Unstructured, patch platformv1.Patch,
) (patched []*unstructured.Unstructured, err error) {
	defer func() {
		if cause := recover(); cause != nil { // Kustomize panics on some malformed objects.
			patched, err = nil, fmt.Errorf("cannot be applied: %v", cause)
		}
	}()
	normalized, targets, err := parsePatch(patch)
	if err != nil {
		return nil, err
	}
	memory, err := writePatchFiles(objects, normalized)
	if err != nil {
		return nil, err
	}
	base, err := runKustomize(memory, "/base")
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		if err := checkTarget(target, base, objects); err != nil {
			return nil, err
		}
	}
	built, err := runKustomize(memory, "/overlay")
	if err == nil {
		patched, err = toUnstructured(built)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be applied: %w", err)
	}
	return patched, checkPatched(objects, patched)
}

// Matches reports whether a patch is aimed at any of the objects, whether or not it could be applied to them.
func Matches(objects []*unstructured.Unstructured, patch platformv1.Patch) bool {
	if len(objects) == 0 {
		return false
	}
	_, err := Patch(objects, patch)
	return !errors.Is(err, ErrNoMatch)
}

// writePatchFiles returns a file system with the objects in /base, and the patch in /overlay. Each namespace has a
// folder whose kustomization sets it, so that a patch matches an object whether or not it names the namespace.
func writePatchFiles(objects []*unstructured.Unstructured, patch types.Patch) (filesys.FileSystem, error) {
	memory := filesys.MakeFsInMemory()
	var base types.Kustomization
	folders := map[string]*types.Kustomization{}
	var errs []error
	for i, obj := range objects {
		folder := "in-" + obj.GetNamespace()
		if folders[folder] == nil {
			folders[folder] = &types.Kustomization{Namespace: obj.GetNamespace()}
			base.Resources = append(base.Resources, folder)
		}
		withoutNamespace := obj.DeepCopy()
		withoutNamespace.SetNamespace("")
		file := fmt.Sprintf("%d.json", i)
		folders[folder].Resources = append(folders[folder].Resources, file)
		errs = append(errs, writeJSON(memory, "/base/"+folder+"/"+file, withoutNamespace))
	}
	for folder, kustomization := range folders {
		errs = append(errs, writeJSON(memory, "/base/"+folder+"/kustomization.yaml", kustomization))
	}
	overlay := types.Kustomization{Resources: []string{"../base"}, Patches: []types.Patch{patch}}
	errs = append(errs,
		writeJSON(memory, "/base/kustomization.yaml", base),
		writeJSON(memory, "/overlay/kustomization.yaml", overlay))
	return memory, errors.Join(errs...)
}

// checkTarget refuses a target that names a forbidden kind, or that matches nothing in base. base holds the objects in
// kustomize's form.
func checkTarget(target types.Selector, base resmap.ResMap, objects []*unstructured.Unstructured) error {
	if slices.Contains(forbiddenKinds, target.Kind) {
		return fmt.Errorf("may not target a %s", target.Kind)
	}
	matches, err := base.Select(target)
	if err != nil {
		return fmt.Errorf("target: %w", err)
	}
	if len(matches) > 0 {
		return nil
	}
	var names []string
	for _, obj := range objects {
		names = append(names, Describe(obj))
	}
	return fmt.Errorf("%w; the objects are %s", ErrNoMatch, strings.Join(names, ", "))
}

// checkPatched refuses a patched object that has become another object, or that has a value of the wrong type.
func checkPatched(before, after []*unstructured.Unstructured) error {
	for _, obj := range after {
		isSameObject := func(old *unstructured.Unstructured) bool {
			return old.GroupVersionKind() == obj.GroupVersionKind() &&
				old.GetNamespace() == obj.GetNamespace() && old.GetName() == obj.GetName()
		}
		if !slices.ContainsFunc(before, isSameObject) {
			return errors.New("may not change an object's apiVersion, kind, namespace or name")
		}
		if err := checkValueTypes(obj); err != nil {
			return fmt.Errorf("breaks %s: %w", Describe(obj), err)
		}
	}
	return nil
}

// checkValueTypes decodes an object into its Go type, or only its metadata if it is not of a built-in kind. Unknown
// fields are left for the API server to judge, which may know more fields than we do. Wrong types cannot be left to
// it: a label whose value is not a string would be dropped before the request is sent.
func checkValueTypes(obj *unstructured.Unstructured) error {
	typed, err := clientgoscheme.Scheme.New(obj.GroupVersionKind())
	if err != nil {
		typed = &metav1.PartialObjectMetadata{}
	}
	encoded, err := obj.MarshalJSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, typed)
}

// Describe returns an object's kind and name, as in "Deployment web".
func Describe(obj *unstructured.Unstructured) string { return obj.GetKind() + " " + obj.GetName() }
