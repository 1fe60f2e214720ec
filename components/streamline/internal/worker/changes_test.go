package worker

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// startTending returns a lone Kafka broker, and a function that has an order for one topic carried out on it.
func startTending(t *testing.T) (*kfake.Cluster, func(TopicOrder) *TopicReport) {
	fake, broker := startFake(t)
	r := newRound(t, broker, Settings{RingTopic: func(client.ObjectKey) {}})
	r.seen, r.duty = &Sight{ClusterState: &planner.ClusterState{Brokers: map[int32]planner.Broker{0: {}}}}, Duty{Brokers: []Broker{broker}}
	return fake, func(order TopicOrder) *TopicReport {
		ask := func() *TopicReport { return r.Topic("events", client.ObjectKey{Name: "events"}, order) }
		for ask(); r.topics.waiting() > 0; {
			require.NoError(t, r.tend(t.Context(), r.topics.take(1)))
		}
		return ask()
	}
}

// refuseWrongSettings has a fake turn down all of a topic's settings if one has the value "wrong", as Kafka does.
func refuseWrongSettings(fake *kfake.Cluster) {
	fake.Control(func(request kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		switch r := request.(type) {
		case *kmsg.CreateTopicsRequest:
			for _, setting := range r.Topics[0].Configs {
				if *setting.Value == "wrong" {
					refusal := kmsg.CreateTopicsResponseTopic{Topic: r.Topics[0].Topic, ErrorCode: kerr.InvalidConfig.Code}
					return &kmsg.CreateTopicsResponse{Version: r.Version, Topics: []kmsg.CreateTopicsResponseTopic{refusal}}, nil, true
				}
			}
		case *kmsg.IncrementalAlterConfigsRequest:
			for _, setting := range r.Resources[0].Configs {
				if *setting.Value == "wrong" {
					refusals := []kmsg.IncrementalAlterConfigsResponseResource{{ResourceName: r.Resources[0].ResourceName, ErrorCode: kerr.InvalidConfig.Code}}
					return &kmsg.IncrementalAlterConfigsResponse{Version: r.Version, Resources: refusals}, nil, true
				}
			}
		}
		return nil, nil, false
	})
}

func convergeTo(t *testing.T, settings map[string]streamlinev1.SettingValue) TopicOrder {
	want, err := topics.WantOf(streamlinev1.StreamlineTopicSpec{Config: streamlinev1.TopicConfig{Custom: settings}})
	require.NoError(t, err)
	return TopicOrder{Action: Converge, Want: want}
}

func TestARefusedSettingHoldsBackNoOtherButThoseThatDeleteRecordsWithIt(t *testing.T) {
	type settings = map[string]streamlinev1.SettingValue
	fake, tend := startTending(t)
	refuseWrongSettings(fake)
	report := tend(convergeTo(t, settings{"retention.days": "wrong", "compression.type": "lz4"}))
	require.NotNil(t, report.Topic)
	assert.Subset(t, report.Topic.Settings, map[string]string{"compression.type": "lz4", "retention.ms": "-1"})
	assert.True(t, report.CreatedBare)
	assert.Empty(t, report.Waiting)

	report = tend(convergeTo(t, settings{"cleanup.policy": "wrong", "retention.ms": "1000", "compression.type": "zstd"}))
	assert.Subset(t, report.Topic.Settings, map[string]string{"compression.type": "zstd", "retention.ms": "-1"})
	assert.Contains(t, report.Refusal, "INVALID_CONFIG")
}

func TestATopicIsNotDeletedUnlessItIsKnownToBeEmpty(t *testing.T) {
	fake, tend := startTending(t)
	assert.Nil(t, tend(TopicOrder{Action: Converge, Hold: true}).Topic)
	require.NotEmpty(t, tend(TopicOrder{Action: Converge}).Topic.ID)
	assert.Equal(t, topics.Empty, tend(TopicOrder{Action: DeleteIfEmpty, Hold: true}).Contents)

	fake.ControlKey(kmsg.ListOffsets.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		return request.ResponseKind(), nil, true
	})
	report := tend(TopicOrder{Action: DeleteIfEmpty})
	assert.NotNil(t, report.Topic)
	assert.NotEmpty(t, report.Waiting)
	assert.Nil(t, tend(TopicOrder{Action: DeleteIfEmpty, UID: "next"}).Topic)
}
