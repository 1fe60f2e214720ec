package apply

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// objectRef names one object.
type objectRef struct {
	kind schema.GroupVersionKind
	name client.ObjectKey
}

// String returns "Kind name", as messages show an object.
func (r objectRef) String() string { return r.kind.Kind + " " + r.name.Name }

// sameObject ignores the API version: an object that is rendered at a new version is still the same object.
func (r objectRef) sameObject(other objectRef) bool {
	return r.name == other.name && r.kind.GroupKind() == other.kind.GroupKind()
}

func (r objectRef) isCRD() bool   { return r.kind.Kind == "CustomResourceDefinition" }
func (r objectRef) isClaim() bool { return r.kind.Kind == "PersistentVolumeClaim" }
func (r objectRef) isWorkload() bool {
	return r.kind.Kind == "Deployment" || r.kind.Kind == "StatefulSet"
}

// holdsUserData reports whether deleting the object would delete users' work. Such an object is never pruned. It also
// gets no owner reference for the garbage collector to follow, although a claim keeps any that it is rendered with.
func (r objectRef) holdsUserData() bool { return r.isCRD() || r.isClaim() }

// isInScopeOf reports whether owner may delete the object, so that a forged inventory cannot reach outside the owner's
// namespace. The name is checked because the metadata client would follow one such as ../../other/secrets/name.
func (r objectRef) isInScopeOf(owner Owner) bool {
	inNamespace := owner.GetNamespace() == "" || r.name.Namespace == owner.GetNamespace()
	return inNamespace && len(rest.IsValidPathSegmentName(r.name.Name)) == 0
}

// isRoleBinding recognises the only kind that an engine which is limited to one namespace also prunes elsewhere.
func isRoleBinding(kind schema.GroupVersionKind) bool { return kind.Kind == "RoleBinding" }
