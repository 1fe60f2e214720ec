package listeners

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// OpenShift's Route and the Gateway API's TLSRoute both pass a connection on unopened, by the host name in its TLS
// handshake. The types in this file have only the fields of those kinds that Kingpost sets or reads.

// routeKind holds what differs between a Route and a TLSRoute.
type routeKind struct {
	gvk   schema.GroupVersionKind
	build func(metav1.ObjectMeta, streamlinev1.Listener, endpoint) (client.Object, error)
	// acceptedCondition is the type of the route's condition that says whether the route was accepted.
	acceptedCondition string
}

var routeKinds = map[streamlinev1.ListenerType]routeKind{
	streamlinev1.ListenerRoute:    {gvk: optionalapi.Route, build: newRoute, acceptedCondition: "Admitted"},
	streamlinev1.ListenerTLSRoute: {gvk: optionalapi.TLSRoute, build: newTLSRoute, acceptedCondition: "Accepted"},
}

type serviceRef struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	Port int32  `json:"port,omitempty"`
}

type routeSpec struct {
	Host string     `json:"host"`
	To   serviceRef `json:"to"`
	Port struct {
		Target string `json:"targetPort"`
	} `json:"port"`
	TLS struct {
		Termination string `json:"termination"`
	} `json:"tls"`
}

func newRoute(metadata metav1.ObjectMeta, _ streamlinev1.Listener, e endpoint) (client.Object, error) {
	spec := routeSpec{Host: e.host, To: serviceRef{Kind: "Service", Name: e.name}}
	spec.Port.Target, spec.TLS.Termination = servicePortName, "passthrough"
	return optionalapi.NewObject(optionalapi.Route, metadata, spec)
}

type tlsRouteSpec struct {
	Parents   []*streamlinev1.ListenerGateway `json:"parentRefs"`
	Hostnames []string                        `json:"hostnames"`
	Rules     []tlsRule                       `json:"rules"`
}

type tlsRule struct {
	Backends []serviceRef `json:"backendRefs"`
}

func newTLSRoute(metadata metav1.ObjectMeta, spec streamlinev1.Listener, e endpoint) (client.Object, error) {
	return optionalapi.NewObject(optionalapi.TLSRoute, metadata, tlsRouteSpec{
		Parents: []*streamlinev1.ListenerGateway{spec.Gateway}, Hostnames: []string{e.host},
		Rules: []tlsRule{{Backends: []serviceRef{{Kind: "Service", Name: e.name, Port: e.port}}}},
	})
}

// liveGateway has the fields that are read from a Gateway.
type liveGateway struct {
	Status struct {
		Addresses []struct {
			Value string `json:"value"`
		} `json:"addresses"`
	} `json:"status"`
}

// judge says whether a route was accepted, and returns the host names of the OpenShift routers that accepted it. One
// acceptance outweighs any refusal. route may be nil.
func (kind routeKind) judge(route *optionalapi.LiveRoute) (state conditions.State, routerHosts []string) {
	state = conditions.Reconciling(streamlinev1.ReasonNotAccepted, "nothing has accepted it yet")
	if route == nil {
		return state, nil
	}
	isAccepted := false
	for _, admission := range route.Admissions() {
		verdict := kind.verdictOf(admission, route.Generation)
		state, isAccepted = state.Worst(verdict), isAccepted || verdict.IsReady()
		if verdict.IsReady() && admission.RouterHost != "" {
			routerHosts = append(routerHosts, admission.RouterHost)
		}
	}
	if isAccepted {
		return conditions.State{}, routerHosts
	}
	return state, nil
}

// verdictOf ignores a condition about an earlier generation. A Gateway that cannot find a route's Service still accepts
// the route, and says so in the condition ResolvedRefs.
func (kind routeKind) verdictOf(admission optionalapi.RouteAdmission, generation int64) conditions.State {
	verdict := conditions.Reconciling(streamlinev1.ReasonNotAccepted, "nothing has accepted it yet")
	for _, c := range admission.Conditions {
		switch {
		case c.ObservedGeneration != 0 && c.ObservedGeneration != generation:
		case c.Type == kind.acceptedCondition && c.Status == metav1.ConditionFalse:
			return conditions.Stalled(streamlinev1.ReasonRouteRefused, "was refused: %s", cmp.Or(c.Message, c.Reason))
		case c.Type == "ResolvedRefs" && c.Status == metav1.ConditionFalse:
			return conditions.Reconciling(streamlinev1.ReasonNotAccepted, "the Gateway cannot use its Service: %s",
				cmp.Or(c.Message, c.Reason))
		case c.Type == kind.acceptedCondition && c.Status == metav1.ConditionTrue:
			verdict = conditions.State{}
		}
	}
	return verdict
}
