package resources

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// network starts with the Service of the cluster's name, as a SemanticRouter does. Whichever of two namesakes gets it
// gets the rest too.
func (d *drawing) network() error {
	forClients := engine.KafkaPorts(d.port, d.Policy)
	d.add(&corev1.Service{ObjectMeta: d.metadata(d.Name), Spec: corev1.ServiceSpec{
		Selector: d.selector(), Ports: workload.ServicePorts(forClients...),
	}})
	login := d.Policy.Restricts() && !d.LetsStrangersIn
	for _, p := range forClients {
		d.plan.Ports = append(d.plan.Ports, netpolicy.Port{Name: p.Name, Number: p.ContainerPort, From: d.clients(login), Login: login})
	}
	published := workload.ServicePorts(forClients...)
	var within []networkingv1.NetworkPolicyIngressRule
	if engine.IsKafka(d.StreamlineCluster) {
		// A service mesh carries only the ports that a Service names.
		published = append(published, innerPort("internal", access.PeerPort), innerPort("quorum", engine.QuorumPort))
		within = d.peerRules()
	} else if d.hasMetrics() {
		metrics := corev1.ContainerPort{Name: "metrics", ContainerPort: engine.MetricsPort, Protocol: corev1.ProtocolTCP}
		published = append(published, workload.ServicePorts(metrics)...)
		d.plan.Ports = append(d.plan.Ports, netpolicy.Port{Name: metrics.Name, Number: engine.MetricsPort, From: d.Site.Scrapers()})
	}
	if HasPolicy(d.StreamlineCluster) {
		rules := slices.Concat(within, d.plan.Ports.Rules(netpolicy.Controllers(d.Site.Namespace)))
		d.add(netpolicy.Policy(d.metadata(d.Name), d.selector(), rules...))
	}
	d.add(&corev1.Service{ObjectMeta: d.metadata(names.Headless(d.StreamlineCluster)), Spec: corev1.ServiceSpec{
		ClusterIP: corev1.ClusterIPNone, PublishNotReadyAddresses: true, Selector: d.selector(), Ports: published,
	}})
	return netpolicy.Check("spec.networkPolicy.from", d.Spec.NetworkPolicy.From)
}

// HasPolicy reports whether a cluster asks for a NetworkPolicy.
func HasPolicy(c *streamlinev1.StreamlineCluster) bool {
	return ptr.Deref(c.Spec.NetworkPolicy.Enabled, true)
}

// clients returns who may reach the ports for clients.
func (d *drawing) clients(login bool) netpolicy.Peers {
	if from := d.Spec.NetworkPolicy.From; len(from) > 0 || login {
		return from
	}
	return netpolicy.OwnNamespace()
}

func innerPort(name string, number int32) corev1.ServicePort {
	return corev1.ServicePort{
		Name: name, Protocol: corev1.ProtocolTCP, AppProtocol: new("tcp"), Port: number, TargetPort: intstr.FromInt32(number),
	}
}

// peerRules open the inner ports to the brokers, and one of them to the controller. Both also ask for a certificate.
func (d *drawing) peerRules() []networkingv1.NetworkPolicyIngressRule {
	brokers := netpolicy.Peers{{PodSelector: &metav1.LabelSelector{MatchLabels: d.selector()}}}
	return netpolicy.Ports{
		{Number: engine.QuorumPort, From: brokers},
		{Number: access.PeerPort, From: slices.Concat(brokers, netpolicy.Controllers(d.Site.Namespace))},
	}.Rules(nil)
}
