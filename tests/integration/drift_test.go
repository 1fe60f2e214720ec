//go:build integration

package integration

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"gomodules.xyz/jsonpatch/v2"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func patchesIn(requests []string) []string {
	return slices.DeleteFunc(requests, func(r string) bool { return !strings.HasPrefix(r, "patch") })
}

// objectWritesFromNow returns a poll of the manager's attempts to write to managed objects.
func objectWritesFromNow() func() []string {
	return cluster.RequestsFromNow("operator", `^(patch|delete) `)
}

// expectRepairsOfOneWrite edits each object, and then deletes it.
func expectRepairsOfOneWrite(process string, inventory []common.InventoryEntry) {
	GinkgoHelper()
	const sidecar = `spec: {template: {spec: {hostPID: true, containers: [{name: other, image: other}]}}}`
	edits := map[string]string{
		"Deployment": sidecar, "StatefulSet": sidecar, "Service": `spec: {sessionAffinity: ClientIP}`, "ConfigMap": `data: {ca-bundle.crt: other, config.yaml: other}`,
		"NetworkPolicy": `spec: {ingress: [{}], egress: [{}]}`, "PodDisruptionBudget": `spec: {maxUnavailable: null, minAvailable: 9}`,
		"RoleBinding": `subjects: [{kind: User, name: someone}]`, "ServiceMonitor": `spec: {endpoints: [], jobLabel: added}`, "PrometheusRule": `spec: {groups: null}`,
		"Secret": `stringData: {config.yaml: other}`, "Ingress": `spec: {ingressClassName: other}`, "Route": `spec: {host: other}`, "HTTPRoute": `spec: {hostnames: [other]}`,
		"ServiceAccount": `automountServiceAccountToken: true`, "HorizontalPodAutoscaler": `spec: {maxReplicas: 99, behavior: {scaleDown: {selectPolicy: Disabled}}}`,
	}
	content := func(obj *unstructured.Unstructured) map[string]any {
		for _, path := range [][]string{{"metadata"}, {"status"}, {"spec", "clusterIP"}, {"spec", "clusterIPs"}} {
			unstructured.RemoveNestedField(obj.Object, path...)
		}
		return obj.Object
	}
	for _, entry := range inventory {
		if By(entry.Kind); entry.Kind == "PersistentVolumeClaim" {
			continue // Its spec cannot be edited.
		}
		obj := Untyped(schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind), entry.Namespace, entry.Name)
		before := content(Fetch(cluster, obj))
		for _, meddle := range []func(){func() { cluster.Edit(obj, edits[entry.Kind]) }, func() { cluster.Remove(obj) }} {
			requests := cluster.RequestsFromNow(process, `^(patch|delete) `)
			meddle()
			Eventually(Live(cluster, obj)).Should(WithTransform(content, BeComparableTo(before)))
			cluster.AwaitQuiet(100 * time.Millisecond)
			Expect(requests()).To(ConsistOf(MatchRegexp(`^patch \w+/` + entry.Name + ` 20[01]$`)))
		}
	}
}

