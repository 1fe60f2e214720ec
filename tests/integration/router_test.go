//go:build integration

package integration

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A SemanticRouter", func() {
	var (
		namespace  string
		router     *routerv1.SemanticRouter
		deployment *appsv1.Deployment
	)
	create := func(sample, name string) {
		router, deployment = Named[routerv1.SemanticRouter](namespace, name), Named[appsv1.Deployment](namespace, name)
		cluster.MustApply(namespace, File("config/samples/"+sample))
	}
	rolledOut := func() (*routerv1.SemanticRouter, error) {
		plane.RollOut(deployment)
		return Live(cluster, router)()
	}
	configs := func() ([]corev1.ConfigMap, error) {
		var list corev1.ConfigMapList
		err := cluster.List(ctx, &list, client.InNamespace(namespace))
		return slices.DeleteFunc(list.Items, func(c corev1.ConfigMap) bool { return c.Data["config.yaml"] == "" }), err
	}
	replicas := func() int32 { return *Fetch(cluster, deployment).Spec.Replicas }
	scaleTo := func(n int32) {
		scale := &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: n}}
		Expect(cluster.SubResource("scale").Update(ctx, deployment, client.WithSubResourceBody(scale), client.FieldOwner("autoscaler"))).To(Succeed())
	}
	BeforeEach(func() { namespace = cluster.NewNamespace() })

	It("yields its objects, and is Ready only when its pod is", func() {
		create("semanticrouter.yaml", "chat")
		Eventually(Live(cluster, router)).Should(And(HaveCondition("Ready", false, "Deployment chat"), HaveCondition("Available", false), BeInPhase("Pending")))
		Expect(Fetch(cluster, Named[corev1.Service](namespace, "chat")).Spec.Ports).To(ContainElements(HaveField("Port", int32(8801)), HaveField("Port", int32(50051)), HaveField("Port", int32(9190))))
		Expect(Fetch(cluster, Named[corev1.ServiceAccount](namespace, "chat")).OwnerReferences).To(HaveLen(1))
		Expect(cluster.Gone(Named[corev1.PersistentVolumeClaim](namespace, "chat-models"))()).To(BeTrue(), "it loads no model")
		Expect(configs()).To(HaveLen(1))
		podOf(namespace, Fetch(cluster, deployment).Spec.Template)

		Eventually(rolledOut).Should(And(BeReady(), HaveCondition("Available", true), BeInPhase("Running"), HaveField("Status.ReadyReplicas", int32(1)),
			HaveCondition("BackendsReady", false, "spec.vllmEndpoints is empty"), HaveField("Status.URL", "http://chat."+namespace+".svc:8801/v1")))
	})

	It("starts at its least count when autoscaled, and has no claim that its pods would share", func() {
		create("semanticrouter-autoscaled.yaml", "chat-autoscaled")
		Eventually(rolledOut).Should(And(BeReady(), HaveCondition("Autoscaling", false, "has not reported")))
		Expect(replicas()).To(BeEquivalentTo(2))
		Expect(Fetch(cluster, Named[autoscalingv2.HorizontalPodAutoscaler](namespace, router.Name)).Spec.MaxReplicas).To(BeEquivalentTo(8))
		Expect(cluster.Gone(Named[corev1.PersistentVolumeClaim](namespace, router.Name+"-models"))()).To(BeTrue())
		podOf(namespace, Fetch(cluster, deployment).Spec.Template)
	})

	It("hands its replicas to the autoscaler and takes them back, with no dip", func() {
		create("semanticrouter.yaml", "chat")
		cluster.Edit(router, `spec: {replicas: 3}`)
		Eventually(rolledOut).Should(BeReady())
		cluster.Edit(router, `spec: {replicas: null, autoscaling: {enabled: true}}`)
		Eventually(rolledOut).Should(BeReady())
		Expect(replicas()).To(BeEquivalentTo(3))

		requests := cluster.RequestsFromNow("router")
		scaleTo(7)
		Eventually(rolledOut).Should(HaveField("Status.ReadyReplicas", int32(7)))
		Expect(patchesIn(requests())).To(BeEmpty())
		plane.Restart("router")
		cluster.Edit(router, `spec: {image: {tag: next}}`)
		Eventually(rolledOut).Should(BeReady())
		Expect(replicas()).To(BeEquivalentTo(7))

		By("taking the count back from zero, where an autoscaler stays idle")
		scaleTo(0)
		Eventually(replicas).Should(BeEquivalentTo(1))

		cluster.Edit(router, `spec: {replicas: 0}`)
		Eventually(rolledOut).Should(HaveCondition("Ready", true, "stopped"))
		Expect(replicas()).To(BeZero())
		Expect(cluster.Gone(Named[autoscalingv2.HorizontalPodAutoscaler](namespace, "chat"))()).To(BeTrue())
	})

	It("scales down to one pod by a rolling update, and then never lets two pods share a ReadWriteOncePod claim", func() {
		strategy := func() appsv1.DeploymentStrategyType { return Fetch(cluster, deployment).Spec.Strategy.Type }
		create("semanticrouter.yaml", "chat")
		cluster.Edit(router, `spec: {config: {semantic_cache: {}}, persistence: {accessMode: ReadWriteOncePod}}`)
		for _, next := range []func(){func() { plane.RollOut(deployment) }, func() { cluster.Edit(router, `spec: {image: {tag: next}}`) }} {
			cluster.Edit(router, `spec: {replicas: 2}`)
			Eventually(rolledOut).Should(BeReady())
			cluster.Edit(router, `spec: {replicas: 1}`)
			Eventually(replicas).Should(BeEquivalentTo(1))
			Consistently(strategy).Should(Equal(appsv1.RollingUpdateDeploymentStrategyType))
			next()
			Eventually(strategy).Should(Equal(appsv1.RecreateDeploymentStrategyType))
		}
	})

	It("stops the pod on a claim first only for a change that may move the pod to another node", func() {
		strategy := func() appsv1.DeploymentStrategyType { return Fetch(cluster, deployment).Spec.Strategy.Type }
		create("semanticrouter.yaml", "chat")
		for _, step := range [][2]string{
			{`config: {semantic_cache: {}}`, "RollingUpdate"},
			{`nodeSelector: {disk: fast}`, "Recreate"},
			{`config: {semantic_cache: {max_entries: 7}}`, "RollingUpdate"},
		} {
			cluster.Edit(router, `spec: {`+step[0]+`}`)
			Eventually(rolledOut).Should(BeReady())
			Expect(strategy()).To(BeEquivalentTo(step[1]), step[0])
		}
	})

	It("keeps the old configuration until the pods have moved to the new one", func() {
		create("semanticrouter.yaml", "chat")
		Eventually(rolledOut).Should(BeReady())
		cluster.Edit(router, `spec: {config: {semantic_cache: {max_entries: 7}}}`)
		Eventually(Live(cluster, router)).Should(And(HaveCondition("Ready", false), BeInPhase("Progressing")))
		Expect(configs()).To(HaveLen(2))
		Eventually(rolledOut).Should(BeReady())
		Expect(configs()).To(ConsistOf(HaveField("Data", HaveKeyWithValue("config.yaml", ContainSubstring("max_entries: 7")))))
	})

	It("never deletes its claim, and reports a change that the claim refuses", func() {
		create("semanticrouter.yaml", "chat")
		cluster.Edit(router, `spec: {config: {semantic_cache: {}}}`)
		claim := Fetch(cluster, Named[corev1.PersistentVolumeClaim](namespace, "chat-models"))
		Expect(claim.OwnerReferences).To(BeEmpty())
		cluster.Edit(router, `spec: {persistence: {size: 1Gi}, image: {tag: next}}`)
		Eventually(rolledOut).Should(BeStalled("PersistentVolumeClaim chat-models"))
		Expect(Fetch(cluster, deployment).Spec.Template.Spec.Containers[0].Image).To(HaveSuffix(":next"))

		for _, unused := range []string{`persistence: {enabled: false}`, `persistence: null, config: null`} {
			cluster.Edit(router, `spec: {`+unused+`}`)
			Eventually(rolledOut).Should(BeReady())
			Expect(Fetch(cluster, deployment).Spec.Strategy.Type).To(Equal(appsv1.RollingUpdateDeploymentStrategyType))
		}
		Expect(Fetch(cluster, claim)).To(And(HaveField("UID", claim.UID), HaveField("DeletionTimestamp", BeNil())))
	})

	It("leaves another's object alone until it is handed over", func() {
		cluster.MustApply(namespace, `{apiVersion: v1, kind: Service, metadata: {name: chat}, spec: {ports: [{name: theirs, port: 1}]}}`)
		theirs := Fetch(cluster, Named[corev1.Service](namespace, "chat"))
		create("semanticrouter.yaml", "chat")
		Eventually(Live(cluster, router)).Should(BeStalled("Service chat", "kingpost.io/adopt=true"))
		Expect(Fetch(cluster, theirs).ResourceVersion).To(Equal(theirs.ResourceVersion))
		Expect(cluster.Gone(deployment)()).To(BeTrue())

		cluster.Edit(theirs, `metadata: {annotations: {kingpost.io/adopt: "true"}}`)
		Eventually(rolledOut).Should(BeReady())
		Expect(Fetch(cluster, theirs)).To(And(HaveField("UID", theirs.UID), HaveField("Spec.Ports", Not(ContainElement(HaveField("Name", "theirs"))))))
	})

	It("takes a Service from its old controller, but no claim that would go with one", func() {
		const handedOver = `annotations: {kingpost.io/adopt: "true"}, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: old, uid: old, controller: true}]`
		cluster.MustApply(namespace, `{apiVersion: v1, kind: Service, metadata: {name: chat, `+handedOver+`}, spec: {ports: [{port: 1}]}}`)
		cluster.MustApply(namespace, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: chat-models, `+handedOver+`},
			spec: {accessModes: [ReadWriteOnce], volumeName: theirs, resources: {requests: {storage: 20Gi}}}}`)
		service, claim := Fetch(cluster, Named[corev1.Service](namespace, "chat")), Fetch(cluster, Named[corev1.PersistentVolumeClaim](namespace, "chat-models"))
		router, deployment = Named[routerv1.SemanticRouter](namespace, "chat"), Named[appsv1.Deployment](namespace, "chat")
		cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {persistence: {enabled: true}}}`)
		Eventually(Live(cluster, router)).Should(BeStalled("PersistentVolumeClaim chat-models: would be deleted with ConfigMap old", "metadata.ownerReferences"))
		cluster.Edit(claim, `metadata: {ownerReferences: null}`)
		Eventually(rolledOut).Should(BeReady())
		Expect(Fetch(cluster, service)).To(And(HaveField("UID", service.UID), HaveField("OwnerReferences", ConsistOf(HaveField("Kind", "SemanticRouter")))))
		Expect(Fetch(cluster, claim)).To(And(HaveField("Spec", claim.Spec), HaveField("OwnerReferences", BeEmpty())))
	})

	It("does not prune another's object that has a name from its inventory", func() {
		cluster.MustApply(namespace, `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: chat-autoscaled},
			spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: theirs}}}`)
		create("semanticrouter-autoscaled.yaml", "chat-autoscaled")
		Eventually(rolledOut).Should(BeStalled("HorizontalPodAutoscaler"))
		cluster.Edit(router, `spec: {autoscaling: null}`)
		Eventually(rolledOut).Should(BeReady())
		Expect(cluster.Gone(Named[autoscalingv2.HorizontalPodAutoscaler](namespace, router.Name))()).To(BeFalse())
	})

	It("finds its objects again after a restore has lost its inventory", func() {
		create("semanticrouter.yaml", "chat")
		Eventually(rolledOut).Should(BeReady())
		before := Fetch(cluster, deployment)
		cluster.Remove(router)
		cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {config: {semantic_cache: {}}}}`)
		Eventually(rolledOut).Should(BeReady())
		Expect(Fetch(cluster, deployment).UID).To(Equal(before.UID))
		Expect(configs()).To(HaveLen(1))
	})
})
