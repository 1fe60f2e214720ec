package controller

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// This file has what a preview does for a caller who may read only some namespaces.

var clusterKind = streamlinev1.GroupVersion.WithKind("StreamlineCluster")

// assumeSettings gives the cluster controller the settings that a cluster's status shows.
func (v previewer) assumeSettings(c *cluster) {
	// The image for which a restart is pending is not known, and nor is what else the cluster's release would change.
	isPending := meta.IsStatusConditionTrue(c.Status.Conditions, streamlinev1.ConditionRestartPending)
	image := v.process.Flag("image")
	if !isPending {
		image = cmp.Or(c.Status.SidecarImage, image)
	}
	v.clusters.env = component.Environment{
		Config: v.process.Config.AssumedFor(c.Status.ImageSettings, c.Status.Inventory), Image: image,
	}
	v.clusters.holdsNoTemplate = !isPending
}

// isHidden reports whether the caller may not read the cluster of a topic or a user. It is known only once the preview
// has looked for that cluster.
func (v previewer) isHidden(ref names.Ref) bool {
	return v.dryRun.IsHidden(clusterKind.GroupKind(), ref.Cluster.Namespace)
}

// checkTopicAlone reports what is wrong with a topic on any cluster that has tenants.
func (v previewer) checkTopicAlone(t *topic) {
	want, invalid := topics.WantOfResource(t)
	v.dryRun.Report(t, invalidSpec(invalid))
	enoughBrokers, kafka := want.Factor, topics.Quirks{HasReplicas: true}
	for _, difference := range want.LastingDifferences(t.Status.Partitions, enoughBrokers, kafka) {
		v.dryRun.Report(t, conditions.Stalled(streamlinev1.ReasonNotSupported, "%s", difference))
	}
}

// tenantsAsInStatus answers a cluster's search for its tenants from its status, if the caller may not list namespaces.
// The tenants would otherwise all look withdrawn.
type tenantsAsInStatus struct {
	lookup.FallibleFinder
	dryRun  *dryrun.Cluster
	cluster *cluster
}

func (f tenantsAsInStatus) Find(q lookup.Query) []*unstructured.Unstructured {
	found := f.FallibleFinder.Find(q)
	if q.Kind != namespaceKind || q.Name != "" || !f.dryRun.IsHidden(namespaceKind.GroupKind(), "") {
		return found
	}
	for _, tenant := range f.cluster.Status.Tenants {
		if tenant.State != streamlinev1.TenantWithdrawn {
			namespace := &unstructured.Unstructured{}
			namespace.SetName(tenant.Namespace)
			namespace.SetUID(types.UID(tenant.UID))
			found = append(found, namespace)
		}
	}
	return found
}

// warnOfHiddenTenants warns of a selector that may select less, if the caller may not see which namespaces it selects.
func (v previewer) warnOfHiddenTenants(edit dryrun.Edit[cluster], warn dryrun.Warn) {
	if edit.Before == nil || edit.After == nil || !v.dryRun.IsHidden(namespaceKind.GroupKind(), "") {
		return
	}
	from, to := edit.Before.Spec.Tenants, edit.After.Spec.Tenants
	if from != nil && to != nil && !netpolicy.SelectsAllOf(&to.NamespaceSelector, &from.NamespaceSelector) {
		warn(dryrun.CutsClientsOff, "spec.tenants.namespaceSelector: ends the logins of the tenants that it no longer "+
			"selects, which this account may not list")
	}
}
