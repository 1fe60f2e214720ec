package warnings

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/components/streamline/internal/pki"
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

// testWarner has the Secrets and the ConfigMap that the resources name. Each name says what the edits do to its object.
func testWarner(t *testing.T) warner {
	now := time.Now()
	issued := func(certificate pki.Issued, err error) pki.Pair {
		require.NoError(t, err)
		return certificate.Pair
	}
	a, b := issued(pki.EnsureCA(pki.Pair{}, "a", now)), issued(pki.EnsureCA(pki.Pair{}, "b", now))
	// content returns a Secret with a password, a new certificate from the first authority, and all the authorities.
	content := func(password string, authorities ...pki.Pair) *corev1.Secret {
		leaf := issued(pki.EnsureCertificate(authorities[0], pki.Pair{}, "broker", []string{"broker"}, now))
		data := map[string][]byte{"password": []byte(password), "tls.crt": leaf.Certificate}
		for _, authority := range authorities {
			data["ca.crt"] = append(data["ca.crt"], authority.Certificate...)
		}
		return &corev1.Secret{Data: data}
	}
	ofA, own := content("a", a), &corev1.Secret{Data: map[string][]byte{"tls.crt": b.Certificate}}
	secrets := map[string]dryrun.Edit[corev1.Secret]{
		"same": {Before: ofA, After: ofA}, "-credentials": {Before: ofA, After: ofA},
		"copy": {After: content("a", a)}, "other": {After: content("b", b)},
		"extended": {Before: ofA, After: content("a", a, b)}, "replaced": {Before: ofA, After: content("b", b)},
		"trimmed":     {Before: content("a\n", a), After: ofA},
		"-cluster-ca": {Before: own, After: own}, "deleted-cluster-ca": {Before: own},
	}
	hours := func(value string) *corev1.ConfigMap {
		return &corev1.ConfigMap{Data: map[string]string{"hours": value}}
	}
	return warner{
		secrets: func(name client.ObjectKey) dryrun.Edit[corev1.Secret] { return secrets[name.Name] },
		configMaps: func(client.ObjectKey) dryrun.Edit[corev1.ConfigMap] {
			return dryrun.Edit[corev1.ConfigMap]{Before: hours("168"), After: hours("1")}
		},
	}
}

// unchanged is for a resource that stays as it is, while an object that it names changes.
func unchanged(fields string, want ...string) edit { return spec(fields, fields, want...) }

const paused = `metadata: {annotations: {kingpost.io/paused: "true"}}, `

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
		spec("", "config: {flushMessages: 1000}", "LowersReplication flush.messages goes from 1 to 1000"),
		edit{
			paused + `spec: {replicationFactor: 2, retention: {ms: 1}}, status: {replicationFactor: 3, config: {retention.ms: "-1"}}`,
			"spec: {replicationFactor: 2, retention: {ms: 1}}",
			[]string{"LowersReplication spec.replicationFactor", "DeletesRecords retention.ms goes from -1 to 1"},
		},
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

func TestAdoptingAKeptTopic(t *testing.T) {
	onBrokers := func(brokers int32) func(dryrun.Edit[topic], dryrun.Warn) {
		return func(edit dryrun.Edit[topic], warn dryrun.Warn) { Adoption(edit.After, brokers, warn) }
	}
	const deletes, lowers = "DeletesRecords adopts the kept topic a and sets its ", "LowersReplication adopts the kept topic a and sets its "
	adopt := func(fields string, want ...string) edit { return spec(absent, "topicName: a, "+fields, want...) }
	check(t, onBrokers(3),
		adopt("retention: {ms: 604800000}", deletes+"retention.ms to 604800000; if that is a change, older records are deleted"),
		adopt("retention: {ms: -1, bytes: 5}", deletes+"retention.bytes to 5"),
		adopt("retention: {cleanupPolicy: delete}", deletes+"cleanup.policy to delete"),
		adopt("retention: {cleanupPolicy: compact, ms: 1}", deletes+"cleanup.policy to compact"),
		adopt("replicationFactor: 1, config: {minInsyncReplicas: 1}", lowers+"replication factor to 1", lowers+"min.insync.replicas to 1"),

		adopt("partitions: 6, replicationFactor: 3, deletionPolicy: Delete"),
		adopt("retention: {cleanupPolicy: delete, ms: -1, bytes: -1}"),
	)
	check(t, onBrokers(1), adopt("replicationFactor: 1, config: {minInsyncReplicas: 1}"))
}

