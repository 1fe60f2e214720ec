package plan

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/pkg/dryrun"
)

// Field is one difference. From or To is nil where the field is absent.
type Field struct {
	Path string `json:"path"`
	From any    `json:"from,omitempty"`
	To   any    `json:"to,omitempty"`
}

// content returns an object less what the server keeps for itself.
func content(obj object) map[string]any {
	obj = obj.DeepCopy()
	delete(obj.Object, "status")
	forgetServer(obj)
	return obj.Object
}

// forgetServer drops the metadata that only a stored object has.
func forgetServer(obj object) {
	for _, name := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "managedFields", "selfLink"} {
		unstructured.RemoveNestedField(obj.Object, "metadata", name)
	}
	unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	if annotations, found, _ := unstructured.NestedMap(obj.Object, "metadata", "annotations"); found && len(annotations) == 0 {
		unstructured.RemoveNestedField(obj.Object, "metadata", "annotations")
	}
}

// bookkeeping matches the hashes that change with anything else.
var bookkeeping = regexp.MustCompile(`annotations\[kingpost\.io/(render|template|held-template|pods|spec)\]$`)

// differences lists the fields in which two states of an object differ, with no Secret's value.
func differences(before, after object, secrets dryrun.Secrets) []Field {
	var fields []Field
	compare("", content(before), content(after), &fields)
	secret := isSecret(after.GroupVersionKind().GroupKind())
	for i, f := range fields {
		c := censor{secrets, secret && strings.HasPrefix(f.Path, "data")}
		fields[i].From, fields[i].To = c.value(f.Path, f.From), c.value(f.Path, f.To)
	}
	if telling := slices.DeleteFunc(slices.Clone(fields), func(f Field) bool { return bookkeeping.MatchString(f.Path) }); len(telling) > 0 {
		return telling
	}
	return fields
}

var plainKey = regexp.MustCompile(`^\w+$`)

func below(path, key string) string {
	if !plainKey.MatchString(key) {
		return path + "[" + key + "]"
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

func compare(path string, from, to any, fields *[]Field) {
	if reflect.DeepEqual(from, to) {
		return
	}
	fromFields, fromIsMap := from.(map[string]any)
	toFields, toIsMap := to.(map[string]any)
	fromItems, fromIsList := from.([]any)
	toItems, toIsList := to.([]any)
	fromNamed, toNamed := byName(fromItems), byName(toItems)
	switch found := len(*fields); {
	case fromIsMap && toIsMap:
		for _, key := range keys(fromFields, toFields) {
			compare(below(path, key), fromFields[key], toFields[key], fields)
		}
	case fromIsList && toIsList && fromNamed != nil && toNamed != nil:
		for _, name := range keys(fromNamed, toNamed) {
			compare(path+"["+name+"]", fromNamed[name], toNamed[name], fields)
		}
		if len(*fields) == found { // Only the order differs.
			*fields = append(*fields, Field{path, from, to})
		}
	case fromIsList && toIsList && len(fromItems) == len(toItems) && !isFlat(fromItems):
		for i := range fromItems {
			compare(fmt.Sprintf("%s[%d]", path, i), fromItems[i], toItems[i], fields)
		}
	default:
		*fields = append(*fields, Field{path, from, to})
	}
}

func keys(a, b map[string]any) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

// byName returns nil unless each item has a name of its own.
func byName(items []any) map[string]any {
	named := map[string]any{}
	for _, item := range items {
		fields, _ := item.(map[string]any)
		name, _ := fields["name"].(string)
		if name == "" || named[name] != nil {
			return nil
		}
		named[name] = item
	}
	return named
}

func isFlat(items []any) bool {
	return !slices.ContainsFunc(items, func(item any) bool { _, nested := item.(map[string]any); return nested })
}
