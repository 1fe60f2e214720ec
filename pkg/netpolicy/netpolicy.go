// Package netpolicy decides who may reach a pod's ports. It writes that decision as a NetworkPolicy, and describes it
// in words for status messages.
package netpolicy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Port says who may reach one port.
type Port struct {
	// Name is shown in messages.
	Name string
	// Number is the port on which the pods listen.
	Number int32
	// From lists who may connect. An empty list admits anyone.
	From Peers
	// RequiresLogin is true if the port serves only clients that authenticate.
	RequiresLogin bool
}

// Ports lists the ports of one resource's pods.
type Ports []Port

// groupByAccess groups the ports that admit the same peers and agree on whether clients must log in.
func (ports Ports) groupByAccess() []Ports {
	var groups []Ports
	for _, port := range ports {
		i := slices.IndexFunc(groups, func(group Ports) bool {
			return group[0].RequiresLogin == port.RequiresLogin && equality.Semantic.DeepEqual(group[0].From, port.From)
		})
		if i < 0 {
			groups = append(groups, Ports{port})
		} else {
			groups[i] = append(groups[i], port)
		}
	}
	return groups
}

// Rules returns the ingress rules that open each port to its own peers and to extraPeers. The rules give the ports by
// number, because not every network plugin supports named ports.
func (ports Ports) Rules(extraPeers Peers) []networkingv1.NetworkPolicyIngressRule {
	var rules []networkingv1.NetworkPolicyIngressRule
	for _, group := range ports.groupByAccess() {
		var rule networkingv1.NetworkPolicyIngressRule
		// A port with no peers admits anyone, so adding extraPeers would restrict it.
		if len(group[0].From) > 0 {
			rule.From = slices.Concat(group[0].From, extraPeers)
		}
		for _, port := range group {
			number := intstr.FromInt32(port.Number)
			rule.Ports = append(rule.Ports, networkingv1.NetworkPolicyPort{Protocol: new(corev1.ProtocolTCP), Port: &number})
		}
		rules = append(rules, rule)
	}
	return rules
}

// Policy returns a NetworkPolicy under which the pods with podLabels accept only the connections that the rules allow.
func Policy(
	metadata metav1.ObjectMeta, podLabels labels.Set, rules ...networkingv1.NetworkPolicyIngressRule,
) *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{
		TypeMeta:   metav1.TypeMeta{APIVersion: "networking.k8s.io/v1", Kind: "NetworkPolicy"},
		ObjectMeta: metadata,
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: metav1.LabelSelector{MatchLabels: podLabels},
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress:     rules,
		},
	}
}
