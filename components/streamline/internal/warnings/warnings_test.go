package warnings

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/dryrun"
)

// absent stands for a resource that is new or deleted.
const absent = "absent"

// edit gives the fields of a resource before and after. Each text in want is the start of one warning.
type edit struct {
	before, after string
	want          []string
}

func spec(before, after string, want ...string) edit {
	wrap := func(fields string) string {
		if fields == absent {
			return absent
		}
		return "spec: {" + fields + "}"
	}
	return edit{wrap(before), wrap(after), want}
}

func check[T any](t *testing.T, warnOf func(dryrun.Edit[T], dryrun.Warn), edits ...edit) {
	parse := func(fields string) *T {
		if fields == absent {
			return nil
		}
		resource := new(T)
		require.NoError(t, yaml.UnmarshalStrict([]byte("{"+fields+"}"), resource), fields)
		return resource
	}
	for _, e := range edits {
		var got []string
		warnOf(dryrun.Edit[T]{Before: parse(e.before), After: parse(e.after)}, func(kind dryrun.WarningType, format string, args ...any) {
			text := string(kind) + " " + fmt.Sprintf(format, args...)
			if len(got) < len(e.want) {
				text = text[:min(len(text), len(e.want[len(got)]))]
			}
			got = append(got, text)
		})
		assert.Equal(t, e.want, got, "%s -> %s", e.before, e.after)
	}
}

func TestHarmfulEditsOfATopic(t *testing.T) {
	check(t, warnOfTopic,
		spec("", "retention: {ms: 1000}", "DeletesRecords retention.ms goes from 604800000 to 1000"),
		spec("retention: {ms: -1}", "retention: {retentionMs: 999999999999}", "DeletesRecords retention.ms goes from -1"),
		spec("", `config: {custom: {retention.bytes: "5"}}`, "DeletesRecords retention.bytes goes from -1 to 5"),
		edit{`status: {config: {retention.ms: "-1"}}`, "spec: {retention: {ms: 604800000}}", []string{"DeletesRecords retention.ms goes from -1"}},
		spec("", "retention: {cleanupPolicy: compact}", "DeletesRecords cleanup.policy goes from delete to compact"),
		spec("retention: {cleanupPolicy: compact}", `retention: {cleanupPolicy: "compact,delete"}`, "DeletesRecords cleanup.policy"),
		spec("replicationFactor: 3", "replicationFactor: 2", "LowersReplication spec.replicationFactor"),
		edit{"status: {replicationFactor: 3}", "spec: {replicationFactor: 1}", []string{"LowersReplication spec.replicationFactor: each partition goes from 3 replicas to 1"}},
		spec("", "config: {minInsyncReplicas: 1}", "LowersReplication min.insync.replicas"),
		spec("", `config: {custom: {unclean.leader.election.enable: "TRUE"}}`, "LowersReplication unclean"),
		spec("", "config: {maxMessageBytes: 100}", "CutsClientsOff max.message.bytes"),
		spec("grants: [{namespace: a, operations: [Read, Write]}]", "grants: [{namespace: a, operations: [Read]}]",
			"CutsClientsOff spec.grants: the users of the namespace a lose these operations: write"),
		spec("grants: [{namespace: a, operations: [Read]}]", absent, "CutsClientsOff spec.grants"),
	)
}

func TestHarmlessEditsOfATopic(t *testing.T) {
	check(t, warnOfTopic,
		spec(absent, "retention: {ms: 1, cleanupPolicy: compact}, replicationFactor: 1"),
		spec("partitions: 3", "partitions: 6, compression: zstd, deletionPolicy: Delete"),
		spec("retention: {ms: 1000, bytes: 5}", "retention: {ms: 2000, bytes: -1}"),
		spec("retention: {ms: -1, cleanupPolicy: compact}, replicationFactor: 3", ""),
		spec("retention: {ms: 1000}", `config: {custom: {retention.ms: "1000"}}`),
		spec("retention: {cleanupPolicy: compact}", "retention: {cleanupPolicy: compact, ms: 1}"),
		spec(`retention: {cleanupPolicy: "delete,compact"}`, "retention: {cleanupPolicy: compact}"),
		spec("replicationFactor: 2", "replicationFactor: 3, config: {minInsyncReplicas: 2}"),
		edit{`status: {replicationFactor: 1, config: {min.insync.replicas: "1"}}`, "spec: {replicationFactor: 1, config: {minInsyncReplicas: 1}}", nil},
		spec("grants: [{namespace: a, operations: [Read, Describe]}]", "grants: [{namespace: a, operations: [All]}, {namespace: b, operations: [Read]}]"),
	)
}

const outside = `{name: out, type: LoadBalancer, host: "{broker}.example.test"`

