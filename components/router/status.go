package router

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/workload"
)

const conditionAutoscaling = "Autoscaling"

// report fills in the status from what was seen, and returns the verdict.
func report(r *routerv1.SemanticRouter, seen apply.Result) conditions.State {
	status := &r.Status
	status.Replicas, status.ReadyReplicas = 0, 0
	for _, d := range apply.Find[*appsv1.Deployment](seen) {
		status.Replicas, status.ReadyReplicas = d.Status.Replicas, d.Status.ReadyReplicas
	}
	state := seen.State
	if state.IsReady() {
		state = enough(scaleOf(r.Spec), status.ReadyReplicas)
	}
	workload.Report(&status.Status, r.Generation, status.ReadyReplicas, state)

	if autoscalers := apply.Find[*autoscalingv2.HorizontalPodAutoscaler](seen); len(autoscalers) > 0 {
		scaling := autoscaling(autoscalers[0])
		conditions.Flag(&status.Status, r.Generation, conditionAutoscaling, scaling.IsReady(), scaling)
	} else {
		meta.RemoveStatusCondition(&status.Conditions, conditionAutoscaling)
	}
	return state
}

// enough judges the pod count. A Deployment can be rolled out at a count that the autoscaler has yet to correct.
func enough(scale scale, ready int32) conditions.State {
	switch {
	case scale.most == 0:
		return conditions.Ready("ScaledToZero", "stopped, because spec.replicas is 0")
	case ready < scale.least:
		return conditions.Reconciling("Scaling", "%d of at least %d pods are ready", ready, scale.least)
	}
	return conditions.Ready("Running", "the router accepts connections; it has no model backend to route a prompt to")
}

// autoscaling says whether the autoscaler can act. It does not hold Ready back: the pods work without it.
func autoscaling(hpa *autoscalingv2.HorizontalPodAutoscaler) conditions.State {
	for _, c := range hpa.Status.Conditions {
		switch {
		case c.Type != autoscalingv2.ScalingActive:
		case c.Status == corev1.ConditionTrue:
			return conditions.Ready("Active", "the autoscaler has the metrics that it needs")
		default:
			return conditions.Reconciling("Inactive", "%s", c.Message)
		}
	}
	return conditions.Reconciling("NotObserved", "the autoscaler has not reported yet")
}

func setPhase(r *routerv1.SemanticRouter, state conditions.State) {
	switch {
	case state.IsReady():
		r.Status.Phase = routerv1.PhaseRunning
	case r.Status.ReadyReplicas > 0:
		r.Status.Phase = routerv1.PhaseProgressing
	default:
		r.Status.Phase = routerv1.PhasePending
	}
}
