package plan

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/pkg/dryrun"
)

// Field is one field that differs between two states of an object. From or To is nil where the field is absent.
type Field struct {
	Path string `json:"path"`
	From any    `json:"from,omitempty"`
	To   any    `json:"to,omitempty"`
}

// withoutServerFields returns a copy of an object's content without its status and the API server's own metadata.
func withoutServerFields(obj object) map[string]any {
	obj = obj.DeepCopy()
	delete(obj.Object, "status")
	removeServerMetadata(obj)
	return obj.Object
}

// removeServerMetadata removes the metadata that only a stored object has.
func removeServerMetadata(obj object) {
	for _, name := range []string{
		"uid", "resourceVersion", "generation", "managedFields", "selfLink",
		"creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
	} {
		unstructured.RemoveNestedField(obj.Object, "metadata", name)
	}
	unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	annotations, found, _ := unstructured.NestedMap(obj.Object, "metadata", "annotations")
	if found && len(annotations) == 0 {
		unstructured.RemoveNestedField(obj.Object, "metadata", "annotations")
	}
}

// derivedAnnotation matches the paths of Kingpost's annotations, mostly hashes, that change whenever other fields do.
var derivedAnnotation = regexp.MustCompile(`annotations\[kingpost\.io/(render|template|held-template|pods|spec)\]$`)

// differences lists the fields in which two states of an object differ, with secret values hidden. It lists a derived
// annotation only if nothing else differs.
func differences(before, after object, secrets dryrun.Secrets) []Field {
	fields := compare("", withoutServerFields(before), withoutServerFields(after))
	objectIsSecret := isSecret(after.GroupVersionKind().GroupKind())
	for i, field := range fields {
		redact := redactor{secrets: secrets, hideAll: objectIsSecret && strings.HasPrefix(field.Path, "data")}
		fields[i].From = redact.value(field.Path, field.From)
		fields[i].To = redact.value(field.Path, field.To)
	}
	isDerived := func(field Field) bool { return derivedAnnotation.MatchString(field.Path) }
	if others := slices.DeleteFunc(slices.Clone(fields), isDerived); len(others) > 0 {
		return others
	}
	return fields
}

var plainKey = regexp.MustCompile(`^\w+$`)

// childPath returns the path of a map's key: "path.key", or "path[key]" for a key with other characters than a word's.
func childPath(path, key string) string {
	if !plainKey.MatchString(key) {
		return path + "[" + key + "]"
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

// compare returns the differences between two unstructured values at a path.
func compare(path string, from, to any) []Field {
	if reflect.DeepEqual(from, to) {
		return nil
	}
	fromFields, fromIsMap := from.(map[string]any)
	toFields, toIsMap := to.(map[string]any)
	if fromIsMap && toIsMap {
		var fields []Field
		for _, key := range sortedKeys(fromFields, toFields) {
			fields = append(fields, compare(childPath(path, key), fromFields[key], toFields[key])...)
		}
		return fields
	}
	fromItems, fromIsList := from.([]any)
	toItems, toIsList := to.([]any)
	if fromIsList && toIsList {
		return compareLists(path, fromItems, toItems)
	}
	return []Field{{Path: path, From: from, To: to}}
}

// compareLists returns the differences between two lists that are not equal. It pairs the items by their names if they
// have names, and otherwise pairs maps by their positions. If that finds no difference or is not possible, the whole
// list is one difference.
func compareLists(path string, from, to []any) []Field {
	var fields []Field
	fromByName, toByName := itemsByName(from), itemsByName(to)
	switch {
	case fromByName != nil && toByName != nil:
		for _, name := range sortedKeys(fromByName, toByName) {
			fields = append(fields, compare(path+"["+name+"]", fromByName[name], toByName[name])...)
		}
	case len(from) == len(to) && slices.ContainsFunc(from, isMap):
		for i := range from {
			fields = append(fields, compare(fmt.Sprintf("%s[%d]", path, i), from[i], to[i])...)
		}
	}
	if len(fields) == 0 {
		return []Field{{Path: path, From: from, To: to}}
	}
	return fields
}

// sortedKeys returns the keys that either map has.
func sortedKeys(a, b map[string]any) []string {
	return sets.List(sets.KeySet(a).Union(sets.KeySet(b)))
}

// itemsByName returns a list's items by their field "name". It returns nil unless every item has a unique name.
func itemsByName(items []any) map[string]any {
	byName := map[string]any{}
	for _, item := range items {
		name := nameOf(item)
		if name == "" || byName[name] != nil {
			return nil
		}
		byName[name] = item
	}
	return byName
}

// nameOf returns the field "name" of a list's item, or "".
func nameOf(item any) string {
	fields, _ := item.(map[string]any)
	name, _ := fields["name"].(string)
	return name
}

func isMap(value any) bool {
	_, ok := value.(map[string]any)
	return ok
}
