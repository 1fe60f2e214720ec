//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func streaming(kind, name, spec string) string {
	return fmt.Sprintf(`{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}`, kind, name, spec)
}

// newStream brings up the cluster orders on the double, with the sample's topic and user.
func newStream(namespace string) {
	GinkgoHelper()
	cluster.MustApply(namespace, File("config/samples/streamlineuser.yaml"))
	cluster.MustApply(namespace, File("config/samples/streamlinetopic.yaml"))
	cluster.MustApply(namespace, streaming("StreamlineCluster", "orders", `image: "localhost/stand-in:e2e", authentication: {enabled: true}`))
	awaitStream(namespace)
}

func awaitStream(namespace string) {
	GinkgoHelper()
	Eventually(Live(cluster, Named[streamlinev1.StreamlineUser](namespace, "checkout"))).Should(BeReady())
	Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](namespace, "placed"))).Should(BeReady())
	Eventually(Live(cluster, Named[streamlinev1.StreamlineCluster](namespace, "orders"))).Should(BeReady())
}

// startKcat returns what runs kcat in a pod of its own, which has a user's connection Secret, if any, at /etc/kafka.
func startKcat(namespace, user string) func(input, args string) (string, error) {
	GinkgoHelper()
	runPod(namespace, "kcat", "localhost/kcat:e2e", `command: [sleep, "3600"], volumeMounts: [{name: kafka, mountPath: /etc/kafka}]`,
		`volumes: [{name: kafka, secret: {secretName: `+user+`-connection, optional: true}}]`)
	kubectl("wait", "-n", namespace, "pod/kcat", "--for=condition=Ready", "--timeout=2m")
	return func(input, args string) (string, error) {
		cmd := kubectlCommand(append([]string{"exec", "-i", "-n", namespace, "kcat", "--", "timeout", "40", "kcat"}, strings.Fields(args)...)...)
		var complaints strings.Builder
		cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
		output, err := cmd.Output()
		if err != nil {
			err = fmt.Errorf("%w: %s", err, &complaints)
		}
		return string(output), err
	}
}

