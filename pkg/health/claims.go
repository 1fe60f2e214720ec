package health

import (
	"fmt"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

var (
	mentionsVolume      = regexp.MustCompile(`(?i)volume`)
	missingStorageClass = regexp.MustCompile(`^storageclass\S* "[^"]*" not found`)
)

// ClaimNames returns the names of the PersistentVolumeClaims that a pod mounts.
func ClaimNames(pod *corev1.Pod) (names []string) {
	for _, volume := range pod.Spec.Volumes {
		switch {
		case volume.PersistentVolumeClaim != nil:
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		case volume.Ephemeral != nil:
			names = append(names, pod.Name+"-"+volume.Name)
		}
	}
	return names
}

// claimsOf returns the pod's claims that are among the evidence.
func claimsOf(pod *corev1.Pod, evidence Evidence) []*corev1.PersistentVolumeClaim {
	var claims []*corev1.PersistentVolumeClaim
	for _, name := range ClaimNames(pod) {
		hasName := func(c corev1.PersistentVolumeClaim) bool { return c.Name == name }
		if i := slices.IndexFunc(evidence.Claims, hasName); i >= 0 {
			claims = append(claims, &evidence.Claims[i])
		}
	}
	return claims
}

// describeVolumeNodes returns clauses that name the nodes for which a pod's volumes were made. The scheduler's own
// message only counts the nodes that do not fit.
func describeVolumeNodes(pod *corev1.Pod, evidence Evidence) string {
	var clauses string
	for _, claim := range claimsOf(pod, evidence) {
		if node := claim.Annotations[selectedNodeAnnotation]; node != "" {
			clauses += fmt.Sprintf("; the volume of claim %s was made for the node %s", claim.Name, node)
		}
	}
	return clauses
}

// provisioningFailure returns the Event message that says why a claim gets no volume, or "".
func provisioningFailure(claim *corev1.PersistentVolumeClaim, evidence Evidence) string {
	message := evidence.warningMessage(claim, provisionerFailed)
	if missingStorageClass.MatchString(message) && claim.Annotations[provisionerAnnotation] != "" {
		return "" // The claim names its provisioner, so its storage class has been created since that Event.
	}
	return message
}

// unboundClaim names the claim that holds a pod back, and says why it is not bound. The scheduler would only say that
// some claim is unbound, or would say nothing.
func unboundClaim(pod *corev1.Pod, evidence Evidence) conditions.State {
	scheduled := podCondition(pod, corev1.PodScheduled)
	for _, claim := range claimsOf(pod, evidence) {
		if claim.Status.Phase != corev1.ClaimPending {
			continue
		}
		state := conditions.Reconciling(common.ReasonClaimUnbound, "claim %s is not bound: ", claim.Name)
		failure := provisioningFailure(claim, evidence)
		class := ptr.Deref(claim.Spec.StorageClassName, "")
		switch {
		case failure != "":
			state.Message += failure
			if missingStorageClass.MatchString(failure) {
				state.Level = conditions.LevelStalled
			}
		case scheduled.Status == corev1.ConditionFalse && !mentionsVolume.MatchString(scheduled.Message):
			continue // The claim waits for the pod to be scheduled, and scheduling fails for another cause.
		case class == "":
			state.Message += "it has no storage class, and no volume matches it"
		default:
			state.Message += "storage class " + class + " has not provided a volume"
		}
		return state
	}
	return conditions.State{}
}
