// Package topics decides what to do with a topic, and what to say of it. It is pure.
package topics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
)

const (
	defaultPartitions = 3
	// safeFactor is the default replication factor. It is the least that can spare one replica and still have each
	// record twice.
	safeFactor = 3
)

// MinInSync is the setting for the replicas that must have a record before it is acknowledged.
const MinInSync = "min.insync.replicas"

const (
	retentionMs, retentionBytes, cleanupPolicy = "retention.ms", "retention.bytes", "cleanup.policy"
	unlimited                                  = "-1"
)

// Unset is the value that removes a setting. A resource cannot hold it, since it is not UTF-8.
const Unset = "\xff"

// defaults are given only to a new topic: shortening the retention of an adopted one would delete its records.
var defaults = map[string]string{retentionMs: "604800000", retentionBytes: unlimited, cleanupPolicy: "delete"}

// Want is what a spec asks of its topic, with each setting under Kafka's key. A zero or absent value asks for nothing.
type Want struct {
	Partitions, Factor int32
	Settings           map[string]string
	// PendingDefaults are the settings that are still to get their default.
	PendingDefaults []string
	// fields says where in the spec each setting is.
	fields map[string]string
}

// NameOf returns the full name of a resource's topic.
func NameOf(t *streamlinev1.StreamlineTopic) string {
	return names.RefOfTopic(t).Prefix() + cmp.Or(t.Spec.TopicName, t.Name)
}

// MayDelete reports whether a resource's topic is deleted with the resource if the topic is empty.
func MayDelete(t *streamlinev1.StreamlineTopic) bool { return t.Spec.DeletionPolicy != "Retain" }

// DeletesRecords reports whether a resource's topic is deleted with the resource even if it has records.
func DeletesRecords(t *streamlinev1.StreamlineTopic) bool { return t.Spec.DeletionPolicy == "Delete" }

// number returns the first of a setting's fields that is set, as text.
func number[T ~int64](spellings ...*T) string {
	if n := cmp.Or(spellings...); n != nil {
		return strconv.FormatInt(int64(*n), 10)
	}
	return ""
}

// WantOf reads a spec. An error names the field that is wrong.
func WantOf(spec streamlinev1.StreamlineTopicSpec) (Want, error) {
	w := Want{
		Partitions: spec.Partitions, Factor: spec.ReplicationFactor,
		Settings: map[string]string{}, fields: map[string]string{},
	}
	retention, config := spec.Retention, spec.Config
	for _, s := range []struct{ field, key, value string }{
		{"retention.ms", retentionMs, number(retention.Ms, retention.RetentionMs)},
		{"retention.bytes", retentionBytes, number(retention.Bytes, retention.RetentionBytes)},
		{"retention.cleanupPolicy", cleanupPolicy, retention.CleanupPolicy},
		{"compression", "compression.type", strings.Replace(spec.Compression, "none", "uncompressed", 1)},
		{"config.minInsyncReplicas", MinInSync, number(config.MinInsyncReplicas)},
		{"config.maxMessageBytes", "max.message.bytes", number(config.MaxMessageBytes)},
		{"config.segmentBytes", "segment.bytes", number(config.SegmentBytes)},
		{"config.indexIntervalBytes", "index.interval.bytes", number(config.IndexIntervalBytes)},
		{"config.flushMessages", "flush.messages", number(config.FlushMessages)},
		{"config.flushMs", "flush.ms", number(config.FlushMs, config.FlushIntervalMs)},
	} {
		if s.value != "" {
			w.Settings[s.key], w.fields[s.key] = s.value, "spec."+s.field
		}
	}
	for _, key := range slices.Sorted(maps.Keys(config.Custom)) {
		field, value := fmt.Sprintf("spec.config.custom[%s]", key), string(config.Custom[key])
		switch typed, twice := w.Settings[key]; {
		case key == "" || len(key) > 128:
			return Want{}, fmt.Errorf("spec.config.custom: a key has 1 to 128 characters, and one has %d", len(key))
		case twice && !same(typed, value):
			return Want{}, fmt.Errorf("%s and %s are one setting, and differ", field, w.fields[key])
		}
		w.Settings[key], w.fields[key] = value, field
	}
	return w, nil
}

// same compares two values of a setting. A broker may write a number or a list back in another form.
func same(a, b string) bool {
	if _, err := strconv.ParseInt(a, 10, 64); err != nil { // A float cannot tell large whole numbers apart.
		x, xErr := strconv.ParseFloat(a, 64)
		if y, yErr := strconv.ParseFloat(b, 64); xErr == nil && yErr == nil {
			return x == y
		}
	}
	items := func(list string) []string {
		return slices.Sorted(strings.SplitSeq(strings.ToLower(strings.ReplaceAll(list, " ", "")), ","))
	}
	return slices.Equal(items(a), items(b))
}
