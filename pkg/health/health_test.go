package health

import (
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

func deploymentWith(status appsv1.DeploymentStatus) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Generation: 2}, Status: status}
}

func TestDeployment(t *testing.T) {
	quota := appsv1.DeploymentCondition{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: `pods "a-x1" is forbidden: exceeded quota: q`}
	overdue := appsv1.DeploymentCondition{Type: appsv1.DeploymentProgressing, Reason: "ProgressDeadlineExceeded"}
	for name, tc := range map[string]struct {
		status appsv1.DeploymentStatus
		want   conditions.State
	}{
		"rolled out": {
			appsv1.DeploymentStatus{ObservedGeneration: 2, Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1},
			conditions.Ready("RolledOut", "1 of 1 pods are ready"),
		},
		"status is of the previous spec": {
			appsv1.DeploymentStatus{ObservedGeneration: 1, Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1},
			conditions.Reconciling("RollingOut", "waiting for the rollout to start"),
		},
		"only the old pod is available": {
			appsv1.DeploymentStatus{ObservedGeneration: 2, Replicas: 2, UpdatedReplicas: 1, AvailableReplicas: 1},
			conditions.Reconciling("RollingOut", "waiting for new pods to replace old ones"),
		},
		"quota": {
			appsv1.DeploymentStatus{ObservedGeneration: 2, Conditions: []appsv1.DeploymentCondition{quota}},
			conditions.Reconciling("PodRefused", "forbidden: exceeded quota: q"),
		},
		"past its deadline": {
			appsv1.DeploymentStatus{ObservedGeneration: 2, Conditions: []appsv1.DeploymentCondition{overdue, quota}},
			conditions.Stalled("PodRefused", "forbidden: exceeded quota: q"),
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, Of(deploymentWith(tc.status), Evidence{})) })
	}
}

func TestStatefulSetWithAnOldPodIsNotReady(t *testing.T) {
	set := &appsv1.StatefulSet{Status: appsv1.StatefulSetStatus{Replicas: 1, ReadyReplicas: 1}}
	assert.False(t, Of(set, Evidence{}).IsReady())
	set.Status.UpdatedReplicas = 1
	assert.True(t, Of(set, Evidence{}).IsReady())
}

func podWith(c corev1.ContainerStatus) corev1.Pod {
	c.Name, c.Image = "app", "x:1"
	return corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{c}}}
}

func waiting(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func exited(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 3, Reason: reason, Message: message}}
}

func unschedulable(message string) corev1.Pod {
	return corev1.Pod{Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Message: message}}}}
}

// Each cause is given in the forms that Kubernetes cycles through, and must read the same in all of them.
func TestRootCauseIsNamedAndSteady(t *testing.T) {
	for want, pods := range map[conditions.State][]corev1.Pod{
		conditions.Stalled("ImagePullFailed", "cannot pull image x:1: read udp 10.0.0.2:53: refused"): {
			podWith(corev1.ContainerStatus{State: waiting("ErrImagePull", "read udp 10.0.0.1:40001->10.0.0.2:53: refused")}),
			podWith(corev1.ContainerStatus{State: waiting("ImagePullBackOff", `Back-off pulling image "x:1": ErrImagePull: read udp 10.0.0.1:40002->10.0.0.2:53: refused`)}),
		},
		conditions.Stalled("Crashing", "container app exited with code 3: bad config"): {
			podWith(corev1.ContainerStatus{RestartCount: 2, State: exited("Error", "starting\n2026-01-02T03:04:05.6Z bad config\n")}),
			podWith(corev1.ContainerStatus{RestartCount: 9, State: waiting("CrashLoopBackOff", "back-off 5m0s"), LastTerminationState: exited("Error", "2026/01/02 03:09:05 \x1b[31mbad config\x1b[0m")}),
		},
		conditions.Reconciling("OutOfMemory", "container app was killed for lack of memory"): {
			podWith(corev1.ContainerStatus{State: exited("OOMKilled", "")}),
		},
		conditions.Reconciling("Unschedulable", "no node can take its pod: 0/1 nodes are available: 1 Insufficient memory"): {
			unschedulable("0/1 nodes are available: 1 Insufficient memory. preemption: 0/1 nodes are available: 1 No preemption victims found."),
			unschedulable("0/1 nodes are available: 1 Insufficient memory. no new claims to deallocate, preemption: 0/1 nodes are available."),
		},
	} {
		for _, pod := range pods {
			assert.Equal(t, want, Of(deploymentWith(appsv1.DeploymentStatus{ObservedGeneration: 2}), Evidence{Pods: []corev1.Pod{pod}}))
			assert.Equal(t, want, Pod(&pod))
		}
	}
}

