package streamline

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	reasonClusteringUnsupported = "ClusteringUnsupported"
	reasonClaimDiffers          = "ClaimDiffers"
)

// report fills in the status from what was seen, and returns the verdict.
func report(c *streamlinev1.StreamlineCluster, seen apply.Result, claim *corev1.PersistentVolumeClaim) conditions.State {
	status := &c.Status
	status.Replicas, status.ReadyReplicas, status.BrokerEndpoints = 0, 0, nil
	for _, set := range apply.Find[*appsv1.StatefulSet](seen) {
		status.Replicas, status.ReadyReplicas = set.Status.Replicas, set.Status.ReadyReplicas
	}
	if status.ReadyReplicas > 0 {
		status.BrokerEndpoints = []string{fmt.Sprintf("%s-0.%s.%s.svc:%d", c.Name, headlessName(c), c.Namespace, kafkaPort.ContainerPort)}
	}

	state := seen.State
	if state.IsReady() {
		state = conditions.Ready("Running", "the broker listens on port %d", kafkaPort.ContainerPort)
	}
	// Degraded tells of a shortfall at once; Ready tells of it when there is no more urgent cause to give.
	shortfall := shortfallOf(c, claim)
	conditions.Flag(&status.Status, c.Generation, "Degraded", !shortfall.IsReady(), shortfall)
	if state.IsReady() {
		state = state.Or(shortfall)
	}
	workload.Report(&status.Status, c.Generation, status.ReadyReplicas, state)
	return state
}

// shortfallOf says what the spec asks for that a running broker would still not give. A claim that an earlier cluster
// of this name left behind keeps its size and class.
func shortfallOf(c *streamlinev1.StreamlineCluster, claim *corev1.PersistentVolumeClaim) conditions.State {
	if asked := ptr.Deref(c.Spec.Replicas, 1); asked > brokers {
		return conditions.Stalled(reasonClusteringUnsupported,
			"spec.replicas is %d, but the Streamline broker cannot replicate, so only one runs; set it to 1", asked)
	}
	if want, err := claimSpec(c); err == nil && claim != nil {
		if class := ptr.Deref(claim.Spec.StorageClassName, ""); ptr.Deref(want.StorageClassName, class) != class {
			return conditions.Stalled(reasonClaimDiffers,
				"spec.storage.storageClassName is %q, but the existing claim %s has the class %q", *want.StorageClassName, claim.Name, class)
		}
		if size, asked := claim.Spec.Resources.Requests.Storage(), want.Resources.Requests.Storage(); size.Cmp(*asked) < 0 {
			return conditions.Stalled(reasonClaimDiffers, "spec.storage.size is %s, but the existing claim %s has %s; expand the claim", asked, claim.Name, size)
		}
	}
	return conditions.Ready("AsSpecified", "the broker can do all that the spec asks")
}

func setPhase(c *streamlinev1.StreamlineCluster, state conditions.State) {
	phase := &c.Status.Phase
	switch {
	case c.DeletionTimestamp != nil:
		*phase = streamlinev1.PhaseTerminating
	case state.IsReady() || state.Reason == reasonClusteringUnsupported || state.Reason == reasonClaimDiffers:
		*phase = streamlinev1.PhaseRunning
	case state.IsStalled():
		*phase = streamlinev1.PhaseFailed
	case c.Generation > 1 && (*phase == streamlinev1.PhaseUpgrading || *phase == streamlinev1.PhaseRunning && c.Status.ReadyReplicas > 0):
		// Only a rollout starts while the broker is still ready. A broker that went down by itself is Pending.
		*phase = streamlinev1.PhaseUpgrading
	default:
		*phase = streamlinev1.PhasePending
	}
}
