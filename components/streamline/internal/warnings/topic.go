package warnings

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/dryrun"
)

// settings holds the settings of a topic, by their names in Kafka.
type settings = map[string]string

// brokerDefaults has Kafka's defaults for the settings that can do harm. min.insync.replicas is as Kingpost sets it on
// three brokers.
var brokerDefaults = settings{
	"cleanup.policy":                 "delete",
	"retention.ms":                   "604800000",
	"retention.bytes":                "-1",
	"delete.retention.ms":            "86400000",
	"min.compaction.lag.ms":          "0",
	"max.message.bytes":              "1048588",
	"unclean.leader.election.enable": "false",
	topics.MinInSync:                 "2",
}

// warnOfTopic warns of an edit of a topic's resource. What a deletion does to the records depends on other resources,
// so that is left to the preview of the controller.
func warnOfTopic(edit dryrun.Edit[streamlinev1.StreamlineTopic], warn dryrun.Warn) {
	before, after := edit.Before, edit.After
	if before == nil {
		return
	}
	warnOfGrants(before, after, warn)
	if after == nil {
		return
	}
	had := cmp.Or(before.Status.ReplicationFactor, before.Spec.ReplicationFactor)
	if factor := after.Spec.ReplicationFactor; factor != before.Spec.ReplicationFactor && factor > 0 && factor < had {
		warn(dryrun.LowersReplication, "spec.replicationFactor: each partition goes from %d replicas to %d", had, factor)
	}

	// The controller refuses a spec with an error, which thus asks for nothing.
	asked, _ := topics.WantOf(before.Spec)
	wanted, _ := topics.WantOf(after.Spec)
	// The status has the broker's own values. A setting that is removed from the spec keeps its value.
	current := merged(brokerDefaults, asked.Settings, before.Status.Config)
	next := maps.Clone(current)
	for key, value := range wanted.Settings {
		if value != asked.Settings[key] {
			next[key] = value
		}
	}
	warnOfSettings(current, next, "", warn)
}

// Adoption warns of a new resource for a topic that was kept with its records. Only the broker knows that topic's
// settings.
func Adoption(t *streamlinev1.StreamlineTopic, warn dryrun.Warn) {
	wanted, _ := topics.WantOf(t.Spec)
	for _, key := range []string{"retention.ms", "retention.bytes", "cleanup.policy"} {
		if value := wanted.Settings[key]; value != "" && value != "-1" {
			warn(dryrun.DeletesRecords, "adopts the kept topic %s, and sets its %s to %s, which may delete records that "+
				"its present setting keeps", topics.NameOf(t), key, value)
		}
	}
}

// merged returns all settings, where a later value wins.
func merged(all ...settings) settings {
	result := settings{}
	for _, some := range all {
		maps.Copy(result, some)
	}
	return result
}

// warnOfSettings compares two complete sets of settings. Each message starts with prefix.
func warnOfSettings(from, to settings, prefix string, warn dryrun.Warn) {
	say := func(warningType dryrun.WarningType, key, effect string) {
		warn(warningType, "%s%s goes from %s to %s, so %s", prefix, key, from[key], to[key], effect)
	}
	had, has := policiesIn(from), policiesIn(to)
	for _, check := range []struct {
		key         string
		applies     bool
		warningType dryrun.WarningType
		effect      string
	}{
		{"retention.ms", has.Has("delete"), dryrun.DeletesRecords, "older records are deleted"},
		{"retention.bytes", has.Has("delete"), dryrun.DeletesRecords, "a larger partition loses its oldest records"},
		{"delete.retention.ms", has.Has("compact"), dryrun.DeletesRecords, "tombstones are deleted sooner"},
		{"min.compaction.lag.ms", has.Has("compact"), dryrun.DeletesRecords, "a key's older records are deleted sooner"},
		{topics.MinInSync, true, dryrun.LowersReplication, "a write is acknowledged with fewer copies"},
		{"max.message.bytes", true, dryrun.CutsClientsOff, "larger batches of records are refused"},
	} {
		if check.applies && isLower(to[check.key], from[check.key]) {
			say(check.warningType, check.key, check.effect)
		}
	}
	if has.Has("compact") && !had.Has("compact") {
		say(dryrun.DeletesRecords, "cleanup.policy", "all but the newest record of each key are deleted")
	}
	if has.Has("delete") && !had.Has("delete") && (to["retention.ms"] != "-1" || to["retention.bytes"] != "-1") {
		say(dryrun.DeletesRecords, "cleanup.policy", "records are deleted by their age or by the partition's size")
	}
	const unclean = "unclean.leader.election.enable"
	if strings.EqualFold(to[unclean], "true") && !strings.EqualFold(from[unclean], "true") {
		say(dryrun.LowersReplication, unclean, "a replica that lacks acknowledged records may become the leader")
	}
}

func policiesIn(s settings) sets.Set[string] {
	return sets.New(strings.Fields(strings.ToLower(strings.ReplaceAll(s["cleanup.policy"], ",", " ")))...)
}

// isLower compares two limits, of which a negative one is no limit. It is false if either is not a number.
func isLower(a, b string) bool {
	x, xErr := strconv.ParseInt(strings.TrimSpace(a), 10, 64)
	y, yErr := strconv.ParseInt(strings.TrimSpace(b), 10, 64)
	return xErr == nil && yErr == nil && x >= 0 && (y < 0 || x < y)
}

// warnOfGrants names the operations that other namespaces lose. after is nil if the resource is deleted.
func warnOfGrants(before, after *streamlinev1.StreamlineTopic, warn dryrun.Warn) {
	remaining := map[streamlinev1.Namespace][]string{}
	if after != nil {
		for _, grant := range after.Spec.Grants {
			remaining[grant.Namespace] = tenancy.GrantedOperations(grant)
		}
	}
	for _, grant := range before.Spec.Grants {
		if lost := sets.New(tenancy.GrantedOperations(grant)...).Delete(remaining[grant.Namespace]...); len(lost) > 0 {
			warn(dryrun.CutsClientsOff, "spec.grants: the users of the namespace %s lose these operations: %s",
				grant.Namespace, strings.Join(sets.List(lost), ", "))
		}
	}
}