func TestAPodOfTheOldSpecIsNotBlamedOnTheNewOne(t *testing.T) {
	d := deploymentWith(appsv1.DeploymentStatus{ObservedGeneration: 2})
	d.Spec.Template.Annotations = map[string]string{common.TemplateAnnotation: "fixed"}
	pod := podWith(corev1.ContainerStatus{State: waiting("ErrImagePull", "not found")})
	pod.Annotations = map[string]string{common.TemplateAnnotation: "broken"}
	assert.Equal(t, "RollingOut", Of(d, Evidence{Pods: []corev1.Pod{pod}}).Reason)
}

func TestALoggersClockIsLeftOut(t *testing.T) {
	for line, want := range map[string]string{
		"F1225 14:35:50.123456       1 main.go:9] boom":     "main.go:9] boom",
		`{"level":"fatal","ts":1766673350.12,"msg":"boom"}`: `{"level":"fatal","msg":"boom"}`,
		"[14:35:50] boom":                      "boom",
		"[2026-12-25 14:35:50,123] ERROR boom": "ERROR boom",
		"2026-12-25 14:35:50,123 ERROR boom":   "ERROR boom",
		"dial tcp 10.0.0.1:9092: refused":      "dial tcp 10.0.0.1:9092: refused",
	} {
		assert.Equal(t, want, stripVolatile(line))
	}
}

func TestAStructuredLastLineIsQuotedByItsWords(t *testing.T) {
	for line, want := range map[string]string{
		`{"level":"fatal","error":"no file:\n  x.json","msg":"load_failed","stacktrace":"main.main"}`: "load_failed: no file: x.json",
		`{"level":"fatal"}`: `{"level":"fatal"}`,
		`{"msg": cut short`: `{"msg": cut short`,
	} {
		pod := podWith(corev1.ContainerStatus{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Message: "banner\n" + line}}})
		assert.Equal(t, "container app exited with code 1: "+want, Pod(&pod).Message)
	}
}

func templateWrittenAt(at metav1.Time) []metav1.ManagedFieldsEntry {
	return []metav1.ManagedFieldsEntry{{Time: &at, FieldsV1: metav1.NewFieldsV1(`{"f:spec":{"f:template":{}}}`)}}
}

func TestAnEarlierTemplatesConditionsDoNotStallADeployment(t *testing.T) {
	at := func(minute int64) metav1.Time { return metav1.Unix(1e9+60*minute, 0) }
	for _, c := range []appsv1.DeploymentCondition{
		{Type: appsv1.DeploymentProgressing, Reason: "ProgressDeadlineExceeded", LastUpdateTime: at(5)},
		{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: "violates PodSecurity", LastUpdateTime: at(5)},
	} {
		d := deploymentWith(appsv1.DeploymentStatus{ObservedGeneration: 2, Conditions: []appsv1.DeploymentCondition{c}})
		d.ManagedFields = templateWrittenAt(at(0))
		assert.Equal(t, conditions.LevelStalled, Of(d, Evidence{}).Level, c.Type)
		d.ManagedFields = templateWrittenAt(at(6))
		assert.Equal(t, conditions.LevelReconciling, Of(d, Evidence{}).Level, c.Type)
	}
}

func TestAStatefulSetNamesTheFaultOfAnOldPodWithoutStalling(t *testing.T) {
	pod := podWith(corev1.ContainerStatus{State: waiting("ErrImagePull", "not found")})
	pod.Name, pod.Annotations = "orders-0", map[string]string{common.TemplateAnnotation: "broken"}
	assert.Equal(t, conditions.Reconciling("RollingOut",
		"0 of 1 pods have the current spec; the pod orders-0 still has an earlier spec: cannot pull image x:1: not found"),
		Of(&appsv1.StatefulSet{}, Evidence{Pods: []corev1.Pod{pod}}))
}

func TestOnlyAStepOfARolloutIsProgress(t *testing.T) {
	set, pod := &appsv1.StatefulSet{}, podWith(corev1.ContainerStatus{State: waiting("ContainerCreating", "")})
	container := &pod.Status.ContainerStatuses[0]
	progresses := func(change func()) bool {
		before := Progress(set, []corev1.Pod{pod})
		change()
		return Progress(set, []corev1.Pod{pod}) != before
	}
	assert.True(t, progresses(func() { pod.Spec.NodeName = "a" }))
	assert.False(t, progresses(func() { container.State = waiting("ErrImagePull", "") }))
	assert.True(t, progresses(func() { container.State = exited("Error", "") }))
	assert.False(t, progresses(func() {
		container.LastTerminationState, container.State = container.State, waiting("CrashLoopBackOff", "")
	}))
	assert.True(t, progresses(func() { set.Status.ReadyReplicas++ }))
	assert.True(t, progresses(func() { set.Spec.Template.Annotations = map[string]string{common.TemplateAnnotation: "next"} }))
}
