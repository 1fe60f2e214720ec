// Package optionalapi lists the kinds of other projects that Kingpost uses if they are installed, and tracks which of
// them the cluster serves.
package optionalapi

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const prometheusGroup = "monitoring.coreos.com"

// The optional kinds.
var (
	ServiceMonitor  = schema.GroupVersionKind{Group: prometheusGroup, Version: "v1", Kind: "ServiceMonitor"}
	PrometheusRule  = schema.GroupVersionKind{Group: prometheusGroup, Version: "v1", Kind: "PrometheusRule"}
	Prometheus      = schema.GroupVersionKind{Group: prometheusGroup, Version: "v1", Kind: "Prometheus"}
	PrometheusAgent = schema.GroupVersionKind{Group: prometheusGroup, Version: "v1alpha1", Kind: "PrometheusAgent"}

	Route        = schema.GroupVersionKind{Group: "route.openshift.io", Version: "v1", Kind: "Route"}
	HTTPRoute    = schema.GroupVersionKind{Group: "gateway.networking.k8s.io", Version: "v1", Kind: "HTTPRoute"}
	GRPCRoute    = schema.GroupVersionKind{Group: "gateway.networking.k8s.io", Version: "v1", Kind: "GRPCRoute"}
	IngressRoute = schema.GroupVersionKind{Group: "traefik.io", Version: "v1alpha1", Kind: "IngressRoute"}
	// OldIngressRoute is IngressRoute in the API group of Traefik 2. Traefik 2.11 reads both groups.
	OldIngressRoute = schema.GroupVersionKind{Group: "traefik.containo.us", Version: "v1alpha1", Kind: "IngressRoute"}

	// TLSRoute has this version from Gateway API 1.5 on.
	TLSRoute = schema.GroupVersionKind{Group: "gateway.networking.k8s.io", Version: "v1", Kind: "TLSRoute"}
	Gateway  = schema.GroupVersionKind{Group: "gateway.networking.k8s.io", Version: "v1", Kind: "Gateway"}

	InferenceService = schema.GroupVersionKind{Group: "serving.kserve.io", Version: "v1beta1", Kind: "InferenceService"}
)

var optionalKinds = []schema.GroupVersionKind{
	ServiceMonitor, PrometheusRule, Prometheus, PrometheusAgent,
	Route, HTTPRoute, GRPCRoute, IngressRoute, OldIngressRoute, TLSRoute, Gateway, InferenceService,
}

// IsOptional reports whether a cluster may lack a kind.
func IsOptional(kind schema.GroupVersionKind) bool { return slices.Contains(optionalKinds, kind) }

// NewObject builds an object of an optional kind. T needs only the fields of the spec that Kingpost sets.
func NewObject[T any](
	kind schema.GroupVersionKind, metadata metav1.ObjectMeta, spec T,
) (*unstructured.Unstructured, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     T                 `json:"spec"`
	}{Metadata: metadata, Spec: spec})
	obj := &unstructured.Unstructured{Object: content}
	obj.SetGroupVersionKind(kind)
	return obj, err
}
