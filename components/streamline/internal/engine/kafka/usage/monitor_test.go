package usage

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

// fixture is three fake brokers, a client, and a Monitor that reads only when it is told to.
type fixture struct {
	*testing.T
	fake     *kfake.Cluster
	app      *kgo.Client
	monitor  *Monitor
	requests atomic.Int64
}

func newFixture(t *testing.T, topics ...string) *fixture {
	fake, err := kfake.NewCluster(kfake.NumBrokers(3), kfake.SeedTopics(3, topics...))
	require.NoError(t, err)
	t.Cleanup(fake.Close)
	f := &fixture{T: t, fake: fake}
	f.app = f.connect(kgo.RecordPartitioner(kgo.ManualPartitioner()))
	target := Target{Enabled: true, Tenants: []string{"shop", "blog"}, Brokers: map[int32]worker.Broker{}}
	for id, listener := range fake.ListenAddrs() {
		address := netip.MustParseAddrPort(listener)
		ip := address.Addr().String()
		target.Brokers[int32(id)] = worker.Broker{
			Name:     fmt.Sprint("events-", id),
			Endpoint: kafkaclient.Endpoint{IP: ip, Host: ip, Policy: &access.Policy{Port: int32(address.Port())}},
		}
	}
	for _, topic := range topics {
		for partition := range int32(3) {
			require.NoError(t, fake.MoveTopicPartition(topic, partition, partition))
		}
	}
	f.monitor = &Monitor{cluster: client.ObjectKey{Namespace: "kafka", Name: t.Name()}, onRequest: func() { f.requests.Add(1) }, target: target}
	monitors.Store(f.monitor.cluster, f.monitor)
	t.Cleanup(f.monitor.Close)
	return f
}

func (f *fixture) connect(options ...kgo.Opt) *kgo.Client {
	app, err := kgo.NewClient(append(options, kgo.SeedBrokers(f.fake.ListenAddrs()...))...)
	require.NoError(f, err)
	f.Cleanup(app.Close)
	return app
}

func (f *fixture) write(topic string, partition int32, count int) {
	var records []*kgo.Record
	for range count {
		records = append(records, &kgo.Record{Topic: topic, Partition: partition, Value: []byte("value")})
	}
	require.NoError(f, f.app.ProduceSync(f.Context(), records...).FirstErr())
}

// commit sets a group's offsets in a topic's first partitions.
func (f *fixture) commit(group, topic string, offsets ...int64) {
	committed := kmsg.OffsetCommitRequestTopic{Topic: topic, TopicID: f.fake.TopicInfo(topic).TopicID}
	for partition, offset := range offsets {
		committed.Partitions = append(committed.Partitions, kmsg.OffsetCommitRequestTopicPartition{Partition: int32(partition), Offset: offset, LeaderEpoch: -1})
	}
	response, err := (&kmsg.OffsetCommitRequest{Group: group, Generation: -1, Topics: []kmsg.OffsetCommitRequestTopic{committed}}).RequestWith(f.Context(), f.app)
	require.NoError(f, err)
	require.Zero(f, response.Topics[0].Partitions[0].ErrorCode)
}

func (f *fixture) read() { require.NoError(f, f.monitor.read(f.Context())) }

// values has the value of each series by its labels, which are joined in the order of their names.
type values = map[string]float64

// scraped returns what a scrape shows of one metric of a cluster.
func scraped(t *testing.T, cluster, name string) values {
	families, err := metrics.Registry.Gather()
	require.NoError(t, err)
	all := values{}
	for _, family := range families {
		for _, series := range family.GetMetric() {
			var labels []string
			for _, label := range series.GetLabel() {
				if label.GetName() != "namespace" {
					labels = append(labels, label.GetValue())
				}
			}
			if at := slices.Index(labels, cluster); at >= 0 && family.GetName() == "kingpost_kafka_"+name {
				all[strings.Join(slices.Delete(labels, at, at+1), " ")] = series.GetGauge().GetValue() + series.GetCounter().GetValue()
			}
		}
	}
	return all
}

func (f *fixture) scraped(name string) values { return scraped(f.T, f.Name(), name) }

