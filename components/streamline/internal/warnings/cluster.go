package warnings

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/listeners"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/netpolicy"
)

type cluster = streamlinev1.StreamlineCluster

// warnOfCluster warns of an edit of a cluster.
func warnOfCluster(edit dryrun.Edit[cluster], warn dryrun.Warn) {
	before, after := edit.Before, edit.After
	switch {
	case edit.LosesNamespace:
		warn(dryrun.DeletesRecords, "goes with its namespace, which takes the brokers' claims and all records with it")
		warn(dryrun.CutsClientsOff, "stops the brokers")
	case after == nil:
		warn(dryrun.CutsClientsOff, "stops the brokers; the records stay on their claims, where no client can read them")
	case before == nil:
		warnOfListeners(nil, after.Spec.Listeners, warn)
		warn.OfNewPolicy(resources.HasNetworkPolicy(after), after.Spec.NetworkPolicy.From,
			after.Spec.Authentication.Enabled || after.Spec.TLS.MTLSEnabled, after.Namespace)
	default:
		warnOfBrokers(before, after, warn)
		warnOfSettings(topicDefaults(before), topicDefaults(after), "spec.env: the topics' default for ", warn)
		warnOfMainPort(before, after, warn)
		warnOfListeners(before.Spec.Listeners, after.Spec.Listeners, warn)
	}
}

// warnOfClaim warns of the deletion of a broker's or a controller's claim, which may have outlived its cluster.
func warnOfClaim(edit dryrun.Edit[corev1.PersistentVolumeClaim], warn dryrun.Warn) {
	if edit.After != nil {
		return
	}
	if kind, owner := apply.OwnerOf(edit.Before); kind == "StreamlineCluster" {
		warn(dryrun.DeletesRecords, "deletes a volume of the StreamlineCluster %s, with the records on it", owner.Name)
	}
}

func warnOfBrokers(before, after *cluster, warn dryrun.Warn) {
	engine := enginechoice.For(before)
	from, _ := engine.Brokers(before.Spec.Replicas)
	switch to, _ := engine.Brokers(after.Spec.Replicas); {
	case to == 0 && from > 0:
		warn(dryrun.CutsClientsOff, "spec.replicas: stops the brokers")
	case to < from:
		warn(dryrun.LowersReplication, "spec.replicas: the cluster goes from %d brokers to %d", from, to)
	}
	if from < 2 {
		return
	}
	if before.Spec.RackAwareness.Enabled && !after.Spec.RackAwareness.Enabled {
		warn(dryrun.LowersReplication, "spec.rackAwareness: all replicas of a partition may be in one zone")
	}
	if ptr.Deref(before.Spec.PodAntiAffinity, true) && !ptr.Deref(after.Spec.PodAntiAffinity, true) {
		warn(dryrun.LowersReplication, "spec.podAntiAffinity: all replicas of a partition may be on one node")
	}
}

// topicDefaults returns the settings that a cluster gives a topic which has none of its own.
func topicDefaults(c *cluster) settings {
	env := map[string]string{}
	for _, variable := range c.Spec.Env {
		env[variable.Name] = variable.Value
	}
	inMilliseconds := func(variable string, unit time.Duration) string {
		number, err := strconv.ParseInt(env[variable], 10, 32)
		if err != nil {
			return ""
		}
		return strconv.FormatInt(max(number*unit.Milliseconds(), -1), 10)
	}
	result := merged(brokerDefaults)
	for key, value := range (settings{
		"retention.ms": cmp.Or(env["KAFKA_LOG_RETENTION_MS"],
			inMilliseconds("KAFKA_LOG_RETENTION_MINUTES", time.Minute),
			inMilliseconds("KAFKA_LOG_RETENTION_HOURS", time.Hour)),
		"retention.bytes":                env["KAFKA_LOG_RETENTION_BYTES"],
		"cleanup.policy":                 env["KAFKA_LOG_CLEANUP_POLICY"],
		"max.message.bytes":              env["KAFKA_MESSAGE_MAX_BYTES"],
		"unclean.leader.election.enable": env["KAFKA_UNCLEAN_LEADER_ELECTION_ENABLE"],
		topics.MinInSync:                 env["KAFKA_MIN_INSYNC_REPLICAS"],
	}) {
		result[key] = cmp.Or(value, result[key])
	}
	return result
}

