//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/reconciler"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	kafkaImage, olderKafkaImage = "localhost/kafka:4.3.1", "localhost/kafka:4.2.1"
	// smallKafka is fields of a StreamlineCluster.
	smallKafka = `engine: Kafka, resources: {requests: {cpu: 50m, memory: 256Mi}, limits: {memory: 1Gi}}, env: [
		{name: KAFKA_HEAP_OPTS, value: -Xmx256m -XX:+UseSerialGC}, {name: KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE, value: "8388608"},
		{name: KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS, value: "3"}, {name: KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS, value: "0"}], `
	// mayDoAll is a field of a StreamlineUser.
	mayDoAll = `acls: [{resource: Cluster, operations: [All]}, {resource: Topic, name: "*", operations: [All]}, {resource: Group, name: "*", operations: [All]}]`
	// rollout is the timeout for whatever starts brokers.
	rollout = 5 * time.Minute
)

// kafka is a StreamlineCluster in a namespace of its own.
type kafka struct{ namespace, name string }

// newKafka creates only the namespace, which goes with the spec, or with the container if BeforeAll calls it.
func newKafka(name string) kafka {
	GinkgoHelper()
	k := kafka{cluster.NewNamespace(), name}
	DeferCleanup(k.discard)
	return k
}

func (k kafka) discard() {
	GinkgoHelper()
	Expect(client.IgnoreNotFound(cluster.Delete(ctx, k.resource()))).To(Succeed())
	Expect(client.IgnoreNotFound(cluster.Delete(ctx, Named[corev1.Namespace]("", k.namespace)))).To(Succeed())
	k.stopPods()
	for _, kind := range []client.Object{&streamlinev1.StreamlineTopic{}, &streamlinev1.StreamlineUser{}} {
		Expect(cluster.DeleteAllOf(ctx, kind, client.InNamespace(k.namespace))).To(Succeed())
	}
	Eventually(func() string {
		k.stopPods()
		return kubectl("get", "-n", k.namespace, "streamlineclusters,streamlinetopics,streamlineusers,pods", "-o", "name")
	}, rollout, time.Second).Should(BeEmpty())
}

// stopPods cuts the grace period short, which brokers that stop together would spend waiting for a quorum.
func (k kafka) stopPods() {
	GinkgoHelper()
	var all corev1.PodList
	Expect(cluster.List(ctx, &all, client.InNamespace(k.namespace))).To(Succeed())
	for _, pod := range all.Items {
		// A kubelet that has begun to stop a container keeps to the grace period that it had then.
		if pod.DeletionTimestamp != nil && time.Since(pod.DeletionTimestamp.Time) > 2*time.Second {
			k.abort(&pod)
		}
		Expect(client.IgnoreNotFound(cluster.Delete(ctx, &pod, client.GracePeriodSeconds(1)))).To(Succeed())
	}
}

// explain prints what a failed spec has left behind.
func (k kafka) explain() {
	if !CurrentSpecReport().Failed() || k.namespace == "" {
		return
	}
	const conditions = `jsonpath={range .items[*].status.conditions[*]}{.type}={.status} {.reason}: {.message}{"\n"}{end}`
	for _, args := range [][]string{
		{"get", "streamlineclusters", "-o", conditions},
		{"get", "pods,pvc,streamlineusers,streamlinetopics"},
		{"get", "events", "--sort-by=.metadata.creationTimestamp"},
		{"logs", "--prefix", "--tail=30", "-l", "app.kubernetes.io/instance=" + k.name},
		{"logs", "--prefix", "--tail=15", "--previous", "--ignore-errors", "-l", "app.kubernetes.io/instance=" + k.name},
	} {
		output, _ := kubectlCommand(append(args, "-n", k.namespace)...).CombinedOutput()
		lines := strings.Split(string(output), "\n")
		GinkgoWriter.Println(strings.Join(lines[max(0, len(lines)-130):], "\n"))
	}
}

func (k kafka) resource() *streamlinev1.StreamlineCluster {
	return Named[streamlinev1.StreamlineCluster](k.namespace, k.name)
}

func (k kafka) live() (*streamlinev1.StreamlineCluster, error) { return Live(cluster, k.resource())() }

func (k kafka) create(spec string) {
	GinkgoHelper()
	cluster.MustApply(k.namespace, streaming("StreamlineCluster", k.name, spec))
}

func (k kafka) edit(spec string) {
	GinkgoHelper()
	cluster.Edit(k.resource(), "spec: {"+spec+"}")
}

func (k kafka) awaitRunning(brokers int32) {
	GinkgoHelper()
	Eventually(k.live, rollout).Should(And(BeReady(), BeInPhase("Running"), HaveField("Status.Replicas", brokers), HaveField("Status.ReadyReplicas", brokers)))
}

func (k kafka) topic(name, spec string) *streamlinev1.StreamlineTopic {
	GinkgoHelper()
	cluster.MustApply(k.namespace, streaming("StreamlineTopic", name, "clusterRef: "+k.name+", "+spec))
	return Named[streamlinev1.StreamlineTopic](k.namespace, name)
}

func (k kafka) readyTopic(name, spec string) *streamlinev1.StreamlineTopic {
	GinkgoHelper()
	topic := k.topic(name, spec)
	Eventually(Live(cluster, topic)).Should(BeReady())
	return topic
}

// removeTopic deletes a topic with its records.
func (k kafka) removeTopic(topic *streamlinev1.StreamlineTopic) {
	GinkgoHelper()
	cluster.Edit(topic, "spec: {deletionPolicy: Delete}")
	cluster.Remove(topic)
	Eventually(cluster.Gone(topic)).Should(BeTrue())
}

