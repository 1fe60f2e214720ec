// Package dryrun lets the controllers' own code run against a cluster without changing it. Each write goes to the API
// server as a dry run, and later reads see its result. Every rollout is taken to succeed.
package dryrun

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
)

type object = *unstructured.Unstructured

var namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")

// Ref names an object.
type Ref struct {
	schema.GroupKind
	client.ObjectKey
}

// RefOf returns the name of an object that knows its kind.
func RefOf(obj client.Object) Ref {
	return Ref{obj.GetObjectKind().GroupVersionKind().GroupKind(), client.ObjectKeyFromObject(obj)}
}

func (r Ref) String() string { return r.Kind + " " + strings.TrimPrefix(r.ObjectKey.String(), "/") }

// Cluster is a client for the cluster as it would be. It is not safe for concurrent use.
type Cluster struct {
	// Client makes nothing but dry runs, so a method that is not overridden changes nothing either.
	client.Client
	// Namespaces, if there are any, are the only ones in which Each looks.
	Namespaces []string
	// Admit stands in for the API server where that cannot judge a write. old is nil for a new object.
	Admit func(ctx context.Context, obj, old *unstructured.Unstructured) error

	source  *Source
	planned map[Ref]*write
	order   []Ref
	writes  int
	// written has the planned objects by their kind, and stored the source's answer to each list.
	written map[schema.GroupKind]*table
	stored  map[lookup.Query]*table
	// definitions names the planned CRD of a kind, and created has the kinds of the new objects of a name.
	definitions map[schema.GroupKind]Ref
	created     map[client.ObjectKey][]schema.GroupKind
	fields      map[field]func(object) []string

	remarks []Remark
	said    sets.Set[Remark]
	passed  Secrets
	guessed bool
	failure error
}

// field is one that IndexField was given.
type field struct {
	kind schema.GroupKind
	name string
}

// New returns a Cluster in which nothing has changed yet.
func New(source *Source) *Cluster {
	return &Cluster{
		Client: source.client, source: source, planned: map[Ref]*write{},
		written: map[schema.GroupKind]*table{}, stored: map[lookup.Query]*table{},
		definitions: map[schema.GroupKind]Ref{}, created: map[client.ObjectKey][]schema.GroupKind{},
		fields: map[field]func(object) []string{}, said: sets.New[Remark](),
	}
}

// Err returns the first failure that is no verdict of the cluster's, such as a right that the caller lacks. Nothing in
// the preview can be trusted after one.
func (c *Cluster) Err() error { return c.failure }

func (c *Cluster) fail(err error) error {
	c.failure = cmp.Or(c.failure, err)
	return err
}

// definition returns the CRD of a kind, if the preview has written it.
func (c *Cluster) definition(kind schema.GroupKind) *write {
	if w := c.planned[c.definitions[kind]]; w != nil && w.after != nil {
		return w
	}
	return nil
}

// read excuses a kind that only the preview has, and notes a failure to answer.
func (c *Cluster) read(kind schema.GroupVersionKind, err error) error {
	switch {
	case err == nil || meta.IsNoMatchError(err) && c.definition(kind.GroupKind()) != nil:
		return nil
	case meta.IsNoMatchError(err):
		return err
	}
	return c.fail(fmt.Errorf("read the kind %s: %w", kind.Kind, err))
}

// Lookup returns an object as it would be, or nil. The caller must not change it.
func (c *Cluster) Lookup(ctx context.Context, kind schema.GroupVersionKind, name client.ObjectKey) (*unstructured.Unstructured, error) {
	if w := c.planned[Ref{kind.GroupKind(), name}]; w != nil {
		return w.after, nil
	}
	obj, err := c.source.get(ctx, kind, name)
	return obj, c.read(kind, err)
}

// all returns the objects of a kind that meet a selector and some terms, in the order of their names. The caller must
// not change them.
func (c *Cluster) all(
	ctx context.Context, kind schema.GroupVersionKind, namespace string, selector labels.Selector, terms ...term,
) ([]object, error) {
	q := lookup.Query{Kind: kind, Namespace: namespace, Labels: selector.String()}
	stored, err := c.source.list(ctx, q)
	terms = slices.Concat(terms, labelTerms(selector))
	var found []object
	if len(stored) > 0 {
		if c.stored[q] == nil {
			c.stored[q] = newTable(stored...)
		}
		isPlanned := func(obj object) bool { return c.planned[RefOf(obj)] != nil }
		found = slices.DeleteFunc(c.stored[q].find("", terms), isPlanned)
	}
	if written := c.written[kind.GroupKind()]; written != nil {
		found = append(found, written.find(namespace, terms)...)
	}
	found = slices.DeleteFunc(found, func(obj object) bool { return !selector.Matches(labels.Set(obj.GetLabels())) })
	slices.SortFunc(found, func(a, b object) int {
		return cmp.Or(cmp.Compare(a.GetNamespace()+"/", b.GetNamespace()+"/"), cmp.Compare(a.GetName(), b.GetName()))
	})
	return found, c.read(kind, err)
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
		return fill(into, obj)
	case c.source.offline && kind == namespaceKind: // With no cluster to ask, every namespace exists.
		into.SetName(name.Name)
		return nil
	}
	return apierrors.NewNotFound(optionalapi.Resource(kind).GroupResource(), name.Name)
}

