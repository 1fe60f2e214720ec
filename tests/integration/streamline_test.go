package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = It("A StreamlineCluster keeps its Service from a SemanticRouter of the same name", func() {
	namespace := cluster.NewNamespace()
	cluster.MustApply(namespace, File("config/samples/streamlinecluster.yaml"))
	Fetch(cluster, Named[corev1.Service](namespace, "orders"))
	cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: orders}}`)
	Eventually(Live(cluster, Named[routerv1.SemanticRouter](namespace, "orders"))).
		Should(BeStalled("orders: already belongs to StreamlineCluster " + namespace + "/orders"))
})
