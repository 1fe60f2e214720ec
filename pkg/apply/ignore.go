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
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// Field names some fields of an owner's objects that belong to whoever sets them.
type Field struct {
	Kind string
	// Pointer is a JSON pointer. A list's item goes by its index in the render, or by its name. A step that ends in a
	// star stands for all that begin with the rest of it.
	Pointer string
}

// neighbours are the fields that other controllers commonly set on users' workloads.
var neighbours = []Field{
	{"Service", "/spec/loadBalancerIP"}, {"Service", "/spec/loadBalancerClass"},
	{"Route", "/spec/tls/certificate"}, {"Route", "/spec/tls/key"},
	{"Route", "/spec/tls/caCertificate"}, {"Route", "/spec/tls/externalCertificate"},
	// Reloader restarts pods by setting such a variable.
	{"Deployment", "/spec/template/spec/containers/*/env/STAKATER_*"},
	{"StatefulSet", "/spec/template/spec/containers/*/env/STAKATER_*"},
}

var (
	ignorable = regexp.MustCompile(`^/((spec|data|binaryData)(/[^/\s]+)*|metadata/(labels|annotations)/[^/\s*]+)$`)
	ownMarks  = regexp.MustCompile(`/(kingpost\.io~1[^/]*|app\.kubernetes\.io~1managed-by)$`)
)

// ignoredFields reads an owner's annotation. known lists the kinds that the owner can have, or is nil for any.
func ignoredFields(owner metav1.Object, known sets.Set[string]) ([]Field, error) {
	var fields []Field
	for entry := range strings.SplitSeq(owner.GetAnnotations()[common.IgnoreFieldsAnnotation], ",") {
		entry = strings.TrimSpace(entry)
		kind, pointer, found := strings.Cut(entry, ":")
		kind, pointer = strings.TrimSpace(kind), strings.TrimSpace(pointer)
		switch {
		case entry == "":
			continue
		case !found || !strings.HasPrefix(pointer, "/"):
			return nil, fmt.Errorf("%q is not Kind:/json/pointer, such as Service:/spec/externalTrafficPolicy", entry)
		case known != nil && !known.Has(kind):
			return nil, fmt.Errorf("%q: the kind is not one of %s", entry, strings.Join(sets.List(known), ", "))
		case !ignorable.MatchString(pointer):
			return nil, fmt.Errorf("%q: the pointer has to lead into spec or data, or to one label or annotation", entry)
		case ownMarks.MatchString(pointer):
			return nil, fmt.Errorf("%q: Kingpost finds its objects by that mark", entry)
		}
		fields = append(fields, Field{kind, pointer})
	}
	return fields, nil
}

// ignore tells each target which of its fields belong to whoever sets them. The result is not ready if the owner's
// annotation is wrong. Kingpost's own controllers have no such fields, since patches serve them.
func (e *Engine) ignore(owner Owner, targets []target, more []Field, result *Result) conditions.State {
	if owner.GetNamespace() == "" {
		return conditions.State{}
	}
	known := sets.New[string]()
	for _, kind := range e.swept {
		known.Insert(kind.Kind)
	}
	for _, t := range targets {
		known.Insert(t.ref.kind.Kind)
	}
	asked, err := ignoredFields(owner, known.Insert("PersistentVolumeClaim"))
	if err != nil {
		return conditions.Stalled(common.ReasonInvalidSpec, "the annotation %s: %v", common.IgnoreFieldsAnnotation, err)
	}
	for i := range targets {
		targets[i].ignored = stepsOf(targets[i].ref.kind.Kind, slices.Concat(neighbours, more, asked))
	}
	result.ignored = asked
	return conditions.State{}
}

// stepsOf splits the pointers of those fields that are of a kind.
func stepsOf(kind string, fields []Field) (all [][]string) {
	for _, field := range fields {
		if field.Kind != kind {
			continue
		}
		steps := strings.Split(field.Pointer, "/")[1:]
		for i, step := range steps {
			steps[i] = jsonpointer.Unescape(step)
		}
		all = append(all, steps)
	}
	return all
}

// ignoredIn returns the paths in another manager's set that the target leaves to it, with the lists and maps round them.
func (t target) ignoredIn(set *fieldpath.Set) *fieldpath.Set {
	ignored := fieldpath.NewSet()
	if len(t.ignored) == 0 {
		return ignored
	}
	for _, leaf := range pathsIn(set.Leaves()) {
		if t.ignores(leaf) {
			for end := range leaf {
				ignored.Insert(leaf[:end+1])
			}
		}
	}
	return ignored.Intersection(set)
}

func (t target) ignores(leaf fieldpath.Path) bool {
	return slices.ContainsFunc(t.ignored, func(steps []string) bool { return follows(t.want.Object, leaf, steps) })
}

// follows reports whether a path and a pointer agree as far as both go. A pointer into a value that Kubernetes only
// stores whole, such as a list of tolerations, thus stands for all of it. node is the render.
func follows(node any, path fieldpath.Path, steps []string) bool {
	if len(path) == 0 || len(steps) == 0 {
		return true
	}
	if name := path[0].FieldName; name != nil {
		object, _ := node.(map[string]any)
		return fitsStep(steps[0], *name) && follows(object[*name], path[1:], steps[1:])
	}
	list, _ := node.([]any)
	var item map[string]any
	index := slices.IndexFunc(list, func(item any) bool { return selects(path[0], item) })
	if index >= 0 {
		item, _ = list[index].(map[string]any)
	}
	name, _ := item["name"].(string)
	for _, key := range ptr.Deref(path[0].Key, nil) {
		if key.Name == "name" && key.Value.IsString() {
			name = key.Value.AsString()
		}
	}
	return (fitsStep(steps[0], name) || index >= 0 && steps[0] == strconv.Itoa(index)) && follows(item, path[1:], steps[1:])
}

func fitsStep(step, name string) bool {
	start, open := strings.CutSuffix(step, "*")
	return step == name || open && strings.HasPrefix(name, start)
}

// taken returns the rendered fields that others have set since, and that are theirs to keep.
func (f *fields) taken() *fieldpath.Set {
	taken := fieldpath.NewSet()
	for _, path := range pathsIn(f.ignored.Leaves().Difference(f.ours)) {
		if holds(f.target.want.Object, path) && !f.ownsBelow(path) && !isKey(path) {
			taken.Insert(path)
		}
	}
	return taken
}

// isKey reports whether path leads to a field that identifies its item in a list, and that an apply has to name.
func isKey(path fieldpath.Path) bool {
	if len(path) < 2 || path[len(path)-1].FieldName == nil {
		return false
	}
	return slices.ContainsFunc(ptr.Deref(path[len(path)-2].Key, nil), func(key value.Field) bool {
		return key.Name == *path[len(path)-1].FieldName
	})
}

// removeField deletes the field at path from an unstructured value.
func removeField(node any, path fieldpath.Path) {
	if name := path[0].FieldName; name != nil {
		if object, _ := node.(map[string]any); len(path) == 1 {
			delete(object, *name)
		} else {
			removeField(object[*name], path[1:])
		}
		return
	}
	list, _ := node.([]any)
	if i := slices.IndexFunc(list, func(item any) bool { return selects(path[0], item) }); i >= 0 && len(path) > 1 {
		removeField(list[i], path[1:])
	}
}
