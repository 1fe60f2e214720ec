package platform

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conflict"
)

// errRevertDelayed means that an internal resource was not written, because someone keeps undoing such writes.
var errRevertDelayed = errors.New("the revert is delayed, because someone else keeps changing the internal resource")

// conflictSubject identifies the internal resource to the conflict tracker. A new Platform spec resets the back-off.
func (s syncRequest) conflictSubject() conflict.Subject {
	return conflict.Subject{Name: s.component.Name, Version: fmt.Sprint(s.platform.UID, "/", s.platform.Generation)}
}

// delayRevert returns errRevertDelayed if it is too early to undo someone else's change again. change describes that
// change for the status message, and also tells a repeated change from a new one.
func (r *platformReconciler) delayRevert(request syncRequest, change string) error {
	if r.conflicts.RepairDelay(request.conflictSubject(), change, change) > 0 {
		return errRevertDelayed
	}
	return nil
}

// recordWrite is called after request.want was written. If the write undid someone else's change, it records an Event
// with the given reason.
func (r *platformReconciler) recordWrite(request syncRequest, eventReason string) {
	r.reader.RecordWrite(request.want)
	r.conflicts.RecordWrite(request.conflictSubject(), nil)
	if request.isRevert {
		r.events.Eventf(request.want, nil, corev1.EventTypeWarning, eventReason, "Sync",
			"This resource is internal, and a change to it was undone. Change Platform %s instead.", platformv1.Name)
	}
}

// describeEdit says who changed an internal resource, and names one changed field. It asks the API server, because the
// cache drops managedFields.
func (r *platformReconciler) describeEdit(ctx context.Context, c component.Component, cached client.Object) string {
	live := c.New()
	if err := r.apiReader.Get(ctx, client.ObjectKeyFromObject(cached), live); err != nil {
		return unknownEditor
	}
	return describeEditor(live.GetManagedFields())
}

// unknownEditor describes a change whose author is not known. Whoever removes a field leaves no trace in managedFields.
const unknownEditor = "keeps being changed by someone else"

// revertedPaths are the prefixes of the fields of an internal resource that only the Platform's controller may set.
var revertedPaths = []string{
	".spec.",
	".metadata.ownerReferences",
	".metadata.labels." + common.ManagedByLabel,
	".metadata.annotations.kingpost.io/",
}

// describeEditor names the last other field manager that owns one of the revertedPaths, and the field that it owns.
func describeEditor(managedFields []metav1.ManagedFieldsEntry) string {
	description := unknownEditor
	for _, entry := range managedFields {
		if entry.Manager == string(fieldOwner) || entry.FieldsV1 == nil {
			continue
		}
		owned := fieldpath.NewSet()
		if err := owned.FromJSON(entry.FieldsV1.GetRawReader()); err != nil {
			continue
		}
		owned.Leaves().Iterate(func(path fieldpath.Path) {
			field := path.String()
			if slices.ContainsFunc(revertedPaths, func(prefix string) bool { return strings.HasPrefix(field, prefix) }) {
				description = entry.Manager + " keeps changing " + strings.TrimPrefix(field, ".")
			}
		})
	}
	return description
}
