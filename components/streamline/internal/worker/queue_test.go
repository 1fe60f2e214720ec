package worker

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/topics"
)

func TestAResourceIsWokenOnlyByANewResultOfItsPresentRequest(t *testing.T) {
	var woken int
	r, key := NewRequests(Settings{EnqueueTopic: func(client.ObjectKey) { woken++ }}), client.ObjectKey{Name: "orders"}
	require.Nil(t, r.SubmitTopic("orders", key, TopicRequest{Action: Converge}))
	task := r.Topics.Take(TopicBatch)[0]
	r.Topics.SetResult(task, TopicResult{Brokers: 3})
	r.Topics.SetResult(task, TopicResult{Brokers: 3})
	assert.Equal(t, 1, woken)
	assert.Equal(t, &TopicResult{Brokers: 3}, r.SubmitTopic("orders", key, TopicRequest{Action: Converge}))
	assert.Zero(t, r.Topics.Due())

	assert.Nil(t, r.SubmitTopic("orders", key, TopicRequest{Action: Delete}), "the old result does not answer a new request")
	r.WithdrawTopic("orders", client.ObjectKey{Name: "other"})
	assert.Len(t, r.Topics.Take(TopicBatch), 1, "only its own resource withdraws a request")
}

func TestOnlyATopicThatWasReadAndHasNoResourceIsMissing(t *testing.T) {
	r, names := NewRequests(Settings{EnqueueTopic: func(client.ObjectKey) {}}), []string{"gone", "there", "unread", "adopted"}
	r.SubmitTopic("adopted", client.ObjectKey{Name: "adopted"}, TopicRequest{})
	assert.Empty(t, r.MissingTopics(names))
	results := map[string]TopicResult{"there": {Topic: &topics.Topic{}}, "unread": {Unread: true}}
	for _, task := range r.Topics.Take(TopicBatch) {
		r.Topics.SetResult(task, results[task.Name])
	}
	assert.Equal(t, []string{"gone"}, r.MissingTopics(names))
}
