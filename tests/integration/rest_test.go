//go:build integration

package integration

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// expectBackOff watches a request that keeps failing, until the time between two tries has passed a second.
func expectBackOff(audit func() []Request, prefix string) {
	GinkgoHelper()
	var tries []time.Time
	Eventually(func() (gap time.Duration) {
		tries = nil
		for _, r := range audit() {
			if strings.HasPrefix(r.String(), prefix) {
				tries = append(tries, r.RequestReceivedTimestamp.Time)
			}
		}
		if n := len(tries); n > 1 {
			gap = tries[n-1].Sub(tries[n-2])
		}
		return gap
	}).Should(BeNumerically(">", time.Second))
	Expect(len(tries)).To(BeNumerically("<", 15))
}

var _ = Describe("Kingpost", func() {
	var namespace string
	BeforeEach(func() { namespace = cluster.NewNamespace() })

	It("makes no request at rest, and no write to an object after a restart", func() {
		for _, sample := range []string{"semanticrouter", "semanticrouter-autoscaled", "streamlinecluster", "streamlinetopic", "streamlineuser", "urlperformance"} {
			cluster.MustApply(namespace, File("config/samples/"+sample+".yaml"))
		}
		router := Named[routerv1.SemanticRouter](namespace, "chat")
		Eventually(func() (*routerv1.SemanticRouter, error) {
			plane.RollOut(Named[appsv1.Deployment](namespace, "chat"))
			return Live(cluster, router)()
		}).Should(BeReady())
		Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders"))
		cluster.AwaitQuiet(time.Second)
		version := Fetch(cluster, Platform()).ResourceVersion

		requests := cluster.RequestsFromNow("")
		cluster.Edit(Controller("router"), `metadata: {labels: {poke: at-rest}}`)
		cluster.Edit(router, `metadata: {annotations: {poke: "1"}}`)
		Consistently(requests, "12s").Should(BeEmpty())

		writes := cluster.RequestsFromNow("", Writes)
		for _, name := range append([]string{"operator"}, Names...) {
			plane.Restart(name)
		}
		for _, name := range Names {
			Eventually(plane.Metric("operator", fmt.Sprintf("kingpost_component_ready{component=%q}", name))).Should(Equal(1.0))
		}
		Eventually(plane.Metric("traefik-officer", `controller_runtime_reconcile_total{controller="urlperformance",result="requeue_after"}`)).Should(BeNumerically(">", 0))
		Consistently(writes, "2s").Should(HaveEach(HavePrefix("create events")), "only leader election writes")
		Expect(Fetch(cluster, Platform()).ResourceVersion).To(Equal(version))
	})

	It("keeps the manager's heap close to what is live, unless GOGC says otherwise", func() {
		const percent = "go_gc_gogc_percent"
		DeferCleanup(func(usual string) {
			plane.GOGC = usual
			plane.Restart("operator")
			plane.Restart("router")
		}, plane.GOGC)
		plane.GOGC = ""
		plane.Restart("operator")
		plane.Restart("router")
		Expect(plane.Metric("operator", percent)()).To(Equal(30.0))
		Expect(plane.Metric("router", percent)()).To(Equal(100.0))

		plane.GOGC = "200"
		plane.Restart("operator")
		Expect(plane.Metric("operator", percent)()).To(Equal(200.0))
	})

	DescribeTable("writes nothing while it fails for a steady cause, and tries ever more slowly",
		func(settings, cause string) {
			audit := cluster.AuditFromNow("operator")
			cluster.Edit(Platform(), `spec: {components: {router: `+settings+`}}`)
			Eventually(Live(cluster, Platform())).Should(BeStalled(cause))
			Expect(plane.Metric("operator", `kingpost_component_ready{component="router"}`)()).To(BeZero())
			cluster.AwaitQuiet(300 * time.Millisecond)
			writes := cluster.RequestsFromNow("operator", Writes, Succeeded)
			expectBackOff(audit, "patch deployments/kingpost-router")
			Consistently(writes).Should(BeEmpty())
		},
		Entry("several faults that the server lists in any order", `{scheduling: {nodeSelector: {"a b": c, "d e": f, "g h": i}}}`, "nodeSelector"),
		Entry("several unknown fields", `{patches: [{target: {kind: Deployment}, patch: "{kind: Deployment, metadata: {name: a}, spec: {x: 1, w: 1, z: 1}}"}]}`, "not declared"),
	)

	It("writes nothing while a webhook refuses a change in ever new words", func() {
		var calls atomic.Int32
		remove := admit("Validating", "router", "UPDATE", func(context.Context, admission.Request) admission.Response {
			return admission.Denied(fmt.Sprint("see decision ", calls.Add(1)))
		})
		audit := cluster.AuditFromNow("operator")
		cluster.Edit(Platform(), `spec: {components: {router: {logLevel: warn}}}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("see decision"))
		cluster.AwaitQuiet(300 * time.Millisecond)
		writes := cluster.RequestsFromNow("operator", Writes, Succeeded)
		expectBackOff(audit, "patch deployments/kingpost-router")
		Expect(writes()).To(BeEmpty())
		remove()
	})

	It("looks ever more slowly at another's object that is in its way", func() {
		audit := cluster.AuditFromNow("router")
		cluster.MustApply(namespace, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: blocked}}`)
		cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: blocked}}`)
		router := Named[routerv1.SemanticRouter](namespace, "blocked")
		Eventually(Live(cluster, router)).Should(BeStalled("ServiceAccount blocked"))
		cluster.AwaitQuiet(300 * time.Millisecond)
		writes := cluster.RequestsFromNow("router", Writes, Succeeded)
		expectBackOff(audit, "get serviceaccounts/blocked 200")
		Expect(writes()).To(BeEmpty())

		cluster.Remove(Named[corev1.ServiceAccount](namespace, "blocked"))
		Fetch(cluster, Named[appsv1.Deployment](namespace, "blocked"))
	})

	It("records an Event for each transition, and none without", func() {
		events := eventsAbout(Fetch(cluster, internalRouter()))
		cluster.AwaitQuiet(300 * time.Millisecond)
		old, err := events()
		Expect(err).NotTo(HaveOccurred())
		cluster.Edit(Platform(), `spec: {components: {router: {patches: [{patch: "an event"}]}}}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("patches[0]"))
		setSpec(`{components: {router: {managementState: Managed, replicas: 2}, traefikOfficer: {managementState: Managed}, streamline: {managementState: Managed}}}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("RouterReady", false, "Deployment"))
		Eventually(rollingOut("router")).Should(BeReady())

		added := func() (reasons []string) {
			all, err := events()
			Expect(err).NotTo(HaveOccurred())
			for _, e := range all {
				if !slices.ContainsFunc(old, func(o eventsv1.Event) bool { return o.UID == e.UID }) {
					reasons = append(reasons, e.Type+" "+e.Reason)
				}
			}
			return reasons
		}
		Eventually(added).Should(ConsistOf("Warning InvalidPatch", "Normal RollingOut", "Normal RolledOut"))
		Eventually(eventsAbout(Fetch(cluster, Platform()))).Should(ContainElement(And(
			HaveField("Type", "Warning"), HaveField("Note", HavePrefix("router: spec.components.router.patches[0]: is neither")))))
	})
})
