package kafka

import (
	"slices"
	"strings"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
)

// PrefixUse finds a prefix unused only by a fresh snapshot. A preview has no brokers to ask, and goes by the topics
// that the cluster's status lists as kept.
func (p plan) PrefixUse(prefix string) tenancy.Use {
	o := p.observed
	hasPrefix := func(name string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case o.isPreview && slices.ContainsFunc(o.Cluster.Status.KeptTopics, hasPrefix):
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
