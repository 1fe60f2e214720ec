package optionalapi

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	clienttesting "k8s.io/client-go/testing"
)

type crd = apiextensionsv1.CustomResourceDefinition

// routeCRD returns an established CRD for Route, after an edit.
func routeCRD(t *testing.T, edit func(*crd)) *unstructured.Unstructured {
	c := &crd{ObjectMeta: metav1.ObjectMeta{Name: "routes.route.openshift.io", UID: "crd"}}
	c.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	c.Spec.Names.Kind = "Route"
	c.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{{Name: "v1", Served: true}}
	c.Status.Conditions = []apiextensionsv1.CustomResourceDefinitionCondition{
		{Type: apiextensionsv1.Established, Status: apiextensionsv1.ConditionTrue},
	}
	edit(c)
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(c)
	require.NoError(t, err)
	return &unstructured.Unstructured{Object: content}
}

func TestWhenACRDDoesNotServeAKind(t *testing.T) {
	for name, edit := range map[string]func(*crd){
		"not established":    func(c *crd) { c.Status.Conditions = nil },
		"being deleted":      func(c *crd) { c.DeletionTimestamp = new(metav1.Now()) },
		"another kind":       func(c *crd) { c.Spec.Names.Kind = "Other" },
		"another version":    func(c *crd) { c.Spec.Versions[0].Name = "v2" },
		"version not served": func(c *crd) { c.Spec.Versions[0].Served = false },
	} {
		assert.Empty(t, uidIfCRDServes(routeCRD(t, edit), Route), name)
	}
}

// refuseStreamedList makes a reflector fall back to a plain list, since the fake client cannot stream one.
func refuseStreamedList(action clienttesting.Action) (handled bool, _ watch.Interface, _ error) {
	request, _ := action.(clienttesting.WatchActionImpl)
	return request.ListOptions.SendInitialEvents != nil, nil, errors.ErrUnsupported
}

func TestATrackerSeesAKindComeAndGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := t.Context()
		client := dynamicfake.NewSimpleDynamicClientWithCustomListKinds(runtime.NewScheme(), map[schema.GroupVersionResource]string{
			CRDResource: "CustomResourceDefinitionList", apiServiceResource: "APIServiceList",
		})
		client.PrependWatchReactor("*", refuseStreamedList)
		var changes atomic.Int32
		tracker := NewTracker(ctx, client, func(schema.GroupVersionKind) { changes.Add(1) })
		expect := func(want types.UID, wantChanges int32) {
			t.Helper()
			synctest.Wait()
			uid, err := tracker.ProviderUID(ctx, Route)
			require.NoError(t, err)
			assert.Equal(t, want, uid)
			assert.Equal(t, wantChanges, changes.Load())
		}
		expect("", 0)

		definition, err := client.Resource(CRDResource).Create(ctx, routeCRD(t, func(*crd) {}), metav1.CreateOptions{})
		require.NoError(t, err)
		expect("crd", 1)
		require.NoError(t, client.Resource(CRDResource).Delete(ctx, definition.GetName(), metav1.DeleteOptions{}))
		expect("", 2)

		kind := apiServiceResource.GroupVersion().WithKind("APIService")
		apiService, err := NewObject(kind, metav1.ObjectMeta{Name: "v1.route.openshift.io", UID: "aggregated"}, struct{}{})
		require.NoError(t, err)
		_, err = client.Resource(apiServiceResource).Create(ctx, apiService, metav1.CreateOptions{})
		require.NoError(t, err)
		expect("", 3) // Kubernetes makes such an APIService, with no Service, for any group that has a CRD.

		require.NoError(t, unstructured.SetNestedField(apiService.Object, "api", "spec", "service", "name"))
		_, err = client.Resource(apiServiceResource).Update(ctx, apiService, metav1.UpdateOptions{})
		require.NoError(t, err)
		expect("aggregated", 4)
	})
}
