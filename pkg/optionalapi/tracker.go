package optionalapi

import (
	"context"
	"fmt"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"kingpost.io/kingpost/pkg/watch"
)

// CRDResource is the resource of CustomResourceDefinitions.
var CRDResource = apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions")

var apiServiceResource = schema.GroupVersionResource{
	Group:    "apiregistration.k8s.io",
	Version:  "v1",
	Resource: "apiservices",
}

// Tracker says whether the cluster serves a kind. It watches, by name, the CRD of each kind that it is asked about. So
// it can tell the kinds of one API group apart, and it makes no request while nothing changes.
type Tracker struct {
	// watchCtx outlives the calls that start the watches.
	watchCtx context.Context
	client   dynamic.Interface
	onChange func(schema.GroupVersionKind)

	mu sync.Mutex
	// providers holds a watch on each CRD or APIService that could serve a kind. A watch's summary is the UID of that
	// object, or "" if the object does not serve the kind.
	providers map[schema.GroupVersionKind][]*watch.List[types.UID]
}

// NewTracker returns a Tracker that works until ctx ends. It calls onChange when a kind may have been installed or
// removed.
func NewTracker(ctx context.Context, client dynamic.Interface, onChange func(schema.GroupVersionKind)) *Tracker {
	return &Tracker{
		watchCtx:  ctx,
		client:    client,
		onChange:  onChange,
		providers: map[schema.GroupVersionKind][]*watch.List[types.UID]{},
	}
}

// ProviderUID returns the UID of the CRD or APIService that serves an optional kind, or "" if there is none.
// A new UID means that the kind was removed and installed again.
func (t *Tracker) ProviderUID(ctx context.Context, kind schema.GroupVersionKind) (types.UID, error) {
	for _, provider := range t.watchProviders(kind) {
		uids, err := provider.Items(ctx)
		if err != nil {
			return "", fmt.Errorf("look for the kind %s: %w", kind.Kind, err)
		}
		if len(uids) > 0 && uids[0] != "" {
			return uids[0], nil
		}
	}
	return "", nil
}

// watchProviders returns the watches for a kind, and starts them on the first call.
func (t *Tracker) watchProviders(kind schema.GroupVersionKind) []*watch.List[types.UID] {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.providers[kind] != nil {
		return t.providers[kind]
	}
	onChange := func() { t.onChange(kind) }
	crdName := watch.Named(watch.ResourceOf(kind).GroupResource().String())
	crdUID := func(obj *unstructured.Unstructured) types.UID { return uidIfCRDServes(obj, kind) }
	providers := []*watch.List[types.UID]{
		watch.Start(t.watchCtx, t.client.Resource(CRDResource), crdName, crdUID, onChange),
	}
	if kind == Route {
		// OpenShift serves Route from an aggregated API server, where it is the only kind of its group.
		serviceName := watch.Named(kind.Version + "." + kind.Group)
		providers = append(providers,
			watch.Start(t.watchCtx, t.client.Resource(apiServiceResource), serviceName, uidIfAggregated, onChange))
	}
	t.providers[kind] = providers
	return providers
}

// DecodeServedCRD decodes a CRD. It returns nil unless the CRD is established and is not being deleted.
func DecodeServedCRD(obj *unstructured.Unstructured) *apiextensionsv1.CustomResourceDefinition {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, crd)
	if err != nil || crd.DeletionTimestamp != nil || !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
		return nil
	}
	return crd
}

func uidIfCRDServes(obj *unstructured.Unstructured, kind schema.GroupVersionKind) types.UID {
	crd := DecodeServedCRD(obj)
	if crd == nil || crd.Spec.Names.Kind != kind.Kind || !apihelpers.HasServedCRDVersion(crd, kind.Version) {
		return ""
	}
	return crd.UID
}

// uidIfAggregated returns the UID of an APIService that names a Service. Kubernetes also makes an APIService, with no
// Service, for any group that has a CRD. That one says nothing about a particular kind.
func uidIfAggregated(apiService *unstructured.Unstructured) types.UID {
	if name, _, _ := unstructured.NestedString(apiService.Object, "spec", "service", "name"); name != "" {
		return apiService.GetUID()
	}
	return ""
}
