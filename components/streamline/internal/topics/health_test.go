package topics

import (
	"testing"

	"github.com/stretchr/testify/assert"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// topicWith has a healthy partition, and one with only some of its replicas in sync.
func topicWith(replicas, inSync int, minimum string) *Topic {
	all := []int32{0, 1, 2, 3}[:replicas]
	last := streamlinev1.PartitionAssignment{Partition: 1, Replicas: all, ISR: all[:inSync]}
	if inSync == 0 {
		last.Leader = -1
	}
	return &Topic{Partitions: []streamlinev1.PartitionAssignment{{Replicas: all, ISR: all}, last}, Settings: map[string]string{MinInSync: minimum}}
}

func TestAvailabilityAndRiskGoByReplicasInSync(t *testing.T) {
	for _, c := range []struct {
		replicas, inSync   int
		minimum            string
		availability, risk string
	}{
		{3, 3, "2", "Exists", "Replicated"},
		{3, 2, "2", "Exists", "ReplicasOutOfSync"},
		{3, 1, "2", "NotEnoughReplicas", "ReplicasOutOfSync"},
		{3, 0, "2", "PartitionsOffline", "ReplicasOutOfSync"},
		{3, 3, "1", "Exists", "MinInSyncIsOne"},
		{3, 3, "3", "Exists", "NoSpareReplica"},
		{3, 3, "5", "Exists", "NoSpareReplica"},
		{4, 4, "3", "Exists", "Replicated"},
		{2, 2, "1", "Exists", "FewReplicas"},
		{2, 1, "2", "NotEnoughReplicas", "FewReplicas"},
		{1, 1, "2", "Exists", "FewReplicas"},
	} {
		topic := topicWith(c.replicas, c.inSync, c.minimum)
		assert.Equal(t, c.availability, topic.Availability().Reason, c)
		assert.Equal(t, c.availability == "Exists", topic.Availability().IsReady(), c)
		assert.Equal(t, c.risk, topic.Risk().Reason, c)
		assert.Equal(t, c.risk == "Replicated", topic.Risk().IsReady(), c)
	}
}
