// Package dryrun lets the controllers' own code run against a cluster without changing it. Such a run is called a
// preview. Each write goes to the API server as a dry run, and later reads see its result. A preview assumes that every
// rollout succeeds.
package dryrun

import (
	"cmp"
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/lookup"
)

type object = *unstructured.Unstructured

const crdKind = "CustomResourceDefinition"

var namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")

// Ref identifies an object by its kind, namespace and name.
type Ref struct {
	schema.GroupKind
	client.ObjectKey
}

// RefOf returns the Ref of an object. The object's kind has to be set.
func RefOf(obj client.Object) Ref {
	return Ref{
		GroupKind: obj.GetObjectKind().GroupVersionKind().GroupKind(),
		ObjectKey: client.ObjectKeyFromObject(obj),
	}
}

// String returns "Kind namespace/name", or "Kind name" for a cluster-scoped object.
func (r Ref) String() string { return r.Kind + " " + strings.TrimPrefix(r.ObjectKey.String(), "/") }

// Cluster is a client that shows the cluster as it would be after the writes made through it. It is not safe for
// concurrent use.
type Cluster struct {
	// Client makes only dry runs, so a method that Cluster does not override changes nothing either.
	client.Client
	// Namespaces limits Each to these namespaces. If it is empty, Each looks in all namespaces.
	Namespaces []string
	// Admit defaults and validates a write that the API server cannot check. old is nil for a new object.
	Admit func(ctx context.Context, obj, old *unstructured.Unstructured) error

	source *Source

	// planned holds what the preview has done to each object, and order lists those objects by their first write.
	planned    map[Ref]*plannedObject
	order      []Ref
	writeCount int
	// plannedByKind indexes the planned objects, and storedByQuery indexes the source's answer to each list request.
	plannedByKind map[schema.GroupKind]*table
	storedByQuery map[lookup.Query]*table
	// plannedCRDs maps a kind to the CRD that the preview has written for it.
	plannedCRDs map[schema.GroupKind]Ref
	// createdKinds lists, for each name, the kinds of the objects that the preview has created under that name.
	createdKinds map[client.ObjectKey][]schema.GroupKind
	fieldIndexes map[indexedField]func(object) []string

	findings     []Finding
	seenFindings sets.Set[Finding]
	warnings     []Warning
	unseen       sets.Set[Unseen]
	// hiddenLookups counts the hidden objects that a Finder was asked for.
	hiddenLookups int
	// isCaller is true while AsCaller runs.
	isCaller   bool
	notFound   []Ref
	envSecrets Secrets
	// usedRandomHost is true once a Process has copied the made-up address of the API server into a variable.
	usedRandomHost bool
	err            error
}

// New returns a Cluster in which nothing has changed yet.
func New(source *Source) *Cluster {
	return &Cluster{
		Client:        source.client,
		source:        source,
		planned:       map[Ref]*plannedObject{},
		plannedByKind: map[schema.GroupKind]*table{},
		storedByQuery: map[lookup.Query]*table{},
		plannedCRDs:   map[schema.GroupKind]Ref{},
		createdKinds:  map[client.ObjectKey][]schema.GroupKind{},
		fieldIndexes:  map[indexedField]func(object) []string{},
		seenFindings:  sets.New[Finding](),
		unseen:        sets.New[Unseen](),
	}
}

// Err returns the first failure of the preview itself, such as a permission that the caller lacks. The API server's
// refusal of an object is not such a failure. After one, no result of the preview can be trusted.
func (c *Cluster) Err() error { return c.err }

// fail records a failure for Err, and returns it.
func (c *Cluster) fail(err error) error {
	c.err = cmp.Or(c.err, err)
	return err
}

// plannedCRD returns the CRD that the preview has written for a kind, or nil.
func (c *Cluster) plannedCRD(kind schema.GroupKind) *plannedObject {
	if crd := c.planned[c.plannedCRDs[kind]]; crd != nil && crd.after != nil {
		return crd
	}
	return nil
}
