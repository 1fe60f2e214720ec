package router

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

func parseObject(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(text), obj))
	return obj
}

func TestObserveRoute(t *testing.T) {
	const (
		admitted = `{host: a.test, conditions: [{type: Admitted, status: "True"}]}`
		refused  = `{host: a.test, conditions: [{type: Admitted, status: "False", reason: HostAlreadyClaimed}]}`
	)
	for _, c := range []struct {
		kind                 routeKind
		fields               string
		wantReason, wantHost string
	}{
		{openShiftRoute, `spec: {host: a.test}`, "NotAccepted", "a.test"},
		{openShiftRoute, `status: {ingress: [` + admitted + `]}`, "Accepted", "a.test"},
		{openShiftRoute, `status: {ingress: [` + refused + `]}`, "RouteRefused", ""},
		{openShiftRoute, `status: {ingress: [` + refused + `, ` + admitted + `]}`, "Accepted", "a.test"},
		{openShiftRoute, `spec: {host: b.test}, status: {ingress: [` + admitted + `]}`, "NotAccepted", "b.test"},
		{gatewayRoute, `status: {parents: [{conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}]}`, "Accepted", ""},
		{gatewayRoute, `status: {parents: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}`, "NotAccepted", ""},
		{gatewayRoute, `status: {parents: [{conditions: [{type: ResolvedRefs, status: "False"}]}]}`, "NotAccepted", ""},
	} {
		route := parseObject(t, `{kind: Any, metadata: {namespace: models, name: chat, uid: ours, generation: 2}, `+c.fields+`}`)
		route.SetGroupVersionKind(c.kind.gvk)
		got := observeRoute(newRouter(), lookuptest.Objects{route}, apply.Result{Live: []client.Object{route}}, c.kind)
		assert.True(t, got.exists, c.fields)
		assert.Equal(t, c.wantReason, got.state.Reason, c.fields)
		assert.Equal(t, c.wantHost, got.host, c.fields)

		got = observeRoute(newRouter(), lookuptest.Objects{route}, apply.Result{}, c.kind)
		assert.False(t, got.exists, "a route that is not the router's own does not count")
	}

	got := observeRoute(newRouter(), lookuptest.Objects{}, apply.Result{MissingKinds: []string{"HTTPRoute"}}, gatewayRoute)
	assert.True(t, got.state.IsStalled())
	assert.Equal(t, common.ReasonKindMissing, got.state.Reason)
}

func TestObserveStorage(t *testing.T) {
	boundClaim := func(capacity string) []client.Object {
		claim := &corev1.PersistentVolumeClaim{}
		claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("20Gi")}
		claim.Status.Capacity = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(capacity)}
		claim.Status.Phase = corev1.ClaimBound
		return []client.Object{claim}
	}
	waiting := conditions.Reconciling(common.ReasonClaimUnbound, "")
	classes := lookuptest.Objects{parseObject(t, `{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}}`)}

	for name, c := range map[string]struct {
		class   string
		applied apply.Result
		want    string
	}{
		"growing":                     {class: "fast", applied: apply.Result{Live: boundClaim("10Gi")}, want: "ClaimGrowing"},
		"missing class":               {class: "absent", applied: apply.Result{State: waiting}, want: "StorageClassMissing"},
		"existing class":              {class: "fast", applied: apply.Result{State: waiting}},
		"missing class, claim bound":  {class: "absent", applied: apply.Result{State: waiting, Live: boundClaim("20Gi")}},
		"missing class, no pod waits": {class: "absent"},
	} {
		r := newRouter()
		r.Spec.Persistence.StorageClassName = &c.class
		assert.Equal(t, c.want, observeStorage(r, classes, c.applied).Reason, name)
	}
}
