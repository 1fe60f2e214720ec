package backup

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
)

var (
	secretKind    = corev1.SchemeGroupVersion.WithKind("Secret")
	configMapKind = corev1.SchemeGroupVersion.WithKind("ConfigMap")
	claimKind     = corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim")
)

// kinds lists all of users' kinds, in the order of a restore.
type kinds []component.BackupKind

func kindsOf(components []component.Component) (all kinds) {
	for _, c := range components {
		all = append(all, c.Backup.Kinds...)
	}
	return all
}

// position returns the index of a resource's kind, or -1.
func (k kinds) position(obj *unstructured.Unstructured) int {
	return slices.IndexFunc(k, func(kind component.BackupKind) bool { return kind.Kind == obj.GroupVersionKind() })
}

func (k kinds) of(obj *unstructured.Unstructured) component.BackupKind { return k[k.position(obj)] }

// own reports whether an object belongs to a resource of one of the kinds, which need not exist any more.
func (k kinds) own(obj metav1.Object) bool {
	owner := ownerOf(obj)
	return slices.ContainsFunc(k, func(kind component.BackupKind) bool { return kind.Kind.Kind == owner.kind })
}

// objectID identifies an object, in the way of the owner annotation.
type objectID struct{ kind, namespace, name string }

func (id objectID) String() string { return fmt.Sprintf("%s %s/%s", id.kind, id.namespace, id.name) }

func idOf(obj *unstructured.Unstructured) objectID {
	return objectID{obj.GetKind(), obj.GetNamespace(), obj.GetName()}
}

func describe(obj *unstructured.Unstructured) string { return idOf(obj).String() }

// ownerOf returns the zero value for an object that has no owner annotation.
func ownerOf(obj metav1.Object) objectID {
	kind, key := apply.OwnerOf(obj)
	return objectID{kind, key.Namespace, key.Name}
}