func warnOfMainPort(before, after *cluster, warn dryrun.Warn) {
	from, to := before.Spec, after.Spec
	if old, port := names.Port(before), names.Port(after); old != port {
		warn(dryrun.CutsClientsOff, "spec.kafkaPort: clients of the port %d have to change to %d", old, port)
	}
	for _, s := range []struct {
		field, what string
		from, to    bool
		// isExclusive means that a client which still offers it is refused once the port no longer asks for it.
		isExclusive bool
	}{
		{"spec.tls.enabled", "TLS", from.TLS.Enabled, to.TLS.Enabled, true},
		{"spec.tls.mtlsEnabled", "a certificate", from.TLS.MTLSEnabled, to.TLS.MTLSEnabled, false},
		{"spec.authentication.enabled", "a login", from.Authentication.Enabled, to.Authentication.Enabled, true},
	} {
		switch {
		case s.to && !s.from:
			warn(dryrun.CutsClientsOff, "%s: clients without %s are refused", s.field, s.what)
		case s.from && !s.to:
			warn(dryrun.OpensPort, "%s: port %d takes clients without %s", s.field, names.Port(after), s.what)
			if s.isExclusive {
				warn(dryrun.CutsClientsOff, "%s: clients that use %s are refused", s.field, s.what)
			}
		}
	}
	if from.TLS.Enabled && to.TLS.Enabled && from.TLS.SecretName != to.TLS.SecretName {
		warn(dryrun.CutsClientsOff, "spec.tls.secretName: clients that do not trust the new certificate cannot connect")
	}
	if to.TLS.Enabled && from.TLS.CASecretName != "" && from.TLS.CASecretName != to.TLS.CASecretName {
		warn(dryrun.CutsClientsOff, "spec.tls.caSecretName: certificates that only the Secret %s verifies are refused",
			from.TLS.CASecretName)
	}
	if access.AutoCreatesTopics(from) && !access.AutoCreatesTopics(to) && from.Authentication == to.Authentication {
		warn(dryrun.CutsClientsOff, "spec.autoCreateTopics: clients can no longer create a topic by using it")
	}
	warn.OfPolicySwitch(resources.HasNetworkPolicy(before), resources.HasNetworkPolicy(after))
}

func warnOfListeners(before, after []streamlinev1.Listener, warn dryrun.Warn) {
	find := func(among []streamlinev1.Listener, name string) int {
		return slices.IndexFunc(among, func(l streamlinev1.Listener) bool { return l.Name == name })
	}
	for _, old := range before {
		if find(after, old.Name) < 0 {
			warn(dryrun.CutsClientsOff, "%s: removes the listener", listeners.Field(old.Name))
		}
	}
	for _, l := range after {
		field := listeners.Field(l.Name)
		switch i := find(before, l.Name); {
		case i >= 0:
			warnOfListener(before[i], l, warn)
		case l.Type == streamlinev1.ListenerInternal:
			warn(dryrun.OpensPort, "%s: opens a further port inside the Kubernetes cluster", field)
		default:
			warn(dryrun.OpensPort, "%s: opens the brokers to clients outside the Kubernetes cluster, at %s", field, l.Host)
		}
	}
}

// warnOfListener compares the fields of a listener that can be changed.
func warnOfListener(before, after streamlinev1.Listener, warn dryrun.Warn) {
	field := listeners.Field(after.Name)
	from, to := netpolicy.AddressRanges(before.SourceRanges), netpolicy.AddressRanges(after.SourceRanges)
	if more, isWider := netpolicy.Beyond(to, from, ""); isWider {
		warn(dryrun.OpensPort, "%s.sourceRanges: the listener can be reached from %s", field, netpolicy.Describe(more))
	}
	if _, isNarrower := netpolicy.Beyond(from, to, ""); isNarrower {
		warn(dryrun.CutsClientsOff, "%s.sourceRanges: the listener can be reached only from %s",
			field, netpolicy.Describe(to))
	}
	if !ptr.Equal(before.Gateway, after.Gateway) {
		warn(dryrun.CutsClientsOff, "%s.gateway: clients that reach the present Gateway may have to move", field)
	}
	if before.SecretName != after.SecretName {
		warn(dryrun.CutsClientsOff, "%s.secretName: clients that do not trust the new certificate cannot connect", field)
	}
}
