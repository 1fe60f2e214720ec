package netpolicy

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// Peers lists who may connect. An empty list admits anyone, as in a NetworkPolicy.
type Peers = []networkingv1.NetworkPolicyPeer

// OwnNamespace returns peers that admit every pod in the policy's namespace.
func OwnNamespace() Peers { return Peers{{PodSelector: &metav1.LabelSelector{}}} }

func namespaceNamed(name string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: labels.Set{corev1.LabelMetadataName: name}}
}

// Controllers returns peers that admit Kingpost's own pods. The peers name Kingpost's namespace too, because any tenant
// can give a pod the same labels.
func Controllers(kingpostNamespace string) Peers {
	pods := &metav1.LabelSelector{MatchLabels: labels.Set{"app.kubernetes.io/name": "kingpost"}}
	return Peers{{NamespaceSelector: namespaceNamed(kingpostNamespace), PodSelector: pods}}
}

// Scrapers returns the peers that may read metrics, given the Platform's spec.monitoring.from. In that field, a peer
// that selects pods but no namespace means pods in Kingpost's namespace.
func Scrapers(from Peers, kingpostNamespace string) Peers {
	if len(from) == 0 {
		return defaultScrapers(kingpostNamespace)
	}
	peers := slices.Clone(from)
	for i, peer := range peers {
		if peer.IPBlock == nil && peer.NamespaceSelector == nil {
			peers[i].NamespaceSelector = namespaceNamed(kingpostNamespace)
		}
	}
	return peers
}

func defaultScrapers(kingpostNamespace string) Peers {
	byName := metav1.LabelSelectorRequirement{
		Key:      corev1.LabelMetadataName,
		Operator: metav1.LabelSelectorOpIn,
		Values:   []string{kingpostNamespace, "monitoring", "openshift-monitoring", "openshift-user-workload-monitoring"},
	}
	byLabel := labels.Set{platformv1.MetricsNamespaceLabel: platformv1.MetricsNamespaceEnabled}
	return Peers{
		{NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{byName}}},
		{NamespaceSelector: &metav1.LabelSelector{MatchLabels: byLabel}},
	}
}

// Admits reports whether peers from Scrapers select a pod, given the labels of the pod and of its namespace. It ignores
// address ranges, because it does not know the pod's address.
func Admits(peers Peers, namespaceLabels, podLabels labels.Set) bool {
	return slices.ContainsFunc(peers, func(peer networkingv1.NetworkPolicyPeer) bool {
		return peer.IPBlock == nil && selects(peer.NamespaceSelector, namespaceLabels) && selects(peer.PodSelector, podLabels)
	})
}

// selects reports whether a peer's selector matches. An absent selector matches anything, and an invalid one nothing.
func selects(selector *metav1.LabelSelector, set labels.Set) bool {
	if selector == nil {
		return true
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(set)
}

// Check returns an error for the first peer that the API server would refuse in a NetworkPolicy. field is the path of
// the list in the user's spec.
func Check(field string, peers Peers) error {
	for i, peer := range peers {
		if err := checkPeer(peer); err != nil {
			return fmt.Errorf("%s[%d]: %w", field, i, err)
		}
	}
	return nil
}

func checkPeer(peer networkingv1.NetworkPolicyPeer) error {
	hasSelector := peer.PodSelector != nil || peer.NamespaceSelector != nil
	hasIPBlock := peer.IPBlock != nil
	if hasSelector == hasIPBlock {
		return errors.New("give either an ipBlock, or a namespaceSelector, a podSelector or both")
	}
	if hasIPBlock {
		return checkIPBlock(peer.IPBlock)
	}
	_, namespacesErr := metav1.LabelSelectorAsSelector(peer.NamespaceSelector)
	_, podsErr := metav1.LabelSelectorAsSelector(peer.PodSelector)
	return cmp.Or(namespacesErr, podsErr)
}

func checkIPBlock(block *networkingv1.IPBlock) error {
	whole, err := netip.ParsePrefix(block.CIDR)
	if err != nil {
		return fmt.Errorf("ipBlock.cidr: %q is not a range such as 10.0.0.0/8", block.CIDR)
	}
	for _, except := range block.Except {
		part, err := netip.ParsePrefix(except)
		if err != nil || part.Bits() <= whole.Bits() || !whole.Contains(part.Addr()) {
			return fmt.Errorf("ipBlock.except: %q is not a part of %s", except, whole)
		}
	}
	return nil
}
