package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func platform() *platformv1.Platform { return Named[platformv1.Platform]("", "default") }

func controller(name string) *appsv1.Deployment {
	return Named[appsv1.Deployment](home, "kingpost-"+name)
}

// rollOut plays the Deployment controller, if the Deployment exists.
func rollOut(like *appsv1.Deployment) {
	if d, err := Live(cluster, like)(); err == nil {
		n := *d.Spec.Replicas
		d.Status = appsv1.DeploymentStatus{ObservedGeneration: d.Generation, Replicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n}
		_ = cluster.Status().Update(ctx, d) // Callers try again after a conflict.
	}
}

// rollingOut returns a poll of the Platform that first rolls out the named controllers.
func rollingOut(names ...string) func() (*platformv1.Platform, error) {
	return func() (*platformv1.Platform, error) {
		for _, name := range names {
			rollOut(controller(name))
		}
		return Live(cluster, platform())()
	}
}

// settlePlatform brings the Platform to the sample's spec, Ready.
func settlePlatform() {
	GinkgoHelper()
	if p, err := Live(cluster, platform())(); err == nil {
		Expect(cluster.Patch(ctx, p, client.RawPatch("application/json-patch+json", []byte(`[{"op": "add", "path": "/spec", "value": {"components": {
			"router": {"managementState": "Managed"}, "traefikOfficer": {"managementState": "Managed"}, "streamline": {"managementState": "Managed"}}}}]`)))).To(Succeed())
	}
	cluster.MustApply("", File("config/samples/platform.yaml"))
	Eventually(rollingOut(names...)).Should(BeReady())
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

// requestsFromNow returns a poll of the requests that an account makes from now on, as "verb resource/name code".
// Watches, leases and discovery are left out.
func requestsFromNow(name string) func() []string {
	since := metav1.NowMicro()
	return func() []string {
		content, err := os.ReadFile(filepath.Join(work, "audit.log"))
		Expect(err).NotTo(HaveOccurred())
		var requests []string
		for line := range bytes.Lines(content) {
			var event struct {
				Verb                     string
				User                     struct{ Username string }
				ObjectRef                struct{ Resource, Subresource, Name string }
				ResponseStatus           struct{ Code int }
				RequestReceivedTimestamp metav1.MicroTime
			}
			if !bytes.Contains(line, []byte(":kingpost-"+name)) || json.Unmarshal(line, &event) != nil {
				continue
			}
			ref := event.ObjectRef
			if strings.HasSuffix(event.User.Username, ":kingpost-"+name) && since.Before(&event.RequestReceivedTimestamp) &&
				event.Verb != "watch" && ref.Resource != "leases" && ref.Resource != "" {
				requests = append(requests, fmt.Sprintf("%s %s %d", event.Verb, filepath.Join(ref.Resource, ref.Name, ref.Subresource), event.ResponseStatus.Code))
			}
		}
		return requests
	}
}
