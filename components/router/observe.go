package router

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// observation is the state of a router's storage, pods and routes, which the apply engine does not judge.
type observation struct {
	// storage is zero unless there is a problem with the volume for models.
	storage conditions.State
	// pods is nil for a router that keeps no models.
	pods []corev1.Pod
	// route and httpRoute are nil unless the spec asks for that object.
	route, httpRoute *observedRoute
}

// observedRoute is the state of a Route or an HTTPRoute.
type observedRoute struct {
	exists bool
	host   string
	// state is stalled if the route was refused, and otherwise reconciling until the route is accepted.
	state conditions.State
}

// routeKind holds what differs between a Route and an HTTPRoute.
type routeKind struct {
	gvk schema.GroupVersionKind
	// specField is the field of the SemanticRouter that asks for the route.
	specField string
	// acceptedCondition is the type of the route's condition that says whether the route was accepted.
	acceptedCondition string
}

var (
	openShiftRoute = routeKind{gvk: optionalapi.Route, specField: "spec.openshift.routes", acceptedCondition: "Admitted"}
	gatewayRoute   = routeKind{gvk: optionalapi.HTTPRoute, specField: "spec.gateway", acceptedCondition: "Accepted"}
)

// observe looks at the router's storage and routes after its objects were applied.
func observe(r *routerv1.SemanticRouter, finder lookup.Finder, applied apply.Result) observation {
	observed := observation{storage: observeStorage(r, finder, applied)}
	if r.Spec.OpenShift.Routes.Enabled {
		observed.route = observeRoute(r, finder, applied, openShiftRoute)
	}
	if r.Spec.Gateway.ExistingRef != nil {
		observed.httpRoute = observeRoute(r, finder, applied, gatewayRoute)
	}
	return observed
}

// readPods returns the pods of a router that has clients or keeps models, or that is replacing pods which kept models.
// A preview reads none, since it shows the objects as they will be once the old pods are gone.
func (c controller) readPods(
	ctx context.Context, r *routerv1.SemanticRouter, deployment *appsv1.Deployment,
) ([]corev1.Pod, error) {
	keepsModels := len(r.Status.Models) > 0 || deployment != nil && resources.HasModelVolume(deployment)
	if isPreview := c.references == nil; isPreview || !keepsModels && len(r.Spec.Clients) == 0 {
		return nil, nil
	}
	return c.engine.Pods(ctx, r)
}

// observeRoute finds out whether the router's route of one kind was accepted. One acceptance outweighs any refusal.
func observeRoute(
	r *routerv1.SemanticRouter, finder lookup.Finder, applied apply.Result, kind routeKind,
) *observedRoute {
	if slices.Contains(applied.MissingKinds, kind.gvk.Kind) {
		return &observedRoute{state: conditions.Stalled(common.ReasonKindMissing,
			"%s: the cluster does not serve the kind %s", kind.specField, kind.gvk.GroupKind())}
	}
	name := kind.gvk.Kind + " " + r.Name
	observed := &observedRoute{
		state: conditions.Reconciling(routerv1.ReasonNotAccepted, "nothing has accepted %s yet", name),
	}
	route := lookup.Get[optionalapi.LiveRoute](finder, kind.gvk, r.Namespace, r.Name)
	isRoute := func(owned client.Object) bool { return owned.GetUID() == route.UID }
	if route == nil || !slices.ContainsFunc(applied.Live, isRoute) {
		return observed
	}
	observed.exists = true
	observed.host = route.Spec.Host
	for _, admission := range route.Admissions() {
		for _, c := range admission.Conditions {
			if c.Type != kind.acceptedCondition || !isCurrent(route, admission, c) {
				continue
			}
			switch c.Status {
			case metav1.ConditionTrue:
				observed.host = admission.Host
				observed.state = conditions.Ready(routerv1.ReasonAccepted, "%s is accepted", name)
				return observed
			case metav1.ConditionFalse:
				observed.state = conditions.Stalled(routerv1.ReasonRouteRefused,
					"%s: %s was refused: %s", kind.specField, name, cmp.Or(c.Message, c.Reason))
			}
		}
	}
	return observed
}

// isCurrent reports whether a condition is about the route's present host and generation.
func isCurrent(route *optionalapi.LiveRoute, admission optionalapi.RouteAdmission, c metav1.Condition) bool {
	sameHost := route.Spec.Host == "" || route.Spec.Host == admission.Host
	sameGeneration := c.ObservedGeneration == 0 || c.ObservedGeneration == route.Generation
	return sameHost && sameGeneration
}

// observeStorage reports a claim that is still growing, or a storage class that does not exist.
func observeStorage(r *routerv1.SemanticRouter, finder lookup.Finder, applied apply.Result) conditions.State {
	bound := false
	for _, claim := range apply.Find[*corev1.PersistentVolumeClaim](applied) {
		bound = claim.Status.Phase == corev1.ClaimBound
		capacity, requested := claim.Status.Capacity.Storage(), claim.Spec.Resources.Requests.Storage()
		if bound && capacity.Cmp(*requested) < 0 {
			return conditions.Reconciling(common.ReasonClaimGrowing,
				"claim %s has yet to grow from %s to %s", claim.Name, capacity, requested)
		}
	}

	// A volume that was created by hand needs no StorageClass object, so a missing class matters only while pods wait.
	class := ptr.Deref(r.Spec.Persistence.StorageClassName, "")
	if bound || class == "" || !mayWaitForVolume(applied.State) {
		return conditions.State{}
	}
	classKind := storagev1.SchemeGroupVersion.WithKind("StorageClass")
	if lookup.Get[storagev1.StorageClass](finder, classKind, "", class) == nil {
		return conditions.Stalled(routerv1.ReasonStorageClassMissing,
			"spec.persistence.storageClassName: the storage class %s does not exist", class)
	}
	return conditions.State{}
}

// mayWaitForVolume reports whether pods in this state could be waiting for a volume.
func mayWaitForVolume(state conditions.State) bool {
	switch state.Reason {
	case common.ReasonRollingOut, common.ReasonClaimUnbound, common.ReasonUnschedulable:
		return true
	}
	return false
}
