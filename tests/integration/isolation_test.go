//go:build integration

package integration

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/pkg/component"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// runManager replaces the manager's process for one spec. Each call replaces the last one's manager.
func runManager(account *rest.Config, release componentcontroller.Release, list []component.Component) {
	if stopManager == nil {
		plane.Stop("operator")
		DeferCleanup(func() {
			stopManager = nil
			plane.Start("operator")
			// The new process has taken over once a change goes through.
			setSpec(`{components: {router: {managementState: Managed, replicas: 1}, traefikOfficer: {managementState: Managed, replicas: 1}, streamline: {managementState: Managed, replicas: 1}}}`)
			Eventually(rollingOut(Names...)).Should(BeReady())
		})
	} else {
		stopManager()
	}
	stopManager = plane.RunManager(account, release, list)
}

var (
	stopManager func()
	thisRelease = componentcontroller.Release{Namespace: Home, Image: Image, Version: "0.2.0"}
)

var _ = Describe("A component's loop", func() {
	It("is not held up by one that panics and one that hangs, and the one that panicked recovers", func() {
		var mended atomic.Bool
		list := components.All()
		list[0].Extend = func(context.Context, client.Reader, component.Resource, string) (component.Extension, error) {
			if !mended.Load() {
				panic("boom")
			}
			return component.Extension{}, nil
		}
		list[1].Extend = func(ctx context.Context, _ client.Reader, _ component.Resource, _ string) (component.Extension, error) {
			<-ctx.Done()
			return component.Extension{}, ctx.Err()
		}
		runManager(plane.Account("operator"), thisRelease, list)

		cluster.Edit(Platform(), `spec: {components: {streamline: {replicas: 2}}}`)
		Eventually(rollingOut("streamline")).Should(And(BeStalled("router: the controller hit a bug: boom"), HaveCondition("StreamlineReady", true)))
		Expect(Fetch(cluster, Controller("streamline")).Spec.Replicas).To(HaveValue(BeEquivalentTo(2)))

		mended.Store(true)
		Eventually(Live(cluster, Platform())).Should(BeReady())
	})

	It("is not held up by one that RBAC refuses, and that one recovers", func() {
		role := Fetch(cluster, Named[rbacv1.ClusterRole]("", "kingpost-operator"))
		setRules := func(rules []rbacv1.PolicyRule) {
			live := Fetch(cluster, role)
			live.Rules = rules
			Expect(cluster.Update(ctx, live)).To(Succeed())
		}
		DeferCleanup(setRules, role.Rules)
		setRules(slices.DeleteFunc(slices.Clone(role.Rules), func(r rbacv1.PolicyRule) bool { return slices.Contains(r.Verbs, "bind") }))
		Eventually(func() bool {
			return may("operator", "bind", "clusterroles.rbac.authorization.k8s.io", "default", "kingpost-log-reader")
		}).Should(BeFalse())

		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {sources: [{name: a, pods: {namespace: default}}]}}}`)
		refused := BeStalled("traefik-officer: RoleBinding kingpost-log-reader", "forbidden")
		Eventually(rollingOut(Names...)).Should(refused)
		cluster.Edit(Platform(), `spec: {components: {router: {replicas: 2}, streamline: {replicas: 2}}}`)
		Eventually(rollingOut(Names...)).Should(And(refused, HaveCondition("RouterReady", true), HaveCondition("StreamlineReady", true)))

		setRules(role.Rules)
		Eventually(Live(cluster, Platform())).Should(BeReady())
	})

	It("neither renders nor writes for a change to another component", func() {
		cluster.AwaitQuiet(300 * time.Millisecond)
		before := map[string]float64{}
		for _, name := range Names {
			before[name] = counted("renders", name)
		}
		requests := cluster.RequestsFromNow("operator")
		cluster.Edit(Platform(), `spec: {components: {router: {resources: {limits: {memory: 333Mi}}}}}`)
		Eventually(rollingOut("router")).Should(BeReady())

		// Events are about the Platform or the router.
		Consistently(requests).Should(HaveEach(MatchRegexp(`router|^update platforms/default/status|^get platforms|^create events`)))
		Expect(patchesIn(requests())).To(ConsistOf("patch deployments/kingpost-router 200"))
		Expect(counted("renders", "router")).To(Equal(before["router"] + 1))
		Expect(counted("renders", "streamline")).To(Equal(before["streamline"]))
		Expect(counted("renders", "traefik-officer")).To(Equal(before["traefik-officer"]))
	})
})
