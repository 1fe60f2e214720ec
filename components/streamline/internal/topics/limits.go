package topics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
)

const maxNameLength = 249

// tenantMinimums keep a tenant's settings from using up the brokers' open files with many small segments.
var tenantMinimums = map[string]int64{
	"segment.ms": 600_000, "max.compaction.lag.ms": 600_000, "segment.bytes": 16 << 20,
}

// adminSettings could cost the other tenants disk or memory, or hold up the moves of replicas.
var adminSettings = []string{
	"preallocate", "segment.index.bytes", "internal.segment.bytes", "segment.jitter.ms", "file.delete.delay.ms",
	"leader.replication.throttled.replicas", "follower.replication.throttled.replicas",
}

// WantOfResource is WantOf, and also refuses what a tenant's topic must not have.
func WantOfResource(t *streamlinev1.StreamlineTopic) (Want, error) {
	w, err := WantOf(t.Spec)
	if ref := names.RefOfTopic(t); err == nil && ref.IsTenant() {
		err = w.checkForTenant(NameOf(t))
	}
	return w, err
}

func (w Want) checkForTenant(name string) error {
	switch {
	case len(name) > maxNameLength:
		return fmt.Errorf("spec.topicName: with the namespace's prefix, the topic's name has %d characters, "+
			"and Kafka allows %d", len(name), maxNameLength)
	case w.MinInSync() >= safeFactor:
		return fmt.Errorf("%s: for a tenant this has to be below %d, or each restart of a broker would stop writes",
			w.fields[MinInSync], safeFactor)
	}
	for _, key := range slices.Sorted(maps.Keys(w.Settings)) {
		if slices.Contains(adminSettings, key) {
			return fmt.Errorf("%s: a tenant cannot set this, since it affects the whole cluster", w.fields[key])
		}
		least, hasMinimum := tenantMinimums[key]
		if value, _ := strconv.ParseInt(w.Settings[key], 10, 64); hasMinimum && value < least {
			return fmt.Errorf("%s: for a tenant this has to be a number of at least %d, "+
				"since each new segment takes some of the brokers' open files", w.fields[key], least)
		}
	}
	return nil
}

// CheckTenantFactor returns an error unless w asks for the default number of replicas. With fewer, a tenant could hold
// up the brokers' restarts and drains, and with more, it could keep the cluster from shrinking.
func (w Want) CheckTenantFactor(brokers int32) error {
	if least := min(brokers, safeFactor); w.Factor != 0 && (w.Factor < least || w.Factor > safeFactor) {
		return fmt.Errorf("spec.replicationFactor: a tenant's topic has %d replica(s) on this cluster, "+
			"so that it holds up no restart; leave the field out", least)
	}
	return nil
}

// Size is a number of topics, and of their partitions.
type Size struct{ Topics, Partitions int32 }

// Growth returns what a topic would add to its tenant's size. has is nil if the topic does not exist.
func (w Want) Growth(has *Topic) Size {
	if has == nil {
		return Size{Topics: 1, Partitions: cmp.Or(w.Partitions, defaultPartitions)}
	}
	return Size{Partitions: max(w.Partitions-has.Count(), 0)}
}

// Usage has the size of each tenant, by its namespace.
type Usage map[string]Size

// UsageOf sums up all of a cluster's topics, given the number of partitions of each.
func UsageOf(partitions map[string]int32) Usage {
	usage := Usage{}
	for name, count := range partitions {
		usage.add(name, Size{Topics: 1, Partitions: count})
	}
	return usage
}

func (u Usage) add(topic string, growth Size) {
	tenant := names.NamespaceOfPrefix(topic)
	u[tenant] = Size{Topics: u[tenant].Topics + growth.Topics, Partitions: u[tenant].Partitions + growth.Partitions}
}

// Reserve counts the growth of a topic toward its tenant's size. If that would pass a limit, it counts nothing and says
// why.
func (u Usage) Reserve(topic string, growth, limits Size) (refusal string) {
	const advice = ", counting the topics that were kept without a resource; " +
		"delete a topic, or ask the cluster's admin to raise spec.tenants.limits."
	switch has := u[names.NamespaceOfPrefix(topic)]; {
	case growth.Topics > 0 && has.Topics+growth.Topics > limits.Topics:
		return fmt.Sprintf("the namespace may have %d topics on this cluster"+advice+"topics", limits.Topics)
	case growth.Partitions > 0 && has.Partitions+growth.Partitions > limits.Partitions:
		return fmt.Sprintf("spec.partitions: the namespace may have %d partitions on this cluster"+advice+"partitions",
			limits.Partitions)
	}
	u.add(topic, growth)
	return ""
}
