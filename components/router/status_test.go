package router

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/backends"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
)

func newRouter() *routerv1.SemanticRouter {
	return &routerv1.SemanticRouter{ObjectMeta: metav1.ObjectMeta{Namespace: "models", Name: "chat"}}
}

func deploymentWith(readyPods int32) *appsv1.Deployment {
	return &appsv1.Deployment{Status: appsv1.DeploymentStatus{Replicas: readyPods, ReadyReplicas: readyPods}}
}

// conditionOf returns a condition's status and reason, or "" if the router does not have the condition.
func conditionOf(r *routerv1.SemanticRouter, conditionType string) string {
	c := meta.FindStatusCondition(r.Status.Conditions, conditionType)
	if c == nil {
		return ""
	}
	return string(c.Status) + " " + c.Reason
}

var (
	readyBackend    = backends.Backend{}
	unreadyBackend  = backends.Backend{EndpointStatus: routerv1.EndpointStatus{Problem: "no ready pod"}, Field: "a"}
	missingBackend  = backends.Backend{EndpointStatus: routerv1.EndpointStatus{Problem: "not found"}, Field: "b", Missing: true}
	startingBackend = backends.Backend{EndpointStatus: routerv1.EndpointStatus{Problem: "loading"}, Field: "c", Missing: true, Starting: true}
)

func TestTheReasonOfReady(t *testing.T) {
	onePod := resources.Scale{Min: 1, Max: 1}
	initializing := func(container string) conditions.State {
		state := conditions.Reconciling(common.ReasonInitializing, "%s is running", container)
		state.InitContainer = container
		return state
	}
	route := func(state conditions.State) observation { return observation{route: &observedRoute{state: state}} }

	for name, c := range map[string]struct {
		scale      resources.Scale
		backends   []backends.Backend
		readyPods  int32
		objects    conditions.State
		observed   observation
		wantReason string
		wantPhase  routerv1.Phase
	}{
		"running":             {scale: onePod, readyPods: 1, wantReason: "Running", wantPhase: "Running"},
		"unready backend":     {scale: onePod, readyPods: 1, backends: []backends.Backend{unreadyBackend}, wantReason: "Running", wantPhase: "Running"},
		"missing backend":     {scale: onePod, readyPods: 1, backends: []backends.Backend{startingBackend, missingBackend}, wantReason: "BackendMissing", wantPhase: "Progressing"},
		"starting backend":    {scale: onePod, readyPods: 1, backends: []backends.Backend{startingBackend, unreadyBackend}, wantReason: "BackendStarting", wantPhase: "Progressing"},
		"stopped":             {backends: []backends.Backend{missingBackend}, wantReason: "ScaledToZero", wantPhase: "Running"},
		"stopped by an HPA":   {scale: resources.Scale{Max: 3, ExternalAutoscaler: &autoscalingv2.HorizontalPodAutoscaler{}}, wantReason: "ScaledToZero", wantPhase: "Running"},
		"below the minimum":   {scale: resources.Scale{Min: 2, Max: 3}, readyPods: 1, wantReason: "Scaling", wantPhase: "Progressing"},
		"downloading":         {scale: onePod, objects: initializing(resources.DownloadContainer), wantReason: "DownloadingModels", wantPhase: "Pending"},
		"other init":          {scale: onePod, objects: initializing("trust"), wantReason: "Initializing", wantPhase: "Pending"},
		"growing claim":       {scale: onePod, readyPods: 1, observed: observation{storage: conditions.Reconciling(common.ReasonClaimGrowing, "")}, wantReason: "ClaimGrowing", wantPhase: "Progressing"},
		"route still pending": {scale: onePod, readyPods: 1, observed: route(conditions.Reconciling(routerv1.ReasonNotAccepted, "")), wantReason: "Running", wantPhase: "Running"},
		"route refused":       {scale: onePod, readyPods: 1, observed: route(conditions.Stalled(routerv1.ReasonRouteRefused, "")), wantReason: "RouteRefused", wantPhase: "Progressing"},
	} {
		r := newRouter()
		applied := apply.Result{State: c.objects, Live: []client.Object{deploymentWith(c.readyPods)}}
		state := report(r, resources.Plan{Scale: c.scale, Backends: c.backends}, applied, c.observed)
		setPhase(r, state)
		assert.Equal(t, c.wantReason, state.Reason, name)
		assert.Equal(t, c.wantPhase, r.Status.Phase, name)
	}
}

