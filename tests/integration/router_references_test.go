//go:build integration

package integration

import (
	"maps"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// files returns the files of all ConfigMaps in the router's namespace.
func (c chat) files() (map[string]string, error) {
	var list corev1.ConfigMapList
	files, err := map[string]string{}, cluster.List(ctx, &list, client.InNamespace(c.Namespace))
	for _, item := range list.Items {
		maps.Copy(files, item.Data)
	}
	return files, err
}

func (c chat) claim() *corev1.PersistentVolumeClaim {
	return Named[corev1.PersistentVolumeClaim](c.Namespace, "chat-models")
}

// bind plays a provisioner.
func (c chat) bind(size string) {
	GinkgoHelper()
	claim := Fetch(cluster, c.claim())
	claim.Status = corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimBound, Capacity: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(size)}}
	Expect(cluster.Status().Update(ctx, claim)).To(Succeed())
}

var _ = Describe("What a SemanticRouter refers to", func() {
	It("is watched, if it is a backend, and its going restarts no pod", func() {
		c := newChat(`vllmEndpoints: [
			{name: plain, model: a, backend: {type: service, service: {name: vllm, port: 8000}}},
			{name: stack, model: b, backend: {type: llamastack, discoveryLabels: {app: stack}}},
			{name: served, model: c, backend: {type: kserve, inferenceServiceName: llama}}]`)
		Eventually(c.rolledOut).Should(And(HaveCondition("Available", true), HaveCondition("BackendsReady", false), HaveCondition("Ready", false,
			"spec.vllmEndpoints[0].backend: Service "+c.Namespace+"/vllm does not exist", "[1].backend: no Service with a port has the labels app=stack", "InferenceService llama does not exist")))

		generation := c.generation()
		cluster.MustApply(c.Namespace, `{apiVersion: v1, kind: Service, metadata: {name: vllm}, spec: {ports: [{port: 8000}]}}`)
		Eventually(c.live).Should(HaveCondition("BackendsReady", false, "/vllm has no ready pod"))
		Expect(c.generation()).To(Equal(generation))

		cluster.MustApply(c.Namespace, `{apiVersion: v1, kind: Service, metadata: {name: found, labels: {app: stack}}, spec: {ports: [{port: 8321}]}}`)
		cluster.Define(optionalapi.InferenceService)
		Eventually(cluster.TryApply).WithArguments(c.Namespace, `{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {name: llama}}`).Should(Succeed())
		cluster.SetStatus(Untyped(optionalapi.InferenceService, c.Namespace, "llama"), `{address: {url: "http://llama.corp.test"}, conditions: [{type: Ready, status: "True"}]}`)
		Eventually(c.rolledOut).Should(And(BeReady(), HaveCondition("BackendsReady", false, "no ready pod")))
		Expect(c.files()).To(HaveKeyWithValue("envoy.yaml", And(ContainSubstring(`"found.`+c.Namespace+`.svc", port_value: 8321`), ContainSubstring("llama.corp.test"), Not(ContainSubstring("cluster.local")))))
		for _, name := range []string{"vllm", "found"} {
			cluster.MustApply(c.Namespace, `{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: `+name+`, labels: {kubernetes.io/service-name: `+name+`}},
				addressType: IPv4, endpoints: [{addresses: [10.1.1.1]}]}`)
		}
		Eventually(c.live).Should(HaveCondition("BackendsReady", true))

		generation = c.generation()
		cluster.Remove(Named[corev1.Service](c.Namespace, "found"))
		cluster.Undefine(optionalapi.InferenceService)
		Eventually(c.live).Should(HaveCondition("Ready", false, "app=stack", "InferenceService llama does not exist"))
		plane.Restart("router")
		cluster.AwaitQuiet(500 * time.Millisecond)
		Consistently(cluster.RequestsFromNow("router")).Should(BeEmpty())
		Expect(c.generation()).To(Equal(generation))
	})

	It("stalls it when it is a Secret that is missing, with no write, and rolls the pods when that changes", func() {
		c := newChat(``)
		Eventually(c.rolledOut).Should(BeReady())
		writes := cluster.RequestsFromNow("router", `^(patch|delete) `)
		c.edit(`config: {semantic_cache: {backend_type: redis, redis: {connection: {host: h, password_secret_ref: {name: store, key: password}}}}}`)
		Eventually(c.live).Should(And(BeStalled("spec.config.semantic_cache.redis.connection.password_secret_ref: there is no Secret store"), HaveCondition("Available", true)))
		Expect(writes()).To(BeEmpty())

		secrets := func() ([]corev1.Secret, error) {
			var list corev1.SecretList
			err := cluster.List(ctx, &list, client.InNamespace(c.Namespace), client.HasLabels{"app.kubernetes.io/managed-by"})
			return list.Items, err
		}
		holding := func(password string) OmegaMatcher {
			return HaveField("Data", HaveKeyWithValue("config.yaml", ContainSubstring("password: "+password)))
		}
		cluster.MustApply(c.Namespace, `{apiVersion: v1, kind: Secret, metadata: {name: store}, stringData: {password: hunter2}}`)
		Eventually(c.rolledOut).Should(BeReady())
		Expect(JSON(Fetch(cluster, c.SemanticRouter)) + JSON(Fetch(cluster, c.deployment))).NotTo(ContainSubstring("hunter2"))
		Expect(c.files()).NotTo(HaveKey("config.yaml"))

		cluster.Edit(Named[corev1.Secret](c.Namespace, "store"), `stringData: {password: hunter3}`)
		Eventually(secrets).Should(ConsistOf(holding("hunter2"), holding("hunter3")))
		Eventually(c.live).Should(HaveCondition("Reconciling", true))
		Expect(secrets()).To(ConsistOf(holding("hunter2"), holding("hunter3")))
		Eventually(c.rolledOut).Should(BeReady())
		Expect(secrets()).To(ConsistOf(holding("hunter3")))
	})

	It("is watched only for as long as one does", func() {
		watches := plane.Metric("router", "go_goroutines")
		c := newChat(``)
		Eventually(c.rolledOut).Should(BeReady())
		idle, err := watches()
		Expect(err).NotTo(HaveOccurred())
		var variables []string
		for _, name := range strings.Split("abcdefghijkl", "") { // Enough for their watches to stand out from the idle count.
			cluster.MustApply(c.Namespace, `{apiVersion: v1, kind: Secret, metadata: {name: `+name+`}, stringData: {k: v}}`)
			variables = append(variables, `{name: V_`+name+`, valueFrom: {secretKeyRef: {name: `+name+`, key: k}}}`)
		}
		many := `vllmEndpoints: [{name: a, model: m, backend: {type: kserve, inferenceServiceName: a}}], env: [` + strings.Join(variables, ", ") + `]`
		for _, end := range []func(){func() { c.edit(`env: null`) }, func() { cluster.Remove(c.SemanticRouter) }} {
			c.edit(many)
			Eventually(c.rolledOut).Should(HaveCondition("Ready", false, "InferenceService"))
			Eventually(watches).Should(BeNumerically(">", idle+20))
			end()
			Eventually(watches).Should(BeNumerically("<", idle+15))
		}
	})

	It("is named when it is a storage class that does not exist, and the claim then grows", func() {
		c := newChat(`persistence: {storageClassName: late}`)
		Eventually(c.live).Should(BeStalled("spec.persistence.storageClassName: the storage class late does not exist"))
		cluster.MustApply("", `{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: late}, provisioner: example.test/disk, allowVolumeExpansion: true}`)
		DeferCleanup(cluster.Remove, Named[storagev1.StorageClass]("", "late"))
		Eventually(c.live).Should(HaveCondition("Reconciling", true, "Deployment chat"))
		c.bind("20Gi")

		c.edit(`persistence: {size: 30Gi, storageClassName: null}`)
		Eventually(c.rolledOut).Should(HaveCondition("Ready", false, "claim chat-models has yet to grow from 20Gi to 30Gi"))
		c.bind("30Gi")
		Eventually(c.live).Should(BeReady())
		c.edit(`persistence: {storageClassName: other}`)
		Eventually(c.live).Should(BeStalled(`spec.persistence.storageClassName: claim chat-models has the class "late"`))
	})

	It("is deleted with it, if it is its claim, only on request", func() {
		c := newChat(``)
		for _, step := range [][2]string{
			{`replicas: 1`, `persistence: {whenDeleted: Retain}`},
			{`replicas: 1`, `persistence: {whenDeleted: null, existingClaim: chat-models}`},
			{`replicas: 1`, `persistence: {whenDeleted: null, enabled: false}`},
			{`replicas: 1`, `persistence: {whenDeleted: null, size: 1Gi}`},               // The claim refuses the rest.
			{`replicas: 1`, `persistence: {whenDeleted: null, existingClaim: misspelt}`}, // The spec is refused.
			{`replicas: 1`, `persistence: null`},
			{`replicas: 2`, `persistence: null`}, // With two, the claim is out of use.
		} {
			By(step[1])
			c.edit(`persistence: {whenDeleted: Delete, existingClaim: null, enabled: null, size: null}, ` + step[0])
			Eventually(c.rolledOut).Should(BeReady())
			Eventually(Live(cluster, c.claim())).Should(HaveField("OwnerReferences", ConsistOf(HaveField("Kind", "SemanticRouter"))))
			c.edit(step[1])
			Eventually(Live(cluster, c.claim())).Should(HaveField("OwnerReferences", BeEmpty()))
		}
		Eventually(c.rolledOut).Should(BeReady())
	})
})
