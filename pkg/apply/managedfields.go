package apply

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/apis/common"
)

// fieldOwners is a live object's managedFields, decoded. It shows drift without comparing any value. A client that
// changes or removes one of our fields takes it out of our entry, and a client that adds a field gets its own entry.
type fieldOwners struct {
	live   client.Object
	target target

	// ours holds the fields of our Apply entry and of our Update entry.
	ours *fieldpath.Set
	// appliedAt is the time of our Apply entry.
	appliedAt *metav1.Time
	// hasUpdateEntry means that a patch wrote some of our fields, which puts them in an Update entry.
	hasUpdateEntry bool

	others []managerEntry
	// ignored holds the fields of other managers that the target allows them to set.
	ignored *fieldpath.Set
}

// managerEntry is one entry of managedFields, with its fields decoded.
type managerEntry struct {
	metav1.ManagedFieldsEntry
	fields *fieldpath.Set
}

func isOurEntry(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == fieldManager && entry.Subresource == ""
}

func readFieldOwners(live client.Object, t target) (*fieldOwners, error) {
	f := &fieldOwners{live: live, target: t, ours: fieldpath.NewSet(), ignored: fieldpath.NewSet()}
	for _, entry := range live.GetManagedFields() {
		fields := fieldpath.NewSet()
		if entry.FieldsV1 != nil {
			if err := fields.FromJSON(entry.FieldsV1.GetRawReader()); err != nil {
				return nil, fmt.Errorf("decode the fields managed by %s: %w", entry.Manager, err)
			}
		}
		switch {
		case !isOurEntry(entry):
			f.others = append(f.others, managerEntry{ManagedFieldsEntry: entry, fields: fields})
			f.ignored = f.ignored.Union(t.ignoredAmong(fields))
		case entry.Operation == metav1.ManagedFieldsOperationApply:
			f.ours = f.ours.Union(fields)
			f.appliedAt = entry.Time
		default:
			f.ours = f.ours.Union(fields)
			f.hasUpdateEntry = true
		}
	}
	return f, nil
}

// digest returns the hash that the inventory stores. It changes when the render or an owner reference changes, when the
// object is replaced, and when someone changes or removes one of our fields.
//
// A release that computed another digest would take every router's Deployment for drifted, and restart all at once.
func (f *fieldOwners) digest() (string, error) {
	// A field that we cede to another manager still counts as ours, so that ceding it does not look like drift.
	ours := f.ours.Union(f.cededFields())
	if f.target.autoscaled {
		ours = ours.Difference(fieldpath.NewSet(replicasPath))
	}
	encoded, err := ours.ToJSON()
	if err != nil {
		return "", err
	}
	return hashOf(
		f.target.hash,
		f.target.desired.GetOwnerReferences(),
		f.live.GetAnnotations()[common.RenderAnnotation],
		f.live.GetUID(),
		f.appliedAt,
		string(encoded),
	)
}

// isAsRecorded reports whether the object has its render, and has not drifted since the inventory got a digest.
func (f *fieldOwners) isAsRecorded(recordedDigest string) (bool, error) {
	digest, err := f.digest()
	return err == nil && digest == recordedDigest && f.additions().Empty() && !f.target.wasScaledToZero(f.live), err
}

// cededFields returns the rendered fields that other managers have since set, and that the target lets them keep.
func (f *fieldOwners) cededFields() *fieldpath.Set {
	ceded := fieldpath.NewSet()
	for _, path := range pathsIn(f.ignored.Leaves().Difference(f.ours)) {
		if f.target.renders(path) && !f.ownsFieldBelow(path) && !isListKey(path) {
			ceded.Insert(path)
		}
	}
	return ceded
}

func (f *fieldOwners) ownsFieldBelow(path fieldpath.Path) bool {
	below := f.ours
	for _, step := range path {
		below = below.WithPrefix(step)
	}
	return !below.Empty()
}

// renders reports whether the render has anything at path.
func (t target) renders(path fieldpath.Path) bool { return hasPath(t.desired.Object, path) }
