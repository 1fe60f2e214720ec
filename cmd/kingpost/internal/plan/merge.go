package plan

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
)

// mergeObjects returns a stored object, changed in the way in which wanted differs from assumed.
func mergeObjects(stored, assumed, wanted object) object {
	content, _ := merge(stored.Object, assumed.Object, wanted.Object).(map[string]any)
	return &unstructured.Unstructured{Object: content}
}

// merge is mergeObjects for any unstructured value, where nil is an absent one. A text that differs in all three
// depends on settings that are not known, so it gets unknown in place of the words that change.
func merge(stored, assumed, wanted any) any {
	switch {
	case reflect.DeepEqual(assumed, wanted):
		return stored
	case reflect.DeepEqual(assumed, stored) || reflect.DeepEqual(wanted, stored):
		return wanted
	}
	switch wanted := wanted.(type) {
	case map[string]any:
		stored, _ := stored.(map[string]any)
		assumed, _ := assumed.(map[string]any)
		fields := map[string]any{}
		for _, key := range sortedKeys(stored, wanted) {
			if value := merge(stored[key], assumed[key], wanted[key]); value != nil {
				fields[key] = value
			}
		}
		return fields
	case []any:
		stored, _ := stored.([]any)
		assumed, _ := assumed.([]any)
		return mergeLists(stored, assumed, wanted)
	case string:
		if stored, isText := stored.(string); isText && assumed != nil {
			return maskDifferentWords(wanted, stored)
		}
	case nil:
		// The Platform may have items of its own in a list that the spec no longer adds to.
		stored, _ := stored.([]any)
		assumed, _ := assumed.([]any)
		if items := mergeLists(stored, assumed, nil); len(items) > 0 {
			return items
		}
	}
	return wanted
}

// mergeLists returns the items in the wanted order. An item that only the stored list has keeps its position.
func mergeLists(stored, assumed, wanted []any) (items []any) {
	assumedOf, storedOf := pairItems(wanted, assumed), pairItems(assumed, stored)
	for i, item := range wanted {
		if a, isAssumed := assumedOf[i]; isAssumed {
			var old any
			if s, isStored := storedOf[a]; isStored {
				old = stored[s]
			}
			item = merge(old, assumed[a], item)
		}
		if item != nil {
			items = append(items, item)
		}
	}
	paired := sets.New(slices.Collect(maps.Values(storedOf))...)
	for s, item := range stored {
		if !paired.Has(s) && !slices.ContainsFunc(items, func(other any) bool { return isSameItem(item, other) }) {
			items = slices.Insert(items, min(s, len(items)), item)
		}
	}
	return items
}

// pairItems maps positions in one list to those of the corresponding items in another. It pairs the same items first,
// then those with a field in common, and then the rest in order. Items with names are paired only by those.
func pairItems(from, to []any) map[int]int {
	pairs, taken := map[int]int{}, sets.New[int]()
	haveNoNames := func(a, b any) bool { return nameOf(a) == "" && nameOf(b) == "" }
	areAlike := func(a, b any) bool { return haveNoNames(a, b) && shareField(a, b) }
	for _, correspond := range []func(a, b any) bool{isSameItem, areAlike, haveNoNames} {
		for i := range from {
			for j := range to {
				if _, isPaired := pairs[i]; !isPaired && !taken.Has(j) && correspond(from[i], to[j]) {
					pairs[i] = j
					taken.Insert(j)
				}
			}
		}
	}
	return pairs
}

func isSameItem(a, b any) bool {
	return nameOf(a) != "" && nameOf(a) == nameOf(b) || reflect.DeepEqual(a, b)
}

func shareField(a, b any) bool {
	fields, _ := a.(map[string]any)
	others, _ := b.(map[string]any)
	for key, value := range fields {
		if reflect.DeepEqual(value, others[key]) {
			return true
		}
	}
	return false
}
