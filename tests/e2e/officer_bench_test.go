//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// officerSum returns the sum of the series on one of the officer's pages whose lines match an expression.
func officerSum(port, series string) (sum float64) {
	GinkgoHelper()
	page, err := get(home, "kingpost-traefik-officer", port, "/metrics")()
	Expect(err).NotTo(HaveOccurred())
	for _, found := range regexp.MustCompile(`(?m)^`+series+`.* (\S+)$`).FindAllStringSubmatch(page, -1) {
		value, err := strconv.ParseFloat(found[1], 64)
		Expect(err).NotTo(HaveOccurred())
		sum += value
	}
	return sum
}

// A rate is held if the writer keeps it up for the whole time, and all but a thousandth of the lines are counted three
// seconds later.
var _ = DescribeTable("Traefik Officer holds a rate of lines from", Label("bench"),
	func(source, destination string, seconds int, rates ...int) {
		DeferCleanup(resetPlatform)
		cluster.MustApply("", File("hack/demo/shop.yaml"))
		cluster.MustApply("shop", File("config/samples/urlperformance.yaml"))
		volume := "emptyDir: {}"
		if strings.HasPrefix(source, "file") {
			newLogClaim()
			volume = "persistentVolumeClaim: {claimName: access}"
		}
		runPod(home, "writer", doubles, `command: [sleep, "3600"], volumeMounts: [{name: logs, mountPath: /logs}]`, `volumes: [{name: logs, `+volume+`}]`)
		DeferCleanup(func() { kubectl("-n", home, "delete", "pod/writer") })
		kubectl("-n", home, "wait", "pod/writer", "--for=condition=Ready", "--timeout=2m")
		setOfficer(`sources: [{name: bench, ` + source + `}]`)
		Eventually(Live(cluster, Named[officerv1.UrlPerformance]("shop", "storefront"))).Should(BeReady())
		environment := []string{"env"}
		if strings.HasPrefix(destination, "https:") {
			secret := Named[corev1.Secret](home, "kingpost-otlp")
			Eventually(Live(cluster, secret)).Should(HaveField("Data", HaveKey("bench.token")))
			data := Fetch(cluster, secret).Data
			environment = append(environment, "CA="+string(data["ca.crt"]), "TOKEN="+string(data["bench.token"]))
		}
		time.Sleep(5 * time.Second) // The new leader opens its logs, and the Service drops the old pod.

		usage := func() (counted, cpuSeconds float64) {
			return officerSum("traffic", "traefik_officer_requests_total"), officerSum("metrics", "process_cpu_seconds_total")
		}
		first, held := 1, 0
		write := func(batches, rate int) string {
			defer func() { first += batches * 512 }()
			return kubectl(slices.Concat([]string{"-n", home, "exec", "writer", "--"}, environment,
				[]string{"/doubles", "write-log", destination, fmt.Sprint(first), fmt.Sprint(batches), fmt.Sprint(rate)})...)
		}
		for _, rate := range rates {
			batches := rate * seconds / 512
			sent := float64(batches * 512)
			countedBefore, cpuBefore := usage()
			output := write(batches, rate)
			time.Sleep(3 * time.Second)
			counted, cpu := usage()
			counted -= countedBefore
			took, err := strconv.ParseFloat(strings.TrimSpace(output), 64)
			Expect(err).NotTo(HaveOccurred())
			AddReportEntry(fmt.Sprint(rate, " lines a second"), fmt.Sprintf("%.0f of %.0f counted, written in %.1f s, with %.1f µs of the officer's CPU each",
				counted, sent, took, 1e6*(cpu-cpuBefore)/counted))
			if took > 1.05*float64(seconds) || counted < 0.999*sent {
				break
			}
			held = rate
		}
		Expect(held).To(BeNumerically(">", 0))
		AddReportEntry("highest rate", held)

		// A loss shows only once a later line has come, so the kubelet must first have rotated the last full file away.
		time.Sleep(12 * time.Second)
		write(1, 512)
		lost := func() float64 { return officerSum("traffic", `traefik_officer_log_lines_lost_total\{source="bench"`) }
		Eventually(func() float64 { return officerSum("traffic", "traefik_officer_requests_total") + lost() }).Should(BeEquivalentTo(first - 1))
		AddReportEntry("lost", lost())
	},
	// The kubelet rotates a log every ten seconds at most, so that run is longer.
	Entry("a pod", `pods: {namespace: `+home+`, selector: app=writer}`, "/proc/1/fd/1", 25, 10_000, 20_000, 40_000, 80_000),
	Entry("a file", `file: {claimName: access, path: access.log}`, "/logs/access.log", 5, 100_000, 200_000, 400_000, 800_000),
	Entry("OTLP", `otlp: {namespace: `+home+`, selector: app=writer}`, "https://kingpost-traefik-officer."+home+".svc:4318/v1/logs", 10,
		10_000, 20_000, 40_000, 80_000, 160_000, 320_000),
)
