package clusteradmin

import (
	"fmt"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// fakeKafka is a client of a fake cluster with one broker and the topic "orders", which has two partitions.
type fakeKafka struct {
	*Client
	cluster  *kfake.Cluster
	requests int
}

func startFake(t *testing.T) *fakeKafka {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(2, "orders"), kfake.ClusterID("events"))
	require.NoError(t, err)
	t.Cleanup(cluster.Close)
	fake := &fakeKafka{cluster: cluster}
	address := netip.MustParseAddrPort(cluster.ListenAddrs()[0])
	ip := address.Addr().String()
	endpoint := kafkaclient.Endpoint{IP: ip, Host: ip, Policy: &access.Policy{Port: int32(address.Port())}}
	client, err := kafkaclient.New(endpoint, func() { fake.requests++ })
	require.NoError(t, err)
	t.Cleanup(client.Close)
	fake.Client = &Client{Client: client}

	// kfake does not offer DescribeQuorum, and the client sends only the requests that a broker offers.
	versions := &kmsg.ApiVersionsResponse{
		FinalizedFeaturesEpoch: 41,
		FinalizedFeatures:      []kmsg.ApiVersionsResponseFinalizedFeature{{Name: metadataVersionFeature, MaxVersionLevel: 29}},
		SupportedFeatures:      []kmsg.ApiVersionsResponseSupportedFeature{{Name: metadataVersionFeature, MaxVersion: 30}},
	}
	for key, version := range map[kmsg.Key]int16{
		kmsg.ApiVersions: 3, kmsg.Metadata: 12, kmsg.DescribeCluster: 1, kmsg.DescribeQuorum: 1, kmsg.DescribeConfigs: 4,
		kmsg.ListPartitionReassignments: 0, kmsg.IncrementalAlterConfigs: 1, kmsg.ElectLeaders: 2,
	} {
		versions.ApiKeys = append(versions.ApiKeys, kmsg.ApiVersionsResponseApiKey{ApiKey: key.Int16(), MaxVersion: version})
	}
	fake.respondWith(versions)
	return fake
}

// respondWith sets the response to all further requests of the response's kind. It returns those requests.
func (f *fakeKafka) respondWith(response kmsg.Response) <-chan kmsg.Request {
	received := make(chan kmsg.Request, 10)
	f.cluster.ControlKey(response.Key(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		f.cluster.KeepControl()
		received <- request
		response.SetVersion(request.GetVersion())
		return response, nil, true
	})
	return received
}

func quorumResponse(status quorumStatus) *kmsg.DescribeQuorumResponse {
	return &kmsg.DescribeQuorumResponse{Topics: []kmsg.DescribeQuorumResponseTopic{{Partitions: []quorumStatus{status}}}}
}

func TestReadStateTakesSixRequests(t *testing.T) {
	fake := startFake(t)
	fake.respondWith(quorumResponse(quorumStatus{LeaderID: 1, HighWatermark: 43, CurrentVoters: []kmsg.DescribeQuorumResponseTopicPartitionReplicaState{
		{ReplicaID: 0, LastCaughtUpTimestamp: 9_000},
		{ReplicaID: 1, LastCaughtUpTimestamp: 10_000},
		{ReplicaID: 2, LastCaughtUpTimestamp: 7_000},
	}}))
	fake.respondWith(&kmsg.ListPartitionReassignmentsResponse{Topics: []kmsg.ListPartitionReassignmentsResponseTopic{
		{Topic: "orders", Partitions: []kmsg.ListPartitionReassignmentsResponseTopicPartition{
			{Partition: 1, Replicas: []int32{2, 0}, AddingReplicas: []int32{2}, RemovingReplicas: []int32{0}},
		}},
		{Topic: "deleted", Partitions: []kmsg.ListPartitionReassignmentsResponseTopicPartition{{}}},
	}})
	minInSync := func(value string) []kmsg.DescribeConfigsResponseResourceConfig {
		return []kmsg.DescribeConfigsResponseResourceConfig{{Name: "min.insync.replicas", Value: &value}}
	}
	fake.respondWith(&kmsg.DescribeConfigsResponse{Resources: []kmsg.DescribeConfigsResponseResource{
		{ResourceName: clusterDefault, Configs: minInSync("2")},
		{ResourceName: "orders", Configs: minInSync("1")},
		{ResourceName: "deleted", ErrorCode: kerr.UnknownTopicOrPartition.Code},
	}})

	state, err := fake.ReadState(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 6, fake.requests)
	assert.Equal(t, "events", state.ClusterID)
	assert.True(t, state.IsUp(0))
	assert.EqualValues(t, 1, state.QuorumLeader)
	assert.Equal(t, map[int32]bool{0: true, 1: true, 2: false}, state.Voters)
	assert.Equal(t, "4.2", state.MetadataVersion.String())
	assert.Equal(t, "4.3", state.MaxMetadataVersion.String())
	assert.Equal(t, 2, state.MinInSync)
	assert.Equal(t, []planner.Topic{{Name: "orders", MinInSync: 1, Partitions: []planner.Partition{
		{Replicas: []int32{0}, ISR: []int32{0}},
		{Replicas: []int32{2, 0}, ISR: []int32{0}, Adding: []int32{2}, Removing: []int32{0}},
	}}}, state.Topics)

	committed, err := fake.CommittedMetadataOffset(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, 42, committed)
	loaded, err := fake.LoadedMetadataOffset(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, 41, loaded)
}

