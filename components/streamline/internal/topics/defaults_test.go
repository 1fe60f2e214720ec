package topics

import (
	"testing"

	"github.com/stretchr/testify/assert"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// dueAfter shows a spec each state of its topic in turn, with nothing kept between them but the status.
func dueAfter(t *testing.T, spec string, createdBare bool, states ...*Topic) map[string]string {
	want, status := wantOf(t, spec), &streamlinev1.StreamlineTopicStatus{}
	for i, has := range states {
		status.Partitions, status.ReplicationFactor, status.Config = has.Count(), has.Factor(), has.Settings
		status.PendingDefaults = want.Pending(status, createdBare && i == 0)
	}
	want.PendingDefaults = status.PendingDefaults
	return want.DueDefaults(states[len(states)-1], 2)
}

func TestAMinimumOfOneGoesOnlyWhenTheSpecRaisesTheReplicas(t *testing.T) {
	two, three := topicWith(2, 2, "1"), topicWith(3, 3, "1")
	assert.Equal(t, map[string]string{MinInSync: Unset}, dueAfter(t, `replicationFactor: 3`, false, two, three, three))
	assert.Empty(t, dueAfter(t, `replicationFactor: 3`, false, two), "the replicas are not there yet")
	assert.Empty(t, dueAfter(t, `replicationFactor: 3`, false, three), "it was adopted so")
	assert.Empty(t, dueAfter(t, `{}`, false, two, three), "somebody else raised it")
	assert.Empty(t, dueAfter(t, `{replicationFactor: 3, config: {minInsyncReplicas: 1}}`, false, two, three))
	assert.Empty(t, dueAfter(t, `replicationFactor: 3`, false, two, topicWith(3, 3, "2"), three), "it was set again later")
}

func TestTheDefaultRetentionWaitsUntilEverySettingIsTaken(t *testing.T) {
	bare := topicWith(3, 3, "2")
	bare.Settings = wantOf(t, `{}`).CreateBare(3, Quirks{HasReplicas: true}).Settings
	assert.Equal(t, "-1", bare.Settings["retention.ms"])
	assert.Empty(t, dueAfter(t, `config: {custom: {retention.days: "90"}}`, true, bare, bare))
	assert.Equal(t, map[string]string{"retention.ms": "604800000"}, dueAfter(t, `{}`, true, bare, bare))
	assert.Empty(t, dueAfter(t, `retention: {ms: -1}`, true, bare, bare))
	assert.Empty(t, dueAfter(t, `{}`, false, bare), "it was adopted so")
}
