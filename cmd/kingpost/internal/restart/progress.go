package restart

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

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
	resource  operand.Resource
	workloads []operand.Workload
	// pods leaves out those that are stopping or have been evicted.
	pods []corev1.Pod
}

func observe(ctx context.Context, c *operand.Cluster, r operand.Resource) (o observed, err error) {
	o.resource, err = c.Reread(ctx, r)
	if err != nil {
		return o, fmt.Errorf("read %s: %w", r, err)
	}
	o.workloads, _, err = c.Workloads(ctx, o.resource)
	if err == nil {
		o.pods, err = c.Pods(ctx, o.workloads...)
	}
	if err != nil {
		return o, fmt.Errorf("read the pods of %s: %w", r, err)
	}
	o.pods = slices.DeleteFunc(o.pods, func(pod corev1.Pod) bool {
		return pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed
	})
	return o, nil
}

// request returns the resource's last request for a restart, or "".
func (o observed) request() string {
	var running map[string]string
	if len(o.workloads) > 0 {
		running = o.workloads[0].Template.Annotations
	}
	return workload.RestartRequest(o.resource, running)
}

func (o observed) wantedPods() (count int) {
	for _, w := range o.workloads {
		count += int(w.Replicas)
	}
	return count
}

// obstacle says why the controller would not restart the pods now, or returns "". A request that it left lying would
// restart them at a time that nobody expects.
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
	for _, w := range o.workloads {
		if common.IsPaused(w) {
			return fmt.Sprintf("its %s is paused by the annotation %s", w, common.PausedAnnotation)
		}
		if waitsForDeletion(w) {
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

func carries(annotations map[string]string, request string) bool {
	return annotations[common.RestartedForAnnotation] == request
}

// hasOldPods reports whether some pod has yet to be replaced for a request.
func (o observed) hasOldPods(request string) bool {
	return slices.ContainsFunc(o.pods, func(pod corev1.Pod) bool { return !carries(pod.Annotations, request) })
}

// progress is how far a roll has come.
type progress struct {
	text              string
	isDone, hasFailed bool
}

// progress goes by the pods, because a request changes no generation, and so the status may be from before it. before
// is the state at the time of the request. The roll does not wait for a problem that the resource had then.
func (o observed) progress(request string, before conditions.State) progress {
	state, ready := o.resource.State(), 0
	for _, pod := range o.pods {
		if !carries(pod.Annotations, request) {
			continue
		}
		switch podState := health.Pod(&pod); {
		case podState.IsStalled():
			return progress{text: "the new pod " + pod.Name + ": " + podState.Message, hasFailed: true}
		case podState.IsReady():
			ready++
		}
	}
	text := fmt.Sprintf("%d of %d pods are new and ready", ready, o.wantedPods())
	isReplaced := ready >= o.wantedPods() && !o.hasOldPods(request)
	lacksRequest := func(w operand.Workload) bool { return !carries(w.Template.Annotations, request) }
	if len(o.workloads) == 0 || slices.ContainsFunc(o.workloads, lacksRequest) {
		text, isReplaced = "waiting for the controller to take up the request", false
	}
	isOldProblem := !before.IsReady() && before.Reason == state.Reason
	if !state.IsReady() {
		text += fmt.Sprintf("; %s: %s", state.Level, state.Message)
	}
	return progress{
		text:      text,
		isDone:    isReplaced && (state.IsReady() || isOldProblem),
		hasFailed: state.IsStalled() && !isOldProblem,
	}
}