func TestAScrapeShowsLagRecordsAndDisksByTenant(t *testing.T) {
	f := newFixture(t, "shop.orders", "other.logs")
	f.write("shop.orders", 0, 10)
	f.commit("shop.billing", "shop.orders", 4, 0)
	f.commit("blog.search", "shop.orders", 10)
	f.read()
	f.write("shop.orders", 1, 5)
	f.write("shop.orders", 2, 100) // No group has an offset here.
	f.write("other.logs", 0, 7)
	f.commit("shop.billing", "shop.orders", 6, 1)
	f.commit("shop", "other.logs", 99)
	f.read()

	assert.Equal(t, values{"shop.billing shop shop.orders": 8, "blog.search blog shop.orders": 0, "shop  other.logs": 0}, f.scraped("group_lag_records"))
	assert.Equal(t, values{"shop": 8, "blog": 0, "": 0}, f.scraped("tenant_lag_records"))
	assert.Equal(t, values{"shop.billing shop shop.orders": 3, "blog.search blog shop.orders": 0, "shop  other.logs": 0}, f.scraped("group_consumed_records_total"))
	assert.Equal(t, values{"shop": 3, "blog": 0, "": 0}, f.scraped("tenant_consumed_records_total"))
	assert.Equal(t, values{"shop shop.orders": 105, " other.logs": 7}, f.scraped("topic_written_records_total"))
	assert.Equal(t, values{"shop": 105, "blog": 0, "": 7}, f.scraped("tenant_written_records_total"))
	assert.Equal(t, values{"shop": 1, "blog": 1, "": 1}, f.scraped("tenant_groups"))
	disks := f.scraped("topic_disk_bytes")
	assert.Greater(t, disks["shop shop.orders"], disks[" other.logs"])
	assert.Equal(t, values{"shop": disks["shop shop.orders"], "blog": 0, "": disks[" other.logs"]}, f.scraped("tenant_disk_bytes"))
	assert.Equal(t, values{"records": 1, "disks": 1, "groups": 1}, f.scraped("usage_complete"))
}

func TestMembersAreCountedUnderBothProtocols(t *testing.T) {
	f := newFixture(t, "orders")
	f.write("orders", 0, 1)
	f.commit("idle", "orders", 1)
	for group, options := range map[string][]kgo.Opt{"classic": nil, "modern": {kgo.ServerSideBalancer()}} {
		member := f.connect(append(options, kgo.ConsumerGroup(group), kgo.ConsumeTopics("orders"), kgo.FetchMaxWait(10*time.Millisecond))...)
		require.NoError(t, member.PollFetches(t.Context()).Err())
	}
	f.read()
	assert.Equal(t, values{"idle ": 0, "classic ": 1, "modern ": 1}, f.scraped("group_members"))
}

func TestRequestsGrowOnlyWithBatches(t *testing.T) {
	var topics []string
	for i := range 100 {
		topics = append(topics, fmt.Sprint("topic-", i))
	}
	f := newFixture(t, topics...)
	for i := range 4 * groupsPerBatch {
		f.commit(fmt.Sprint("shop.", i), topics[i%100], 0)
	}
	f.read()
	assert.Len(t, f.scraped("group_lag_records"), 4*groupsPerBatch)
	assert.EqualValues(t, 1+3*(3+2), f.requests.Load(), "the metadata, and for each broker its ends, sizes, groups and two batches")
}

func TestASilentLeaderLeavesOutItsSumsAndCostsNoCount(t *testing.T) {
	f := newFixture(t, "shop.orders")
	f.write("shop.orders", 0, 10)
	f.write("shop.orders", 1, 10)
	f.commit("shop.first", "shop.orders", 1)
	f.commit("shop.both", "shop.orders", 1, 1)
	f.read()

	var isSilent atomic.Bool
	f.fake.ControlKey(kmsg.ListOffsets.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		f.fake.KeepControl()
		return nil, errors.New("the connection ends"), isSilent.Load() && f.fake.CurrentNode() == 1
	})
	isSilent.Store(true)
	f.write("shop.orders", 0, 2)
	f.write("shop.orders", 1, 3)
	require.ErrorContains(t, f.monitor.read(t.Context()), "broker events-1")
	assert.Equal(t, values{"shop.first shop shop.orders": 11}, f.scraped("group_lag_records"))
	assert.Equal(t, values{"blog": 0, "": 0}, f.scraped("tenant_lag_records"))
	assert.Empty(t, f.scraped("topic_written_records_total"))
	assert.Equal(t, values{"records": 0, "disks": 1, "groups": 0}, f.scraped("usage_complete"))

	isSilent.Store(false)
	f.read()
	assert.Equal(t, values{"shop shop.orders": 5}, f.scraped("topic_written_records_total"))
	assert.Equal(t, values{"shop": 5, "blog": 0, "": 0}, f.scraped("tenant_written_records_total"))
}

