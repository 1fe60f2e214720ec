package render

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/yaml"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// forbidden are the kinds through which a patch could delete users' resources or widen rights.
var forbidden = []string{"CustomResourceDefinition", "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "ServiceAccount"}

// Patch applies one kustomize patch to objects of one namespace. Unlike kustomize, it refuses a patch that matches
// nothing, and one that makes an object into another. It may delete objects.
func Patch(objects []*unstructured.Unstructured, patch platformv1.Patch) (patched []*unstructured.Unstructured, err error) {
	defer func() {
		if cause := recover(); cause != nil { // Kustomize panics on some malformed objects.
			patched, err = nil, fmt.Errorf("cannot be applied: %v", cause)
		}
	}()
	targets, err := parse(&patch)
	if err != nil {
		return nil, err
	}
	memory, err := stageObjects(objects, patch)
	if err != nil {
		return nil, err
	}
	base, err := run(memory, "/base")
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		if slices.Contains(forbidden, target.Kind) {
			return nil, fmt.Errorf("may not target a %s", target.Kind)
		}
		if matches, err := base.Select(target); err != nil {
			return nil, fmt.Errorf("target: %w", err)
		} else if len(matches) == 0 {
			return nil, fmt.Errorf("matches nothing; the objects are %s", strings.Join(describe(objects), ", "))
		}
	}
	built, err := run(memory, "/overlay")
	if err == nil {
		patched, err = objectsIn(built)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be applied: %w", err)
	}
	return patched, check(objects, patched)
}

// parse returns what a patch aims at. Kustomize keeps the cause of a failure to parse to itself, and takes any text
// that starts with a bracket for JSON, so the patch is rewritten as that.
func parse(patch *platformv1.Patch) ([]types.Selector, error) {
	var targets []types.Selector
	var documents []string
	operations := 0
	for reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(patch.Patch))); ; {
		text, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		var document any
		if err == nil {
			err = yaml.UnmarshalStrict(text, &document)
		}
		if err != nil {
			return nil, fmt.Errorf("does not parse: %s", strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "error converting YAML to JSON: ")), " "))
		}
		switch document := document.(type) {
		case nil:
			continue
		case []any:
			operations += len(document)
			if i := slices.IndexFunc(document, isNoOperation); i >= 0 {
				return nil, fmt.Errorf("operation %d needs an op and a path", i+1)
			}
		case map[string]any:
			obj := unstructured.Unstructured{Object: document}
			if obj.GetKind() == "" || obj.GetName() == "" {
				return nil, errors.New("a strategic merge patch needs kind and metadata.name; with a target, any name will do")
			}
			completePorts(document)
			kind := obj.GroupVersionKind()
			targets = append(targets, types.Selector{ResId: resid.ResId{
				Gvk: resid.Gvk{Group: kind.Group, Version: kind.Version, Kind: kind.Kind}, Name: obj.GetName(), Namespace: obj.GetNamespace(),
			}})
		default:
			return nil, errors.New("is neither an object nor a list of JSON patch operations")
		}
		encoded, err := json.Marshal(document)
		if err != nil {
			return nil, fmt.Errorf("does not parse: %w", err)
		}
		documents = append(documents, string(encoded))
	}
	patch.Patch = strings.Join(documents, "\n---\n")
	switch {
	case operations == 0 && len(targets) == 0:
		return nil, errors.New("is empty")
	case len(documents) > 1 && (patch.Target != nil || operations > 0):
		return nil, errors.New("only strategic merge patches with no target may share an entry")
	case patch.Target != nil:
		return []types.Selector{*selectorOf(patch.Target)}, nil
	case operations > 0:
		return nil, errors.New("a JSON patch needs a target")
	}
	return targets, nil
}

// completePorts gives ports the protocol that the server would. Kustomize ignores a port that lacks it.
func completePorts(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			completePorts(item)
		}
	case map[string]any:
		ports, _ := node["ports"].([]any)
		for _, item := range ports {
			if port, _ := item.(map[string]any); port["protocol"] == nil && (port["port"] != nil || port["containerPort"] != nil) {
				port["protocol"] = "TCP"
			}
		}
		for _, child := range node {
			completePorts(child)
		}
	}
}

func isNoOperation(item any) bool {
	operation, _ := item.(map[string]any)
	return operation["op"] == nil || operation["path"] == nil
}

func selectorOf(t *platformv1.PatchTarget) *types.Selector {
	if t == nil {
		return nil
	}
	return &types.Selector{
		ResId:         resid.ResId{Gvk: resid.Gvk{Group: t.Group, Version: t.Version, Kind: t.Kind}, Namespace: t.Namespace, Name: t.Name},
		LabelSelector: t.LabelSelector, AnnotationSelector: t.AnnotationSelector,
	}
}

// stageObjects lets a base set the namespace, so that a patch matches whether or not it names one.
func stageObjects(objects []*unstructured.Unstructured, patch platformv1.Patch) (filesys.FileSystem, error) {
	memory := filesys.MakeFsInMemory()
	var base types.Kustomization
	var errs []error
	for i, obj := range objects {
		obj = obj.DeepCopy()
		base.Namespace = cmp.Or(base.Namespace, obj.GetNamespace())
		obj.SetNamespace("")
		base.Resources = append(base.Resources, fmt.Sprintf("%d.json", i))
		errs = append(errs, writeJSON(memory, "/base/"+base.Resources[i], obj))
	}
	overlay := types.Kustomization{Resources: []string{"../base"}, Patches: []types.Patch{{Patch: patch.Patch, Target: selectorOf(patch.Target)}}}
	return memory, errors.Join(append(errs, writeJSON(memory, "/base/kustomization.yaml", base), writeJSON(memory, "/overlay/kustomization.yaml", overlay))...)
}

// check leaves unknown fields to the API server, which may know more of them. A value of the wrong type cannot wait:
// a label that is no string would be dropped on the way there.
func check(before, after []*unstructured.Unstructured) error {
	for _, obj := range after {
		if !slices.ContainsFunc(before, func(old *unstructured.Unstructured) bool {
			return old.GroupVersionKind() == obj.GroupVersionKind() && old.GetNamespace() == obj.GetNamespace() && old.GetName() == obj.GetName()
		}) {
			return errors.New("may not change an object's apiVersion, kind, namespace or name")
		}
		typed, err := clientgoscheme.Scheme.New(obj.GroupVersionKind())
		if err != nil {
			typed = &metav1.PartialObjectMetadata{}
		}
		encoded, err := obj.MarshalJSON()
		if err == nil {
			err = json.Unmarshal(encoded, typed)
		}
		if err != nil {
			return fmt.Errorf("breaks %s: %w", Describe(obj), err)
		}
	}
	return nil
}

// Describe returns an object's kind and name.
func Describe(obj *unstructured.Unstructured) string { return obj.GetKind() + " " + obj.GetName() }

func describe(objects []*unstructured.Unstructured) []string {
	names := make([]string, len(objects))
	for i, obj := range objects {
		names[i] = Describe(obj)
	}
	return names
}
