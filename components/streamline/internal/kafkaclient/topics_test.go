package kafkaclient

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

func TestATopicIsCreatedChangedAndDeleted(t *testing.T) {
	_, endpoint := startFake(t)
	client, requests := connect(t, endpoint)
	ctx := t.Context()
	succeeds := func(refusals Refusals, err error) {
		require.NoError(t, err)
		require.Equal(t, Refusals{"orders": nil}, refusals)
	}
	read := func() map[string]*topics.Topic {
		found, refusals, err := client.ReadTopics(ctx, []string{"orders"})
		succeeds(refusals, err)
		return found
	}

	assert.Empty(t, read())
	assert.Equal(t, 1, *requests, "a missing topic has no settings to read")

	creation := map[string]topics.Creation{"orders": {Partitions: 2, Factor: 1, Settings: map[string]string{"retention.ms": "1000"}}}
	succeeds(client.CreateTopics(ctx, creation))
	created := read()["orders"]
	assert.Len(t, created.Partitions, 2)
	assert.Len(t, created.ID, 22)
	assert.Equal(t, "1000", created.Settings["retention.ms"])

	refusals, err := client.CreateTopics(ctx, creation)
	require.NoError(t, err)
	require.ErrorIs(t, refusals["orders"], kerr.TopicAlreadyExists)
	assert.True(t, IsRefusal(refusals["orders"]))

	succeeds(client.CreatePartitions(ctx, map[string]int32{"orders": 3}))
	succeeds(client.AlterTopicConfigs(ctx, map[string]map[string]string{"orders": {"retention.ms": topics.Unset, "retention.bytes": "2048"}}))
	changed := read()
	assert.NotEqual(t, "1000", changed["orders"].Settings["retention.ms"])
	assert.Equal(t, "2048", changed["orders"].Settings["retention.bytes"])
	starts, err := client.StartOffsets(ctx, changed)
	require.NoError(t, err)
	assert.Equal(t, map[string]topics.Offsets{"orders": {0: 0, 1: 0, 2: 0}}, starts)

	succeeds(client.DeleteTopics(ctx, map[string]bool{"orders": true}))
	assert.Empty(t, read())
}

func TestAnEmptyChangeSendsNoRequest(t *testing.T) {
	_, endpoint := startFake(t)
	client, requests := connect(t, endpoint)
	refusals, err := client.CreateTopics(t.Context(), nil)
	require.NoError(t, err)
	assert.Empty(t, refusals)
	assert.Zero(t, *requests)
}

func TestATopicThatTheResponseLeavesOutCountsAsRefused(t *testing.T) {
	fake, endpoint := startFake(t)
	fake.ControlKey(kmsg.CreateTopics.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		return request.ResponseKind(), nil, true
	})
	client, _ := connect(t, endpoint)
	refusals, err := client.CreateTopics(t.Context(), map[string]topics.Creation{"orders": {Partitions: 1, Factor: 1}})
	require.NoError(t, err)
	assert.Equal(t, Refusals{"orders": errTopicMissing}, refusals)
}

func TestPartitionsAndInSyncReplicasAreSorted(t *testing.T) {
	topic := TopicFromMetadata(kmsg.MetadataResponseTopic{Partitions: []kmsg.MetadataResponseTopicPartition{
		{Partition: 1, Leader: 2, Replicas: []int32{2, 0}, ISR: []int32{2, 0}},
		{Partition: 0, Leader: -1, Replicas: []int32{1}},
	}})
	assert.Equal(t, []streamlinev1.PartitionAssignment{
		{Partition: 0, Leader: -1, Replicas: []int32{1}},
		{Partition: 1, Leader: 2, Replicas: []int32{2, 0}, ISR: []int32{0, 2}},
	}, topic.Partitions)
}

func TestOffsetsOfManyPartitionsTakeSeveralRequests(t *testing.T) {
	large := &topics.Topic{Partitions: make([]streamlinev1.PartitionAssignment, maxPartitionsPerRequest/2)}
	byName := map[string]*topics.Topic{}
	for i := range 5 {
		byName[fmt.Sprint("topic-", i)] = large
	}
	var topicsPerRequest []int
	for _, request := range offsetRequests(byName, latestTimestamp, debuggingReplicaID) {
		topicsPerRequest = append(topicsPerRequest, len(request.Topics))
	}
	assert.Equal(t, []int{2, 2, 1}, topicsPerRequest)
}
