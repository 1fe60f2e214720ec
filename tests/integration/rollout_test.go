//go:build integration

package integration

import (
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// routerFleet is some routers in one namespace, for which it plays Kubernetes.
type routerFleet struct {
	namespace string
	// failing holds the routers that have a pod which cannot pull its image.
	failing map[string]bool
}

func startRouters(count int, spec string) *routerFleet {
	GinkgoHelper()
	f := &routerFleet{namespace: cluster.NewNamespace(), failing: map[string]bool{}}
	for i := range count {
		cluster.MustApply(f.namespace, fmt.Sprintf(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: r%02d}, spec: %s}`, i, spec))
	}
	Eventually(f.readyRouters).Should(HaveLen(count))
	return f
}

func (f *routerFleet) router(name string) *routerv1.SemanticRouter {
	return Named[routerv1.SemanticRouter](f.namespace, name)
}

func (f *routerFleet) deployments() []appsv1.Deployment {
	GinkgoHelper()
	var list appsv1.DeploymentList
	Expect(cluster.List(ctx, &list, client.InNamespace(f.namespace))).To(Succeed())
	return list.Items
}

// with returns the routers whose pod template has an image with a prefix.
func (f *routerFleet) with(prefix string) (names []string) {
	for _, d := range f.deployments() {
		if hasImageFrom(d, prefix) {
			names = append(names, d.Name)
		}
	}
	return names
}

func hasImageFrom(d appsv1.Deployment, prefix string) bool {
	return slices.ContainsFunc(d.Spec.Template.Spec.Containers, func(c corev1.Container) bool { return strings.HasPrefix(c.Image, prefix) })
}

// run rolls out each Deployment, unless its image is from typo.test. Then the old pod stays, and a new one fails.
func (f *routerFleet) run() {
	GinkgoHelper()
	for _, d := range f.deployments() {
		switch {
		case d.Status.ObservedGeneration == d.Generation:
		case !hasImageFrom(d, "typo.test/"):
			plane.MarkRolledOut(&d)
		case !f.failing[d.Name]:
			f.failing[d.Name] = true
			failToPull(podOf(f.namespace, d.Spec.Template))
			cluster.SetStatus(&d, fmt.Sprintf(`{observedGeneration: %d, replicas: 2, updatedReplicas: 1}`, d.Generation))
		}
	}
}

func (f *routerFleet) readyRouters() (names []string) {
	GinkgoHelper()
	f.run()
	var list routerv1.SemanticRouterList
	Expect(cluster.List(ctx, &list, client.InNamespace(f.namespace))).To(Succeed())
	for _, r := range list.Items {
		if ready, _ := BeReady().Match(&r); ready {
			names = append(names, r.Name)
		}
	}
	return names
}

// platform plays Kubernetes once, and returns the Platform.
func (f *routerFleet) platform() (*platformv1.Platform, error) {
	f.run()
	return Live(cluster, Platform())()
}

// mirrorTo gives the Platform a mirror of ghcr.io, or none, and restarts controllers as their new pods would.
func mirrorTo(mirror string, controllers ...string) {
	GinkgoHelper()
	mirrors := "null"
	if mirror != "" {
		mirrors = `{mirrors: [{source: ghcr.io, mirror: ` + mirror + `}]}`
	}
	cluster.Edit(Platform(), `spec: {images: `+mirrors+`}`)
	Eventually(rollingOut(Names...)).Should(BeReady())
	for _, name := range controllers {
		restartAsRendered(name)
	}
}

func haveRollout(failed, restarting, waiting int32) OmegaMatcher {
	return HaveField("Status.Rollout", And(Not(BeNil()), HaveField("Failed", failed), HaveField("Restarting", restarting), HaveField("Waiting", waiting)))
}

var haveNoRollout = And(HaveField("Status.Rollout", BeNil()), HaveCondition("RollingOut", false))

var _ = Describe("A change of the Platform", func() {
	AfterEach(settlePlatform)

	It("with a typo touches three of twenty routers, and its revert heals them", func() {
		restartAsRendered("router")
		f := startRouters(20, `{}`)
		before := f.deployments()
		mirrorTo("typo.test", "router")
		Eventually(Live(cluster, Platform())).Should(haveRollout(0, 3, 17))
		Eventually(f.platform).Should(And(haveRollout(3, 0, 17), HaveCondition("Ready", true, "has stopped: 3 failed"),
			HaveCondition("RolloutStopped", true, "cannot pull image typo.test/"), HaveField("Status.Resources.Failing", int32(3))))
		touched := f.with("typo.test/")
		Expect(touched).To(HaveLen(3))
		Expect(f.readyRouters()).To(HaveLen(17))
		Expect(plane.Metric("operator", `kingpost_rollout_failed_workloads{component="router"}`)()).To(Equal(3.0))
		Eventually(eventsAbout(Fetch(cluster, Platform()))).Should(ContainElement(And(HaveField("Type", "Warning"), HaveField("Reason", "RolloutStopped"))))

		By("staying stopped through restarts, and at no cost")
		plane.Restart("operator")
		restartAsRendered("router")
		cluster.AwaitQuiet(1500 * time.Millisecond)
		Consistently(cluster.RequestsFromNow(""), "2s").Should(BeEmpty())
		Expect(f.with("typo.test/")).To(Equal(touched))

		By("staying stopped while the Platform is gone")
		spec := Fetch(cluster, Platform()).Spec
		cluster.Remove(Platform())
		Consistently(f.with, "1s").WithArguments("typo.test/").Should(Equal(touched))
		cluster.MustApply("", `{apiVersion: platform.kingpost.io/v1alpha1, kind: Platform, metadata: {name: default}, spec: `+JSON(spec)+`}`)
		Eventually(f.platform).Should(haveRollout(3, 0, 17))

		mirrorTo("", "router")
		Eventually(f.readyRouters).Should(HaveLen(20))
		Eventually(f.platform).Should(And(haveNoRollout, HaveField("Status.Resources.Failing", int32(0))))
		for i, d := range f.deployments() {
			Expect(d.Spec.Template).To(Equal(before[i].Spec.Template))
			if !slices.Contains(touched, d.Name) {
				Expect(d.Generation).To(Equal(before[i].Generation), d.Name)
			}
		}
	})

	It("restarts routers no more than maxConcurrent at a time, and so does an upgrade", func() {
		f := startRouters(5, `{}`)
		cluster.Edit(Platform(), `spec: {rollout: {maxConcurrent: 2}}`)
		expectTwoAtATime := func(prefix string) {
			GinkgoHelper()
			for done := 0; done < 5; {
				batch := min(2, 5-done)
				Eventually(Live(cluster, Platform())).Should(And(haveRollout(0, int32(batch), int32(5-done-batch)), HaveCondition("RollingOut", true)))
				done += batch
				Eventually(f.with).WithArguments(prefix).Should(HaveLen(done))
				Consistently(f.with, "300ms").WithArguments(prefix).Should(HaveLen(done))
				f.run()
			}
			Eventually(f.platform).Should(haveNoRollout)
		}
		mirrorTo("good.test", "router")
		expectTwoAtATime("good.test/")

		plane.Restart("router", "--mirror=ghcr.io=good.test", "--image=next.test/kingpost:2")
		expectTwoAtATime("next.test/")
	})

	It("never keeps a tenant's own change or a broken router waiting, and is not held up by them", func() {
		f := startRouters(7, `{clients: [{name: a}]}`)
		cluster.Edit(Platform(), `spec: {rollout: {maxConcurrent: 1}}`)
		cluster.SetStatus(Named[appsv1.Deployment](f.namespace, "r06"), `{readyReplicas: 0, availableReplicas: 0}`)
		mirrorTo("good.test", "router")
		Eventually(Live(cluster, Platform())).Should(haveRollout(0, 1, 5))
		Eventually(f.with).WithArguments("good.test/").Should(And(HaveLen(2), ContainElement("r06")))
		first := f.with("good.test/")[0]
		waiting := slices.DeleteFunc([]string{"r00", "r01", "r02", "r03", "r04", "r05"}, func(name string) bool { return name == first })
		Expect(Fetch(cluster, f.router(waiting[0]))).To(And(BeReady(), HaveCondition("PlatformRollout", true, "when it is their turn")))

		By("repairing a waiting router's Service, and leaving its pods and their files alone")
		template := Fetch(cluster, Named[appsv1.Deployment](f.namespace, waiting[0])).Spec.Template
		service := Fetch(cluster, Named[corev1.Service](f.namespace, waiting[0]))
		cluster.Remove(service)
		Eventually(Live(cluster, service)).Should(Replace(service))
		Expect(Fetch(cluster, Named[appsv1.Deployment](f.namespace, waiting[0])).Spec.Template).To(Equal(template))

		By("applying an edit, a new key and the repair of a Deployment at once, with the images that run")
		deployment := func(name string) *appsv1.Deployment {
			return Fetch(cluster, Named[appsv1.Deployment](f.namespace, name))
		}
		oldKeys := deployment(waiting[2]).Spec.Template.Spec.Volumes
		cluster.Edit(f.router(waiting[1]), `spec: {podLabels: {a: b}}`)
		cluster.Edit(Named[corev1.Secret](f.namespace, waiting[2]+"-client-a"), `stringData: {key: replaced-after-a-leak}`)
		cluster.Edit(deployment(waiting[3]), `spec: {replicas: 4}`)
		Eventually(deployment).WithArguments(waiting[1]).Should(HaveField("Spec.Template.Labels", HaveKey("a")))
		Eventually(deployment).WithArguments(waiting[2]).ShouldNot(HaveField("Spec.Template.Spec.Volumes", oldKeys))
		Eventually(deployment).WithArguments(waiting[3]).Should(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(1))))
		Expect(f.with("good.test/")).To(ConsistOf(first, "r06"))

		By("passing the turn on when its holder is edited, and when it is paused, but not to a router whose pods change")
		cluster.Edit(f.router(first), `spec: {podLabels: {a: b}}`)
		Eventually(f.with).WithArguments("good.test/").Should(ConsistOf(first, waiting[0], "r06"))
		cluster.Edit(f.router(waiting[0]), `metadata: {annotations: {kingpost.io/paused: "true"}}`)
		Eventually(f.with).WithArguments("good.test/").Should(ConsistOf(first, waiting[0], waiting[4], "r06"))
		Eventually(f.platform).Should(haveNoRollout)
		Expect(f.with("good.test/")).To(HaveLen(7))
	})

	It("is not held up by a router with an object that cannot be applied, and waits for a controller that is behind", func() {
		f := startRouters(3, `{}`)
		cluster.Edit(Platform(), `spec: {rollout: {maxConcurrent: 1}}`)
		cluster.MustApply(f.namespace, `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: r00}, spec: {defaultBackend: {service: {name: s, port: {number: 80}}}}}`)
		cluster.Edit(f.router("r00"), `spec: {ingress: {enabled: true, hosts: [{host: a.test, paths: [{path: /}]}]}}`)
		Eventually(f.readyRouters).Should(HaveLen(2))
		Eventually(Live(cluster, f.router("r00"))).Should(BeStalled("Ingress r00"))
		mirrorTo("good.test", "router")
		Eventually(Live(cluster, Platform())).Should(haveRollout(0, 1, 1))

		cluster.Edit(Platform(), `spec: {images: null}`) // The controller's new pod does not start yet.
		Eventually(Live(cluster, Platform())).Should(HaveCondition("RouterReady", false, "Deployment"))
		Eventually(f.platform).Should(haveRollout(0, 0, 1))
		Consistently(f.with, "2s").WithArguments("good.test/").Should(And(HaveLen(2), ContainElement("r00")))

		mirrorTo("", "router")
		Eventually(func() []string { f.run(); return f.with("good.test/") }).Should(BeEmpty())
		Eventually(f.platform).Should(haveNoRollout)
	})

	It("keeps the files of a waiting router, whose pods may restart, until its own rollout ends", func() {
		cluster.Edit(Platform(), fmt.Sprintf(`spec: {rollout: {maxConcurrent: 1}, trustedCABundle: %q}`, Certificate("a")))
		mirrorTo("", "router")
		f := startRouters(2, `{}`)
		bundlesOf := func(name string) (contents []string) {
			var list corev1.ConfigMapList
			Expect(cluster.List(ctx, &list, client.InNamespace(f.namespace), client.MatchingLabels{"app.kubernetes.io/instance": name})).To(Succeed())
			for _, item := range list.Items {
				if bundle := item.Data["ca-bundle.crt"]; bundle != "" {
					contents = append(contents, bundle)
				}
			}
			return contents
		}
		cluster.Edit(Platform(), fmt.Sprintf(`spec: {trustedCABundle: %q}`, Certificate("b")))
		mirrorTo("", "router")
		Eventually(Live(cluster, Platform())).Should(haveRollout(0, 1, 1))
		for _, name := range []string{"r00", "r01"} {
			Expect(bundlesOf(name)).To(ContainElement(Certificate("a")))
		}
		Eventually(f.platform).Should(haveNoRollout)
		for _, name := range []string{"r00", "r01"} {
			Expect(bundlesOf(name)).To(ConsistOf(Certificate("b")))
		}
	})

	It("has one limit for routers and brokers, and tries a change first where it causes no outage", func() {
		mirrorTo("", "streamline", "router")
		f := startRouters(2, `{}`)
		cluster.MustApply(f.namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: lone},
			spec: {engine: Streamline, image: "ghcr.io/streamlinelabs/streamline:0.2.0"}}`)
		broker := Fetch(cluster, Named[appsv1.StatefulSet](f.namespace, "lone"))
		template := func() corev1.PodTemplateSpec {
			cluster.SetStatus(broker, fmt.Sprintf(`{observedGeneration: %d, replicas: 1, updatedReplicas: 1, readyReplicas: 1}`, Fetch(cluster, broker).Generation))
			return Fetch(cluster, broker).Spec.Template
		}
		before := template()

		mirrorTo("typo.test", "streamline", "router")
		Eventually(Live(cluster, Platform())).Should(haveRollout(0, 2, 1))
		Eventually(f.platform).Should(haveRollout(2, 0, 1))
		lone := Named[streamlinev1.StreamlineCluster](f.namespace, "lone")
		Expect(Fetch(cluster, lone)).To(HaveCondition("PlatformRollout", true, "when it is their turn"))
		Expect(template()).To(Equal(before))

		By("applying the cluster's own edit with the image that runs")
		cluster.Edit(lone, `spec: {podLabels: {a: b}}`)
		Eventually(template).Should(And(HaveField("Labels", HaveKey("a")), HaveField("Spec", before.Spec)))
		before = template()

		mirrorTo("", "streamline", "router")
		Eventually(f.platform).Should(haveNoRollout)
		Expect(template()).To(Equal(before))
		Eventually(Live(cluster, lone)).Should(HaveCondition("RestartPending", false))
	})
})
