//go:build integration

package backup

import (
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"

	"kingpost.io/kingpost/apis/common"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A backup", Ordered, func() {
	var s site
	BeforeAll(func() { s = newSite() })
	BeforeEach(func() { s.file = filepath.Join(GinkgoT().TempDir(), "backup.json.gz") })
	brokers := func() (*appsv1.StatefulSet, error) {
		return Live(plane.Cluster, Named[appsv1.StatefulSet](s.namespace, "events"))()
	}
	expectNoTrace := func() {
		GinkgoHelper()
		Expect(os.ReadDir(filepath.Dir(s.file))).To(BeEmpty())
		Eventually(contentsOf).WithArguments(s.namespace).Should(BeEmpty())
		Expect(brokers()).To(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(2))))
		Expect(Fetch(plane.Cluster, s.cluster()).Annotations).NotTo(Or(HaveKey(common.PausedAnnotation), HaveKey(common.StoppedAnnotation)))
	}

	It("refuses what cannot work before it writes anything", func() {
		Expect(refuse("backup", "-n", s.namespace)).To(ContainSubstring("--output: name a file"))
		Expect(refuse("backup", "-n", s.namespace, "-o", s.file+"/absent/file")).To(ContainSubstring("no such file or directory"))
		Expect(refuse("backup", "-n", s.namespace, "-o", plane.Kubeconfig)).To(ContainSubstring("already exists"))
		Expect(refuse("backup", "-n", "absent", "-o", s.file)).To(ContainSubstring("the namespace absent does not exist"))
		Expect(refuse("backup", "-n", "default", "-o", s.file)).To(ContainSubstring("has no resource and no claim"))
		Expect(refuse(s.backupArgs("--cold", "--snapshot-class", "fast")...)).To(ContainSubstring(`--snapshot-class is "fast", but its driver "copy.csi.test" has only the classes [copied]`))
		expectNoTrace()
	})

	It("tells someone who may not retain snapshots to ask a cluster admin", func() {
		plane.MustApply("", `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get, list]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: reader},
	roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: reader}, subjects: [{kind: User, name: reader}]}`)
		config, err := clientcmd.LoadFromFile(plane.Kubeconfig)
		Expect(err).NotTo(HaveOccurred())
		config.AuthInfos["u"].Impersonate = "reader"
		kubeconfig := filepath.Join(plane.Work, "reader")
		Expect(clientcmd.WriteToFile(*config, kubeconfig)).To(Succeed())
		Eventually(func() string {
			output, _ := plane.Kingpost(s.backupArgs("--kubeconfig", kubeconfig)...)
			return output
		}).Should(ContainSubstring("you may not patch VolumeSnapshotContents, which let a snapshot outlive its namespace; ask a cluster admin"))
		expectNoTrace()
	})

	It("waits while replicas move", func() {
		plane.Edit(s.cluster(), `metadata: {annotations: {moving: 3 replicas are moving}}`)
		Eventually(Live(plane.Cluster, s.cluster())).ShouldNot(BeReady())
		Expect(interrupt("the end", s.backupArgs()...)).To(And(
			ContainSubstring("gave up waiting for the end of a change in StreamlineCluster %s/events: 3 replicas are moving", s.namespace), ContainSubstring("--cold")))
		plane.Edit(s.cluster(), `metadata: {annotations: {moving: null}}`)
		Eventually(Live(plane.Cluster, s.cluster())).Should(BeReady())
	})

	It("fails if a cluster changes between its snapshots", func() {
		_, output, err := plane.KillAfterWrite(func(write string) bool {
			defer GinkgoRecover()
			if strings.HasSuffix(write, "/volumesnapshots") {
				plane.Edit(s.cluster(), `spec: {kafkaPort: 9093}`)
			}
			return true
		}, s.backupArgs()...)
		Expect(err).To(HaveOccurred())
		Expect(output).To(ContainSubstring("while the snapshots were taken, so they may disagree; run the backup again"))
		expectNoTrace()
	})

	It("starts the brokers before the upload ends, and leaves nothing behind when it is interrupted", func() {
		driver.IsSlow.Store(true)
		DeferCleanup(driver.IsSlow.Store, false)
		others, err := driver.Snapshots()
		Expect(err).NotTo(HaveOccurred())
		backup := Run(plane.Command(s.backupArgs("--cold")...))
		Eventually(backup).Should(gbytes.Say(`(?s)Stopping the brokers.*Starting the brokers.*0 of 3 are ready`))
		Eventually(backup.Interrupt()).Should(gexec.Exit(1))
		expectNoTrace()
		Expect(driver.Snapshots()).To(Equal(others))
	})

	Context("with a broker that does not stop", func() {
		BeforeEach(func() {
			plane.MustApply(s.namespace, `{apiVersion: v1, kind: Pod, metadata: {name: events-0, labels: {app: events}}, spec: {
				securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}},
				containers: [{name: kafka, image: kafka, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}`)
			DeferCleanup(remove, Named[corev1.Pod](s.namespace, "events-0"))
		})

		It("starts the others again after the most downtime", func() {
			output, err := plane.Kingpost(s.backupArgs("--cold", "--max-downtime=2s")...)
			Expect(err).To(HaveOccurred())
			Expect(output).To(ContainSubstring("the brokers may be stopped for only 2s"))
			expectNoTrace()
		})

		It("starts the others again when its terminal and the reader of its output are gone", func() {
			backup := plane.Command(s.backupArgs("--cold")...)
			output, err := backup.StdoutPipe()
			Expect(err).NotTo(HaveOccurred())
			Expect(backup.Start()).To(Succeed())
			Eventually(brokers).Should(HaveField("Spec.Replicas", HaveValue(BeZero())))
			Expect(output.Close()).To(Succeed())
			ending := syscall.SIGHUP
			if signal.Ignored(ending) { // Under nohup, the command ignores it too.
				ending = syscall.SIGINT
			}
			Expect(backup.Process.Signal(ending)).To(Succeed())
			Expect(backup.Wait()).To(MatchError("exit status 1"))
			expectNoTrace()
		})
	})

	It("that was killed with the brokers stopped is mended by the next one", func() {
		write, _, _ := plane.KillAfterWrite(func(write string) bool { return !strings.HasSuffix(write, "/volumesnapshots") }, s.backupArgs("--cold")...)
		Expect(write).NotTo(BeEmpty())
		Expect(brokers()).To(HaveField("Spec.Replicas", HaveValue(BeZero())))
		Expect(s.file).NotTo(BeAnExistingFile())

		Expect(s.backUp()).To(And(ContainSubstring("Starting the brokers"), ContainSubstring("of a backup that has not finished")))
		Expect(brokers()).To(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(2))))
		Expect(Fetch(plane.Cluster, s.cluster()).Annotations).To(BeEmpty())
		Eventually(contentsOf).WithArguments(s.namespace).Should(HaveLen(3))
		Expect(os.Stat(s.file)).To(WithTransform(os.FileInfo.Mode, Equal(os.FileMode(0o600))))
	})

	It("keeps the snapshots of earlier backups, and a pause that was there before", func() {
		plane.Edit(s.cluster(), `metadata: {annotations: {kingpost.io/paused: "true"}}`)
		Expect(s.backUp("--cold", "--skip-tenant", s.tenant)).To(And(
			ContainSubstring("tenants: 0"), ContainSubstring("It holds all that the brokers had when they stopped.")))
		Expect(Fetch(plane.Cluster, s.cluster()).Annotations).To(Equal(map[string]string{common.PausedAnnotation: "true"}))
		Expect(brokers()).To(HaveField("Status.ReadyReplicas", BeEquivalentTo(2)))
		Expect(contentsOf(s.namespace)).To(And(HaveLen(6), HaveEach(HaveField("DeletionTimestamp", BeNil()))))
	})

	It("of a tenant says where its records are", func() {
		Expect(succeed("backup", "-n", s.tenant, "-o", s.file)).To(And(
			ContainSubstring("The records on the cluster %s/events are not in this backup.", s.namespace), ContainSubstring("It holds no volume")))
	})
})
