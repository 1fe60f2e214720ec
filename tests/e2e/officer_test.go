//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Traefik Officer", func() {
	It("counts each request through a Traefik that came later, in both log formats and across a new Traefik pod", func() {
		measured := Named[officerv1.UrlPerformance]("shop", "storefront")
		metrics := get(home, "kingpost-traefik-officer", "traffic", "/metrics")
		counts := func() ([]string, error) {
			page, err := metrics()
			var series []string
			for line := range strings.Lines(page) {
				if strings.HasPrefix(line, "traefik_officer_requests_total") {
					series = append(series, strings.TrimSpace(line))
				}
			}
			return series, err
		}
		series := func(code, count int) string {
			return fmt.Sprintf(`traefik_officer_requests_total{app="storefront",ingress="storefront",namespace="shop",request_method="GET",response_code="%d",target_kind="Ingress"} %d`, code, count)
		}
		runTraefikAndSend := func(manifest string, found, missing int) {
			cluster.MustApply("", manifest)
			kubectl("-n", "traefik", "rollout", "status", "deployment/traefik", "--timeout=3m")
			Eventually(pods("traefik", "name", "traefik")).Should(HaveLen(1))
			Eventually(get("traefik", "traefik", "web", "/health")).Should(Equal("ok\n"))
			for range found {
				Expect(get("traefik", "traefik", "web", "/catalog")()).To(ContainSubstring("kingposts"))
			}
			for range missing {
				page, _ := get("traefik", "traefik", "web", "/nothing")()
				Expect(page).To(ContainSubstring("The requested URL was not found"))
			}
		}

		cluster.MustApply("", File("hack/demo/shop.yaml"))
		cluster.MustApply("shop", File("config/samples/urlperformance.yaml"))
		Eventually(Live(cluster, measured)).Should(And(BeInPhase("Active"), HaveCondition("ReadingLogs", false, "namespace traefik")))

		// The requests do not wait for the officer to find the pod.
		traefik := File("hack/demo/traefik.yaml")
		runTraefikAndSend(traefik, 30, 5)
		Eventually(counts).Should(ConsistOf(series(200, 30), series(404, 5)))
		Eventually(Live(cluster, measured)).Should(HaveCondition("ReadingLogs", true))
		Eventually(Live(cluster, Platform())).Should(HaveCondition("TraefikOfficerSourcesFound", true))

		runTraefikAndSend(strings.Replace(traefik, "format=json", "format=common", 1), 12, 3)
		Eventually(counts).Should(ConsistOf(series(200, 42), series(404, 8)))
		Consistently(counts, "3s").Should(ConsistOf(series(200, 42), series(404, 8)))
		Expect(metrics()).NotTo(ContainSubstring("malformed"))

		cluster.Remove(measured)
		Eventually(counts).Should(BeEmpty())
	})
})
