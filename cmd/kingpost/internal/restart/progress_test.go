package restart

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/conditions"
)

func readyPod(name, request string) corev1.Pod {
	var pod corev1.Pod
	pod.Name, pod.UID = name, types.UID(name)
	pod.Annotations = map[string]string{common.RestartedForAnnotation: request}
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	return pod
}

// rolling returns a resource whose StatefulSet has the request "new", and a ready pod for each of podRequests.
func rolling(state conditions.State, podRequests ...string) observed {
	resource := &platformv1.Platform{} // Any kind with the common status will do.
	conditions.Set(resource.CommonStatus(), 0, state)
	g := group{Workload: operand.Workload{Object: &appsv1.StatefulSet{}, Kind: "StatefulSet", Replicas: 2}, request: "new"}
	g.Template.Annotations = map[string]string{common.RestartedForAnnotation: "new"}
	for i, request := range podRequests {
		g.pods = append(g.pods, readyPod(fmt.Sprint(request, i), request))
	}
	return observed{resource: operand.Resource{Object: resource}, groups: []group{g}}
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
		assert.Equal(t, c.want, c.seen.progress(rolling(c.before, "", "").startOfRequest()), name)
	}
	newer := rolling(ready, "new", "new")
	newer.groups[0].request = "newer"
	assert.Equal(t, progress{text: "waiting for the controller to take up the request"}, newer.progress(start{}))
}

func TestAFollowedRollWaitsForItsLastBrokerToJoin(t *testing.T) {
	joining := conditions.Reconciling("Joining", "j")
	from := rolling(joining, "new", "").startOfFollowing()
	assert.False(t, rolling(joining, "new", "new").progress(from).isDone)
	assert.True(t, rolling(conditions.State{}, "new", "new").progress(from).isDone)
}

func TestOldPodsAreNotCalledNewWhenTheRequestIsTakenBack(t *testing.T) {
	unchanged := rolling(conditions.State{}, "new", "new")
	p := unchanged.progress(unchanged.startOfRequest())
	assert.True(t, p.hasFailed)
	assert.Contains(t, p.text, "the pod new0 is not replaced")
}

func TestAPauseEndsTheWaitOnlyWhileOldPodsAreLeft(t *testing.T) {
	paused := func(podRequests ...string) progress {
		o := rolling(conditions.State{}, podRequests...)
		o.resource.SetAnnotations(map[string]string{common.PausedAnnotation: "true"})
		return o.progress(start{})
	}
	assert.Equal(t, progress{
		text: "1 of 2 pods are new and ready, and it is paused by the annotation kingpost.io/paused", hasFailed: true,
	}, paused("new", ""))
	assert.True(t, paused("new", "new").isDone)
}

func TestNoRequestIsLeftLying(t *testing.T) {
	assert.Contains(t, rolling(conditions.Stalled(common.ReasonInvalidSpec, "spec.x")).obstacle(), "spec.x")

	set, o := &appsv1.StatefulSet{}, rolling(conditions.State{}, "")
	o.groups[0].Object = set
	set.Spec.UpdateStrategy.Type = appsv1.OnDeleteStatefulSetStrategyType
	assert.Contains(t, o.obstacle(), "OnDelete")
	set.Annotations = map[string]string{common.UpdateStrategyAnnotation: "RollingUpdate"}
	assert.Empty(t, o.obstacle(), "the controller deletes these pods itself")
	set.Annotations[common.PausedAnnotation] = "true"
	assert.Contains(t, o.obstacle(), "paused")
	o.groups[0].Replicas = 0
	assert.Equal(t, "it has no pods", o.obstacle())
}