func TestAQuorumWithoutALeaderIsAnError(t *testing.T) {
	for _, response := range []kmsg.Response{
		&kmsg.DescribeQuorumResponse{},
		quorumResponse(quorumStatus{ErrorCode: kerr.NotLeaderForPartition.Code}),
	} {
		fake := startFake(t)
		fake.respondWith(response)
		_, err := fake.ReadQuorumAndPartitions(t.Context())
		assert.ErrorIs(t, err, errNoQuorumLeader)
	}
}

func TestTheListsOfThrottledReplicasShowTheirOwnerAndTheNote(t *testing.T) {
	for name, c := range map[string]struct {
		leaders, followers string
		want               planner.Topic
	}{
		"no throttle":      {"", "", planner.Topic{}},
		"Kingpost's":       {"0:1,999999:999999", "0:2,999999:999999", planner.Topic{ThrottleOwner: planner.ThrottledByKingpost}},
		"a person's":       {"0:1", "", planner.Topic{ThrottleOwner: planner.ThrottledByOthers}},
		"one list of each": {"0:1", "0:2,999999:999999", planner.Topic{ThrottleOwner: planner.ThrottledByOthers}},
		"all leaders":      {"*", "", planner.Topic{ThrottleOwner: planner.ThrottledByOthers, ThrottlesAllLeaders: true}},
		"only a note":      {"999998:2", "", planner.Topic{MinInSyncToRestore: new(2)}},
	} {
		var topic planner.Topic
		decodeTopicConfig(&topic, kmsg.DescribeConfigsResponseResourceConfig{Name: throttledLeadersKey, Value: &c.leaders})
		decodeTopicConfig(&topic, kmsg.DescribeConfigsResponseResourceConfig{Name: throttledFollowersKey, Value: &c.followers})
		assert.Equal(t, c.want, topic, name)
	}
}

func TestTheOldMinInSyncIsStoredOnTheTopicUntilItIsRestored(t *testing.T) {
	fake := startFake(t)
	received := fake.respondWith(&kmsg.IncrementalAlterConfigsResponse{
		Resources: []kmsg.IncrementalAlterConfigsResponseResource{{ResourceName: "orders"}},
	})
	written := func(err error) (changes []string) {
		require.NoError(t, err)
		request, _ := (<-received).(*kmsg.IncrementalAlterConfigsRequest)
		for _, config := range request.Resources[0].Configs {
			changes = append(changes, fmt.Sprintf("%s %s=%s", config.Op, config.Name, ptr.Deref(config.Value, "")))
		}
		return changes
	}
	ctx := t.Context()
	state := &planner.ClusterState{Topics: []planner.Topic{{Name: "orders", OwnMinInSync: 2}}}
	lower := map[string]int{"orders": 1}

	assert.Equal(t, []string{"SET min.insync.replicas=1", "APPEND leader.replication.throttled.replicas=999998:2"},
		written(fake.LowerMinInSync(ctx, state, lower)))

	state.Topics[0].MinInSyncToRestore = new(2)
	assert.Equal(t, []string{"SET min.insync.replicas=1"}, written(fake.LowerMinInSync(ctx, state, lower)), "the first note stays")

	throttles := map[string]planner.ThrottledReplicas{"orders": {Leaders: []string{"0:0"}, Followers: []string{"0:1"}}}
	assert.ElementsMatch(t, []string{
		"SET leader.replication.throttled.replicas=0:0,999999:999999,999998:2",
		"SET follower.replication.throttled.replicas=0:1,999999:999999",
	}, written(fake.SetThrottledReplicas(ctx, state, throttles, nil)))

	assert.Equal(t, []string{"SET min.insync.replicas=2", "SUBTRACT leader.replication.throttled.replicas=999998:2"},
		written(fake.RestoreMinInSync(ctx, state, []string{"orders"})))

	state.Topics[0].MinInSyncToRestore = new(0)
	assert.Equal(t, []string{"DELETE min.insync.replicas=", "SUBTRACT leader.replication.throttled.replicas=999998:0"},
		written(fake.RestoreMinInSync(ctx, state, []string{"orders"})), "the topic had the cluster's default")
}

func TestAnElectionThatIsNotNeededIsNoError(t *testing.T) {
	for code, isRefused := range map[*kerr.Error]bool{kerr.ElectionNotNeeded: false, kerr.EligibleLeadersNotAvailable: true} {
		fake := startFake(t)
		fake.respondWith(&kmsg.ElectLeadersResponse{Topics: []kmsg.ElectLeadersResponseTopic{
			{Topic: "orders", Partitions: []kmsg.ElectLeadersResponseTopicPartition{{ErrorCode: code.Code}}},
		}})
		err := fake.ElectUncleanLeaders(t.Context(), map[string][]int32{"orders": {0}})
		assert.Equal(t, isRefused, err != nil, code.Message)
		assert.Equal(t, isRefused, kafkaclient.IsRefusal(err), code.Message)
	}
}
