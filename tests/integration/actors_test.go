//go:build integration

package integration

import (
	"context"
	"fmt"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// rollingOut returns a poll of the Platform that first rolls out the named controllers.
func rollingOut(names ...string) func() (*platformv1.Platform, error) {
	return func() (*platformv1.Platform, error) {
		for _, name := range names {
			plane.RollOut(Controller(name))
		}
		return Live(cluster, Platform())()
	}
}

// setSpec replaces the Platform's spec whole.
func setSpec(spec string) {
	GinkgoHelper()
	cluster.Set(Platform(), "/spec", spec)
}

// settlePlatform brings the Platform to the sample's spec, Ready.
func settlePlatform() {
	GinkgoHelper()
	if !cluster.Gone(Platform())() {
		setSpec(`{components: {router: {managementState: Managed}, traefikOfficer: {managementState: Managed}, streamline: {managementState: Managed}}}`)
	}
	cluster.MustApply("", File("config/samples/platform.yaml"))
	Eventually(rollingOut(Names...)).Should(BeReady())
}

// podSpec returns the pods that a controller's Deployment asks for.
func podSpec(name string) corev1.PodSpec {
	GinkgoHelper()
	return Fetch(cluster, Controller(name)).Spec.Template.Spec
}

// counted returns one of the manager's counters for a component.
func counted(what, name string) float64 {
	GinkgoHelper()
	value, err := plane.Metric("operator", fmt.Sprintf("kingpost_component_%s_total{component=%q}", what, name))()
	Expect(err).NotTo(HaveOccurred())
	return value
}

// eventsAbout returns a poll of the Events about an object.
func eventsAbout(obj client.Object) func() ([]eventsv1.Event, error) {
	return func() ([]eventsv1.Event, error) {
		var list eventsv1.EventList
		err := cluster.List(ctx, &list, client.MatchingFields{"regarding.uid": string(obj.GetUID())})
		return list.Items, err
	}
}

// admit plays an admission webhook, Mutating or Validating, on some operations for one controller's Deployment.
func admit(flavour, name, operations string, decide func(context.Context, admission.Request) admission.Response) (remove func()) {
	GinkgoHelper()
	var called atomic.Bool
	match := fmt.Sprintf(`failurePolicy: Ignore, objectSelector: {matchLabels: {app.kubernetes.io/component: %s}},
		rules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [%s]}]`, name, operations)
	remove = cluster.Webhook(flavour, match, func(ctx context.Context, r admission.Request) admission.Response {
		called.Store(true)
		return decide(ctx, r)
	})
	Eventually(func() bool {
		_ = cluster.Update(ctx, Fetch(cluster, Controller(name)), client.DryRunAll) // The webhook may refuse it.
		return called.Load()
	}).Should(BeTrue())
	return remove
}

// podOf plays the workload's controller, in a namespace that enforces Pod Security "restricted".
func podOf(namespace string, template corev1.PodTemplateSpec) *corev1.Pod {
	GinkgoHelper()
	pod := &corev1.Pod{ObjectMeta: *template.ObjectMeta.DeepCopy(), Spec: *template.Spec.DeepCopy()}
	pod.Namespace, pod.GenerateName = namespace, "pod-"
	Expect(cluster.Create(ctx, pod)).To(Succeed())
	DeferCleanup(cluster.Remove, pod)
	return pod
}

// failToPull plays a kubelet that cannot find the pod's image.
func failToPull(pod *corev1.Pod) {
	GinkgoHelper()
	c := pod.Spec.Containers[0]
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{
		Name: c.Name, Image: c.Image, State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull", Message: "manifest unknown"}},
	}}
	Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
}
