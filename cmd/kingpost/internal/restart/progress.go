package restart

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/workload"
)

// podsToSpareOne is the size from which a StatefulSet's quorum outlasts the restart of a pod.
const podsToSpareOne = 3

// observed is a resource with its workloads and pods. Its methods make no request.
type observed struct {
	resource operand.Resource
	groups   []group
}

// group is a workload with its pods. A Kafka cluster may have two: its brokers and its controllers.
type group struct {
	operand.Workload
	// pods leaves out those that are stopping or have ended.
	pods []corev1.Pod
	// request is the last request for a restart, which the controller gives to this workload. It may be "".
	request string
}

func observe(ctx context.Context, c *operand.Cluster, r operand.Resource) (o observed, err error) {
	o.resource, err = c.Reread(ctx, r)
	if err != nil {
		return o, fmt.Errorf("read %s: %w", r, err)
	}
	workloads, _, err := c.Workloads(ctx, o.resource)
	if err != nil {
		return o, fmt.Errorf("read the workloads of %s: %w", r, err)
	}
	for _, w := range workloads {
		pods, err := c.Pods(ctx, w)
		if err != nil {
			return o, fmt.Errorf("read the pods of %s: %w", r, err)
		}
		o.groups = append(o.groups, group{
			Workload: w, pods: slices.DeleteFunc(pods, isStoppingOrEnded),
			request: workload.RestartRequest(o.resource, w.Template.Annotations),
		})
	}
	return o, nil
}

// isStoppingOrEnded is also true of an evicted pod, which a Deployment leaves in place. Its phase is Succeeded if all
// of its containers have stopped cleanly.
func isStoppingOrEnded(pod corev1.Pod) bool {
	return pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// requestIn returns the request that the annotations of a pod or of its template carry.
func requestIn(annotations map[string]string) string {
	return annotations[common.RestartedForAnnotation]
}

// isOutdated reports whether a pod has yet to be replaced for the group's request.
func (g group) isOutdated(pod corev1.Pod) bool {
	return g.request != "" && requestIn(pod.Annotations) != g.request
}

func (o observed) isUnderWay() bool {
	return slices.ContainsFunc(o.groups, func(g group) bool { return slices.ContainsFunc(g.pods, g.isOutdated) })
}

// hasNewRequestSince reports whether some pod template carries another request than it did before.
func (o observed) hasNewRequestSince(before observed) bool {
	return slices.ContainsFunc(o.groups, func(g group) bool {
		request := requestIn(g.Template.Annotations)
		return request != "" && !slices.ContainsFunc(before.groups, func(earlier group) bool {
			return requestIn(earlier.Template.Annotations) == request
		})
	})
}

func (o observed) wantedPods() (count int) {
	for _, g := range o.groups {
		count += int(g.Replicas)
	}
	return count
}

// obstacle says why the controller would not restart the pods now, or returns "".
func (o observed) obstacle() string {
	state := o.resource.State()
	switch {
	case o.resource.GetDeletionTimestamp() != nil:
		return "it is being deleted"
	case common.IsPaused(o.resource):
		return "it is paused by the annotation " + common.PausedAnnotation
	case state.Reason == common.ReasonInvalidSpec:
		return "its spec is not applied: " + state.Message
	case o.wantedPods() == 0:
		return "it has no pods"
	}
	for _, g := range o.groups {
		if common.IsPaused(g) {
			return fmt.Sprintf("its %s is paused by the annotation %s", g.Workload, common.PausedAnnotation)
		}
		if waitsForDeletion(g.Workload) {
			return "its spec.updateStrategy.type is OnDelete, which leaves the deletion of each pod to you"
		}
	}
	return ""
}

func waitsForDeletion(w operand.Workload) bool {
	set, isSet := w.Object.(*appsv1.StatefulSet)
	return isSet && cmp.Or(set.Annotations[common.UpdateStrategyAnnotation], string(set.Spec.UpdateStrategy.Type)) ==
		string(appsv1.OnDeleteStatefulSetStrategyType)
}

// interrupts reports whether a workload may stop serving during a roll.
func interrupts(w operand.Workload) bool {
	if deployment, isDeployment := w.Object.(*appsv1.Deployment); isDeployment {
		return deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
	}
	return w.Replicas < podsToSpareOne
}

// start is what a roll is measured against.
type start struct {
	// oldPods are the pods that the roll has to replace.
	oldPods sets.Set[types.UID]
	// problem is one that the resource had already, so the roll does not wait for it. It is ready if there is none.
	problem conditions.State
}

// startOfRequest returns the start of a roll that has not begun.
func (o observed) startOfRequest() start {
	return start{oldPods: o.podsWhere(func(group, corev1.Pod) bool { return true }), problem: o.resource.State()}
}

// startOfFollowing returns the start of a roll that is under way. If the resource is Reconciling, that is taken for a
// step of the roll, such as a broker that has yet to join, and not for a problem from before.
func (o observed) startOfFollowing() start {
	s := start{oldPods: o.podsWhere(group.isOutdated)}
	if state := o.resource.State(); state.IsStalled() {
		s.problem = state
	}
	return s
}

func (o observed) podsWhere(matches func(group, corev1.Pod) bool) sets.Set[types.UID] {
	uids := sets.New[types.UID]()
	for _, g := range o.groups {
		for _, pod := range g.pods {
			if matches(g, pod) {
				uids.Insert(pod.UID)
			}
		}
	}
	return uids
}

// progress is how far a roll has come.
type progress struct {
	text              string
	isDone, hasFailed bool
}

// progress goes by the pods, because a request changes no generation, and so the status may be from before it.
func (o observed) progress(from start) progress {
	ready, isTakenUp := 0, len(o.groups) > 0
	for _, g := range o.groups {
		isTakenUp = isTakenUp && requestIn(g.Template.Annotations) == g.request
		for _, pod := range g.pods {
			switch podState := health.Pod(&pod); {
			case g.isOutdated(pod):
			case from.oldPods.Has(pod.UID):
				return progress{hasFailed: true, text: fmt.Sprintf(
					"someone has taken back the request in the annotation %s, so the pod %s is not replaced",
					common.RestartAnnotation, pod.Name)}
			case podState.IsStalled():
				return progress{text: "the new pod " + pod.Name + ": " + podState.Message, hasFailed: true}
			case podState.IsReady():
				ready++
			}
		}
	}
	text := fmt.Sprintf("%d of %d pods are new and ready", ready, o.wantedPods())
	if !isTakenUp {
		text = "waiting for the controller to take up the request"
	}
	if cause := o.obstacle(); cause != "" && o.isUnderWay() {
		return progress{text: text + ", and " + cause, hasFailed: true}
	}
	isReplaced := isTakenUp && ready >= o.wantedPods() && !o.isUnderWay()
	state := o.resource.State()
	isOldProblem := !from.problem.IsReady() && from.problem.Reason == state.Reason
	if !state.IsReady() {
		text += fmt.Sprintf("; %s: %s", state.Level, state.Message)
	}
	return progress{
		text:      text,
		isDone:    isReplaced && (state.IsReady() || isOldProblem),
		hasFailed: state.IsStalled() && !isOldProblem,
	}
}
