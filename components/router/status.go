package router

import (
	"cmp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/backends"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	conditionAutoscaling = "Autoscaling"
	conditionBackends    = "BackendsReady"
	conditionSettings    = "SettingsInEffect"
	conditionRoutes      = "RoutesAccepted"
)

// report fills in the status from what was seen, and returns the verdict.
func report(r *routerv1.SemanticRouter, plan resources.Plan, seen apply.Result, beyond observation) conditions.State {
	countPods(r, cmp.Or(apply.Find[*appsv1.Deployment](seen)...))
	r.Status.URL = ""
	if len(apply.Find[*corev1.Service](seen)) > 0 {
		r.Status.URL = plan.URL
	}
	var scaling conditions.State
	for _, hpa := range apply.Find[*autoscalingv2.HorizontalPodAutoscaler](seen) {
		scaling = autoscaling(hpa)
	}
	if foreign := plan.Scale.Foreign; foreign != nil {
		scaling = autoscaling(foreign).In("HorizontalPodAutoscaler " + foreign.Name + " takes the place of spec.replicas")
	}
	flag(r, conditionAutoscaling, scaling)
	hasPolicy := ptr.Deref(r.Spec.NetworkPolicy.Enabled, true)
	plan.Ports.Report(&r.Status.Status, r.Generation, hasPolicy, seen.HasRender("NetworkPolicy"))
	flag(r, conditionSettings, settings(plan.Idle))
	served, missing := reportBackends(r, plan.Backends)
	refused := reportRoutes(r, beyond)

	state, scale := seen.State, plan.Scale
	switch {
	case scale.Most == 0 && state.IsReady():
		state, missing = conditions.Ready(common.ReasonScaledToZero, "stopped, because spec.replicas is 0"), conditions.State{}
	case state.IsReady() && scale.Foreign != nil && r.Status.Replicas == 0:
		state = conditions.Ready(common.ReasonScaledToZero, "stopped: its Deployment has no pod, and the number is left to HorizontalPodAutoscaler %s",
			scale.Foreign.Name)
	case state.IsReady() && r.Status.ReadyReplicas < scale.Least: // The autoscaler has yet to correct the count.
		state = conditions.Reconciling(routerv1.ReasonScaling, "%d of at least %d pods are ready", r.Status.ReadyReplicas, scale.Least)
	case state.IsReady():
		state = running(served, len(plan.Idle))
	case state.Reason == common.ReasonInitializing && strings.Contains(state.Message, resources.DownloadStep):
		state.Reason, state.Message = "DownloadingModels", state.Message+"; downloading models can take an hour"
	}
	state = state.Or(beyond.storage).Or(refused).Or(missing)
	workload.Report(&r.Status.Status, r.Generation, workload.Availability(r.Status.ReadyReplicas), state)
	return state
}

// reportRefusal is report for a spec that was not applied.
func reportRefusal(r *routerv1.SemanticRouter, plan resources.Plan, deployment *appsv1.Deployment, state conditions.State) {
	countPods(r, deployment)
	if len(plan.Backends) == len(r.Spec.VLLMEndpoints) {
		reportBackends(r, plan.Backends)
	}
	flag(r, conditionSettings, state)
	if deployment != nil {
		netpolicy.ReportUnlessKnown(&r.Status.Status, r.Generation)
	}
	workload.Report(&r.Status.Status, r.Generation, workload.Availability(r.Status.ReadyReplicas), state)
}

// flag sets one of the kind's own conditions, or removes it for a State with nothing to say.
func flag(r *routerv1.SemanticRouter, name string, state conditions.State) {
	if state == (conditions.State{}) {
		meta.RemoveStatusCondition(&r.Status.Conditions, name)
		return
	}
	conditions.Flag(&r.Status.Status, r.Generation, name, state.IsReady(), state)
}

