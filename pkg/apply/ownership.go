package apply

import (
	"context"
	"encoding/json"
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

// ownerID returns the value of common.OwnerAnnotation on the objects of owner.
func (e *Engine) ownerID(owner Owner) string {
	return e.ownerKind.Kind + "/" + owner.GetNamespace() + "/" + owner.GetName()
}

// OwnerKind returns the kind that OwnerOf gives for the Engine's objects.
func (e *Engine) OwnerKind() string { return e.ownerKind.Kind }

// OwnerOf returns the owner that obj's annotation names. The kind is "" if obj has no owner annotation. It is also ""
// if the annotation names an owner in another namespace, because anyone can write an annotation.
func OwnerOf(obj metav1.Object) (kind string, name client.ObjectKey) {
	if hasOwnerInOtherNamespace(obj) {
		return "", client.ObjectKey{}
	}
	return AnnotatedOwner(obj)
}

// hasOwnerInOtherNamespace reports whether obj's annotation names an owner in another namespace. That happens when a
// backup is restored into a new namespace.
func hasOwnerInOtherNamespace(obj metav1.Object) bool {
	_, name := AnnotatedOwner(obj)
	return name.Namespace != "" && name.Namespace != obj.GetNamespace()
}

// AnnotatedOwner returns the owner that obj's annotation names, in any namespace. Use it only to say where obj came
// from. To decide who may change obj, use OwnerOf.
func AnnotatedOwner(obj metav1.Object) (kind string, name client.ObjectKey) {
	if parts := strings.Split(obj.GetAnnotations()[common.OwnerAnnotation], "/"); len(parts) == 3 {
		return parts[0], client.ObjectKey{Namespace: parts[1], Name: parts[2]}
	}
	return "", client.ObjectKey{}
}

// WasApplied reports whether an engine wrote obj. Pods, and copies of our objects, only inherit the owner annotation.
func WasApplied(obj metav1.Object) bool {
	return slices.ContainsFunc(obj.GetManagedFields(), isOurEntry)
}

// HasRenderedData reports whether an engine wrote the data of a Secret or a ConfigMap. Such data follows from a spec,
// and is written again if it is lost.
func HasRenderedData(obj metav1.Object) bool {
	return slices.ContainsFunc(obj.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		var fields struct {
			Data json.RawMessage `json:"f:data"`
		}
		return isOurEntry(entry) && entry.Operation == metav1.ManagedFieldsOperationApply && entry.FieldsV1 != nil &&
			json.NewDecoder(entry.FieldsV1.GetRawReader()).Decode(&fields) == nil && fields.Data != nil
	})
}

// owns reports whether live belongs to owner. It trusts the UID in the inventory as well as the owner annotation, so
// that an edit which removes the annotation is repaired like any other.
func (e *Engine) owns(owner Owner, ref objectRef, live metav1.Object) bool {
	if entry := inventoryEntry(owner, ref); entry != nil && entry.UID == live.GetUID() {
		return true
	}
	return live.GetAnnotations()[common.OwnerAnnotation] == e.ownerID(owner)
}

// MarkOwned adds the managed-by label and the owner annotation to obj. Call it for an object that the caller writes
// itself, and that Sync is not to change or prune.
func (e *Engine) MarkOwned(owner Owner, obj metav1.Object) {
	obj.SetLabels(withEntry(obj.GetLabels(), common.ManagedByLabel, e.managedBy))
	obj.SetAnnotations(withEntry(obj.GetAnnotations(), common.OwnerAnnotation, e.ownerID(owner)))
}

// CheckOwnership returns a ready state if live belongs to owner or may be adopted. Otherwise the state says how to
// hand the object over. Call it for an object that the caller writes itself.
func (e *Engine) CheckOwnership(owner Owner, live metav1.Object) conditions.State {
	return e.checkWriteAccess(owner, objectRef{}, live)
}

