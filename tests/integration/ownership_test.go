//go:build integration

package integration

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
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
