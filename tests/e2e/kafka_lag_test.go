//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/common/model"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components/streamline"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// describeLag declares the specs on the metrics of a running cluster that asks for no login.
func describeLag(k *kafka) {
	It("shows Prometheus the lag that Kafka's tool reports, and alerts on the consumer that has stopped", Label("teams", "lag"), func() {
		alerts := slices.Clone(streamline.Component().Rules)
		for i := range alerts {
			alerts[i].For = "2s"
		}
		query := startPrometheus(controllerMetrics, alerts...)
		// series returns a poll of a query about this cluster, by one label.
		series := func(label model.LabelName, format string) func() (map[string]float64, error) {
			return func() (map[string]float64, error) {
				vector, err := query(fmt.Sprintf(format, `namespace="`+k.namespace+`"`))
				values := map[string]float64{}
				for _, sample := range vector {
					values[string(sample.Metric[label])] = float64(sample.Value)
				}
				return values, err
			}
		}
		soon := func(poll any) AsyncAssertion { return Eventually(poll, time.Minute, time.Second) }
		runPod(k.namespace, "kafka-tools", kafkaImage, `command: [sleep, "3600"]`, "")
		app := k.anonymous()
		k.readyTopic("orders", "")

		By("reading 30 records in a group that then stops, and in one of each protocol that stays")
		for partition := range int32(3) {
			Expect(app.write("orders", partition, numbered(0, 10))).To(Succeed())
		}
		Expect(app.resume("stopped", "orders", 30)).To(HaveLen(30))
		app.joinAndCommit("classic", "orders", 30)
		app.joinAndCommit("modern", "orders", 30, kgo.ServerSideBalancer())
		Expect(ask(app, kmsg.NewPtrListGroupsRequest())).To(HaveField("Groups", ContainElements(
			And(HaveField("Group", "classic"), HaveField("GroupType", "classic")),
			And(HaveField("Group", "modern"), HaveField("GroupType", "consumer")))))
		soon(series("group", `kingpost_kafka_group_members{%s}`)).Should(Equal(map[string]float64{"stopped": 0, "classic": 1, "modern": 1}))
		soon(series("group", `kingpost_kafka_group_lag_records{%s}`)).Should(Equal(map[string]float64{"stopped": 0, "classic": 0, "modern": 0}))
		written := series("topic", `kingpost_kafka_topic_written_records_total{%s, topic="orders"}`)
		before, err := written()
		Expect(err).NotTo(HaveOccurred())
		Expect(series("group", `ALERTS{%s, group!=""}`)()).To(BeEmpty())

		By("writing more, some in a transaction, of which one group reads a part")
		Expect(app.write("orders", 0, numbered(0, 40))).To(Succeed())
		Expect(app.use(func(ctx context.Context, c *kgo.Client) error {
			return errors.Join(c.BeginTransaction(),
				c.ProduceSync(ctx, &kgo.Record{Topic: "orders", Partition: 1}).FirstErr(), c.EndTransaction(ctx, kgo.TryCommit))
		}, kgo.TransactionalID("checkout"))).To(Succeed())
		app.commit("slow", "orders", 5)
		lag := map[string]float64{"stopped": 42, "classic": 42, "modern": 42, "slow": 45}
		k.awaitTools()
		soon(series("group", `kingpost_kafka_group_lag_records{%s, topic="orders"}`)).Should(Equal(lag))
		Expect(lagByGroup(k.runTools("kafka-consumer-groups.sh --describe --all-groups --bootstrap-server " +
			string(app["bootstrap.servers"])))).To(Equal(lag))
		Expect(written()).To(HaveKeyWithValue("orders", before["orders"]+42))

		By("letting the slow group move on, so that only the stopped one is left with an alert")
		app.commit("slow", "orders", 12)
		soon(series("group", `kingpost_kafka_group_consumed_records_total{%s}`)).Should(HaveKeyWithValue("slow", 7.0))
		soon(series("group", `ALERTS{%s, alertname="StreamlineConsumerStopped", alertstate="firing"}`)).Should(
			Equal(map[string]float64{"stopped": 1}))

		By("finding the disks, and a number for each query of the dashboard")
		Expect(series("part", `kingpost_kafka_usage_complete{%s}`)()).To(Equal(map[string]float64{"records": 1, "disks": 1, "groups": 1}))
		Expect(series("broker", `kingpost_kafka_volume_free_bytes{%s} < kingpost_kafka_volume_size_bytes`)()).To(HaveLen(3))
		stored := 0
		for broker := range int32(3) {
			stored += len(kubectl("exec", "-n", k.namespace, k.pod(broker).Name, "-c", "broker", "--",
				"sh", "-c", `find /var/lib/kafka/data -path '*/orders-*' -name '*.log' | xargs cat`))
		}
		Expect(series("topic", `kingpost_kafka_topic_disk_bytes{%s}`)()).To(HaveKeyWithValue("orders", float64(stored)))
		dashboard := Fetch(cluster, Named[corev1.ConfigMap](home, "kingpost-streamline-dashboard")).Data["streamline.json"]
		queries := DashboardQueries(strings.NewReplacer(
			"$label", "namespace", "$namespace", k.namespace, "$cluster", k.name, "$tenant", ".*", "$__rate_interval", "2m").Replace(dashboard))
		Expect(len(queries)).To(BeNumerically(">", 15))
		for _, q := range queries {
			Expect(query("("+q+") >= 0")).NotTo(BeEmpty(), q)
		}
	})
}

