//go:build integration

package backup

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// compressed returns the path of a file with a text in gzip.
func compressed(text string) string {
	GinkgoHelper()
	var data bytes.Buffer
	writer := gzip.NewWriter(&data)
	Expect(io.WriteString(writer, text)).Error().NotTo(HaveOccurred())
	Expect(writer.Close()).To(Succeed())
	return fileOf(data.Bytes())
}

func fileOf(data []byte) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "other.json.gz")
	Expect(os.WriteFile(path, data, 0o600)).To(Succeed())
	return path
}

func secretOf(namespace, name, key string) string {
	GinkgoHelper()
	return string(Fetch(plane.Cluster, Named[corev1.Secret](namespace, name)).Data[key])
}

var _ = Describe("A restore", Ordered, func() {
	var (
		s    site
		data []byte
		text string
	)
	edited := func(old, replacement string) string {
		GinkgoHelper()
		Expect(text).To(ContainSubstring(old))
		return compressed(strings.ReplaceAll(text, old, replacement))
	}
	refusal := func(flags ...string) string {
		GinkgoHelper()
		return refuse(append([]string{"restore", "-f", s.file}, flags...)...)
	}
	expectRecords := func() {
		GinkgoHelper()
		for _, claim := range []string{"data-events-0", "data-events-1", "weights"} {
			Expect(os.ReadFile(s.records(claim))).To(BeEquivalentTo("records of " + claim))
		}
	}
	expectPrefixToBeTheTenants := func() {
		GinkgoHelper()
		Expect(secretOf(s.namespace, "events-tenants", "prefixes.json")).To(MatchJSON(`{"` + s.tenant + `": {"uid": "` + string(s.live(s.tenant).UID) + `"}}`))
	}

	BeforeAll(func() {
		s = newSite()
		s.backUp()
		var err error
		data, err = os.ReadFile(s.file)
		Expect(err).NotTo(HaveOccurred())
		reader, err := gzip.NewReader(bytes.NewReader(data))
		Expect(err).NotTo(HaveOccurred())
		plain, err := io.ReadAll(reader)
		Expect(err).NotTo(HaveOccurred())
		text = string(plain)
	})

	It("refuses a namespace that still has its data", func() {
		Expect(refusal()).To(ContainSubstring("nothing was restored: the namespace %s already has data (the claim data-events-0 exists;", s.namespace))
		Expect(refuse("restore", "-f", edited(`ClassName": "copied"`, `ClassName": "another"`))).NotTo(ContainSubstring("delete the namespace"))
	})

	It("refuses a file that is cut, foreign, newer or damaged, and a cluster that lacks what it needs", func() {
		deleteNamespaces(s.namespace, s.tenant)
		flipped := bytes.Clone(data)
		flipped[len(flipped)-6] ^= 1
		for file, cause := range map[string]string{
			fileOf(nil):                                             "it is empty",
			fileOf(data[:len(data)/2]):                              "it is cut short",
			fileOf(data[:len(data)-1]):                              "it is cut short",
			fileOf(flipped):                                         "it is damaged",
			fileOf([]byte(text)):                                    `it is not a file from "kingpost backup", which is compressed with gzip`,
			compressed(`{"kind": "List"}`):                          `it is not a file from "kingpost backup"`,
			s.file + ".absent":                                      "no such file or directory",
			edited(`"format": 1`, `"format": 2`):                    "it has format 2, and this release reads only up to format 1",
			edited(`"kind": "ConfigMap"`, `"kind": "Pod"`):          "tuning is neither a Secret nor a ConfigMap",
			edited(`"vllm.ai/v1alpha1"`, `"vllm.ai/v2"`):            "this release does not know that kind",
			edited(`"name": "`+s.tenant+`"`, `"name": "default"`):   "is among the objects of the namespace default",
			edited(`"existingClaim"`, `"newField"`):                 `unknown field "spec.persistence.newField"`,
			edited(`ClassName": "copied"`, `ClassName": "another"`): "needs the StorageClass another, which this cluster lacks",
		} {
			Expect(refuse("restore", "-f", file)).To(ContainSubstring(cause))
		}
	})

	It("refuses a snapshot that is not ready", func() {
		content := contentsOf(s.namespace)[0]
		driver.IsSlow.Store(true)
		Expect(driver.Status().Patch(ctx, &content, client.RawPatch(client.Merge.Type(), []byte(`{"status": {"readyToUse": false}}`)))).To(Succeed())
		Expect(refusal()).To(ContainSubstring("is not ready: VolumeSnapshotContent " + content.Name))
		driver.IsSlow.Store(false)
		Eventually(contentsOf).WithArguments(s.namespace).Should(HaveEach(HaveField("Status.ReadyToUse", HaveValue(BeTrue()))))
	})

	It("leaves nothing behind if only the driver knows that a snapshot is gone", func() {
		handle := *contentsOf(s.namespace)[0].Status.SnapshotHandle
		output := interrupt("the snapshot .* can not find", "restore", "-f", edited(handle, "deleted"))
		Expect(output).To(MatchRegexp("nothing was restored: gave up waiting for the snapshot of the claim .*: can not find snapshot"))
		Expect(plane.Gone(Named[corev1.Namespace]("", s.namespace))()).To(BeTrue())
		Eventually(contentsOf).WithArguments(s.namespace).Should(HaveLen(3))
	})

	It("brings back what the resources need and nothing else, also where the old contents are unknown", func() {
		for _, content := range contentsOf(s.namespace) {
			Expect(content.Spec.DeletionPolicy).To(Equal(snapshotv1.VolumeSnapshotContentRetain))
			Expect(driver.Delete(ctx, &content)).To(Succeed())
		}
		Eventually(contentsOf).WithArguments(s.namespace).Should(BeEmpty())
		output := s.restore()
		Expect(output).To(MatchRegexp(`(?s)Restored Secret.*Restored the claim.*Restored StreamlineUser.*Restored StreamlineCluster.*events is Ready`))

		Expect(namesIn(s.namespace)).To(ConsistOf("StreamlineCluster/events", "StreamlineTopic/placed", "SemanticRouter/chat",
			"Secret/events-admin", "Secret/events-tenants", "Secret/chat-client-app", "Secret/own-certificate", "Secret/registry", "Secret/provider", "ConfigMap/tuning",
			"PersistentVolumeClaim/data-events-0", "PersistentVolumeClaim/data-events-1", "PersistentVolumeClaim/weights",
			HavePrefix("VolumeSnapshot/"), HavePrefix("VolumeSnapshot/"), HavePrefix("VolumeSnapshot/")))
		Expect(namesIn(s.tenant)).To(ConsistOf("StreamlineTopic/carts", "StreamlineUser/checkout", "Secret/checkout-credentials"))
		expectRecords()
		expectPrefixToBeTheTenants()
		Expect(s.live(s.namespace).Labels).To(HaveKeyWithValue("pod-security.kubernetes.io/enforce", "restricted"))
		Expect(Fetch(plane.Cluster, Named[corev1.Secret](s.namespace, "chat-client-app"))).To(And(
			HaveField("OwnerReferences", BeEmpty()), HaveField("Data", HaveKeyWithValue("key", []byte("kp-first")))))
		Expect(Fetch(plane.Cluster, s.claim("data-events-0")).Annotations).NotTo(HaveKey("pv.kubernetes.io/bind-completed"))

		restored := Fetch(plane.Cluster, s.cluster())
		Expect(restored.Annotations).To(And(HaveLen(1), HaveKey(common.RestoredAnnotation)))
		Expect(restored.Status).To(And(HaveField("DefaultImage", "kafka:1"), HaveField("KeptTopics", ConsistOf("old")),
			HaveField("Volume", Equal(&streamlinev1.BrokerVolume{ID: "v1"})), HaveField("BootstrapServers", "")))
	})

	It("lets the next apply remove a field, as it would have before", func() {
		plane.MustApply(s.namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {persistence: {enabled: true, existingClaim: weights}}}`)
		Expect(Fetch(plane.Cluster, Named[routerv1.SemanticRouter](s.namespace, "chat")).Spec.ImagePullSecrets).To(BeEmpty())
	})

	It("says that it sets no volume back when it is run after its end", func() {
		writes, output := plane.KillAfterEachWrite("restore", "-f", s.file)
		Expect(writes).To(BeEmpty())
		Expect(output).To(ContainSubstring("nothing is written, and no volume goes back to its snapshot"))
	})

	It("never gives a cluster one old volume beside newer ones", func() {
		remove(s.claim("data-events-1"))
		Expect(refusal()).To(ContainSubstring("the StreamlineCluster events exists, or has run on its other volumes"))
		remove(s.cluster())
		used := Objects(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-events-0, namespace: ` + s.namespace + `, labels: {used: "yes"}}}`)[0]
		Expect(plane.Apply(ctx, client.ApplyConfigurationFromUnstructured(used), engine)).To(Succeed())
		Expect(refusal()).To(ContainSubstring("the StreamlineCluster events exists, or has run on its other volumes"))
	})

	It("refuses newly generated passwords, keeps users' own Secrets, and brings back no login that a tenant has deleted", func() {
		deleteNamespaces(s.namespace)
		remove(Named[streamlinev1.StreamlineUser](s.tenant, "checkout"))
		remove(Named[corev1.Secret](s.tenant, "checkout-credentials"))
		plane.MustApply("", `{apiVersion: v1, kind: Namespace, metadata: {name: `+s.namespace+`}}`)
		for _, name := range []string{"events-admin", "provider"} {
			plane.MustApply(s.namespace, `{apiVersion: v1, kind: Secret, metadata: {name: `+name+`}, stringData: {key: second}}`)
		}
		Expect(refusal()).To(ContainSubstring("already has data (the Secret events-admin has other passwords or keys)"))
		remove(Named[corev1.Secret](s.namespace, "events-admin"))
		Expect(s.restore()).To(And(ContainSubstring("Secret %s/provider differs from the one in the backup, and is left as it is.", s.namespace),
			ContainSubstring("checkout is left out, because its tenant has deleted it since the backup")))
		Expect(namesIn(s.tenant)).To(ConsistOf("StreamlineTopic/carts"))
		Expect(secretOf(s.namespace, "provider", "key")).To(Equal("second"))
		expectRecords()
	})

	It("gives a tenant's passwords to a new namespace of its name only if the admin says so", func() {
		deleteNamespaces(s.namespace, s.tenant)
		plane.MustApply("", `{apiVersion: v1, kind: Namespace, metadata: {name: `+s.tenant+`}}`)
		Expect(refusal()).To(ContainSubstring("may be another team's; to give it the old topics and passwords add --assign-tenant " + s.tenant))
		Expect(refusal("--skip-tenant", "typo")).To(ContainSubstring(`the backup has no tenant "typo"`))
		s.restore("--skip-tenant", s.tenant)
		Expect(namesIn(s.tenant)).To(BeEmpty())
		Expect(secretOf(s.namespace, "events-tenants", "prefixes.json")).NotTo(ContainSubstring(string(s.live(s.tenant).UID)))

		deleteNamespaces(s.namespace)
		plane.MustApply(s.tenant, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineTopic, metadata: {name: carts}, spec: {clusterRef: new}}`)
		Expect(s.restore("--assign-tenant", s.tenant)).To(ContainSubstring("carts differs from the one in the backup, and is left as it is"))
		Expect(secretOf(s.tenant, "checkout-credentials", "password")).To(Equal("first"))
		expectPrefixToBeTheTenants()
	})

	It("keeps the order of age, puts up with a fault that the backup had, and fails on a new one", func() {
		plane.MustApply(s.namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineTopic,
			metadata: {name: a-younger, annotations: {moving: its cluster is missing}}, spec: {clusterRef: typo}}`)
		Eventually(Live(plane.Cluster, Named[streamlinev1.StreamlineTopic](s.namespace, "a-younger"))).Should(HaveCondition("Reconciling", true))
		s.file = filepath.Join(GinkgoT().TempDir(), "second.json.gz")
		Expect(s.backUp()).To(ContainSubstring("Secrets and ConfigMaps: 8"), "a restored namespace is backed up whole")
		deleteNamespaces(s.namespace)
		Expect(s.restore()).To(MatchRegexp(`(?s)Restored StreamlineTopic \S+/placed.*Restored StreamlineTopic \S+/a-younger.*a-younger was not Ready in the backup either`))
		expectRecords()

		plane.Edit(s.cluster(), `metadata: {annotations: {moving: a volume is empty}}`)
		Eventually(Live(plane.Cluster, s.cluster())).ShouldNot(BeReady())
		Expect(interrupt("StreamlineCluster", "restore", "-f", s.file)).To(ContainSubstring("every object is restored, but the restore gave up waiting for StreamlineCluster %s/events: a volume is empty", s.namespace))
	})

	It("opens a file of format 1", func() {
		old := site{namespace: "shop", tenant: "billing", file: compressed(File("tests/backup/testdata/format-1.json"))}
		DeferCleanup(deleteNamespaces, old.namespace, old.tenant)
		for _, handle := range []string{"snapshot-0", "snapshot-1", "snapshot-2"} {
			Expect(os.Link(driver.SnapshotPath(*contentsOf(s.namespace)[0].Status.SnapshotHandle), driver.SnapshotPath(handle))).To(Succeed())
			DeferCleanup(os.Remove, driver.SnapshotPath(handle))
		}
		Expect(old.restore()).To(ContainSubstring("resources: 5, Secrets and ConfigMaps: 8, volumes: 3, tenants: 1"))
		Expect(os.ReadFile(old.records("data-events-1"))).To(HavePrefix("records of"))
		Expect(secretOf(old.tenant, "checkout-credentials", "password")).To(Equal("first"))
		Expect(Fetch(plane.Cluster, old.cluster()).Status.KeptTopics).To(ConsistOf("old"))
	})
})
