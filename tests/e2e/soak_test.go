//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"time"

	. "github.com/onsi/ginkgo/v2"
)

var (
	soakRounds  = flag.Int("rounds", len(faults), "rounds of the soak; each few have every kind of fault once")
	soakSeed    = flag.Uint64("seed", 1, "picks the soak's faults and edits")
	soakBrokers = flag.Int("brokers", 1, "Kafka brokers in the soak, and in the tests of tenants")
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

// A fault makes its trouble, has the users work meanwhile, and returns once the trouble has ended.
var faults = []struct {
	name  string
	cause func(s soak, work func())
}{
	{"kill", soak.kill},
	{"cut off", soak.cutOff},
	{"errors", soak.answerWithErrors},
	{"delete", soak.deleteManaged},
	{"restore", soak.restoreFromBackup},
}

var _ = Describe("Under faults", Label("soak"), func() {
	s := soak{slowest: map[string]time.Duration{}}
	JustAfterEach(func() {
		if s.workloads != nil {
			s.kafka.explain()
		}
	})

	It("the platform converges after each round, and loses no volume, Secret, topic or record", func() {
		s.Rand = rand.New(rand.NewPCG(*soakSeed, 0))
		putBehindProxy()
		s.workloads = newWorkloads(*soakBrokers)
		s.settle()

		var remaining []int
		for round := 1; round <= *soakRounds; round++ {
			if len(remaining) == 0 {
				remaining = s.Perm(len(faults))
			}
			fault := faults[remaining[0]]
			remaining = remaining[1:]
			By(fmt.Sprintf("round %d of seed %d: %s", round, *soakSeed, fault.name))
			forgetRestarts()
			failed := s.traffic.failed()
			fault.cause(s, func() { s.work(round, s.Rand) })
			s.timed(fault.name, s.settle)
			if n := s.traffic.failed() - failed; n > 0 {
				By(fmt.Sprintf("%d of the producer's writes failed in this round", n))
			}
		}
		s.traffic.expectNoLoss(s.apps[s.kafka.name])
		AddReportEntry("slowest from a fault's end to its checks' end", s.slowest)
	})
})
