package harness

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Node plays the StatefulSet controller and the kubelet for one broker. It runs the pod's two containers as processes
// of this machine, from their real commands, variables and Secrets, with only paths and ports moved.
type Node struct {
	// Set names the StatefulSet.
	Set *appsv1.StatefulSet
	// Status is the sidecar's status address.
	Status string

	cluster *Cluster
	// name is the node's own copy of Set, which specs write to.
	name   *appsv1.StatefulSet
	images map[string][]string
	root   string
	ports  *strings.Replacer

	mu              sync.Mutex
	pod             *corev1.Pod
	broker, sidecar *gexec.Session
	starts          int
	down            bool
}

// FreePort returns a loopback port on which nothing listens.
func FreePort() string {
	_, port, _ := net.SplitHostPort(FreeAddress())
	return port
}

// StartNode works until the spec ends. images holds the environment in which the launcher finds each image's broker.
func (c *Cluster) StartNode(namespace, name string, images map[string][]string) *Node {
	n := &Node{cluster: c, images: images, Set: Named[appsv1.StatefulSet](namespace, name), root: GinkgoT().TempDir(), Status: FreeAddress()}
	n.name = n.Set.DeepCopy()
	n.ports = strings.NewReplacer("127.0.0.1:19092", FreeAddress(), "127.0.0.1:9094", FreeAddress(), "=:9404", "="+n.Status, "--listen=:", "--listen=127.0.0.1:")
	life, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	DeferCleanup(func() {
		cancel()
		running.Wait()
		n.stop(syscall.SIGKILL)
	})
	running.Go(func() {
		defer GinkgoRecover()
		for ; life.Err() == nil; time.Sleep(40 * time.Millisecond) {
			n.With(n.sync)
		}
	})
	return n
}

// With runs a function while the node stands still.
func (n *Node) With(do func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	do()
}

// Starts returns how many pods there have been.
func (n *Node) Starts() (starts int) {
	n.With(func() { starts = n.starts })
	return starts
}

// Signal sends one to the broker's process.
func (n *Node) Signal(signal syscall.Signal) { n.With(func() { n.broker.Signal(signal) }) }

// Restart deletes the pod, and ends the broker with a signal.
func (n *Node) Restart(signal syscall.Signal) { n.With(func() { n.stop(signal) }) }

// SidecarLog returns what the running sidecar has logged.
func (n *Node) SidecarLog() string { return string(n.sidecar.Err.Contents()) }

// Volume returns the folder that plays the broker's volume.
func (n *Node) Volume() string { return filepath.Join(n.root, "data") }

// SetDown keeps the node from running any pod.
func (n *Node) SetDown(down bool) { n.With(func() { n.down = down }) }

func (n *Node) stop(signal syscall.Signal) {
	if n.pod != nil {
		n.cluster.Remove(n.pod)
		n.broker.Signal(syscall.SIGCONT)
		n.sidecar.Terminate().Wait(time.Minute)
		n.broker.Signal(signal).Wait(time.Minute)
		n.pod = nil
	}
}

func (n *Node) sync() {
	set, err := Live(n.cluster, n.name)()
	current := func() bool {
		return n.pod.Annotations["kingpost.io/template"] == set.Spec.Template.Annotations["kingpost.io/template"]
	}
	if err != nil || n.down || n.pod != nil && !current() && set.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType {
		n.stop(syscall.SIGINT)
	}
	if err != nil {
		return
	}
	if n.pod == nil && !n.down {
		n.start(set)
	}
	status := appsv1.StatefulSetStatus{ObservedGeneration: set.Generation}
	if n.pod != nil {
		if status.Replicas = 1; current() {
			status.UpdatedReplicas = 1
		}
		if n.pod.Status.PodIP == "" && n.answers() {
			n.cluster.SetStatus(n.pod, `{phase: Running, podIP: 127.0.0.1, conditions: [{type: Ready, status: "True"}]}`)
		}
		if n.pod.Status.PodIP != "" {
			status.ReadyReplicas = 1
		}
	}
	if JSON(status) != JSON(set.Status) {
		set.Status = status
		_ = n.cluster.Status().Update(context.Background(), set) // The next round tries again.
	}
}

func (n *Node) answers() bool {
	response, err := http.Get("http://" + n.Status + "/readyz")
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func (n *Node) start(set *appsv1.StatefulSet) {
	template := set.Spec.Template.DeepCopy()
	for _, volume := range template.Spec.Volumes {
		if volume.Secret == nil {
			continue
		}
		secret, err := Live(n.cluster, Named[corev1.Secret](set.Namespace, volume.Secret.SecretName))()
		if err != nil {
			return // A kubelet would wait for it too.
		}
		Expect(os.MkdirAll(filepath.Join(n.root, volume.Name), 0o700)).To(Succeed())
		for _, item := range volume.Secret.Items {
			Expect(secret.Data).To(HaveKey(item.Key))
			Expect(os.WriteFile(filepath.Join(n.root, volume.Name, item.Path), secret.Data[item.Key], 0o600)).To(Succeed())
		}
	}
	Expect(os.MkdirAll(n.Volume(), 0o700)).To(Succeed())
	n.pod = &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: set.Namespace, Name: set.Name + "-0", Labels: template.Labels, Annotations: template.Annotations}, Spec: template.Spec}
	n.pod.Spec.Volumes = append(n.pod.Spec.Volumes, corev1.Volume{Name: set.Spec.VolumeClaimTemplates[0].Name, VolumeSource: corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data-" + n.pod.Name},
	}})
	Expect(n.cluster.Create(context.Background(), n.pod)).To(Succeed(), "its namespace enforces Pod Security restricted")
	n.broker, n.sidecar = n.run(template.Spec.Containers[0]), n.run(template.Spec.Containers[1])
	n.starts++
}

func (n *Node) run(c corev1.Container) *gexec.Session {
	moved := func(text string) string {
		for _, mount := range c.VolumeMounts {
			if before, after, found := strings.Cut(text, mount.MountPath); found {
				return before + filepath.Join(n.root, mount.Name) + after
			}
		}
		return n.ports.Replace(text)
	}
	cmd := exec.Command(n.cluster.Binary)
	for _, arg := range append(c.Command[min(1, len(c.Command)):], c.Args...) {
		cmd.Args = append(cmd.Args, moved(arg))
	}
	cmd.Dir, cmd.Env = n.root, append([]string{"HOME=" + n.root}, n.images[c.Image]...)
	for _, v := range c.Env {
		cmd.Env = append(cmd.Env, fmt.Sprintf("%s=%s", v.Name, moved(v.Value)))
	}
	return Run(cmd)
}

// BuildBrokerDouble returns the path of the program that plays the broker.
func BuildBrokerDouble() string {
	GinkgoHelper()
	double := filepath.Join(GinkgoT().TempDir(), "streamline")
	output, err := exec.Command("go", "build", "-ldflags=-w", "-o", double, Root+"/tests/doubles/streamline").CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	return double
}
