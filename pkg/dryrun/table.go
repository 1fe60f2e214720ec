package dryrun

import (
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// term selects the objects that have a value in an index.
type term struct {
	// index is the name of valuesOf. Terms of one name have to have the same function.
	index    string
	valuesOf func(object) []string
	value    string
}

// anyObject is the term that every object meets.
var anyObject = term{index: "all", valuesOf: func(object) []string { return []string{""} }}

// labelTerms returns a term for each label that a selector fixes. The selector may ask for more.
func labelTerms(selector labels.Selector) (terms []term) {
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		if value, fixed := selector.RequiresExactMatch(r.Key()); fixed {
			terms = append(terms, term{"labels", labelPairs, r.Key() + "=" + value})
		}
	}
	return terms
}

func labelPairs(obj object) (pairs []string) {
	for key, value := range obj.GetLabels() {
		pairs = append(pairs, key+"="+value)
	}
	return pairs
}

func annotationTerm(key, value string) term {
	return term{"annotation " + key, func(obj object) []string { return []string{obj.GetAnnotations()[key]} }, value}
}

// table holds objects of one kind, so that a search costs as much as it finds, however many others there are. Each
// index is built when a search first needs it, and is kept current from then on.
type table struct {
	objects map[client.ObjectKey]object
	indexes map[string]*index
}

func newTable(objects ...object) *table {
	t := &table{objects: map[client.ObjectKey]object{}, indexes: map[string]*index{}}
	for _, obj := range objects {
		t.objects[client.ObjectKeyFromObject(obj)] = obj
	}
	return t
}

// put replaces the object of a name. obj is nil for one that has gone.
func (t *table) put(name client.ObjectKey, obj object) {
	if t.objects[name] = obj; obj == nil {
		delete(t.objects, name)
	}
	for _, i := range t.indexes {
		i.put(name, obj)
	}
}

// find returns the objects that meet every term, in no order. The namespace "" stands for all.
func (t *table) find(namespace string, terms []term) (found []object) {
	if len(terms) == 0 {
		terms = []term{anyObject}
	}
	matches := make([]sets.Set[client.ObjectKey], len(terms))
	for n, term := range terms {
		if matches[n] = t.indexFor(term).names[indexKey{namespace, term.value}]; len(matches[n]) < len(matches[0]) {
			matches[0], matches[n] = matches[n], matches[0]
		}
	}
	names := matches[0]
	for _, others := range matches[1:] {
		names = names.Intersection(others) // It walks the smaller set.
	}
	for name := range names {
		found = append(found, t.objects[name])
	}
	return found
}

func (t *table) indexFor(term term) *index {
	if t.indexes[term.index] == nil {
		i := &index{term.valuesOf, map[indexKey]sets.Set[client.ObjectKey]{}, map[client.ObjectKey][]indexKey{}}
		for name, obj := range t.objects {
			i.put(name, obj)
		}
		t.indexes[term.index] = i
	}
	return t.indexes[term.index]
}

type indexKey struct{ namespace, value string }

// index has each object under each of its values, once for its namespace and once for all namespaces.
type index struct {
	valuesOf func(object) []string
	names    map[indexKey]sets.Set[client.ObjectKey]
	keys     map[client.ObjectKey][]indexKey
}

func (i *index) put(name client.ObjectKey, obj object) {
	for _, key := range i.keys[name] {
		i.names[key].Delete(name)
	}
	delete(i.keys, name)
	if obj == nil {
		return
	}
	for _, value := range i.valuesOf(obj) {
		for _, key := range []indexKey{{name.Namespace, value}, {"", value}} {
			if i.names[key] == nil {
				i.names[key] = sets.New[client.ObjectKey]()
			}
			i.names[key].Insert(name)
			i.keys[name] = append(i.keys[name], key)
		}
	}
}
