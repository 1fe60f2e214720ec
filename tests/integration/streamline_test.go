//go:build integration

package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const oneBroker = `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: orders},
	spec: {engine: Streamline, image: example.test/streamline}}`

var _ = It("A StreamlineCluster keeps its Service from a SemanticRouter of the same name", func() {
	namespace := cluster.NewNamespace()
	cluster.MustApply(namespace, File("config/samples/streamlinecluster.yaml"))
	Fetch(cluster, Named[corev1.Service](namespace, "orders"))
	cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: orders}}`)
	Eventually(Live(cluster, Named[routerv1.SemanticRouter](namespace, "orders"))).
		Should(BeStalled("orders: already belongs to StreamlineCluster " + namespace + "/orders"))
})

var _ = It("A Kafka cluster that is handed a claim runs the default image that wrote it", func() {
	const older = "docker.io/apache/kafka:4.2.1"
	namespace := cluster.NewNamespace()
	cluster.MustApply(namespace, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-orders-0,
		annotations: {kingpost.io/adopt: "true", kingpost.io/engine: Kafka, kingpost.io/default-image: "`+older+`"}},
		spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}`)
	cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: orders},
		spec: {engine: Kafka, replicas: 1}}`)
	Expect(Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders")).Spec.Template.Spec.Containers[0].Image).To(Equal(older))
	Expect(Fetch(cluster, Named[corev1.PersistentVolumeClaim](namespace, "data-orders-0")).Annotations).To(And(
		HaveKey("kingpost.io/owner"), HaveKeyWithValue("kingpost.io/default-image", older)))
})
