package controller

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

func TestADeletionGivesUpOnAClusterThatIsDownUnlessItIsToDeleteRecords(t *testing.T) {
	start := time.Unix(1e9, 0)
	down := parent{cluster: &cluster{}, clusterInfo: &clusterInfo{available: conditions.Reconciling("ClusterUnavailable", "it is down")}}
	for policy, givesUp := range map[string]bool{"": true, "Delete": false} {
		r, resource := &topicController{}, &topic{}
		resource.UID, resource.Spec.DeletionPolicy = "first", policy
		result := r.deleteTopic(resource, down, start)
		assert.Empty(t, result.whyKept)
		assert.Contains(t, result.wait.State.Message, "cannot be deleted while")
		assert.Equal(t, givesUp, result.wait.RetryAfter > 0)

		result = r.deleteTopic(resource, down, start.Add(emptinessTimeout))
		assert.Equal(t, givesUp, result.whyKept != "")
		assert.Equal(t, givesUp, result.wait == nil)
	}
}

func TestAKafkaTopicsStatusGoesByItsReplicasAndItsID(t *testing.T) {
	resource := &topic{}
	report := func(result worker.TopicResult) conditions.State {
		return reportTopic(resource, topicPlan{}, &result, topics.Quirks{HasReplicas: true}, conditions.State{})
	}
	resource.Name = "orders"
	judge := func(id string, inSync ...int32) conditions.State {
		has := &topics.Topic{
			ID: id, Settings: map[string]string{topics.MinInSync: "2"},
			Partitions: []streamlinev1.PartitionAssignment{{Replicas: []int32{0, 1, 2}, ISR: inSync}},
		}
		return report(worker.TopicResult{Topic: has, Brokers: 3}).Worst(reportLossesOfTopic(resource, nil))
	}
	holds := func(condition string) bool { return meta.IsStatusConditionTrue(resource.Status.Conditions, condition) }

	assert.True(t, judge("old", 0, 1, 2).IsReady())
	assert.False(t, holds("AtRisk"))
	assert.True(t, judge("old", 0, 1).IsReady())
	assert.True(t, holds("AtRisk") && holds("Available"))
	assert.Equal(t, "NotEnoughReplicas", judge("old", 0).Reason)
	assert.False(t, holds("Available"))

	report(worker.TopicResult{Unread: true})
	for range 2 {
		assert.Equal(t, streamlinev1.LossTopicRecreated, judge("new", 0, 1, 2).Reason)
		require.Len(t, resource.Status.Losses, 1)
	}
	assert.True(t, holds("DataLost"))
}

func TestAClustersLossCostsItsTopicOneWrite(t *testing.T) {
	resource, c := &topic{}, &cluster{}
	resource.Name = "orders"
	c.Status.Losses = []streamlinev1.Loss{{Reason: streamlinev1.LossVolumeReplaced, Topics: []string{"orders"}}}
	assert.True(t, reportLossesOfTopic(resource, c).IsReady())

	c.Status.Losses[0].Reason = streamlinev1.LossRecords
	assert.True(t, reportLossesOfTopic(resource, c).IsStalled())
	resource.Status.Conditions[0].LastTransitionTime.Time = time.Unix(1e9, 0)
	conditions.SetBool(&resource.Status.Status, 0, "Later", true, conditions.State{})
	before := resource.DeepCopy()
	reportLossesOfTopic(resource, c)
	assert.Equal(t, before, resource)
}

func TestATopicOnAFullVolumeIsNotAvailable(t *testing.T) {
	resource, full := &topic{}, conditions.Stalled(streamlinev1.ReasonVolumeFull, "the claim is full")
	has := &topics.Topic{Partitions: []streamlinev1.PartitionAssignment{{Replicas: []int32{0}, ISR: []int32{0}}}}
	assert.Equal(t, full, reportTopic(resource, topicPlan{}, &worker.TopicResult{Topic: has, Brokers: 1}, topics.Quirks{}, full))
	assert.True(t, meta.IsStatusConditionFalse(resource.Status.Conditions, common.ConditionAvailable))
}

func TestWhatATopicAsksOfTheWorker(t *testing.T) {
	paused := map[string]string{common.PausedAnnotation: "true"}
	for name, c := range map[string]struct {
		edit    func(*topic, *cluster)
		brokers conditions.State
		action  worker.Action
		hold    bool
	}{
		"a new topic":           {edit: func(*topic, *cluster) {}, action: worker.Converge},
		"a broker on its way":   {edit: func(*topic, *cluster) {}, brokers: conditions.Reconciling("Waiting", "for a broker"), action: worker.Converge, hold: true},
		"a paused topic":        {edit: func(t *topic, _ *cluster) { t.Annotations = paused }, action: worker.Observe},
		"a paused cluster":      {edit: func(_ *topic, c *cluster) { c.Annotations = paused }, action: worker.Observe},
		"a mistake":             {edit: func(t *topic, _ *cluster) { t.Spec.Config.Custom = map[string]streamlinev1.SettingValue{"": "x"} }, action: worker.Observe},
		"a known topic, no ID":  {edit: func(t *topic, _ *cluster) { t.Status.TopicName = "orders" }, action: worker.Converge, hold: true},
		"a known topic with ID": {edit: func(t *topic, _ *cluster) { t.Status.TopicName, t.Status.TopicID = "orders", "id" }, action: worker.Converge},
	} {
		resource, parent := &topic{}, &cluster{}
		c.edit(resource, parent)
		request := planTopic(resource, parent, c.brokers).request
		assert.Equal(t, c.action, request.Action, name)
		assert.Equal(t, c.hold, request.Hold, name)
	}
}

func TestBrokersCountAsHavingServedOnlyWhenAllWereReady(t *testing.T) {
	r, c := &topicController{}, &cluster{}
	for _, step := range []struct{ replicas, ready, want int32 }{{3, 2, 0}, {3, 3, 3}, {1, 1, 3}} {
		c.Status.Replicas, c.Status.ReadyReplicas = step.replicas, step.ready
		r.noteReadyBrokers(c)
		assert.Equal(t, step.want, r.everReady.get(c.UID))
	}
}
