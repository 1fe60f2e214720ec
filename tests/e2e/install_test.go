//go:build e2e

package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

func inDist(name string) string { return filepath.Join(os.Getenv("E2E_DIST"), name) }

// released returns the content of a file from "make dist".
func released(name string) string {
	GinkgoHelper()
	content, err := os.ReadFile(inDist(name))
	Expect(err).NotTo(HaveOccurred())
	return string(content)
}

func releasedChart(name string) string {
	GinkgoHelper()
	paths, err := filepath.Glob(inDist(name + "-[0-9]*.tgz"))
	Expect(paths, err).To(HaveLen(1))
	return paths[0]
}

var _ = It("A release has a checksum for each of its files, and lists its own image", func() {
	files, err := os.ReadDir(inDist(""))
	Expect(files, err).To(HaveLen(8))
	var sums []string
	for _, file := range files {
		if file.Name() != "checksums.txt" {
			sums = append(sums, fmt.Sprintf("%x  %s", sha256.Sum256([]byte(released(file.Name()))), file.Name()))
		}
	}
	Expect(strings.Split(strings.TrimSpace(released("checksums.txt")), "\n")).To(ConsistOf(sums))
	Expect(strings.Fields(released("images.txt"))).To(ContainElement(os.Getenv("E2E_IMAGE")))
})

// These take the install that the other specs share away, and put it back at the end.
var _ = Describe("The Platform goes Ready", Ordered, ContinueOnFailure, func() {
	uninstall := func() {
		GinkgoHelper()
		output, err := cluster.Kingpost("uninstall")
		Expect(err).NotTo(HaveOccurred(), output)
	}
	expectImage := func(namespace, image string) {
		GinkgoHelper()
		images := kubectl("get", "deployments", "-n", namespace, "-l", "app.kubernetes.io/name=kingpost", "-o", "jsonpath={..image}")
		Expect(strings.Fields(images)).To(And(HaveLen(1+len(Names)), HaveEach(image)))
	}

	BeforeEach(uninstall)
	// An AfterAll would run before the last spec's own clean-up, which would then take parts of the shared install away.
	BeforeAll(func() {
		DeferCleanup(func() {
			uninstall()
			Expect(cluster.Kingpost("install")).To(ContainSubstring("The manager is running"))
			cluster.MustApply("", File("config/samples/platform.yaml"))
			expectWaitToMeanRolledOut()
		})
	})

	It("from the charts, which upgrade, and go without stranding a topic or a user", func() {
		namespace, next := cluster.NewNamespace(), os.Getenv("E2E_NEXT_IMAGE")
		helm := func(args ...string) string {
			GinkgoHelper()
			return cluster.MustHelm(append(args, "--namespace", namespace, "--wait", "--timeout=3m")...)
		}
		DeferCleanup(func() { helm("uninstall", "platform", "manager", "--ignore-not-found") })
		helm("install", "manager", releasedChart("kingpost"))
		helm("install", "platform", releasedChart("kingpost-platform"))
		if strings.HasPrefix(cluster.MustHelm("version", "--short"), "v3.") {
			kubectl("wait", "platform/default", "--for=condition=Ready", "--timeout=3m")
		}
		Expect(Fetch(cluster, Platform())).To(BeReady())
		expectImage(namespace, os.Getenv("E2E_IMAGE"))

		tenant := cluster.NewNamespace()
		DeferCleanup(discard, tenant)
		newStream(tenant)
		work := func() string {
			return kubectl("get", "-n", tenant, "streamlineclusters,pods,pvc", "-o",
				"jsonpath={range .items[*]}{.kind} {.metadata.uid} {.metadata.deletionTimestamp} {.status.containerStatuses[*].restartCount} {.status.initContainerStatuses[*].restartCount};{end}")
		}
		before := work()

		By("upgrading, and waiting as the chart's notes say")
		notes := helm("upgrade", "manager", releasedChart("kingpost"), "--set", "image.tag="+next[strings.LastIndex(next, ":")+1:])
		for line := range strings.Lines(notes) {
			if args, ok := strings.CutPrefix(line, "  kubectl "); ok {
				kubectl(strings.Fields(strings.ReplaceAll(args, "'", ""))...)
			}
		}
		expectImage(namespace, next)

		By("uninstalling the manager first, which is the harder order")
		finalizers := []string{"get", "-n", tenant, "streamlinetopics,streamlineusers", "-o", "jsonpath={..finalizers[*]}"}
		Expect(strings.Fields(kubectl(finalizers...))).To(HaveLen(2))
		helm("uninstall", "manager")
		Expect(kubectl(finalizers...)).To(BeEmpty())
		Expect(Fetch(cluster, Platform())).To(BeStalled("uninstalled"))
		Expect(kubectl("get", "clusterroles,clusterrolebindings", "-o", "name")).NotTo(ContainSubstring("kingpost"))
		Eventually(kubectl).WithArguments("get", "-n", namespace, "all,networkpolicies,leases,roles,rolebindings", "-o", "name").Should(BeEmpty())
		kubectl("delete", "-n", tenant, "streamlinetopics,streamlineusers", "--all", "--timeout=30s")
		helm("uninstall", "platform")
		Expect(work()).To(Equal(before))
	})

	It("from install.yaml, with crds.yaml applied before it", Label("long"), func() {
		kubectl("apply", "-f", inDist("crds.yaml"), "-f", inDist("install.yaml"))
		kubectl("wait", "crd/platforms.platform.kingpost.io", "--for=condition=Established")
		cluster.MustApply("", File("config/samples/platform.yaml"))
		expectWaitToMeanRolledOut()
		expectImage(home, os.Getenv("E2E_IMAGE"))
	})

	It("from exactly the permissions and the Deployment that the CSV declares", func() {
		bundle := FromBundle(home, os.Getenv("E2E_IMAGE"))
		for _, obj := range bundle {
			cluster.MustApply("", JSON(obj))
			DeferCleanup(func() { Expect(client.IgnoreNotFound(cluster.Delete(ctx, obj))).To(Succeed()) })
		}
		kubectl("wait", "crd/platforms.platform.kingpost.io", "--for=condition=Established")
		cluster.MustApply("", File("config/samples/platform.yaml"))
		expectWaitToMeanRolledOut()
		expectImage(home, os.Getenv("E2E_IMAGE"))

		By("clearing up after OLM, which removes only the manager")
		output, err := cluster.Kingpost("uninstall")
		Expect(err).To(HaveOccurred())
		Expect(output).To(ContainSubstring("the manager belongs to OLM"))
		cluster.Remove(controller("operator"))
		uninstall()
		Expect(pods(home, "name", "kingpost")()).To(BeEmpty())
	})
})
