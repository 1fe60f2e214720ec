package officer

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"kingpost.io/kingpost/pkg/netpolicy"
)

// otlpPort must match the Service's port in packaging.yaml.
const otlpPort = 4318

// officerPods must match the selector of the officer's Deployment.
var officerPods = labels.Set{"app.kubernetes.io/name": "kingpost", "app.kubernetes.io/component": "traefik-officer"}

// pushPolicy returns the NetworkPolicy that opens the port for OTLP to the pods of the sources, and to the stand-bys,
// which pass batches on to the leader. It runs in the manager.
func pushPolicy(sources []pushedSource, operatorNamespace string) *networkingv1.NetworkPolicy {
	from := netpolicy.Peers{{PodSelector: &metav1.LabelSelector{MatchLabels: officerPods}}}
	for _, s := range sources {
		from = append(from, networkingv1.NetworkPolicyPeer{
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: labels.Set{corev1.LabelMetadataName: s.namespace}},
			PodSelector:       s.pods,
		})
	}
	metadata := metav1.ObjectMeta{Namespace: operatorNamespace, Name: officerName + "-otlp", Labels: officerPods}
	return netpolicy.Policy(metadata, officerPods, netpolicy.Ports{{Number: otlpPort, From: from}}.Rules(nil)...)
}
