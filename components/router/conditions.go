package router

import (
	"slices"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/backends"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
)

// The functions in this file decide what the conditions say. status.go writes the results.

// isStopped reports whether the spec asks for no pods, and the router's objects have reached that state.
func isStopped(scale resources.Scale, objects conditions.State) bool {
	return scale.Max == 0 && objects.IsReady()
}

// podsState refines objects, the apply engine's state for the router's objects, with what is special to a router.
func podsState(status routerv1.SemanticRouterStatus, plan resources.Plan, objects conditions.State) conditions.State {
	scale := plan.Scale
	switch {
	case isDownloading(objects):
		objects.Reason = common.ReasonDownloadingModels
		objects.Message += "; downloading models can take an hour"
		return objects
	case !objects.IsReady():
		return objects
	case isStopped(scale, objects):
		return conditions.Ready(common.ReasonScaledToZero, "stopped, because spec.replicas is 0")
	case scale.ExternalAutoscaler != nil && status.Replicas == 0:
		return conditions.Ready(common.ReasonScaledToZero,
			"stopped: its Deployment has no pod, and the number of pods is left to HorizontalPodAutoscaler %s",
			scale.ExternalAutoscaler.Name)
	case status.ReadyReplicas < scale.Min: // The autoscaler has not raised the Deployment's replicas yet.
		return conditions.Reconciling(common.ReasonScaling,
			"%d of at least %d pods are ready", status.ReadyReplicas, scale.Min)
	}
	running := conditions.Ready(common.ReasonRunning,
		"the router accepts connections; %s", backendsState(plan.Backends).Message)
	if len(plan.IdleSettings) > 0 {
		running.Message += "; some settings do nothing, see the condition " + routerv1.ConditionSettingsInEffect
	}
	return running
}

// isDownloading reports whether a pod is running the init container that downloads models.
func isDownloading(objects conditions.State) bool {
	return objects.InitContainer == resources.DownloadContainer
}

// settingsState returns the state for the condition SettingsInEffect.
func settingsState(idleSettings []string, remarks ...string) conditions.State {
	withRemarks := func(sentences ...string) string { return strings.Join(slices.Concat(sentences, remarks), "; ") }
	if len(idleSettings) > 0 {
		return conditions.Reconciling(common.ReasonSettingsIdle, "%s", withRemarks(idleSettings...))
	}
	return conditions.Ready(routerv1.ReasonInEffect, "%s", withRemarks("no setting is known to be idle"))
}

// backendsState returns the state for the condition BackendsReady.
func backendsState(all []backends.Backend) conditions.State {
	problems := listProblems(all)
	switch {
	case len(all) == 0:
		return conditions.Reconciling(routerv1.ReasonNone,
			"it has no model backend to route a prompt to, since spec.vllmEndpoints is empty")
	case len(missingBackends(all)) > 0:
		return conditions.Reconciling(common.ReasonMissing, "%s", problems)
	case problems != "":
		return conditions.Reconciling(routerv1.ReasonNotReady, "%s", problems)
	case slices.ContainsFunc(all, func(b backends.Backend) bool { return b.External }):
		return conditions.Ready(common.ReasonReady,
			"no backend in the cluster has a problem; Kingpost does not check the external backends")
	}
	return conditions.Ready(common.ReasonReady, "all backends are ready")
}

// missingBackendsState returns the backends' part of the Ready condition, which is zero unless a backend is missing.
// A backend that exists and has no ready pod does not hold Ready back, since it may be restarting or scaled to zero.
func missingBackendsState(all []backends.Backend) conditions.State {
	missing := missingBackends(all)
	switch {
	case len(missing) == 0:
		return conditions.State{}
	case slices.ContainsFunc(missing, func(b backends.Backend) bool { return !b.Starting }):
		return conditions.Reconciling(routerv1.ReasonBackendMissing, "%s", listProblems(missing))
	}
	return conditions.Reconciling(common.ReasonBackendStarting, "%s", listProblems(missing))
}

func missingBackends(all []backends.Backend) []backends.Backend {
	return slices.DeleteFunc(slices.Clone(all), func(b backends.Backend) bool { return !b.Missing })
}

// listProblems joins the backends' problems into one message.
func listProblems(all []backends.Backend) string {
	var problems []string
	for _, backend := range all {
		if backend.Problem != "" {
			problems = append(problems, backend.Field+": "+backend.Problem)
		}
	}
	return strings.Join(problems, "; ")
}

// autoscalingState returns the state for the condition Autoscaling, which is zero if the router has no autoscaler.
// It does not hold Ready back, since the pods work without the autoscaler.
func autoscalingState(scale resources.Scale, applied apply.Result) conditions.State {
	if hpa := scale.ExternalAutoscaler; hpa != nil {
		return autoscalerState(hpa).About("HorizontalPodAutoscaler " + hpa.Name + " takes the place of spec.replicas")
	}
	var state conditions.State
	for _, hpa := range apply.Find[*autoscalingv2.HorizontalPodAutoscaler](applied) {
		state = autoscalerState(hpa)
	}
	return state
}

// autoscalerState is ready if the autoscaler is able to scale.
func autoscalerState(hpa *autoscalingv2.HorizontalPodAutoscaler) conditions.State {
	for _, c := range hpa.Status.Conditions {
		if c.Type != autoscalingv2.ScalingActive {
			continue
		}
		if c.Status != corev1.ConditionTrue {
			return conditions.Reconciling(routerv1.ReasonInactive, "%s", c.Message)
		}
		return conditions.Ready(routerv1.ReasonActive, "the autoscaler has the metrics that it needs")
	}
	return conditions.Reconciling(common.ReasonNotObserved, "the autoscaler has not reported yet")
}
