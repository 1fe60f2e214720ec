package apply

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"
)

var (
	replicasPath    = fieldpath.MakePathOrDie("spec", "replicas")
	podMetadataPath = fieldpath.MakePathOrDie("spec", "template", "metadata")
	contentFields   = []string{"spec", "data", "binaryData"}
)

// fields is a live object's managedFields, decoded. It shows drift without any value being compared: whoever changes
// or removes one of our fields takes it out of our entry, and whoever adds one gets an entry of their own.
type fields struct {
	live   client.Object
	target target

	ours    *fieldpath.Set
	applied *metav1.Time
	others  []managed
}

type managed struct {
	metav1.ManagedFieldsEntry
	set *fieldpath.Set
}

func isOurs(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == fieldManager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.Subresource == ""
}

func readFields(live client.Object, t target) (*fields, error) {
	f := &fields{live: live, target: t, ours: fieldpath.NewSet()}
	for _, entry := range live.GetManagedFields() {
		set := fieldpath.NewSet()
		if entry.FieldsV1 != nil {
			if err := set.FromJSON(entry.FieldsV1.GetRawReader()); err != nil {
				return nil, fmt.Errorf("decode the fields managed by %s: %w", entry.Manager, err)
			}
		}
		if isOurs(entry) {
			f.ours, f.applied = set, entry.Time
		} else {
			f.others = append(f.others, managed{entry, set})
		}
	}
	return f, nil
}

// digest changes when the render changes, the object is replaced, or someone touches one of our fields.
func (f *fields) digest() (string, error) {
	ours := f.ours
	if f.target.autoscaled {
		ours = ours.Difference(fieldpath.NewSet(replicasPath))
	}
	encoded, err := ours.ToJSON()
	if err != nil {
		return "", err
	}
	return hashOf(f.target.hash, f.live.GetAnnotations()[renderAnnotation], f.live.GetUID(), f.applied, string(encoded))
}

// isContent reports whether another's hand on path is drift. Metadata is open to all, on the pod template too,
// where kubectl rollout restart writes.
func (f *fields) isContent(path fieldpath.Path) bool {
	switch {
	case len(path) < 2 || path[0].FieldName == nil || !slices.Contains(contentFields, *path[0].FieldName):
		return false
	case len(path) >= len(podMetadataPath) && path[:len(podMetadataPath)].Equals(podMetadataPath):
		return false
	}
	return !f.target.autoscaled || !path.Equals(replicasPath)
}

// additions returns the content that others own and the render lacks. An apply alone would leave it in place.
func (f *fields) additions() *fieldpath.Set {
	added := fieldpath.NewSet()
	if f.target.ref.isClaim() {
		return added // Kubernetes fills in a claim's spec as it binds it, and refuses changes after that.
	}
	for _, other := range f.others {
		// Paths recorded at another API version may not mean the same thing at ours.
		if other.Subresource != "" || other.APIVersion != f.target.want.GetAPIVersion() {
			continue
		}
		for path := range other.set.All() {
			if f.isContent(path) && !holds(f.target.want.Object, path) {
				added.Insert(path.Copy())
			}
		}
	}
	return added
}

// rival names who last wrote to the object's content, and one field that they wrote.
func (f *fields) rival() string {
	message := "keeps being changed by someone else"
	var latest *metav1.Time
	for _, other := range f.others {
		if other.Time.Before(latest) {
			continue
		}
		for path := range other.set.Leaves().Difference(f.ours).All() {
			if f.isContent(path) {
				message, latest = fmt.Sprintf("%s keeps changing %s", other.Manager, path.String()[1:]), other.Time
				break
			}
		}
	}
	return message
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
