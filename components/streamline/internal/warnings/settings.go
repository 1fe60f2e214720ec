package warnings

import (
	"cmp"
	"maps"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/dryrun"
)

// settings holds the settings of a topic, by their names in Kafka.
type settings = map[string]string

const (
	cleanupPolicy, retentionMs, retentionBytes = "cleanup.policy", "retention.ms", "retention.bytes"
	uncleanElection, defaultFactor             = "unclean.leader.election.enable", "default.replication.factor"
	unlimited                                  = "-1"
	// usualBrokers is the number of brokers from which the defaults no longer change.
	usualBrokers = 3
)

// defaultsOn returns the defaults of the settings that can do harm, on a number of Kafka's brokers.
func defaultsOn(brokers int32) settings {
	replicas := int(min(brokers, usualBrokers))
	return settings{
		cleanupPolicy:           "delete",
		retentionMs:             "604800000",
		retentionBytes:          unlimited,
		"delete.retention.ms":   "86400000",
		"min.compaction.lag.ms": "0",
		"max.message.bytes":     "1048588",
		"flush.messages":        "1",
		uncleanElection:         "false",
		defaultFactor:           strconv.Itoa(replicas),
		topics.MinInSync:        strconv.Itoa(max(replicas-1, 1)),
	}
}

// settingsIn returns the defaults for topics that a cluster's variables give. configMap may return nil. A value that
// comes from anywhere else is not known, and is compared with nothing.
func settingsIn(variables []corev1.EnvVar, configMap func(name string) *corev1.ConfigMap) settings {
	env := map[string]string{}
	for _, variable := range variables {
		env[variable.Name] = variable.Value
		switch from := variable.ValueFrom; {
		case from == nil:
		case from.ConfigMapKeyRef == nil:
			env[variable.Name] = "an unknown value"
		case configMap(from.ConfigMapKeyRef.Name) != nil:
			env[variable.Name] = strings.TrimSpace(configMap(from.ConfigMapKeyRef.Name).Data[from.ConfigMapKeyRef.Key])
		}
	}
	inMilliseconds := func(variable string, unit time.Duration) string {
		number, err := strconv.ParseInt(env[variable], 10, 32)
		if err != nil {
			return env[variable]
		}
		return strconv.FormatInt(max(number*unit.Milliseconds(), -1), 10)
	}
	given := settings{
		cleanupPolicy: env["KAFKA_LOG_CLEANUP_POLICY"],
		retentionMs: cmp.Or(env["KAFKA_LOG_RETENTION_MS"],
			inMilliseconds("KAFKA_LOG_RETENTION_MINUTES", time.Minute),
			inMilliseconds("KAFKA_LOG_RETENTION_HOURS", time.Hour)),
		retentionBytes:          env["KAFKA_LOG_RETENTION_BYTES"],
		"delete.retention.ms":   env["KAFKA_LOG_CLEANER_DELETE_RETENTION_MS"],
		"min.compaction.lag.ms": env["KAFKA_LOG_CLEANER_MIN_COMPACTION_LAG_MS"],
		"max.message.bytes":     env["KAFKA_MESSAGE_MAX_BYTES"],
		"flush.messages":        env["KAFKA_LOG_FLUSH_INTERVAL_MESSAGES"],
		uncleanElection:         env["KAFKA_UNCLEAN_LEADER_ELECTION_ENABLE"],
		defaultFactor:           env["KAFKA_DEFAULT_REPLICATION_FACTOR"],
		topics.MinInSync:        env["KAFKA_MIN_INSYNC_REPLICAS"],
	}
	maps.DeleteFunc(given, func(_, value string) bool { return value == "" })
	return given
}

// merged returns all settings, where a later value wins.
func merged(all ...settings) settings {
	result := settings{}
	for _, some := range all {
		maps.Copy(result, some)
	}
	return result
}

// harm is the effect of a change of one setting.
type harm struct {
	warningType dryrun.WarningType
	key, effect string
}

// anyPolicy is for topics whose cleanup policy is not known.
var anyPolicy = sets.New("delete", "compact")

// harms compares two complete sets of settings, for topics that then have some cleanup policies.
func harms(from, to settings, policies sets.Set[string]) (found []harm) {
	add := func(applies bool, warningType dryrun.WarningType, key, effect string) {
		if applies {
			found = append(found, harm{warningType: warningType, key: key, effect: effect})
		}
	}
	addIfLower := func(applies bool, warningType dryrun.WarningType, key, effect string) {
		add(applies && isLower(to[key], from[key]), warningType, key, effect)
	}
	deletes, compacts := policies.Has("delete"), policies.Has("compact")
	addIfLower(deletes, dryrun.DeletesRecords, retentionMs, "older records are deleted")
	addIfLower(deletes, dryrun.DeletesRecords, retentionBytes, "a larger partition loses its oldest records")
	addIfLower(compacts, dryrun.DeletesRecords, "delete.retention.ms", "tombstones are deleted sooner")
	addIfLower(compacts, dryrun.DeletesRecords, "min.compaction.lag.ms", "a key's older records are deleted sooner")
	addIfLower(true, dryrun.LowersReplication, topics.MinInSync, "a write is acknowledged with fewer copies")
	addIfLower(true, dryrun.LowersReplication, defaultFactor, "a topic that a client creates has fewer replicas")
	addIfLower(true, dryrun.CutsClientsOff, "max.message.bytes", "larger batches of records are refused")

	added := policiesIn(to).Difference(policiesIn(from))
	add(added.Has("compact"), dryrun.DeletesRecords, cleanupPolicy, "all but the newest record of each key are deleted")
	add(added.Has("delete") && (to[retentionMs] != unlimited || to[retentionBytes] != unlimited),
		dryrun.DeletesRecords, cleanupPolicy, "records are deleted by their age or by the partition's size")
	add(strings.EqualFold(to[uncleanElection], "true") && !strings.EqualFold(from[uncleanElection], "true"),
		dryrun.LowersReplication, uncleanElection, "a replica that lacks acknowledged records may become the leader")
	add(isLower(from["flush.messages"], to["flush.messages"]),
		dryrun.LowersReplication, "flush.messages", "a write is acknowledged before any replica has it on disk")
	return found
}

// warnOfSettings warns of each of the harms. Each message starts with prefix.
func warnOfSettings(from, to settings, policies sets.Set[string], prefix string, warn dryrun.Warn) {
	for _, h := range harms(from, to, policies) {
		warn(h.warningType, "%s%s goes from %s to %s, so %s", prefix, h.key, from[h.key], to[h.key], h.effect)
	}
}

func policiesIn(s settings) sets.Set[string] {
	return sets.New(strings.Fields(strings.ToLower(strings.ReplaceAll(s[cleanupPolicy], ",", " ")))...)
}

// isLower compares two limits, of which a negative one is no limit. It is false if either is not a number.
func isLower(a, b string) bool {
	x, xErr := strconv.ParseInt(strings.TrimSpace(a), 10, 64)
	y, yErr := strconv.ParseInt(strings.TrimSpace(b), 10, 64)
	return xErr == nil && yErr == nil && x >= 0 && (y < 0 || x < y)
}
