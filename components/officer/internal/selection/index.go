package selection

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/components/officer/internal/attribution"
)

// Index holds the measurements of all UrlPerformances. It is not safe for concurrent use.
type Index struct {
	ByResource map[types.NamespacedName]*Measurement
	// byScope lists the measurements of each scope, in their order of precedence.
	byScope map[attribution.Ref][]*Measurement
	// namespaces holds the labels of each namespace that SetNamespace was told of.
	namespaces map[string]labels.Set
}

// everyNamespace is the scope of the measurements that select namespaces.
var everyNamespace = attribution.Ref{Namespace: "*"}

// NewIndex returns an empty Index.
func NewIndex() *Index {
	return &Index{
		ByResource: map[types.NamespacedName]*Measurement{},
		byScope:    map[attribution.Ref][]*Measurement{},
		namespaces: map[string]labels.Set{},
	}
}

// scope returns the target that a measurement names. For a selector, it returns a Ref that has only the namespace.
func (m *Measurement) scope() attribution.Ref {
	switch {
	case m.Namespaces != nil && m.Allowed:
		return everyNamespace
	case m.Selector != nil:
		return attribution.Ref{Namespace: m.Resource.Namespace}
	}
	return m.Target
}

// breadth is 0 for a measurement that names its target. It grows as a measurement selects routes, every route of its
// namespace, routes of other namespaces, and every route of those.
func (m *Measurement) breadth() int {
	if m.Selector == nil {
		return 0
	}
	breadth := 1
	if m.Selector.Empty() {
		breadth++
	}
	if m.Namespaces != nil {
		breadth += 2
	}
	return breadth
}

// byPrecedence orders measurements by their breadth, then by the age of their resources, and then by name.
func byPrecedence(a, b *Measurement) int {
	return cmp.Or(a.breadth()-b.breadth(), a.created.Compare(b.created),
		cmp.Compare(a.Resource.Namespace, b.Resource.Namespace), cmp.Compare(a.Resource.Name, b.Resource.Name))
}

// Set records a resource's measurement, or removes it if next is nil.
func (x *Index) Set(resource types.NamespacedName, next *Measurement) {
	if old := x.ByResource[resource]; old != nil {
		delete(x.ByResource, resource)
		x.byScope[old.scope()] = slices.DeleteFunc(x.byScope[old.scope()], func(m *Measurement) bool { return m == old })
		if len(x.byScope[old.scope()]) == 0 {
			delete(x.byScope, old.scope())
		}
	}
	if next != nil {
		x.ByResource[resource] = next
		i, _ := slices.BinarySearchFunc(x.byScope[next.scope()], next, byPrecedence)
		x.byScope[next.scope()] = slices.Insert(x.byScope[next.scope()], i, next)
	}
}

// SetNamespace records the labels of a namespace, or that it is gone.
func (x *Index) SetNamespace(name string, namespaceLabels labels.Set, exists bool) {
	if exists {
		x.namespaces[name] = namespaceLabels
	} else {
		delete(x.namespaces, name)
	}
}

// AcrossNamespaces returns the measurements that select namespaces.
func (x *Index) AcrossNamespaces() []*Measurement { return x.byScope[everyNamespace] }

// NamespacesOf returns the namespaces to which a measurement's selector applies, in no particular order.
func (x *Index) NamespacesOf(m *Measurement) (namespaces []string) {
	if m.Namespaces == nil {
		return []string{m.Resource.Namespace}
	}
	for name := range x.namespaces {
		if x.selectsNamespace(m, name) {
			namespaces = append(namespaces, name)
		}
	}
	return namespaces
}

func (x *Index) selectsNamespace(m *Measurement, name string) bool {
	namespaceLabels, isKnown := x.namespaces[name]
	return isKnown && m.Namespaces.Matches(namespaceLabels)
}

// Concerned returns the measurements that name a target, followed by those that select any of the versions of its
// object. A version may be nil.
func (x *Index) Concerned(target attribution.Ref, versions ...*attribution.Object) []*Measurement {
	concerned := slices.Clone(x.byScope[target])
	for _, m := range x.byScope[attribution.Ref{Namespace: target.Namespace}] {
		if slices.ContainsFunc(versions, m.Selects) {
			concerned = append(concerned, m)
		}
	}
	for _, m := range x.AcrossNamespaces() {
		if x.selectsNamespace(m, target.Namespace) && slices.ContainsFunc(versions, m.Selects) {
			concerned = append(concerned, m)
		}
	}
	return concerned
}

// Choose returns the measurement that applies to a target, or nil. o is the target's object, or nil if it has none. A
// measurement that is switched off yields to others of its breadth. If there are none, it is the one that applies, so
// that a route can be taken out of a broader selector.
func (x *Index) Choose(target attribution.Ref, o *attribution.Object) *Measurement {
	var switchedOff *Measurement
	for _, m := range x.Concerned(target, o) {
		switch {
		case !m.Allowed:
		case switchedOff != nil && m.breadth() > switchedOff.breadth():
			return switchedOff
		case m.IsEnabled():
			return m
		case m.SwitchedOff && switchedOff == nil:
			switchedOff = m
		}
	}
	return switchedOff
}
