package kafka

import (
	"slices"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
)

// PrefixUse finds a prefix unused only by a fresh snapshot. A preview has no brokers to ask, and goes by the tenants
// and the kept topics in the cluster's status.
func (p plan) PrefixUse(prefix string) tenancy.Use {
	o := p.observed
	hasPrefix := func(name string) bool { return strings.HasPrefix(name, prefix) }
	ownsPrefix := func(tenant streamlinev1.TenantStatus) bool { return names.Prefix(tenant.Namespace) == prefix }
	switch status := o.Cluster.Status; {
	case o.isPreview && slices.ContainsFunc(status.Tenants, ownsPrefix):
		return tenancy.InUse
	case o.isPreview && slices.ContainsFunc(status.KeptTopics, hasPrefix):
		return tenancy.InUse
	case o.isPreview:
		return tenancy.Unused
	case o.snapshot == nil:
		return tenancy.UseUnknown
	}
	topics := o.snapshot.Topics
	first, _ := slices.BinarySearchFunc(topics, prefix, func(topic planner.Topic, prefix string) int {
		return strings.Compare(topic.Name, prefix)
	})
	switch {
	case first < len(topics) && hasPrefix(topics[first].Name):
		return tenancy.InUse
	case o.currentAndFresh == nil:
		return tenancy.UseUnknown
	}
	return tenancy.Unused
}
