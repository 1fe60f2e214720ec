//go:build integration

package integration

import (
	"context"
	"io/fs"
	"strings"
	"testing/fstest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/component"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// releaseWith returns the components, with more manifests in the router's base.
func releaseWith(resources string) []component.Component {
	files := fstest.MapFS{"router/more.yaml": {Data: []byte(resources)}}
	Expect(fs.WalkDir(manifests.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{Data: []byte(strings.Replace(File("manifests/"+name), "  - ../controller", "  - more.yaml\n  - ../controller", 1))}
		}
		return err
	})).To(Succeed())
	list := components.All()
	list[0].Manifests = files
	return list
}

// plant replaces a managed object, while no manager runs, with one that an earlier release might have left.
func plant[T any, P Pointer[T]](process string, like P, alter func(P)) P {
	GinkgoHelper()
	plane.Stop(process)
	old := Fetch(cluster, like)
	cluster.Remove(old)
	old.SetResourceVersion("")
	old.SetManagedFields(nil)
	alter(old)
	Expect(cluster.Create(ctx, old, client.FieldOwner("an-earlier-release"))).To(Succeed())
	plane.Start(process)
	return old
}

var _ = Describe("An upgrade", func() {
	next := componentcontroller.Release{Namespace: Home, Image: "example.test/kingpost:2", Version: "9.9.9"}

	It("rolls each component by itself, reports a version only once it runs, and names a rollout that fails", func() {
		runManager(plane.Account("operator"), next, components.All())
		Eventually(Live(cluster, Platform())).WithPolling(0).Should(HaveField("Status.ObservedImage", next.Image))
		Expect(Fetch(cluster, Platform())).NotTo(BeReady())
		Eventually(rollingOut("router")).Should(And(
			HaveField("Status.Components.Router.Version", "9.9.9"),
			HaveField("Status.Components.Streamline", And(HaveField("Version", "0.2.0"), HaveField("Phase", BeEquivalentTo("Updating"))))))

		By("leaving the old pod available and the new one unplaced, until the deadline")
		Eventually(podSpec).WithArguments("streamline").Should(HaveField("Containers", ConsistOf(HaveField("Image", next.Image))))
		d := Fetch(cluster, Controller("streamline"))
		Expect(d.Spec.Strategy.RollingUpdate.MaxUnavailable.IntValue()).To(BeZero())
		pod := podOf(Home, d.Spec.Template)
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Message: "0/1 nodes are available"}}
		Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
		d.Status = appsv1.DeploymentStatus{
			ObservedGeneration: d.Generation, Replicas: 2, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1,
			Conditions: []appsv1.DeploymentCondition{{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionFalse, Reason: "ProgressDeadlineExceeded"}},
		}
		Expect(cluster.Status().Update(ctx, d)).To(Succeed())
		Eventually(Live(cluster, Platform())).Should(And(
			BeStalled("streamline: Deployment kingpost-streamline: no node can take its pod"), HaveField("Status.Components.Streamline.Version", "0.2.0")))

		cluster.Edit(Platform(), `spec: {components: {streamline: {replicas: 0}}}`)
		Eventually(rollingOut(Names...)).Should(And(BeReady(), HaveField("Status.Components.Streamline.Version", "0.2.0")), "no pod has run it")
	})

	It("prunes what the release dropped, even the last of its kind, but nothing after a failed render and no look-alike", func() {
		runManager(cluster.Config, thisRelease, releaseWith(`{apiVersion: v1, kind: LimitRange, metadata: {name: old}, spec: {limits: []}}`))
		dropped := Fetch(cluster, Named[corev1.LimitRange](Home, "old-router"))
		copied := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: Home, Name: "copied", Labels: dropped.Labels, Annotations: dropped.Annotations}}
		Expect(cluster.Create(ctx, copied)).To(Succeed())
		DeferCleanup(cluster.Remove, copied)

		runManager(cluster.Config, next, releaseWith(`not: [yaml`))
		Eventually(rollingOut(Names...)).Should(And(BeStalled("router: render router"), HaveCondition("StreamlineReady", true)))
		Expect(cluster.Gone(dropped)()).To(BeFalse())

		runManager(cluster.Config, next, components.All())
		Eventually(rollingOut(Names...)).Should(BeReady())
		Expect([]bool{cluster.Gone(dropped)(), cluster.Gone(copied)()}).To(Equal([]bool{true, false}))
	})

	It("replaces a Deployment whose selector differs", func() {
		selector := Fetch(cluster, Controller("router")).Spec.Selector
		planted := plant("operator", Controller("router"), func(d *appsv1.Deployment) {
			d.Spec.Selector.MatchLabels["version"], d.Spec.Template.Labels["version"] = "old", "old"
		})
		Eventually(Live(cluster, planted)).Should(And(Replace(planted), HaveField("Spec.Selector", selector)))
		Eventually(rollingOut("router")).Should(BeReady())
	})

	It("replaces a RoleBinding whose role differs", func() {
		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {sources: [{name: a, pods: {namespace: default}}]}}}`)
		Eventually(rollingOut(Names...)).Should(BeReady())
		planted := plant("operator", Named[rbacv1.RoleBinding]("default", "kingpost-log-reader"), func(b *rbacv1.RoleBinding) { b.RoleRef.Name = "kingpost-traefik-officer" })
		Eventually(Live(cluster, planted)).Should(And(Replace(planted), HaveField("RoleRef.Name", "kingpost-log-reader")))
	})

	It("never replaces a StatefulSet, names the field, and does not keep trying", func() {
		namespace := cluster.NewNamespace()
		cluster.MustApply(namespace, oneBroker)
		Eventually(Live(cluster, Named[streamlinev1.StreamlineCluster](namespace, "orders"))).Should(HaveCondition("Ready", false, "StatefulSet"))
		planted := plant("streamline", Named[appsv1.StatefulSet](namespace, "orders"), func(s *appsv1.StatefulSet) { s.Spec.ServiceName = "old" })
		Eventually(Live(cluster, Named[streamlinev1.StreamlineCluster](namespace, "orders"))).Should(BeStalled("StatefulSet orders", "spec", "holds data"))
		cluster.AwaitQuiet(300 * time.Millisecond)
		Consistently(cluster.RequestsFromNow("streamline"), "2s").Should(BeEmpty())
		Expect(Fetch(cluster, planted).UID).To(Equal(planted.UID))

		cluster.Remove(planted)
		Eventually(Live(cluster, planted)).Should(Replace(planted))
	})

	It("does not get round a policy against updates by replacing the object", func() {
		before := Fetch(cluster, Controller("router"))
		remove := admit("Validating", "router", "UPDATE", func(context.Context, admission.Request) admission.Response {
			refusal := admission.Denied("frozen")
			refusal.Result.Code, refusal.Result.Reason = 422, metav1.StatusReasonInvalid
			refusal.Result.Details = &metav1.StatusDetails{Causes: []metav1.StatusCause{{Field: "spec", Message: "field is immutable"}}}
			return refusal
		})
		cluster.Edit(Platform(), `spec: {components: {router: {logLevel: warn}}}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("router: Deployment kingpost-router", "frozen"))
		remove()
		Eventually(rollingOut("router")).Should(BeReady())
		Expect(Fetch(cluster, before).UID).To(Equal(before.UID))
	})

	It("leaves a CRD that stores a version which the release lacks, and holds back that controller alone", func() {
		crd := Named[apiextensionsv1.CustomResourceDefinition]("", "semanticrouters.vllm.ai")
		plane.Stop("operator")
		cluster.Set(crd, "/spec/versions/-", `{name: v9, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}`)
		store := func(versions string) {
			Expect(cluster.Status().Patch(ctx, crd, client.RawPatch(types.MergePatchType, []byte(`{"status": {"storedVersions": `+versions+`}}`)))).To(Succeed())
		}
		store(`["v1alpha1", "v9"]`)
		requests := objectWritesFromNow()
		plane.Start("operator")
		cluster.Edit(Platform(), `spec: {components: {router: {logLevel: warn}, streamline: {logLevel: warn}}}`)
		Eventually(rollingOut(Names...)).Should(And(BeStalled("router: CustomResourceDefinition semanticrouters.vllm.ai", "storedVersions has v9"), HaveCondition("StreamlineReady", true)))
		Expect(requests()).To(ConsistOf("patch deployments/kingpost-streamline 200"))

		store(`["v1alpha1"]`)
		Eventually(rollingOut(Names...)).Should(BeReady())
		Expect(Fetch(cluster, crd).Spec.Versions).To(HaveLen(1))
	})
})