func TestGroupsThatCannotBeReadHideOnlyTheirOwnTenant(t *testing.T) {
	f := newFixture(t, "orders")
	f.write("orders", 0, 1)
	for i := range 10 {
		f.commit(fmt.Sprint("shop.", i), "orders", 0)
		f.commit(fmt.Sprint("blog.", i), "orders", 0)
	}
	f.fake.ControlKey(kmsg.OffsetFetch.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		f.fake.KeepControl()
		fetch, _ := request.(*kmsg.OffsetFetchRequest)
		return nil, errors.New("the response is too large"), slices.ContainsFunc(fetch.Groups, func(g kmsg.OffsetFetchRequestGroup) bool { return g.Group == "blog.3" })
	})
	require.Error(t, f.monitor.read(t.Context()))
	assert.Equal(t, values{"shop": 10, "": 0}, f.scraped("tenant_lag_records"))
	assert.Equal(t, values{"records": 1, "disks": 1, "groups": 0}, f.scraped("usage_complete"))
}

func TestAGroupWithAHugeNameHidesOnlyItsOwnTenant(t *testing.T) {
	f := newFixture(t, "orders")
	f.write("orders", 0, 1)
	f.commit("shop.readers", "orders", 0)
	f.commit("blog."+strings.Repeat("x", maxGroupNameBytes), "orders", 0)
	f.read()
	assert.Equal(t, values{"shop": 1, "": 0}, f.scraped("tenant_lag_records"))
	assert.Len(t, f.scraped("group_members"), 1)
}

func TestABrokerWithAnOfflineFolderHasNoFiguresOnDisks(t *testing.T) {
	f := newFixture(t, "orders")
	f.fake.ControlKey(kmsg.DescribeLogDirs.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		f.fake.KeepControl()
		response, _ := request.ResponseKind().(*kmsg.DescribeLogDirsResponse)
		response.Dirs = []kmsg.DescribeLogDirsResponseDir{{TotalBytes: 100, UsableBytes: 40}}
		if f.fake.CurrentNode() == 2 {
			response.Dirs[0].ErrorCode = kerr.KafkaStorageError.Code
		}
		return response, nil, true
	})
	require.ErrorContains(t, f.monitor.read(t.Context()), "broker events-2")
	assert.Equal(t, values{"events-0": 100, "events-1": 100}, f.scraped("volume_size_bytes"))
	assert.Equal(t, values{"events-0": 40, "events-1": 40}, f.scraped("volume_free_bytes"))
	assert.Empty(t, f.scraped("topic_disk_bytes"))
	assert.Equal(t, values{"records": 1, "disks": 0, "groups": 1}, f.scraped("usage_complete"))
}

func TestNoGroupsNameFailsTheScrape(t *testing.T) {
	f := newFixture(t, "orders")
	long := strings.Repeat("é", 500)
	names := []string{"a\xff", "a\xfe", "a\n\"\\", "x" + long, "x" + long + "b", groupLabel("a\xff")}
	for _, name := range names {
		f.commit(name, "orders", 0)
	}
	f.read()
	series := f.scraped("group_members")
	assert.Len(t, series, len(names))
	assert.Contains(t, series, "a\n\"\\ ")
	for labels := range series {
		assert.Less(t, len(labels), 256)
	}
}

func TestOnlyARecentReadingOfAnEnabledClusterIsServed(t *testing.T) {
	f := newFixture(t, "orders")
	nothing := values{"records": 0, "disks": 0, "groups": 0}
	f.monitor.target.Certificates = CertificateEnds{{Role: "peers"}: time.Unix(1000, 0)}
	target := f.monitor.target
	assert.Equal(t, nothing, f.scraped("usage_complete"), "before the first reading")

	f.read()
	require.Len(t, f.scraped("topic_disk_bytes"), 1)
	f.monitor.readAt = time.Now().Add(-maxAge - time.Second)
	assert.Empty(t, f.scraped("topic_disk_bytes"))
	assert.Equal(t, nothing, f.scraped("usage_complete"))
	assert.Equal(t, values{" peers": 1000}, f.scraped("certificate_expiration_timestamp_seconds"))

	f.read()
	f.monitor.SetTarget(Target{Enabled: true})
	require.ErrorContains(t, f.monitor.read(t.Context()), "no broker is ready")
	assert.Empty(t, f.scraped("topic_disk_bytes"))

	f.monitor.SetTarget(Target{})
	sent := f.requests.Load()
	f.read()
	assert.Empty(t, f.scraped("usage_complete"))
	assert.Equal(t, sent, f.requests.Load())

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var successor Monitor
	successor.Start(ctx, f.monitor.cluster, func() {})
	f.monitor.Close()
	successor.SetTarget(target)
	assert.Eventually(t, func() bool { return len(f.scraped("topic_disk_bytes")) == 1 }, time.Minute, 5*time.Millisecond)
	successor.Close()
	assert.Empty(t, f.scraped("usage_complete"))
}
