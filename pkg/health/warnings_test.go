package health

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/pkg/conditions"
)

func healthWithEvent(pod corev1.Pod, claims []corev1.PersistentVolumeClaim, event corev1.Event) conditions.State {
	var warnings Warnings
	if warning, useful := WarningFromEvent(&event); useful {
		warnings = warnings.With(warning)
	}
	return Of(deploymentWith(appsv1.DeploymentStatus{ObservedGeneration: 2}),
		Evidence{Pods: []corev1.Pod{pod}, Claims: claims, Warnings: func(metav1.Object) Warnings { return warnings }})
}

func TestAWarningCountsOnlyWhileThePodIsAtItsStep(t *testing.T) {
	creating := podWith(corev1.ContainerStatus{State: waiting("ContainerCreating", "")})
	running := podWith(corev1.ContainerStatus{State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}})
	backingOff := podWith(corev1.ContainerStatus{State: waiting("ImagePullBackOff", `Back-off pulling image "x:1"`)})
	mount := corev1.Event{Reason: "FailedMount", Message: `(combined from similar events): secret "s" not found`}
	probe := corev1.Event{Reason: "Unhealthy", Count: 3, Message: "Readiness probe failed: 500\nthe page"}
	noCause := conditions.Reconciling("RollingOut", "0 of 1 pods have the current spec")
	for _, tc := range []struct {
		pod   corev1.Pod
		event corev1.Event
		want  conditions.State
	}{
		{creating, mount, conditions.Reconciling("FailedMount", `secret "s" not found`)},
		{running, mount, noCause},
		{creating, corev1.Event{Reason: "FailedMount", Message: "Unable to attach: timed out waiting for the condition"}, noCause},
		{running, probe, conditions.Reconciling("ProbeFailed", "Readiness probe failed: 500")},
		{creating, probe, noCause},
		{running, corev1.Event{Reason: "Unhealthy", Count: 1, Message: probe.Message}, noCause},
		{
			backingOff, corev1.Event{Reason: "Failed", Message: `Failed to pull image "x:1": rpc error: code = NotFound desc = no such tag`},
			conditions.Stalled("ImagePullFailed", "cannot pull image x:1: no such tag"),
		},
	} {
		assert.Equal(t, tc.want, healthWithEvent(tc.pod, nil, tc.event), tc.event.Message)
	}
}

func TestAnUnboundClaimIsBlamedOnlyIfItIsTheCause(t *testing.T) {
	healthOf := func(scheduler string, class *string, provisioner string) conditions.State {
		pod := unschedulable(scheduler)
		pod.Spec.Volumes = []corev1.Volume{{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"}}}}
		claim := corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "data"}}
		claim.Spec.StorageClassName, claim.Status.Phase = class, corev1.ClaimPending
		return healthWithEvent(pod, []corev1.PersistentVolumeClaim{claim}, corev1.Event{Reason: "ProvisioningFailed", Message: provisioner})
	}
	const unbound, missing = "pod has unbound immediate PersistentVolumeClaims", `storageclass.storage.k8s.io "fast" not found`
	assert.Equal(t, conditions.Stalled("ClaimUnbound", "claim data is not bound: %s", missing), healthOf(unbound, new("fast"), missing))
	assert.Equal(t, conditions.Reconciling("ClaimUnbound", "claim data is not bound: disks are out"), healthOf(unbound, new("fast"), "disks are out"))
	assert.Contains(t, healthOf(unbound, new("fast"), "").Message, "storage class fast has not provided")
	assert.Contains(t, healthOf(unbound, nil, "").Message, "it has no storage class")
	assert.Equal(t, "Unschedulable", healthOf("1 Insufficient cpu", new("fast"), "").Reason)
}

func TestOfTwoLastingWarningsOneWinsForGood(t *testing.T) {
	now := time.Now()
	warning := func(message string, firstSeen time.Time) Warning {
		return Warning{message: message, firstSeen: firstSeen}
	}
	for _, pair := range [][2]Warning{{warning("a", now.Add(time.Second)), warning("b", now)}, {warning("b", now), warning("a", now)}} {
		assert.True(t, pair[0].supersedes(pair[1]))
		assert.False(t, pair[1].supersedes(pair[0]))
		assert.False(t, pair[0].supersedes(pair[0]))
	}
}

func TestAnEventFromEarlierTroubleIsNoCause(t *testing.T) {
	now, old := metav1.Now(), metav1.NewTime(time.Now().Add(-10*time.Minute))
	probe := func(kind string, last metav1.Time) corev1.Event {
		return corev1.Event{Reason: "Unhealthy", Count: 3, Message: kind + " probe failed", LastTimestamp: last}
	}
	running := func(since, unready metav1.Time) corev1.Pod {
		state := corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: since}}
		pod := podWith(corev1.ContainerStatus{State: state, Started: new(true)})
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: unready}}
		return pod
	}
	assert.Equal(t, "ProbeFailed", healthWithEvent(running(old, now), nil, probe("Readiness", now)).Reason)
	assert.Equal(t, "RollingOut", healthWithEvent(running(old, now), nil, probe("Readiness", old)).Reason, "it has been ready since")
	assert.Equal(t, "RollingOut", healthWithEvent(running(now, old), nil, probe("Readiness", old)).Reason, "it has restarted since")
	assert.Equal(t, "RollingOut", healthWithEvent(running(old, old), nil, probe("Startup", now)).Reason, "it has started since")

	refused, _ := WarningFromEvent(&corev1.Event{Reason: "FailedCreate", Message: "violates PodSecurity", LastTimestamp: old})
	warnings := Warnings{}.With(refused)
	evidence, set := Evidence{Warnings: func(metav1.Object) Warnings { return warnings }}, &appsv1.StatefulSet{}
	assert.True(t, Of(set, evidence).IsStalled())
	assert.Equal(t, "RollingOut", Of(set, evidence.since(now.Time)).Reason, "its owner has been Ready since")
	set.ManagedFields = templateWrittenAt(now)
	assert.Equal(t, "RollingOut", Of(set, evidence).Reason, "it has been edited since")
	refused.lastSeen = now.Time
	warnings = warnings.With(refused)
	assert.True(t, Of(set, evidence).IsStalled(), "the Event was repeated")
}
