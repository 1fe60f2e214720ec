package apply

import (
	"slices"

	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"
)

// managedFields names a field by a path. Each step of a path is a field's name, or selects a list item by its key
// fields or by its value. The functions here follow such paths through unstructured objects.

var (
	replicasPath        = fieldpath.MakePathOrDie("spec", "replicas")
	podMetadataPath     = fieldpath.MakePathOrDie("spec", "template", "metadata")
	podSpecPath         = fieldpath.MakePathOrDie("spec", "template", "spec")
	ownerReferencesPath = fieldpath.MakePathOrDie("metadata", "ownerReferences")
)

// pathsIn lists the paths in a set. Set.All cannot be used: it keeps yielding after a loop has ended, which panics.
func pathsIn(set *fieldpath.Set) (paths []fieldpath.Path) {
	set.Iterate(func(path fieldpath.Path) { paths = append(paths, path.Copy()) })
	return paths
}

func hasPrefix(path, prefix fieldpath.Path) bool {
	return len(path) >= len(prefix) && path[:len(prefix)].Equals(prefix)
}

// hasPath reports whether an unstructured value has anything at path.
func hasPath(node any, path fieldpath.Path) bool {
	if len(path) == 0 {
		return true
	}
	step, rest := path[0], path[1:]
	if step.FieldName != nil {
		object, _ := node.(map[string]any)
		child, ok := object[*step.FieldName]
		return ok && hasPath(child, rest)
	}
	list, _ := node.([]any)
	return slices.ContainsFunc(list, func(item any) bool { return selectsItem(step, item) && hasPath(item, rest) })
}

// removePath deletes the field at path from an unstructured value. It never removes a whole list item.
func removePath(node any, path fieldpath.Path) {
	step, rest := path[0], path[1:]
	if step.FieldName != nil {
		object, _ := node.(map[string]any)
		if len(rest) == 0 {
			delete(object, *step.FieldName)
		} else {
			removePath(object[*step.FieldName], rest)
		}
		return
	}
	list, _ := node.([]any)
	if i := indexOfItem(list, step); i >= 0 && len(rest) > 0 {
		removePath(list[i], rest)
	}
}

// indexOfItem returns the index of the list item that step selects, or -1.
func indexOfItem(list []any, step fieldpath.PathElement) int {
	return slices.IndexFunc(list, func(item any) bool { return selectsItem(step, item) })
}

func selectsItem(step fieldpath.PathElement, item any) bool {
	if step.Key == nil {
		return step.Value != nil && value.Equals(*step.Value, value.NewValueInterface(item))
	}
	object, _ := item.(map[string]any)
	for _, key := range *step.Key {
		if !value.Equals(key.Value, value.NewValueInterface(object[key.Name])) {
			return false
		}
	}
	return true
}

// isListKey reports whether path leads to a field that identifies its item in a list. An apply must name such a field.
func isListKey(path fieldpath.Path) bool {
	if len(path) < 2 {
		return false
	}
	item, field := path[len(path)-2], path[len(path)-1]
	if field.FieldName == nil {
		return false
	}
	return slices.ContainsFunc(ptr.Deref(item.Key, nil), func(key value.Field) bool {
		return key.Name == *field.FieldName
	})
}
