package streamline

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/losses"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// forgetTopic drops all that ties a status to one life of a topic.
func forgetTopic(s *streamlinev1.StreamlineTopicStatus) {
	s.TopicName, s.TopicID, s.RecordsWritten, s.Partitions, s.PendingDefaults = "", "", 0, 0, nil
}

// noteLoss adds a loss if a report is not of the topic that the status describes, and ties the status to the topic of
// the report. One write of the status stores both, so no loss is missed or added twice.
func noteLoss(t *topic, report *worker.TopicReport, now time.Time) (lost bool) {
	s := &t.Status
	if report.Topic == nil && report.Waiting != "" { // The broker that was asked may be behind. The topic's ID will tell.
		return false
	}
	sign := topics.SignOfLoss(s, report.Topic, report.Written)
	if sign != "" {
		losses.Add(&s.Losses, now, streamlinev1.Loss{
			Reason:  streamlinev1.LossTopicRecreated,
			Message: fmt.Sprintf("the topic %s was deleted or lost its disk, so its earlier records are gone: %s", topics.NameOf(t), sign),
		})
		forgetTopic(s)
	}
	if report.Topic != nil {
		s.TopicID, s.RecordsWritten = report.Topic.ID, ptr.Deref(report.Written, s.RecordsWritten)
	}
	return sign != ""
}

// reportLosses sets DataLost for a topic's own losses, or else for one of its cluster's that names it. c may be nil.
func reportLosses(t *topic, c *cluster) conditions.State {
	s, before := &t.Status, slices.Clone(t.Status.Conditions)
	own := losses.Report(t, &s.Status, &s.Losses)
	if !own.IsReady() || c == nil {
		return own
	}
	for _, loss := range slices.Backward(c.Status.Losses) {
		if loss.Reason != streamlinev1.LossRecords || !slices.Contains(loss.Topics, topics.NameOf(t)) {
			continue
		}
		if meta.IsStatusConditionTrue(before, streamlinev1.ConditionDataLost) { // It keeps its place and its time.
			s.Conditions = before
		}
		state := conditions.Stalled(loss.Reason, "%s; to acknowledge that, annotate the StreamlineCluster %s with %s=%s",
			loss.Message, c.Name, streamlinev1.AcknowledgeLossAnnotation, loss.ID)
		conditions.Flag(&s.Status, t.Generation, streamlinev1.ConditionDataLost, true, state)
		return state
	}
	return own
}
