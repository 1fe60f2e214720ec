//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/tests/doubles/openai"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// "make test-router" runs these on a real router. Otherwise the double plays it.
var _ = Describe("A prompt", Label("router", "workloads"), Ordered, func() {
	var (
		namespace string
		router    *routerv1.SemanticRouter
	)
	const service = "http://chat:8801"
	client := func(args ...string) []string {
		return append([]string{"-n", namespace, "exec", "-i", "client", "--", "/doubles"}, args...)
	}
	ask := func(args ...string) (answer openai.Answer) {
		GinkgoHelper()
		Expect(json.Unmarshal([]byte(kubectl(client(append([]string{"ask"}, args...)...)...)), &answer)).To(Succeed())
		return answer
	}
	// during returns what became of the prompts that were sent, without a pause, while change ran.
	during := func(text string, change func()) (outcomes map[string]int) {
		whileRunning(kubectlCommand(client("traffic", service, text)...), &outcomes, change)
		return outcomes
	}
	settle := func(count int) {
		GinkgoHelper()
		Eventually(Live(cluster, router)).Should(And(BeReady(), HaveCondition("BackendsReady", true)))
		Eventually(pods(namespace, "instance", "chat")).Should(HaveLen(count))
	}

	BeforeAll(func() {
		namespace = cluster.NewNamespace()
		DeferCleanup(discard, namespace)
		runPod(namespace, "client", doubles, `command: [sleep, "3600"]`, "")
		for _, name := range []string{"general", "coder"} {
			runBackend(namespace, name, "")
		}
		image := os.Getenv("E2E_ROUTER_IMAGE")
		colon := strings.LastIndexByte(image, ':')
		cluster.MustApply(namespace, File("config/samples/semanticrouter-routing.yaml")+
			fmt.Sprintf("  replicas: 2\n  image: {repository: %q, tag: %q}\n  resources: {requests: {cpu: 10m}}\n  %s\n", image[:colon], image[colon+1:], smallEnvoy))
		router = Named[routerv1.SemanticRouter](namespace, "chat")
		settle(2)
		for _, address := range []string{"general:8000", "coder:8000", "chat:8801"} {
			awaitRoute(namespace, address)
		}
	})

	It("reaches the model that a rule chooses, streamed or not", func() {
		Expect(ask(service, "a poem please")).To(And(HaveField("Backend", "general"), HaveField("Model", "general"), HaveField("Host", "general."+namespace+".svc")))
		Expect(ask(service, "some golang please", "stream")).To(And(HaveField("Backend", "coder"), HaveField("Model", "coder")))
		Expect(get(namespace, "chat", "metrics", "/metrics")()).To(ContainSubstring("go_goroutines"))
		Expect(get(namespace, "chat", "envoy-metrics", "/metrics")()).To(ContainSubstring("envoy_cluster_upstream_rq_total"))
	})

	It("is not lost to a mistake in the rules, nor to a change of them", func() {
		Expect(during("some rust please", func() {
			cluster.Set(router, "/spec/config/routing/decisions/0/modelRefs", `[{model: codr}]`)
			Eventually(Live(cluster, router)).Should(BeStalled(`spec.config.routing.decisions[0].modelRefs[0].model: unknown model "codr"`))
			cluster.Set(router, "/spec/config/routing/signals/keywords/0/keywords/-", `rust`)
			cluster.Set(router, "/spec/config/routing/decisions/0/modelRefs", `[{model: coder}]`)
			settle(2)
		})).To(And(HaveLen(2), HaveKey("general"), HaveKey("coder")))
	})

	It("is not lost when the router is scaled down to one pod", func() {
		Expect(during("a poem please", func() {
			kubectl("-n", namespace, "scale", "semanticrouter/chat", "--replicas=1")
			settle(1)
		})).To(And(HaveLen(1), HaveKey("general")))
	})

	It("is not lost to a change of a lone pod's keywords, and no volume holds that pod back", func() {
		Expect(during("some haskell please", func() {
			cluster.Set(router, "/spec/config/routing/signals/keywords/0/keywords/-", `haskell`)
			settle(1)
		})).To(And(HaveLen(2), HaveKey("general"), HaveKey("coder")))
		Expect(kubectl("-n", namespace, "get", "pvc", "-o", "name")).To(BeEmpty())
		running, err := pods(namespace, "instance", "chat")()
		Expect(err).NotTo(HaveOccurred())
		Expect(running[0].Spec.Volumes).To(HaveEach(HaveField("EmptyDir", BeNil())), "a plain kubectl drain would refuse the pod")
	})

	It("is not lost to a tenant's restart, which logs --follow goes on through", Label("long", "restart"), func() {
		tenant := cluster.AsUser(namespace, "admin")
		old, err := pods(namespace, "instance", "chat")()
		Expect(err).NotTo(HaveOccurred())
		follow, err := gexec.Start(tenant.Command("logs", "chat", "--follow", "--tail=1"), nil, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(follow.Kill)
		Expect(during("a poem please", func() {
			Expect(tenant.Kingpost("restart", "chat")).To(ContainSubstring("Restarted SemanticRouter"))
			settle(len(old))
		})).To(And(HaveLen(1), HaveKey("general")))

		now, err := pods(namespace, "instance", "chat")()
		Expect(err).NotTo(HaveOccurred())
		Expect(now).To(HaveEach(HaveField("Name", Not(BeElementOf(old[0].Name, old[len(old)-1].Name)))))
		followed := string(follow.Interrupt().Wait().Out.Contents())
		Expect(follow.ExitCode()).To(BeZero())
		Expect(followed).To(And(ContainSubstring("["+old[0].Name+"/"), ContainSubstring("["+now[0].Name+"/")))
	})

	It("gets an error, and reaches no backend, while the router is stopped", func() {
		counts := func() (seen []string) {
			for _, name := range []string{"general", "coder"} {
				count, err := get(namespace, name, "http", "/count")()
				Expect(err).NotTo(HaveOccurred())
				seen = append(seen, count)
			}
			return seen
		}
		running, err := pods(namespace, "instance", "chat")()
		Expect(err).NotTo(HaveOccurred())
		pod := &running[0]
		inRouter := func(script string) error {
			return kubectlCommand("-n", namespace, "exec", pod.Name, "-c", "router", "--", "sh", "-c", script).Run()
		}
		restarts := func() int32 {
			statuses := Fetch(cluster, pod).Status.ContainerStatuses
			return statuses[slices.IndexFunc(statuses, func(c corev1.ContainerStatus) bool { return c.Name == "router" })].RestartCount
		}
		// The kubelet restarts it after a wait that doubles. A try counts only if it was down throughout.
		var before, after []string
		var direct openai.Answer
		var byService []byte
		Eventually(func() bool {
			_ = inRouter("kill 1") // It may be down already.
			count := restarts()
			if inRouter("true") == nil {
				return false
			}
			before = counts()
			direct = ask("http://"+pod.Status.PodIP+":8801", "some golang please")
			byService, _ = kubectlCommand("-n", namespace, "exec", "client", "--", "timeout", "2", "/doubles", "ask", service, "a poem please").CombinedOutput()
			after = counts()
			return inRouter("true") != nil && restarts() == count
		}).Should(BeTrue())
		Expect(direct.Status).To(Equal(500), "the processor fails closed")
		Expect(string(byService)).To(Or(ContainSubstring(`"Status":500`), ContainSubstring("command terminated")), "the pod may have left the Service")
		Expect(after).To(Equal(before))
	})

	It("is not lost to a rotation of its client's key, nor to its backend's death", func() {
		useKey := func(key string) {
			kubectl("-n", namespace, "exec", "client", "--", "sh", "-c", "echo "+key+" >/dev/shm/next && mv /dev/shm/next /dev/shm/key")
		}
		secret := Named[corev1.Secret](namespace, "chat-client-search")
		// setKeys waits until the only pod is one that has the new keys.
		setKeys := func(entries string) {
			GinkgoHelper()
			old, err := pods(namespace, "instance", "chat")()
			Expect(err).NotTo(HaveOccurred())
			cluster.Edit(secret, entries)
			Eventually(pods(namespace, "instance", "chat")).Should(ConsistOf(HaveField("Name", Not(Equal(old[0].Name)))))
			Eventually(Live(cluster, router)).Should(BeReady())
		}
		cluster.Edit(router, `spec: {clients: [{name: search}], fallbacks: [{model: general, to: [coder]}]}`)
		settle(1)
		Eventually(Live(cluster, router)).Should(HaveCondition("Exposed", false, "with a login"))
		Expect(ask(service, "a poem please").Status).To(Equal(401))
		generated := string(Fetch(cluster, secret).Data["key"])
		useKey(generated)

		outcomes := during("a poem please", func() {
			setKeys(`stringData: {key.secondary: new-key}`)
			useKey("new-key")
			kubectl("-n", namespace, "delete", "pod", "general", "--now")
			setKeys(`{stringData: {key: new-key}, data: {key.secondary: null}}`)
		})
		delete(outcomes, "begun by general")
		Expect(outcomes).To(And(HaveLen(2), HaveKey("general"), HaveKey("coder")))
		Expect(get(namespace, "chat", "usage-metrics", "/metrics")()).To(MatchRegexp(`kingpost_router_tokens_total.client="search",model="coder",type="output". [1-9]`))
		useKey(generated)
		Expect(ask(service, "a poem please").Status).To(Equal(401))
	})
})

var _ = It("The router's loader accepts every golden file, and knows all of its keys", Label("router", "real"), func() {
	const golden = Root + "/components/router/internal/resources/testdata/golden"
	files, err := filepath.Glob(golden + "/*.yaml")
	Expect(err).NotTo(HaveOccurred())
	Expect(files).NotTo(BeEmpty())
	namespace := cluster.NewNamespace()
	DeferCleanup(discard, namespace)
	kubectl("-n", namespace, "create", "configmap", "golden", "--from-file", golden)
	runPod(namespace, "loader", os.Getenv("E2E_ROUTER_IMAGE"), `workingDir: /tmp, volumeMounts: [{name: golden, mountPath: /golden}, {name: tmp, mountPath: /tmp}],
		env: [{name: HF_HUB_OFFLINE, value: "1"}, {name: HOME, value: /tmp}, {name: SR_LOG_LEVEL, value: debug}],
		command: [bash, -c, 'for file in /golden/*.yaml; do CONFIG_FILE=$file /app/entrypoint.sh --download-only --enable-api=false; done; true']`,
		`volumes: [{name: golden, configMap: {name: golden}}, {name: tmp, emptyDir: {}}]`)
	Eventually(Live(cluster, Named[corev1.Pod](namespace, "loader"))).Should(HaveField("Status.Phase", corev1.PodSucceeded))
	log := kubectl("-n", namespace, "logs", "loader")
	Expect(log).NotTo(Or(ContainSubstring("Unknown field"), ContainSubstring("runtime_config_load_failed"), ContainSubstring("not found in mom_registry")))
	Expect(strings.Count(log, `"event":"runtime_config_loaded"`)).To(Equal(len(files)))
})