func TestHarmfulEditsOfACluster(t *testing.T) {
	check(t, warnOfCluster,
		spec("", absent, "CutsClientsOff stops the brokers; the records stay"),
		spec("", "replicas: 0", "CutsClientsOff spec.replicas"),
		spec("replicas: 5", "", "LowersReplication spec.replicas: the cluster goes from 5 brokers to 3"),
		spec("rackAwareness: {enabled: true}", "podAntiAffinity: false", "LowersReplication spec.rackAwareness", "LowersReplication spec.podAntiAffinity"),
		spec("", `env: [{name: KAFKA_LOG_RETENTION_HOURS, value: "1"}]`, "DeletesRecords spec.env: the topics' default for retention.ms goes from 604800000 to 3600000"),
		spec(`env: [{name: KAFKA_LOG_RETENTION_HOURS, value: "-1"}]`, "", "DeletesRecords spec.env"),
		spec("", "kafkaPort: 9093", "CutsClientsOff spec.kafkaPort"),
		spec("", "tls: {enabled: true}, authentication: {enabled: true}", "CutsClientsOff spec.tls.enabled", "CutsClientsOff spec.authentication.enabled"),
		spec("authentication: {enabled: true}", "", "OpensPort spec.authentication.enabled", "CutsClientsOff spec.authentication.enabled"),
		spec("tls: {enabled: true, mtlsEnabled: true, caSecretName: a}", "tls: {enabled: true, secretName: b}",
			"OpensPort spec.tls.mtlsEnabled", "CutsClientsOff spec.tls.secretName", "CutsClientsOff spec.tls.caSecretName"),
		spec("", "autoCreateTopics: false", "CutsClientsOff spec.autoCreateTopics"),
		spec("", "networkPolicy: {enabled: false}", "OpensPort spec.networkPolicy.enabled"),
		spec("networkPolicy: {enabled: false}", "", "CutsClientsOff spec.networkPolicy.enabled"),
		spec(absent, "networkPolicy: {from: [{namespaceSelector: {}}]}", "OpensPort spec.networkPolicy.from: it can be reached with no login from any namespace"),
		spec(absent, "listeners: ["+outside+"}]", "OpensPort spec.listeners[out]: opens the brokers to clients outside"),
		spec("listeners: ["+outside+"}]", "listeners: [{name: in, type: Internal}]", "CutsClientsOff spec.listeners[out]", "OpensPort spec.listeners[in]"),
		spec("listeners: ["+outside+"}]", "listeners: ["+outside+", sourceRanges: [192.0.2.0/24]}]", "CutsClientsOff spec.listeners[out].sourceRanges"),
		spec("listeners: ["+outside+", sourceRanges: [192.0.2.0/25]}]", "listeners: ["+outside+", sourceRanges: [192.0.2.0/24]}]", "OpensPort spec.listeners[out].sourceRanges"),
	)
}

func TestHarmlessEditsOfACluster(t *testing.T) {
	check(t, warnOfCluster,
		spec(absent, ""),
		spec(absent, "tls: {enabled: true}, authentication: {enabled: true}, networkPolicy: {from: [{namespaceSelector: {}}]}"),
		spec("", "replicas: 3, kafkaPort: 9092, podAntiAffinity: true, networkPolicy: {enabled: true}"),
		spec("", "replicas: 5, logLevel: debug, storage: {size: 20Gi}, rackAwareness: {enabled: true}"),
		spec("replicas: 1", "replicas: 1, podAntiAffinity: false"),
		spec("", `env: [{name: KAFKA_LOG_RETENTION_HOURS, value: "168"}, {name: KAFKA_NUM_IO_THREADS, value: "1"}]`),
		spec("listeners: ["+outside+"}]", "listeners: ["+outside+", annotations: {a: b}}]"),
	)
}

func acl(fields string) string { return "acls: [{resource: Topic, " + fields + "}]" }

func TestHarmfulEditsOfAUser(t *testing.T) {
	check(t, warnOfUser,
		spec("", absent, "CutsClientsOff ends the login"),
		spec("authentication: {type: scram-sha-512}", "authentication: {type: scram-sha-256}", "CutsClientsOff spec.authentication.type"),
		spec("", "authentication: {credentials: {secretRef: other}}", "CutsClientsOff spec.authentication.credentials"),
		edit{"", "metadata: {annotations: {kingpost.io/revoke-password: now}}", []string{"CutsClientsOff kingpost.io/revoke-password"}},
		spec(acl("name: a, operations: [Read, Write]"), acl("name: a, operations: [Read]"), `CutsClientsOff the user loses these ACLs: allow write on topic "a"`),
		spec(acl("name: a, patternType: prefixed, operations: [Read]"), acl("name: a, operations: [Read]"), "CutsClientsOff the user loses"),
		spec(acl("name: a, namespace: other, operations: [Read]"), acl(`name: "*", operations: [Read]`), "CutsClientsOff the user loses"),
		spec("", acl("name: a, operations: [Read], effect: deny"), `CutsClientsOff the user gets these ACLs: deny read on topic "a"`),
	)
}

func TestHarmlessEditsOfAUser(t *testing.T) {
	check(t, warnOfUser,
		spec(absent, acl("name: a, operations: [Read], effect: deny")),
		spec("authentication: {type: SCRAM-SHA-512}", "authentication: {type: scram-sha-512, rotation: {}, credentials: {key: password}}"),
		edit{"", "metadata: {annotations: {kingpost.io/rotate-password: now}}", nil},
		spec(acl("name: a, operations: [Describe]"), acl("name: a, operations: [Read]")),
		spec(acl("name: abc, operations: [Read]"), acl("name: a, patternType: prefixed, operations: [All]")),
		spec(acl("name: a, patternType: prefixed, operations: [Read]"), acl(`name: "*", operations: [Read]`)),
		spec(acl("name: a, operations: [Read]"), "authorization: {acls: [{resourceType: topic, resourceName: a, operations: [read]}]}"),
		spec(acl("name: a, operations: [Read], effect: deny"), ""),
	)
}
