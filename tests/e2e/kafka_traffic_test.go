//go:build e2e

package e2e

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kgo"
)

type lane struct {
	topic     string
	partition int32
}

// producer writes numbers with acks=all, to each partition in turn, and remembers those that were acknowledged.
type producer struct {
	lanes []lane
	stop  func()

	mu           sync.Mutex
	sent         int
	acknowledged map[lane][]int
	failures     map[string]int
	// times has when each acknowledgement came.
	times map[lane][]time.Time
	// run sets this producer's records apart from those of earlier ones.
	run string
}

// startProducer takes the number of partitions of each topic.
func startProducer(a app, topics map[string]int32) *producer {
	GinkgoHelper()
	p := &producer{acknowledged: map[lane][]int{}, failures: map[string]int{}, times: map[lane][]time.Time{}, run: rand.Text()[:8] + "-"}
	for topic, partitions := range topics {
		for partition := range partitions {
			p.lanes = append(p.lanes, lane{topic, partition})
		}
	}
	c, err := a.connect()
	Expect(err).NotTo(HaveOccurred())
	life, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		for ticks := time.Tick(50 * time.Millisecond); life.Err() == nil; <-ticks {
			p.send(life, c)
		}
	})
	p.stop = sync.OnceFunc(func() { cancel(); running.Wait(); c.Close() })
	DeferCleanup(p.stop)
	p.awaitProgress()
	return p
}

func (p *producer) send(life context.Context, c *kgo.Client) {
	p.mu.Lock()
	p.sent++
	number := p.sent
	p.mu.Unlock()
	to := p.lanes[number%len(p.lanes)]
	c.Produce(life, &kgo.Record{Topic: to.topic, Partition: to.partition, Value: []byte(p.run + strconv.Itoa(number))}, func(_ *kgo.Record, err error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if err == nil {
			p.acknowledged[to] = append(p.acknowledged[to], number)
			p.times[to] = append(p.times[to], time.Now())
		} else if life.Err() == nil {
			p.failures[err.Error()]++
		}
	})
}

// failed counts the writes that have failed so far.
func (p *producer) failed() (count int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, n := range p.failures {
		count += n
	}
	return count
}

// awaitProgress returns once each partition has acknowledged a record that was sent after the call.
func (p *producer) awaitProgress() {
	GinkgoHelper()
	p.awaitProgressOn("")
}

// awaitProgressOn does so for one topic, or with "" for all.
func (p *producer) awaitProgressOn(topic string) {
	GinkgoHelper()
	p.mu.Lock()
	mark := p.sent
	p.mu.Unlock()
	Eventually(func(g Gomega) {
		p.mu.Lock()
		defer p.mu.Unlock()
		stuck := slices.DeleteFunc(slices.Clone(p.lanes), func(l lane) bool {
			return topic != "" && l.topic != topic || slices.ContainsFunc(p.acknowledged[l], func(number int) bool { return number > mark })
		})
		g.Expect(stuck).To(BeEmpty(), "failures so far: %v", p.failures)
	}).Should(Succeed())
}

// pause is a time in which a partition acknowledged nothing.
type pause struct {
	lane   lane
	from   time.Time
	length time.Duration
}

// pauses returns those that have ended, and lasted at least some time.
func (p *producer) pauses(least time.Duration) (all []pause) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l, times := range p.times {
		for i := 1; i < len(times); i++ {
			if length := times[i].Sub(times[i-1]); length >= least {
				all = append(all, pause{l, times[i-1], length})
			}
		}
	}
	return all
}

// expectNoLoss stops the producer, and reads each acknowledged record back from its partition.
func (p *producer) expectNoLoss(reader app) {
	GinkgoHelper()
	Expect(p.lost(reader)).To(BeEmpty())
}

// lost stops the producer, and counts by topic the acknowledged records that are gone. It reads each partition up to
// its last acknowledged record, or for a minute if that one is gone too.
func (p *producer) lost(reader app) map[string]int {
	GinkgoHelper()
	p.stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	missing, last, from := map[string]lane{}, map[string]bool{}, map[string]map[int32]kgo.Offset{}
	for _, l := range p.lanes {
		if from[l.topic] == nil {
			from[l.topic] = map[int32]kgo.Offset{}
		}
		from[l.topic][l.partition] = kgo.NewOffset().AtStart()
		for _, number := range p.acknowledged[l] {
			missing[p.run+strconv.Itoa(number)] = l
		}
		last[p.run+strconv.Itoa(slices.Max(p.acknowledged[l]))] = true
	}
	AddReportEntry("records", map[string]any{"sent": p.sent, "acknowledged": len(missing), "failed": maps.Clone(p.failures)})
	err := reader.use(func(ctx context.Context, c *kgo.Client) (err error) {
		for len(last) > 0 && err == nil {
			fetches := c.PollFetches(ctx)
			err = fetches.Err()
			fetches.EachRecord(func(r *kgo.Record) {
				if value := string(r.Value); missing[value] == (lane{r.Topic, r.Partition}) {
					delete(missing, value)
					delete(last, value)
				}
			})
		}
		return err
	}, kgo.ConsumePartitions(from))
	lost := map[string]int{}
	for _, l := range missing {
		lost[l.topic]++
	}
	Expect(err).NotTo(HaveOccurred(), "records not read by then: %v", lost)
	return lost
}
