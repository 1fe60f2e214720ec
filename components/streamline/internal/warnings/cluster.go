package warnings

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/listeners"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/netpolicy"
)

type cluster = streamlinev1.StreamlineCluster

// warnOfCluster warns of an edit of a cluster, or of an object that it names.
func (w warner) warnOfCluster(edit dryrun.Edit[cluster], warn dryrun.Warn) {
	before, after := edit.Before, edit.After
	switch {
	case edit.LosesNamespace:
		warn(dryrun.DeletesRecords, "goes with its namespace, which takes the brokers' claims and all records with it")
		warn(dryrun.CutsClientsOff, "stops the brokers")
	case after == nil:
		warn(dryrun.CutsClientsOff, "stops the brokers; the records stay on their claims, where no client can read them")
	case before == nil:
		w.warnOfListeners(&cluster{}, after, warn)
		warn.OfNewPolicy(resources.HasNetworkPolicy(after), after.Spec.NetworkPolicy.From,
			after.Spec.Authentication.Enabled || after.Spec.TLS.MTLSEnabled, after.Namespace)
	default:
		warnOfBrokers(before, after, warn)
		w.warnOfTopicDefaults(before, after, warn)
		warnOfMainPort(before, after, warn)
		w.warnOfCertificates(before, after, warn)
		w.warnOfListeners(before, after, warn)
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

// brokersOf returns the number of brokers that a spec asks for, within its autoscaler's limit.
func brokersOf(c *cluster, spec streamlinev1.StreamlineClusterSpec) (brokers int32, field string) {
	brokers, _ = enginechoice.For(c).Brokers(spec.Replicas)
	if scaling := spec.Autoscaling; scaling != nil && scaling.Enabled && scaling.MaxReplicas < brokers {
		return scaling.MaxReplicas, "spec.autoscaling.maxReplicas"
	}
	return brokers, "spec.replicas"
}

func warnOfBrokers(before, after *cluster, warn dryrun.Warn) {
	from, _ := brokersOf(before, before.Spec)
	if to, field := brokersOf(before, after.Spec); to < from {
		warn(dryrun.LowersReplication, "%s: the cluster goes from %d brokers to %d", field, from, to)
	}
	if from < 2 {
		return
	}
	if old := rackLabel(before); old != "" && old != rackLabel(after) {
		warn(dryrun.LowersReplication, "spec.rackAwareness: all replicas of a partition may be on nodes with the same %s",
			old)
	}
	if ptr.Deref(before.Spec.PodAntiAffinity, true) && !ptr.Deref(after.Spec.PodAntiAffinity, true) {
		warn(dryrun.LowersReplication, "spec.podAntiAffinity: all replicas of a partition may be on one node")
	}
}

// rackLabel returns the nodes' label over which a cluster is spread, or "".
func rackLabel(c *cluster) string {
	if !c.Spec.RackAwareness.Enabled {
		return ""
	}
	return resources.RackLabel(c)
}

// warnOfTopicDefaults compares the settings that a cluster gives a topic which has none of its own.
func (w warner) warnOfTopicDefaults(before, after *cluster, warn dryrun.Warn) {
	configMap := func(name string) dryrun.Edit[corev1.ConfigMap] {
		return w.configMaps(client.ObjectKey{Namespace: after.Namespace, Name: name})
	}
	from := settingsIn(before.Spec.Env, func(name string) *corev1.ConfigMap { return configMap(name).Before })
	to := settingsIn(after.Spec.Env, func(name string) *corev1.ConfigMap { return configMap(name).After })
	brokers, _ := brokersOf(before, after.Spec)
	defaults := defaultsOn(brokers)
	warnOfSettings(merged(defaults, from), merged(defaults, to), anyPolicy, "spec.env: the topics' default for ", warn)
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
	if access.AutoCreatesTopics(from) && !access.AutoCreatesTopics(to) && from.Authentication == to.Authentication {
		warn(dryrun.CutsClientsOff, "spec.autoCreateTopics: clients can no longer create a topic by using it")
	}
	warn.OfPolicySwitch(resources.HasNetworkPolicy(before), resources.HasNetworkPolicy(after))
}

func (w warner) warnOfListeners(before, after *cluster, warn dryrun.Warn) {
	find := func(c *cluster, name string) int {
		return slices.IndexFunc(c.Spec.Listeners, func(l streamlinev1.Listener) bool { return l.Name == name })
	}
	for _, old := range before.Spec.Listeners {
		if find(after, old.Name) < 0 {
			warn(dryrun.CutsClientsOff, "%s: removes the listener", listeners.Field(old.Name))
		}
	}
	for _, l := range after.Spec.Listeners {
		field := listeners.Field(l.Name)
		switch i := find(before, l.Name); {
		case i >= 0:
			w.warnOfListener(after, before.Spec.Listeners[i], l, warn)
		case l.Type == streamlinev1.ListenerInternal:
			warn(dryrun.OpensPort, "%s: opens a further port inside the Kubernetes cluster", field)
		default:
			warn(dryrun.OpensPort, "%s: opens the brokers to clients outside the Kubernetes cluster, at %s", field, l.Host)
		}
	}
}

// warnOfListener compares the fields of a listener that can be changed.
func (w warner) warnOfListener(c *cluster, before, after streamlinev1.Listener, warn dryrun.Warn) {
	field := listeners.Field(after.Name)
	from, to := netpolicy.AddressRanges(before.SourceRanges), netpolicy.AddressRanges(after.SourceRanges)
	if more, isWider := netpolicy.Beyond(to, from, ""); isWider {
		warn(dryrun.OpensPort, "%s.sourceRanges: the listener can be reached from %s", field, netpolicy.Describe(more))
	}
	if _, isNarrower := netpolicy.Beyond(from, to, ""); isNarrower {
		warn(dryrun.CutsClientsOff, "%s.sourceRanges: the listener can be reached only from %s",
			field, netpolicy.Describe(to))
	}
	if leavesGateway(c, before.Gateway, after.Gateway) {
		warn(dryrun.CutsClientsOff, "%s.gateway: clients that reach the present Gateway may have to move", field)
	}
	if ptr.Deref(after.TLS, true) && w.losesTrust(c, before.SecretName, after.SecretName) {
		warn(dryrun.CutsClientsOff, "%s: "+untrusted, field)
	}
}

// leavesGateway reports whether a listener's routes leave a Gateway, or one of that Gateway's listeners.
func leavesGateway(c *cluster, from, to *streamlinev1.ListenerGateway) bool {
	if from == nil || to == nil {
		return false
	}
	own := streamlinev1.Namespace(c.Namespace)
	return from.Name != to.Name || cmp.Or(from.Namespace, own) != cmp.Or(to.Namespace, own) ||
		to.SectionName != "" && to.SectionName != from.SectionName
}
