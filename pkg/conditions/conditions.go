// Package conditions writes and reads a resource's conditions. A State becomes the three standard conditions, Ready,
// Reconciling and Stalled, as kstatus expects them.
package conditions

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// maxMessageBytes is far below the API's limit, so that a parent resource can join several messages.
const maxMessageBytes = 4096

// Set writes s to the three standard conditions, as the state of the given generation.
func Set(status *common.Status, generation int64, s State) {
	status.ObservedGeneration = generation
	for level, conditionType := range standardTypes {
		isTrue := Level(level) == s.Level
		why := s
		if !isTrue && Level(level) != LevelReady {
			why.Message = "" // Ready always carries the message, so a third copy would only be noise.
		}
		SetBool(status, generation, conditionType, isTrue, why)
	}
}

// Read returns the state that the standard conditions report for a generation.
func Read(status *common.Status, generation int64) State {
	ready := meta.FindStatusCondition(status.Conditions, common.ConditionReady)
	if ready == nil || ready.ObservedGeneration != generation {
		// A True left over from the previous spec says nothing about this one.
		return Reconciling(common.ReasonNotObserved, "has not reported on its current spec")
	}
	state := State{Level: LevelReconciling, Reason: ready.Reason, Message: ready.Message}
	if ready.Status == metav1.ConditionTrue {
		state.Level = LevelReady
	} else if meta.IsStatusConditionTrue(status.Conditions, common.ConditionStalled) {
		state.Level = LevelStalled
	}
	return state
}

// IsStandard reports whether a condition type is one of the three that Set writes.
func IsStandard(conditionType string) bool { return slices.Contains(standardTypes[:], conditionType) }

// SetBool sets one condition to True or False, with the reason and the message of why. The level of why is ignored.
func SetBool(status *common.Status, generation int64, conditionType string, isTrue bool, why State) {
	value := metav1.ConditionFalse
	if isTrue {
		value = metav1.ConditionTrue
	}
	setCondition(status, generation, conditionType, value, why)
}

// SetUnknown sets one condition to Unknown, with the reason and the message of why.
func SetUnknown(status *common.Status, generation int64, conditionType string, why State) {
	setCondition(status, generation, conditionType, metav1.ConditionUnknown, why)
}

// SetPaused sets the condition Paused, with a phrase that says what the pause holds back. An empty phrase removes the
// condition.
func SetPaused(status *common.Status, generation int64, heldBack string) {
	if heldBack == "" {
		meta.RemoveStatusCondition(&status.Conditions, common.ConditionPaused)
		return
	}
	why := Ready(common.ReasonPaused, "paused by the annotation %s: %s", common.PausedAnnotation, heldBack)
	SetBool(status, generation, common.ConditionPaused, true, why)
}

func setCondition(
	status *common.Status, generation int64, conditionType string, value metav1.ConditionStatus, why State,
) {
	if len(why.Message) > maxMessageBytes {
		why.Message = why.Message[:maxMessageBytes] + "..."
	}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{
		Type:               conditionType,
		Status:             value,
		ObservedGeneration: generation,
		Reason:             why.Reason,
		// The server would repair invalid UTF-8, and the status would then never compare equal.
		Message: strings.ToValidUTF8(why.Message, "\uFFFD"),
	})
}
