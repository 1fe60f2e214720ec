package apply

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"
)

var (
	replicasPath    = fieldpath.MakePathOrDie("spec", "replicas")
	podMetadataPath = fieldpath.MakePathOrDie("spec", "template", "metadata")
	ownersPath      = fieldpath.MakePathOrDie("metadata", "ownerReferences")
	contentFields   = []string{"spec", "data", "binaryData"}
	// What Kubernetes' and OpenShift's own controllers fill in is not drift.
	systemManagers = []string{"kube-controller-manager", "kube-scheduler", "cloud-controller-manager", "openshift-controller-manager", "service-ca-operator"}
)

// fields is a live object's managedFields, decoded. It shows drift without any value being compared: whoever changes
// or removes one of our fields takes it out of our entry, and whoever adds one gets an entry of their own.
type fields struct {
	live   client.Object
	target target

	ours    *fieldpath.Set
	applied *metav1.Time
	patched bool // Some of ours were written by undo, and so are in an Update entry.
	others  []managed
	// ignored is the part of the others' fields that the target leaves to them.
	ignored *fieldpath.Set
}

type managed struct {
	metav1.ManagedFieldsEntry
	set *fieldpath.Set
}

func isOurs(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == fieldManager && entry.Subresource == ""
}

func readFields(live client.Object, t target) (*fields, error) {
	f := &fields{live: live, target: t, ours: fieldpath.NewSet(), ignored: fieldpath.NewSet()}
	for _, entry := range live.GetManagedFields() {
		set := fieldpath.NewSet()
		if entry.FieldsV1 != nil {
			if err := set.FromJSON(entry.FieldsV1.GetRawReader()); err != nil {
				return nil, fmt.Errorf("decode the fields managed by %s: %w", entry.Manager, err)
			}
		}
		switch {
		case !isOurs(entry):
			f.others, f.ignored = append(f.others, managed{entry, set}), f.ignored.Union(t.ignoredIn(set))
		case entry.Operation == metav1.ManagedFieldsOperationApply:
			f.ours, f.applied = f.ours.Union(set), entry.Time
		default:
			f.ours, f.patched = f.ours.Union(set), true
		}
	}
	return f, nil
}

// digest changes when the render or an owner changes, the object is replaced, or someone touches one of our fields.
func (f *fields) digest() (string, error) {
	ours := f.ours.Union(f.taken())
	if f.target.autoscaled {
		ours = ours.Difference(fieldpath.NewSet(replicasPath))
	}
	encoded, err := ours.ToJSON()
	if err != nil {
		return "", err
	}
	return hashOf(f.target.hash, f.target.want.GetOwnerReferences(), f.live.GetAnnotations()[renderAnnotation], f.live.GetUID(), f.applied, string(encoded))
}

// isContent reports whether another's hand on path is drift. Metadata is open to all, on the pod template too,
// where kubectl rollout restart writes.
func (f *fields) isContent(path fieldpath.Path) bool {
	switch {
	case len(path) < 2 || path[0].FieldName == nil || !slices.Contains(contentFields, *path[0].FieldName):
		return false
	case f.ignored.Has(path):
		return false
	case startsWith(path, podMetadataPath), ptr.Deref(path[len(path)-1].FieldName, "") == "caBundle": // which an injector keeps
		return false
	}
	return !f.target.autoscaled || !path.Equals(replicasPath)
}

// pathsIn stands in for Set.All, which goes on after its loop has ended, and so makes that panic.
func pathsIn(set *fieldpath.Set) (paths []fieldpath.Path) {
	set.Iterate(func(path fieldpath.Path) { paths = append(paths, path.Copy()) })
	return paths
}

func startsWith(path, prefix fieldpath.Path) bool {
	return len(path) >= len(prefix) && path[:len(prefix)].Equals(prefix)
}

// isWrongOwner reports whether path is an owner reference that the object must not have: a second controller, which
// the server refuses, or an earlier resource with an owner's name, as a restore from backup leaves, and for which the
// garbage collector would delete the object.
func (f *fields) isWrongOwner(path fieldpath.Path) bool {
	if len(path) <= len(ownersPath) || !startsWith(path, ownersPath) || holds(f.target.want.Object, path[:len(ownersPath)+1]) {
		return false
	}
	return slices.ContainsFunc(f.live.GetOwnerReferences(), func(other metav1.OwnerReference) bool {
		return selects(path[len(ownersPath)], map[string]any{"uid": string(other.UID)}) && (!f.target.ref.isKept() && ptr.Deref(other.Controller, false) ||
			slices.ContainsFunc(f.target.want.GetOwnerReferences(), func(ours metav1.OwnerReference) bool {
				return ours.APIVersion == other.APIVersion && ours.Kind == other.Kind && ours.Name == other.Name
			}))
	})
}

// additions returns the content that others own and the render lacks. An apply alone would leave it in place.
func (f *fields) additions() *fieldpath.Set {
	added := fieldpath.NewSet()
	if f.target.ref.isClaim() {
		return added // Kubernetes fills in a claim's spec as it binds it, and refuses changes after that.
	}
	for _, other := range f.others {
		// Paths recorded at another API version may not mean the same thing at ours.
		exempt := other.Subresource != "" || other.APIVersion != f.target.want.GetAPIVersion() || slices.Contains(systemManagers, other.Manager)
		for _, path := range pathsIn(other.set) {
			if !exempt && f.isContent(path) && !holds(f.target.want.Object, path) || f.isWrongOwner(path) {
				added.Insert(path)
			}
		}
	}
	return added
}

// isShared reports whether others hold content that is not ours too, so that its values may not be the render's.
func (f *fields) isShared() bool {
	return !f.additions().Empty() || slices.ContainsFunc(f.others, func(other managed) bool {
		return slices.ContainsFunc(pathsIn(other.set.Leaves().Difference(f.ours)), func(path fieldpath.Path) bool {
			return f.isContent(path) && holds(f.target.want.Object, path) && !f.ownsBelow(path)
		})
	})
}

func (f *fields) ownsBelow(path fieldpath.Path) bool {
	below := f.ours
	for _, step := range path {
		below = below.WithPrefix(step)
	}
	return !below.Empty()
}

// rival names a field that has drifted, and who changed it. owned, if known, is what was ours before. Whoever removes
// a field leaves no trace.
func (f *fields) rival(owned *fieldpath.Set) string {
	lost := fieldpath.NewSet()
	if owned != nil {
		lost = owned.Difference(f.ours)
	}
	suspects := pathsIn(lost.Union(f.additions()).Leaves())
	for _, path := range suspects {
		for _, other := range f.others {
			if other.set.Has(path) {
				return fmt.Sprintf("%s keeps changing %s", other.Manager, path.String()[1:])
			}
		}
	}
	if len(suspects) > 0 {
		return "something keeps removing " + suspects[0].String()[1:]
	}
	return "keeps being changed by someone else"
}

// holds reports whether path leads somewhere in an unstructured value.
func holds(node any, path fieldpath.Path) bool {
	if len(path) == 0 {
		return true
	}
	step, rest := path[0], path[1:]
	if step.FieldName != nil {
		object, _ := node.(map[string]any)
		child, ok := object[*step.FieldName]
		return ok && holds(child, rest)
	}
	list, _ := node.([]any)
	return slices.ContainsFunc(list, func(item any) bool { return selects(step, item) && holds(item, rest) })
}

func selects(step fieldpath.PathElement, item any) bool {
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
