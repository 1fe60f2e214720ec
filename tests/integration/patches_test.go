//go:build integration

package integration

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A component's patches", func() {
	AfterEach(settlePlatform)
	const merge = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: kingpost-traefik-officer}, spec: %s}`
	set := func(more string, patches ...string) {
		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {`+more+` patches: [`+strings.Join(patches, ", ")+`]}}}`)
	}
	merging := func(spec string) string { return fmt.Sprintf(`{patch: %q}`, fmt.Sprintf(merge, spec)) }
	operating := func(kind, operations string) string {
		return fmt.Sprintf(`{target: {kind: %s}, patch: %q}`, kind, operations)
	}

	It("apply in order, after the settings, and leave no trace when removed", func() {
		before := podSpec("traefik-officer")
		policy := Named[networkingv1.NetworkPolicy](Home, "kingpost-traefik-officer")
		set(`replicas: 1,`,
			merging(`{replicas: 2, template: {spec: {containers: [{name: controller, env: [{name: A, value: first}]}]}}}`),
			operating("Deployment", `[{op: replace, path: /spec/template/spec/containers/0/env/0/value, value: second}]`),
			operating("NetworkPolicy", `{$patch: delete, kind: NetworkPolicy, metadata: {name: any}}`))
		Eventually(rollingOut(Names...)).Should(BeReady())
		Expect(podSpec("traefik-officer").Containers).To(ConsistOf(And(haveVariable("A", "second"), HaveField("Ports", HaveLen(3)))))
		Fetch(cluster, Named[policyv1.PodDisruptionBudget](Home, "kingpost-traefik-officer"))
		Expect(cluster.Gone(policy)()).To(BeTrue())

		settlePlatform()
		Expect(podSpec("traefik-officer")).To(BeComparableTo(before))
		Fetch(cluster, policy)
	})

	It("can leave the count to an admin's autoscaler", func() {
		set(`replicas: 3,`)
		Eventually(rollingOut(Names...)).Should(BeReady())
		set(``, operating("Deployment", `[{op: remove, path: /spec/replicas}]`))
		Eventually(rollingOut(Names...)).Should(BeReady())
		Expect(Fetch(cluster, Controller("traefik-officer")).Spec.Replicas).To(HaveValue(BeEquivalentTo(3)))
		requests := objectWritesFromNow()
		cluster.Edit(Controller("traefik-officer"), `spec: {replicas: 7}`)
		Consistently(requests).Should(BeEmpty())
	})

	DescribeTable("that are bad stall that component alone, which keeps running, with nothing pruned",
		func(patch string, words ...string) {
			set(`replicas: 2,`)
			Eventually(rollingOut(Names...)).Should(BeReady())
			requests := cluster.RequestsFromNow("operator", `^(patch|delete) `, Succeeded)
			// The budget would go, were the patch good.
			set(`replicas: 1,`, operating("Service", `[{op: test, path: /kind, value: Service}]`), patch)
			Eventually(Live(cluster, Platform())).Should(And(
				BeStalled(append(words, "traefik-officer: ", "spec.components.traefikOfficer.patches[1]")...), Not(BeStalled("patches[0]")),
				HaveCondition("RouterReady", true), HaveCondition("StreamlineReady", true)))
			Consistently(requests, "300ms").Should(BeEmpty())
		},
		Entry("broken YAML", `{patch: "a: [b"}`, "does not parse", "line 1"),
		Entry("no match", operating("StatefulSet", `[{op: remove, path: /spec}]`), "matches nothing", "Deployment kingpost-traefik-officer"),
		Entry("a CRD", operating("CustomResourceDefinition", `[{op: remove, path: /spec}]`), "may not target a CustomResourceDefinition"),
		Entry("a new selector", merging(`{selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}}}`), "spec.selector"),
		Entry("no Deployment", operating("Deployment", `{$patch: delete, kind: Deployment, metadata: {name: any}}`), "may not delete Deployment"),
		Entry("a value that the server refuses", merging(`{template: {spec: {dnsPolicy: Sometimes, containers: [{name: misspelt}]}}}`), "spec.template.spec.dnsPolicy", "image: Required"),
		Entry("fields that the server does not know", merging(`{replicaz: 2, pauzed: true}`), "field not declared in schema"),
	)

	It("that ask for an address that is taken do not cost the Service", func() {
		before := Fetch(cluster, Named[corev1.Service](Home, "kingpost-traefik-officer"))
		set(``, operating("Service", fmt.Sprintf(`[{op: add, path: /spec/clusterIP, value: %s}]`, Fetch(cluster, Named[corev1.Service](Home, "kingpost-router")).Spec.ClusterIP)))
		Eventually(Live(cluster, Platform())).Should(BeStalled("patches[0]", "spec.clusterIPs"))
		Expect(Fetch(cluster, before).ResourceVersion).To(Equal(before.ResourceVersion))
	})

	It("that delete the Service do not make an Unmanaged component fail", func() {
		noService := operating("Service", `{$patch: delete, kind: Service, metadata: {name: any}}`)
		for _, state := range []string{"Managed", "Unmanaged"} {
			set(`managementState: `+state+`,`, noService)
			Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveField("Status.Components.TraefikOfficer.Services", BeEmpty())))
		}
	})

	It("that are bad do not block removal", func() {
		set(``, `{patch: "a: [b"}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("does not parse"))
		set(`managementState: Removed,`, `{patch: "a: [b"}`)
		Eventually(Live(cluster, Platform())).Should(BeReady())
		Expect(cluster.Gone(Controller("traefik-officer"))()).To(BeTrue())
	})
})
