package restart

import (
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/conditions"
)

// rolling returns a resource whose StatefulSet has the request "new", and a ready pod for each of podRequests.
func rolling(state conditions.State, podRequests ...string) observed {
	resource := &platformv1.Platform{} // Any kind with the common status will do.
	conditions.Set(resource.CommonStatus(), 0, state)
	w := operand.Workload{Object: &appsv1.StatefulSet{}, Kind: "StatefulSet", Replicas: 2}
	w.Template.Annotations = map[string]string{common.RestartedForAnnotation: "new"}
	o := observed{resource: operand.Resource{Object: resource}, workloads: []operand.Workload{w}}
	for _, request := range podRequests {
		var pod corev1.Pod
		pod.Annotations = map[string]string{common.RestartedForAnnotation: request}
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		o.pods = append(o.pods, pod)
	}
	return o
}

func TestARollEndsByItsPodsAndByNewProblemsAlone(t *testing.T) {
	ready, joining, lost := conditions.State{}, conditions.Reconciling("Joining", "j"), conditions.Stalled("Lost", "l")
	const all = "2 of 2 pods are new and ready"
	for name, c := range map[string]struct {
		seen   observed
		before conditions.State
		want   progress
	}{
		"a Ready from before the request": {rolling(ready, "", ""), ready, progress{text: "0 of 2 pods are new and ready"}},
		"an old pod beside the new ones":  {rolling(ready, "new", "new", ""), ready, progress{text: all}},
		"new pods that have yet to join":  {rolling(joining, "new", "new"), ready, progress{text: all + "; Reconciling: j"}},
		"new pods":                        {rolling(ready, "new", "new"), ready, progress{text: all, isDone: true}},
		"an old problem":                  {rolling(lost, "new", "new"), lost, progress{text: all + "; Stalled: l", isDone: true}},
		"a new problem":                   {rolling(lost, "new", "new"), ready, progress{text: all + "; Stalled: l", hasFailed: true}},
	} {
		assert.Equal(t, c.want, c.seen.progress("new", c.before), name)
	}
	assert.Equal(t, progress{text: "waiting for the controller to take up the request"}, rolling(ready, "new", "new").progress("newer", ready))
}

func TestNoRequestIsLeftLying(t *testing.T) {
	assert.Contains(t, rolling(conditions.Stalled(common.ReasonInvalidSpec, "spec.x")).obstacle(), "spec.x")

	set, o := &appsv1.StatefulSet{}, rolling(conditions.State{}, "")
	o.workloads[0].Object = set
	set.Spec.UpdateStrategy.Type = appsv1.OnDeleteStatefulSetStrategyType
	assert.Contains(t, o.obstacle(), "OnDelete")
	set.Annotations = map[string]string{common.UpdateStrategyAnnotation: "RollingUpdate"}
	assert.Empty(t, o.obstacle(), "the controller deletes these pods itself")
	set.Annotations[common.PausedAnnotation] = "true"
	assert.Contains(t, o.obstacle(), "paused")
	o.workloads[0].Replicas = 0
	assert.Equal(t, "it has no pods", o.obstacle())
}
