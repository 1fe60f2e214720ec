//go:build integration

// Package footprint shows that Kingpost's memory does not depend on what else is in the cluster.
package footprint

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	ofEachKind = 10_000
	mebibyte   = 1 << 20
)

var processes = append([]string{"operator"}, Names...)

func TestFootprint(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Footprint")
}

// createOthersObjects fills the namespaces, in turn, with others' objects. Every tenth pod has a Warning of a sort that Kingpost reads.
func createOthersObjects(c *Cluster, namespaces ...string) {
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(16)
	for i := range ofEachKind {
		content := strings.Repeat("x", 1000)
		if i%100 == 0 {
			content = strings.Repeat(content, 50)
		}
		meta := metav1.ObjectMeta{Namespace: namespaces[i%len(namespaces)], Name: fmt.Sprint("other-", i)}
		objects := []client.Object{
			&corev1.Secret{ObjectMeta: meta, StringData: map[string]string{"content": content}},
			&corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"content": content}},
			&corev1.Pod{ObjectMeta: meta, Spec: corev1.PodSpec{
				SecurityContext: &corev1.PodSecurityContext{RunAsNonRoot: new(true), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}},
				Containers: []corev1.Container{{Name: "app", Image: "other", SecurityContext: &corev1.SecurityContext{
					AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
				}}},
			}},
		}
		if i%10 == 0 {
			objects = append(objects, &corev1.Event{
				ObjectMeta: meta, Type: corev1.EventTypeWarning, Reason: "FailedMount", Message: content[:1000],
				InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: "Pod", Namespace: meta.Namespace, Name: meta.Name},
			})
		}
		for _, obj := range objects {
			group.Go(func() error { return c.Create(ctx, obj) })
		}
	}
	Expect(group.Wait()).To(Succeed())
}

// liveHeaps returns each process's heap in MiB, as of a collection that began after the call. Scraping makes the
// garbage that brings one on.
func liveHeaps(plane *Plane) map[string]float64 {
	plane.AwaitQuiet(time.Second)
	heaps := map[string]float64{}
	for _, name := range processes {
		cycles := plane.Metric(name, "go_gc_cycles_total_gc_cycles_total")
		before, err := cycles()
		Expect(err).NotTo(HaveOccurred())
		Eventually(cycles).Should(BeNumerically(">=", before+3))
		live, err := plane.Metric(name, "go_gc_heap_live_bytes")()
		Expect(err).NotTo(HaveOccurred())
		heaps[name] = live / mebibyte
	}
	return heaps
}

var _ = It("No heap grows by 5 MiB with 10,000 each of others' Secrets, ConfigMaps and Pods, nor after a restart among them", func() {
	plane := StartPlane()
	plane.GOGC = ""
	plane.Start("operator")
	plane.MustApply("", `{apiVersion: v1, kind: Namespace, metadata: {name: traefik}}`)
	plane.MustApply("", File("config/samples/platform.yaml"))
	// Nothing rolls out, so every process also watches pods and Warnings for a cause.
	for _, name := range Names {
		Fetch(plane.Cluster, Controller(name))
		plane.Start(name)
	}
	namespace := plane.NewNamespace()
	for _, sample := range []string{"semanticrouter", "streamlinecluster", "streamlinetopic", "streamlineuser", "urlperformance"} {
		plane.MustApply(namespace, File("config/samples/"+sample+".yaml"))
	}
	Eventually(Live(plane.Cluster, Named[routerv1.SemanticRouter](namespace, "chat"))).Should(HaveCondition("Ready", false, "Deployment"))
	Eventually(Live(plane.Cluster, Named[streamlinev1.StreamlineCluster](namespace, "orders"))).Should(HaveCondition("Ready", false, "StatefulSet"))
	Eventually(Live(plane.Cluster, Named[officerv1.UrlPerformance](namespace, "storefront"))).Should(HaveCondition("Ready", false))
	alone := liveHeaps(plane)

	createOthersObjects(plane.Cluster, Home, namespace, "traefik")
	crowded := liveHeaps(plane)
	for _, name := range processes {
		plane.Restart(name)
	}
	restarted := liveHeaps(plane)

	for _, name := range processes {
		AddReportEntry(name, fmt.Sprintf("%.1f MiB alone, %+.1f in the crowd, %+.1f after a restart", alone[name], crowded[name]-alone[name], restarted[name]-alone[name]))
		Expect(max(crowded[name], restarted[name])-alone[name]).To(BeNumerically("<", 5), name)
	}
})
