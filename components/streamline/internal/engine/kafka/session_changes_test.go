package kafka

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
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

// startSyncing returns a lone Kafka broker, and a function that has a request for one topic carried out on it.
func startSyncing(t *testing.T) (*kfake.Cluster, func(worker.TopicRequest) *worker.TopicResult) {
	fake, broker := startFake(t)
	s := newTestSession(t, broker)
	s.cluster.snapshot = &snapshot{ClusterState: &planner.ClusterState{Brokers: map[int32]planner.Broker{0: {}}}}
	return fake, func(request worker.TopicRequest) *worker.TopicResult {
		ask := func() *worker.TopicResult { return s.SubmitTopic("events", client.ObjectKey{Name: "events"}, request) }
		for ask(); s.Topics.Due() > 0; {
			require.NoError(t, s.SyncTopics(t.Context(), s, s.Topics.Take(1)))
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

func convergeTo(t *testing.T, settings map[string]streamlinev1.SettingValue) worker.TopicRequest {
	want, err := topics.WantOf(streamlinev1.StreamlineTopicSpec{Config: streamlinev1.TopicConfig{Custom: settings}})
	require.NoError(t, err)
	return worker.TopicRequest{Action: worker.Converge, Want: want}
}

func TestARefusedSettingHoldsBackNoOtherButThoseThatDeleteRecordsWithIt(t *testing.T) {
	t.Parallel()
	type settings = map[string]streamlinev1.SettingValue
	fake, sync := startSyncing(t)
	refuseWrongSettings(fake)
	result := sync(convergeTo(t, settings{"retention.days": "wrong", "compression.type": "lz4"}))
	require.NotNil(t, result.Topic)
	assert.Subset(t, result.Topic.Settings, map[string]string{"compression.type": "lz4", "retention.ms": "-1"})
	assert.True(t, result.CreatedBare)
	assert.Empty(t, result.Waiting)

	result = sync(convergeTo(t, settings{"cleanup.policy": "wrong", "retention.ms": "1000", "compression.type": "zstd"}))
	assert.Subset(t, result.Topic.Settings, map[string]string{"compression.type": "zstd", "retention.ms": "-1"})
	assert.Contains(t, result.Refusal, "INVALID_CONFIG")
}

func TestATopicIsNotDeletedUnlessItIsKnownToBeEmpty(t *testing.T) {
	t.Parallel()
	fake, sync := startSyncing(t)
	assert.Nil(t, sync(worker.TopicRequest{Action: worker.Converge, Hold: true}).Topic)
	require.NotEmpty(t, sync(worker.TopicRequest{Action: worker.Converge}).Topic.ID)
	assert.Equal(t, topics.Empty, sync(worker.TopicRequest{Action: worker.DeleteIfEmpty, Hold: true}).Contents)

	fake.ControlKey(kmsg.ListOffsets.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		return request.ResponseKind(), nil, true
	})
	result := sync(worker.TopicRequest{Action: worker.DeleteIfEmpty})
	assert.NotNil(t, result.Topic)
	assert.NotEmpty(t, result.Waiting)
	assert.Nil(t, sync(worker.TopicRequest{Action: worker.DeleteIfEmpty, UID: "next"}).Topic)
}
