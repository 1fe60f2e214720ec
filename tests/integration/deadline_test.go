//go:build integration

package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const overdue = "no progress for ten minutes"

// nearDeadline moves a resource's last progress so far back that its ten minutes are up in a second or two.
func nearDeadline(obj client.Object) {
	GinkgoHelper()
	patch := fmt.Appendf(nil, `{"status": {"lastProgress": {"time": %q}}}`, time.Now().Add(2*time.Second-10*time.Minute).Format(time.RFC3339))
	Expect(cluster.Status().Patch(ctx, obj, client.RawPatch(types.MergePatchType, patch))).To(Succeed())
}

// stallsFromNow returns a poll of the Events that tell of a stall. Unlike a poll of status, it misses no brief one.
func stallsFromNow(obj client.Object) func() []string {
	since := time.Now()
	return func() (notes []string) {
		events, err := eventsAbout(obj)()
		Expect(err).NotTo(HaveOccurred())
		for _, event := range events {
			if event.Action == "Stalled" && (event.EventTime.After(since) || event.Series != nil && event.Series.LastObservedTime.After(since)) {
				notes = append(notes, event.Note)
			}
		}
		return notes
	}
}

var _ = Describe("Ten minutes without progress", func() {
	DescribeTable("stall a cluster whose broker cannot be placed, and its topic, until the spec is corrected", func(engine string) {
		namespace := cluster.NewNamespace()
		billing, topic := Named[streamlinev1.StreamlineCluster](namespace, "billing"), Named[streamlinev1.StreamlineTopic](namespace, "paid")
		cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineTopic, metadata: {name: paid}, spec: {clusterRef: billing}}`)
		cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: billing},
			spec: {engine: `+engine+`, image: "example.test/broker:1", replicas: 1, resources: {requests: {memory: 900Gi}}}}`)
		observe := func() *appsv1.StatefulSet {
			set := Fetch(cluster, Named[appsv1.StatefulSet](namespace, "billing"))
			set.Status.ObservedGeneration, set.Status.Replicas = set.Generation, 1
			Expect(cluster.Status().Update(ctx, set)).To(Succeed())
			return set
		}
		Eventually(Live(cluster, billing)).Should(HaveCondition("Reconciling", true))
		template := observe().Spec.Template
		template.Spec.Volumes = append(template.Spec.Volumes, corev1.Volume{Name: "data"})
		pod := podOf(namespace, template)
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Message: "3 Insufficient memory"}}
		Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
		Eventually(Live(cluster, billing)).Should(HaveCondition("Reconciling", true, "Insufficient memory"))
		Eventually(Live(cluster, topic)).Should(HaveCondition("Reconciling", true, "is not available"))

		nearDeadline(billing)
		nearDeadline(topic)
		Eventually(Live(cluster, billing)).Should(And(BeStalled("Insufficient memory", overdue), HaveCondition("Progressing", false)))
		Eventually(Live(cluster, topic)).Should(BeStalled("the cluster billing is not available", overdue))

		stalled := Fetch(cluster, billing)
		plane.Restart("streamline")
		cluster.AwaitQuiet(500 * time.Millisecond)
		Expect(Fetch(cluster, billing).ResourceVersion).To(Equal(stalled.ResourceVersion), "a restart changes nothing")

		stalls := stallsFromNow(stalled)
		cluster.Edit(billing, `spec: {resources: {requests: {memory: 900Mi}}}`)
		Eventually(Live(cluster, billing)).Should(HaveCondition("Reconciling", true))
		observe()
		Eventually(Live(cluster, topic)).Should(HaveCondition("Reconciling", true))
		Consistently(stalls).Should(BeEmpty())
	}, Entry("on Streamline", "Streamline"), Entry("on Kafka", "Kafka"))

	It("stall a user whose cluster does not exist", func() {
		user := Named[streamlinev1.StreamlineUser](cluster.NewNamespace(), "app")
		cluster.MustApply(user.Namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineUser, metadata: {name: app},
			spec: {clusterRef: typo, authentication: {type: scram-sha512}}}`)
		Eventually(Live(cluster, user)).Should(HaveCondition("Reconciling", true))
		nearDeadline(user)
		Eventually(Live(cluster, user)).Should(BeStalled("there is no StreamlineCluster typo", overdue))
	})

	It("are not held against a Platform that is reverted", func() {
		// exceed plays Kubernetes, which leaves the condition standing when the template changes.
		exceed := func(image string, at metav1.Time) {
			Eventually(podSpec).WithArguments("router").Should(HaveField("Containers", ConsistOf(HaveField("Image", image))))
			d := Fetch(cluster, Controller("router"))
			d.Status = appsv1.DeploymentStatus{
				ObservedGeneration: d.Generation, Replicas: 2, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1,
				Conditions: []appsv1.DeploymentCondition{{
					Type: appsv1.DeploymentProgressing, Status: corev1.ConditionFalse, Reason: "ProgressDeadlineExceeded", LastUpdateTime: at,
				}},
			}
			Expect(cluster.Status().Update(ctx, d)).To(Succeed())
		}
		good := podSpec("router").Containers[0].Image
		cluster.Edit(Platform(), `spec: {components: {router: {patches: [{target: {kind: Deployment},
			patch: "[{op: replace, path: /spec/template/spec/containers/0/image, value: typo}]"}]}}}`)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("Reconciling", true, "waiting for the rollout to start"))
		deadline := metav1.NewTime(time.Now().Add(time.Second)) // The API server keeps whole seconds.
		exceed("typo", deadline)
		Eventually(Live(cluster, Platform())).Should(BeStalled("router: Deployment kingpost-router"))
		time.Sleep(time.Until(deadline.Time))

		stalls := stallsFromNow(Fetch(cluster, Platform()))
		cluster.Edit(Platform(), `spec: {components: {router: {patches: null}}}`)
		exceed(good, deadline)
		Eventually(Live(cluster, Platform())).Should(HaveCondition("Reconciling", true, "waiting for new pods to replace old ones"))
		Expect(stalls()).To(BeEmpty())
	})
})
