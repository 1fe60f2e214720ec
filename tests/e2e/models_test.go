//go:build e2e

package e2e

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A lone router on a claim", Label("workloads"), func() {
	It("fails no request through a rule change, a failed model upgrade and a good one, and names its revisions", func() {
		const model = "llm-semantic-router/mmbert-embed-32k-2d-matryoshka"
		namespace := cluster.NewNamespace()
		DeferCleanup(discard, namespace)
		runPod(namespace, "client", doubles, `command: [sleep, "3600"]`, "")
		for _, name := range []string{"general", "coder"} {
			runPod(namespace, name, doubles, `command: [/doubles, backend, `+name+`], readinessProbe: {tcpSocket: {port: 8000}, periodSeconds: 1}`, "")
			cluster.MustApply(namespace, `{apiVersion: v1, kind: Service, metadata: {name: `+name+`}, spec: {selector: {app: `+name+`}, ports: [{name: http, port: 8000}]}}`)
		}
		// The cache makes the router load a model. No decision has its plugin, so every prompt reaches a backend.
		cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {`+onDoubles+`,
			resources: {requests: {cpu: 10m}}, persistence: {size: 1Gi},
			vllmEndpoints: [
				{name: general, model: general, backend: {type: service, service: {name: general, port: 8000}}},
				{name: coder, model: coder, backend: {type: service, service: {name: coder, port: 8000}}}],
			config: {default_model: general, semantic_cache: {}, routing: {
				signals: {keywords: [{name: code, operator: OR, keywords: [golang]}]},
				decisions: [{name: code, rules: {operator: OR, conditions: [{type: keyword, name: code}]}, modelRefs: [{model: coder}]}]}}}}`)
		router := Named[routerv1.SemanticRouter](namespace, "chat")
		pin := func(revision string) {
			cluster.Edit(router, `spec: {persistence: {models: [{name: `+model+`, revision: `+revision+`}]}}`)
		}
		// Each of the double's commits is one digit, 40 times.
		serve := func(digit string) types.GomegaMatcher {
			return HaveField("Status.Models", ConsistOf(routerv1.ModelStatus{Name: model, Revision: strings.Repeat(digit, 40), Pods: 1}))
		}
		Eventually(Live(cluster, router)).Should(And(BeReady(), HaveCondition("BackendsReady", true), serve("a")))
		Expect(kubectl("-n", namespace, "get", "pvc", "-o", "name")).To(ContainSubstring("chat-models"))
		for _, address := range []string{"general:8000", "coder:8000", "chat:8801"} {
			awaitRoute(namespace, address)
		}

		var outcomes map[string]int
		traffic := kubectlCommand("-n", namespace, "exec", "-i", "client", "--", "/doubles", "traffic", "http://chat:8801", "some rust please")
		whileRunning(traffic, &outcomes, func() {
			cluster.Set(router, "/spec/config/routing/signals/keywords/0/keywords/-", `rust`)
			Eventually(Live(cluster, router)).Should(And(BeReady(), serve("a")))

			pin("fffffff")
			Eventually(Live(cluster, router)).Should(And(HaveCondition("Available", true), serve("a"),
				HaveCondition("Ready", false, "cannot download "+model+" at fffffff: the hub has no such model or revision")))

			pin("bbbbbbb")
			Eventually(Live(cluster, router)).Should(And(BeReady(), serve("b")))
			Eventually(pods(namespace, "instance", "chat")).Should(HaveLen(1))
		})
		Expect(outcomes).To(And(HaveLen(2), HaveKey("general"), HaveKey("coder")))
		Expect(kubectl("-n", namespace, "exec", "deployment/chat", "-c", "router", "--", "sh", "-c", "cat /proc/1/cwd/models/*/model.safetensors")).
			To(ContainSubstring(strings.Repeat("b", 40)), "the router has the files that status names")
	})
})
