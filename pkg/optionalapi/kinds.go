// Package optionalapi tells which of other projects' kinds the cluster serves, as they come and go.
package optionalapi

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"kingpost.io/kingpost/pkg/watch"
)

// The optional kinds.
var (
	ServiceMonitor  = schema.GroupVersionKind{Group: "monitoring.coreos.com", Version: "v1", Kind: "ServiceMonitor"}
	PrometheusRule  = schema.GroupVersionKind{Group: "monitoring.coreos.com", Version: "v1", Kind: "PrometheusRule"}
	Prometheus      = schema.GroupVersionKind{Group: "monitoring.coreos.com", Version: "v1", Kind: "Prometheus"}
	PrometheusAgent = schema.GroupVersionKind{Group: "monitoring.coreos.com", Version: "v1alpha1", Kind: "PrometheusAgent"}
	Route           = schema.GroupVersionKind{Group: "route.openshift.io", Version: "v1", Kind: "Route"}
	HTTPRoute       = schema.GroupVersionKind{Group: "gateway.networking.k8s.io", Version: "v1", Kind: "HTTPRoute"}
	IngressRoute    = schema.GroupVersionKind{Group: "traefik.io", Version: "v1alpha1", Kind: "IngressRoute"}

	// OldIngressRoute is the group of Traefik 2, which 2.11 reads beside the new one.
	OldIngressRoute  = schema.GroupVersionKind{Group: "traefik.containo.us", Version: "v1alpha1", Kind: "IngressRoute"}
	InferenceService = schema.GroupVersionKind{Group: "serving.kserve.io", Version: "v1beta1", Kind: "InferenceService"}
)

var optional = []schema.GroupVersionKind{
	ServiceMonitor, PrometheusRule, Prometheus, PrometheusAgent,
	Route, HTTPRoute, IngressRoute, OldIngressRoute, InferenceService,
}

// Definitions is the resource of CRDs.
var Definitions = apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions")

var apiServices = schema.GroupVersionResource{Group: "apiregistration.k8s.io", Version: "v1", Resource: "apiservices"}

// Resource returns the resource of a kind, whose plural must be a regular one.
func Resource(kind schema.GroupVersionKind) schema.GroupVersionResource {
	resource, _ := meta.UnsafeGuessKindToResource(kind)
	return resource
}

// IsOptional reports whether a cluster may lack a kind.
func IsOptional(kind schema.GroupVersionKind) bool { return slices.Contains(optional, kind) }

// Object returns an object of an optional kind, from a spec with only the fields that Kingpost sets.
func Object[T any](kind schema.GroupVersionKind, metadata metav1.ObjectMeta, spec T) (*unstructured.Unstructured, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     T                 `json:"spec"`
	}{metadata, spec})
	obj := &unstructured.Unstructured{Object: content}
	obj.SetGroupVersionKind(kind)
	return obj, err
}

// Tracker watches the definition of each kind that it is asked about, by name. So it goes by kind, not by group, and
// makes no request at rest.
type Tracker struct {
	life    context.Context
	client  dynamic.Interface
	changed func(schema.GroupVersionKind)

	mu      sync.Mutex
	sources map[schema.GroupVersionKind][]*watch.List[types.UID]
}

// NewTracker returns a Tracker that works until life ends, and calls changed when Source may have a new answer.
func NewTracker(life context.Context, client dynamic.Interface, changed func(schema.GroupVersionKind)) *Tracker {
	return &Tracker{life: life, client: client, changed: changed, sources: map[schema.GroupVersionKind][]*watch.List[types.UID]{}}
}

// Source returns the UID of whatever serves an optional kind, or "" if nothing does. A new UID means that the kind
// went and came back.
func (t *Tracker) Source(ctx context.Context, kind schema.GroupVersionKind) (types.UID, error) {
	for _, list := range t.follow(kind) {
		found, err := list.Items(ctx)
		if err != nil {
			return "", fmt.Errorf("look for the kind %s: %w", kind.Kind, err)
		}
		if len(found) > 0 && found[0] != "" {
			return found[0], nil
		}
	}
	return "", nil
}

func (t *Tracker) follow(kind schema.GroupVersionKind) []*watch.List[types.UID] {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.sources[kind] != nil {
		return t.sources[kind]
	}
	changed := func() { t.changed(kind) }
	defines := func(obj *unstructured.Unstructured) types.UID {
		if crd := Served(obj); crd != nil && crd.Spec.Names.Kind == kind.Kind && apihelpers.HasServedCRDVersion(crd, kind.Version) {
			return crd.UID
		}
		return ""
	}
	lists := []*watch.List[types.UID]{watch.Start(t.life, t.client.Resource(Definitions), watch.Named(Resource(kind).GroupResource().String()), defines, changed)}
	if kind == Route { // OpenShift serves it from an API server of its own, in which it is the only kind of its group.
		lists = append(lists, watch.Start(t.life, t.client.Resource(apiServices), watch.Named(kind.Version+"."+kind.Group), aggregates, changed))
	}
	t.sources[kind] = lists
	return lists
}

// Served decodes a CRD. It returns nil unless the API server serves the kind and is not deleting it.
func Served(obj *unstructured.Unstructured) *apiextensionsv1.CustomResourceDefinition {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, crd)
	if err != nil || crd.DeletionTimestamp != nil || !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
		return nil
	}
	return crd
}

// aggregates ignores the APIService that Kubernetes makes for any group with a CRD in it, which names no Service.
func aggregates(apiService *unstructured.Unstructured) types.UID {
	if name, _, _ := unstructured.NestedString(apiService.Object, "spec", "service", "name"); name != "" {
		return apiService.GetUID()
	}
	return ""
}
