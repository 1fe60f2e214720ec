package kafka

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kmsg"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

const committed = 100

// startBehind starts a broker that reads one more metadata record each time that it is asked how far it is.
func startBehind(t *testing.T, by int64) (broker worker.Broker, loaded *atomic.Int64) {
	fake, broker := startFake(t)
	loaded = &atomic.Int64{}
	loaded.Store(committed - by)
	fake.Control(func(request kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		switch answer := request.ResponseKind().(type) {
		case *kmsg.ApiVersionsResponse:
			answer.ApiKeys = []kmsg.ApiVersionsResponseApiKey{
				{ApiKey: answer.Key(), MaxVersion: 3}, {ApiKey: kmsg.DescribeQuorum.Int16()},
				{ApiKey: kmsg.Metadata.Int16(), MaxVersion: 9},
			}
			answer.FinalizedFeaturesEpoch = loaded.Add(1)
			return answer, nil, true
		case *kmsg.DescribeQuorumResponse:
			answer.Topics = []kmsg.DescribeQuorumResponseTopic{{Partitions: []kmsg.DescribeQuorumResponseTopicPartition{{HighWatermark: committed + 1}}}}
			return answer, nil, true
		}
		return nil, nil, false
	})
	return broker, loaded
}

func TestAChangeIsAwaitedOnEachBrokerThatAnswers(t *testing.T) {
	t.Parallel()
	for past, want := range map[int64]int64{recordsPastForTopics: committed, recordsPastForUsers: committed + 1} {
		own, ownLoaded := startBehind(t, 3)
		slow, slowLoaded := startBehind(t, 4)
		gone, silent := startFake(t)
		gone.Close()
		newTestSession(t, own).awaitPropagation(t.Context(), []worker.Broker{silent, own, slow}, past)
		assert.Equal(t, want, ownLoaded.Load())
		assert.Equal(t, want, slowLoaded.Load())
	}
}

func TestABrokerThatStaysBehindIsNotAwaitedForEver(t *testing.T) {
	t.Parallel()
	stuck, loaded := startBehind(t, committed)
	s := newTestSession(t, stuck)
	s.PeerTimeout = 4 * firstReadBack
	s.awaitPropagation(t.Context(), []worker.Broker{stuck}, recordsPastForTopics)
	assert.Less(t, loaded.Load(), int64(committed))
}

func TestTheEndOfAMoveIsAwaitedOnEachBrokerAndAnAuditIsNot(t *testing.T) {
	t.Parallel()
	own, _ := startBehind(t, 0)
	slow, loaded := startBehind(t, 4)
	s := newTestSession(t, own)
	s.cluster.snapshot, s.cluster.desired = &snapshot{ClusterState: &planner.ClusterState{}}, desired{Brokers: []worker.Broker{own, slow}}
	ask := func() *worker.TopicResult { return s.SubmitTopic("events", client.ObjectKey{}, worker.TopicRequest{}) }
	require.Nil(t, ask())
	batch := s.Topics.Take(1)

	s.Topics.SetResult(batch[0], worker.TopicResult{})
	require.NoError(t, s.SyncTopics(t.Context(), s, batch))
	assert.EqualValues(t, committed-4, loaded.Load())

	s.Topics.SetResult(batch[0], worker.TopicResult{Waiting: "moving replicas"})
	require.NoError(t, s.SyncTopics(t.Context(), s, batch))
	assert.Empty(t, ask().Waiting)
	assert.EqualValues(t, committed, loaded.Load())
}
