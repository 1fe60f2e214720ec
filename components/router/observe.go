package router

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// observation is what the engine does not see.
type observation struct {
	storage          conditions.State
	route, httpRoute *entrance // nil unless asked for
}

// entrance is a Route or an HTTPRoute.
type entrance struct {
	exists bool
	host   string
	// state is stalled if it was refused, and reconciling until it is accepted.
	state conditions.State
}

// routeStatus fits both kinds.
type routeStatus struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Host string `json:"host"`
	} `json:"spec"`
	Status struct {
		Ingress []verdict `json:"ingress"`
		Parents []verdict `json:"parents"`
	} `json:"status"`
}

// verdict is what one of OpenShift's routers, or one Gateway, says of a route.
type verdict struct {
	Host       string             `json:"host"`
	Conditions []metav1.Condition `json:"conditions"`
}

func observe(r *routerv1.SemanticRouter, f lookup.Finder, seen apply.Result) observation {
	o := observation{storage: storage(r, f, seen)}
	if r.Spec.OpenShift.Routes.Enabled {
		o.route = enter(r, f, seen, optionalapi.Route, "spec.openshift.routes", "Admitted")
	}
	if r.Spec.Gateway.ExistingRef != nil {
		o.httpRoute = enter(r, f, seen, optionalapi.HTTPRoute, "spec.gateway", "Accepted")
	}
	return o
}

func enter(r *routerv1.SemanticRouter, f lookup.Finder, seen apply.Result, kind schema.GroupVersionKind, field, acceptance string) *entrance {
	if slices.Contains(seen.Lacking, kind.Kind) {
		return &entrance{state: conditions.Stalled(common.ReasonKindMissing, "%s: the cluster does not serve the kind %s", field, kind.GroupKind())}
	}
	e := &entrance{state: conditions.Reconciling(routerv1.ReasonNotAccepted, "nothing has accepted %s %s yet", kind.Kind, r.Name)}
	route := lookup.Get[routeStatus](f, kind, r.Namespace, r.Name)
	if route == nil || !slices.ContainsFunc(seen.Live, func(ours client.Object) bool { return ours.GetUID() == route.UID }) {
		return e
	}
	e.exists, e.host = true, route.Spec.Host
	for _, v := range slices.Concat(route.Status.Ingress, route.Status.Parents) {
		for _, c := range v.Conditions {
			current := c.Type == acceptance && cmp.Or(route.Spec.Host, v.Host) == v.Host && cmp.Or(c.ObservedGeneration, route.Generation) == route.Generation
			switch {
			case current && c.Status == metav1.ConditionTrue:
				e.host, e.state = v.Host, conditions.Ready(routerv1.ReasonAccepted, "%s %s is accepted", kind.Kind, r.Name)
				return e
			case current && c.Status == metav1.ConditionFalse:
				e.state = conditions.Stalled(routerv1.ReasonRouteRefused, "%s: %s %s was refused: %s", field, kind.Kind, r.Name, cmp.Or(c.Message, c.Reason))
			}
		}
	}
	return e
}

// storage blames a missing class only while pods wait: volumes that were made by hand need no such object.
func storage(r *routerv1.SemanticRouter, f lookup.Finder, seen apply.Result) conditions.State {
	bound := false
	for _, claim := range apply.Find[*corev1.PersistentVolumeClaim](seen) {
		bound = claim.Status.Phase == corev1.ClaimBound
		if has, want := claim.Status.Capacity.Storage(), claim.Spec.Resources.Requests.Storage(); bound && has.Cmp(*want) < 0 {
			return conditions.Reconciling(routerv1.ReasonClaimGrowing, "claim %s has yet to grow from %s to %s", claim.Name, has, want)
		}
	}
	class := ptr.Deref(r.Spec.Persistence.StorageClassName, "")
	waiting := !bound && slices.Contains([]string{"RollingOut", "ClaimUnbound", "Unschedulable"}, seen.State.Reason)
	if waiting && class != "" && lookup.Get[storagev1.StorageClass](f, storagev1.SchemeGroupVersion.WithKind("StorageClass"), "", class) == nil {
		return conditions.Stalled(routerv1.ReasonStorageClassMissing, "spec.persistence.storageClassName: the storage class %s does not exist", class)
	}
	return conditions.State{}
}
