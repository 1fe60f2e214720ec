package dryrun

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// filter selects the objects for which valuesOf returns value.
type filter struct {
	// index names the index that valuesOf fills. Filters with the same index must have the same valuesOf.
	index    string
	valuesOf func(object) []string
	value    string
}

// anyObject is the filter that every object matches.
var anyObject = filter{index: "all", valuesOf: func(object) []string { return []string{""} }}

// labelFilters returns a filter for each label for which a selector requires one exact value. The caller still has to
// check the selector's other requirements.
func labelFilters(selector labels.Selector) (filters []filter) {
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		if value, fixed := selector.RequiresExactMatch(r.Key()); fixed {
			filters = append(filters, filter{index: "labels", valuesOf: labelPairs, value: r.Key() + "=" + value})
		}
	}
	return filters
}

func labelPairs(obj object) (pairs []string) {
	for key, value := range obj.GetLabels() {
		pairs = append(pairs, key+"="+value)
	}
	return pairs
}

func annotationFilter(key, value string) filter {
	return filter{
		index:    "annotation " + key,
		valuesOf: func(obj object) []string { return []string{obj.GetAnnotations()[key]} },
		value:    value,
	}
}

// table indexes objects of one kind, so that the cost of a search depends on the number of matches and not on the
// number of objects. Each index is built when a search first needs it, and is kept current from then on.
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

// put stores obj under a name, or deletes the name if obj is nil.
func (t *table) put(name client.ObjectKey, obj object) {
	if obj == nil {
		delete(t.objects, name)
	} else {
		t.objects[name] = obj
	}
	for _, i := range t.indexes {
		i.put(name, obj)
	}
}

// find returns the objects that match every filter, in no particular order. The namespace "" means all namespaces.
func (t *table) find(namespace string, filters []filter) (found []object) {
	if len(filters) == 0 {
		filters = []filter{anyObject}
	}
	matches := make([]sets.Set[client.ObjectKey], len(filters))
	for i, f := range filters {
		matches[i] = t.indexFor(f).names[indexKey{namespace: namespace, value: f.value}]
	}
	// Intersection walks the smaller of two sets, so starting with the smallest set bounds the work.
	slices.SortFunc(matches, func(a, b sets.Set[client.ObjectKey]) int { return len(a) - len(b) })
	names := matches[0]
	for _, others := range matches[1:] {
		names = names.Intersection(others)
	}
	for name := range names {
		found = append(found, t.objects[name])
	}
	return found
}

func (t *table) indexFor(f filter) *index {
	if t.indexes[f.index] == nil {
		i := &index{
			valuesOf: f.valuesOf,
			names:    map[indexKey]sets.Set[client.ObjectKey]{},
			keys:     map[client.ObjectKey][]indexKey{},
		}
		for name, obj := range t.objects {
			i.put(name, obj)
		}
		t.indexes[f.index] = i
	}
	return t.indexes[f.index]
}

type indexKey struct{ namespace, value string }

// index lists each object under each of its values, once for its namespace and once for all namespaces.
type index struct {
	valuesOf func(object) []string
	names    map[indexKey]sets.Set[client.ObjectKey]
	// keys is the reverse of names. It tells put which entries to remove when an object changes.
	keys map[client.ObjectKey][]indexKey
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
		for _, key := range []indexKey{{namespace: name.Namespace, value: value}, {value: value}} {
			if i.names[key] == nil {
				i.names[key] = sets.New[client.ObjectKey]()
			}
			i.names[key].Insert(name)
			i.keys[name] = append(i.keys[name], key)
		}
	}
}
