package render

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/yaml"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// parsePatch checks a user's patch. It returns the patch for kustomize, and a selector for each of its targets.
//
// We parse the patch ourselves because kustomize does not say why a patch fails to parse. The patch is rewritten as
// JSON because kustomize takes any text that starts with a bracket for JSON, even if it is YAML.
func parsePatch(patch platformv1.Patch) (types.Patch, []types.Selector, error) {
	documents, err := readDocuments(patch.Patch)
	if err != nil {
		return types.Patch{}, nil, err
	}
	normalized := types.Patch{Patch: strings.Join(documents.asJSON, "\n---\n"), Target: toSelector(patch.Target)}
	isJSONPatch := documents.operations > 0
	switch {
	case !isJSONPatch && len(documents.mergeTargets) == 0:
		return types.Patch{}, nil, errors.New("is empty")
	case len(documents.asJSON) > 1 && (patch.Target != nil || isJSONPatch):
		return types.Patch{}, nil, errors.New(
			"has several YAML documents, but only strategic merge patches with no target may share an entry")
	case patch.Target != nil:
		return normalized, []types.Selector{*normalized.Target}, nil
	case isJSONPatch:
		return types.Patch{}, nil, errors.New("a JSON patch needs a target")
	default:
		return normalized, documents.mergeTargets, nil
	}
}

// patchDocuments describes the YAML documents in the text of one patch. Empty documents are left out.
type patchDocuments struct {
	// asJSON holds each document, encoded as JSON.
	asJSON []string
	// operations counts the operations in the documents that are JSON patches.
	operations int
	// mergeTargets selects the object that each strategic merge patch names.
	mergeTargets []types.Selector
}

func readDocuments(text string) (*patchDocuments, error) {
	documents := &patchDocuments{}
	reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for {
		content, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		var document any
		if err == nil {
			err = yaml.UnmarshalStrict(content, &document)
		}
		if err != nil {
			cause := strings.TrimPrefix(err.Error(), "error converting YAML to JSON: ")
			onOneLine := strings.Join(strings.Fields(cause), " ")
			return nil, fmt.Errorf("does not parse: %s", onOneLine)
		}
		if err := documents.add(document); err != nil {
			return nil, err
		}
	}
}

// add checks one decoded document, and records it. A list is a JSON patch, and an object is a strategic merge patch.
func (d *patchDocuments) add(document any) error {
	switch document := document.(type) {
	case nil:
		return nil
	case []any:
		if i := slices.IndexFunc(document, lacksOpOrPath); i >= 0 {
			return fmt.Errorf("operation %d needs an op and a path", i+1)
		}
		d.operations += len(document)
	case map[string]any:
		obj := &unstructured.Unstructured{Object: document}
		if obj.GetKind() == "" || obj.GetName() == "" {
			return errors.New("a strategic merge patch needs kind and metadata.name; with a target, any name will do")
		}
		defaultPortProtocols(document)
		d.mergeTargets = append(d.mergeTargets, selectorForObject(obj))
	default:
		return errors.New("is neither an object nor a list of JSON patch operations")
	}
	encoded, err := json.Marshal(document)
	if err != nil {
		return fmt.Errorf("does not parse: %w", err)
	}
	d.asJSON = append(d.asJSON, string(encoded))
	return nil
}

func lacksOpOrPath(item any) bool {
	operation, _ := item.(map[string]any)
	return operation["op"] == nil || operation["path"] == nil
}

// defaultPortProtocols sets the protocol TCP on every port below node that has none, as the API server would. Kustomize
// ignores a port without a protocol in a strategic merge patch.
func defaultPortProtocols(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			defaultPortProtocols(item)
		}
	case map[string]any:
		ports, _ := node["ports"].([]any)
		for _, item := range ports {
			port, _ := item.(map[string]any)
			hasNumber := port["port"] != nil || port["containerPort"] != nil
			if hasNumber && port["protocol"] == nil {
				port["protocol"] = "TCP"
			}
		}
		for _, child := range node {
			defaultPortProtocols(child)
		}
	}
}

func selectorForObject(obj *unstructured.Unstructured) types.Selector {
	kind := obj.GroupVersionKind()
	return types.Selector{ResId: resid.ResId{
		Gvk:       resid.Gvk{Group: kind.Group, Version: kind.Version, Kind: kind.Kind},
		Namespace: obj.GetNamespace(),
		Name:      obj.GetName(),
	}}
}

func toSelector(target *platformv1.PatchTarget) *types.Selector {
	if target == nil {
		return nil
	}
	return &types.Selector{
		ResId: resid.ResId{
			Gvk:       resid.Gvk{Group: target.Group, Version: target.Version, Kind: target.Kind},
			Namespace: target.Namespace,
			Name:      target.Name,
		},
		LabelSelector:      target.LabelSelector,
		AnnotationSelector: target.AnnotationSelector,
	}
}
