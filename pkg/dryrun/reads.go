package dryrun

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/watch"
)

// Lookup returns an object as the preview has left it, or nil if it does not exist. The caller must not change it.
func (c *Cluster) Lookup(
	ctx context.Context, kind schema.GroupVersionKind, name client.ObjectKey,
) (*unstructured.Unstructured, error) {
	if planned := c.planned[Ref{GroupKind: kind.GroupKind(), ObjectKey: name}]; planned != nil {
		return planned.after, nil
	}
	obj, err := c.source.get(ctx, kind, name)
	c.noteIfHidden(lookup.Query{Kind: kind, Namespace: name.Namespace, Name: name.Name})
	return obj, c.readError(kind, err)
}

// readError returns the error that a read from the source passes on. A kind that the cluster does not serve is no
// error if the preview has written its CRD. Any error but an unserved kind fails the whole preview.
func (c *Cluster) readError(kind schema.GroupVersionKind, err error) error {
	switch {
	case err == nil || meta.IsNoMatchError(err) && c.plannedCRD(kind.GroupKind()) != nil:
		return nil
	case meta.IsNoMatchError(err):
		return err
	}
	return c.fail(fmt.Errorf("read the kind %s: %w", kind.Kind, err))
}

// Get implements client.Reader.
func (c *Cluster) Get(ctx context.Context, name client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	kind, err := c.GroupVersionKindFor(into)
	if err != nil {
		return err
	}
	obj, err := c.Lookup(ctx, kind, name)
	switch {
	case err != nil:
		return err
	case obj != nil:
		return copyInto(into, obj)
	case c.source.offline && kind == namespaceKind: // With no cluster to ask, every namespace exists.
		into.SetName(name.Name)
		return nil
	}
	return apierrors.NewNotFound(groupResource(kind), name.Name)
}

func groupResource(kind schema.GroupVersionKind) schema.GroupResource {
	return watch.ResourceOf(kind).GroupResource()
}

// indexedField identifies a field that was passed to IndexField.
type indexedField struct {
	kind schema.GroupKind
	name string
}

// IndexField implements client.FieldIndexer.
func (c *Cluster) IndexField(_ context.Context, example client.Object, name string, values client.IndexerFunc) error {
	kind, err := c.GroupVersionKindFor(example)
	if err != nil {
		return err
	}
	c.fieldIndexes[indexedField{kind: kind.GroupKind(), name: name}] = func(obj object) []string {
		typed, _ := example.DeepCopyObject().(client.Object)
		if err := copyInto(typed, obj); err != nil {
			_ = c.fail(fmt.Errorf("read %s: %w", RefOf(obj), err)) // Err returns it.
			return nil
		}
		return values(typed)
	}
	return nil
}

// List implements client.Reader. A field selector works only on the fields of IndexField, and there is no paging.
func (c *Cluster) List(ctx context.Context, into client.ObjectList, opts ...client.ListOption) error {
	return c.list(ctx, into, opts)
}

// ListAnnotated is like List, but returns only the objects whose annotation key has the given value. It does not copy
// the other objects, and so is cheaper than filtering the result of List.
func (c *Cluster) ListAnnotated(
	ctx context.Context, into client.ObjectList, key, value string, opts ...client.ListOption,
) error {
	return c.list(ctx, into, opts, annotationFilter(key, value))
}

func (c *Cluster) list(ctx context.Context, into client.ObjectList, opts []client.ListOption, filters ...filter) error {
	kind, err := c.GroupVersionKindFor(into)
	if err != nil {
		return err
	}
	kind.Kind = strings.TrimSuffix(kind.Kind, "List")
	options := &client.ListOptions{LabelSelector: labels.Everything(), FieldSelector: fields.Everything()}
	options.ApplyOptions(opts)
	for _, wanted := range options.FieldSelector.Requirements() {
		valuesOf := c.fieldIndexes[indexedField{kind: kind.GroupKind(), name: wanted.Field}]
		if valuesOf == nil {
			return fmt.Errorf("the kind %s has no index on %s", kind.Kind, wanted.Field)
		}
		filters = append(filters, filter{index: "field " + wanted.Field, valuesOf: valuesOf, value: wanted.Value})
	}
	found, err := c.matching(ctx, kind, options.Namespace, options.LabelSelector, filters...)
	if err != nil {
		return err
	}
	items := make([]runtime.Object, 0, len(found))
	for _, obj := range found {
		item, err := c.newListItem(into, kind)
		if err != nil {
			return err
		}
		if err := copyInto(item, obj); err != nil {
			return err
		}
		items = append(items, item)
	}
	return meta.SetList(into, items)
}

// matching returns the stored and planned objects of a kind that match a selector and all filters, sorted by namespace
// and name. The caller must not change them.
func (c *Cluster) matching(
	ctx context.Context, kind schema.GroupVersionKind, namespace string, selector labels.Selector, filters ...filter,
) ([]object, error) {
	query := lookup.Query{Kind: kind, Namespace: namespace, Labels: selector.String()}
	stored, err := c.source.list(ctx, query)
	c.noteIfHidden(query)
	filters = slices.Concat(filters, labelFilters(selector))
	var found []object
	if len(stored) > 0 {
		if c.storedByQuery[query] == nil {
			c.storedByQuery[query] = newTable(stored...)
		}
		isPlanned := func(obj object) bool { return c.planned[RefOf(obj)] != nil }
		found = slices.DeleteFunc(c.storedByQuery[query].find(metav1.NamespaceAll, filters), isPlanned)
	}
	if planned := c.plannedByKind[kind.GroupKind()]; planned != nil {
		found = append(found, planned.find(namespace, filters)...)
	}
	found = slices.DeleteFunc(found, func(obj object) bool { return !selector.Matches(labels.Set(obj.GetLabels())) })
	// The slash gives the API server's order, which is that of the keys "namespace/name".
	slices.SortFunc(found, func(a, b object) int {
		return cmp.Or(cmp.Compare(a.GetNamespace()+"/", b.GetNamespace()+"/"), cmp.Compare(a.GetName(), b.GetName()))
	})
	return found, c.readError(kind, err)
}

// newListItem returns an empty object of the Go type that a list holds.
func (c *Cluster) newListItem(list client.ObjectList, kind schema.GroupVersionKind) (runtime.Object, error) {
	switch list.(type) {
	case *unstructured.UnstructuredList:
		return &unstructured.Unstructured{}, nil
	case *metav1.PartialObjectMetadataList:
		return &metav1.PartialObjectMetadata{}, nil
	}
	return c.Scheme().New(kind)
}

func copyInto(into runtime.Object, from object) error {
	if untyped, ok := into.(runtime.Unstructured); ok {
		untyped.SetUnstructuredContent(from.DeepCopy().Object)
		return nil
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(from.Object, into)
}
