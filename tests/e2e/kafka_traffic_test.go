//go:build e2e

package e2e

import (
	"context"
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
}

// startProducer takes the number of partitions of each topic.
func startProducer(a app, topics map[string]int32) *producer {
	GinkgoHelper()
	p := &producer{acknowledged: map[lane][]int{}, failures: map[string]int{}}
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
	c.Produce(life, &kgo.Record{Topic: to.topic, Partition: to.partition, Value: []byte(strconv.Itoa(number))}, func(_ *kgo.Record, err error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if err == nil {
			p.acknowledged[to] = append(p.acknowledged[to], number)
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
	p.mu.Lock()
	mark := p.sent
	p.mu.Unlock()
	Eventually(func(g Gomega) {
		p.mu.Lock()
		defer p.mu.Unlock()
		stuck := slices.DeleteFunc(slices.Clone(p.lanes), func(l lane) bool {
			return slices.ContainsFunc(p.acknowledged[l], func(number int) bool { return number > mark })
		})
		g.Expect(stuck).To(BeEmpty(), "failures so far: %v", p.failures)
	}).Should(Succeed())
}

// expectNoLoss stops the producer, and reads each acknowledged record back from its partition.
func (p *producer) expectNoLoss(reader app) {
	GinkgoHelper()
	p.stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	missing, from := map[string]lane{}, map[string]map[int32]kgo.Offset{}
	for _, l := range p.lanes {
		if from[l.topic] == nil {
			from[l.topic] = map[int32]kgo.Offset{}
		}
		from[l.topic][l.partition] = kgo.NewOffset().AtStart()
		for _, number := range p.acknowledged[l] {
			missing[strconv.Itoa(number)] = l
		}
	}
	AddReportEntry("records", map[string]any{"sent": p.sent, "acknowledged": len(missing), "failed": maps.Clone(p.failures)})
	err := reader.use(func(ctx context.Context, c *kgo.Client) (err error) {
		for len(missing) > 0 && err == nil {
			fetches := c.PollFetches(ctx)
			err = fetches.Err()
			fetches.EachRecord(func(r *kgo.Record) {
				if missing[string(r.Value)] == (lane{r.Topic, r.Partition}) {
					delete(missing, string(r.Value))
				}
			})
		}
		return err
	}, kgo.ConsumePartitions(from))
	Expect(missing).To(BeEmpty(), "reading ended with: %v", err)
}