// controllerMetrics reads the controller's page through a tunnel, which no NetworkPolicy stops.
func controllerMetrics() (string, error) {
	response, err := tunnelledClient.Get("http://kingpost-streamline." + home + ".svc:8080/metrics")
	if err != nil {
		return "", err
	}
	page, err := io.ReadAll(response.Body)
	return string(page), errors.Join(err, response.Body.Close())
}

var tunnelledClient = &http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{
	DialContext: func(ctx context.Context, _, address string) (net.Conn, error) { return dialPod(ctx, address) },
}}

// joinAndCommit reads count records in a group and commits them. It stays a member until the spec ends.
func (a app) joinAndCommit(group, topic string, count int, more ...kgo.Opt) {
	GinkgoHelper()
	member, err := a.connect(append(more, kgo.ConsumerGroup(group), kgo.ConsumeTopics(topic), kgo.DisableAutoCommit())...)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(member.Close)
	limited, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	Expect(pollValues(limited, member, count)).To(HaveLen(count))
	Expect(member.CommitUncommittedOffsets(limited)).To(Succeed())
}

// commit sets a group's offset in a topic's first partition, as a consumer does that assigns itself its partitions.
func (a app) commit(group, topic string, offset int64) {
	GinkgoHelper()
	described, err := a.describe(topic)
	Expect(err).NotTo(HaveOccurred())
	Expect(ask(a, &kmsg.OffsetCommitRequest{Group: group, Generation: -1, Topics: []kmsg.OffsetCommitRequestTopic{{
		Topic: topic, TopicID: described.TopicID, Partitions: []kmsg.OffsetCommitRequestTopicPartition{{Offset: offset, LeaderEpoch: -1}},
	}}})).To(HaveField("Topics", HaveExactElements(HaveField("Partitions", HaveExactElements(HaveField("ErrorCode", BeZero()))))))
}

// lagByGroup adds up the column LAG in the output of kafka-consumer-groups.
func lagByGroup(output string) map[string]float64 {
	sums, column := map[string]float64{}, -1
	for line := range strings.Lines(output) {
		fields := strings.Fields(line)
		if header := slices.Index(fields, "LAG"); header >= 0 {
			column = header
		} else if column >= 0 && len(fields) > column {
			if lag, err := strconv.ParseFloat(fields[column], 64); err == nil {
				sums[fields[0]] += lag
			}
		}
	}
	return sums
}
