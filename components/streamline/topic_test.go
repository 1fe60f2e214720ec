package streamline

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

func TestANewTopicWaitsForABrokerThatIsOnItsWayAndNotForOneThatIsDown(t *testing.T) {
	start, up, fenced := time.Unix(1e9, 0), planner.Broker{}, planner.Broker{Fenced: true}
	two := &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 1: up}}
	registered := &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 1: up, 2: fenced}}
	c := &cluster{Spec: streamlinev1.StreamlineClusterSpec{Engine: streamlinev1.EngineKafka}}
	c.Status.SpreadOver = 3
	waits := func(j *joins, survey *planner.ClusterState, after time.Duration) bool {
		return !j.awaitIn(c, survey, start.Add(after)).IsReady()
	}

	j := &joins{}
	assert.True(t, waits(j, two, 0))
	assert.True(t, waits(j, two, time.Hour), "nothing would spread the topic later")
	assert.True(t, waits(j, registered, time.Hour), "Kafka passes over a broker that is still starting")
	assert.False(t, waits(j, registered, 2*time.Hour), "it may have served before this controller started")
	assert.False(t, waits(j, &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 1: up, 2: up}}, 2*time.Hour))

	j, c.Status.Replicas, c.Status.ReadyReplicas = &joins{}, 3, 2
	j.note(c)
	gap := &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 2: up}}
	assert.True(t, waits(j, gap, 0))
	assert.True(t, waits(j, gap, time.Hour), "the late broker need not be the last")
	assert.True(t, waits(j, &planner.ClusterState{Brokers: map[int32]planner.Broker{0: up, 1: fenced, 2: up}}, time.Hour))

	j, c.Status.ReadyReplicas = &joins{}, 3
	j.note(c)
	assert.False(t, waits(j, registered, 0), "it has served")
	used := &planner.ClusterState{Brokers: registered.Brokers, Topics: []planner.Topic{{Partitions: []planner.Partition{{Replicas: []int32{2}}}}}}
	assert.False(t, waits(&joins{}, used, 0), "it has a replica")

	c.Spec.Replicas = new(int32(5))
	assert.True(t, waits(j, registered, 0))
	assert.False(t, waits(j, registered, time.Hour), "a cluster that grows spreads its topics")
}

func TestADeletionGivesUpOnAClusterThatIsDownUnlessItIsToDeleteRecords(t *testing.T) {
	start := time.Unix(1e9, 0)
	down := parent{cluster: &cluster{}, view: &view{available: conditions.Reconciling("ClusterUnavailable", "it is down")}}
	for policy, givesUp := range map[string]bool{"": true, "Delete": false} {
		l, resource := &topicLoop{}, &topic{}
		resource.UID, resource.Spec.DeletionPolicy = "first", policy
		whyKept, wait := l.deleteTopic(resource, down, start)
		assert.Empty(t, whyKept)
		assert.Contains(t, wait.State.Message, "cannot be deleted while")
		assert.Equal(t, givesUp, wait.RetryAfter > 0)

		whyKept, wait = l.deleteTopic(resource, down, start.Add(emptinessPatience))
		assert.Equal(t, givesUp, whyKept != "")
		assert.Equal(t, givesUp, wait.State.IsReady())
	}
}

func TestAKafkaTopicsStatusGoesByItsReplicasAndItsID(t *testing.T) {
	p := topicPass{topic: &topic{}, quirks: topics.Quirks{Replicated: true}}
	p.Name = "orders"
	judge := func(id string, inSync ...int32) conditions.State {
		has := &topics.Topic{
			ID: id, Settings: map[string]string{topics.MinInSync: "2"},
			Partitions: []streamlinev1.PartitionAssignment{{Replicas: []int32{0, 1, 2}, ISR: inSync}},
		}
		return p.judge(&worker.TopicReport{Topic: has, Brokers: 3}).Or(reportLosses(p.topic, nil))
	}
	holds := func(condition string) bool { return meta.IsStatusConditionTrue(p.Status.Conditions, condition) }

	assert.True(t, judge("old", 0, 1, 2).IsReady())
	assert.False(t, holds("AtRisk"))
	assert.True(t, judge("old", 0, 1).IsReady())
	assert.True(t, holds("AtRisk") && holds("Available"))
	assert.Equal(t, "NotEnoughReplicas", judge("old", 0).Reason)
	assert.False(t, holds("Available"))

	p.judge(&worker.TopicReport{Unread: true})
	for range 2 {
		assert.Equal(t, streamlinev1.LossTopicRecreated, judge("new", 0, 1, 2).Reason)
		require.Len(t, p.Status.Losses, 1)
	}
	assert.True(t, holds("DataLost"))
}

func TestAClustersLossCostsItsTopicOneWrite(t *testing.T) {
	resource, c := &topic{}, &cluster{}
	resource.Name = "orders"
	c.Status.Losses = []streamlinev1.Loss{{Reason: streamlinev1.LossVolumeReplaced, Topics: []string{"orders"}}}
	assert.True(t, reportLosses(resource, c).IsReady())

	c.Status.Losses[0].Reason = streamlinev1.LossRecords
	assert.True(t, reportLosses(resource, c).IsStalled())
	resource.Status.Conditions[0].LastTransitionTime.Time = time.Unix(1e9, 0)
	conditions.Flag(&resource.Status.Status, 0, "Later", true, conditions.State{})
	before := resource.DeepCopy()
	reportLosses(resource, c)
	assert.Equal(t, before, resource)
}
