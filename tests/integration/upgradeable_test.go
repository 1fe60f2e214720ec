//go:build integration

package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/operator-framework/api/crds"
	olmv2 "github.com/operator-framework/api/pkg/operators/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/controllers/upgradeable"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Upgradeable", func() {
	const name, next = "kingpost.v9.9.9", "example.test/kingpost:2"
	condition := func() *olmv2.OperatorCondition { return Named[olmv2.OperatorCondition](Home, name) }
	be := func(status string) OmegaMatcher {
		return HaveField("Spec.Conditions", ConsistOf(And(HaveField("Type", "Upgradeable"), HaveField("Status", BeEquivalentTo(status)))))
	}
	// playOLM creates the OperatorCondition, and the only right to it that OLM gives.
	playOLM := func(conditions string) {
		stream := `{apiVersion: operators.coreos.com/v2, kind: OperatorCondition, metadata: {name: ` + name + `},
			spec: {deployments: [kingpost-operator], serviceAccounts: [kingpost-operator], conditions: [` + conditions + `]}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: ` + name + `},
			rules: [{apiGroups: [operators.coreos.com], resources: [operatorconditions], resourceNames: [` + name + `], verbs: [get, update, patch]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: ` + name + `},
			roleRef: {kind: Role, name: ` + name + `}, subjects: [{kind: ServiceAccount, name: kingpost-operator}]}`
		Eventually(cluster.TryApply).WithArguments(Home, stream).Should(Succeed())
		for _, obj := range Objects(stream) {
			obj.SetNamespace(Home)
			DeferCleanup(cluster.Remove, obj)
		}
		Eventually(may).WithArguments("operator", "patch", "operatorconditions.operators.coreos.com", Home, name).Should(BeTrue())
	}
	underOLM := func(flags ...string) {
		plane.Env = []string{"OPERATOR_CONDITION_NAME=" + name}
		plane.Restart("operator", flags...)
		plane.Env = nil
	}
	// holdPass keeps the router's pass from ending. Once released, the pass fails.
	holdPass := func() (release func()) {
		held, release := context.WithCancel(ctx)
		admit("Validating", "router", "UPDATE", func(_ context.Context, r admission.Request) admission.Response {
			if !*r.DryRun {
				<-held.Done()
			}
			return admission.Denied("not this image")
		})
		DeferCleanup(release)
		return release
	}

	BeforeEach(func() {
		Expect(olmv2.AddToScheme(cluster.Scheme())).To(Succeed())
		Expect(client.IgnoreAlreadyExists(cluster.Create(ctx, crds.OperatorCondition().DeepCopy()))).To(Succeed())
	})

	Context("in a manager", func() {
		BeforeEach(func() {
			DeferCleanup(func() {
				plane.Restart("operator")
				Eventually(rollingOut(Names...)).Should(And(BeReady(), HaveField("Status.ObservedImage", Image)))
			})
		})

		It("is left alone without OLM's variable, waits for OLM's objects, and costs one write", func() {
			requests := cluster.RequestsFromNow("operator", "operatorconditions")
			plane.Restart("operator")
			Consistently(requests).Should(BeEmpty())

			underOLM()
			Eventually(requests).Should(ContainElement(HaveSuffix("403")))
			writes := cluster.RequestsFromNow("operator", "operatorconditions", Writes, Succeeded)
			playOLM("")
			Eventually(Live(cluster, condition())).Should(And(be("True"), HaveField("Spec.Deployments", ConsistOf("kingpost-operator"))))
			Eventually(writes).Should(HaveLen(1))

			requests = cluster.RequestsFromNow("operator", "operatorconditions")
			underOLM()
			Eventually(requests).ShouldNot(BeEmpty())
			Consistently(requests).Should(ConsistOf(HavePrefix("get")))
		})

		It("is False during a new release's first pass, and True after it even if it failed", func() {
			playOLM("")
			release := holdPass()
			underOLM("--image", next)
			Eventually(Live(cluster, condition())).Should(be("False"))
			Consistently(Live(cluster, condition())).Should(be("False"))
			release()
			Eventually(Live(cluster, condition())).Should(be("True"))
			Eventually(Live(cluster, Platform())).Should(HaveCondition("RouterReady", false, "not this image"))
		})
	})

	Context("for a release that never gets through its pass", func() {
		// No loop runs beside this gate, so the components stay on the old image.
		runGate := func(patience time.Duration) (stop func()) {
			mgr, err := manager.New(plane.Account("operator"), manager.Options{Scheme: cluster.Scheme(), Metrics: metricsserver.Options{BindAddress: "0"}})
			Expect(err).NotTo(HaveOccurred())
			gate := upgradeable.Gate{Condition: client.ObjectKeyFromObject(condition()), Image: next, Components: components.All(), Timeout: patience}
			Expect(gate.Register(mgr)).To(Succeed())
			running, stop := context.WithCancel(ctx)
			ended := make(chan error, 1)
			go func() { ended <- mgr.Start(running) }()
			DeferCleanup(func() { stop(); Expect(<-ended).To(Succeed()) })
			return stop
		}

		It("turns True when its time limit has passed", func() {
			playOLM("")
			runGate(time.Millisecond)
			Eventually(Live(cluster, condition())).Should(And(be("True"), HaveField("Generation", int64(3))), "it was False in between")
		})

		It("turns True when the manager stops", func() {
			playOLM("")
			stop := runGate(time.Hour)
			Eventually(Live(cluster, condition())).Should(be("False"))
			stop()
			Eventually(Live(cluster, condition())).Should(be("True"))
		})

		It("turns True when a manager has died with it False", func() {
			playOLM(`{type: Upgradeable, status: "False", reason: ApplyingRelease, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}`)
			runGate(time.Hour)
			Eventually(Live(cluster, condition())).Should(be("True"))
		})
	})
})
