package integration

import (
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Kingpost's neighbours", func() {
	var (
		namespace  string
		router     *routerv1.SemanticRouter
		deployment *appsv1.Deployment
	)
	rolledOut := func() (*routerv1.SemanticRouter, error) {
		plane.RollOut(deployment)
		return Live(cluster, router)()
	}
	BeforeEach(func() {
		namespace = cluster.NewNamespace()
		router, deployment = Named[routerv1.SemanticRouter](namespace, "chat"), Named[appsv1.Deployment](namespace, "chat")
		cluster.MustApply(namespace, File("config/samples/semanticrouter.yaml"))
		Eventually(rolledOut).Should(BeReady())
	})

	It("may add pull secrets to a ServiceAccount, as OpenShift does", func() {
		requests := cluster.RequestsFromNow("router", `^patch `)
		account := Named[corev1.ServiceAccount](namespace, "chat")
		cluster.Edit(account, `{imagePullSecrets: [{name: chat-dockercfg}], secrets: [{name: chat-dockercfg}], metadata: {annotations: {openshift.io/ref: chat-dockercfg}}}`)
		Consistently(Live(cluster, router)).Should(BeReady())
		Expect(requests()).To(BeEmpty())
	})

	It("do not find their tracking marks on anything that Kingpost makes, nor any change of Kingpost's in what they track", func() {
		const marks = `metadata: {labels: {app.kubernetes.io/instance: tracked, kustomize.toolkit.fluxcd.io/name: tracked},
			annotations: {argocd.argoproj.io/tracking-id: tracked, meta.helm.sh/release-name: tracked}}`
		cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, `+strings.Replace(marks, "{", "{name: orders, ", 1)+`}`)
		cluster.Edit(router, `{spec: {replicas: 1, image: {tag: next}}, `+marks+`}`)
		cluster.Edit(Platform(), `{spec: {components: {router: {replicas: 2}}}, `+marks+`}`)
		Eventually(rolledOut).Should(BeReady())
		Eventually(rollingOut("router")).Should(BeReady())
		orders := Named[streamlinev1.StreamlineCluster](namespace, "orders")
		Eventually(Live(cluster, orders)).Should(HaveCondition("Ready", false, "StatefulSet"))

		internal := Fetch(cluster, internalRouter())
		Expect(yaml.Marshal(internal.ObjectMeta)).NotTo(ContainSubstring("tracked"))
		for _, entry := range slices.Concat(internal.Status.Inventory, Fetch(cluster, router).Status.Inventory, Fetch(cluster, orders).Status.Inventory) {
			obj := Fetch(cluster, Untyped(schema.FromAPIVersionAndKind(entry.APIVersion, entry.Kind), entry.Namespace, entry.Name))
			Expect(yaml.Marshal(obj)).NotTo(ContainSubstring(": tracked"), entry.Kind)
			if entry.Name == "data-orders-0" { // Streamline's documentation selects it by that label.
				Expect(obj.GetAnnotations()).To(HaveKeyWithValue("argocd.argoproj.io/sync-options", "Prune=false,Delete=false"))
			} else if len(obj.GetOwnerReferences()) == 0 {
				Expect(obj.GetLabels()).NotTo(HaveKey("app.kubernetes.io/instance"), entry.Kind)
			}
		}
		for _, tracked := range []client.Object{Fetch(cluster, Platform()), Fetch(cluster, router), Fetch(cluster, orders)} {
			Expect(tracked.GetManagedFields()).NotTo(ContainElement(And(HaveField("Manager", HavePrefix("kingpost")), HaveField("Subresource", ""))))
			Expect(tracked.GetFinalizers()).To(BeEmpty())
		}
	})

	It("may restore objects from a backup, with their old owner and no status, and nothing rolls or is left over", func() {
		cluster.Edit(router, `spec: {autoscaling: {enabled: true, maxReplicas: 1}}`)
		Eventually(rolledOut).Should(BeReady())
		plane.Stop("router")
		backup := []client.Object{Fetch(cluster, router), Fetch(cluster, Named[corev1.Service](namespace, "chat")), Fetch(cluster, deployment)}
		template := Fetch(cluster, deployment).Spec.Template
		for _, obj := range backup {
			cluster.Remove(obj)
			obj.SetResourceVersion("")
			obj.SetManagedFields(nil)
			Eventually(cluster.Create).WithArguments(ctx, obj, client.FieldOwner("restorer")).Should(Succeed())
		}
		cluster.Edit(router, `spec: {autoscaling: null}`)
		plane.Start("router")

		Eventually(rolledOut).Should(BeReady())
		Expect(Fetch(cluster, deployment)).To(And(HaveField("UID", backup[2].GetUID()), HaveField("Spec.Template", BeComparableTo(template)),
			HaveField("OwnerReferences", ConsistOf(HaveField("UID", backup[0].GetUID())))))
		Expect(cluster.Gone(Named[autoscalingv2.HorizontalPodAutoscaler](namespace, "chat"))()).To(BeTrue())
		cluster.AwaitQuiet(300 * time.Millisecond)
	})

	It("may pause a router, change its objects by hand, and let it go on", func() {
		cluster.Edit(router, `metadata: {annotations: {kingpost.io/paused: "true"}}`)
		Eventually(Live(cluster, router)).Should(And(BeReady(), HaveCondition("Paused", true)))
		requests := cluster.RequestsFromNow("router", `^(patch|delete) `)
		cluster.Edit(deployment, `spec: {template: {spec: {containers: [{name: router, image: debug}]}}}`)
		Eventually(Live(cluster, router)).ShouldNot(BeReady())
		Eventually(rolledOut).Should(BeReady())
		cluster.Edit(router, `spec: {image: {tag: next}}`)
		Eventually(rolledOut).Should(HaveCondition("Ready", false, "a change waits", "kingpost.io/paused"))
		Expect(requests()).To(BeEmpty())

		cluster.Edit(router, `metadata: {annotations: null}`)
		Eventually(rolledOut).Should(And(BeReady(), HaveField("Status.Conditions", Not(ContainElement(HaveField("Type", "Paused"))))))
		Expect(Fetch(cluster, deployment).Spec.Template.Spec.Containers[0].Image).To(HaveSuffix(":next"))
	})
})
