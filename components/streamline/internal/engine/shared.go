package engine

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
)

// OfClaim returns the name of the engine that wrote a claim, or "" if no cluster has had the claim. Release 0.1 named
// the engine only on Kafka's claims.
func OfClaim(claim *corev1.PersistentVolumeClaim) string {
	name := claim.Annotations[streamlinev1.EngineAnnotation]
	if kind, _ := apply.AnnotatedOwner(claim); kind == "StreamlineCluster" {
		return cmp.Or(name, streamlinev1.EngineStreamline)
	}
	return name
}

// CheckClaim returns an error for a claim that another engine than the named one wrote.
func CheckClaim(claim *corev1.PersistentVolumeClaim, name string) error {
	if wrote := OfClaim(claim); wrote != "" && wrote != name {
		return fmt.Errorf("spec.engine: the claim %s has the records of the engine %s; "+
			"give the cluster another name, or delete the claim", claim.Name, wrote)
	}
	return nil
}

// WaitingForDeletion is the state of a rollout that waits for a person to delete a pod.
func WaitingForDeletion(pod string) conditions.State {
	return conditions.Stalled(streamlinev1.ReasonWaitingForDeletion,
		"spec.updateStrategy.type is OnDelete, so a change waits until the pod %s is deleted", pod)
}

// CertificateOf returns what a cluster's status shows of a policy's server certificate, or nil if it has none.
func CertificateOf(policy *access.Policy) *streamlinev1.Certificate {
	if policy.TLS == nil {
		return nil
	}
	leaf := policy.TLS.Server.Leaf()
	return &streamlinev1.Certificate{SerialNumber: leaf.SerialNumber.Text(16), NotAfter: metav1.NewTime(leaf.NotAfter)}
}
