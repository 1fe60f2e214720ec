//go:build integration

package lifecycle

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var stride = flag.Int("stride", 6, `1 tries a death after every write, and every round of edits, as "make soak" does`)

// randomSpec returns a Platform's spec. Only a wild one may be bad or Unmanaged, and so depend on what went before.
func randomSpec(r *rand.Rand, wild bool) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	maybe := func(choices ...string) string { return pick("", pick(choices...)+", ") }
	orBad := func(good, bad string) string {
		if wild && r.IntN(5) == 0 {
			return bad
		}
		return good
	}
	var blocks strings.Builder
	for _, name := range []string{"router", "traefikOfficer", "streamline"} {
		block := maybe("replicas: 0", "replicas: 2", "replicas: 3") + maybe("logLevel: debug", "logLevel: warn") + maybe("resources: {limits: {memory: 1Gi}}") +
			maybe("scheduling: {nodeSelector: {}}", "scheduling: {tolerations: [{operator: Exists}]}") +
			orBad(maybe(
				`patches: [{target: {kind: Service}, patch: "[{op: add, path: /metadata/labels/patched, value: here}]"}]`,
				`patches: [{target: {kind: NetworkPolicy}, patch: "[{op: remove, path: /spec/ingress}]"}]`,
			), pick(`patches: [{patch: "a: [b"}], `, `patches: [{target: {kind: Deployment}, patch: "[{op: add, path: /spec/minReadySeconds, value: -1}]"}], `))
		if name == "traefikOfficer" {
			block += maybe("sources: [{name: a, pods: {namespace: default}}]", "sources: [{name: a, pods: {namespace: kube-public}}, {name: b, pods: {namespace: absent}}]")
		}
		if state := orBad(pick("Managed", "Managed", "Managed", "Managed", "Removed", ""), "Unmanaged"); state != "" {
			fmt.Fprintf(&blocks, "%s: {%smanagementState: %s}, ", name, block, state)
		}
	}
	return "{" + maybe("scheduling: {nodeSelector: {pool: infra}}", "scheduling: {priorityClassName: high}") +
		maybe("images: {mirrors: [{source: example.test, mirror: mirror.test}]}", "images: {pullSecrets: [{name: key}]}") +
		maybe(`proxy: {httpsProxy: "http://proxy.test:3128"}`) +
		orBad(maybe(fmt.Sprintf("trustedCABundle: %q", Certificate(pick("a", "b")))), "trustedCABundle: broken, ") +
		orBad(maybe("monitoring: {managementState: Removed}", "monitoring: {interval: 5s, labels: {team: blue}}"), "monitoring: {managementState: Unmanaged}, ") +
		"components: {" + blocks.String() + "}}"
}

var _ = Describe("A manager", func() {
	var m *manager
	BeforeEach(func() {
		h := recordHistory()
		m = startManager()
		DeferCleanup(h.expectReadyNeverRanAhead)
	})
	AfterEach(func() {
		m.stop()
		m = startManager()
		resetCluster()
	})
	// reach asks for a spec, and returns once it is met or the manager has died.
	reach := func(spec string) (died bool) {
		GinkgoHelper()
		ask(spec)
		Eventually(func(g Gomega) {
			if !m.dead.Load() {
				g.Expect(Live(plane.Cluster, Platform())()).To(BeReady())
			}
		}).Should(Succeed(), spec)
		m.dieAfter(0)
		return m.dead.Load()
	}

	It("that dies after any one of its writes, in an install, a change or a removal, leaves its successor to reach the same objects", func() {
		const officer = `traefikOfficer: {managementState: Managed, sources: [{name: a, pods: {namespace: %s}}]}`
		stages := []string{
			fmt.Sprintf(`{components: {router: {managementState: Managed, replicas: 2}, streamline: {managementState: Managed}, `+officer+`}}`, "default"),
			fmt.Sprintf(`{trustedCABundle: %q, components: {router: {managementState: Managed}, streamline: {managementState: Managed, replicas: 2}, `+officer+`}}`,
				Certificate("a"), "kube-public"),
			`{components: {router: {managementState: Removed}}}`,
		}
		var undisturbed []map[string]any
		for _, spec := range stages {
			settle(spec)
			undisturbed = append(undisturbed, snapshot())
		}

		deaths := make([]int, len(stages))
		for writes, died := 1+randomness(0).IntN(*stride), true; died; writes += *stride {
			By(fmt.Sprintf("dying after write %d", writes))
			resetCluster()
			died = false
			r := randomness(writes)
			for i, spec := range stages {
				if m.dieAfter(writes); reach(spec) {
					died = true
					deaths[i]++
					m.stop()
					// With another spec, the successor does not render what was written last, and has to find it all the same.
					if r.IntN(2) == 0 {
						ask([]string{`{}`, randomSpec(r, false)}[r.IntN(2)])
					}
					m = startManager()
					Eventually(Live(plane.Cluster, Platform())).Should(BeReady())
					settle(spec)
				}
				Expect(snapshot()).To(BeComparableTo(undisturbed[i]), "stage %d", i)
			}
		}
		Expect(deaths).To(HaveEach(BeNumerically(">", 20 / *stride)))
		AddReportEntry("Deaths in the install, the change and the removal", deaths)
	})

	It("reaches the objects of a new install after any sequence of edits and deaths", func() {
		for round := range max(12 / *stride, 1) {
			r := randomness(1000 + round)
			final := randomSpec(r, false)
			By(fmt.Sprintf("round %d, to %s", round, final))
			resetCluster()
			settle(final)
			fresh := snapshot()

			for range 8 {
				m.dieAfter(r.IntN(60))
				ask(randomSpec(r, true))
				time.Sleep(time.Duration(r.IntN(300)) * time.Millisecond) // Most edits land in the middle of the work on the last.
				if m.dieAfter(0); m.dead.Load() {
					m.stop()
					m = startManager()
				}
			}
			settle(final)
			Expect(snapshot()).To(BeComparableTo(fresh))
		}
	})
})