// user has SCRAM-SHA-512, unless its spec says otherwise.
func (k kafka) user(name, spec string) *streamlinev1.StreamlineUser {
	GinkgoHelper()
	if !strings.Contains(spec, "authentication:") {
		spec = "authentication: {type: scram-sha-512}, " + spec
	}
	cluster.MustApply(k.namespace, streaming("StreamlineUser", name, "clusterRef: "+k.name+", "+spec))
	return Named[streamlinev1.StreamlineUser](k.namespace, name)
}

// as waits until a user is Ready, and returns its client.
func (k kafka) as(user string) app {
	GinkgoHelper()
	Eventually(Live(cluster, Named[streamlinev1.StreamlineUser](k.namespace, user)), rollout).Should(BeReady())
	return Fetch(cluster, k.secret(user+"-connection")).Data
}

// anonymous is a client with no login.
func (k kafka) anonymous() app {
	return app{}.with("bootstrap.servers", k.name+"."+k.namespace+".svc:9092")
}

func (k kafka) secret(name string) *corev1.Secret { return Named[corev1.Secret](k.namespace, name) }

func (k kafka) putSecret(name string, data map[string]string) {
	GinkgoHelper()
	cluster.MustApply(k.namespace, `{apiVersion: v1, kind: Secret, metadata: {name: `+name+`}, stringData: `+JSON(data)+`}`)
}

func (k kafka) pod(broker int32) *corev1.Pod {
	return Named[corev1.Pod](k.namespace, fmt.Sprint(k.name, "-", broker))
}

func (k kafka) claim(broker int32) *corev1.PersistentVolumeClaim {
	return Named[corev1.PersistentVolumeClaim](k.namespace, "data-"+k.pod(broker).Name)
}

// starts names the current run of each broker, by its pod. Any restart changes that, as soon as it begins.
func (k kafka) starts() map[string]string {
	GinkgoHelper()
	all, err := pods(k.namespace, "instance", k.name)()
	Expect(err).NotTo(HaveOccurred())
	runs := map[string]string{}
	for _, pod := range all {
		runs[pod.Name] = fmt.Sprint(pod.UID, pod.DeletionTimestamp)
		for _, container := range pod.Status.ContainerStatuses {
			runs[pod.Name] += fmt.Sprint(" ", container.RestartCount)
		}
	}
	Expect(runs).NotTo(BeEmpty())
	return runs
}

// restartedSince returns a poll of the pods whose broker is no longer the one in before.
func (k kafka) restartedSince(before map[string]string) func() []string {
	return func() []string {
		now := k.starts()
		return slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(pod string) bool { return now[pod] == before[pod] })
	}
}

// worstOutage returns the most pods that were down at one time while change ran.
func (k kafka) worstOutage(change func()) []string {
	GinkgoHelper()
	events, err := cluster.Watch(ctx, &corev1.PodList{}, client.InNamespace(k.namespace))
	Expect(err).NotTo(HaveOccurred())
	defer events.Stop()
	result := make(chan []string, 1)
	go func() {
		var worst []string
		down := map[string]bool{}
		for event := range events.ResultChan() {
			pod, ok := event.Object.(*corev1.Pod)
			if !ok {
				continue
			}
			delete(down, pod.Name)
			if event.Type == watch.Deleted || !serving(pod) {
				down[pod.Name] = true
			}
			if len(down) > len(worst) {
				worst = slices.Sorted(maps.Keys(down))
			}
		}
		result <- worst
	}()
	change()
	Expect(result).NotTo(Receive(), "the watch ended early")
	events.Stop()
	return <-result
}

// requests returns how many the running controller has sent to the brokers.
func (k kafka) requests() (float64, error) {
	return controllerCounter("kingpost_kafka_requests_total", `namespace="`+k.namespace+`"`, `cluster="`+k.name+`"`)
}

// controllerCounter adds up the series that have all the labels.
func controllerCounter(name string, labels ...string) (sum float64, err error) {
	page, err := controllerMetrics()
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(page) {
		series, number, _ := strings.Cut(strings.TrimSpace(line), "} ")
		if !strings.HasPrefix(series, name+"{") || slices.ContainsFunc(labels, func(label string) bool { return !strings.Contains(series, label) }) {
			continue
		}
		value, err := strconv.ParseFloat(number, 64)
		if err != nil {
			return 0, err
		}
		sum += value
	}
	return sum, nil
}

// restartController returns once a new one has spoken to the brokers.
func (k kafka) restartController() {
	GinkgoHelper()
	kubectl("delete", "pods", "-n", home, "-l", "app.kubernetes.io/component=streamline", "--timeout=2m")
	Eventually(k.requests).Should(BeNumerically(">", 0))
}

func readiness(obj reconciler.Object) (reason string, since time.Time) {
	if c := meta.FindStatusCondition(obj.CommonStatus().Conditions, "Ready"); c != nil {
		return c.Reason, c.LastTransitionTime.Time
	}
	return "", time.Time{}
}

// beUnready matches a resource that is not Ready for a reason, with a message that mentions all the words.
func beUnready(reason string, words ...string) types.GomegaMatcher {
	return And(HaveCondition("Ready", false, words...), WithTransform(func(obj reconciler.Object) string {
		actual, _ := readiness(obj)
		return actual
	}, Equal(reason)))
}

// beReplicated matches partitions that each have that many replicas, all in sync.
func beReplicated(factor int) types.GomegaMatcher {
	return HaveEach(And(HaveField("Replicas", HaveLen(factor)), HaveField("ISR", HaveLen(factor))))
}
