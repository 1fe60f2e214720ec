//go:build integration

package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("An IntelligentRoute", func() {
	var (
		namespace   string
		code, legal *routerv1.IntelligentRoute
		pool        *routerv1.IntelligentPool
	)
	writeRoute := func(name, keyword, model string) {
		GinkgoHelper()
		cluster.MustApply(namespace, fmt.Sprintf(`{apiVersion: vllm.ai/v1alpha1, kind: IntelligentRoute, metadata: {name: %s}, spec: {
			signals: {keywords: [{name: k, operator: OR, keywords: [%s]}]},
			decisions: [{name: d, signals: {operator: OR, conditions: [{type: keyword, name: k}]}, modelRefs: [{model: %s}]}]}}`, name, keyword, model))
	}
	addRouter := func(name, routes string) chat {
		GinkgoHelper()
		cluster.MustApply(namespace, fmt.Sprintf(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: %s}, spec: {
			poolRef: models, routeRefs: [%s], vllmEndpoints: [{name: a, model: general, backend: {type: service, service: {name: a, port: 80}}}]}}`, name, routes))
		return chat{Named[routerv1.SemanticRouter](namespace, name), Named[appsv1.Deployment](namespace, name)}
	}
	rollingOut := func(c chat, route *routerv1.IntelligentRoute) func() (*routerv1.IntelligentRoute, error) {
		return func() (*routerv1.IntelligentRoute, error) {
			plane.RollOut(c.deployment)
			return Live(cluster, route)()
		}
	}
	BeforeEach(func() {
		namespace = cluster.NewNamespace()
		code, legal = Named[routerv1.IntelligentRoute](namespace, "code"), Named[routerv1.IntelligentRoute](namespace, "legal")
		pool = Named[routerv1.IntelligentPool](namespace, "models")
		cluster.MustApply(namespace, `{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: ExternalName, externalName: a.test}}`)
		cluster.MustApply(namespace, File("config/samples/intelligentpool.yaml"))
		writeRoute("code", "golang", "general")
	})

	It("is Ready once every router that names it has rolled it out, and then comes to rest", func() {
		Eventually(Live(cluster, code)).Should(And(HaveCondition("Ready", true, "no SemanticRouter names it"),
			HaveField("Status.Statistics", HaveValue(Equal(routerv1.RouteStatistics{Decisions: 1, Keywords: 1})))))

		first, second := addRouter("first", "code"), addRouter("second", "code")
		Eventually(rollingOut(first, code)).Should(HaveCondition("Ready", false, "SemanticRouter second has not rolled out"))
		Eventually(rollingOut(second, code)).Should(HaveCondition("Ready", true, "first serves", "second serves"))
		Eventually(Live(cluster, pool)).Should(And(BeReady(), HaveField("Status.ModelCount", int32(2)),
			HaveCondition("SettingsInEffect", false, "spec.models[1]", `serves "coder"`)))
		cluster.AwaitQuiet(300 * time.Millisecond)
		Consistently(cluster.RequestsFromNow("router")).Should(BeEmpty())

		cluster.Remove(second.SemanticRouter)
		writeRoute("code", "rust", "general")
		Eventually(Live(cluster, code)).Should(HaveCondition("Ready", false, "SemanticRouter first has not rolled out"))
		Eventually(rollingOut(first, code)).Should(And(BeReady(), HaveField("Status.ObservedGeneration", int64(2))))
	})

	It("stalls its router while it is missing or broken, and leaves the last good rules serving", func() {
		writeRoute("legal", "licence", "general")
		c := addRouter("chat", "code, legal")
		Eventually(rollingOut(c, legal)).Should(HaveCondition("Ready", true, "chat serves"))
		before := c.generation()

		writeRoute("legal", "licence", "lawyer")
		const cause = "spec.decisions[0].modelRefs[0].model"
		Eventually(c.live).Should(BeStalled("IntelligentRoute legal: " + cause))
		Eventually(Live(cluster, legal)).Should(BeStalled(cause))
		Expect(Fetch(cluster, code)).To(HaveCondition("Ready", true, "chat serves"))
		writeRoute("code", "rust", "general")
		Eventually(Live(cluster, code)).Should(BeStalled("has not rolled out this generation", "IntelligentRoute legal"))

		cluster.Remove(legal)
		Eventually(c.live).Should(BeStalled("IntelligentRoute legal: does not exist"))
		Expect(c.generation()).To(Equal(before))

		By("making it anew, with the same generation as the one that serves")
		writeRoute("legal", "patent", "general")
		Eventually(Live(cluster, legal)).Should(HaveCondition("Reconciling", true, "has not rolled out"))
		Eventually(rollingOut(c, legal)).Should(BeReady())
		Eventually(Live(cluster, code)).Should(BeReady())
		Expect(c.generation()).To(Equal(before + 1))
	})
})
