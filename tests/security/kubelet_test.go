//go:build integration

package security

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// startKubelet adds a node whose kubelet does nothing but serve logs. logOf is asked for POD/CONTAINER, or for
// POD/CONTAINER/previous.
func startKubelet(node string, logOf func(request *http.Request, name string) (string, error)) {
	GinkgoHelper()
	routes := http.NewServeMux()
	routes.HandleFunc("/containerLogs/{namespace}/{pod}/{container}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("pod") + "/" + r.PathValue("container")
		if r.FormValue("previous") == "true" {
			name += "/previous"
		}
		log, err := logOf(r, name)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		lines := slices.Collect(strings.Lines(log))
		if tail, err := strconv.Atoi(r.FormValue("tailLines")); err == nil {
			lines = lines[max(len(lines)-tail, 0):]
		}
		_, _ = io.WriteString(w, strings.Join(lines, ""))
	})
	server := httptest.NewTLSServer(routes)
	DeferCleanup(server.Close)
	address, err := url.Parse(server.URL)
	Expect(err).NotTo(HaveOccurred())
	admin.MustApply("", fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {topology.kubernetes.io/zone: north}}}`, node))
	DeferCleanup(admin.Remove, Named[corev1.Node]("", node))
	admin.SetStatus(Named[corev1.Node]("", node), fmt.Sprintf(
		`{addresses: [{type: InternalIP, address: %s}], daemonEndpoints: {kubeletEndpoint: {Port: %s}}}`, address.Hostname(), address.Port()))
}

// runPod plays a workload's controller and the kubelet: each container of the pod runs, and has crashed once.
func runPod(node, namespace, name string, template corev1.PodTemplateSpec, lastWords string) {
	GinkgoHelper()
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: template.Labels}, Spec: template.Spec}
	pod.Spec.NodeName, pod.Spec.TerminationGracePeriodSeconds = node, new(int64(0))
	Expect(admin.Create(ctx, pod)).To(Succeed())
	DeferCleanup(admin.Remove, pod)
	for _, c := range pod.Spec.Containers {
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, corev1.ContainerStatus{
			Name: c.Name, Image: c.Image, RestartCount: 1,
			State:                corev1.ContainerState{Running: &corev1.ContainerStateRunning{}},
			LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "OOMKilled", Message: lastWords}},
		})
	}
	Expect(admin.Status().Update(ctx, pod)).To(Succeed())
}
