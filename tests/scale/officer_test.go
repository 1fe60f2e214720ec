//go:build e2e

package scale

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// rankedPaths is the default of collectNTop.
const rankedPaths = 20

// statuses are those that each path answers with. Each has series of its own.
var statuses = []int{200, 404, 500}

// teams is how many namespaces share the targets. One namespace may not have all their paths.
const teams = 20

// fillRankings logs requests for as many paths of each target as get series.
func fillRankings(p *population, namespaces []string, log *os.File) {
	lines := bufio.NewWriter(log)
	for i := range p.size * rankedPaths {
		for _, status := range statuses {
			fmt.Fprintf(lines, `{"RouterName":"%s-%s@kubernetes","RequestMethod":"GET","RequestPath":"/shop/aisle-%c","DownstreamStatus":%d,"Duration":1000}`+"\n",
				namespaces[i/rankedPaths%teams], nameOf(i/rankedPaths), 'a'+i%rankedPaths, status)
		}
	}
	Expect(lines.Flush()).To(Succeed())
}

// overfillRankings logs three times as many paths, which are either slow, failing or busy, so that the rankings of each
// target have no path in common. That is more than the officer keeps.
func overfillRankings(p *population, namespaces []string, log *os.File) {
	lines := bufio.NewWriter(log)
	for i := range p.size * rankedPaths {
		for kind, requests := range map[string][][2]int{
			"slow": {{200, 3e8}, {200, 9e9}}, "failing": {{500, 1e6}, {502, 1e6}, {404, 1e6}}, "busy": {{200, 1e6}, {200, 9e6}, {201, 1e6}, {304, 1e6}},
		} {
			for _, r := range requests {
				fmt.Fprintf(lines, `{"RouterName":"%s-%s@kubernetes","RequestMethod":"GET","RequestPath":"/shop/%s-%c","DownstreamStatus":%d,"Duration":%d}`+"\n",
					namespaces[i/rankedPaths%teams], nameOf(i/rankedPaths), kind, 'a'+i%rankedPaths, r[0], r[1])
			}
		}
	}
	Expect(lines.Flush()).To(Succeed())
}

// scrapePaths returns how many pairs of a path and a status have series.
func scrapePaths(address string) (paths int, err error) {
	response, err := http.Get("http://" + address + "/metrics")
	if err != nil {
		return 0, err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	page := bufio.NewScanner(response.Body)
	for page.Scan() {
		if strings.HasPrefix(page.Text(), "traefik_officer_endpoint_requests_total{") {
			paths++
		}
	}
	return paths, page.Err()
}

var _ = It("UrlPerformances cost the same at ten times their number, and all their series fit in memory", func() {
	folder, address := GinkgoT().TempDir(), FreeAddress()
	log, err := os.Create(filepath.Join(folder, "access.log"))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(log.Close)
	officer := startComponent("traefik-officer", "--traffic-metrics-bind-address", address, "--log-folder", filepath.Dir(folder),
		fmt.Sprintf(`--sources=[{"name": "file", "file": {"claimName": %q, "path": "access.log"}}]`, filepath.Base(folder)))

	namespaces := make([]string, teams)
	for i := range namespaces {
		namespaces[i] = officer.NewNamespace()
	}
	p := &population{process: officer, plural: "UrlPerformances", list: &officerv1.UrlPerformanceList{}}
	p.create = func(name string) {
		namespace := namespaces[p.size%teams]
		p.MustApply(namespace, fmt.Sprintf(`{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: %s},
			spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: shop, port: {number: 80}}}}]}}]}}`, name))
		p.MustApply(namespace, fmt.Sprintf(`{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: %[1]s},
			spec: {targetRef: {name: %[1]s}, ignoredPathsRegex: ['\.(css|js|png)(\?|$)']}}`, name))
	}
	p.measureGrowth(200)
	p.measureRestart()

	fillRankings(p, namespaces, log)
	pairs := p.size * rankedPaths * len(statuses)
	Eventually(scrapePaths, patience, time.Second).WithArguments(address).Should(Equal(pairs))
	p.awaitRest()
	const scrapes = 4 // As many as it serves at once.
	before := p.Usage(p.name).CPU
	var scraping sync.WaitGroup
	for range scrapes {
		scraping.Go(func() {
			defer GinkgoRecover()
			Expect(scrapePaths(address)).To(Equal(pairs))
		})
	}
	scraping.Wait()
	show(fmt.Sprintf("  CPU seconds for a scrape of %d paths", p.size*rankedPaths), "%.2f", (p.Usage(p.name).CPU-before).Seconds()/scrapes)
	p.measurePeak(" with those")

	overfillRankings(p, namespaces, log)
	Eventually(scrapePaths, patience, time.Second).WithArguments(address).Should(BeNumerically(">", pairs))
	p.awaitRest()
	for range scrapes {
		scraping.Go(func() {
			defer GinkgoRecover()
			Expect(scrapePaths(address)).To(BeNumerically(">", pairs))
		})
	}
	scraping.Wait()
	p.measurePeak(" with more paths than it keeps")
})
