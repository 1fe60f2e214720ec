//go:build e2e

// Package e2e runs Kingpost as pods, on the cluster that "make test-e2e" starts.
package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	home = "kingpost-system"
	// doubles is the image of tests/doubles.
	doubles = "localhost/doubles:e2e"
	// onDoubles and smallEnvoy are fields of a SemanticRouter.
	onDoubles  = `image: {repository: localhost/doubles, tag: e2e}, ` + smallEnvoy
	smallEnvoy = `envoy: {resources: {requests: {cpu: 10m}}}`
)

var (
	ctx     = context.Background()
	cluster *Cluster
	core    *corev1client.CoreV1Client
)

func TestE2E(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(2 * time.Minute)
	SetDefaultEventuallyPollingInterval(200 * time.Millisecond)
	RunSpecs(t, "End to end")
}

var _ = BeforeSuite(func() {
	log.SetLogger(GinkgoLogr)
	// Not KUBECONFIG: these tests must never meet a cluster that someone cares about.
	kubeconfig := os.Getenv("E2E_KUBECONFIG")
	Expect(kubeconfig).To(BeARegularFile(), "run make test-e2e")
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	Expect(err).NotTo(HaveOccurred())
	cluster = Connect(config, kubeconfig)
	core = corev1client.NewForConfigOrDie(config)

	By("taking the release's binary out of the checkout")
	cluster.Dir = GinkgoT().TempDir()
	cluster.Binary = filepath.Join(cluster.Dir, "kingpost")
	Expect(os.WriteFile(cluster.Binary, []byte(released("kingpost")), 0o700)).To(Succeed())

	if os.Getenv("E2E_REUSE") == "" {
		expectAdviceBeforeInstall()
	}
	output, err := cluster.Kingpost("install")
	Expect(err).NotTo(HaveOccurred(), output)
	Expect(Fetch(cluster, Named[corev1.Namespace]("", home)).Labels).To(HaveKeyWithValue("pod-security.kubernetes.io/enforce", "restricted"))

	By("waiting for the Platform as a user would, in a cluster with no Traefik")
	cluster.MustApply("", File("config/samples/platform.yaml"))
	expectWaitToMeanRolledOut()
})

func expectAdviceBeforeInstall() {
	GinkgoHelper()
	output, err := cluster.Kingpost("status")
	Expect(err).To(HaveOccurred())
	Expect(output).To(ContainSubstring(`run "kingpost install"`))
	// This waits for a timeout, so a run that selects only labelled specs, such as those on zones, leaves it out.
	if Label().MatchesLabelFilter(GinkgoLabelFilter()) {
		output, err = cluster.Kingpost("install", "--image", "localhost/kingpost:absent", "--timeout", "20s")
		Expect(err).To(HaveOccurred())
		Expect(output).To(ContainSubstring("gave up waiting for Deployment kingpost-operator: cannot pull image localhost/kingpost:absent"))
	}
}

var _ = JustAfterEach(func() {
	if CurrentSpecReport().Failed() {
		status, _ := cluster.Kingpost("status")
		GinkgoWriter.Println(status, kubectl("-n", home, "logs", "--prefix", "--tail=40", "-l", "app.kubernetes.io/name=kingpost"))
	}
})

func kubectlCommand(args ...string) *exec.Cmd {
	cache := filepath.Join(filepath.Dir(cluster.Kubeconfig), "cache")
	return exec.Command("kubectl", append([]string{"--kubeconfig", cluster.Kubeconfig, "--cache-dir", cache}, args...)...)
}

func kubectl(args ...string) string {
	GinkgoHelper()
	output, err := kubectlCommand(args...).CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	return string(output)
}

// discard deletes a namespace, and returns once the Platform has nothing in it to count. Kubernetes alone would leave
// the resources there for half of the longest grace period among the pods.
func discard(namespace string) {
	GinkgoHelper()
	cluster.Remove(Named[corev1.Namespace]("", namespace))
	kubectl("delete", "-n", namespace, "semanticrouters,streamlineclusters,streamlinetopics,streamlineusers", "--all", "--ignore-not-found", "--timeout=2m")
}

func controller(name string) *appsv1.Deployment {
	return Named[appsv1.Deployment](home, "kingpost-"+name)
}

func resetPlatform() {
	GinkgoHelper()
	cluster.Set(Platform(), "/spec", `{components: {router: {managementState: Managed}, traefikOfficer: {managementState: Managed}, streamline: {managementState: Managed}}}`)
	expectWaitToMeanRolledOut()
}

func expectWaitToMeanRolledOut() {
	GinkgoHelper()
	kubectl("wait", "platform/default", "--for=condition=Ready", "--timeout=3m")
	for _, name := range Names {
		d, err := Live(cluster, controller(name))()
		Expect(err).NotTo(HaveOccurred())
		Expect(d.Status.ObservedGeneration).To(Equal(d.Generation), name)
		Expect([]int32{d.Status.Replicas, d.Status.UpdatedReplicas, d.Status.AvailableReplicas}).To(HaveEach(*d.Spec.Replicas), name)
	}
}

// pods returns a poll of the pods with a label, those that are stopping included.
func pods(namespace, label, value string) func() ([]corev1.Pod, error) {
	return func() ([]corev1.Pod, error) {
		var list corev1.PodList
		err := cluster.List(ctx, &list, client.InNamespace(namespace), client.MatchingLabels{"app.kubernetes.io/" + label: value})
		return list.Items, err
	}
}

// get returns a poll of a page behind a Service, through the API server's proxy.
func get(namespace, service, port, path string) func() (string, error) {
	return func() (string, error) {
		body, err := core.Services(namespace).ProxyGet("http", service, port, path, nil).DoRaw(ctx)
		return string(body), err
	}
}
