package harness

import (
	"context"
	"fmt"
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
)

// Node plays the StatefulSet controller and the kubelet for one broker. It runs the pod's two containers as processes
// of this machine, from their real commands, variables and Secrets, with only paths and ports changed.
type Node struct {
	// Set names the StatefulSet.
	Set *appsv1.StatefulSet
	// Status is the sidecar's status address.
	Status string

	cluster *Cluster
	// ownSet is a copy of Set for the node's goroutine, because specs write to Set.
	ownSet *appsv1.StatefulSet
	images map[string][]string
	root   string
	ports  *strings.Replacer

	mu              sync.Mutex
	pod             *corev1.Pod
	broker, sidecar *gexec.Session
	starts          int
	down            bool
}

// StartNode runs a Node for a StatefulSet until the spec ends. images holds, for each image, the environment in which
// the launcher finds the broker's program.
func (c *Cluster) StartNode(namespace, name string, images map[string][]string) *Node {
	n := &Node{
		Set:     Named[appsv1.StatefulSet](namespace, name),
		Status:  FreeAddress(),
		cluster: c,
		images:  images,
		root:    GinkgoT().TempDir(),
	}
	n.ownSet = n.Set.DeepCopy()
	n.ports = strings.NewReplacer(
		"127.0.0.1:19092", FreeAddress(),
		"127.0.0.1:9094", FreeAddress(),
		"=:9404", "="+n.Status,
		"--listen=:", "--listen=127.0.0.1:",
	)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	DeferCleanup(func() {
		cancel()
		running.Wait()
		n.stop(syscall.SIGKILL)
	})
	running.Go(func() {
		defer GinkgoRecover()
		for ; ctx.Err() == nil; time.Sleep(40 * time.Millisecond) {
			n.With(n.sync)
		}
	})
	return n
}

// With runs a function while the node starts and stops no pod.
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

// Signal sends a signal to the broker's process.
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

// sync does one round of the work of the StatefulSet controller and the kubelet.
func (n *Node) sync() {
	set, err := Live(n.cluster, n.ownSet)()
	if err != nil {
		n.stop(syscall.SIGINT)
		return
	}
	replacesPods := set.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType
	if n.down || n.pod != nil && replacesPods && !n.podIsUpdated(set) {
		n.stop(syscall.SIGINT)
	}
	if n.pod == nil && !n.down {
		n.start(set)
	}
	if n.pod != nil && n.pod.Status.PodIP == "" && n.sidecarIsReady() {
		n.cluster.SetStatus(n.pod, `{phase: Running, podIP: 127.0.0.1, conditions: [{type: Ready, status: "True"}]}`)
	}
	if status := n.statusOf(set); JSON(status) != JSON(set.Status) {
		set.Status = status
		_ = n.cluster.Status().Update(context.Background(), set) // The next round tries again.
	}
}

func (n *Node) podIsUpdated(set *appsv1.StatefulSet) bool {
	const templateHash = "kingpost.io/template"
	return n.pod.Annotations[templateHash] == set.Spec.Template.Annotations[templateHash]
}

func (n *Node) statusOf(set *appsv1.StatefulSet) appsv1.StatefulSetStatus {
	status := appsv1.StatefulSetStatus{ObservedGeneration: set.Generation}
	if n.pod == nil {
		return status
	}
	status.Replicas = 1
	if n.podIsUpdated(set) {
		status.UpdatedReplicas = 1
	}
	if n.pod.Status.PodIP != "" {
		status.ReadyReplicas = 1
	}
	return status
}

func (n *Node) sidecarIsReady() bool {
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
	n.pod = Named[corev1.Pod](set.Namespace, set.Name+"-0")
	n.pod.Labels = template.Labels
	n.pod.Annotations = template.Annotations
	n.pod.Spec = template.Spec
	n.pod.Spec.Volumes = append(n.pod.Spec.Volumes, corev1.Volume{
		Name: set.Spec.VolumeClaimTemplates[0].Name,
		VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data-" + n.pod.Name},
		},
	})
	Expect(n.cluster.Create(context.Background(), n.pod)).To(Succeed(), "its namespace enforces Pod Security restricted")
	n.broker = n.run(template.Spec.Containers[0])
	n.sidecar = n.run(template.Spec.Containers[1])
	n.starts++
}

// run starts a container as a process, with its mount paths and ports replaced by those of this machine.
func (n *Node) run(c corev1.Container) *gexec.Session {
	localize := func(text string) string {
		for _, mount := range c.VolumeMounts {
			if before, after, found := strings.Cut(text, mount.MountPath); found {
				return before + filepath.Join(n.root, mount.Name) + after
			}
		}
		return n.ports.Replace(text)
	}
	cmd := exec.Command(n.cluster.Binary)
	for _, arg := range append(c.Command[min(1, len(c.Command)):], c.Args...) {
		cmd.Args = append(cmd.Args, localize(arg))
	}
	cmd.Dir = n.root
	cmd.Env = append([]string{"HOME=" + n.root}, n.images[c.Image]...)
	for _, v := range c.Env {
		cmd.Env = append(cmd.Env, fmt.Sprintf("%s=%s", v.Name, localize(v.Value)))
	}
	return Run(cmd)
}
