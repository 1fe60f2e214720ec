package integration

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

func only(prefix string, requests []string) []string {
	return slices.DeleteFunc(requests, func(r string) bool { return !strings.HasPrefix(r, prefix) })
}

var _ = Describe("A managed object", func() {
	BeforeEach(settlePlatform)
	service := func() *corev1.Service { return Named[corev1.Service](home, "kingpost-router") }

	DescribeTable("that is a Deployment comes back",
		func(change string, writes int) {
			before := Fetch(cluster, controller("router"))
			requests := requestsFromNow("operator")
			cluster.Edit(controller("router"), change)
			Eventually(Live(cluster, controller("router"))).Should(And(
				HaveField("Spec", BeComparableTo(before.Spec)),
				HaveField("Labels", HaveKeyWithValue("app.kubernetes.io/managed-by", "kingpost")),
				HaveField("Annotations", HaveKeyWithValue("kingpost.io/owner", "Router//default"))))
			Eventually(rollingOut("router")).Should(BeReady())
			Expect(only("patch deployments/kingpost-router 200", requests())).To(HaveLen(writes))
		},
		Entry("from a new image", `spec: {template: {spec: {containers: [{name: controller, image: other}]}}}`, 1),
		Entry("from a scale", `spec: {replicas: 0}`, 1),
		Entry("from a removed field", `spec: {template: {spec: {containers: [{name: controller, livenessProbe: null}]}}}`, 1),
		Entry("from a removed label", `metadata: {labels: {app.kubernetes.io/managed-by: null}}`, 1),
		Entry("from a removed owner marker", `metadata: {annotations: {kingpost.io/owner: null}}`, 1),
		Entry("from an added container", `spec: {template: {spec: {containers: [{name: extra, image: other}]}}}`, 2),
		Entry("from an added command", `spec: {template: {spec: {containers: [{name: controller, command: [sleep]}]}}}`, 2),
		Entry("from a pause", `spec: {paused: true}`, 2),
		Entry("from a changed default", `spec: {revisionHistoryLimit: 1}`, 2),
		Entry("from another kind of probe", `spec: {template: {spec: {containers: [{name: controller, livenessProbe: {httpGet: null, tcpSocket: {port: 1}}}]}}}`, 2),
	)

	DescribeTable("that is a Service comes back",
		func(change string) {
			before := Fetch(cluster, service())
			cluster.Edit(service(), change)
			Eventually(Live(cluster, service())).Should(HaveField("Spec", BeComparableTo(before.Spec)))
		},
		Entry("from a renumbered port", `spec: {ports: [{port: 8080, $patch: delete}, {port: 9, name: metrics}]}`),
		Entry("from being exposed", `spec: {type: NodePort}`),
		Entry("from a wider selector", `spec: {selector: {extra: key}}`),
	)

	It("that is a CRD comes back from an edit", func() {
		crd := Fetch(cluster, Named[apiextensionsv1.CustomResourceDefinition]("", "semanticrouters.vllm.ai"))
		cluster.Edit(crd.DeepCopy(), `spec: {names: {shortNames: [other], categories: [added]}}`)
		Eventually(Live(cluster, crd)).Should(HaveField("Spec", BeComparableTo(crd.Spec)))
	})

	It("comes back when deleted, with one write", func() {
		before := Fetch(cluster, controller("streamline"))
		requests := requestsFromNow("operator")
		cluster.Remove(before)
		Eventually(Live(cluster, before)).Should(Replace(before))
		Eventually(Live(cluster, platform())).Should(HaveCondition("StreamlineReady", false))
		Expect(only("patch", requests())).To(ConsistOf("patch deployments/kingpost-streamline 201"))
	})

	It("is reported while a finalizer holds its deletion, and then comes back", func() {
		before := Fetch(cluster, service())
		cluster.Edit(service(), `metadata: {finalizers: [example.test/hold]}`)
		cluster.Remove(before)
		Eventually(Live(cluster, platform())).Should(HaveCondition("Ready", false, "Service kingpost-router", "example.test/hold"))
		cluster.Edit(service(), `metadata: {finalizers: null}`)
		Eventually(Live(cluster, before)).Should(Replace(before))
	})

	It("keeps others' labels and annotations, on the pod template too", func() {
		requests := requestsFromNow("operator")
		cluster.Edit(controller("streamline"), `{metadata: {labels: {team: blue}}, spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: now}}}}}`)
		Eventually(Live(cluster, platform())).Should(HaveCondition("StreamlineReady", false))
		Eventually(rollingOut("streamline")).Should(BeReady())
		Expect(only("patch", requests())).To(BeEmpty())
	})

	It("is repaired ever more slowly while a rival keeps changing it, and the rival is named", func() {
		requests := requestsFromNow("operator")
		rival := func() (client.Object, error) {
			cluster.Edit(controller("traefik-officer"), `spec: {template: {spec: {containers: [{name: controller, image: rival}]}}}`)
			return Live(cluster, platform())()
		}
		const named = `meddler keeps changing spec.template.spec.containers[name="controller"].image`
		Eventually(rival).Should(HaveCondition("Ready", false, named))
		for range 200 {
			Expect(rival()).NotTo(BeNil())
		}
		Expect(len(only("patch", requests()))).To(BeNumerically("<", 15))
		Eventually(Live(cluster, controller("traefik-officer"))).Should(WithTransform(func(d *appsv1.Deployment) string {
			return d.Spec.Template.Spec.Containers[0].Image
		}, Equal(image)))
	})
})
