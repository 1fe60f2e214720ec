//go:build e2e

package e2e

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var (
	soakRounds = flag.Int("rounds", 0, "rounds of the soak; 0 runs each kind of fault once")
	soakSeed   = flag.Uint64("seed", 1, "picks the soak's faults and edits")
)

// soak is Kingpost with two replicas of each process, behind a fault proxy, and the users' work that it must not lose.
type soak struct {
	*rand.Rand
	*workloads
	slowest map[string]time.Duration
}

// timed keeps the longest that a kind of recovery has taken, for the report.
func (s soak) timed(kind string, recovery func()) {
	start := time.Now()
	recovery()
	s.slowest[kind] = max(s.slowest[kind], time.Since(start).Round(time.Second))
}

type fault struct {
	name string
	// cause makes the trouble, has the users work meanwhile, and returns once the trouble has ended.
	cause func(s soak, work func())
	// stopsRouter is set if the fault can take the router's only pod, or the way to it.
	stopsRouter bool
}

var (
	faults = []fault{
		{"kill", soak.kill, false},
		{"cut off", soak.cutOff, false},
		{"errors", soak.answerWithErrors, false},
		{"delete", soak.deleteManaged, true},
	}
	// slowFaults stop brokers, which take most of such a round to start again.
	slowFaults = []fault{
		{"restore", soak.restoreFromBackup, true},
		{"lost zone", soak.loseZone, true},
	}
)

var _ = Describe("Under faults", Label("soak"), func() {
	var s soak
	JustAfterEach(func() {
		if s.workloads != nil {
			s.explain()
		}
	})

	DescribeTable("the platform converges after each round, and loses no volume, topic, record, password or key", func(brokers int, faults []fault) {
		s = soak{Rand: rand.New(rand.NewPCG(*soakSeed, 0)), slowest: map[string]time.Duration{}}
		putBehindProxy()
		s.workloads = newWorkloads(brokers)
		s.settle()

		var remaining []int
		outages := map[int]map[string]int{}
		for round := 1; round <= cmp.Or(*soakRounds, len(faults)); round++ {
			if len(remaining) == 0 {
				remaining = s.Perm(len(faults))
			}
			next := faults[remaining[0]]
			remaining = remaining[1:]
			if unanswered := s.play(round, next); len(unanswered) > 0 && !next.stopsRouter {
				outages[round] = unanswered
			}
		}
		for prefix, traffic := range s.traffic {
			traffic.expectNoLoss(s.apps[prefix])
		}
		AddReportEntry("prompts", s.clients.String())
		AddReportEntry("slowest from a fault's end to its checks' end", s.slowest)
		Expect(outages).To(BeEmpty(), "unanswered prompts by round, although a router keeps serving while Kingpost is down")
	},
		Entry("on one node", 1, faults),
		Entry("on three zones", Label("zones", "long"), 3, slices.Concat(faults, slowFaults)),
	)
})

// play runs one round, with the router's clients sending all through it. It returns why prompts had no answer.
func (s soak) play(round int, f fault) (unanswered map[string]int) {
	By(fmt.Sprintf("round %d of seed %d: %s", round, *soakSeed, f.name))
	failed := s.failedWrites()
	unanswered = s.clients.during(func() {
		forgetRestarts()
		f.cause(s, func() { s.work(round, s.Rand) })
		s.timed(f.name, s.settle)
	})
	if n := s.failedWrites() - failed; n > 0 {
		By(fmt.Sprintf("%d of the producers' writes failed in this round", n))
	}
	return unanswered
}
