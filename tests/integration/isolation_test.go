package integration

import (
	"context"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/controllers/component"
	platformcontroller "kingpost.io/kingpost/controllers/platform"
	"kingpost.io/kingpost/pkg/descriptor"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// runManager replaces the manager's process for one spec, to run a release that the binary is not.
func runManager(release component.Release, list []descriptor.Component) {
	stop("operator")
	mgr, err := manager.New(account("operator"), manager.Options{
		Scheme: cluster.Scheme(), Metrics: metricsserver.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true)},
	})
	Expect(err).NotTo(HaveOccurred())
	Expect(platformcontroller.Register(ctx, mgr, release.Image, list)).To(Succeed())
	Expect(component.Register(ctx, mgr, release, list)).To(Succeed())
	running, cancel := context.WithCancel(ctx)
	ended := make(chan error)
	go func() { ended <- mgr.Start(running) }()
	DeferCleanup(func() {
		cancel()
		Expect(<-ended).To(Succeed())
		start("operator")
		// The new process has taken over once a change goes through.
		cluster.Edit(platform(), `spec: {components: {router: {replicas: 1}, traefikOfficer: {replicas: 1}, streamline: {replicas: 1}}}`)
		Eventually(rollingOut(names...)).Should(BeReady())
	})
}

var _ = Describe("A component's loop", func() {
	BeforeEach(settlePlatform)

	It("is not held up by one that panics and one that hangs, and the one that panicked recovers", func() {
		var mended atomic.Bool
		list := components.All()
		list[0].Extend = func(context.Context, client.Reader, descriptor.Resource, string) (descriptor.Extension, error) {
			if !mended.Load() {
				panic("boom")
			}
			return descriptor.Extension{}, nil
		}
		list[1].Extend = func(ctx context.Context, _ client.Reader, _ descriptor.Resource, _ string) (descriptor.Extension, error) {
			<-ctx.Done()
			return descriptor.Extension{}, ctx.Err()
		}
		runManager(component.Release{Namespace: home, Image: image, Version: "0.1.0"}, list)

		cluster.Edit(platform(), `spec: {components: {streamline: {replicas: 2}}}`)
		Eventually(rollingOut("streamline")).Should(And(BeStalled("router: the controller hit a bug: boom"), HaveCondition("StreamlineReady", true)))
		Expect(Fetch(cluster, controller("streamline")).Spec.Replicas).To(HaveValue(BeEquivalentTo(2)))

		mended.Store(true)
		Eventually(Live(cluster, platform())).Should(BeReady())
	})

	It("reports a new version only once it runs", func() {
		runManager(component.Release{Namespace: home, Image: "example.test/kingpost:2", Version: "9.9.9"}, components.All())
		Eventually(Live(cluster, platform())).WithPolling(0).Should(HaveField("Status.ObservedImage", "example.test/kingpost:2"))
		Expect(Fetch(cluster, platform())).NotTo(BeReady())
		Eventually(rollingOut("router")).Should(And(
			HaveField("Status.Components.Router.Version", "9.9.9"),
			HaveField("Status.Components.Streamline", And(HaveField("Version", "0.1.0"), HaveField("Phase", BeEquivalentTo("Updating"))))))
	})
})