func countPods(r *routerv1.SemanticRouter, d *appsv1.Deployment) {
	r.Status.Selector, r.Status.Replicas, r.Status.ReadyReplicas = labels.Set(resources.Selector(r)).String(), 0, 0
	if d != nil {
		r.Status.Replicas, r.Status.ReadyReplicas = d.Status.Replicas, d.Status.ReadyReplicas
	}
}

func running(served conditions.State, idle int) conditions.State {
	state := conditions.Ready(common.ReasonRunning, "the router accepts connections; %s", served.Message)
	if idle > 0 {
		state.Message += "; some settings do nothing, see the condition " + conditionSettings
	}
	return state
}

func settings(idle []string) conditions.State {
	if len(idle) > 0 {
		return conditions.Reconciling(common.ReasonSettingsIdle, "%s", strings.Join(idle, "; "))
	}
	return conditions.Ready(routerv1.ReasonInEffect, "no setting is known to be idle")
}

// reportBackends returns the backends' state, and the part of it that holds Ready back. A backend that exists and has
// no ready pod does not: it may be restarting, or scaled to zero.
func reportBackends(r *routerv1.SemanticRouter, all []backends.Backend) (served, missing conditions.State) {
	r.Status.Endpoints = nil
	var problems, absences []string
	for _, b := range all {
		r.Status.Endpoints = append(r.Status.Endpoints, b.EndpointStatus)
		if b.Problem != "" {
			problems = append(problems, b.Field+": "+b.Problem)
		}
		if b.Missing {
			absences = append(absences, b.Field+": "+b.Problem)
		}
	}
	switch {
	case len(all) == 0:
		served = conditions.Reconciling(routerv1.ReasonNone, "it has no model backend to route a prompt to, since spec.vllmEndpoints is empty")
	case len(absences) > 0:
		served = conditions.Reconciling(common.ReasonMissing, "%s", strings.Join(problems, "; "))
		missing = conditions.Reconciling(routerv1.ReasonBackendMissing, "%s", strings.Join(absences, "; "))
		if !slices.ContainsFunc(all, func(b backends.Backend) bool { return b.Missing && !b.Starting }) {
			missing.Reason = "BackendStarting"
		}
	case len(problems) > 0:
		served = conditions.Reconciling(routerv1.ReasonNotReady, "%s", strings.Join(problems, "; "))
	default:
		served = conditions.Ready(common.ReasonReady, "all backends are ready")
	}
	flag(r, conditionBackends, served)
	return served, missing
}

// reportRoutes returns a refusal. Silence does not hold Ready back, since the router works inside the cluster.
func reportRoutes(r *routerv1.SemanticRouter, o observation) (refused conditions.State) {
	var state conditions.State
	r.Status.GatewayMode, r.Status.OpenShiftFeatures = "standalone", nil
	if o.route != nil {
		state = o.route.state
		r.Status.OpenShiftFeatures = &routerv1.OpenShiftFeatures{RoutesEnabled: o.route.exists, RouteHostname: o.route.host}
	}
	if o.httpRoute != nil {
		if state = state.Or(o.httpRoute.state); o.httpRoute.exists {
			r.Status.GatewayMode = "gateway-integration"
		}
	}
	flag(r, conditionRoutes, state)
	if state.IsStalled() {
		return state
	}
	return conditions.State{}
}

// autoscaling says whether the autoscaler can act. It does not hold Ready back: the pods work without it.
func autoscaling(hpa *autoscalingv2.HorizontalPodAutoscaler) conditions.State {
	for _, c := range hpa.Status.Conditions {
		switch {
		case c.Type != autoscalingv2.ScalingActive:
		case c.Status == corev1.ConditionTrue:
			return conditions.Ready(routerv1.ReasonActive, "the autoscaler has the metrics that it needs")
		default:
			return conditions.Reconciling(routerv1.ReasonInactive, "%s", c.Message)
		}
	}
	return conditions.Reconciling(common.ReasonNotObserved, "the autoscaler has not reported yet")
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
