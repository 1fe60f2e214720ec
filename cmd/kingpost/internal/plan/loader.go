package plan

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kingpost.io/kingpost/cmd/kingpost/internal/validate"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/manifest"
)

// Loader reads and validates the objects in users' files.
type Loader struct {
	*Release
	// In is standard input.
	In io.Reader
	// Warnings gets a line for each document that is skipped.
	Warnings io.Writer
	// DefaultNamespace is given to the namespaced objects that have no namespace.
	DefaultNamespace string
	// IsNamespaced asks the cluster about the scope of another project's kind. It is nil if there is no cluster.
	IsNamespaced func(*unstructured.Unstructured) (bool, error)
}

// Load returns the objects in files or folders, without the fields that the API server adds. It fails if any object is
// invalid.
func (l Loader) Load(ctx context.Context, paths []string) ([]manifest.Document, error) {
	return l.load(paths, func(obj object) error { return l.validate(ctx, obj) })
}

// LoadNames is like Load, but checks only the kind and the name of each object.
func (l Loader) LoadNames(paths []string) ([]manifest.Document, error) {
	return l.load(paths, func(object) error { return nil })
}

func (l Loader) load(paths []string, check func(object) error) ([]manifest.Document, error) {
	var documents []manifest.Document
	seen := documentIndex{}
	add := func(document manifest.Document) error {
		if needsKustomizeOrSops(document) {
			fmt.Fprintf(l.Warnings, "warning: %s: skipped, since only kustomize or sops can read it; "+
				"pipe that tool's output to -f - instead\n", document.Origin)
			return nil
		}
		if err := l.prepare(document.Unstructured, check); err != nil {
			return err
		}
		ref := dryrun.RefOf(document)
		first, isDuplicate := seen[ref]
		if !isDuplicate {
			seen[ref] = document
			documents = append(documents, document)
		} else if !equality.Semantic.DeepEqual(first.Object, document.Object) {
			return fmt.Errorf("%s: differs from the one in %s", ref, first.Origin)
		}
		return nil
	}
	reader := manifest.Reader{In: l.In, Strict: true}
	for _, path := range paths {
		if err := reader.Each(path, add); err != nil {
			return nil, err
		}
	}
	return documents, l.checkUnknownKinds(documents)
}

func needsKustomizeOrSops(document manifest.Document) bool {
	return strings.HasPrefix(document.GetAPIVersion(), "kustomize.config.k8s.io/") ||
		strings.HasPrefix(filepath.Base(document.Origin), "kustomization.y") ||
		document.Object["sops"] != nil
}

// prepare checks an object from a file, and changes it in place into the form that a preview applies.
func (l Loader) prepare(obj object, check func(object) error) error {
	kind, err := checkIdentity(obj)
	if err != nil {
		return err
	}
	if err := l.checkKind(kind); err != nil {
		return err
	}
	namespace := ""
	if l.hasNamespace(obj) {
		namespace = cmp.Or(obj.GetNamespace(), l.DefaultNamespace)
	}
	obj.SetNamespace(namespace)

	// The file may be the output of "kubectl get". The status of another project's kind stays, because the router's
	// controller reads some of those.
	removeServerMetadata(obj)
	if l.ownKind(kind.GroupKind()) != nil || kind.Kind == crdKind {
		delete(obj.Object, "status")
	}
	if err := check(obj); err != nil {
		return fmt.Errorf("%s: %w", dryrun.RefOf(obj), err)
	}
	encodeStringData(obj)
	return nil
}

// checkIdentity checks the fields that identify an object, and returns its kind.
func checkIdentity(obj object) (schema.GroupVersionKind, error) {
	for _, path := range []string{"apiVersion", "kind", "metadata.name", "metadata.namespace"} {
		value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, strings.Split(path, ".")...)
		text, isString := value.(string)
		if value != nil && !isString {
			return schema.GroupVersionKind{}, fmt.Errorf("%s: must be of type string; put it in quotes", path)
		}
		if text == "" && path != "metadata.namespace" {
			return schema.GroupVersionKind{}, fmt.Errorf("%s: is missing", path)
		}
	}
	version, err := schema.ParseGroupVersion(obj.GetAPIVersion())
	if err != nil {
		return schema.GroupVersionKind{}, fmt.Errorf("apiVersion: %w", err)
	}
	return version.WithKind(obj.GetKind()), nil
}

// clusterScopedKinds are the kinds of other projects that count as cluster-scoped when no cluster can be asked.
var clusterScopedKinds = []string{"Namespace", "StorageClass", crdKind, "ClusterRole", "ClusterRoleBinding"}

// hasNamespace reports whether an object's kind is namespaced.
func (l Loader) hasNamespace(obj object) bool {
	if ours := l.ownKind(obj.GroupVersionKind().GroupKind()); ours != nil {
		return ours.Namespaced
	}
	if l.IsNamespaced != nil {
		// An error is not reported here. If the cluster does not serve the kind, the object is refused later.
		if namespaced, err := l.IsNamespaced(obj); err == nil {
			return namespaced
		}
	}
	return !slices.Contains(clusterScopedKinds, obj.GetKind())
}

// validate checks as much of an object as can be checked with no cluster.
func (l Loader) validate(ctx context.Context, obj object) error {
	if err := dryrun.CheckSize(obj); err != nil {
		return err
	}
	kind := obj.GroupVersionKind()
	if ours := l.ownKind(kind.GroupKind()); ours != nil {
		defaulted := obj.DeepCopy()
		if err := ours.Admit(ctx, defaulted, nil); err != nil {
			return err
		}
		return dryrun.CheckSize(defaulted)
	}
	if typed, err := l.Scheme.New(kind); err == nil {
		return validate.BuiltIn(obj, typed)
	}
	if kind.Group == "" {
		return errors.New("kind: Kubernetes has no such kind in " + obj.GetAPIVersion())
	}
	return nil
}

func isSecret(kind schema.GroupKind) bool { return kind == schema.GroupKind{Kind: "Secret"} }

// encodeStringData moves a Secret's stringData into its data, as the API server would.
func encodeStringData(obj object) {
	stringData, _ := obj.Object["stringData"].(map[string]any)
	if !isSecret(obj.GroupVersionKind().GroupKind()) || stringData == nil {
		return
	}
	data, _ := obj.Object["data"].(map[string]any)
	if data == nil {
		data = map[string]any{}
	}
	for key, value := range stringData {
		text, _ := value.(string)
		data[key] = base64.StdEncoding.EncodeToString([]byte(text))
	}
	obj.Object["data"] = data
	delete(obj.Object, "stringData")
}
