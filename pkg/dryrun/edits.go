package dryrun

import (
	"cmp"
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Edit is what a preview has done to one object, in the object's Go type.
type Edit[T any] struct {
	// Before is nil for a new object, and After is nil for a deleted object. The two may be equal.
	Before, After *T
	// LosesNamespace means that the object's namespace is deleted too.
	LosesNamespace bool
}

// EachEdit calls visit for every object of a kind that the preview has written, with the function that warns about
// that object. An object counts as deleted if its namespace or its CRD is, or if the caller deletes it and a controller
// creates it again.
func EachEdit[T any](ctx context.Context, c *Cluster, kind schema.GroupVersionKind, visit func(Edit[T], Warn)) error {
	changes, lostNamespaces, err := c.changesOf(ctx, kind)
	if err != nil {
		return err
	}
	for _, change := range changes {
		edit, err := editOf[T](change)
		if err != nil {
			return err
		}
		edit.LosesNamespace = lostNamespaces.Has(change.Namespace)
		visit(edit, c.WarnAbout(cmp.Or(change.Before, change.After)))
	}
	return c.err
}

// changesOf returns the changes to the objects of a kind, including the deletions that follow from that of a namespace
// or a CRD. It also returns the deleted namespaces.
func (c *Cluster) changesOf(ctx context.Context, kind schema.GroupVersionKind) ([]Change, sets.Set[string], error) {
	all := withoutRecreations(c.Changes())
	lost := namespacesThatLose(kind.GroupKind(), all)
	var changes []Change
	listed := sets.New[client.ObjectKey]()
	for _, change := range all {
		if change.GroupKind != kind.GroupKind() {
			continue
		}
		listed.Insert(change.ObjectKey)
		if lost.HasAny(change.Namespace, metav1.NamespaceAll) {
			change.After = nil
		}
		if change.Before != nil || change.After != nil {
			changes = append(changes, change)
		}
	}
	for _, namespace := range sets.List(lost) {
		objects, err := c.matching(ctx, kind, namespace, labels.Everything())
		if err != nil && !meta.IsNoMatchError(err) {
			return nil, nil, err
		}
		for _, obj := range objects {
			if ref := RefOf(obj); !listed.Has(ref.ObjectKey) {
				listed.Insert(ref.ObjectKey)
				changes = append(changes, Change{Ref: ref, Before: obj})
			}
		}
	}
	return changes, lost.Delete(metav1.NamespaceAll), nil
}

// withoutRecreations shows each object that the caller deletes as deleted. A controller may create such an object
// again, but not what was in it.
func withoutRecreations(changes []Change) []Change {
	for i, change := range changes {
		if change.Replaced && change.ByCaller {
			changes[i].After = nil
		}
	}
	return changes
}

// namespacesThatLose returns the namespaces that some changes delete, and metav1.NamespaceAll if they delete the CRD of
// a kind.
func namespacesThatLose(kind schema.GroupKind, changes []Change) sets.Set[string] {
	lost := sets.New[string]()
	for _, change := range changes {
		switch {
		case change.After != nil || change.Before == nil:
		case change.GroupKind == namespaceKind.GroupKind():
			lost.Insert(change.Name)
		case change.Kind == crdKind && kindDefinedBy(change.Before) == kind:
			lost.Insert(metav1.NamespaceAll)
		}
	}
	return lost
}

func kindDefinedBy(crd object) schema.GroupKind {
	group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
	kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
	return schema.GroupKind{Group: group, Kind: kind}
}

func editOf[T any](change Change) (Edit[T], error) {
	before, beforeErr := decode[T](change.Before)
	after, afterErr := decode[T](change.After)
	return Edit[T]{Before: before, After: after}, cmp.Or(beforeErr, afterErr)
}

// decode returns nil for a nil object.
func decode[T any](obj object) (*T, error) {
	if obj == nil {
		return nil, nil
	}
	typed := new(T)
	return typed, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed)
}

// SecretEdits holds the existing Secrets that the caller has changed or deleted.
type SecretEdits map[client.ObjectKey]Edit[corev1.Secret]

// EditedSecrets returns the existing Secrets that the caller has changed or deleted itself.
func (c *Cluster) EditedSecrets() (SecretEdits, error) {
	edits := SecretEdits{}
	for _, change := range c.Changes() {
		if change.GroupKind != (schema.GroupKind{Kind: "Secret"}) || !change.ByCaller || change.Before == nil {
			continue
		}
		edit, err := editOf[corev1.Secret](change)
		if err != nil {
			return nil, err
		}
		edits[change.ObjectKey] = edit
	}
	return edits, nil
}

// LosesValue reports whether some entries of a Secret hold a value that none of them holds after the edits. White space
// around a value does not count.
func (e SecretEdits) LosesValue(name client.ObjectKey, entries ...string) bool {
	values := func(secret *corev1.Secret) sets.Set[string] {
		found := sets.New[string]()
		for _, entry := range entries {
			found.Insert(strings.TrimSpace(string(ptr.Deref(secret, corev1.Secret{}).Data[entry])))
		}
		return found.Delete("")
	}
	return !values(e[name].After).IsSuperset(values(e[name].Before))
}
