// Package netpolicy decides who may reach a pod's ports, writes that as a NetworkPolicy, and says it in words.
package netpolicy

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Peers lists who may connect. An empty list admits anyone, as in a NetworkPolicy.
type Peers = []networkingv1.NetworkPolicyPeer

// OwnNamespace admits the pods in the policy's namespace.
func OwnNamespace() Peers { return Peers{{PodSelector: &metav1.LabelSelector{}}} }

func namespaceNamed(name string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: labels.Set{corev1.LabelMetadataName: name}}
}

// Controllers admits Kingpost's own pods. It names their namespace, since any tenant can give a pod their labels.
func Controllers(home string) Peers {
	pods := &metav1.LabelSelector{MatchLabels: labels.Set{"app.kubernetes.io/name": "kingpost"}}
	return Peers{{NamespaceSelector: namespaceNamed(home), PodSelector: pods}}
}

// Scrapers returns who may read metrics, from the Platform's monitoring.from. home is Kingpost's namespace, which is
// also what a peer with no namespace means there.
func Scrapers(from Peers, home string) Peers {
	if len(from) == 0 {
		named := metav1.LabelSelectorRequirement{
			Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpIn,
			Values: []string{home, "monitoring", "openshift-monitoring", "openshift-user-workload-monitoring"},
		}
		return Peers{
			{NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{named}}},
			{NamespaceSelector: &metav1.LabelSelector{MatchLabels: labels.Set{"metrics": "enabled"}}},
		}
	}
	peers := slices.Clone(from)
	for i, peer := range peers {
		if peer.IPBlock == nil && peer.NamespaceSelector == nil {
			peers[i].NamespaceSelector = namespaceNamed(home)
		}
	}
	return peers
}

// Port says who may reach one port.
type Port struct {
	// Name is for people, and Number the one on which the pods listen.
	Name   string
	Number int32
	From   Peers
	// Login means that the port serves only clients that prove who they are.
	Login bool
}

// Ports are those of one resource's pods.
type Ports []Port

// grouped puts together the ports that admit the same clients on the same terms.
func (ports Ports) grouped() (groups []Ports) {
	for _, port := range ports {
		i := slices.IndexFunc(groups, func(group Ports) bool {
			return group[0].Login == port.Login && equality.Semantic.DeepEqual(group[0].From, port.From)
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], port)
	}
	return groups
}

// Rules opens the ports. It goes by number, since not every network plugin knows names. The peers in also may reach
// each of the ports too.
func (ports Ports) Rules(also Peers) (rules []networkingv1.NetworkPolicyIngressRule) {
	for _, group := range ports.grouped() {
		var rule networkingv1.NetworkPolicyIngressRule
		if len(group[0].From) > 0 {
			rule.From = slices.Concat(group[0].From, also)
		}
		for _, port := range group {
			number := intstr.FromInt32(port.Number)
			rule.Ports = append(rule.Ports, networkingv1.NetworkPolicyPort{Protocol: new(corev1.ProtocolTCP), Port: &number})
		}
		rules = append(rules, rule)
	}
	return rules
}

// Policy returns one that admits to some pods only what the rules do.
func Policy(
	metadata metav1.ObjectMeta, pods labels.Set, rules ...networkingv1.NetworkPolicyIngressRule,
) *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{
		TypeMeta:   metav1.TypeMeta{APIVersion: "networking.k8s.io/v1", Kind: "NetworkPolicy"},
		ObjectMeta: metadata,
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: metav1.LabelSelector{MatchLabels: pods},
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress:     rules,
		},
	}
}

// Check says what the API server would refuse in a list of peers. field is its path.
func Check(field string, peers Peers) error {
	for i, peer := range peers {
		if err := checkPeer(peer); err != nil {
			return fmt.Errorf("%s[%d]: %w", field, i, err)
		}
	}
	return nil
}

func checkPeer(peer networkingv1.NetworkPolicyPeer) error {
	if selects := peer.PodSelector != nil || peer.NamespaceSelector != nil; selects == (peer.IPBlock != nil) {
		return errors.New("give either an ipBlock, or a namespaceSelector, a podSelector or both")
	}
	if peer.IPBlock == nil {
		_, namespacesErr := metav1.LabelSelectorAsSelector(peer.NamespaceSelector)
		_, podsErr := metav1.LabelSelectorAsSelector(peer.PodSelector)
		return cmp.Or(namespacesErr, podsErr)
	}
	whole, err := netip.ParsePrefix(peer.IPBlock.CIDR)
	if err != nil {
		return fmt.Errorf("ipBlock.cidr: %q is not a range such as 10.0.0.0/8", peer.IPBlock.CIDR)
	}
	for _, text := range peer.IPBlock.Except {
		if part, err := netip.ParsePrefix(text); err != nil || part.Bits() <= whole.Bits() || !whole.Contains(part.Addr()) {
			return fmt.Errorf("ipBlock.except: %q is not a part of %s", text, whole)
		}
	}
	return nil
}

// Admits reports whether peers from Scrapers select a pod, given its labels and those of its namespace.
func Admits(peers Peers, namespace, pod labels.Set) bool {
	selects := func(selector *metav1.LabelSelector, set labels.Set) bool {
		parsed, err := metav1.LabelSelectorAsSelector(selector)
		return selector == nil || err == nil && parsed.Matches(set)
	}
	return slices.ContainsFunc(peers, func(peer networkingv1.NetworkPolicyPeer) bool {
		return peer.IPBlock == nil && selects(peer.NamespaceSelector, namespace) && selects(peer.PodSelector, pod)
	})
}