// checkWriteAccess returns a ready state if owner may write to live. Otherwise the state says how to hand live over.
func (e *Engine) checkWriteAccess(owner Owner, ref objectRef, live metav1.Object) conditions.State {
	if e.owns(owner, ref, live) {
		return conditions.State{}
	}
	const howToAdopt = "to hand it over, annotate it with " + common.AdoptAnnotation + "=true"
	otherOwner := displayOwner(live.GetAnnotations()[common.OwnerAnnotation])
	adoptable := live.GetAnnotations()[common.AdoptAnnotation] == "true"
	references := live.GetOwnerReferences()
	switch {
	case otherOwner != "" && !hasOwnerInOtherNamespace(live):
		return conditions.Stalled(common.ReasonNotOurs,
			"already belongs to %s; give one of the two resources another name", otherOwner)
	case otherOwner != "" && !adoptable:
		return conditions.Stalled(common.ReasonNotOurs, "was made for %s; %s", otherOwner, howToAdopt)
	case !adoptable:
		return conditions.Stalled(common.ReasonNotOurs, "exists and is not Kingpost's; %s", howToAdopt)
	case ref.holdsUserData() && len(references) > 0:
		// Removing an owner reference can require the permission to delete, which we do not have for CRDs and claims.
		return conditions.Stalled(common.ReasonNotOurs,
			"would be deleted with %s %s; to hand it over, remove its metadata.ownerReferences",
			references[0].Kind, references[0].Name)
	}
	return conditions.State{}
}

// displayOwner turns an owner annotation into "Kind namespace/name", or "Kind name" for a cluster-scoped owner.
func displayOwner(annotation string) string {
	withoutEmptyNamespace := strings.Replace(annotation, "//", "/", 1)
	return strings.Replace(withoutEmptyNamespace, "/", " ", 1)
}

// checkExistingClaims checks the PersistentVolumeClaims that a new StatefulSet would find by their names, and mount.
// The state is not ready if one of them is not the owner's to use.
func (e *Engine) checkExistingClaims(ctx context.Context, owner Owner, t target) (conditions.State, error) {
	for _, ref := range t.claimRefs() {
		live, err := e.readUncached(ctx, ref)
		if err != nil {
			return conditions.State{}, err
		}
		if live == nil {
			continue
		}
		if state := e.checkWriteAccess(owner, ref, live); !state.IsReady() {
			return state.About(ref.String()), nil
		}
	}
	return conditions.State{}, nil
}

// claimRefs names the claims that Kubernetes makes from a StatefulSet's volumeClaimTemplates.
func (t target) claimRefs() []objectRef {
	var refs []objectRef
	for _, item := range nestedList(t.desired.Object, "spec", "volumeClaimTemplates") {
		template, _ := item.(map[string]any)
		prefix, _, _ := unstructured.NestedString(template, "metadata", "name")
		for ordinal := range t.renderedReplicas() {
			name := fmt.Sprintf("%s-%s-%d", prefix, t.ref.name.Name, ordinal)
			key := client.ObjectKey{Namespace: t.ref.name.Namespace, Name: name}
			refs = append(refs, objectRef{kind: claimKind, name: key})
		}
	}
	return refs
}

// confirmOwnerExists fails with a conflict if live has lost its owner reference and the owner is being deleted. We may
// see the garbage collector remove the reference before we see the owner's deletion. Restoring the reference would then
// turn an orphaning delete into a cascading one.
func (e *Engine) confirmOwnerExists(ctx context.Context, owner Owner, t target, live client.Object) error {
	if len(t.desired.GetOwnerReferences()) == 0 || metav1.IsControlledBy(live, owner) {
		return nil
	}
	current, err := e.readUncached(ctx, objectRef{kind: e.ownerKind, name: client.ObjectKeyFromObject(owner)})
	if err != nil {
		return err
	}
	if current == nil || current.GetUID() != owner.GetUID() || current.GetDeletionTimestamp() != nil {
		resource := schema.GroupResource{Resource: e.ownerKind.Kind}
		return apierrors.NewConflict(resource, owner.GetName(), errors.New("it has been deleted"))
	}
	return nil
}

// releaseNetworkPolicy deletes the NetworkPolicy of an owner that has no workload, and whose Service of the same name
// belongs to another resource. If two resources each held one of the two objects, they would stall each other for good.
func (e *Engine) releaseNetworkPolicy(ctx context.Context, owner Owner, targets []target, result *Result) error {
	foreign := result.firstForeign
	if foreign == nil || owner.GetNamespace() == "" || slices.ContainsFunc(result.Live, isWorkload) {
		return nil
	}
	foreignIndex := slices.IndexFunc(targets, func(t target) bool { return t.ref == *foreign })
	for _, t := range targets[foreignIndex+1:] {
		if t.ref.kind.Kind != "NetworkPolicy" || t.ref.name != foreign.name {
			continue
		}
		live, err := e.readOwned(ctx, owner, t.ref)
		if live == nil || common.IsPaused(live) {
			return err
		}
		inventoryEntry(owner, t.ref).UID = "" // Recreating the policy later is then not counted as a repair.
		return e.delete(ctx, live)
	}
	return nil
}
