package plan

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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

// mergeLists pairs items by their names if they have names, by their positions if the lists are equally long, and
// otherwise by their whole values.
func mergeLists(stored, assumed, wanted []any) (items []any) {
	storedByName, assumedByName, wantedByName := itemsByName(stored), itemsByName(assumed), itemsByName(wanted)
	contains := func(list []any, item any) bool {
		return slices.ContainsFunc(list, func(other any) bool { return reflect.DeepEqual(item, other) })
	}
	switch {
	case storedByName != nil && assumedByName != nil && wantedByName != nil:
		for _, item := range slices.Concat(stored, wanted) {
			fields, _ := item.(map[string]any)
			name, _ := fields["name"].(string)
			items = append(items, merge(storedByName[name], assumedByName[name], wantedByName[name]))
			delete(storedByName, name) // A second item of this name thus gives nil.
			delete(wantedByName, name)
		}
		return slices.DeleteFunc(items, func(item any) bool { return item == nil })
	case len(stored) == len(wanted) && len(assumed) == len(wanted):
		for i := range wanted {
			items = append(items, merge(stored[i], assumed[i], wanted[i]))
		}
		return items
	}
	isRemoved := func(item any) bool { return contains(assumed, item) && !contains(wanted, item) }
	isOld := func(item any) bool { return contains(assumed, item) || contains(stored, item) }
	kept := slices.DeleteFunc(slices.Clone(stored), isRemoved)
	return append(kept, slices.DeleteFunc(slices.Clone(wanted), isOld)...)
}
