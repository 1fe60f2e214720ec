package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	// ManagedByLabel is on every object that an engine writes.
	ManagedByLabel = "app.kubernetes.io/managed-by"
	// ownerAnnotation holds Kind/namespace/name. It has no UID, so that it survives a restore from backup.
	ownerAnnotation = "kingpost.io/owner"
	adoptAnnotation = "kingpost.io/adopt"

	reasonNotOurs = "NotOurs"
)

func (e *Engine) marker(owner Owner) string {
	return e.ownerKind.Kind + "/" + owner.GetNamespace() + "/" + owner.GetName()
}

// OwnerOf returns the owner that obj's marker names. The kind is "" if it has none, or if the marker names an owner in
// another namespace: anyone can write a marker.
func OwnerOf(obj metav1.Object) (kind string, name client.ObjectKey) {
	if isFromElsewhere(obj) {
		return "", client.ObjectKey{}
	}
	return MarkedOwner(obj)
}

// isFromElsewhere reports whether obj's marker names an owner in another namespace, as a restore from backup leaves it.
func isFromElsewhere(obj metav1.Object) bool {
	_, name := MarkedOwner(obj)
	return name.Namespace != "" && name.Namespace != obj.GetNamespace()
}

// MarkedOwner returns the owner that obj's marker names, in whatever namespace. It tells where obj came from, and gives no right.
func MarkedOwner(obj metav1.Object) (kind string, name client.ObjectKey) {
	if parts := strings.Split(obj.GetAnnotations()[ownerAnnotation], "/"); len(parts) == 3 {
		return parts[0], client.ObjectKey{Namespace: parts[1], Name: parts[2]}
	}
	return "", client.ObjectKey{}
}

// WasApplied tells an object that an engine wrote from those that only inherit its marks, such as pods and copies.
func WasApplied(obj metav1.Object) bool { return slices.ContainsFunc(obj.GetManagedFields(), isOurs) }

// owns trusts the recorded UID as well as the marker, so that an edit which strips the marker is repaired like any other.
func (e *Engine) owns(owner Owner, ref ref, live metav1.Object) bool {
	if entry := entryFor(owner, ref); entry != nil && entry.UID == live.GetUID() {
		return true
	}
	return live.GetAnnotations()[ownerAnnotation] == e.marker(owner)
}

// Mark makes obj the owner's, for an object that the caller writes by itself and that no Sync is to change or prune.
func (e *Engine) Mark(owner Owner, obj metav1.Object) {
	obj.SetLabels(with(obj.GetLabels(), ManagedByLabel, e.managedBy))
	obj.SetAnnotations(with(obj.GetAnnotations(), ownerAnnotation, e.marker(owner)))
}

// Claim is ready if such an object is the owner's or has been handed over, and otherwise says how to hand it over.
func (e *Engine) Claim(owner Owner, live metav1.Object) conditions.State {
	return e.claim(owner, ref{}, live)
}

// claim is ready if owner may write to live, and otherwise says how to hand it over.
func (e *Engine) claim(owner Owner, ref ref, live metav1.Object) conditions.State {
	other, owners := live.GetAnnotations()[ownerAnnotation], live.GetOwnerReferences()
	other = strings.Replace(strings.Replace(other, "//", "/", 1), "/", " ", 1)
	handedOver := live.GetAnnotations()[adoptAnnotation] == "true"
	switch {
	case e.owns(owner, ref, live):
	case other != "" && !isFromElsewhere(live):
		return conditions.Stalled(reasonNotOurs, "already belongs to %s; give one of the two resources another name", other)
	case other != "" && !handedOver:
		return conditions.Stalled(reasonNotOurs, "was made for %s; to hand it over, annotate it with %s=true", other, adoptAnnotation)
	case !handedOver:
		return conditions.Stalled(reasonNotOurs, "exists and is not Kingpost's; to hand it over, annotate it with %s=true", adoptAnnotation)
	case ref.isKept() && len(owners) > 0: // Removing an owner can take the right to delete, which we do without for these.
		return conditions.Stalled(reasonNotOurs, "would be deleted with %s %s; to hand it over, remove its metadata.ownerReferences", owners[0].Kind, owners[0].Name)
	}
	return conditions.State{}
}

// claimVolumes is claim for the claims that a new StatefulSet would find by their names, and mount.
func (e *Engine) claimVolumes(ctx context.Context, owner Owner, t target) (conditions.State, error) {
	for _, item := range listAt(t.want.Object, "spec", "volumeClaimTemplates") {
		template, _ := item.(map[string]any)
		prefix, _, _ := unstructured.NestedString(template, "metadata", "name")
		for ordinal := range t.startingReplicas() {
			r := ref{claimKind, client.ObjectKey{Namespace: t.ref.name.Namespace, Name: fmt.Sprintf("%s-%s-%d", prefix, t.ref.name.Name, ordinal)}}
			live, err := e.readUncached(ctx, r)
			if err != nil {
				return conditions.State{}, err
			} else if live == nil {
				continue
			}
			if state := e.claim(owner, r, live); !state.IsReady() {
				return state.In(r.String()), nil
			}
		}
	}
	return conditions.State{}, nil
}

// confirmOwner fails if live has lost an owner reference and the owner is being deleted. The garbage collector's
// work can show before the owner's deletion does, and undoing it would turn an orphaning delete into a cascading one.
func (e *Engine) confirmOwner(ctx context.Context, owner Owner, t target, live client.Object) error {
	if len(t.want.GetOwnerReferences()) == 0 || metav1.IsControlledBy(live, owner) {
		return nil
	}
	now, err := e.readUncached(ctx, ref{e.ownerKind, client.ObjectKeyFromObject(owner)})
	if err == nil && (now == nil || now.GetUID() != owner.GetUID() || now.GetDeletionTimestamp() != nil) {
		return apierrors.NewConflict(schema.GroupResource{Resource: e.ownerKind.Kind}, owner.GetName(), errors.New("it has been deleted"))
	}
	return err
}

// giveWay deletes the NetworkPolicy of an owner that has no workload, and whose Service of the same name is another's.
// Two resources that each held one of the two objects would otherwise stall each other for good.
func (e *Engine) giveWay(ctx context.Context, owner Owner, targets []target, result *Result) error {
	if result.clash == nil || owner.GetNamespace() == "" || slices.ContainsFunc(result.Live, isWorkload) {
		return nil
	}
	first := slices.IndexFunc(targets, func(t target) bool { return t.ref == *result.clash })
	for _, t := range targets[first+1:] {
		if t.ref.kind.Kind != "NetworkPolicy" || t.ref.name != result.clash.name {
			continue
		}
		live, err := e.ours(ctx, owner, t.ref)
		if live != nil && !common.IsPaused(live) {
			entryFor(owner, t.ref).UID, err = "", e.delete(ctx, live)
		}
		return err
	}
	return nil
}
