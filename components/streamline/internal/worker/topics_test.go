package worker

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
)

// tendOnce has a broker give one answer of its choice, which a real one gives only for a moment of a restart. It returns
// the report on a new topic, and whether the keeper will soon look again.
func tendOnce(t *testing.T, answer kmsg.Response) (report *TopicReport, again bool) {
	fake, broker := startFake(t)
	fake.ControlKey(answer.Key(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		answer.SetVersion(request.GetVersion())
		return answer, nil, true
	})
	r := newRound(t, broker, Settings{RingTopic: func(client.ObjectKey) {}})
	later := time.Now().Add(idle)
	r.seen, r.nextSurvey = &Sight{ClusterState: &planner.ClusterState{Brokers: map[int32]planner.Broker{0: {}}}}, later
	order := TopicOrder{Action: Converge}
	require.Nil(t, r.Topic("events", client.ObjectKey{}, order))
	require.NoError(t, r.tend(t.Context(), r.topics.take(1)))
	return r.Topic("events", client.ObjectKey{}, order), r.nextSurvey.Before(later)
}

func TestARefusalThatPassesIsWaitedOutAndAnotherIsFinal(t *testing.T) {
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
			report, again := tendOnce(t, c.answer(c.why))
			assert.Contains(t, report.Waiting+report.Refusal, c.why.Message)
			assert.Equal(t, c.passes, report.Waiting != "")
			assert.Equal(t, c.passes, again)
		})
	}
}