func TestBackendsReady(t *testing.T) {
	for want, all := range map[string][]backends.Backend{
		"False None":     nil,
		"True Ready":     {readyBackend},
		"False NotReady": {readyBackend, unreadyBackend},
		"False Missing":  {unreadyBackend, missingBackend},
	} {
		r := newRouter()
		reportBackends(r, all)
		assert.Equal(t, want, conditionOf(r, routerv1.ConditionBackendsReady))
		assert.Len(t, r.Status.Endpoints, len(all))
	}
	all := []backends.Backend{readyBackend, unreadyBackend, missingBackend}
	assert.Equal(t, "a: no ready pod; b: not found", backendsState(all).Message)
	assert.Equal(t, "b: not found", missingBackendsState(all).Message)
}

func TestStatusFollowsTheFeaturesThatAreOn(t *testing.T) {
	r := newRouter()
	hpa := &autoscalingv2.HorizontalPodAutoscaler{}
	hpa.Status.Conditions = []autoscalingv2.HorizontalPodAutoscalerCondition{
		{Type: autoscalingv2.AbleToScale, Status: corev1.ConditionTrue},
		{Type: autoscalingv2.ScalingActive, Status: corev1.ConditionFalse},
	}
	accepted := &observedRoute{exists: true, host: "chat.example.test", state: conditions.Ready(routerv1.ReasonAccepted, "")}
	plan := resources.Plan{URL: "http://chat", IdleSettings: []string{"a setting"}}
	report(r, plan, apply.Result{Live: []client.Object{&corev1.Service{}, hpa}}, observation{route: accepted, httpRoute: accepted})
	assert.Equal(t, "False Inactive", conditionOf(r, routerv1.ConditionAutoscaling))
	assert.Equal(t, "True Accepted", conditionOf(r, routerv1.ConditionRoutesAccepted))
	assert.Equal(t, "False SettingsIdle", conditionOf(r, routerv1.ConditionSettingsInEffect))
	assert.Equal(t, "http://chat", r.Status.URL)
	assert.Equal(t, "gateway-integration", r.Status.GatewayMode)
	assert.Equal(t, &routerv1.OpenShiftFeatures{RoutesEnabled: true, RouteHostname: "chat.example.test"}, r.Status.OpenShiftFeatures)

	report(r, resources.Plan{URL: "http://chat"}, apply.Result{}, observation{})
	assert.Empty(t, conditionOf(r, routerv1.ConditionAutoscaling))
	assert.Empty(t, conditionOf(r, routerv1.ConditionRoutesAccepted))
	assert.Equal(t, "True InEffect", conditionOf(r, routerv1.ConditionSettingsInEffect))
	assert.Empty(t, r.Status.URL, "the Service does not exist")
	assert.Equal(t, "standalone", r.Status.GatewayMode)
	assert.Nil(t, r.Status.OpenShiftFeatures)
}

func TestAnInvalidSpecStillReportsTheRunningPods(t *testing.T) {
	r := newRouter()
	r.Spec.VLLMEndpoints = []routerv1.Endpoint{{Name: "a"}}
	r.Status.Endpoints = []routerv1.EndpointStatus{{Name: "a", URL: "http://a:80"}}

	state := reportInvalidSpec(r, resources.Plan{}, deploymentWith(2), errors.New("spec.args[0]: is wrong"))
	assert.Equal(t, conditions.Stalled(common.ReasonInvalidSpec, "spec.args[0]: is wrong"), state)
	assert.EqualValues(t, 2, r.Status.ReadyReplicas)
	assert.Equal(t, "True PodReady", conditionOf(r, "Available"))
	assert.Equal(t, "False InvalidSpec", conditionOf(r, routerv1.ConditionSettingsInEffect))
	require.Len(t, r.Status.Endpoints, 1, "the last addresses stay if the backends could not be resolved")
	assert.Equal(t, "http://a:80", r.Status.Endpoints[0].URL)
}
