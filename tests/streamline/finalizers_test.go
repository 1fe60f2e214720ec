//go:build integration

package streamline

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Finalizers", func() {
	var (
		b    *broker
		held []client.Object
	)
	BeforeEach(func() {
		b = newBroker("orders", authBuild, authenticated)
		user := b.user("app", "")
		held = []client.Object{b.readyTopic("one", ""), b.readyTopic("two", ""), user}
		awaitReady(user)
	})
	finalizers := func() (all []string) {
		for _, obj := range held {
			if !cluster.Gone(obj)() {
				all = append(all, obj.GetFinalizers()...)
			}
		}
		return all
	}

	It("stay while the cluster is only down, and go with it", func() {
		b.SetDown(true)
		Eventually(b.Live).Should(HaveCondition("Available", false))
		cluster.Edit(b.resource, `metadata: {annotations: {kingpost.io/paused: "true"}, finalizers: [example.test/slow]}`)
		DeferCleanup(cluster.Edit, b.resource, `metadata: {finalizers: null}`)
		Eventually(b.Live).Should(HaveCondition("Paused", true))
		for _, obj := range held {
			cluster.Remove(obj)
			Eventually(func() client.Object { cluster.Gone(obj)(); return obj }).Should(And(BeInPhase("Terminating"), HaveCondition("Ready", false, "orders")))
		}
		Expect(finalizers()).To(HaveLen(3))
		cluster.Remove(b.resource)
		Eventually(finalizers).Should(BeEmpty())
		Expect(cluster.Gone(claim())()).To(BeFalse())
	})

	It("are released when the component is removed, and no topic is deleted", func() {
		Expect(finalizers()).To(HaveLen(3))
		plane.Stop("streamline")
		DeferCleanup(func() {
			cluster.Edit(Platform(), `spec: {components: {streamline: {managementState: Managed}}}`)
			settle()
			plane.Start("streamline", flags...)
		})
		cluster.Remove(held[0])
		cluster.Edit(Platform(), `spec: {components: {streamline: {managementState: Removed}}}`)
		Eventually(finalizers).Should(BeEmpty())
		Expect(cluster.Gone(held[0])()).To(BeTrue())
		Expect(b.as("app").partitions()).To(And(HaveKey("one"), HaveKey("two")))
	})
})
