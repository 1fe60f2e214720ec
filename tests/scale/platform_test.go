//go:build e2e

package scale

import (
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func internalResources() []apply.Owner {
	return []apply.Owner{
		Named[componentsv1.Router]("", platformv1.Name), Named[componentsv1.TraefikOfficer]("", platformv1.Name), Named[componentsv1.Streamline]("", platformv1.Name),
	}
}

// measureInstall rolls out the controllers one by one, after Kingpost has said all it has to, so that no two changes
// share a status write.
func measureInstall(p process) {
	p.MustApply("", `{apiVersion: v1, kind: Namespace, metadata: {name: traefik}}`)
	p.AwaitQuiet(time.Second)
	requests := p.requestsFromNow()
	p.MustApply("", File("config/samples/platform.yaml"))
	for _, name := range Names {
		Fetch(p.Cluster, Controller(name))
	}
	for _, name := range Names {
		p.awaitRest()
		p.RollOut(Controller(name))
	}
	Eventually(Live(p.Cluster, Platform())).Should(BeReady())
	p.awaitRest()

	objects := 0
	for _, internal := range internalResources() {
		Expect(p.Get(ctx, client.ObjectKeyFromObject(internal), internal)).To(Succeed())
		objects += 1 + len(*internal.Inventory())
	}
	all := requests()
	show("First install of the Platform", "%d objects, %d requests: %s", objects, len(all), tally(all))
	atMost("  requests per object", float64(len(all))/float64(objects), 2.5)
}

// requestsOfUnchangedPass wakes each loop with an annotation on its resource, and returns all that it then asks.
func (p process) requestsOfUnchangedPass(resources ...client.Object) []Request {
	GinkgoHelper()
	p.awaitRest()
	requests := p.AuditFromNow(p.name)
	for i, loop := range loops[p.name] {
		before := p.passes(loop)
		p.Edit(resources[i], `metadata: {annotations: {poke: "1"}}`)
		Eventually(p.passes).WithArguments(loop).Should(BeNumerically(">", before))
	}
	p.awaitRest()
	return requests()
}

var _ = It("The platform is cheap to install, free at rest, small, and quick to repair", func() {
	operator := startProcess(StartPlane(), manager)
	measureInstall(operator)
	atMost("  the manager's anonymous MiB, once Ready", operator.Usage(manager).Anonymous, managerMiB)
	show("  of which live", "%.1f", operator.held()/mebibyte)
	operator.measurePeak("")

	routers, topics := newRouters(startProcess(operator.Plane, "router")), newTopics(startProcess(operator.Plane, "streamline", "--image="+Image))
	officer := startProcess(operator.Plane, "traefik-officer")
	routers.growTo(1)
	topics.growTo(1)
	user := newUser(topics.process)
	operator.MustApply(routers.namespace, File("config/samples/urlperformance.yaml"))
	measured := Objects(File("config/samples/urlperformance.yaml"))[0]
	measured.SetNamespace(routers.namespace)

	platform := []client.Object{Platform()}
	for _, internal := range internalResources() {
		platform = append(platform, internal)
	}
	none("Requests on an unchanged pass of each loop", slices.Concat(
		operator.requestsOfUnchangedPass(platform...),
		routers.requestsOfUnchangedPass(Named[routerv1.SemanticRouter](routers.namespace, nameOf(0))),
		officer.requestsOfUnchangedPass(measured),
		topics.requestsOfUnchangedPass(Named[streamlinev1.StreamlineCluster](topics.namespace, "orders"), user, Named[streamlinev1.StreamlineTopic](topics.namespace, nameOf(0))),
	))
	none("Writes after a restart of each process", slices.Concat(
		operator.writesOfRestart(1), routers.writesOfRestart(1), officer.writesOfRestart(1), topics.writesOfRestart(1),
	))
	atMost("  the manager's anonymous MiB after it", operator.Usage(manager).Anonymous, managerMiB)

	for _, name := range Names {
		measureRepair(operator, Controller(name))
	}
	measureRepair(routers.process, Named[appsv1.Deployment](routers.namespace, nameOf(0)))
})

var _ = It("The manager stays small with the three shared services, and asks nothing at rest", func() {
	operator := startProcess(StartPlane(), manager)
	operator.MustApply("", File("config/samples/platform-shared.yaml"))
	for _, name := range Names {
		Fetch(operator.Cluster, Controller(name))
		startProcess(operator.Plane, name)
	}
	// No broker runs here, so the shared cluster keeps waiting for its pods.
	Eventually(func() (client.Object, error) {
		for _, name := range Names {
			operator.RollOut(Controller(name))
		}
		operator.RollOut(Named[appsv1.Deployment](platformv1.ServicesNamespace, platformv1.SharedRouterName))
		return Live(operator.Cluster, Platform())()
	}).Should(And(HaveCondition("RouterReady", true), HaveCondition("TraefikOfficerReady", true),
		HaveCondition("StreamlineReady", false, "StatefulSet shared-kafka")))
	operator.awaitRest()
	atMost("With the shared services, the manager's anonymous MiB", operator.Usage(manager).Anonymous, managerMiB)

	resources := []client.Object{Platform()}
	for _, internal := range internalResources() {
		resources = append(resources, internal)
	}
	none("  requests on an unchanged pass of each loop", operator.requestsOfUnchangedPass(resources...))
})