var _ = Describe("A managed object", func() {
	service := func() *corev1.Service { return Named[corev1.Service](Home, "kingpost-router") }

	DescribeTable("that is a Deployment comes back with one write",
		func(change string) {
			before := Fetch(cluster, Controller("router"))
			requests, repairs := objectWritesFromNow(), counted("repairs", "router")
			cluster.Edit(Controller("router"), change)
			Eventually(Live(cluster, Controller("router"))).Should(And(
				HaveField("Spec", BeComparableTo(before.Spec)),
				HaveField("Labels", HaveKeyWithValue("app.kubernetes.io/managed-by", "kingpost")),
				HaveField("Annotations", HaveKeyWithValue("kingpost.io/owner", "Router//default"))))
			Eventually(rollingOut("router")).Should(BeReady())
			Expect(requests()).To(ConsistOf("patch deployments/kingpost-router 200"))
			Expect(counted("repairs", "router")).To(Equal(repairs + 1))
		},
		Entry("from a new image", `spec: {template: {spec: {containers: [{name: controller, image: other}]}}}`),
		Entry("from a scale", `spec: {replicas: 0}`),
		Entry("from a removed field", `spec: {template: {spec: {containers: [{name: controller, livenessProbe: null}]}}}`),
		Entry("from a removed label", `metadata: {labels: {app.kubernetes.io/managed-by: null}}`),
		Entry("from a removed owner marker", `metadata: {annotations: {kingpost.io/owner: null}}`),
		Entry("from an added container", `spec: {template: {spec: {containers: [{name: extra, image: other}]}}}`),
		Entry("from a privileged flag", `spec: {template: {spec: {containers: [{name: controller, securityContext: {privileged: true, allowPrivilegeEscalation: true}}]}}}`),
		Entry("from an added variable", `spec: {template: {spec: {containers: [{name: controller, env: [{name: A, value: b}]}]}}}`),
		Entry("from an added volume", `spec: {template: {spec: {volumes: [{name: v, hostPath: {path: /}}], containers: [{name: controller, volumeMounts: [{name: v, mountPath: /v}]}]}}}`),
		Entry("from an added limit", `spec: {template: {spec: {containers: [{name: controller, resources: {limits: {cpu: 1}}}]}}}`),
		Entry("from another strategy", `spec: {strategy: {type: Recreate, rollingUpdate: null}}`),
		Entry("from an added command", `spec: {template: {spec: {containers: [{name: controller, command: [sleep]}]}}}`),
		Entry("from a pause", `spec: {paused: true}`),
		Entry("from a changed default", `spec: {revisionHistoryLimit: 1}`),
		Entry("from another kind of probe", `spec: {template: {spec: {containers: [{name: controller, livenessProbe: {httpGet: null, tcpSocket: {port: 1}}}]}}}`),
	)

	DescribeTable("that is a Service comes back with one write",
		func(change string) {
			before := Fetch(cluster, service())
			requests := objectWritesFromNow()
			cluster.Edit(service(), change)
			Eventually(Live(cluster, service())).Should(HaveField("Spec", BeComparableTo(before.Spec)))
			Eventually(requests).Should(ConsistOf("patch services/kingpost-router 200"))
		},
		Entry("from a renumbered port", `spec: {ports: [{port: 8080, $patch: delete}, {port: 9, name: metrics}]}`),
		Entry("from being exposed", `spec: {type: NodePort}`),
		Entry("from a wider selector", `spec: {selector: {extra: key}}`),
	)

	DescribeTable("that is a CRD comes back with one write", func(pointer, value string) {
		crd := Fetch(cluster, Named[apiextensionsv1.CustomResourceDefinition]("", "semanticrouters.vllm.ai"))
		requests := cluster.RequestsFromNow("operator", `^patch `, Succeeded) // The server's own write of the accepted names may come first.
		cluster.Set(crd.DeepCopy(), pointer, value)
		Eventually(Live(cluster, crd)).Should(HaveField("Spec", BeComparableTo(crd.Spec)))
		Eventually(requests).Should(ConsistOf("patch customresourcedefinitions/semanticrouters.vllm.ai 200"))
	},
		Entry("from an addition", "/spec/names/categories", "[added]"),
		Entry("from an edit to its schema", "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/replicas/maximum", "1"),
	)

	It("that is a CRD comes back when deleted, and its controller serves new resources with no restart", func() {
		crd := Fetch(cluster, Named[apiextensionsv1.CustomResourceDefinition]("", "streamlineclusters.streaming.streamlinelabs.dev"))
		requests := objectWritesFromNow()
		cluster.Remove(crd)
		Eventually(Live(cluster, crd)).Should(Replace(crd))
		namespace := cluster.NewNamespace()
		Eventually(cluster.TryApply).WithArguments(namespace, oneBroker).Should(Succeed())
		Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders"))
		Expect(requests()).To(ConsistOf("patch customresourcedefinitions/" + crd.Name + " 201"))
	})

	It("comes back when deleted, with one write", func() {
		before := Fetch(cluster, Controller("streamline"))
		requests := cluster.RequestsFromNow("operator")
		cluster.Remove(before)
		Eventually(Live(cluster, before)).Should(Replace(before))
		Eventually(Live(cluster, Platform())).Should(HaveCondition("StreamlineReady", false))
		Expect(patchesIn(requests())).To(ConsistOf("patch deployments/kingpost-streamline 201"))
	})

	It("of every kind comes back from an edit and from a deletion, with one write each", func() {
		cluster.Define(optionalapi.ServiceMonitor)
		cluster.Define(optionalapi.PrometheusRule)
		cluster.Edit(Platform(), fmt.Sprintf(`spec: {trustedCABundle: %q, components: {traefikOfficer: {replicas: 2, sources: [{name: a, pods: {namespace: default}}]}}}`, Certificate("a")))
		Eventually(rollingOut(Names...)).Should(And(BeReady(), HaveCondition("TraefikOfficerMonitored", true)))
		inventory := Fetch(cluster, Named[componentsv1.TraefikOfficer]("", "default")).Status.Inventory
		Expect(inventory).To(HaveLen(12), "the CRD, the dashboard, a second ServiceMonitor and NetworkPolicy, and one each of eight kinds")
		expectRepairsOfOneWrite("operator", inventory[1:])
		settlePlatform()
	})

	It("of a broker does too", func() {
		orders := Named[streamlinev1.StreamlineCluster](cluster.NewNamespace(), "orders")
		cluster.MustApply(orders.Namespace, oneBroker)
		Eventually(Live(cluster, orders)).Should(And(HaveCondition("Ready", false, "StatefulSet"), HaveField("Status.Inventory", HaveLen(6))))
		expectRepairsOfOneWrite("streamline", Fetch(cluster, orders).Status.Inventory)
	})

	It("comes back from an addition together with a wider selector, which one patch cannot undo", func() {
		before := Fetch(cluster, service())
		cluster.Edit(service(), `spec: {selector: {extra: key}, externalIPs: [192.0.2.1]}`)
		Eventually(Live(cluster, service())).Should(HaveField("Spec", BeComparableTo(before.Spec)))
	})

	It("loses a field that a repair restored, once that is no longer rendered", func() {
		cluster.Edit(Platform(), `spec: {components: {router: {scheduling: {priorityClassName: ours}}}}`)
		Eventually(rollingOut("router")).Should(BeReady())
		cluster.Edit(Controller("router"), `spec: {template: {spec: {priorityClassName: theirs, hostPID: true}}}`)
		Eventually(podSpec).WithArguments("router").Should(And(HaveField("PriorityClassName", "ours"), HaveField("HostPID", false)))
		settlePlatform()
		Expect(podSpec("router").PriorityClassName).To(BeEmpty())
	})

	It("comes back from being replaced whole, without our marks", func() {
		before := Fetch(cluster, Controller("streamline"))
		replacement := &appsv1.Deployment{ObjectMeta: Controller("streamline").ObjectMeta, Spec: *before.Spec.DeepCopy()}
		replacement.Spec.Template.Spec.Containers[0].Image = "other"
		requests := objectWritesFromNow()
		Expect(cluster.Update(ctx, replacement)).To(Succeed())
		Eventually(Live(cluster, before)).Should(And(HaveField("Spec", BeComparableTo(before.Spec)), HaveField("OwnerReferences", HaveLen(2))))
		Eventually(requests).Should(HaveLen(1))
	})

	It("comes back from a write to its scale", func() {
		scale := &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: 4}}
		requests := objectWritesFromNow()
		Expect(cluster.SubResource("scale").Update(ctx, Controller("streamline"), client.WithSubResourceBody(scale))).To(Succeed())
		Eventually(Live(cluster, Controller("streamline"))).Should(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(1))))
		Eventually(requests).Should(HaveLen(1))
	})

	It("is left with what admission makes of it, even if that differs each time", func() {
		var calls atomic.Int32
		remove := admit("Mutating", "streamline", "CREATE, UPDATE", func(context.Context, admission.Request) admission.Response {
			return admission.Patched("",
				jsonpatch.NewOperation("add", "/spec/template/spec/containers/0/image", fmt.Sprint("rewritten:", calls.Add(1))),
				jsonpatch.NewOperation("add", "/spec/template/spec/initContainers", []corev1.Container{{Name: "injected", Image: "mesh"}}))
		})
		requests := objectWritesFromNow()
		cluster.Edit(Platform(), `spec: {components: {streamline: {logLevel: warn}}}`)
		Eventually(rollingOut("streamline")).Should(BeReady())
		Consistently(requests).Should(HaveLen(1))
		Expect(podSpec("streamline")).To(And(HaveField("InitContainers", HaveLen(1)), HaveField("Containers", ConsistOf(HaveField("Image", HavePrefix("rewritten"))))))
		remove()
		cluster.Remove(Controller("streamline"))
		Fetch(cluster, Controller("streamline"))
	})

	It("keeps what Kubernetes' own controllers fill in", func() {
		requests := objectWritesFromNow()
		fill := client.RawPatch(types.MergePatchType, []byte(`{"spec": {"externalIPs": ["192.0.2.2"]}}`))
		Expect(cluster.Patch(ctx, service(), fill, client.FieldOwner("kube-controller-manager"))).To(Succeed())
		Consistently(requests).Should(BeEmpty())
		cluster.Edit(service(), `spec: {externalIPs: null}`)
	})

	It("is left alone while it is paused, and does not pass for having a newer spec", func() {
		cluster.Edit(Controller("router"), `{metadata: {annotations: {kingpost.io/paused: "true"}}, spec: {replicas: 3}}`)
		requests := objectWritesFromNow()
		Eventually(rollingOut("router")).Should(And(BeReady(), HaveCondition("RouterPaused", true, "Deployment kingpost-router")))
		cluster.Edit(Platform(), `spec: {components: {router: {logLevel: warn}}}`)
		Eventually(rollingOut("router")).Should(HaveCondition("Ready", false, "Deployment kingpost-router: a change waits", "kingpost.io/paused"))
		Expect(requests()).To(BeEmpty())

		cluster.Edit(Controller("router"), `metadata: {annotations: {kingpost.io/paused: null}}`)
		Eventually(rollingOut("router")).Should(BeReady())
		Expect(Fetch(cluster, Controller("router")).Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
		Expect(Fetch(cluster, Platform()).Status.Conditions).NotTo(ContainElement(HaveField("Type", "RouterPaused")))
	})

	It("is not pruned while it is paused, unless its component is removed", func() {
		budget := Named[policyv1.PodDisruptionBudget](Home, "kingpost-router")
		cluster.Edit(Platform(), `spec: {components: {router: {replicas: 2}}}`)
		cluster.Edit(Fetch(cluster, budget), `metadata: {annotations: {kingpost.io/paused: "true"}}`)
		cluster.Edit(Platform(), `spec: {components: {router: {replicas: 1}}}`)
		Eventually(rollingOut("router")).Should(HaveCondition("Ready", false, "PodDisruptionBudget kingpost-router: a change waits"))
		Expect(cluster.Gone(budget)()).To(BeFalse())
		cluster.Edit(Platform(), `spec: {components: {router: null}}`)
		Eventually(cluster.Gone(budget)).Should(BeTrue())
		settlePlatform()
	})

	DescribeTable("names what a rival keeps doing", func(change, named string) {
		Eventually(func() (client.Object, error) {
			cluster.Edit(Controller("streamline"), change)
			return Live(cluster, Platform())()
		}).Should(HaveCondition("Ready", false, "Deployment kingpost-streamline: "+named))
		cluster.Edit(Platform(), `spec: {components: {streamline: {replicas: 1, logLevel: error}}}`) // A new render ends the wait.
		Eventually(rollingOut("streamline")).Should(BeReady())
	},
		Entry("adding", `spec: {template: {spec: {hostname: theirs}}}`, "meddler keeps changing spec.template.spec.hostname"),
		Entry("relabelling", `metadata: {labels: {app.kubernetes.io/name: theirs}}`, "meddler keeps changing metadata.labels.app.kubernetes.io/name"),
		Entry("removing", `spec: {template: {spec: {securityContext: {runAsNonRoot: null}}}}`, "something keeps removing spec.template.spec.securityContext.runAsNonRoot"),
	)

	It("is reported while a finalizer holds its deletion, and then comes back", func() {
		before := Fetch(cluster, service())
		cluster.Edit(service(), `metadata: {finalizers: [example.test/hold]}`)
		cluster.Remove(before)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("Ready", false, "Service kingpost-router", "example.test/hold"))
		cluster.Edit(service(), `metadata: {finalizers: null}`)
		Eventually(Live(cluster, before)).Should(Replace(before))
	})

	It("keeps others' labels and annotations, on the pod template too", func() {
		requests := cluster.RequestsFromNow("operator")
		cluster.Edit(Controller("streamline"), `{metadata: {labels: {team: blue}}, spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: now}}}}}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("StreamlineReady", false))
		Eventually(rollingOut("streamline")).Should(BeReady())
		Expect(patchesIn(requests())).To(BeEmpty())
	})

	It("is repaired ever more slowly while a rival keeps changing it, and the rival is named", func() {
		requests := cluster.RequestsFromNow("operator")
		rival := func() (client.Object, error) {
			cluster.Edit(Controller("traefik-officer"), `spec: {template: {spec: {containers: [{name: controller, image: rival}]}}}`)
			return Live(cluster, Platform())()
		}
		const named = `meddler keeps changing spec.template.spec.containers[name="controller"].image`
		Eventually(rival).Should(HaveCondition("Ready", false, named))
		for range 200 {
			Expect(rival()).NotTo(BeNil())
		}
		Expect(len(patchesIn(requests()))).To(BeNumerically("<", 15))
		Eventually(Live(cluster, Controller("traefik-officer"))).Should(WithTransform(func(d *appsv1.Deployment) string {
			return d.Spec.Template.Spec.Containers[0].Image
		}, Equal(Image)))
	})
})
