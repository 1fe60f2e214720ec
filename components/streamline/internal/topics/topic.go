package topics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// Topic is what a broker says of a topic.
type Topic struct {
	// ID is empty if the broker has no ID that tells a topic from an earlier topic of the same name.
	ID         string
	Partitions []streamlinev1.PartitionAssignment
	Settings   map[string]string
}

// Count returns the number of partitions.
func (t *Topic) Count() int32 { return int32(len(t.Partitions)) }

// Factor returns the least number of replicas that a partition has.
func (t *Topic) Factor() (least int32) {
	for _, p := range t.Partitions {
		least = min(cmp.Or(least, int32(len(p.Replicas))), int32(len(p.Replicas)))
	}
	return least
}

// IsOffline reports whether any partition lacks a leader.
func (t *Topic) IsOffline() bool {
	return slices.ContainsFunc(t.Partitions, func(p streamlinev1.PartitionAssignment) bool { return p.Leader < 0 })
}

// Quirks say how a broker treats topics, where its answers do not show that.
type Quirks struct {
	// Fixed has the settings that the broker does not report, with the values that match its behaviour.
	Fixed map[string]string
	// Misread has the keys that the broker would mistake for other keys. They are never sent.
	Misread []string
	// NeverCompacts means that the broker stores a cleanup.policy with compact, and does not act on that.
	NeverCompacts bool
	// HasReplicas means that a partition can have several replicas, and that the broker acts on min.insync.replicas.
	HasReplicas bool
}

// Creation describes a topic to create.
type Creation struct {
	Partitions, Factor int32
	Settings           map[string]string
}

// Create returns the topic that comes nearest to w on a number of brokers.
func (w Want) Create(brokers int32, quirks Quirks) Creation {
	settings := maps.Clone(defaults)
	maps.Copy(settings, w.Settings)
	for _, key := range quirks.Misread {
		delete(settings, key)
	}
	factor := min(cmp.Or(w.Factor, safeFactor), brokers)
	if quirks.HasReplicas && factor < safeFactor && settings[MinInSync] == "" {
		// Under the cluster's default, the topic would refuse writes during each restart or move.
		settings[MinInSync] = "1"
	}
	return Creation{Partitions: cmp.Or(w.Partitions, defaultPartitions), Factor: factor, Settings: settings}
}

// MinInSync returns the min.insync.replicas that w asks for, or zero.
func (w Want) MinInSync() int32 {
	least, _ := strconv.ParseInt(w.Settings[MinInSync], 10, 32)
	return int32(least)
}

// Shrinks reports whether w asks for fewer partitions than there are. Nothing of such a spec is applied.
func (w Want) Shrinks(has *Topic) bool { return w.Partitions != 0 && w.Partitions < has.Count() }

// Changes returns the settings in w that the broker knows, and has at another value.
func (w Want) Changes(has *Topic) map[string]string {
	changes := maps.Clone(w.Settings)
	maps.DeleteFunc(changes, func(key, value string) bool {
		now, known := has.Settings[key]
		return !known || same(value, now)
	})
	return changes
}

// Differences names each thing that w asks for and the topic does not have.
func (w Want) Differences(has *Topic, brokers int32, quirks Quirks) (differences []string) {
	differ := func(format string, args ...any) { differences = append(differences, fmt.Sprintf(format, args...)) }
	switch {
	case w.Shrinks(has):
		differ("spec.partitions is %d, but the topic has %d, and cannot lose any", w.Partitions, has.Count())
	case w.Partitions > has.Count():
		differ("spec.partitions is %d, but the topic has %d", w.Partitions, has.Count())
	}
	switch {
	case w.Factor > brokers:
		differ("spec.replicationFactor is %d, but the cluster has only %d broker(s)", w.Factor, brokers)
	case w.Factor != 0 && w.Factor != has.Factor():
		differ("spec.replicationFactor is %d, but the topic has %d", w.Factor, has.Factor())
	}
	for _, key := range slices.Sorted(maps.Keys(w.Settings)) {
		value := w.Settings[key]
		now, known := has.Settings[key]
		switch fixed, isFixed := quirks.Fixed[key]; {
		case quirks.NeverCompacts && key == cleanupPolicy && strings.Contains(value, "compact"):
			differ("%s is %s, but this broker cannot compact a topic without losing its records; "+
				"use a new topic with the policy delete, or the engine Kafka", w.fields[key], value)
		case known && !same(value, now):
			differ("%s is %s, but the broker keeps %s", w.fields[key], value, now)
		case !known && isFixed && !same(value, fixed):
			differ("%s is %s, but this broker can only do %s", w.fields[key], value, fixed)
		case !known && !isFixed:
			differ("%s is %s, but this broker has no setting %s", w.fields[key], value, key)
		}
	}
	return differences
}

// LastingDifferences returns the Differences that no change can remove, for a topic that has some partitions now.
func (w Want) LastingDifferences(partitions, brokers int32, quirks Quirks) []string {
	best := w.Create(brokers, quirks)
	maps.DeleteFunc(best.Settings, func(key, _ string) bool { _, fixed := quirks.Fixed[key]; return fixed })
	assigned := []streamlinev1.PartitionAssignment{{Replicas: make([]int32, best.Factor)}}
	count := int(max(partitions, best.Partitions))
	topic := &Topic{Partitions: slices.Repeat(assigned, count), Settings: best.Settings}
	return w.Differences(topic, brokers, quirks)
}

// Shown returns the broker's values of the settings that are worth a place in status.
func (w Want) Shown(has *Topic, quirks Quirks) map[string]string {
	shown := maps.Clone(has.Settings)
	maps.DeleteFunc(shown, func(key, _ string) bool {
		return defaults[key] == "" && w.fields[key] == "" && (key != MinInSync || !quirks.HasReplicas)
	})
	return shown
}
