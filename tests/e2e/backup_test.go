//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/tests/doubles/openai"
	"kingpost.io/kingpost/tests/internal/csi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// acknowledgedSoFar returns a stopped producer that has only the records which p has had acknowledged by now.
func (p *producer) acknowledgedSoFar() *producer {
	p.mu.Lock()
	defer p.mu.Unlock()
	return &producer{lanes: p.lanes, run: p.run, sent: p.sent, stop: func() {}, acknowledged: maps.Clone(p.acknowledged)}
}

// startDriver also checks at the end that the manual's commands delete every snapshot.
func startDriver() {
	GinkgoHelper()
	driver := csi.Start(cluster, func(node, script string) *exec.Cmd {
		return exec.Command("../../hack/cluster", "files", filepath.Dir(cluster.Kubeconfig), node, script)
	})
	DeferCleanup(func() {
		for name := range strings.FieldsSeq(kubectl("get", "volumesnapshotcontents", "-l", "kingpost.io/backup", "-o", "name")) {
			kubectl("patch", name, "--type=merge", "-p", `{"spec":{"deletionPolicy":"Delete"}}`)
		}
		kubectl("delete", "volumesnapshots", "-A", "-l", "kingpost.io/backup", "--timeout=1m")
		kubectl("delete", "volumesnapshotcontents", "-l", "kingpost.io/backup", "--timeout=1m")
		Expect(driver.Snapshots()).To(BeEmpty())
	})
}

// lose deletes the cluster's namespace and some others, and waits until the driver has deleted their volumes.
func (k kafka) lose(others ...string) {
	GinkgoHelper()
	names := append([]string{k.namespace}, others...)
	for _, name := range names {
		Expect(client.IgnoreNotFound(cluster.Delete(ctx, Named[corev1.Namespace]("", name)))).To(Succeed())
	}
	kubectl("delete", "-n", k.namespace, "streamlineclusters,statefulsets,semanticrouters,deployments", "--all", "--ignore-not-found")
	Eventually(func() string {
		k.stopPods()
		return kubectl(append([]string{"get", "namespaces", "--ignore-not-found", "-o", "name"}, names...)...)
	}, rollout, time.Second).Should(BeEmpty())
	Eventually(kubectl).WithArguments("get", "pv").ShouldNot(MatchRegexp(k.namespace + `/\S+ +` + csi.Class))
}

