package topics

import (
	"testing"

	"github.com/stretchr/testify/assert"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

func TestATopicIsEmptyOnlyIfItsLeadersAndASecondReplicaSaySo(t *testing.T) {
	leader, follower := Logs{Starts: Offsets{0: 0, 1: 7}, Ends: Offsets{0: 0, 1: 7}}, Logs{Ends: Offsets{0: 0, 1: 7}}
	ahead := Logs{Ends: Offsets{0: 0, 1: 8}}
	healthy := topicWith(3, 3, "2")
	assert.Equal(t, Empty, healthy.Contents([]Logs{follower, leader}), "its records have expired")
	assert.Equal(t, Empty, topicWith(1, 1, "1").Contents([]Logs{leader}))
	assert.Equal(t, HasRecords, healthy.Contents([]Logs{leader, follower, ahead}))
	assert.Equal(t, HasRecords, healthy.Contents([]Logs{{Starts: Offsets{1: 7}, Ends: Offsets{1: 8}}}), "one partition is enough")
	assert.Equal(t, Unknown, healthy.Contents(nil))
	assert.Equal(t, Unknown, healthy.Contents([]Logs{leader}))
	assert.Equal(t, Unknown, healthy.Contents([]Logs{follower, follower}))
	assert.Equal(t, Unknown, topicWith(3, 1, "2").Contents([]Logs{leader, follower}))
}

func TestWhatShowsThatATopicIsNotTheOneThatWasSeen(t *testing.T) {
	type status = streamlinev1.StreamlineTopicStatus
	lone, kafka := topicWith(1, 1, ""), topicWith(3, 3, "2")
	kafka.ID = "new"
	assert.Contains(t, SignOfLoss(&status{TopicID: "old"}, kafka, nil), "from old to new")
	assert.NotEmpty(t, SignOfLoss(&status{TopicName: "t"}, nil, nil))
	assert.NotEmpty(t, SignOfLoss(&status{Partitions: 3}, lone, nil))
	assert.NotEmpty(t, SignOfLoss(&status{RecordsWritten: 8}, lone, lone.Written(Offsets{0: 3, 1: 4})))

	assert.Empty(t, SignOfLoss(&status{}, nil, nil), "it is yet to be created")
	assert.Empty(t, SignOfLoss(&status{TopicName: "t", Partitions: 2}, kafka, nil), "an older release stored no ID")
	assert.Empty(t, SignOfLoss(&status{TopicID: "new", Partitions: 3}, kafka, nil), "a broker may be behind")
	assert.Empty(t, SignOfLoss(&status{RecordsWritten: 8}, lone, lone.Written(Offsets{0: 4, 1: 4})))
	assert.Empty(t, SignOfLoss(&status{RecordsWritten: 8}, lone, lone.Written(Offsets{0: 4})), "a partition did not answer")
}
