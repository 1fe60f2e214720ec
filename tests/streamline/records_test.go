//go:build integration

package streamline

import (
	"context"
	"hash/crc32"
	"strconv"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A client", func() {
	var b *broker
	BeforeEach(func() {
		b = readyBroker(defaultBuild, "")
		b.readyTopic("log", "partitions: 2")
	})

	It("reads each record once and in order, from any offset, after a clean stop and after a kill", func() {
		Expect(b.anonymous().write("log", numbered(0, 50))).To(Succeed())
		for i, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
			b.Restart(signal)
			Eventually(b.anonymous().logIn).Should(Succeed())
			Expect(b.anonymous().write("log", numbered(50*(i+1), 50*(i+2)))).To(Succeed())
		}
		for _, offset := range []int{0, 1, 49, 50, 73, 99, 149} {
			Expect(b.anonymous().read("log", int64(offset), 150-offset)).To(Equal(numbered(offset, 150)))
		}
	})

	It("that outlives the broker's restart is not taken for a new one", func() {
		send := func(c *kgo.Client, values []string) {
			for _, value := range values {
				Expect(c.ProduceSync(ctx, &kgo.Record{Topic: "log", Value: []byte(value)}).FirstErr()).To(Succeed())
			}
		}
		options := []kgo.Opt{kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.RecordRetries(20), kgo.RequestRetries(20)}
		older, newer := b.anonymous().connect(options...), b.anonymous().connect(options...)
		defer older.Close()
		defer newer.Close()
		send(older, numbered(0, 2))
		b.Restart(syscall.SIGINT)
		Eventually(b.anonymous().logIn).Should(Succeed())
		send(newer, numbered(2, 7))
		send(older, numbered(7, 11))
		send(newer, numbered(11, 12))
		Expect(b.anonymous().read("log", 0, 12)).To(Equal(numbered(0, 12)))
	})

	It("that raises its own epoch, and so numbers its batches anew, loses none", func() {
		for epoch := range int16(3) {
			record := kmsg.Record{Length: 7, Value: []byte(strconv.Itoa(int(epoch)))}
			batch := kmsg.RecordBatch{Length: 57, Magic: 2, PartitionLeaderEpoch: -1, ProducerID: 1 << 40, ProducerEpoch: epoch, NumRecords: 1, Records: record.AppendTo(nil)}
			batch.CRC = int32(crc32.Checksum(batch.AppendTo(nil)[21:], crc32.MakeTable(crc32.Castagnoli)))
			Expect(b.anonymous().ask(&kmsg.ProduceRequest{Acks: -1, Topics: []kmsg.ProduceRequestTopic{{
				Topic: "log", Partitions: []kmsg.ProduceRequestTopicPartition{{Records: batch.AppendTo(nil)}},
			}}})).To(HaveField("Topics", ConsistOf(HaveField("Partitions", ConsistOf(HaveField("ErrorCode", BeZero()))))))
		}
		Expect(b.anonymous().read("log", 0, 3)).To(Equal(numbered(0, 3)))
	})

	It("catches up with a backlog that is larger than any one answer", func() {
		const partitions, batches = 30, 5
		b.readyTopic("wide", "partitions: 30")
		c := b.anonymous().connect(kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerBatchCompression(kgo.NoCompression()))
		defer c.Close()
		for i := range int32(partitions * batches) {
			Expect(c.ProduceSync(ctx, &kgo.Record{Topic: "wide", Partition: i % partitions, Value: make([]byte, 950_000)}).FirstErr()).To(Succeed())
		}
		c.AddConsumeTopics("wide")
		limited, cancel := context.WithTimeout(ctx, 3*clientTimeout)
		defer cancel()
		for read := 0; read < partitions*batches; {
			fetches := c.PollFetches(limited)
			Expect(fetches.Err()).To(Succeed())
			read += fetches.NumRecords()
		}
	})

	It("resumes in its group where it had stopped", func() {
		for round := range 2 {
			Expect(b.anonymous().write("log", numbered(10*round, 10*round+10))).To(Succeed())
			member := b.anonymous().connect(kgo.ConsumerGroup("readers"), kgo.ConsumeTopics("log"), kgo.Balancers(kgo.RangeBalancer()), kgo.DisableAutoCommit())
			Expect(poll(member, int64(10*round), 10)).To(Equal(numbered(10*round, 10*round+10)))
			Expect(member.CommitUncommittedOffsets(ctx)).To(Succeed())
			member.Close()
		}
	})

	It("may pipeline, ask for no answer, and send more than the broker takes at once", func() {
		Expect(b.anonymous().write("log", numbered(0, 2000), kgo.DisableIdempotentWrite(), kgo.MaxProduceRequestsInflightPerBroker(20), kgo.ProducerBatchMaxBytes(512))).To(Succeed())
		Expect(b.anonymous().write("log", numbered(2000, 2010), kgo.DisableIdempotentWrite(), kgo.RequiredAcks(kgo.NoAck()))).To(Succeed())
		Expect(b.anonymous().read("log", 0, 2010)).To(Equal(numbered(0, 2010)))

		large := strings.Repeat("x", 900_000)
		both := b.anonymous().connect(kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerBatchCompression(kgo.NoCompression()), kgo.ManualFlushing())
		defer both.Close()
		results := kgo.AbortingFirstErrPromise(both)
		for partition := range int32(2) {
			both.Produce(ctx, &kgo.Record{Topic: "log", Partition: partition, Value: []byte(large)}, results.Promise())
		}
		Expect(both.Flush(ctx)).To(Succeed())
		Expect(results.Err()).To(Succeed())
		Expect(b.anonymous().read("log", 2010, 1)).To(HaveExactElements(HaveLen(len(large))))
		Expect(b.anonymous().write("log", []string{large + large}, kgo.ProducerBatchMaxBytes(4<<20))).To(MatchError(kerr.MessageTooLarge))
	})

	It("waits for records without spinning", func() {
		waiting := b.anonymous().connect(kgo.ConsumeTopics("log"), kgo.FetchMaxWait(clientTimeout))
		defer waiting.Close()
		Eventually(b.calls).WithArguments("Fetch").Should(BeNumerically(">", 0))
		Consistently(b.calls).WithArguments("Fetch").Should(BeNumerically("<", 4))
		Expect(b.anonymous().write("log", []string{"news"})).To(Succeed())
		Expect(poll(waiting, 0, 1)).To(ConsistOf("news"))
	})

	It("creates a topic by asking for it only while the cluster allows that", func() {
		ask := func(name string) (map[string]int, error) {
			Expect(b.anonymous().ask(&kmsg.MetadataRequest{Topics: []kmsg.MetadataRequestTopic{{Topic: &name}}, AllowAutoTopicCreation: true})).NotTo(BeNil())
			return b.anonymous().partitions()
		}
		Expect(ask("first")).To(HaveKey("first"))
		cluster.Edit(b.resource, `spec: {autoCreateTopics: false}`)
		Eventually(b.Live).Should(BeReady())
		Expect(ask("second")).NotTo(HaveKey("second"))
	})
})
