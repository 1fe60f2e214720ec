//go:build e2e

package e2e

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// Each spec writes 20 MB or more to Traefik's log, so that the kubelet rotates it.
var _ = Describe("Traefik Officer, on a busy Traefik's pod,", Label("workloads", "officer", "long"), func() {
	var (
		busy, bystander shop
		query           prometheus
	)
	BeforeEach(func() {
		DeferCleanup(resetPlatform)
		runTraefik("traefik", asInTheDemo)
		busy, bystander = newShop("", "web"), newShop("", "web")
		query = scrapeOfficerPods("2s", nil)
		bystander.visit("traefik")
		Eventually(query.value(`sum(traefik_officer_log_lines_total{outcome="unmeasured"})`)).Should(BeNumerically(">", 0))
	})
	// send has both shops' clients send while change runs. It expects every request to be counted or reported lost.
	send := func(change func()) (bystanders int) {
		GinkgoHelper()
		lostBefore, err := query.value(lostBy("traefik"))()
		Expect(err).NotTo(HaveOccurred())
		long, short := busy.url("traefik", "web/RANDOM"), bystander.url("traefik", "web")
		var sent int
		bystanders = bystander.load(1, "14ms", []string{short}, func() {
			sent = busy.load(12, "14ms", []string{long}, change)[long]
			time.Sleep(time.Second)
		})[short]
		accounted := fmt.Sprintf("%s + %s + %s - %v", busy.counted("web"), bystander.counted("web"), lostBy("traefik"), lostBefore)
		DeferCleanup(func() {
			for _, q := range []string{busy.counted("web"), bystander.counted("web"), lostBy("traefik"), "sum(traefik_officer_requests_lost_total)"} {
				value, _ := query.value(q)()
				AddReportEntry(q, value)
			}
		})
		Eventually(query.value(accounted), "4m").Should(BeEquivalentTo(sent + bystanders))
		return bystanders
	}
	hundred := func(format string) (list []string) {
		for i := range 100 {
			list = append(list, fmt.Sprintf(format, i))
		}
		return list
	}

	It("keeps up with a hundred unanchored rules on long paths", func() {
		busy.setRules("ignoredPathsRegex: " + JSON(hundred(`(?i).*/static%d/.*`)))
		sent := send(func() { time.Sleep(30 * time.Second) })
		Expect(query.value(bystander.counted("web"))()).To(BeEquivalentTo(sent))
		Expect(query.value("sum(traefik_officer_requests_lost_total)")()).To(BeZero())
	})

	It("lets a namespace pay alone for rules that no table can hold", func() {
		busy.setRules("ignoredPathsRegex: " + JSON(hundred(`(?i)e.{20}x/static%d/`)))
		sent := send(func() { time.Sleep(30 * time.Second) })
		Expect(query.value(bystander.counted("web"))()).To(BeEquivalentTo(sent))
		Expect(Fetch(cluster, busy.measured())).To(And(BeReady(), HaveCondition("RulesKeepUp", false, "too slow")))
		Expect(Fetch(cluster, bystander.measured())).To(HaveCondition("RulesKeepUp", true))
	})

	It("counts what the kubelet rotates away while there is no officer as lost", func() {
		send(func() {
			time.Sleep(3 * time.Second)
			setOfficer("replicas: 0")
			time.Sleep(25 * time.Second)
			setOfficer("replicas: 1")
			time.Sleep(5 * time.Second)
		})
		Expect(query.value(lostBy("traefik"))()).To(BeNumerically(">", 1000))
	})
})
