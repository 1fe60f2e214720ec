package health

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// onDeadNode returns a pod as the node controller leaves it: all but Ready is as the kubelet last reported it.
func onDeadNode() corev1.Pod {
	pod := podWith(corev1.ContainerStatus{Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}})
	pod.Name, pod.Spec.NodeName = "orders-1", "worker-2"
	pod.Status.Conditions = []corev1.PodCondition{
		{Type: corev1.PodReady, Status: corev1.ConditionFalse}, {Type: corev1.ContainersReady, Status: corev1.ConditionTrue},
	}
	return pod
}

func TestADeadNodeIsNamedInPlaceOfAProbe(t *testing.T) {
	pod := onDeadNode()
	want := conditions.Reconciling(common.ReasonNodeLost, "the pod orders-1 is on the node worker-2, which is not ready or does not answer")
	assert.Equal(t, want, healthWithEvent(pod, nil, corev1.Event{Reason: "Unhealthy", Count: 3, Message: "Readiness probe failed"}))
	assert.Equal(t, want, Pod(&pod))
	pod.Annotations = map[string]string{common.TemplateAnnotation: "earlier"}
	assert.Equal(t, want, Of(&appsv1.StatefulSet{}, Evidence{Pods: []corev1.Pod{pod}}))

	pod.Status.Conditions[0].Reason = "ReadinessGatesNotReady"
	assert.Equal(t, "Starting", Pod(&pod).Reason)
}

func TestAPodThatCannotStopStallsWhatWaitsForIt(t *testing.T) {
	pod := onDeadNode()
	pod.Status.Conditions, pod.DeletionTimestamp = nil, new(metav1.Now())
	assert.Equal(t, "Terminating", Pod(&pod).Reason)

	pod.DeletionTimestamp = new(metav1.NewTime(time.Now().Add(-2 * time.Minute)))
	stuck, evidence := Pod(&pod), Evidence{Pods: []corev1.Pod{pod}}
	assert.True(t, stuck.IsStalled())
	assert.Contains(t, stuck.Message, "kubectl taint node worker-2 node.kubernetes.io/out-of-service=nodeshutdown:NoExecute")
	assert.Equal(t, stuck, Of(&appsv1.StatefulSet{}, evidence))
	d := deploymentWith(appsv1.DeploymentStatus{ObservedGeneration: 2})
	assert.Equal(t, "RollingOut", Of(d, evidence).Reason, "a rolling update does not wait for it")
	d.Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
	assert.Equal(t, stuck, Of(d, evidence))

	pod.DeletionGracePeriodSeconds = new(int64(0))
	assert.Equal(t, "Terminating", Pod(&pod).Reason, "only a finalizer holds it")
}

func TestTheNodeOfAVolumeThatHoldsAPodBackIsNamed(t *testing.T) {
	pod := unschedulable("0/3 nodes are available: 1 node(s) had untolerated taint(s), 2 node(s) didn't match PersistentVolume's node affinity")
	pod.Spec.Volumes = []corev1.Volume{{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"}}}}
	claim := corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{
		Name: "data", Annotations: map[string]string{"volume.kubernetes.io/selected-node": "worker-2"},
	}}
	assert.Contains(t, healthWithEvent(pod, []corev1.PersistentVolumeClaim{claim}, corev1.Event{}).Message, "claim data was made for the node worker-2")
}
