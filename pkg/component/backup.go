package component

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Backup tells "kingpost backup" and "kingpost restore" about a component's resources.
type Backup struct {
	// Kinds lists the component's kinds in the order in which they are restored.
	Kinds []BackupKind
	// TenantsIn is optional. If a generated Secret records the tenants of a resource, it returns the UID of each
	// tenant's namespace, by name.
	TenantsIn func(*corev1.Secret) map[string]types.UID
	// RenewTenants goes with TenantsIn. It replaces each UID in such a Secret that is a key of renewed.
	RenewTenants func(secret *corev1.Secret, renewed map[types.UID]types.UID) error
}

// BackupKind describes one of users' kinds. Each of its functions is optional.
type BackupKind struct {
	Kind schema.GroupVersionKind
	// IsAwaited means that a restore ends only when the resource is as Ready as it was in the backup. It is false for a
	// kind that is Ready only with objects that no backup holds.
	IsAwaited bool
	// LastingStatus returns the part of a resource's status that cannot be observed again, as a value of the status's
	// type. It returns nil if there is no such part.
	LastingStatus func(*unstructured.Unstructured) any
	// Host returns the resource whose volumes hold this resource's data. A tenant's host is in another namespace.
	Host func(*unstructured.Unstructured) client.ObjectKey
	// Change describes what is going on in a resource, if snapshots of its volumes might now disagree with each other.
	// Otherwise it returns "".
	Change func(*unstructured.Unstructured) string
}