// IndexField implements client.FieldIndexer.
func (c *Cluster) IndexField(_ context.Context, like client.Object, name string, values client.IndexerFunc) error {
	kind, err := c.GroupVersionKindFor(like)
	if err != nil {
		return err
	}
	c.fields[field{kind.GroupKind(), name}] = func(obj object) []string {
		item, _ := like.DeepCopyObject().(client.Object)
		if err := fill(item, obj); err != nil {
			_ = c.fail(fmt.Errorf("read %s: %w", RefOf(obj), err)) // Err has it.
			return nil
		}
		return values(item)
	}
	return nil
}

// List implements client.Reader. It selects on the fields of IndexField, and does not page.
func (c *Cluster) List(ctx context.Context, into client.ObjectList, opts ...client.ListOption) error {
	return c.list(ctx, into, opts)
}

// ListAnnotated is List for the objects with one value of an annotation. It copies no others.
func (c *Cluster) ListAnnotated(
	ctx context.Context, into client.ObjectList, key, value string, opts ...client.ListOption,
) error {
	return c.list(ctx, into, opts, annotationTerm(key, value))
}

func (c *Cluster) list(ctx context.Context, into client.ObjectList, opts []client.ListOption, terms ...term) error {
	kind, err := c.GroupVersionKindFor(into)
	if err != nil {
		return err
	}
	kind.Kind = strings.TrimSuffix(kind.Kind, "List")
	options := &client.ListOptions{LabelSelector: labels.Everything(), FieldSelector: fields.Everything()}
	options.ApplyOptions(opts)
	for _, wanted := range options.FieldSelector.Requirements() {
		valuesOf := c.fields[field{kind.GroupKind(), wanted.Field}]
		if valuesOf == nil {
			return fmt.Errorf("the kind %s has no index on %s", kind.Kind, wanted.Field)
		}
		terms = append(terms, term{"field " + wanted.Field, valuesOf, wanted.Value})
	}
	found, err := c.all(ctx, kind, options.Namespace, options.LabelSelector, terms...)
	if err != nil {
		return err
	}
	items := make([]runtime.Object, len(found))
	for i, obj := range found {
		if items[i], err = c.itemOf(into, kind); err == nil {
			err = fill(items[i], obj)
		}
		if err != nil {
			return err
		}
	}
	return meta.SetList(into, items)
}

func (c *Cluster) itemOf(list client.ObjectList, kind schema.GroupVersionKind) (client.Object, error) {
	switch list.(type) {
	case *unstructured.UnstructuredList:
		return &unstructured.Unstructured{}, nil
	case *metav1.PartialObjectMetadataList:
		return &metav1.PartialObjectMetadata{}, nil
	}
	blank, err := c.Scheme().New(kind)
	item, _ := blank.(client.Object)
	return item, err
}

func fill(into runtime.Object, from object) error {
	if untyped, ok := into.(runtime.Unstructured); ok {
		untyped.SetUnstructuredContent(from.DeepCopy().Object)
		return nil
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(from.Object, into)
}

// Finder answers as a controller's watches on referred objects would.
type Finder struct {
	*Cluster
	ctx context.Context
}

// Finder returns a Finder that works until ctx ends.
func (c *Cluster) Finder(ctx context.Context) Finder { return Finder{c, ctx} }

// Find implements lookup.Finder. Err has its failures.
func (f Finder) Find(q lookup.Query) (found []*unstructured.Unstructured) {
	if q.Name != "" {
		if obj, _ := f.Lookup(f.ctx, q.Kind, client.ObjectKey{Namespace: q.Namespace, Name: q.Name}); obj != nil {
			found = append(found, obj)
		}
	} else if selector, err := labels.Parse(q.Labels); err == nil {
		found, _ = f.all(f.ctx, q.Kind, q.Namespace, selector)
	}
	for i, obj := range found {
		found[i] = obj.DeepCopy()
		found[i].SetManagedFields(nil)
	}
	return found
}
