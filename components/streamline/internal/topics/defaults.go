package topics

import (
	"maps"
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// CreateBare is Create without the spec's settings, for a spec of which the broker refuses a setting. The refused
// setting may be the one that was meant to keep the records. So the topic keeps its records without limit until the
// broker has taken every setting.
func (w Want) CreateBare(brokers int32, quirks Quirks) Creation {
	w.Settings = map[string]string{retentionMs: unlimited}
	return w.Create(brokers, quirks)
}

// Separate splits settings into the parts that are safe to apply without each other. The settings that say when records
// are deleted stay together: a short retention.ms must not take effect without the cleanup.policy that was to come
// with it.
func Separate(settings map[string]string) (parts []map[string]string) {
	retention := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if key == retentionMs || key == retentionBytes || key == cleanupPolicy {
			retention[key] = settings[key]
		} else {
			parts = append(parts, map[string]string{key: settings[key]})
		}
	}
	if len(retention) > 0 {
		parts = append(parts, retention)
	}
	return parts
}

// Pending returns what status.pendingDefaults should be, for the topic that the status shows. A pending default is a
// setting that has an interim value: min.insync.replicas of 1 from a time with fewer replicas, or the unlimited
// retention of CreateBare. Only the status can tell such a value from one that an adopted topic was given on purpose.
func (w Want) Pending(s *streamlinev1.StreamlineTopicStatus, createdBare bool) (pending []string) {
	if s.Partitions == 0 { // The topic could not be read.
		return s.PendingDefaults
	}
	note := func(key, interim string, starts bool) {
		_, named := w.Settings[key]
		if !named && s.Config[key] == interim && (starts || slices.Contains(s.PendingDefaults, key)) {
			pending = append(pending, key)
		}
	}
	if w.Factor >= safeFactor {
		note(MinInSync, "1", s.ReplicationFactor < safeFactor)
	}
	note(retentionMs, unlimited, createdBare)
	return pending
}

// DueDefaults returns the pending defaults that are safe to apply now. minInSync is the cluster's default.
func (w Want) DueDefaults(has *Topic, minInSync int) map[string]string {
	due := map[string]string{}
	pends := func(key, interim string) bool {
		_, named := w.Settings[key]
		return !named && slices.Contains(w.PendingDefaults, key) && has.Settings[key] == interim
	}
	if pends(MinInSync, "1") && has.Factor() >= safeFactor && minInSync > 1 {
		due[MinInSync] = Unset
	}
	if pends(retentionMs, unlimited) && w.hasSettings(has) {
		due[retentionMs] = defaults[retentionMs]
	}
	return due
}

// hasSettings reports whether a topic has every setting that w names.
func (w Want) hasSettings(has *Topic) bool {
	for key, value := range w.Settings {
		if now, known := has.Settings[key]; !known || !same(value, now) {
			return false
		}
	}
	return true
}
