package controller

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// maxShownPartitions bounds status.partitionAssignments.
const maxShownPartitions = 100

// reportTopic fills in a topic's status from the worker's result, and returns the state for the standard conditions.
// writable is the cluster's.
func reportTopic(
	t *topic, plan topicPlan, result *worker.TopicResult, quirks topics.Quirks, writable conditions.State,
) conditions.State {
	s, want, has := &t.Status, plan.request.Want, result.Topic
	if plan.validity.IsReady() { // This goes by the old status, since the result may show a new number of replicas.
		s.PendingDefaults = want.Pending(s, false)
	}
	conditions.SetPaused(&s.Status, t.Generation, plan.pauseNote)
	if result.Unread {
		return reportNoTopic(t, conditions.Reconciling(streamlinev1.ReasonUnreadable,
			"the broker does not describe the topic: %s", result.Refusal))
	}
	wasLost := recordLoss(t, result, time.Now())
	if has == nil {
		return reportNoTopic(t, whyMissing(plan, result, wasLost))
	}

	s.Partitions, s.ReplicationFactor = has.Count(), has.Factor()
	s.Config = want.Shown(has, quirks)
	s.PartitionAssignments = slices.Clone(has.Partitions[:min(len(has.Partitions), maxShownPartitions)])
	if plan.validity.IsReady() {
		s.PendingDefaults = want.Pending(s, result.CreatedBare)
	}
	// This field lets the resource delete the topic, so it stays empty for a topic that the resource could not adopt.
	if plan.validity.IsReady() && plan.permission.IsReady() && !want.Shrinks(has) {
		s.TopicName = topics.NameOf(t)
	}

	synced, available := syncState(plan, result, quirks), has.Availability().Worst(writable)
	conditions.SetBool(&s.Status, t.Generation, common.ConditionAvailable, available.IsReady(), available)
	conditions.SetBool(&s.Status, t.Generation, streamlinev1.ConditionSynced, synced.IsReady(), synced)
	if quirks.HasReplicas {
		risk := has.Risk()
		conditions.SetBool(&s.Status, t.Generation, streamlinev1.ConditionAtRisk, !risk.IsReady(), risk)
	}
	return synced.Worst(available)
}

// syncState is ready if a topic that exists is as specified.
func syncState(plan topicPlan, result *worker.TopicResult, quirks topics.Quirks) conditions.State {
	switch differences := plan.request.Want.Differences(result.Topic, result.Brokers, quirks); {
	case !plan.validity.IsReady():
		return plan.validity
	case result.OverLimit != "":
		return conditions.Stalled(streamlinev1.ReasonOverLimit, "%s", result.OverLimit)
	case result.Moving:
		return conditions.Reconciling(streamlinev1.ReasonMovingReplicas, "%s", result.Waiting)
	case result.Waiting != "":
		return conditions.Reconciling(streamlinev1.ReasonWaiting, "%s", result.Waiting)
	case len(differences) == 0:
		return conditions.Ready(streamlinev1.ReasonSynced, "the broker has the topic as specified").Worst(plan.shortfall)
	case !plan.permission.IsReady():
		return plan.permission
	default:
		return conditions.Stalled(streamlinev1.ReasonNotSupported,
			"%s%s", conditions.JoinItems(differences), inParentheses(result.Refusal))
	}
}

// whyMissing is the state of a topic that the broker does not have. wasLost means that its loss was just recorded.
func whyMissing(plan topicPlan, result *worker.TopicResult, wasLost bool) conditions.State {
	switch {
	case result.Waiting != "":
		return conditions.Reconciling(streamlinev1.ReasonWaiting, "%s", result.Waiting)
	case !plan.validity.IsReady():
		return plan.validity
	case !plan.permission.IsReady():
		return plan.permission
	case !plan.brokerWait.IsReady():
		return plan.brokerWait
	case result.OverLimit != "":
		return conditions.Stalled(streamlinev1.ReasonOverLimit, "%s", result.OverLimit)
	case wasLost:
		return conditions.Reconciling(streamlinev1.ReasonWaiting, "the topic is being created again")
	}
	return conditions.Stalled(streamlinev1.ReasonRefused,
		"the broker did not create the topic%s", inParentheses(result.Refusal))
}

func inParentheses(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// reportNoTopic clears the status of a resource that has no topic to show, and returns why.
func reportNoTopic(t *topic, why conditions.State) conditions.State {
	s := &t.Status
	s.Partitions, s.ReplicationFactor = 0, 0
	s.Config, s.PartitionAssignments = nil, nil
	conditions.SetBool(&s.Status, t.Generation, common.ConditionAvailable, false, why)
	conditions.SetBool(&s.Status, t.Generation, streamlinev1.ConditionSynced, false, why)
	meta.RemoveStatusCondition(&s.Conditions, streamlinev1.ConditionAtRisk)
	return why
}

// reportNotOwner reports on a resource whose topic another resource manages.
func reportNotOwner(t, owner *topic) conditions.State {
	forgetTopic(&t.Status)
	return reportNoTopic(t, resourceConflict(t, owner))
}

// reportUnavailable reports on a topic whose cluster cannot be asked. The other fields stay as they were last read.
func reportUnavailable(t *topic, why conditions.State) conditions.State {
	s := &t.Status
	conditions.SetBool(&s.Status, t.Generation, common.ConditionAvailable, false, why)
	if meta.IsStatusConditionFalse(s.Conditions, streamlinev1.ConditionAtRisk) {
		meta.RemoveStatusCondition(&s.Conditions, streamlinev1.ConditionAtRisk)
	}
	_, err := topics.WantOfResource(t)
	return invalidSpec(err).Worst(why)
}

func setTopicPhase(t *topic, state conditions.State) {
	synced := meta.FindStatusCondition(t.Status.Conditions, streamlinev1.ConditionSynced)
	isUpdating := t.Status.TopicName != "" && synced != nil && synced.ObservedGeneration != t.Generation
	t.Status.Summary = summarize(t, state, isUpdating)
}
