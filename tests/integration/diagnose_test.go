//go:build integration

package integration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A tenant's commands", func() {
	var (
		fleet      *routerFleet
		tenant     *Cluster
		deployment *appsv1.Deployment
	)
	BeforeEach(func() {
		fleet = startRouters(1, `{}`)
		tenant = cluster.AsUser(fleet.namespace, PartsOfAdmin...)
		deployment = Named[appsv1.Deployment](fleet.namespace, "r00")
	})
	// failing returns the output of a command that has to exit with 1.
	failing := func(c *Cluster, args ...string) string {
		GinkgoHelper()
		output, err := c.Kingpost(args...)
		Expect(err).To(MatchError("exit status 1"), output)
		return output
	}
	addTopic := func(name, spec string) {
		GinkgoHelper()
		tenant.MustApply(fleet.namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineTopic, metadata: {name: `+name+`}, spec: {`+spec+`}}`)
		Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](fleet.namespace, name))).Should(HaveCondition("Ready", false))
	}

	It("show the namespace, and say what lies beyond it", func() {
		Expect(tenant.Kingpost("status")).To(MatchRegexp(`(?s)^Namespace \S+ +Ready .*SemanticRouter r00 +Ready .*Not seen +you may not read the Platform`))
		Expect(failing(tenant, "status", "-A")).To(MatchRegexp(`(?s)SemanticRouter r00 +Ready .*Not seen +you may not read all namespaces`))
		Expect(failing(tenant, "status", "-n", Home)).To(MatchRegexp(`you may not read .*SemanticRouter.* in the namespace ` + Home))
		Expect(tenant.Kingpost("version")).To(And(ContainSubstring("Kubernetes: v1."), ContainSubstring("you may not read the Platform")))
		Expect(cluster.Kingpost("status", "-A")).To(MatchRegexp(`(?s)^Namespaces all +Ready .*Namespace ` + fleet.namespace + `.*SemanticRouter r00`))

		By("finding resources by every name that kubectl has for them")
		addTopic("r00", "clusterRef: events, clusterNamespace: kafka")
		listed, err := exec.Command(filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"), "get", "kingpost", "-o", "name",
			"--kubeconfig", tenant.Kubeconfig, "--cache-dir", GinkgoT().TempDir()).CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s", listed)
		Expect(strings.Fields(string(listed))).To(ConsistOf("semanticrouter.vllm.ai/r00", "streamlinetopic.streaming.streamlinelabs.dev/r00"))
		for _, name := range []string{"semanticrouter.vllm.ai/r00", "sr/r00", "SemanticRouters r00"} {
			output, err := tenant.Kingpost(append([]string{"status", "-o", "yaml"}, strings.Fields(name)...)...)
			Expect(err).NotTo(HaveOccurred(), output)
			var root struct {
				Kind     string
				Children []struct{ Kind string }
			}
			Expect(yaml.Unmarshal([]byte(output), &root)).To(Succeed())
			Expect(root).To(And(HaveField("Kind", "SemanticRouter"), HaveField("Children", ConsistOf(HaveField("Kind", "Deployment")))))
		}
		Expect(failing(tenant, "status", "r00")).To(And(ContainSubstring("SemanticRouter r00"), ContainSubstring("StreamlineTopic r00")))

		By("showing what there is of a topic on a shared cluster")
		Expect(tenant.Kingpost("logs", "slt/r00")).To(And(
			ContainSubstring("has no pods of its own, and you may not read those of StreamlineCluster kafka/events"),
			ContainSubstring("that admits this namespace"), MatchRegexp(`Not seen +you may not read StreamlineCluster kafka/events`)))
		Expect(failing(tenant, "restart", "slt/r00")).To(ContainSubstring("has no pods of its own"))
		Expect(failing(tenant, "logs", "r00", "-c", "app")).To(ContainSubstring(`"app" is none of envoy, processor, router`))
	})

	It("do not repeat a Ready that a stopped controller left behind, and name each right that they lack", func() {
		plane.Stop("router")
		DeferCleanup(func() { plane.Start("router") })
		pod := podOf(fleet.namespace, Fetch(cluster, deployment).Spec.Template)
		failToPull(pod)
		cluster.SetStatus(deployment, `{readyReplicas: 0, availableReplicas: 0}`)
		cluster.MustApply(fleet.namespace, fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {name: e}, type: Warning, reason: Odd,
			message: "a\e[2Jb", involvedObject: {kind: Pod, namespace: %s, name: %s, uid: %s}}`, pod.Namespace, pod.Name, pod.UID))
		tenant.MustApply(fleet.namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: late}}`)
		Expect(failing(tenant, "status")).To(And(
			MatchRegexp(`SemanticRouter r00 +Stalled +Deployment r00: cannot pull image`), MatchRegexp(`Warning Odd +\w+ ago +a \[2Jb`),
			ContainSubstring("you may not read the state of the controller kingpost-router")))

		viewer := cluster.AsUser(fleet.namespace, "kingpost-operands-view")
		Expect(failing(viewer, "status")).To(And(
			ContainSubstring("you may not read Deployments and StatefulSets in"), ContainSubstring("you may not read Events in")))
		Expect(viewer.Kingpost("logs", "r00")).To(ContainSubstring("you may not read the pods of SemanticRouter"))
	})

	It("restart a router once, follow the roll, and stop at a new pod that fails", func() {
		old := podOf(fleet.namespace, Fetch(cluster, deployment).Spec.Template)
		restart := Run(tenant.Command("restart", "r00"))
		Eventually(Live(cluster, deployment)).Should(HaveField("Spec.Template.Annotations", HaveKey(common.RestartedForAnnotation)))
		template := Fetch(cluster, deployment).Spec.Template
		Expect(failing(tenant, "restart", "r00", "--timeout=1ms")).To(And(ContainSubstring("already under way"), ContainSubstring("goes on")))

		Eventually(restart).Should(gbytes.Say("0 of 1 pods are new and ready"))
		pod := podOf(fleet.namespace, template)
		cluster.SetStatus(pod, `{conditions: [{type: Ready, status: "True"}]}`)
		cluster.SetStatus(old, `{phase: Failed}`)
		plane.RollOut(deployment)
		Eventually(restart).Should(gexec.Exit(0))
		Expect(restart).To(gbytes.Say("Restarted SemanticRouter .*: 1 of 1 pods are new and ready"))

		By("restarting nothing when a tool removes the request")
		cluster.Edit(fleet.router("r00"), `{metadata: {annotations: null}, spec: {replicas: 2}}`)
		Eventually(Live(cluster, deployment)).Should(And(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(2))), HaveField("Spec.Template", template)))

		By("restarting nothing when a tool puts its own request back")
		const inGit = `metadata: {annotations: {kingpost.io/restart: from-git}}`
		cluster.Edit(fleet.router("r00"), inGit)
		Eventually(Live(cluster, deployment)).Should(HaveField("Spec.Template.Annotations", HaveKeyWithValue(common.RestartedForAnnotation, "from-git")))
		cluster.SetStatus(pod, `{phase: Succeeded}`)
		Expect(tenant.Kingpost("restart", "r00", "--wait=false")).To(ContainSubstring("Asked for a restart"))
		template = Fetch(cluster, deployment).Spec.Template
		Expect(template.Annotations).To(HaveKeyWithValue(common.RestartedForAnnotation, HavePrefix("from-git; again at ")))
		cluster.Edit(fleet.router("r00"), inGit)
		cluster.Edit(fleet.router("r00"), `spec: {replicas: 3}`)
		Eventually(Live(cluster, deployment)).Should(And(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(3))), HaveField("Spec.Template", template)))

		By("refusing during a pause")
		cluster.Edit(fleet.router("r00"), `metadata: {annotations: {kingpost.io/paused: "true", kingpost.io/restart: null}}`)
		Expect(failing(tenant, "restart", "r00")).To(ContainSubstring("is not restarted, because it is paused"))
		Expect(Fetch(cluster, fleet.router("r00")).Annotations).NotTo(HaveKey(common.RestartAnnotation))
		cluster.Edit(fleet.router("r00"), `metadata: {annotations: null}`)

		restart = Run(tenant.Command("restart", "r00"))
		Eventually(Live(cluster, deployment)).ShouldNot(HaveField("Spec.Template", template))
		failToPull(podOf(fleet.namespace, Fetch(cluster, deployment).Spec.Template))
		Eventually(restart).Should(gexec.Exit(1))
		Expect(restart.Err).To(gbytes.Say("the new pod .*: cannot pull image"))
	})
})
