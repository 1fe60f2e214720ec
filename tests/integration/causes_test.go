//go:build integration

package integration

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// warn plays one of Kubernetes' controllers, which tells of a fault in an Event.
func warn(obj client.Object, reason, message string) {
	GinkgoHelper()
	kind, err := cluster.GroupVersionKindFor(obj)
	Expect(err).NotTo(HaveOccurred())
	Expect(cluster.Create(ctx, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: obj.GetNamespace(), GenerateName: "warning-"}, Type: corev1.EventTypeWarning, Reason: reason, Message: message,
		InvolvedObject: corev1.ObjectReference{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind, Namespace: obj.GetNamespace(), Name: obj.GetName(), UID: obj.GetUID()},
	})).To(Succeed())
}

var _ = Describe("A cause that only an Event gives", func() {
	It("reaches a broker's status, outlasts a restart, and is not held against the next spec", func() {
		namespace := cluster.NewNamespace()
		orders := Named[streamlinev1.StreamlineCluster](namespace, "orders")
		cluster.MustApply(namespace, oneBroker)
		observe := func() *appsv1.StatefulSet {
			Eventually(Live(cluster, orders)).Should(HaveCondition("Ready", false, "waiting for the rollout to start"))
			set := Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders"))
			set.Status.ObservedGeneration = set.Generation
			Expect(cluster.Status().Update(ctx, set)).To(Succeed())
			Eventually(Live(cluster, orders)).Should(HaveCondition("Reconciling", true, "0 of 1 pods"))
			return set
		}
		warn(observe(), "FailedCreate", `create Pod orders-0 in StatefulSet orders failed error: pods "orders-0" is forbidden: failed quota: q: must specify limits.cpu`)
		refused := BeStalled("StatefulSet orders: forbidden: failed quota: q: must specify limits.cpu")
		Eventually(Live(cluster, orders)).Should(refused)
		plane.Restart("streamline")
		cluster.AwaitQuiet(500 * time.Millisecond)
		Eventually(Live(cluster, orders)).Should(refused)

		cluster.Edit(orders, `spec: {logLevel: warn}`)
		observe()
	})
})
