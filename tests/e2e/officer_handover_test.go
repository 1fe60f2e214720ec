//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// withShell adds a container to the officer's pod from which the officer can be killed.
const withShell = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: kingpost-traefik-officer}, spec: {template: {spec: {shareProcessNamespace: true,
  containers: [{name: controller}, {name: shell, image: '` + doubles + `', command: [sh, -c, 'trap exit TERM; sleep 86400 & wait'],
  securityContext: {runAsUser: 65532, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}}}`

func officerLeader() *corev1.Pod {
	GinkgoHelper()
	name, _, _ := strings.Cut(leaseHolder("traefik-officer"), "_")
	return Named[corev1.Pod](home, name)
}

var _ = It("Traefik Officer counts each request or reports it lost, through every kind of hand-over", Label("officer"), func() {
	const scrapeInterval = 2 * time.Second
	DeferCleanup(func() {
		Expect(cluster.Kingpost("install", "--image", os.Getenv("E2E_IMAGE"))).To(ContainSubstring("The manager is running"))
		resetPlatform()
	})
	traefiks := map[string]string{"pods": "traefik", "file": home, "edge": "pushing"}
	newLogClaim()
	runTraefik(home, writingToClaim)
	runTraefik("traefik", asInTheDemo)
	runTraefik("pushing", pushing)
	query := scrapeOfficerPods(scrapeInterval.String(), nil)
	s := newShop("", "pods", "file", "edge")
	s.visit(home) // A local volume takes the fsGroup of its first pod only.
	setOfficer(`sources: [{name: pods, pods: {namespace: traefik}}, {name: file, file: {claimName: access, path: access.log}}, {name: edge, otlp: {namespace: pushing}}]`)
	Eventually(Live(cluster, s.measured())).Should(HaveCondition("ReadingLogs", false, "source file: no request line has come"))

	var urls []string
	for source, traefik := range traefiks {
		s.visit(traefik)
		urls = append(urls, s.url(traefik, source+"?ms=MS"))
	}
	Eventually(Live(cluster, s.measured())).Should(HaveCondition("ReadingLogs", true))
	Eventually(query.value(`sum(traefik_officer_log_lines_total{source="edge", outcome="unmeasured"})`)).Should(BeNumerically(">", 0))
	// leads waits until a new leader has been scraped, so that the next step starts from a position of its own.
	leads := func(step func()) {
		GinkgoHelper()
		old := officerLeader().Name
		step()
		Eventually(officerLeader).Should(HaveField("Name", Not(BeElementOf(old, ""))))
		Eventually(query.value(fmt.Sprintf(`count(traefik_officer_requests_total{instance=%q, ingress="pods"})`, officerLeader().Name))).Should(BeEquivalentTo(1))
	}
	sent := map[string]int{}
	send := func(steps func()) {
		GinkgoHelper()
		answered := s.load(4, "30ms", urls, func() {
			steps()
			time.Sleep(time.Second)
		})
		for source, traefik := range traefiks {
			sent[source] += answered[s.url(traefik, source+"?ms=MS")]
		}
	}

	send(func() {
		By("upgrading")
		leads(func() {
			Expect(cluster.Kingpost("install", "--image", os.Getenv("E2E_NEXT_IMAGE"))).To(ContainSubstring("The manager is running"))
		})
		By("replacing the only pod")
		// A hand-over loses pushed lines only if a batch comes between the last scrape and the stop.
		for range 5 {
			leads(func() {
				time.Sleep(scrapeInterval / 2)
				cluster.Remove(officerLeader())
			})
			if lost, _ := query.value(lostBy("edge"))(); lost > 0 {
				break
			}
		}
		By("changing the settings")
		leads(func() { setOfficer(fmt.Sprintf(`window: 2m, replicas: 2, patches: [{patch: %q}]`, withShell)) })
	})
	edge := s.counted("edge") + " + " + lostBy("edge")
	Eventually(query.value(edge)).Should(BeEquivalentTo(sent["edge"]))
	Expect(query.value(lostBy("edge"))()).To(BeNumerically(">", 0))
	for _, source := range []string{"pods", "file"} {
		Expect(query.value(s.counted(source))()).To(BeEquivalentTo(sent[source]), source)
		Expect(query.value(lostBy(source))()).To(BeZero(), source)
	}
	Expect(query.value(strings.ReplaceAll(firstBlock("promql", "traefik-officer-sources.md", "## Restarts"), "_total", `_total{ingress="file"}`))()).
		To(BeEquivalentTo(sent["file"]), "the manual's query")

	By("killing the leader")
	send(func() {
		leads(func() {
			time.Sleep(scrapeInterval)
			killed := officerLeader()
			signal(*killed, "KILL")
			cluster.Remove(killed)
		})
	})
	// Each source gets a request every 22.5 ms at most.
	mostRepeated := int((scrapeInterval + time.Second) / (22 * time.Millisecond))
	for source, total := range map[string]string{"pods": s.counted("pods"), "file": s.counted("file"), "edge": edge} {
		Eventually(query.value(total)).Should(BeNumerically(">=", sent[source]), source)
		got, err := query.value(total)()
		Expect(got, err).To(BeNumerically("<=", sent[source]+mostRepeated), source)
		AddReportEntry(source, fmt.Sprintf("%v for %d sent", got, sent[source]))
	}
})
