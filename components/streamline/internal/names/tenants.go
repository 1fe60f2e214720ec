package names

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// Ref is the link from a topic's or a user's resource to its cluster.
type Ref struct {
	// Namespace is the resource's own.
	Namespace string
	Cluster   types.NamespacedName
}

// RefOfTopic returns a topic's link to its cluster.
func RefOfTopic(t *streamlinev1.StreamlineTopic) Ref {
	return newRef(t.Namespace, t.Spec.ClusterNamespace, t.Spec.ClusterRef)
}

// RefOfUser returns a user's link to its cluster.
func RefOfUser(u *user) Ref { return newRef(u.Namespace, u.Spec.ClusterNamespace, u.Spec.ClusterRef) }

func newRef(own string, namespace streamlinev1.Namespace, name streamlinev1.Name) Ref {
	cluster := types.NamespacedName{Namespace: cmp.Or(string(namespace), own), Name: string(name)}
	return Ref{Namespace: own, Cluster: cluster}
}

// IsTenant reports whether the resource is in another namespace than its cluster.
func (r Ref) IsTenant() bool { return r.Namespace != r.Cluster.Namespace }

// Prefix returns what starts each of the resource's names in Kafka. It is empty in the cluster's own namespace.
func (r Ref) Prefix() string {
	if r.IsTenant() {
		return Prefix(r.Namespace)
	}
	return ""
}

// Prefix returns a tenant's prefix. A namespace's name has no dot, so no tenant's prefix starts with another's.
func Prefix(namespace string) string { return namespace + "." }

// NamespaceOfPrefix returns the namespace whose prefix would cover a name in Kafka, or "" if the name has no dot.
func NamespaceOfPrefix(name string) string {
	if namespace, _, found := strings.Cut(name, "."); found {
		return namespace
	}
	return ""
}

// Username returns the name with which a user logs in.
func Username(u *user) string { return RefOfUser(u).Prefix() + u.Name }

// Tenants returns the name of the Secret that records which namespace has each prefix.
func Tenants(c *cluster) string { return c.Name + "-tenants" }
