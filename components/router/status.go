package router

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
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

// report fills in r.Status after a plan was applied, and returns the state for the Ready condition.
func report(
	r *routerv1.SemanticRouter, plan resources.Plan, applied apply.Result, observed observation,
) conditions.State {
	reportReplicas(r, cmp.Or(apply.Find[*appsv1.Deployment](applied)...))
	r.Status.URL = ""
	if len(apply.Find[*corev1.Service](applied)) > 0 {
		r.Status.URL = plan.URL
	}
	setCondition(r, routerv1.ConditionAutoscaling, autoscalingState(plan.Scale, applied))
	wantsPolicy := ptr.Deref(r.Spec.NetworkPolicy.Enabled, true)
	plan.Ports.SetExposed(&r.Status.Status, r.Generation, wantsPolicy, applied.MatchesRender("NetworkPolicy"))
	setCondition(r, routerv1.ConditionSettingsInEffect, settingsState(plan.IdleSettings, plan.Remarks...))
	reportBackends(r, plan.Backends)
	routes := reportRoutes(r, observed)

	state := withNodeAdvice(podsState(r.Status, plan, applied.State), r, plan, observed.pods).Worst(observed.storage)
	// A route that has not been accepted yet does not hold Ready back, since the router works inside the cluster.
	if routes.IsStalled() {
		state = state.Worst(routes)
	}
	// A router that was stopped on purpose needs no backends.
	if !isStopped(plan.Scale, applied.State) {
		state = state.Worst(missingBackendsState(plan.Backends))
	}
	workload.SetConditions(&r.Status.Status, r.Generation, workload.Availability(r.Status.ReadyReplicas), state)
	return state
}

// reportInvalidSpec fills in r.Status for a spec that was not applied, and returns the state for the Ready condition.
// deployment is the one from the last valid spec, or nil.
func reportInvalidSpec(
	r *routerv1.SemanticRouter, plan resources.Plan, deployment *appsv1.Deployment, specErr error,
) conditions.State {
	state := conditions.Stalled(common.ReasonInvalidSpec, "%v", specErr)
	if deployment != nil && len(r.Spec.Clients) > 0 {
		state.Message += "; until that is corrected, the pods accept the old keys, also of clients that were removed"
	}
	reportReplicas(r, deployment)
	if backendsResolved := len(plan.Backends) == len(r.Spec.VLLMEndpoints); backendsResolved {
		reportBackends(r, plan.Backends)
	}
	setCondition(r, routerv1.ConditionSettingsInEffect, state)
	if deployment != nil {
		netpolicy.InitExposed(&r.Status.Status, r.Generation)
	}
	workload.SetConditions(&r.Status.Status, r.Generation, workload.Availability(r.Status.ReadyReplicas), state)
	return state
}

// setCondition sets a condition to True if state is ready, and to False if not. A zero state removes the condition.
func setCondition(r *routerv1.SemanticRouter, conditionType string, state conditions.State) {
	if state == (conditions.State{}) {
		meta.RemoveStatusCondition(&r.Status.Conditions, conditionType)
		return
	}
	conditions.SetBool(&r.Status.Status, r.Generation, conditionType, state.IsReady(), state)
}

// setPhase sets status.phase from the state for the Ready condition.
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

// reportReplicas sets the pod counts and the selector. deployment may be nil.
func reportReplicas(r *routerv1.SemanticRouter, deployment *appsv1.Deployment) {
	var counts appsv1.DeploymentStatus
	if deployment != nil {
		counts = deployment.Status
	}
	r.Status.Selector = labels.Set(resources.Selector(r)).String()
	r.Status.Replicas = counts.Replicas
	r.Status.ReadyReplicas = counts.ReadyReplicas
}

// reportBackends sets status.vllmEndpoints and the condition BackendsReady.
func reportBackends(r *routerv1.SemanticRouter, all []backends.Backend) {
	r.Status.Endpoints = nil
	for _, backend := range all {
		r.Status.Endpoints = append(r.Status.Endpoints, backend.EndpointStatus)
	}
	setCondition(r, routerv1.ConditionBackendsReady, backendsState(all))
}

// reportRoutes sets the status of the Route and the HTTPRoute, and returns the worse of their states.
func reportRoutes(r *routerv1.SemanticRouter, observed observation) conditions.State {
	var state conditions.State
	r.Status.OpenShiftFeatures = nil
	if route := observed.route; route != nil {
		state = route.state
		r.Status.OpenShiftFeatures = &routerv1.OpenShiftFeatures{RoutesEnabled: route.exists, RouteHostname: route.host}
	}
	r.Status.GatewayMode = "standalone"
	if route := observed.httpRoute; route != nil {
		state = state.Worst(route.state)
		if route.exists {
			r.Status.GatewayMode = "gateway-integration"
		}
	}
	setCondition(r, routerv1.ConditionRoutesAccepted, state)
	return state
}
