//go:build e2e

package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/tests/doubles/openai"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// reached returns those of some addresses to which a namespace's pod "client" can connect.
func reached(namespace string, addresses ...string) []string {
	const script = `for address; do (/doubles reach "$address" 2>/dev/null && echo "$address") & done; wait`
	return strings.Fields(kubectl(append([]string{"-n", namespace, "exec", "client", "--", "sh", "-c", script, "sh"}, addresses...)...))
}

// newClient starts the pod "client". It has the labels of Kingpost's controller, as any tenant's pod may.
func newClient(namespace string) {
	GinkgoHelper()
	runPod(namespace, "client", doubles, `command: [sleep, "3600"]`, "")
	kubectl("-n", namespace, "label", "pod/client", "app.kubernetes.io/name=kingpost", "app.kubernetes.io/component=streamline")
	kubectl("-n", namespace, "wait", "pod/client", "--for=condition=Ready", "--timeout=2m")
}

func installTraefik() {
	GinkgoHelper()
	cluster.MustApply("", File("hack/demo/traefik.yaml"))
	DeferCleanup(func() { kubectl("delete", "namespace", "traefik", "--timeout=2m") })
}

// expectOnlyOwnNamespaceGetsIn checks the default policies, in a namespace that has a default Kafka cluster "events".
func expectOnlyOwnNamespaceGetsIn(own string) {
	other := cluster.NewNamespace()
	DeferCleanup(discard, other)
	cluster.MustApply("", `{apiVersion: v1, kind: Namespace, metadata: {name: monitoring}}`)
	DeferCleanup(discard, "monitoring")
	installTraefik()
	const small = onDoubles + `, resources: {requests: {cpu: 10m}}`
	cluster.MustApply(own, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {`+small+`}}
---
{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: public}, spec: {`+small+`, ingress: {enabled: true, hosts: [{paths: [{}]}]}}}
---
`+streaming("StreamlineCluster", "clicks", "image: localhost/stand-in:e2e"))
	DeferCleanup(func() {
		kubectl("-n", own, "delete", "semanticrouter/chat", "semanticrouter/public", "streamlinecluster/clicks", "pod/client")
		kubectl("-n", own, "delete", "networkpolicy/deny", "--ignore-not-found")
		kubectl("-n", own, "delete", "pods", "-l", "app.kubernetes.io/instance in (chat,public,clicks)", "--grace-period=1")
	})
	for _, namespace := range []string{own, other, "monitoring"} {
		newClient(namespace)
	}
	kubectl("-n", own, "wait", "semanticrouters,streamlineclusters", "--all", "--for=condition=Ready", "--timeout=3m")

	in := func(namespace string, ports ...string) (addresses []string) {
		for _, port := range ports {
			addresses = append(addresses, strings.Replace(port, ":", "."+namespace+".svc:", 1))
		}
		return addresses
	}
	exposed, inner := in(own, "public:8801"), in(own, "events-0.events-headless:19092", "events-0.events-headless:9095")
	forClients := in(own, "events:9092", "events-2.events-headless:9092", "clicks:9092", "chat:8801", "chat:50051", "public:50051")
	ownMetrics := in(own, "chat:9190", "chat:9191", "chat:9192", "public:9190", "clicks-headless:9404")
	sharedMetrics := in(home, "kingpost-operator:8080", "kingpost-router:8080", "kingpost-streamline:8080",
		"kingpost-traefik-officer:8080", "kingpost-traefik-officer:8084")
	all := slices.Concat(exposed, inner, forClients, ownMetrics, sharedMetrics)
	expectAccess := func() {
		GinkgoHelper()
		for namespace, want := range map[string][]string{
			own: slices.Concat(exposed, forClients, ownMetrics), "monitoring": slices.Concat(exposed, ownMetrics, sharedMetrics),
		} {
			Eventually(func() []string { return reached(namespace, all...) }).Should(ConsistOf(want), "from %s", namespace)
		}
		Expect(reached(other, all...)).To(ConsistOf(exposed))
	}
	expectAccess()
	fetch := func(namespace, url string) (string, error) {
		page, err := kubectlCommand("-n", namespace, "exec", "client", "--", "timeout", "5", "wget", "-qO-", url).CombinedOutput()
		return string(page), err
	}
	Expect(fetch("monitoring", "http://"+sharedMetrics[0]+"/metrics")).To(ContainSubstring("kingpost_component_"))
	Expect(fetch("monitoring", "http://"+ownMetrics[1]+"/metrics")).To(ContainSubstring("envoy_"))

	By("adding a default deny of the namespace's own")
	cluster.MustApply(own, `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny},
		spec: {podSelector: {}, policyTypes: [Ingress]}}`)
	// With no backend, only the router's Envoy has this answer.
	Eventually(func() (string, error) {
		answer, err := kubectlCommand("-n", other, "exec", "client", "--", "/doubles", "ask", "http://traefik.traefik.svc", "hello").Output()
		return string(answer), err
	}).Should(ContainSubstring("model_not_found"))
	expectAccess()

	By("forwarding a port")
	port := FreePort()
	forward := Run(kubectlCommand("-n", own, "port-forward", "service/chat", port+":8801"))
	defer forward.Kill()
	Eventually(openai.Ask).WithArguments(openai.NewClient(), "http://127.0.0.1:"+port, openai.Prompt{Text: "hello"}).
		Should(HaveField("Body", ContainSubstring("model_not_found")))
}

// namespaceRules are a LimitRange, a quota, and a policy that admits only pods with the label team.
const namespaceRules = `{apiVersion: v1, kind: LimitRange, metadata: {name: house}, spec: {limits: [
	{type: Container, default: {cpu: 1, memory: 256Mi}, defaultRequest: {cpu: 10m, memory: 64Mi}, min: {memory: 64Mi}}]}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: house}, spec: {hard: {requests.cpu: 20, requests.memory: 40Gi, limits.cpu: 40, limits.memory: 80Gi}}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: NAMESPACE}, spec: {
	matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]},
	validations: [{expression: "has(object.metadata.labels) && 'team' in object.metadata.labels", message: name your team}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: NAMESPACE}, spec: {
	policyName: NAMESPACE, validationActions: [Deny], matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAMESPACE}}}}}`

func newStrictNamespace(name string) kafka {
	GinkgoHelper()
	k := newKafka(name)
	cluster.MustApply(k.namespace, strings.ReplaceAll(namespaceRules, "NAMESPACE", k.namespace))
	Eventually(func() string {
		output, _ := kubectlCommand("-n", k.namespace, "run", "probe", "--image", doubles, "--dry-run=server", "--overrides", `{"spec": {
			"securityContext": {"runAsNonRoot": true, "seccompProfile": {"type": "RuntimeDefault"}}, "containers": [{"name": "a", "image": "a",
			"securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}}}]}}`).CombinedOutput()
		return string(output)
	}).Should(ContainSubstring("name your team"))
	return k
}

var _ = It("The samples need only podLabels, under another domain and a namespace's rules", Label("zones", "long"), func() {
	Expect(Fetch(cluster, Platform()).Status.ClusterDomain).To(Equal("corp.test"))
	k := newStrictNamespace("orders")
	defer k.explain()
	installTraefik()
	const labels = "  podLabels: {team: shop}\n"
	for sample, more := range map[string]string{
		"streamlinecluster": labels, "streamlinecluster-streamline": labels, "semanticrouter": labels,
		"streamlinetopic": "", "streamlineuser": "", "urlperformance": "",
	} {
		cluster.MustApply(k.namespace, File("config/samples/"+sample+".yaml")+more)
	}
	DeferCleanup(func() { kubectl("-n", k.namespace, "delete", "semanticrouters,streamlineclusters", "--all") })
	cluster.MustApply(k.namespace, `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: storefront},
		spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: chat, port: {number: 8801}}}}]}}]}}`)
	kubectl("-n", k.namespace, "wait", "semanticrouters,streamlineclusters,streamlinetopics,streamlineusers,urlperformances", "--all",
		"--for=condition=Ready", "--timeout=5m")
	Expect(k.as("checkout").write("placed", 0, []string{"one"})).To(Succeed())

	clicks := Named[streamlinev1.StreamlineCluster](k.namespace, "clicks")
	cluster.Edit(clicks, `spec: {tls: {enabled: true}}`)
	block, _ := pem.Decode(Fetch(cluster, k.secret("clicks-broker-tls")).Data["tls.crt"])
	Expect(x509.ParseCertificate(block.Bytes)).To(HaveField("DNSNames", ContainElement("clicks."+k.namespace+".svc.corp.test")))
	kubectl("-n", k.namespace, "wait", "streamlinecluster/clicks", "--for=condition=Ready", "--timeout=2m")
	Expect(kubectl("-n", k.namespace, "get", "streamlinecluster/clicks", "-o", "jsonpath={.status.certificate.serialNumber}")).NotTo(BeEmpty())
})

var _ = It("Kafka's heap follows the admitted pod, and the official image's variables work", Label("kafka", "workloads"), func() {
	k := newStrictNamespace("small")
	defer k.explain()
	k.create(`replicas: 1, podLabels: {team: shop}, env: [{name: KAFKA_JMX_PORT, value: "9999"}, {name: KAFKA_GC_LOG_OPTS, value: -Xlog:gc},
		{name: KAFKA_LOG4J_LOGGERS, value: "kafka.authorizer.logger=DEBUG, kafka.server.BrokerServer=ERROR"},
		{name: KAFKA_LOG4J_ROOT_LOGLEVEL, value: WARN}, {name: KAFKA_NUM_IO_THREAD, value: "2"}]`)
	k.awaitRunning(1)
	Expect(k.live()).To(HaveCondition("SettingsInEffect", false, "spec.env[4]: KAFKA_NUM_IO_THREAD"))
	inBroker := func(script string) string {
		return kubectl("-n", k.namespace, "exec", "small-0", "--", "sh", "-c", script)
	}
	Expect(inBroker(`tr '\0' ' ' </proc/1/cmdline`)).To(ContainSubstring(" -Xmx512m "))
	Expect(kubectl("-n", k.namespace, "logs", "small-0")).To(ContainSubstring("Using G1"))
	Expect(inBroker("cat /proc/net/tcp /proc/net/tcp6")).To(And(ContainSubstring("0100007F:270F"), Not(ContainSubstring("00000000:270F"))),
		"JMX listens on 127.0.0.1:9999 alone")
	Expect(k.anonymous().settings(kmsg.ConfigResourceTypeBrokerLogger, "0")).To(And(
		HaveKeyWithValue("kafka.authorizer.logger", "DEBUG"), HaveKeyWithValue("kafka.server.BrokerServer", "ERROR"), HaveKeyWithValue("root", "WARN")))

	By("comparing the list of settings with the broker's")
	settings, err := k.anonymous().settings(kmsg.ConfigResourceTypeBroker, "0")
	Expect(err).NotTo(HaveOccurred())
	known := sets.New(strings.Fields(File("components/streamline/internal/engine/kafka/settings.txt"))...)
	unknown := slices.DeleteFunc(sets.List(sets.KeySet(settings).Difference(known)), func(key string) bool { return strings.HasPrefix(key, "listener.name.") })
	Expect(settings).To(HaveKey("num.io.threads"))
	Expect(unknown).To(BeEmpty())

	k.readyTopic("heartbeat", "topicName: __debezium-heartbeat.stock, partitions: 1")
	Expect(k.anonymous().write("__debezium-heartbeat.stock", 0, []string{"beat"})).To(Succeed())

	By("admitting the next pod with a larger limit, which the template does not have")
	cluster.Set(Named[corev1.LimitRange](k.namespace, "house"), "/spec/limits/0/default/memory", "3Gi")
	Eventually(k.live).Should(HaveCondition("RestartPending", true, "LimitRange"))
	kubectl("-n", k.namespace, "rollout", "restart", "statefulset/small")
	Eventually(func() (string, error) {
		line, err := kubectlCommand("-n", k.namespace, "exec", "small-0", "--", "cat", "/proc/1/cmdline").Output()
		return string(line), err
	}, rollout, time.Second).Should(ContainSubstring("-Xmx1536m"))
})
