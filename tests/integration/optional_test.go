//go:build integration

package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Optional kinds", func() {
	AfterEach(settlePlatform)
	monitor := func() *unstructured.Unstructured {
		return Untyped(optionalapi.ServiceMonitor, Home, "kingpost-traefik-officer")
	}
	rule := func() *unstructured.Unstructured { return Untyped(optionalapi.PrometheusRule, Home, "kingpost-router") }
	endpoints := func(obj *unstructured.Unstructured) []any {
		list, _, _ := unstructured.NestedSlice(obj.Object, "spec", "endpoints")
		return list
	}

	It("come and go one by one with no restart, status says which are missing, and no request asks for those", func() {
		Expect(Fetch(cluster, Platform())).To(HaveCondition("RouterMonitored", false, "ServiceMonitor and PrometheusRule"))
		for range 2 {
			cluster.Define(optionalapi.ServiceMonitor)
			Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("RouterMonitored", false, "to serve PrometheusRule")))
			Expect(endpoints(Fetch(cluster, monitor()))).To(ConsistOf(
				HaveKeyWithValue("port", "metrics"), And(HaveKeyWithValue("port", "traffic"), HaveKeyWithValue("honorLabels", true), HaveKeyWithValue("interval", "30s"))))
			cluster.Define(optionalapi.PrometheusRule)
			Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("RouterMonitored", true)))

			deleted := Fetch(cluster, rule())
			cluster.Remove(deleted)
			Eventually(Live(cluster, rule())).Should(WithTransform((*unstructured.Unstructured).GetUID, Not(Equal(deleted.GetUID()))), "the kind is not watched")

			cluster.Undefine(optionalapi.ServiceMonitor)
			cluster.Undefine(optionalapi.PrometheusRule)
			Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("RouterMonitored", false, "ServiceMonitor and PrometheusRule")))
			Expect(Fetch(cluster, internalRouter()).Status.Inventory).NotTo(ContainElement(HaveField("APIVersion", "monitoring.coreos.com/v1")))
		}
		cluster.AwaitQuiet(300 * time.Millisecond)
		Consistently(cluster.RequestsFromNow("operator"), "3s").Should(BeEmpty())
	})

	It("follow spec.monitoring", func() {
		cluster.Define(optionalapi.ServiceMonitor)
		cluster.Define(optionalapi.PrometheusRule)
		change := func(monitoring string) {
			cluster.Edit(Platform(), `spec: {monitoring: `+monitoring+`}`)
			Eventually(rollingOut(Names...)).Should(BeReady())
		}
		Fetch(cluster, rule())
		Fetch(cluster, monitor())
		change(`{labels: {release: prometheus}, interval: 1m30s}`)
		Expect(Fetch(cluster, rule()).GetLabels()).To(HaveKeyWithValue("release", "prometheus"))
		Expect(endpoints(Fetch(cluster, monitor()))).To(HaveEach(HaveKeyWithValue("interval", "1m30s")))
		selector, _, _ := unstructured.NestedStringMap(Fetch(cluster, Untyped(optionalapi.ServiceMonitor, Home, "kingpost-router-manager")).Object, "spec", "selector", "matchLabels")
		var services corev1.ServiceList
		Expect(cluster.List(ctx, &services, client.InNamespace(Home), client.MatchingLabels(selector))).To(Succeed())
		Expect(services.Items).To(ConsistOf(HaveField("Name", "kingpost-operator")))

		change(`{managementState: Unmanaged, interval: 5s}`)
		requests := objectWritesFromNow()
		cluster.Edit(monitor(), `spec: {endpoints: []}`)
		cluster.Remove(rule())
		Consistently(requests).Should(BeEmpty())
		Expect(cluster.Gone(monitor())()).To(BeFalse())

		change(`{managementState: Removed}`)
		Expect(cluster.Gone(monitor())()).To(BeTrue())
		Expect(Fetch(cluster, Platform()).Status.Conditions).NotTo(ContainElement(HaveField("Type", "RouterMonitored")))
	})

	It("include the three kinds of route, which go by kind and not by group", func() {
		routes := []schema.GroupVersionKind{optionalapi.Route, optionalapi.HTTPRoute, optionalapi.IngressRoute}
		list := components.All()
		list[0].Extend = func(context.Context, client.Reader, component.Resource, string) (extension component.Extension, _ error) {
			for _, kind := range routes {
				extension.Objects = append(extension.Objects, Untyped(kind, Home, "front"))
			}
			return extension, nil
		}
		runManager(cluster.Config, thisRelease, list)
		cluster.Define(optionalapi.IngressRoute.GroupVersion().WithKind("Middleware"))
		all := And(BeReady(), HaveCondition("RouterMonitored", false, "Route and HTTPRoute and IngressRoute"))
		Eventually(Live(cluster, Platform())).Should(all)
		for _, kind := range routes {
			cluster.Define(kind)
			Fetch(cluster, Untyped(kind, Home, "front"))
		}
		for _, kind := range routes {
			cluster.Undefine(kind)
		}
		Eventually(Live(cluster, Platform())).Should(all)
	})
})
