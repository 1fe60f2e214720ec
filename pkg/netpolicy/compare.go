package netpolicy

import (
	"cmp"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
)

// PeersByPort returns who may reach each port that a policy opens by its number.
func PeersByPort(policy *networkingv1.NetworkPolicy) map[int32]Peers {
	byPort := map[int32]Peers{}
	for _, rule := range policy.Spec.Ingress {
		for _, port := range rule.Ports {
			if port.Port == nil || port.Port.IntVal == 0 {
				continue
			}
			switch others, isOpen := byPort[port.Port.IntVal]; {
			case len(rule.From) == 0:
				byPort[port.Port.IntVal] = nil
			case !isOpen || len(others) > 0:
				byPort[port.Port.IntVal] = slices.Concat(others, rule.From)
			}
		}
	}
	return byPort
}

// ControllersNamespace returns the namespace in which a policy admits Kingpost's controllers, or "".
func ControllersNamespace(policy *networkingv1.NetworkPolicy) string {
	for _, rule := range policy.Spec.Ingress {
		for _, peer := range rule.From {
			name := ptr.Deref(peer.NamespaceSelector, metav1.LabelSelector{}).MatchLabels[corev1.LabelMetadataName]
			if equality.Semantic.DeepEqual(Peers{peer}, Controllers(name)) {
				return name
			}
		}
	}
	return ""
}

// Beyond returns those of some peers that may admit a client whom others do not, in a policy in the given namespace.
// admitsMore is false if there are none. As everywhere, an empty list stands for anyone.
func Beyond(peers, others Peers, namespace string) (more Peers, admitsMore bool) {
	if len(others) == 0 || len(peers) == 0 {
		return nil, len(others) > 0
	}
	// Most peers are in both lists. They are found by their text, so that a long list is not compared pair by pair.
	inOthers := sets.New[string]()
	for _, other := range others {
		inOthers.Insert(other.String())
	}
	for _, peer := range peers {
		includesPeer := func(other networkingv1.NetworkPolicyPeer) bool { return includes(other, peer, namespace) }
		if !inOthers.Has(peer.String()) && !slices.ContainsFunc(others, includesPeer) {
			more = append(more, peer)
		}
	}
	return more, len(more) > 0
}

// AddressRanges returns peers that admit some ranges of addresses.
func AddressRanges(ranges []string) (peers Peers) {
	for _, cidr := range ranges {
		peers = append(peers, networkingv1.NetworkPolicyPeer{IPBlock: &networkingv1.IPBlock{CIDR: cidr}})
	}
	return peers
}

// includes reports whether one peer surely admits every client that another admits.
func includes(wide, narrow networkingv1.NetworkPolicyPeer, namespace string) bool {
	if wide.IPBlock != nil || narrow.IPBlock != nil {
		return wide.IPBlock != nil && narrow.IPBlock != nil && includesBlock(wide.IPBlock, narrow.IPBlock)
	}
	own := namespaceNamed(namespace)
	return SelectsAllOf(cmp.Or(wide.NamespaceSelector, own), cmp.Or(narrow.NamespaceSelector, own)) &&
		SelectsAllOf(wide.PodSelector, narrow.PodSelector)
}

func includesBlock(wide, narrow *networkingv1.IPBlock) bool {
	outer, outerErr := netip.ParsePrefix(wide.CIDR)
	inner, innerErr := netip.ParsePrefix(narrow.CIDR)
	if outerErr != nil || innerErr != nil {
		return equality.Semantic.DeepEqual(wide, narrow)
	}
	leavesOutMore := func(except string) bool {
		part, _ := netip.ParsePrefix(except) // An invalid range overlaps none.
		return part.Overlaps(inner) && !slices.Contains(narrow.Except, except)
	}
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr()) &&
		!slices.ContainsFunc(wide.Except, leavesOutMore)
}

// SelectsAllOf reports whether one selector surely matches all that another matches. Nil matches everything.
func SelectsAllOf(wide, narrow *metav1.LabelSelector) bool {
	given := requirementsOf(narrow)
	for _, needed := range requirementsOf(wide) {
		if !slices.ContainsFunc(given, func(r labels.Requirement) bool { return implies(r, needed) }) {
			return false
		}
	}
	return true
}

// requirementsOf returns none for an invalid selector, which the resource's controller refuses.
func requirementsOf(selector *metav1.LabelSelector) labels.Requirements {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil {
		return nil
	}
	requirements, _ := parsed.Requirements()
	return requirements
}

// implies reports whether all labels that meet one requirement surely meet another.
func implies(given, needed labels.Requirement) bool {
	if given.Operator() != selection.Equals && given.Operator() != selection.In || given.Key() != needed.Key() {
		return given.Equal(needed)
	}
	fails := func(value string) bool { return !needed.Matches(labels.Set{given.Key(): value}) }
	return !slices.ContainsFunc(given.ValuesUnsorted(), fails)
}
