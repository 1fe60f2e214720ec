package dryrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// A caller with rights in only some namespaces gets a limited preview. What that caller may not read is hidden: it
// looks absent, and is listed as unseen. A controller's write that the caller may not make is computed without the API
// server.

// Unseen is something that a limited preview could not read or check.
type Unseen struct {
	// What names it, Why gives the cause, and Effect says what that means for the result.
	What   string `json:"what"`
	Why    string `json:"why"`
	Effect string `json:"effect"`
}

// limits holds what a Source has learnt of its caller's rights.
type limits struct {
	namespaces []string
	// hidden holds the reads that were forbidden, and hiddenKinds holds their kinds and namespaces.
	hidden      sets.Set[lookup.Query]
	hiddenKinds sets.Set[Ref]
	// unwritable holds the kinds and namespaces in which a dry run was forbidden.
	unwritable sets.Set[Ref]
}

// LimitTo makes the previews over s limited ones, for a caller who may read the given namespaces.
func (s *Source) LimitTo(namespaces []string) {
	s.limits = &limits{
		namespaces: namespaces,
		hidden:     sets.New[lookup.Query](), hiddenKinds: sets.New[Ref](), unwritable: sets.New[Ref](),
	}
}

// IsLimited reports whether LimitTo was called.
func (s *Source) IsLimited() bool { return s.limits != nil }

// kindIn returns a Ref with no name.
func kindIn(kind schema.GroupKind, namespace string) Ref {
	ref := Ref{GroupKind: kind}
	ref.Namespace = namespace
	return ref
}

// hide reports whether a failed read counts as hidden, and records it if so. The built-in kinds and Kingpost's kinds in
// the caller's own namespaces never do, since nothing true could be said without them.
func (l *limits) hide(q lookup.Query, err error) bool {
	if l == nil || !apierrors.IsForbidden(err) ||
		slices.Contains(l.namespaces, q.Namespace) && !optionalapi.IsOptional(q.Kind) {
		return false
	}
	l.hidden.Insert(q)
	l.hiddenKinds.Insert(kindIn(q.Kind.GroupKind(), q.Namespace))
	return true
}

// listEachNamespace stands in for a hidden list of all namespaces. It returns nothing for a cluster-scoped kind.
func (s *Source) listEachNamespace(ctx context.Context, q lookup.Query) (all []object, err error) {
	example := &unstructured.Unstructured{}
	example.SetGroupVersionKind(q.Kind)
	if isNamespaced, err := s.client.IsObjectNamespaced(example); err != nil || !isNamespaced {
		return nil, err
	}
	for _, namespace := range s.limits.namespaces {
		q.Namespace = namespace
		found, err := s.list(ctx, q)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// IsHidden reports whether a read of a kind in a namespace has been forbidden. "" stands for the whole cluster.
func (c *Cluster) IsHidden(kind schema.GroupKind, namespace string) bool {
	return c.source.IsLimited() && c.source.limits.hiddenKinds.Has(kindIn(kind, namespace))
}

// noteIfHidden lists a query as unseen if it is hidden.
func (c *Cluster) noteIfHidden(q lookup.Query) {
	l := c.source.limits
	if l == nil || !l.hidden.Has(q) {
		return
	}
	unseen := Unseen{
		Why:    "this account may not read them",
		Effect: "the plan assumes that they are as their resources last left them",
	}
	switch {
	case slices.Contains(l.namespaces, q.Namespace):
		unseen.What = fmt.Sprintf("The objects of the kind %s in %s", q.Kind.Kind, q.Namespace)
	case q.Name != "":
		ref := kindIn(q.Kind.GroupKind(), q.Namespace)
		ref.Name = q.Name
		unseen = Unseen{What: ref.String(), Why: "this account may not read it", Effect: "the plan cannot tell " +
			"whether it exists and accepts the resources that name it, and leaves out what depends on that"}
	default:
		unseen.What = "The other objects of the kind " + q.Kind.Kind
		unseen.Effect = "the plan leaves out what depends on them"
	}
	c.AddUnseen(unseen)
}

// AddUnseen records something that the preview could not read or check.
func (c *Cluster) AddUnseen(unseen Unseen) { c.unseen.Insert(unseen) }

// Unseen returns all that the preview could not read or check, sorted.
func (c *Cluster) Unseen() []Unseen {
	return slices.SortedFunc(maps.Keys(c.unseen), func(a, b Unseen) int {
		return cmp.Or(cmp.Compare(a.What, b.What), cmp.Compare(a.Why, b.Why))
	})
}

// standInFor returns what to assume of a hidden object, or nil. A storage class is taken to exist and to let volumes
// grow, since the API server refuses the dry run of a larger claim if it does not.
func standInFor(q lookup.Query) object {
	if q.Kind != storagev1.SchemeGroupVersion.WithKind("StorageClass") {
		return nil
	}
	class := &unstructured.Unstructured{Object: map[string]any{"allowVolumeExpansion": true}}
	class.SetGroupVersionKind(q.Kind)
	class.SetName(q.Name)
	return class
}

// AsCaller calls write, whose writes are the caller's own and not a controller's.
func (c *Cluster) AsCaller(write func() error) error {
	c.isCaller = true
	defer func() { c.isCaller = false }()
	return write()
}

// errUnwritable means that the caller may not dry-run a controller's write. From then on, CanDryRun says so.
var errUnwritable = errors.New("this account may not check the write")

// permissionError returns the error for a dry run that the caller lacks the permission for.
func (c *Cluster) permissionError(ref Ref, err error) error {
	switch {
	case !c.source.IsLimited():
		return c.fail(fmt.Errorf("a dry run takes the same rights as the write: %w", err))
	case c.isCaller:
		return err
	}
	c.source.limits.unwritable.Insert(kindIn(ref.GroupKind, ref.Namespace))
	return errUnwritable
}

// isUnwritable reports whether the caller may not dry-run a controller's write of obj, and lists that as unseen.
func (c *Cluster) isUnwritable(obj object) bool {
	kind := kindIn(obj.GroupVersionKind().GroupKind(), obj.GetNamespace())
	if !c.source.IsLimited() || c.isCaller || !c.source.limits.unwritable.Has(kind) {
		return false
	}
	if !c.IsHidden(kind.GroupKind, kind.Namespace) {
		c.AddUnseen(Unseen{
			What:   fmt.Sprintf("The API server's answer for the kind %s in %s", kind.Kind, kind.Namespace),
			Why:    "this account may not make the controller's writes",
			Effect: "the plan lacks their defaults and refusals",
		})
	}
	return true
}

// repeatIfUnwritable repeats a write whose dry run turns out to be forbidden. The second try makes no request.
func repeatIfUnwritable(write func() error) error {
	if err := write(); !errors.Is(err, errUnwritable) {
		return err
	}
	return write()
}
