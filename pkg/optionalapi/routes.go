package optionalapi

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// LiveRoute has the fields that Kingpost reads from a Route, an HTTPRoute or a TLSRoute.
type LiveRoute struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Host string `json:"host"`
	} `json:"spec"`
	Status struct {
		Ingress []RouteAdmission `json:"ingress"`
		Parents []RouteAdmission `json:"parents"`
	} `json:"status"`
}

// RouteAdmission is what one of OpenShift's routers, or one Gateway, reports about a route. Only a router gives hosts.
type RouteAdmission struct {
	Host       string             `json:"host"`
	RouterHost string             `json:"routerCanonicalHostname"`
	Conditions []metav1.Condition `json:"conditions"`
}

// Admissions returns the reports about a route, whatever its kind.
func (r *LiveRoute) Admissions() []RouteAdmission {
	return slices.Concat(r.Status.Ingress, r.Status.Parents)
}
