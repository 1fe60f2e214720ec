//go:build e2e

package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// newRouter creates a small router on the double. Its namespace goes with the spec.
func newRouter(namespace string) *routerv1.SemanticRouter {
	cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat},
		spec: {`+onDoubles+`, resources: {requests: {cpu: 10m}}, persistence: {size: 1Gi}}}`)
	DeferCleanup(discard, namespace)
	return Named[routerv1.SemanticRouter](namespace, "chat")
}

var _ = Describe("A SemanticRouter", Label("workloads"), func() {
	It("runs, quotes a crash, rolls to a new configuration, scales, and leaves its claim behind", func() {
		namespace := cluster.NewNamespace()
		router := newRouter(namespace)
		Eventually(Live(cluster, router)).Should(And(BeReady(), BeInPhase("Running")))

		cluster.Edit(router, `spec: {config: {semantic_cache: {max_entries: 13}}}`)
		Eventually(Live(cluster, router)).Should(And(
			HaveCondition("Ready", false, "Deployment chat: container router exited with code 1: startup_failed: unlucky cache size"), HaveCondition("Available", true)))

		cluster.Edit(router, `spec: {config: {semantic_cache: {max_entries: 14}}, autoscaling: {enabled: true, minReplicas: 2}, service: {api: {}}}`)
		Eventually(Live(cluster, router)).Should(And(BeReady(), HaveField("Status.ReadyReplicas", int32(2))))
		Eventually(get(namespace, "chat", "api", "/config/router")).Should(ContainSubstring("max_entries: 14"))
		Eventually(Live(cluster, router)).Should(And(BeReady(), HaveCondition("Autoscaling", false, "metrics")), "the cluster has no metrics API")

		cluster.Remove(router)
		Eventually(pods(namespace, "instance", "chat")).Should(BeEmpty())
		Expect(Fetch(cluster, Named[corev1.PersistentVolumeClaim](namespace, "chat-models")).DeletionTimestamp).To(BeNil())
	})
})
