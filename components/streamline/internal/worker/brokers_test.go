package worker

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kmsg"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
)

const committed = 100

// startBehind starts a broker that reads one more metadata record each time that it is asked how far it is.
func startBehind(t *testing.T, by int64) (broker Broker, loaded *atomic.Int64) {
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
	for past, want := range map[int64]int64{pastTopics: committed, pastUsers: committed + 1} {
		own, ownLoaded := startBehind(t, 3)
		slow, slowLoaded := startBehind(t, 4)
		gone, silent := startFake(t)
		gone.Close()
		newRound(t, own, Settings{}).spread(t.Context(), []Broker{silent, own, slow}, past)
		assert.Equal(t, want, ownLoaded.Load())
		assert.Equal(t, want, slowLoaded.Load())
	}
}

func TestABrokerThatStaysBehindIsNotAwaitedForEver(t *testing.T) {
	stuck, loaded := startBehind(t, committed)
	r := newRound(t, stuck, Settings{})
	r.patience = 4 * firstLook
	r.spread(t.Context(), []Broker{stuck}, pastTopics)
	assert.Less(t, loaded.Load(), int64(committed))
}

func TestTheEndOfAMoveIsAwaitedOnEachBrokerAndAnAuditIsNot(t *testing.T) {
	own, _ := startBehind(t, 0)
	slow, loaded := startBehind(t, 4)
	r := newRound(t, own, Settings{RingTopic: func(client.ObjectKey) {}})
	r.seen, r.given = &Sight{ClusterState: &planner.ClusterState{}}, Duty{Brokers: []Broker{own, slow}}
	ask := func() *TopicReport { return r.Topic("events", client.ObjectKey{}, TopicOrder{}) }
	require.Nil(t, ask())
	batch := r.topics.take(1)

	r.topics.file(batch[0], TopicReport{})
	require.NoError(t, r.tend(t.Context(), batch))
	assert.EqualValues(t, committed-4, loaded.Load())

	r.topics.file(batch[0], TopicReport{Waiting: "moving replicas"})
	require.NoError(t, r.tend(t.Context(), batch))
	assert.Empty(t, ask().Waiting)
	assert.EqualValues(t, committed, loaded.Load())
}