var _ = Describe("Streamline", Label("workloads"), func() {
	var (
		namespace string
		orders    *streamlinev1.StreamlineCluster
	)
	image := func(variable string) string { return fmt.Sprintf("image: %q, ", os.Getenv(variable)) }
	BeforeEach(func() {
		namespace = cluster.NewNamespace()
		orders = Named[streamlinev1.StreamlineCluster](namespace, "orders")
	})
	AfterEach(func() { kubectl("delete", "namespace", namespace, "--timeout=2m") }) // No finalizer may hold it.

	It("takes the shapes that its makers document, and names each part that the broker cannot do", Label("broker"), func() {
		cluster.MustApply(namespace, streaming("StreamlineCluster", "orders", image("E2E_BROKER_IMAGE")+`replicas: 3, storage: {size: 10Gi, storageClassName: standard},
			resources: {requests: {cpu: 100m, memory: 512Mi}, limits: {cpu: "2", memory: 2Gi}}, tls: {enabled: false}, podAntiAffinity: true`))
		cluster.MustApply(namespace, streaming("StreamlineTopic", "events",
			`clusterRef: orders, partitions: 6, replicationFactor: 2, retention: {ms: 604800000, bytes: -1}, compression: lz4, config: {minInsyncReplicas: 2}`))
		cluster.MustApply(namespace, streaming("StreamlineUser", "app", `clusterRef: orders, authentication: {type: scram-sha-512, credentials: {secretRef: app-credentials}},
			acls: [{resource: Topic, name: events, patternType: literal, operations: [Write, Describe], effect: allow}], quotas: {producerByteRate: 10485760}`))
		available := HaveCondition("Available", true)
		Eventually(Live(cluster, orders)).Should(And(available, BeInPhase("Running"), BeStalled("spec.replicas is 3", "engine: Kafka")))
		Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](namespace, "events"))).Should(And(available, HaveField("Status.Partitions", int32(6)),
			BeStalled("spec.replicationFactor is 2", "spec.compression is lz4", "spec.config.minInsyncReplicas is 2")))
		Eventually(Live(cluster, Named[streamlinev1.StreamlineUser](namespace, "app"))).Should(And(available, BeStalled("spec.authentication; the ACLs; spec.quotas")))
		Expect(pods(namespace, "instance", "orders")()).To(HaveLen(1))
	})

	It("carries kcat's records, and keeps them through a restart and a new resource", Label("broker"), func() {
		cluster.MustApply(namespace, streaming("StreamlineCluster", "orders", `image: "localhost/stand-in:absent"`))
		Eventually(Live(cluster, orders)).Should(And(BeStalled("StatefulSet orders: cannot pull image localhost/stand-in:absent"), BeInPhase("Failed")))
		create := func() {
			cluster.MustApply(namespace, streaming("StreamlineCluster", "orders", image("E2E_BROKER_IMAGE")))
			Eventually(Live(cluster, orders)).Should(And(BeReady(), BeInPhase("Running")))
		}
		create()
		cluster.MustApply(namespace, File("config/samples/streamlinetopic.yaml"))
		topic := Named[streamlinev1.StreamlineTopic](namespace, "placed")
		Eventually(Live(cluster, topic)).Should(BeReady())
		kcat, written := startKcat(namespace, "nobody"), ""
		exchange := func(lines string) {
			GinkgoHelper()
			Eventually(kcat).WithArguments("", "-b orders:9092 -L").Should(ContainSubstring("at orders." + namespace + ".svc:9092"))
			Expect(kcat(lines, "-b orders:9092 -P -t placed -p 0")).To(BeEmpty())
			written += lines
			Expect(kcat("", "-b orders:9092 -C -t placed -p 0 -e")).To(Equal(written))
		}
		exchange("one\ntwo\nthree\n")
		Expect(kcat("", "-b orders:9092 -G readers -X auto.offset.reset=earliest -c 3 placed")).To(Equal(written))
		Expect(get(namespace, "orders-headless", "metrics", "/metrics")()).To(ContainSubstring(`kingpost_broker_requests_total{api="Produce"}`))

		By("restarting the pod, whose broker stops by itself")
		first := Fetch(cluster, Named[corev1.Pod](namespace, "orders-0"))
		events, err := cluster.Watch(ctx, &corev1.PodList{}, client.InNamespace(namespace), client.MatchingFields{"metadata.name": first.Name})
		Expect(err).NotTo(HaveOccurred())
		defer events.Stop()
		cluster.Remove(first)
		var last watch.Event
		Eventually(events.ResultChan()).Should(Receive(&last, HaveField("Type", watch.Deleted)))
		Expect(last.Object).To(HaveField("Status.ContainerStatuses", HaveEach(HaveField("State.Terminated.ExitCode", BeZero()))))
		exchange("four\nfive\n")

		By("deleting the cluster and creating it again")
		cluster.MustApply(namespace, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: theirs, labels: {app.kubernetes.io/instance: orders}},
			spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
		cluster.Remove(orders)
		Eventually(pods(namespace, "instance", "orders")).Should(BeEmpty())
		Eventually(Live(cluster, topic)).Should(HaveCondition("Available", false, "there is no StreamlineCluster"))
		create()
		Eventually(Live(cluster, topic)).Should(BeReady())
		exchange("six\n")
		Expect(Live(cluster, Named[corev1.PersistentVolumeClaim](namespace, "theirs"))()).To(HaveField("DeletionTimestamp", BeNil()))
	})

	It("lets kcat in with a connection Secret, and refuses a wrong password and a missing ACL", Label("auth-broker"), func() {
		cluster.MustApply(namespace, File("config/samples/streamlineuser.yaml"))
		cluster.MustApply(namespace, File("config/samples/streamlinetopic.yaml"))
		cluster.MustApply(namespace, streaming("StreamlineTopic", "other", "clusterRef: orders"))
		cluster.MustApply(namespace, streaming("StreamlineCluster", "orders", image("E2E_AUTH_BROKER_IMAGE")+`authentication: {enabled: true}, tls: {enabled: true, mtlsEnabled: true}`))
		awaitStream(namespace)
		kcat := startKcat(namespace, "checkout")
		const as = "-F /etc/kafka/librdkafka.conf "
		Eventually(kcat).WithArguments("", as+"-L").Should(ContainSubstring(`topic "other"`))
		Expect(kcat("paid\n", as+"-P -t placed -X enable.idempotence=true")).To(BeEmpty())
		Expect(kcat("", as+"-G checkout -X auto.offset.reset=earliest -c 1 placed")).To(Equal("paid\n"))
		Expect(kcat("no\n", as+"-P -t other")).Error().To(MatchError(ContainSubstring("Topic authorization failed")))
		Expect(kcat("", as+"-L -X sasl.password=wrong")).Error().To(MatchError(ContainSubstring("invalid credentials")))
	})
})
