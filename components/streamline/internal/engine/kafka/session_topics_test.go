package kafka

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

// syncOnce has a broker give one answer of its choice, which a real one gives only for a moment of a restart. It returns
// the result for a new topic, and whether the worker will soon look again.
func syncOnce(t *testing.T, answer kmsg.Response) (result *worker.TopicResult, again bool) {
	fake, broker := startFake(t)
	fake.ControlKey(answer.Key(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		answer.SetVersion(request.GetVersion())
		return answer, nil, true
	})
	s := newTestSession(t, broker)
	later := time.Now().Add(worker.Idle)
	s.cluster.snapshot, s.cluster.nextSnapshot = &snapshot{ClusterState: &planner.ClusterState{Brokers: map[int32]planner.Broker{0: {}}}}, later
	request := worker.TopicRequest{Action: worker.Converge}
	require.Nil(t, s.SubmitTopic("events", client.ObjectKey{}, request))
	require.NoError(t, s.SyncTopics(t.Context(), s, s.Topics.Take(1)))
	return s.SubmitTopic("events", client.ObjectKey{}, request), s.cluster.nextSnapshot.Before(later)
}

func TestARefusalThatPassesIsWaitedOutAndAnotherIsFinal(t *testing.T) {
	t.Parallel()
	notCreated := func(why *kerr.Error) kmsg.Response {
		return &kmsg.CreateTopicsResponse{Topics: []kmsg.CreateTopicsResponseTopic{{Topic: "events", ErrorCode: why.Code}}}
	}
	notDescribed := func(why *kerr.Error) kmsg.Response {
		return &kmsg.DescribeConfigsResponse{Resources: []kmsg.DescribeConfigsResponseResource{{ResourceName: "events", ErrorCode: why.Code}}}
	}
	for _, c := range []struct {
		answer func(*kerr.Error) kmsg.Response
		why    *kerr.Error
		passes bool
	}{
		{notCreated, kerr.InvalidReplicationFactor, true}, // Every broker is fenced, or is shutting down.
		{notCreated, kerr.NotController, true},
		{notCreated, kerr.InvalidConfig, false},
		{notDescribed, kerr.UnknownTopicOrPartition, true},
		{notDescribed, kerr.TopicAuthorizationFailed, false},
	} {
		t.Run(c.why.Message, func(t *testing.T) {
			result, again := syncOnce(t, c.answer(c.why))
			assert.Contains(t, result.Waiting+result.Refusal, c.why.Message)
			assert.Equal(t, c.passes, result.Waiting != "")
			assert.Equal(t, c.passes, again)
		})
	}
}

func TestATopicClaimsNoMoveWhileItsClusterTakesNoChanges(t *testing.T) {
	task := &worker.TopicTask{Name: "events", Request: worker.TopicRequest{Action: worker.Converge, Want: topics.Want{Factor: 2}}}
	single := &topics.Topic{Partitions: []streamlinev1.PartitionAssignment{{Replicas: []int32{0}}}}
	for name, c := range map[string]struct {
		readOnly, isMoving bool
		adding             []int32
	}{
		"a cluster that takes changes":    {isMoving: true},
		"a cluster with a wrong spec":     {readOnly: true},
		"a move that had started by then": {readOnly: true, adding: []int32{1}, isMoving: true},
	} {
		s := &session{}
		s.cluster.desired.Goal.readOnly = c.readOnly
		s.cluster.snapshot = &snapshot{ClusterState: &planner.ClusterState{
			Topics: []planner.Topic{{Name: "events", Partitions: []planner.Partition{{Adding: c.adding}}}},
		}}
		what, isMoving := s.waitingFor(task, worker.TopicResult{Topic: single, Brokers: 3})
		assert.Equal(t, c.isMoving, isMoving, name)
		assert.Equal(t, c.isMoving, strings.HasPrefix(what, "moving replicas"), name)
		assert.NotEmpty(t, what, name)
	}
}
