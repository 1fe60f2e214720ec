package controller

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/pkg/conditions"
)

// parent is the cluster of a topic or a user.
type parent struct {
	// cluster is nil if it does not exist, is being deleted, or has not admitted the resource's namespace. Only
	// clusterInfo.available is then set.
	cluster *cluster
	engine  engine.Engine
	// clusterInfo is nil until the cluster controller has published it, which brings another reconcile.
	*clusterInfo
	// supervisor is nil until the cluster controller has seen the cluster, and in a preview.
	supervisor engine.Supervisor
}

func noParent(why conditions.State) parent { return parent{clusterInfo: &clusterInfo{available: why}} }

// clusterNotFound is also what a namespace is told of a cluster that does not admit it, so it learns nothing.
func clusterNotFound(ref names.Ref) parent {
	if ref.IsTenant() {
		return noParent(conditions.Reconciling(streamlinev1.ReasonClusterNotFound,
			"spec.clusterRef: there is no StreamlineCluster %s in the namespace %s that admits this namespace",
			ref.Cluster.Name, ref.Cluster.Namespace))
	}
	return noParent(conditions.Reconciling(streamlinev1.ReasonClusterNotFound,
		"spec.clusterRef: there is no StreamlineCluster %s", ref.Cluster.Name))
}

func (r *clusterRegistry) parentOf(ctx context.Context, ref names.Ref) (parent, error) {
	c := &cluster{}
	err := r.cache.Get(ctx, ref.Cluster, c, client.UnsafeDisableDeepCopy)
	if err != nil || c.DeletionTimestamp != nil || ref.IsTenant() && c.Spec.Tenants == nil {
		return clusterNotFound(ref), client.IgnoreNotFound(err)
	}
	p := r.published(c)
	if !ref.IsTenant() {
		return p, nil
	}
	if p.clusterInfo == nil {
		return parent{}, nil
	}
	return r.asTenant(ctx, ref, p)
}

func (r *clusterRegistry) published(c *cluster) parent {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := r.entries[client.ObjectKeyFromObject(c)]
	if e != nil && e.uid == c.UID { // The cached status may not have the entry's engine yet.
		return parent{cluster: c, engine: e.engine, clusterInfo: e.info, supervisor: e.supervisor}
	}
	return parent{cluster: c, engine: enginechoice.For(c)}
}

// asTenant returns as much of a cluster as another namespace may see. It checks the namespace's UID again, since the
// cluster controller may be too far behind to know that the namespace was replaced.
func (r *clusterRegistry) asTenant(ctx context.Context, ref names.Ref, p parent) (parent, error) {
	tenant, isKnown := p.tenants[ref.Namespace]
	if !isKnown || tenant.State == tenancy.Withdrawn {
		return clusterNotFound(ref), nil
	}
	namespace := &metav1.PartialObjectMetadata{}
	namespace.SetGroupVersionKind(namespaceKind)
	err := r.cache.Get(ctx, client.ObjectKey{Name: ref.Namespace}, namespace, client.UnsafeDisableDeepCopy)
	if err != nil || string(namespace.UID) != tenant.UID {
		return clusterNotFound(ref), err
	}
	switch tenant.State {
	case tenancy.Admitted:
		return p, nil
	case tenancy.Idle: // This resource is the namespace's first.
		r.clusterTrigger.Enqueue(ref.Cluster)
		return parent{}, nil
	case tenancy.PrefixInUse:
		return noParent(conditions.Stalled(streamlinev1.ReasonPrefixInUse,
			"the prefix %q already has topics or rights on the cluster %s, perhaps from an earlier namespace of this "+
				"name; to hand those over, the cluster's admin adds %s to its spec.tenants.assignments",
			ref.Prefix(), ref.Cluster.Name, assignmentFor(ref.Namespace, tenant))), nil
	case tenancy.Waiting:
		if p.available.IsReady() { // The brokers answer within a second.
			return parent{}, nil
		}
	}
	return noParent(conditions.Reconciling(streamlinev1.ReasonClusterUnavailable,
		"the cluster %s cannot give this namespace its prefix yet; its status says why", ref.Cluster.Name)), nil
}
