//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/tests/doubles/openai"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// keySecretPrefix starts the names of the Secrets with the keys that the soak's router has generated.
const keySecretPrefix = "chat-client-"

// routerClients are two clients that keep the key that they were first given, and a stranger with a key of its own.
// They and the model servers are in another namespace than the router, where no fault reaches them.
type routerClients struct {
	namespace, url string
	expectations   []openai.Expectation
	// These count the prompts of all rounds.
	answered, refused, unanswered int
}

// newRouterClients also creates their router, "chat".
func newRouterClients(routerNamespace string) *routerClients {
	GinkgoHelper()
	c := &routerClients{namespace: cluster.NewNamespace(), url: "http://chat." + routerNamespace + ".svc:8801"}
	DeferCleanup(discard, c.namespace)
	runPod(c.namespace, "client", doubles, `command: [sleep, "86400"]`, outsideZones)
	for _, name := range []string{"general", "coder"} {
		runBackend(c.namespace, name, outsideZones)
	}
	sample := strings.ReplaceAll(File("config/samples/semanticrouter-routing.yaml"), "port: 8000", "port: 8000, namespace: "+c.namespace)
	cluster.MustApply(routerNamespace, sample+`  image: {repository: localhost/doubles, tag: e2e}
  `+smallEnvoy+`
  resources: {requests: {cpu: 10m}}
  persistence: {size: 1Gi}
  clients: [{name: search}, {name: review}]
`)
	router := Named[routerv1.SemanticRouter](routerNamespace, "chat")
	Eventually(Live(cluster, router), rollout).Should(And(BeReady(), HaveCondition("BackendsReady", true)))
	keyOf := func(client string) string {
		return string(Fetch(cluster, Named[corev1.Secret](routerNamespace, keySecretPrefix+client)).Data["key"])
	}
	c.expectations = []openai.Expectation{
		{Key: keyOf("search"), Text: "a poem please", Backend: "general"},
		{Key: keyOf("review"), Text: "some golang please", Backend: "coder"},
		{Key: "a-stranger", Text: "a poem please"},
	}
	kubectl("-n", c.namespace, "wait", "pod/client", "--for=condition=Ready", "--timeout=2m")
	return c
}

// during sends prompts for as long as a round takes, and fails on any wrong answer. It returns why some had none.
func (c *routerClients) during(round func()) (unanswered map[string]int) {
	GinkgoHelper()
	var tally openai.Tally
	whileRunning(kubectlCommand("-n", c.namespace, "exec", "-i", "client", "--", "/doubles", "expect", c.url, JSON(c.expectations)), &tally, round)
	Expect(tally.Wrong).To(BeEmpty(), "wrong answers")
	Expect([]int{tally.Answered, tally.Refused}).To(HaveEach(BeNumerically(">", 0)))
	c.answered += tally.Answered
	c.refused += tally.Refused
	for _, count := range tally.Unanswered {
		c.unanswered += count
	}
	return tally.Unanswered
}

// served checks that each client's first key gets an answer from the right model.
func (c *routerClients) served(g Gomega) {
	const script = `echo "$1" >/dev/shm/key && timeout 10 /doubles ask "$2" "$3"`
	for _, want := range c.expectations {
		output, err := kubectlCommand("-n", c.namespace, "exec", "client", "--", "sh", "-c", script, "sh", want.Key, c.url, want.Text).CombinedOutput()
		g.Expect(err).NotTo(HaveOccurred(), "%s", output)
		var answer openai.Answer
		g.Expect(json.Unmarshal(output, &answer)).To(Succeed())
		tally := openai.NewTally()
		tally.Add(want, answer, nil)
		g.Expect(tally.Answered+tally.Refused).To(Equal(1), "%+v", tally)
	}
}

func (c *routerClients) String() string {
	return fmt.Sprintf("%d answered, %d refused for their wrong key, %d unanswered", c.answered, c.refused, c.unanswered)
}
