package plan

import (
	"encoding/json"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// fieldManager is one entry of an object's managedFields.
type fieldManager struct {
	metav1.ManagedFieldsEntry
	fields fieldSet
}

func (m fieldManager) appliesOnServer() bool {
	return m.Operation == metav1.ManagedFieldsOperationApply
}

// mainFieldManager returns the field manager of live that owns the most fields of obj, or the zero fieldManager if none
// owns any. That manager is the tool that deploys obj's file. The others have only added a label or scaled the object.
func mainFieldManager(obj, live object) fieldManager {
	var best fieldManager
	bestCount := 0
	for _, entry := range live.GetManagedFields() {
		if entry.Subresource != "" || entry.Manager == "kingpost" || entry.FieldsV1 == nil {
			continue
		}
		manager := fieldManager{ManagedFieldsEntry: entry}
		if json.Unmarshal([]byte(entry.FieldsV1.String()), &manager.fields) != nil {
			continue
		}
		_, count := manager.fields.extract(obj.Object)
		if manager.fields["f:metadata"] != nil {
			count-- // Every file has metadata.
		}
		// A server-side apply shares the fields that already had its values with their old manager, so it wins a tie.
		winsTie := count > 0 && count == bestCount && manager.appliesOnServer()
		if count > bestCount || winsTie {
			best, bestCount = manager, count
		}
	}
	return best
}

// fieldSet is the tree of fields that a manager owns, in the format FieldsV1. The key "f:NAME" selects a map's field,
// "k:{KEYS}" selects a list's item by its keys, and "v:VALUE" selects a list's item by its value.
type fieldSet map[string]fieldSet

// extract returns the part of an unstructured value that the set selects, and the number of fields and items in it
// that were selected.
func (s fieldSet) extract(value any) (part any, count int) {
	if len(s) == 0 {
		return value, 0
	}
	switch value := value.(type) {
	case map[string]any:
		return s.extractFields(value)
	case []any:
		return s.extractItems(value)
	}
	return value, 0
}

func (s fieldSet) extractFields(fields map[string]any) (selected map[string]any, count int) {
	selected = map[string]any{}
	for key, value := range fields {
		if children, owned := s["f:"+key]; owned {
			part, nested := children.extract(value)
			selected[key] = part
			count += 1 + nested
		}
	}
	return selected, count
}

func (s fieldSet) extractItems(items []any) (selected []any, count int) {
	selected = []any{}
	selectors := indexItemSelectors(s)
	for _, item := range items {
		for _, selector := range selectors.candidates(item) {
			if selector.matches(item) {
				part, nested := selector.children.extract(item)
				selected = append(selected, part)
				count += 1 + nested
			}
		}
	}
	return selected, count
}

// itemSelector is a parsed "k:{KEYS}" or "v:VALUE" of a fieldSet.
type itemSelector struct {
	byKeys bool
	// value holds the keys or the value.
	value    any
	children fieldSet
}

func (s itemSelector) matches(item any) bool {
	keys, _ := s.value.(map[string]any)
	fields, _ := item.(map[string]any)
	for key, wanted := range keys {
		// A file may leave a key to its default, so an absent key matches.
		if actual, present := fields[key]; present && !reflect.DeepEqual(actual, wanted) {
			return false
		}
	}
	return s.byKeys || reflect.DeepEqual(s.value, item)
}

// keyValue is one key of a list's item, with the JSON of its value.
type keyValue struct{ key, value string }

// itemSelectorIndex holds the selectors of one list, so that an item of a long list is not compared with all of them.
type itemSelectorIndex struct {
	// byValue holds the "v:" selectors by the JSON of their value.
	byValue map[string][]itemSelector
	// keyed holds all "k:" selectors, byKey holds them by each of their keys, and keyCounts counts them for each key.
	keyed     []itemSelector
	byKey     map[keyValue][]itemSelector
	keyCounts map[string]int
}

func indexItemSelectors(s fieldSet) itemSelectorIndex {
	index := itemSelectorIndex{
		byValue:   map[string][]itemSelector{},
		byKey:     map[keyValue][]itemSelector{},
		keyCounts: map[string]int{},
	}
	for text, children := range s {
		prefix, encoded, _ := strings.Cut(text, ":")
		selector := itemSelector{byKeys: prefix == "k", children: children}
		if utiljson.Unmarshal([]byte(encoded), &selector.value) != nil {
			continue
		}
		if !selector.byKeys {
			value := compactJSON(selector.value)
			index.byValue[value] = append(index.byValue[value], selector)
			continue
		}
		index.keyed = append(index.keyed, selector)
		keys, _ := selector.value.(map[string]any)
		for key, value := range keys {
			pair := keyValue{key: key, value: compactJSON(value)}
			index.byKey[pair] = append(index.byKey[pair], selector)
			index.keyCounts[key]++
		}
	}
	return index
}

// candidates returns all selectors that match an item, and few others.
func (i itemSelectorIndex) candidates(item any) []itemSelector {
	if len(i.keyed) == 0 {
		return i.byValue[compactJSON(item)]
	}
	fewest := i.keyed
	fields, _ := item.(map[string]any)
	for key, count := range i.keyCounts {
		// A key narrows the search only if the item has it and every selector has it.
		value, present := fields[key]
		if !present || count != len(i.keyed) {
			continue
		}
		if withValue := i.byKey[keyValue{key: key, value: compactJSON(value)}]; len(withValue) < len(fewest) {
			fewest = withValue
		}
	}
	return fewest
}
