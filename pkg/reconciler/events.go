package reconciler

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// maxNoteBytes is the API server's limit for an Event's text.
const maxNoteBytes = 1024

// routineReasons lists the reasons for not being ready that come with any change. Their Events are not Warnings.
var routineReasons = []string{
	common.ReasonNotObserved,
	common.ReasonNotEstablished,
	common.ReasonApplying,
	common.ReasonRollingOut,
	common.ReasonUpgrading,
	common.ReasonAwaitingRestart,
	common.ReasonResizing,
	common.ReasonScaling,
	common.ReasonTerminating,
	common.ReasonPaused,
}

// recordStateEvent records an Event if the state in obj's status has another level or reason than before. A new message
// alone gets an Event only while the resource is stalled, so that the steps of a rollout get none.
func recordStateEvent(recorder events.EventRecorder, obj Object, before conditions.State) {
	now := conditions.Read(obj.CommonStatus(), obj.GetGeneration())
	newStallMessage := now.IsStalled() && now.Message != before.Message
	if now.Level == before.Level && now.Reason == before.Reason && !newStallMessage {
		return
	}
	eventType := corev1.EventTypeWarning
	if now.IsReady() || !now.IsStalled() && slices.Contains(routineReasons, now.Reason) {
		eventType = corev1.EventTypeNormal
	}
	recorder.Eventf(obj, nil, eventType, now.Reason, now.Level.String(), "%s", eventNote(now.Message))
}

// recordConditionWarnings records a Warning Event for each of conditionTypes that has turned True, or that is True with
// a new reason or message.
func recordConditionWarnings(
	recorder events.EventRecorder, obj Object, conditionTypes []string, before []metav1.Condition,
) {
	for _, conditionType := range conditionTypes {
		now := meta.FindStatusCondition(obj.CommonStatus().Conditions, conditionType)
		if now == nil || now.Status != metav1.ConditionTrue {
			continue
		}
		was := meta.FindStatusCondition(before, conditionType)
		if was == nil || was.Status != now.Status || was.Reason != now.Reason || was.Message != now.Message {
			recorder.Eventf(obj, nil, corev1.EventTypeWarning, conditionType, now.Reason, "%s", eventNote(now.Message))
		}
	}
}

// eventNote cuts a message to the length that an Event allows.
func eventNote(message string) string {
	return strings.ToValidUTF8(message[:min(len(message), maxNoteBytes)], "")
}
