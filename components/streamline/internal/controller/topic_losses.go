package controller

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/losses"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// forgetTopic clears the status fields that identify the topic which a resource has had.
func forgetTopic(s *streamlinev1.StreamlineTopicStatus) {
	s.TopicName, s.TopicID = "", ""
	s.RecordsWritten, s.Partitions = 0, 0
	s.PendingDefaults = nil
}

// recordLoss adds a loss if a result is not of the topic that the status describes, and then records the identity of
// the result's topic. One write of the status stores both, so no loss is missed or added twice.
func recordLoss(t *topic, result *worker.TopicResult, now time.Time) (wasLost bool) {
	s := &t.Status
	if result.Topic == nil && result.Waiting != "" { // The broker that was asked may be behind. The topic's ID will tell.
		return false
	}
	sign := topics.SignOfLoss(s, result.Topic, result.Written)
	if sign != "" {
		losses.Add(&s.Losses, now, streamlinev1.Loss{
			Reason: streamlinev1.LossTopicRecreated,
			Message: fmt.Sprintf("the topic %s was deleted or lost its disk, so its earlier records are gone: %s",
				topics.NameOf(t), sign),
		})
		forgetTopic(s)
	}
	if result.Topic != nil {
		s.TopicID, s.RecordsWritten = result.Topic.ID, ptr.Deref(result.Written, s.RecordsWritten)
	}
	return sign != ""
}

// reportLossesOfTopic sets DataLost for a topic's own losses, or else for a loss of its cluster that names the topic.
// c may be nil.
func reportLossesOfTopic(t *topic, c *cluster) conditions.State {
	s, before := &t.Status, slices.Clone(t.Status.Conditions)
	own := losses.Report(t, &s.Status, &s.Losses)
	if !own.IsReady() || c == nil {
		return own
	}
	for _, loss := range slices.Backward(c.Status.Losses) {
		if loss.Reason != streamlinev1.LossRecords || !slices.Contains(loss.Topics, topics.NameOf(t)) {
			continue
		}
		if meta.IsStatusConditionTrue(before, streamlinev1.ConditionDataLost) {
			// The condition keeps its place and its time, so that the status is not written again.
			s.Conditions = before
		}
		state := conditions.Stalled(loss.Reason, "%s; to acknowledge that, annotate the StreamlineCluster %s with %s=%s",
			loss.Message, c.Name, streamlinev1.AcknowledgeLossAnnotation, loss.ID)
		if names.RefOfTopic(t).IsTenant() { // The loss's own message names other tenants' topics too.
			state.Message = fmt.Sprintf("the topic has lost records with a broker's volume; "+
				"the admin of the cluster %s can acknowledge that as the loss %s", c.Name, loss.ID)
		}
		conditions.SetBool(&s.Status, t.Generation, streamlinev1.ConditionDataLost, true, state)
		return state
	}
	return own
}
