//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kgo"
)

var _ = Describe("Kafka's sync of each write", Label("kafka", "bench"), func() {
	const turns, turn = 5, time.Second

	// rate returns the records of 1 KiB that are acknowledged in a second, to a producer that waits for each batch.
	rate := func(a app, topic string, batch int) (perSecond float64) {
		GinkgoHelper()
		Expect(a.use(func(ctx context.Context, c *kgo.Client) error {
			send := func() error {
				records := make([]*kgo.Record, batch)
				for i := range records {
					records[i] = &kgo.Record{Topic: topic, Value: make([]byte, 1024)}
				}
				return c.ProduceSync(ctx, records...).FirstErr()
			}
			sent, err, start := 0, send(), time.Now() // The first batch also opens the connections.
			for ; err == nil && time.Since(start) < turn; sent += batch {
				err = send()
			}
			perSecond = float64(sent) / time.Since(start).Seconds()
			return err
		}, kgo.ProducerBatchCompression(kgo.NoCompression()))).To(Succeed())
		return perSecond
	}

	It("is measured beside a topic that leaves it to the kernel", func() {
		k := newKafka("synced")
		DeferCleanup(func() { cluster.Remove(k.resource()) })
		k.create(`engine: Kafka, image: "` + kafkaImage + `", logLevel: warn, resources: {requests: {cpu: 50m}, limits: {memory: 1Gi}}`)
		k.awaitRunning(3)
		k.readyTopic("synced", "partitions: 1")
		k.readyTopic("unsynced", fmt.Sprintf(`partitions: 1, config: {custom: {flush.messages: "%d"}}`, int64(math.MaxInt64)))
		for _, batch := range []int{1, 100} {
			rates := map[string][]float64{}
			for range turns {
				for _, topic := range []string{"unsynced", "synced"} {
					rates[topic] = append(rates[topic], rate(k.anonymous(), topic, batch))
				}
			}
			median := func(topic string) float64 { return slices.Sorted(slices.Values(rates[topic]))[turns/2] }
			Expect(median("synced")).To(BeNumerically(">", 0))
			AddReportEntry(fmt.Sprint("batches of ", batch), fmt.Sprintf("%.0f records a second synced, %.0f unsynced, ratio %.2f",
				median("synced"), median("unsynced"), median("synced")/median("unsynced")))
		}
	})
})