var _ = Describe("A backup", Label("backup", "workloads"), Ordered, func() {
	const storage = "storage: {size: 1Gi, storageClassName: " + csi.Class + "}, "
	var (
		events, orders kafka
		shop           team
		site, key      string
		file           string
		// writers has each client, with the login that it got before any backup, and its topic.
		writers []backupWriter
		// history is at the start of each topic.
		history []string
	)
	startLoad := func() (load []*producer) {
		for _, w := range writers {
			load = append(load, startProducer(w.app, map[string]int32{w.topic: 3}))
		}
		return load
	}
	expectKeyToWork := func() {
		GinkgoHelper()
		ask := func(key string) (answer openai.Answer) {
			command := "echo " + key + " >/dev/shm/key && /doubles ask http://chat." + events.namespace + ".svc:8801 hello"
			Expect(json.Unmarshal([]byte(kubectl("-n", site, "exec", "client", "--", "sh", "-c", command)), &answer)).To(Succeed())
			return answer
		}
		awaitRoute(site, "chat."+events.namespace+".svc:8801")
		Eventually(ask).WithArguments(key).Should(And(HaveField("Status", 200), HaveField("Backend", "general")))
		Expect(ask("kp-wrong")).To(HaveField("Status", 401))
	}
	expectRestored := func(load []*producer) {
		GinkgoHelper()
		for i, w := range writers {
			values, err := w.app.read(w.topic, 0, len(history))
			Expect(err).NotTo(HaveOccurred())
			Expect(values[:len(history)]).To(Equal(history))
			load[i].expectNoLoss(w.app)
			Expect(w.app.write(w.topic, 0, []string{"after the restore"})).To(Succeed())
		}
		expectKeyToWork()
		for _, k := range []kafka{events, orders} {
			Expect(k.live()).To(And(BeReady(), HaveField("Status.Losses", BeEmpty())))
		}
		Expect(Fetch(cluster, Named[streamlinev1.StreamlineTopic](shop.namespace, "carts"))).To(BeReady())
	}

	BeforeAll(func() {
		startDriver()
		events, site = kafka{cluster.NewNamespace(), "events"}, cluster.NewNamespace()
		orders, shop = kafka{events.namespace, "orders"}, newTeam(events, "shop").admit()
		DeferCleanup(func() {
			cluster.Remove(Named[corev1.Namespace]("", site))
			events.lose(shop.namespace)
		})

		events.create(smallKafka + storage + fmt.Sprintf("replicas: %d, ", *sharedBrokers) + "authentication: {enabled: true}, " + tenantsOf(events, ""))
		orders.create(storage + `image: "localhost/stand-in:e2e", authentication: {enabled: true}`)
		for _, k := range []kafka{events, orders} {
			k.topic(k.name, "partitions: 3")
			k.user(k.name, mayDoAll)
		}
		shop.topic("carts", "partitions: 3")
		shop.user("checkout", mayDoAllOwn)
		runPod(site, "client", doubles, `command: [sleep, "3600"]`, "")
		runPod(site, "general", doubles, `command: [/doubles, backend, general]`, "")
		cluster.MustApply(site, `{apiVersion: v1, kind: Service, metadata: {name: general}, spec: {selector: {app: general}, ports: [{port: 8000}]}}`)
		cluster.MustApply(events.namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {`+onDoubles+`,
			resources: {requests: {cpu: 10m}}, clients: [{name: app}], networkPolicy: {enabled: false},
			persistence: {enabled: true, size: 1Gi, storageClassName: `+csi.Class+`},
			vllmEndpoints: [{name: general, model: general, backend: {type: external, url: "http://general.`+site+`.svc:8000"}}]}}`)

		events.awaitRunning(int32(*sharedBrokers))
		writers = []backupWriter{{events.as("events"), "events"}, {orders.as("orders"), "orders"}, {shop.as("checkout"), shop.full("carts")}}
		kubectl("wait", "-n", events.namespace, "semanticrouters,streamlinetopics", "--all", "--for=condition=Ready", "--timeout=3m")
		kubectl("wait", "-n", shop.namespace, "streamlinetopics", "--all", "--for=condition=Ready", "--timeout=3m")
		for i := range 5000 {
			history = append(history, fmt.Sprint("record ", i))
		}
		for _, w := range writers {
			Expect(w.app.write(w.topic, 0, history)).To(Succeed())
		}
		key = string(Fetch(cluster, events.secret("chat-client-app")).Data["key"])
		expectKeyToWork()
	})
	BeforeEach(func() { file = filepath.Join(GinkgoT().TempDir(), "backup.json.gz") })
	JustAfterEach(func() { events.explain() })

	It("that was taken under load brings back records, passwords and keys, with the restore killed after each write", func() {
		load := startLoad()
		var promised []*producer
		for _, p := range load {
			promised = append(promised, p.acknowledgedSoFar())
		}
		brokers := events.starts()
		output, err := cluster.Kingpost("backup", "-n", events.namespace, "-o", file)
		GinkgoWriter.Println(output)
		Expect(output, err).To(ContainSubstring("volumes: %d, tenants: 1", *sharedBrokers+2))
		for _, p := range load {
			p.awaitProgress()
			p.stop()
			Expect(p.failed()).To(BeZero())
		}
		Expect(events.restartedSince(brokers)()).To(BeEmpty())

		events.lose(shop.namespace)
		writes, output := cluster.KillAfterEachWrite("restore", "-f", file, "--timeout", "5m")
		GinkgoWriter.Println(output)
		AddReportEntry("kills", len(writes))
		Expect(writes).To(ContainElements(HaveSuffix("/persistentvolumeclaims"), HaveSuffix("/streamlineclusters/events/status")))
		expectRestored(promised)
	})

	It("that is cold has every record up to the stop, and comes back beside a tenant that was never lost", Label("long"), func() {
		load := startLoad()
		backup := Run(cluster.Command("backup", "-n", events.namespace, "-o", file, "--cold"))
		Eventually(pods(events.namespace, "component", "broker"), rollout).Should(BeEmpty())
		for _, p := range load {
			p.stop()
		}
		Eventually(backup, rollout).Should(gexec.Exit(0))
		events.awaitRunning(int32(*sharedBrokers))
		orders.awaitRunning(1)
		expectRestored(load)

		events.lose()
		output, err := cluster.Kingpost("restore", "-f", file, "--timeout", "5m")
		GinkgoWriter.Println(output)
		Expect(err).NotTo(HaveOccurred())
		Eventually(Live(cluster, Named[streamlinev1.StreamlineUser](shop.namespace, "checkout"))).Should(BeReady())
		Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](shop.namespace, "carts"))).Should(BeReady())
		expectRestored(load)
	})
})

var _ = It("The Platform takes back its shared Kafka from a backup", Label("backup", "long"), func() {
	startDriver()
	shared := kafka{namespace: platformv1.ServicesNamespace, name: platformv1.SharedClusterName}
	shop := newTeam(shared, "shop").admit()
	DeferCleanup(func() {
		resetPlatform()
		shared.lose(shop.namespace)
	})
	addBlock := func() {
		GinkgoHelper()
		cluster.Edit(Platform(), `spec: {components: {streamline: {patches: [{patch: '`+patchOf("StreamlineCluster", shared.name, smallKafka)+`'}], sharedCluster: {
			replicas: 1, storage: {storageClassName: `+csi.Class+`}, tenantSelector: {matchLabels: {kafka: `+shared.namespace+`}}}}}}`)
		Eventually(Live(cluster, Platform()), rollout).Should(And(BeReady(), HaveCondition("StreamlineSharedReady", true)))
	}
	addBlock()
	topic := shop.topic("carts", "partitions: 1")
	shop.user("checkout", mayDoAllOwn)
	checkout := shop.as("checkout")
	Eventually(Live(cluster, topic)).Should(BeReady())
	Expect(checkout.write(shop.full("carts"), 0, []string{"one", "two"})).To(Succeed())
	file := filepath.Join(GinkgoT().TempDir(), "backup.json.gz")
	Eventually(Run(cluster.Command("backup", "-n", shared.namespace, "-o", file)), rollout).Should(gexec.Exit(0))

	resetPlatform()
	shared.lose(shop.namespace)
	Eventually(Run(cluster.Command("restore", "-f", file)), rollout).Should(gexec.Exit(0))
	brokers := shared.starts()
	addBlock()
	Expect(checkout.read(shop.full("carts"), 0, 2)).To(Equal([]string{"one", "two"}))
	Expect(shared.restartedSince(brokers)()).To(BeEmpty())
})

var _ = It("A Kafka cluster with controllers of its own comes back from a backup, and from a cold one", Label("backup", "long"), func() {
	startDriver()
	k := kafka{cluster.NewNamespace(), "events"}
	DeferCleanup(func() { k.lose() })
	DeferCleanup(k.explain)
	k.create(smallKafka + "replicas: 1, authentication: {enabled: true}, storage: {storageClassName: " + csi.Class + "}, " +
		strings.Replace(smallControllers, "size: 5Gi", "storageClassName: "+csi.Class, 1))
	k.user("app", mayDoAll)
	k.awaitRunning(1)
	k.readyTopic("orders", "partitions: 1")
	app := k.as("app")
	var written []string
	for _, mode := range []string{"--cold=false", "--cold=true"} {
		written = append(written, mode)
		Expect(app.write("orders", 0, []string{mode})).To(Succeed())
		file := filepath.Join(GinkgoT().TempDir(), "backup.json.gz")
		Eventually(Run(cluster.Command("backup", "-n", k.namespace, "-o", file, mode)), rollout).Should(gexec.Exit(0))
		k.lose()
		Eventually(Run(cluster.Command("restore", "-f", file)), rollout).Should(gexec.Exit(0))
		Expect(app.read("orders", 0, len(written))).To(Equal(written))
	}
})

type backupWriter struct {
	app   app
	topic string
}
