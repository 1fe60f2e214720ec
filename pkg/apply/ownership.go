package apply

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/conditions"
)

const (
	managedByLabel = "app.kubernetes.io/managed-by"
	// ownerAnnotation holds Kind/namespace/name. It has no UID, so that it survives a restore from backup.
	ownerAnnotation = "kingpost.io/owner"
	adoptAnnotation = "kingpost.io/adopt"
)

func (e *Engine) marker(owner Owner) string {
	return e.ownerKind.Kind + "/" + owner.GetNamespace() + "/" + owner.GetName()
}

// OwnerOf returns the owner that obj's marker names. The kind is "" if it has none.
func OwnerOf(obj metav1.Object) (kind string, name client.ObjectKey) {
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

// claim is ready if owner may write to live, and otherwise says how to hand it over.
func (e *Engine) claim(owner Owner, ref ref, live metav1.Object) conditions.State {
	other := live.GetAnnotations()[ownerAnnotation]
	switch {
	case e.owns(owner, ref, live), other == "" && live.GetAnnotations()[adoptAnnotation] == "true":
		return conditions.State{}
	case other != "":
		return conditions.Stalled("NotOurs", "already belongs to %s", strings.Replace(strings.Replace(other, "//", "/", 1), "/", " ", 1))
	}
	return conditions.Stalled("NotOurs", "exists and is not Kingpost's; to hand it over, annotate it with %s=true", adoptAnnotation)
}
