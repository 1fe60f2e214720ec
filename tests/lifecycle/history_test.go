//go:build integration

package lifecycle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// history holds every state of the Platform and of the Deployments. One etcd stores both, so their resource versions
// give the order in which they were written.
type history struct {
	mu      sync.Mutex
	changes []watch.Event
}

func versionOf(obj any) int {
	accessor, _ := meta.Accessor(obj)
	version, _ := strconv.Atoi(accessor.GetResourceVersion())
	return version
}

func recordHistory() *history {
	h := &history{}
	for _, list := range []client.ObjectList{&platformv1.PlatformList{}, &appsv1.DeploymentList{}} {
		Expect(plane.List(ctx, list)).To(Succeed())
		stream, err := watchtools.NewRetryWatcherWithContext(ctx, list.GetResourceVersion(), &toolscache.ListWatch{
			WatchFunc: func(options metav1.ListOptions) (watch.Interface, error) {
				return plane.Watch(ctx, list, &client.ListOptions{Raw: &options})
			},
		})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(stream.Stop)
		go func() {
			for change := range stream.ResultChan() {
				h.mu.Lock()
				h.changes = append(h.changes, change)
				h.mu.Unlock()
			}
		}()
	}
	return h
}

// expectReadyNeverRanAhead replays the history, and holds each Ready against the Deployments of that moment.
func (h *history) expectReadyNeverRanAhead() {
	GinkgoHelper()
	h.mu.Lock()
	defer h.mu.Unlock()
	slices.SortFunc(h.changes, func(a, b watch.Event) int { return cmp.Compare(versionOf(a.Object), versionOf(b.Object)) })
	deployments, reports := map[string]*appsv1.Deployment{}, 0
	for _, change := range h.changes {
		Expect(change.Type).NotTo(Equal(watch.Error), "the history has a gap")
		switch obj := change.Object.(type) {
		case *appsv1.Deployment:
			if deployments[obj.Name] = obj; change.Type == watch.Deleted {
				delete(deployments, obj.Name)
			}
		case *platformv1.Platform:
			reports += expectReadyIsTrue(obj, deployments)
		}
	}
	Expect(reports).NotTo(BeZero())
	AddReportEntry("History", strconv.Itoa(reports)+" reports of Ready were checked")
}

func expectReadyIsTrue(p *platformv1.Platform, deployments map[string]*appsv1.Deployment) (reports int) {
	GinkgoHelper()
	isTrue := func(condition string) bool {
		c := meta.FindStatusCondition(p.Status.Conditions, condition)
		return c != nil && c.Status == metav1.ConditionTrue && c.ObservedGeneration == p.Generation
	}
	blocks := map[string]*platformv1.ComponentSettings{"router": nil, "streamline": nil, "traefik-officer": nil}
	if router := p.Spec.Components.Router; router != nil {
		blocks["router"] = &router.ComponentSettings
	}
	if streamline := p.Spec.Components.Streamline; streamline != nil {
		blocks["streamline"] = &streamline.ComponentSettings
	}
	if officer := p.Spec.Components.TraefikOfficer; officer != nil {
		blocks["traefik-officer"] = &officer.ComponentSettings
	}
	conditionOf := map[string]string{"router": "RouterReady", "traefik-officer": "TraefikOfficerReady", "streamline": "StreamlineReady"}
	// While the shared settings are refused, a component is rightly ready with the last good ones.
	sharedHold := !strings.Contains(p.Spec.TrustedCABundle, "broken")
	for name, asked := range blocks {
		if !isTrue("Ready") && (!sharedHold || !isTrue(conditionOf[name])) {
			continue
		}
		reports++
		d, when := deployments["kingpost-"+name], name+" at resource version "+p.ResourceVersion
		switch {
		case asked == nil || asked.ManagementState == platformv1.Removed:
			Expect(d).To(BeNil(), when)
		case asked.ManagementState == platformv1.Managed:
			Expect(d).NotTo(BeNil(), when)
			Expect(d.Status.ObservedGeneration).To(Equal(d.Generation), when)
			pod := d.Spec.Template.Spec
			Expect([]any{
				*d.Spec.Replicas, slices.Contains(pod.Containers[0].Args, "--log-level="+asked.LogLevel), pod.Containers[0].Image != Image, len(pod.Volumes) > 0,
			}).To(Equal([]any{
				ptr.Deref(asked.Replicas, 1), asked.LogLevel != "", len(p.Spec.Images.Mirrors) > 0, p.Spec.TrustedCABundle != "",
			}), when)
		}
	}
	return reports
}