const outside = `{name: out, type: LoadBalancer, host: "{broker}.example.test"`

func TestHarmfulEditsOfACluster(t *testing.T) {
	check(t, testWarner(t).warnOfCluster,
		spec("", absent, "CutsClientsOff stops the brokers; the records stay"),
		spec("replicas: 5", "replicas: 5, autoscaling: {enabled: true, maxReplicas: 4}", "LowersReplication spec.autoscaling.maxReplicas: the cluster goes from 5 brokers to 4"),
		spec("rackAwareness: {enabled: true}", "rackAwareness: {enabled: true, topologyKey: kubernetes.io/hostname}", "LowersReplication spec.rackAwareness"),
		spec(`replicas: 2, env: [{name: KAFKA_MIN_INSYNC_REPLICAS, value: "2"}]`, "replicas: 2", "LowersReplication spec.env: the topics' default for min.insync.replicas goes from 2 to 1"),
		spec("", `env: [{name: KAFKA_DEFAULT_REPLICATION_FACTOR, value: "1"}]`, "LowersReplication spec.env: the topics' default for default.replication.factor"),
		spec("", `env: [{name: KAFKA_LOG_CLEANER_DELETE_RETENTION_MS, value: "1"}]`, "DeletesRecords spec.env: the topics' default for delete.retention.ms"),
		unchanged("env: [{name: KAFKA_LOG_RETENTION_HOURS, valueFrom: {configMapKeyRef: {name: lowered, key: hours}}}]",
			"DeletesRecords spec.env: the topics' default for retention.ms goes from 604800000 to 3600000"),
		spec("replicas: 5", "", "LowersReplication spec.replicas: the cluster goes from 5 brokers to 3"),
		spec("rackAwareness: {enabled: true}", "podAntiAffinity: false", "LowersReplication spec.rackAwareness", "LowersReplication spec.podAntiAffinity"),
		spec("", `env: [{name: KAFKA_LOG_RETENTION_HOURS, value: "1"}]`, "DeletesRecords spec.env: the topics' default for retention.ms goes from 604800000 to 3600000"),
		spec(`env: [{name: KAFKA_LOG_RETENTION_HOURS, value: "-1"}]`, "", "DeletesRecords spec.env"),
		spec("", "kafkaPort: 9093", "CutsClientsOff spec.kafkaPort"),
		spec("", "tls: {enabled: true}, authentication: {enabled: true}", "CutsClientsOff spec.tls.enabled", "CutsClientsOff spec.authentication.enabled"),
		spec("authentication: {enabled: true}", "", "OpensPort spec.authentication.enabled", "CutsClientsOff spec.authentication.enabled"),
		spec("tls: {enabled: true, mtlsEnabled: true, caSecretName: same}", "tls: {enabled: true, secretName: same}",
			"OpensPort spec.tls.mtlsEnabled", "CutsClientsOff spec.tls: ", "CutsClientsOff spec.tls.caSecretName"),
		unchanged("tls: {enabled: true, secretName: replaced}", "CutsClientsOff spec.tls: "),
		unchanged("tls: {caSecretName: replaced}, listeners: ["+outside+", authentication: Certificate}]", "CutsClientsOff spec.tls.caSecretName"),
		unchanged("listeners: ["+outside+", secretName: replaced}]", "CutsClientsOff spec.listeners[out]: clients that trust"),
		edit{"metadata: {name: deleted}, spec: {tls: {enabled: true}}", "metadata: {name: deleted}, spec: {tls: {enabled: true}}", []string{"CutsClientsOff spec.tls: "}},
		spec("listeners: ["+outside+", gateway: {name: a}}]", "listeners: ["+outside+", gateway: {name: a, namespace: other}}]", "CutsClientsOff spec.listeners[out].gateway"),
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
	check(t, testWarner(t).warnOfCluster,
		spec(absent, ""),
		spec(absent, "tls: {enabled: true}, authentication: {enabled: true}, networkPolicy: {from: [{namespaceSelector: {}}]}"),
		spec("", "replicas: 3, kafkaPort: 9092, podAntiAffinity: true, networkPolicy: {enabled: true}"),
		spec("", "replicas: 5, logLevel: debug, storage: {size: 20Gi}, rackAwareness: {enabled: true}"),
		spec("replicas: 1", "replicas: 1, podAntiAffinity: false"),
		spec("", `env: [{name: KAFKA_LOG_RETENTION_HOURS, value: "168"}, {name: KAFKA_NUM_IO_THREADS, value: "1"}]`),
		spec("listeners: ["+outside+"}]", "listeners: ["+outside+", annotations: {a: b}}]"),
		spec("replicas: 1", `replicas: 1, env: [{name: KAFKA_MIN_INSYNC_REPLICAS, value: "1"}]`),
		spec("replicas: 4", "replicas: 4, autoscaling: {enabled: true, maxReplicas: 6}"),
		spec(`env: [{name: KAFKA_LOG_RETENTION_HOURS, value: "-1"}]`, "env: [{name: KAFKA_LOG_RETENTION_HOURS, valueFrom: {secretKeyRef: {name: a, key: a}}}]"),
		spec("tls: {enabled: true, secretName: same, caSecretName: same}", "tls: {enabled: true, secretName: copy, caSecretName: copy}"),
		unchanged("tls: {enabled: true, secretName: extended, caSecretName: extended}"),
		edit{
			"metadata: {namespace: shop}, spec: {listeners: [" + outside + ", gateway: {name: a, sectionName: tls}}]}",
			"metadata: {namespace: shop}, spec: {listeners: [" + outside + ", gateway: {name: a, namespace: shop}}]}", nil,
		},
	)
}

func acl(fields string) string { return "acls: [{resource: Topic, " + fields + "}]" }

func TestHarmfulEditsOfAUser(t *testing.T) {
	check(t, testWarner(t).warnOfUser,
		spec("", absent, "CutsClientsOff ends the login"),
		spec("authentication: {type: scram-sha-512}", "authentication: {type: scram-sha-256}", "CutsClientsOff spec.authentication.type"),
		spec("", "authentication: {credentials: {secretRef: other}}", "CutsClientsOff the password that the Secret -credentials holds now stops working"),
		spec("", "authentication: {credentials: {key: other}}", "CutsClientsOff the password"),
		unchanged("authentication: {credentials: {secretRef: replaced}}", "CutsClientsOff the password"),
		unchanged("authentication: {credentials: {secretRef: trimmed}}", "CutsClientsOff the password"),
		spec("authentication: {type: tlsClientAuth}", "authentication: {type: tlsClientAuth, credentials: {secretRef: other}}", "CutsClientsOff spec.authentication.credentials"),
		edit{"", "metadata: {annotations: {kingpost.io/revoke-password: now}}", []string{"CutsClientsOff kingpost.io/revoke-password"}},
		spec(acl("name: a, operations: [Read, Write]"), acl("name: a, operations: [Read]"), `CutsClientsOff the user loses these ACLs: allow write on topic "a"`),
		spec(acl("name: a, patternType: prefixed, operations: [Read]"), acl("name: a, operations: [Read]"), "CutsClientsOff the user loses"),
		spec(acl("name: a, namespace: other, operations: [Read]"), acl(`name: "*", operations: [Read]`), "CutsClientsOff the user loses"),
		spec("", acl("name: a, operations: [Read], effect: deny"), `CutsClientsOff the user gets these ACLs: deny read on topic "a"`),
	)
}

func TestHarmlessEditsOfAUser(t *testing.T) {
	check(t, testWarner(t).warnOfUser,
		spec(absent, acl("name: a, operations: [Read], effect: deny")),
		spec("authentication: {type: SCRAM-SHA-512}", "authentication: {type: scram-sha-512, rotation: {}, credentials: {key: password}}"),
		edit{"", "metadata: {annotations: {kingpost.io/rotate-password: now}}", nil},
		spec("", "authentication: {credentials: {secretRef: copy}}"),
		spec(absent, "authentication: {credentials: {secretRef: replaced}}"),
		edit{
			"spec: {authentication: {type: scram-sha-512, rotation: {}}}, status: {password: {mechanism: SCRAM-SHA-256}}",
			"spec: {authentication: {type: scram-sha-256, rotation: {}}}", nil,
		},
		spec(acl("name: a, operations: [Describe]"), acl("name: a, operations: [Read]")),
		spec(acl("name: abc, operations: [Read]"), acl("name: a, patternType: prefixed, operations: [All]")),
		spec(acl("name: a, patternType: prefixed, operations: [Read]"), acl(`name: "*", operations: [Read]`)),
		spec(acl("name: a, operations: [Read]"), "authorization: {acls: [{resourceType: topic, resourceName: a, operations: [read]}]}"),
		spec(acl("name: a, operations: [Read], effect: deny"), ""),
	)
}
