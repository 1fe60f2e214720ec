package dryrun

import (
	"cmp"
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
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
	_, err := visitEdits(ctx, c, kind, visit)
	return err
}

// visitEdits is EachEdit, and returns the objects that it has visited.
func visitEdits[T any](
	ctx context.Context, c *Cluster, kind schema.GroupVersionKind, visit func(Edit[T], Warn),
) (sets.Set[Ref], error) {
	changes, lostNamespaces, err := c.changesOf(ctx, kind)
	if err != nil {
		return nil, err
	}
	visited := sets.New[Ref]()
	for _, change := range changes {
		edit, err := editOf[T](change)
		if err != nil {
			return nil, err
		}
		edit.LosesNamespace = lostNamespaces.Has(change.Namespace)
		visit(edit, c.WarnAbout(cmp.Or(change.Before, change.After)))
		visited.Insert(change.Ref)
	}
	return visited, c.err
}

// EachResource is EachEdit, and then visits the other objects in c.Namespaces too, with Before equal to After. An edit
// of an object that they refer to may affect those.
func EachResource[T any](
	ctx context.Context, c *Cluster, kind schema.GroupVersionKind, visit func(Edit[T], Warn),
) error {
	visited, err := visitEdits(ctx, c, kind, visit)
	if seesNoNamespace := c.source.IsLimited() && len(c.Namespaces) == 0; err != nil || seesNoNamespace {
		return err
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return Each(ctx, c, list, func(obj object) error {
		if visited.Has(RefOf(obj)) {
			return nil
		}
		typed, err := decode[T](obj)
		if err == nil {
			visit(Edit[T]{Before: typed, After: typed}, c.WarnAbout(obj))
		}
		return cmp.Or(err, c.err)
	})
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

// Edits tells what the caller itself has done to the object of a name, such as a Secret that a spec refers to. Before
// and After are equal if the caller has not written that object, and both are nil if it does not exist.
type Edits[T any] func(client.ObjectKey) Edit[T]

// EditsOf returns the Edits of a kind. Err returns their failures.
func EditsOf[T any](ctx context.Context, c *Cluster, kind schema.GroupVersionKind) Edits[T] {
	known := map[client.ObjectKey]Edit[T]{}
	return func(name client.ObjectKey) Edit[T] {
		if edit, isKnown := known[name]; isKnown || name.Name == "" {
			return edit
		}
		edit, err := editOf[T](c.callersChange(ctx, kind, name))
		if err != nil {
			_ = c.fail(fmt.Errorf("read %s %s: %w", kind.Kind, name, err)) // Err returns it.
		}
		known[name] = edit
		return edit
	}
}

// callersChange leaves out what only a controller does to an object, such as the rotation of a password.
func (c *Cluster) callersChange(ctx context.Context, kind schema.GroupVersionKind, name client.ObjectKey) Change {
	switch planned := c.planned[Ref{GroupKind: kind.GroupKind(), ObjectKey: name}]; {
	case planned == nil:
		stored, _ := c.Lookup(ctx, kind, name) // Err returns a failure.
		return Change{Before: stored, After: stored}
	case !planned.byCaller:
		return Change{Before: planned.before, After: planned.before}
	case planned.replaced:
		return Change{Before: planned.before}
	default:
		return Change{Before: planned.before, After: planned.after}
	}
}
