package apply

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-openapi/jsonpointer"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// IgnoredField names fields of an owner's objects that other controllers may set. The engine does not revert
// such changes.
type IgnoredField struct {
	Kind string
	// Name is optional. It limits the field to the object of that name.
	Name string
	// Pointer is a JSON pointer. It selects a list item by the item's index in the render, or by the item's name. A step
	// that ends in a star matches every name with that prefix.
	Pointer string
}

// pointer is a JSON pointer, split into unescaped steps.
type pointer []string

// alwaysIgnored lists the fields that other controllers commonly set on users' objects.
var alwaysIgnored = []IgnoredField{
	{Kind: "Service", Pointer: "/spec/loadBalancerIP"},
	{Kind: "Service", Pointer: "/spec/loadBalancerClass"},
	{Kind: "Route", Pointer: "/spec/tls/certificate"},
	{Kind: "Route", Pointer: "/spec/tls/key"},
	{Kind: "Route", Pointer: "/spec/tls/caCertificate"},
	{Kind: "Route", Pointer: "/spec/tls/externalCertificate"},
	// Stakater's Reloader restarts pods by setting such a variable.
	{Kind: "Deployment", Pointer: "/spec/template/spec/containers/*/env/STAKATER_*"},
	{Kind: "StatefulSet", Pointer: "/spec/template/spec/containers/*/env/STAKATER_*"},
}

var (
	// ignorablePointer matches a pointer into spec or data, or to one label or annotation.
	ignorablePointer = regexp.MustCompile(`^/((spec|data|binaryData)(/[^/\s]+)*|metadata/(labels|annotations)/[^/\s*]+)$`)
	// ourMetadataPointer matches a pointer to one of Kingpost's own labels and annotations.
	ourMetadataPointer = regexp.MustCompile(`/(kingpost\.io~1[^/]*|app\.kubernetes\.io~1managed-by)$`)
)

// parseIgnoreFields reads an owner's common.IgnoreFieldsAnnotation. knownKinds holds the kinds that the owner's objects
// can have. If it is nil, any kind is accepted.
func parseIgnoreFields(owner metav1.Object, knownKinds sets.Set[string]) ([]IgnoredField, error) {
	var fields []IgnoredField
	for entry := range strings.SplitSeq(owner.GetAnnotations()[common.IgnoreFieldsAnnotation], ",") {
		entry = strings.TrimSpace(entry)
		kind, path, hasColon := strings.Cut(entry, ":")
		field := IgnoredField{Kind: strings.TrimSpace(kind), Pointer: strings.TrimSpace(path)}
		switch {
		case entry == "":
			continue
		case !hasColon || !strings.HasPrefix(field.Pointer, "/"):
			return nil, fmt.Errorf("%q is not Kind:/json/pointer, such as Service:/spec/externalTrafficPolicy", entry)
		case knownKinds != nil && !knownKinds.Has(field.Kind):
			return nil, fmt.Errorf("%q: the kind is not one of %s", entry, strings.Join(sets.List(knownKinds), ", "))
		case !ignorablePointer.MatchString(field.Pointer):
			return nil, fmt.Errorf("%q: the pointer has to lead into spec or data, or to one label or annotation", entry)
		case ourMetadataPointer.MatchString(field.Pointer):
			return nil, fmt.Errorf("%q: Kingpost finds its objects by that label or annotation", entry)
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// setIgnoredFields tells each target which of its fields other controllers may set. The state is not ready if the
// owner's annotation is invalid. A cluster-scoped owner stands for one of Kingpost's own controllers. It ignores no
// field, because admins change its objects through the Platform's patches.
func (e *Engine) setIgnoredFields(
	owner Owner, targets []target, fromCaller []IgnoredField, result *Result,
) conditions.State {
	if owner.GetNamespace() == "" {
		return conditions.State{}
	}
	knownKinds := sets.New(claimKind.Kind)
	for _, kind := range e.searchKinds {
		knownKinds.Insert(kind.Kind)
	}
	for _, t := range targets {
		knownKinds.Insert(t.ref.kind.Kind)
	}
	fromUser, err := parseIgnoreFields(owner, knownKinds)
	if err != nil {
		return conditions.Stalled(common.ReasonInvalidSpec, "the annotation %s: %v", common.IgnoreFieldsAnnotation, err)
	}
	all := slices.Concat(alwaysIgnored, fromCaller, fromUser)
	for i := range targets {
		targets[i].ignore(all)
	}
	result.userIgnored = fromUser
	return conditions.State{}
}

// ignore lets other controllers set those of the fields that are the target's.
func (t *target) ignore(fields []IgnoredField) {
	isForAnother := func(field IgnoredField) bool { return field.Name != "" && field.Name != t.ref.name.Name }
	t.ignored = pointersFor(t.ref.kind.Kind, slices.DeleteFunc(slices.Clone(fields), isForAnother))
}

// pointersFor returns the pointers of the fields that apply to one kind.
func pointersFor(kind string, fields []IgnoredField) []pointer {
	var pointers []pointer
	for _, field := range fields {
		if field.Kind != kind {
			continue
		}
		steps := strings.Split(field.Pointer, "/")[1:]
		for i, step := range steps {
			steps[i] = jsonpointer.Unescape(step)
		}
		pointers = append(pointers, steps)
	}
	return pointers
}

// ignoredAmong returns the paths among another manager's fields that the target ignores, together with the lists and
// maps that contain them.
func (t target) ignoredAmong(fields *fieldpath.Set) *fieldpath.Set {
	ignored := fieldpath.NewSet()
	if len(t.ignored) == 0 {
		return ignored
	}
	for _, leaf := range pathsIn(fields.Leaves()) {
		if t.ignores(leaf) {
			for end := range leaf {
				ignored.Insert(leaf[:end+1])
			}
		}
	}
	return ignored.Intersection(fields)
}

func (t target) ignores(leaf fieldpath.Path) bool {
	return slices.ContainsFunc(t.ignored, func(p pointer) bool { return p.matches(leaf, t.desired.Object) })
}

// matches reports whether the pointer and a path agree until the shorter of them ends. A pointer into a value that
// Kubernetes only stores whole, such as a list of tolerations, thus matches the whole value. rendered is the part of
// the render at which both start.
func (p pointer) matches(path fieldpath.Path, rendered any) bool {
	if len(path) == 0 || len(p) == 0 {
		return true
	}
	if name := path[0].FieldName; name != nil {
		object, _ := rendered.(map[string]any)
		return stepMatches(p[0], *name) && p[1:].matches(path[1:], object[*name])
	}
	list, _ := rendered.([]any)
	var item map[string]any
	index := indexOfItem(list, path[0])
	if index >= 0 {
		item, _ = list[index].(map[string]any)
	}
	byIndex := index >= 0 && p[0] == strconv.Itoa(index)
	byName := stepMatches(p[0], itemName(path[0], item))
	return (byIndex || byName) && p[1:].matches(path[1:], item)
}

// itemName returns the name of the list item that step selects. rendered is that item in the render, or nil.
func itemName(step fieldpath.PathElement, rendered map[string]any) string {
	for _, key := range ptr.Deref(step.Key, nil) {
		if key.Name == "name" && key.Value.IsString() {
			return key.Value.AsString()
		}
	}
	name, _ := rendered["name"].(string)
	return name
}

func stepMatches(step, name string) bool {
	prefix, isWildcard := strings.CutSuffix(step, "*")
	return step == name || isWildcard && strings.HasPrefix(name, prefix)
}
