// Package conditions writes and reads Ready, Reconciling and Stalled as kstatus expects them.
package conditions

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// Level says which of the three conditions is True. A higher level is worse.
type Level int

const (
	// LevelReady means that the spec is met.
	LevelReady Level = iota
	// LevelReconciling means that the spec may yet be met without help.
	LevelReconciling
	// LevelStalled means that a person has to act.
	LevelStalled
)

var types = [...]string{LevelReady: "Ready", LevelReconciling: "Reconciling", LevelStalled: "Stalled"}

// String returns the type of the condition that is True at this level.
func (l Level) String() string { return types[l] }

// maxMessage is far below the API's limit, so that a parent can join several messages.
const maxMessage = 4096

// State is a verdict on one thing, with its cause. The zero State is ready and has nothing to say.
type State struct {
	Level   Level
	Reason  string
	Message string
}

// Ready returns a State at LevelReady.
func Ready(reason, format string, args ...any) State {
	return State{LevelReady, reason, fmt.Sprintf(format, args...)}
}

// Reconciling returns a State at LevelReconciling.
func Reconciling(reason, format string, args ...any) State {
	return State{LevelReconciling, reason, fmt.Sprintf(format, args...)}
}

// Stalled returns a State at LevelStalled.
func Stalled(reason, format string, args ...any) State {
	return State{LevelStalled, reason, fmt.Sprintf(format, args...)}
}

// IsReady reports whether s is at LevelReady.
func (s State) IsReady() bool { return s.Level == LevelReady }

// IsStalled reports whether s is at LevelStalled.
func (s State) IsStalled() bool { return s.Level == LevelStalled }

// In names the thing that s is about, and leaves the cause unchanged.
func (s State) In(subject string) State {
	s.Message = subject + ": " + s.Message
	return s
}

// Or returns the worse of s and other, and on a tie the first that has something to say.
func (s State) Or(other State) State {
	if other.Level > s.Level || s == (State{}) {
		return other
	}
	return s
}

// Set records s as the verdict on a generation.
func Set(status *common.Status, generation int64, s State) {
	status.ObservedGeneration = generation
	for level, name := range types {
		holds := Level(level) == s.Level
		shown := s
		if !holds && Level(level) != LevelReady {
			shown.Message = "" // Ready always carries the message; a third copy is noise.
		}
		Flag(status, generation, name, holds, shown)
	}
}

// Flag records one of a kind's own conditions, with the reason and message of why.
func Flag(status *common.Status, generation int64, name string, holds bool, why State) {
	value := metav1.ConditionFalse
	if holds {
		value = metav1.ConditionTrue
	}
	record(status, generation, name, value, why)
}

// FlagUnknown is Flag for a condition that could not be observed.
func FlagUnknown(status *common.Status, generation int64, name string, why State) {
	record(status, generation, name, metav1.ConditionUnknown, why)
}

func record(status *common.Status, generation int64, name string, value metav1.ConditionStatus, why State) {
	if len(why.Message) > maxMessage {
		why.Message = why.Message[:maxMessage] + "..."
	}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{
		Type: name, Status: value, ObservedGeneration: generation, Reason: why.Reason,
		// The server would repair invalid UTF-8, and the status would then never compare equal.
		Message: strings.ToValidUTF8(why.Message, "\uFFFD"),
	})
}

// Progressing is the type of a condition that is True while a resource's pods are on their way to its spec.
const Progressing = "Progressing"

// Paused is the type of a condition that is present, and True, only while an annotation holds changes back.
const Paused = "Paused"

// SetPaused records what a pause holds back, or, with "", that there is none.
func SetPaused(status *common.Status, generation int64, what string) {
	if what == "" {
		meta.RemoveStatusCondition(&status.Conditions, Paused)
		return
	}
	Flag(status, generation, Paused, true, Ready(Paused, "paused by the annotation %s: %s", common.PausedAnnotation, what))
}

// HeldByPause is the State of something whose spec cannot be met while it is paused.
func HeldByPause() State {
	return Reconciling(Paused, "a change waits until the annotation %s is removed", common.PausedAnnotation)
}

// Read returns the verdict that status holds on a generation.
func Read(status *common.Status, generation int64) State {
	ready := meta.FindStatusCondition(status.Conditions, types[LevelReady])
	switch {
	case ready == nil || ready.ObservedGeneration != generation:
		// A True left over from the previous spec says nothing about this one.
		return Reconciling(common.ReasonNotObserved, "has not reported on its current spec")
	case ready.Status == metav1.ConditionTrue:
		return State{LevelReady, ready.Reason, ready.Message}
	case meta.IsStatusConditionTrue(status.Conditions, types[LevelStalled]):
		return State{LevelStalled, ready.Reason, ready.Message}
	}
	return State{LevelReconciling, ready.Reason, ready.Message}
}

// IsStandard reports whether a condition type is one of the three that Set writes.
func IsStandard(name string) bool {
	return name == types[LevelReady] || name == types[LevelReconciling] || name == types[LevelStalled]
}

// List joins items for a message. Of many, it names the first and counts the rest.
func List(items []string) string {
	const most = 8
	if len(items) > most {
		return fmt.Sprintf("%s; and %d more", strings.Join(items[:most], "; "), len(items)-most)
	}
	return strings.Join(items, "; ")
}
