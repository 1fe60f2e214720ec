//go:build integration

package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	networkingv1 "k8s.io/api/networking/v1"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A UrlPerformance", func() {
	const ingress = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: storefront}, spec: {defaultBackend: {service: {name: s, port: {number: 80}}}}}`
	var (
		namespace string
		first     *officerv1.UrlPerformance
	)
	BeforeEach(func() {
		namespace = cluster.NewNamespace()
		first = Named[officerv1.UrlPerformance](namespace, "storefront")
		cluster.MustApply(namespace, File("config/samples/urlperformance.yaml"))
	})

	It("follows its Ingress as that comes and goes, and says that no log is being read", func() {
		missing := And(BeInPhase("Error"), HaveCondition("TargetExists", false), HaveCondition("Ready", false, "Ingress storefront does not exist"))
		Eventually(Live(cluster, first)).Should(missing)
		cluster.MustApply(namespace, ingress)
		Eventually(Live(cluster, first)).Should(And(BeInPhase("Active"), BeReady(), HaveCondition("ReadingLogs", false, "namespace traefik does not exist")))
		cluster.Remove(Named[networkingv1.Ingress](namespace, "storefront"))
		Eventually(Live(cluster, first)).Should(missing)
	})

	It("yields to an older one on the same target until that is switched off", func() {
		cluster.MustApply(namespace, ingress)
		cluster.MustApply(namespace, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: younger}, spec: {targetRef: {name: storefront}}}`)
		second := Named[officerv1.UrlPerformance](namespace, "younger")
		Eventually(Live(cluster, second)).Should(BeStalled("older UrlPerformance storefront"))

		cluster.Edit(first, `spec: {enabled: false}`)
		Eventually(Live(cluster, first)).Should(And(BeInPhase("Disabled"), BeReady()))
		Eventually(Live(cluster, second)).Should(BeInPhase("Active"))
	})

	It("keeps to the spec that it had when it was paused, also across a restart", func() {
		cluster.MustApply(namespace, ingress)
		Eventually(Live(cluster, first)).Should(BeReady())
		cluster.Edit(first, `{metadata: {annotations: {kingpost.io/paused: "true"}}, spec: {enabled: false}}`)
		plane.Restart("traefik-officer")
		cluster.MustApply(namespace, `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: younger}, spec: {targetRef: {name: storefront}}}`)
		Eventually(Live(cluster, Named[officerv1.UrlPerformance](namespace, "younger"))).Should(BeStalled("older UrlPerformance storefront"))
		Eventually(Live(cluster, first)).Should(And(HaveCondition("Paused", true), HaveCondition("Ready", false, "a change waits")))

		cluster.Edit(first, `metadata: {annotations: null}`)
		Eventually(Live(cluster, first)).Should(And(BeInPhase("Disabled"), BeReady()))
	})

	It("may not measure another namespace's Ingress", func() {
		cluster.Edit(first, `spec: {targetRef: {namespace: default}}`)
		Eventually(Live(cluster, first)).Should(And(BeStalled("spec.targetRef.namespace"), BeInPhase("Error")))
	})
})
