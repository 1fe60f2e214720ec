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
	// ID is empty if the broker has none that tells a topic from an earlier one of its name.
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

// Quirks are the ways in which a broker's settings differ from what it reports.
type Quirks struct {
	// Fixed are settings that it does not report, and behaves as if it had.
	Fixed map[string]string
	// Misread are keys that it would take for others, and so is never given.
	Misread []string
	// NeverCompacts means that it stores a cleanup.policy with compact, and does not act on that.
	NeverCompacts bool
	// Replicated means that changes go through a quorum, which takes many at once, and show on a broker a moment later.
	Replicated bool
}

// Creation is a new topic.
type Creation struct {
	Partitions, Factor int32
	Settings           map[string]string
}

// Create returns the nearest thing to w that a number of brokers can hold.
func (w Want) Create(brokers int32, quirks Quirks) Creation {
	settings := maps.Clone(defaults)
	maps.Copy(settings, w.Settings)
	for _, key := range quirks.Misread {
		delete(settings, key)
	}
	factor := min(cmp.Or(w.Factor, safeFactor), brokers)
	if quirks.Replicated && factor < safeFactor && settings[MinInSync] == "" {
		settings[MinInSync] = "1" // Under the cluster's default, it would refuse writes during each restart or move.
	}
	return Creation{cmp.Or(w.Partitions, defaultPartitions), factor, settings}
}

// MinInSync returns the minimum that w asks for, or zero.
func (w Want) MinInSync() int32 {
	least, _ := strconv.ParseInt(w.Settings[MinInSync], 10, 32)
	return int32(least)
}

// Shrinks reports whether w asks for fewer partitions than there are. Nothing of such a spec is applied.
func (w Want) Shrinks(has *Topic) bool { return w.Partitions != 0 && w.Partitions < has.Count() }

// Changes returns the settings that the broker has, at other values than w's.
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

// Outlook returns the Differences that are sure to remain, for a topic that has some partitions now.
func (w Want) Outlook(partitions, brokers int32, quirks Quirks) []string {
	best := w.Create(brokers, quirks)
	maps.DeleteFunc(best.Settings, func(key, _ string) bool { _, fixed := quirks.Fixed[key]; return fixed })
	assigned := []streamlinev1.PartitionAssignment{{Replicas: make([]int32, best.Factor)}}
	topic := &Topic{Partitions: slices.Repeat(assigned, int(max(partitions, best.Partitions))), Settings: best.Settings}
	return w.Differences(topic, brokers, quirks)
}

// Shown returns the broker's values of the settings that are worth a place in status.
func (w Want) Shown(has *Topic, quirks Quirks) map[string]string {
	shown := maps.Clone(has.Settings)
	maps.DeleteFunc(shown, func(key, _ string) bool {
		return defaults[key] == "" && w.fields[key] == "" && (key != MinInSync || !quirks.Replicated)
	})
	return shown
}
