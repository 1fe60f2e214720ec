//go:build integration

package integration

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"

	. "kingpost.io/kingpost/tests/internal/harness"
)

func expectOneLine(want string, args ...string) {
	GinkgoHelper()
	output, err := cluster.Kingpost(args...)
	Expect(err).To(MatchError("exit status 1"), "%v", args)
	Expect(strings.Split(strings.TrimSpace(output), "\n")).To(ConsistOf(And(HavePrefix("kingpost: "), ContainSubstring(want))), "%v", args)
}

var _ = Describe("The command line", func() {
	It("says in one line that there is no cluster", func() {
		empty := filepath.Join(plane.Work, "empty")
		Expect(os.WriteFile(empty, nil, 0o600)).To(Succeed())
		stranger := rest.AnonymousClientConfig(cluster.Config)
		stranger.BearerToken = "expired"
		GinkgoT().Setenv("KUBERNETES_SERVICE_HOST", "") // Were the tests run in a pod, its cluster would be the fallback.

		for kubeconfig, want := range map[string]string{
			empty:                               "no cluster is configured",
			filepath.Join(plane.Work, "absent"): "no such file",
			plane.WriteKubeconfig("closed", &rest.Config{Host: "https://" + FreeAddress(), BearerToken: "x"}): "cannot reach the cluster at https://127.0.0.1",
			plane.WriteKubeconfig("stranger", stranger):                                                       "refuses these credentials",
		} {
			for _, command := range [][]string{{"status"}, {"install"}, {"uninstall"}, {"operator"}, {"controller", "router"}} {
				expectOneLine(want, append(command, "--kubeconfig", kubeconfig)...)
			}
		}
	})

	It("names a bad argument", func() {
		expectOneLine("--namespace", "install", "--namespace", "Bad_Name")
		expectOneLine("--image", "install", "--image", "")
		expectOneLine("--pull-secret", "install", "--pull-secret", "Bad_Name")
		expectOneLine("already installed in namespace "+Home, "uninstall", "--namespace", "second")
		expectOneLine("--mirror", "controller", "router", "--mirror", "ghcr.io", "--metrics-bind-address=0", "--health-probe-bind-address=0")
		expectOneLine("--output", "status", "-o", "xml")
		expectOneLine("exclude each other", "status", "-A", "-n", "shop")
		expectOneLine("--namespace", "status", "-n", "Bad_Name")
		expectOneLine("is not NAME or KIND/NAME", "status", "sr/")
		expectOneLine(`the kind "pod" is none of intelligentpool, `, "status", "pod/chat")
		expectOneLine("found no SemanticRouter named absent in the namespace default", "restart", "sr/absent")
		expectOneLine("name a resource", "logs")
		expectOneLine("--tail", "logs", "chat", "--tail=-2")
		expectOneLine("--log-level", "operator", "--log-level", "loud")
		expectOneLine("router, traefik-officer, streamline", "controller", "kafka")
	})

	It("prints its version, and the cluster's if it can", func() {
		const own = `^kingpost 0\.2\.0 \(commit \w+\)\n`
		Expect(cluster.Kingpost("version", "--client")).To(MatchRegexp(own + `$`))
		Expect(cluster.Kingpost("version")).To(MatchRegexp(own + `Kubernetes: v1\..*\nManager's image: ` + Image + `\nComponent router: 0\.2\.0 \(Ready\)\n`))
		Expect(cluster.Kingpost("version", "--kubeconfig", "absent")).To(MatchRegexp(own + `.* is not known: .*no such file`))
	})

	It("exports an install with four CRDs, and with no cluster", func() {
		output, err := cluster.Kingpost("install", "--export", "--kubeconfig", "absent", "--namespace", "elsewhere", "--image", "i:1", "--pull-secret", "key")
		Expect(err).NotTo(HaveOccurred())
		Expect(strings.Count(output, "\nkind: CustomResourceDefinition\n")).To(Equal(4))
		Expect(Objects(output)[0].GetName()).To(Equal("elsewhere"))
		Expect(output).To(And(ContainSubstring("--image=i:1"), ContainSubstring("image: i:1"), ContainSubstring("- name: key"), Not(ContainSubstring("kingpost-system")), Not(ContainSubstring("'*'"))))
	})

	It("installs again without a change, but not into a second namespace", func() {
		before := Fetch(cluster, Controller("operator"))
		Expect(cluster.Kingpost("install", "--namespace", Home, "--image", Image)).To(ContainSubstring("The manager is running"))
		Expect(Fetch(cluster, before).Generation).To(Equal(before.Generation))
		expectOneLine("already installed in namespace "+Home, "install", "--namespace", "second")
	})

	It("keeps the namespace and the pull secrets of the installed manager, and names the image that it replaces", func() {
		// Nothing here starts the manager's new pod, so each install waits until the test ends it.
		install := func(args ...string) (*gexec.Session, corev1.PodSpec) {
			generation := Fetch(cluster, Controller("operator")).Generation
			session := Run(cluster.Command(append([]string{"install"}, args...)...))
			Eventually(Live(cluster, Controller("operator"))).Should(HaveField("Generation", generation+1))
			Eventually(session.Interrupt()).Should(gexec.Exit())
			return session, Fetch(cluster, Controller("operator")).Spec.Template.Spec
		}
		DeferCleanup(func() { plane.RollOut(Controller("operator")) })
		install("--image", Image, "--pull-secret", "mirror")

		session, pod := install("--image", "example.test/kingpost:2")
		Expect(session.Out).To(gbytes.Say("Replacing the image " + Image + " with example.test/kingpost:2\nKeeping the pull secrets: mirror\n"))
		Expect(pod.ImagePullSecrets).To(ConsistOf(HaveField("Name", "mirror")))
		planned, _ := cluster.Kingpost("plan", "--image", Image)
		Expect(planned).To(And(ContainSubstring("~ Deployment "+Home+"/kingpost-operator"), Not(ContainSubstring("imagePullSecrets"))))

		session, pod = install("--image", Image, "--pull-secret", "")
		Expect(session.Out).To(gbytes.Say("No longer setting the pull secrets: mirror\n"))
		Expect(pod.ImagePullSecrets).To(BeEmpty())
	})

	It("waits for the Platform, and shows it as JSON", func() {
		cluster.Edit(Platform(), `spec: {components: {router: {replicas: 2}}}`)
		status := Run(cluster.Command("status", "--wait", "-o", "json"))
		Eventually(status.Err).Should(gbytes.Say("waiting: "))
		Eventually(rollingOut("router")).Should(BeReady())
		Eventually(status).Should(gexec.Exit(0))

		var root struct {
			Ready    bool
			Children []struct{ Name string }
		}
		Expect(json.Unmarshal(status.Out.Contents(), &root)).To(Succeed())
		Expect(root.Ready).To(BeTrue())
		var names []string
		for _, child := range root.Children {
			names = append(names, child.Name)
		}
		Expect(names).To(Equal(append([]string{"kingpost-operator"}, Names...)))
	})

	It("does not repeat a Ready that a stopped manager left behind", func() {
		plane.Stop("operator")
		DeferCleanup(func() {
			plane.Start("operator")
			Eventually(rollingOut(Names...)).Should(BeReady())
		})
		cluster.Remove(Controller("router"))
		output, err := cluster.Kingpost("status")
		Expect(err).To(HaveOccurred())
		Expect(output).To(ContainSubstring("router: Deployment kingpost-router: does not exist"))
		cluster.Edit(Platform(), `spec: {components: {router: {replicas: 1}}}`) // so that the clean-up waits for the manager
	})
})
