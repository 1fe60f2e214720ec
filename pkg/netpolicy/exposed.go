package netpolicy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// Report sets the condition Exposed. enabled is false for a resource that asks for no NetworkPolicy, and applied is
// true once the one that it asks for is known to be in place.
func (ports Ports) Report(status *common.Status, generation int64, enabled, applied bool) {
	if enabled && !applied {
		conditions.FlagUnknown(status, generation, common.ConditionExposed, conditions.Ready(common.ReasonPolicyNotApplied,
			"the NetworkPolicy is not known to be as the spec asks, so look there for who may connect"))
		return
	}
	var sentences []string
	exposed := false
	for _, group := range ports.grouped() {
		from, terms := group[0].From, "with no login"
		if !enabled {
			from = nil
		}
		if group[0].Login {
			terms = "with a login"
		}
		exposed = exposed || !group[0].Login && admitsAll(from)
		sentences = append(sentences, fmt.Sprintf("%s can be reached %s from %s", group, terms, Describe(from)))
	}
	why := conditions.Ready(common.ReasonRestricted, "%s", strings.Join(sentences, "; "))
	if exposed {
		why.Reason = "OpenWithNoLogin"
	}
	conditions.Flag(status, generation, common.ConditionExposed, exposed, why)
}

// ReportUnlessKnown is Report for pods whose spec was refused. What was last said of their policy still holds.
func ReportUnlessKnown(status *common.Status, generation int64) {
	if meta.FindStatusCondition(status.Conditions, common.ConditionExposed) == nil {
		Ports{}.Report(status, generation, true, false)
	}
}

// String names the ports, as in "port 9092 (kafka)".
func (ports Ports) String() string {
	var words []string
	for _, port := range ports {
		words = append(words, fmt.Sprintf("%d (%s)", port.Number, port.Name))
	}
	if len(ports) == 1 {
		return "port " + words[0]
	}
	return "ports " + strings.Join(words, ", ")
}

func isEmpty(selector *metav1.LabelSelector) bool {
	return selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0
}

// admitsAll counts a peer that asks only for a pod's labels in any namespace, since a tenant chooses those.
func admitsAll(peers Peers) bool {
	return len(peers) == 0 || slices.ContainsFunc(peers, func(peer networkingv1.NetworkPolicyPeer) bool {
		return peer.NamespaceSelector != nil && isEmpty(peer.NamespaceSelector) ||
			peer.IPBlock != nil && strings.HasSuffix(peer.IPBlock.CIDR, "/0")
	})
}

// Describe says who some peers are.
func Describe(peers Peers) string {
	if len(peers) == 0 {
		return "anywhere"
	}
	var words []string
	for _, peer := range peers {
		switch {
		case peer.IPBlock != nil && len(peer.IPBlock.Except) > 0:
			words = append(words, "a part of the addresses "+peer.IPBlock.CIDR)
		case peer.IPBlock != nil:
			words = append(words, "the addresses "+peer.IPBlock.CIDR)
		case isEmpty(peer.PodSelector):
			words = append(words, describeNamespaces(peer.NamespaceSelector))
		default:
			pods := metav1.FormatLabelSelector(peer.PodSelector)
			words = append(words, fmt.Sprintf("pods with %s in %s", pods, describeNamespaces(peer.NamespaceSelector)))
		}
	}
	return strings.Join(words, " and ")
}

func describeNamespaces(selector *metav1.LabelSelector) string {
	switch {
	case selector == nil:
		return "this namespace"
	case isEmpty(selector):
		return "any namespace"
	case len(selector.MatchLabels)+len(selector.MatchExpressions) > 1:
	case selector.MatchLabels[corev1.LabelMetadataName] != "":
		return "the namespace " + selector.MatchLabels[corev1.LabelMetadataName]
	case len(selector.MatchExpressions) == 1:
		only := selector.MatchExpressions[0]
		if only.Key == corev1.LabelMetadataName && only.Operator == metav1.LabelSelectorOpIn {
			return "the namespaces " + strings.Join(only.Values, ", ")
		}
	}
	return "namespaces with " + metav1.FormatLabelSelector(selector)
}

// UpgradeNote says which ports for clients an upgrade closes, with a policy that keeps clients elsewhere connected.
// It is empty if none of them is limited to its own namespace.
func (ports Ports) UpgradeNote(owner metav1.Object, pods labels.Set) string {
	var closed Ports
	for _, port := range ports {
		if equality.Semantic.DeepEqual(port.From, OwnNamespace()) {
			closed = append(closed, port)
		}
	}
	if len(closed) == 0 {
		return ""
	}
	rules := closed.Rules(nil)
	for i := range rules {
		rules[i].From = Peers{{NamespaceSelector: namespaceNamed("CLIENT-NAMESPACE")}}
	}
	metadata := metav1.ObjectMeta{Namespace: owner.GetNamespace(), Name: owner.GetName() + "-clients"}
	policy, _ := json.Marshal(Policy(metadata, pods, rules...)) // An API type always encodes.
	return fmt.Sprintf("%s will admit only its own namespace; for clients elsewhere, first apply this policy, "+
		"with their namespace in it: %s", closed, policy)
}
