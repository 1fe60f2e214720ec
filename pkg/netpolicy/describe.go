package netpolicy

import (
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// String names the ports, as in "port 9092 (kafka)".
func (ports Ports) String() string {
	var names []string
	for _, port := range ports {
		names = append(names, fmt.Sprintf("%d (%s)", port.Number, port.Name))
	}
	if len(ports) == 1 {
		return "port " + names[0]
	}
	return "ports " + strings.Join(names, ", ")
}

// Describe says in words whom the peers admit, as in "this namespace and the addresses 10.0.0.0/8".
func Describe(peers Peers) string {
	if len(peers) == 0 {
		return "anywhere"
	}
	var phrases []string
	for _, peer := range peers {
		switch {
		case peer.IPBlock != nil && len(peer.IPBlock.Except) > 0:
			phrases = append(phrases, "a part of the addresses "+peer.IPBlock.CIDR)
		case peer.IPBlock != nil:
			phrases = append(phrases, "the addresses "+peer.IPBlock.CIDR)
		case isEmpty(peer.PodSelector):
			phrases = append(phrases, describeNamespaces(peer.NamespaceSelector))
		default:
			pods := metav1.FormatLabelSelector(peer.PodSelector)
			phrases = append(phrases, fmt.Sprintf("pods with %s in %s", pods, describeNamespaces(peer.NamespaceSelector)))
		}
	}
	return strings.Join(phrases, " and ")
}

func describeNamespaces(selector *metav1.LabelSelector) string {
	if selector == nil {
		return "this namespace"
	}
	if isEmpty(selector) {
		return "any namespace"
	}
	// A selector that tests nothing but the namespace's name is given as a list of names.
	if len(selector.MatchLabels)+len(selector.MatchExpressions) == 1 {
		if name := selector.MatchLabels[corev1.LabelMetadataName]; name != "" {
			return "the namespace " + name
		}
		for _, expression := range selector.MatchExpressions {
			if expression.Key == corev1.LabelMetadataName && expression.Operator == metav1.LabelSelectorOpIn {
				return "the namespaces " + strings.Join(expression.Values, ", ")
			}
		}
	}
	return "namespaces with " + metav1.FormatLabelSelector(selector)
}

func isEmpty(selector *metav1.LabelSelector) bool {
	return selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0
}

// UpgradeNote warns that an upgrade limits some of the ports to their own namespace, and quotes a NetworkPolicy that
// keeps clients in another namespace connected. It returns "" if no port is limited to its own namespace.
func (ports Ports) UpgradeNote(owner metav1.Object, podLabels labels.Set) string {
	var limited Ports
	for _, port := range ports {
		if equality.Semantic.DeepEqual(port.From, OwnNamespace()) {
			limited = append(limited, port)
		}
	}
	if len(limited) == 0 {
		return ""
	}
	rules := limited.Rules(nil)
	for i := range rules {
		rules[i].From = Peers{{NamespaceSelector: namespaceNamed("CLIENT-NAMESPACE")}}
	}
	metadata := metav1.ObjectMeta{Namespace: owner.GetNamespace(), Name: owner.GetName() + "-clients"}
	policy, _ := json.Marshal(Policy(metadata, podLabels, rules...)) // An API type always encodes.
	return fmt.Sprintf("%s will admit only its own namespace; for clients elsewhere, first apply this policy, "+
		"with their namespace in it: %s", limited, policy)
}
