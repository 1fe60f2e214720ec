package conditions

import (
	"fmt"
	"strings"

	"kingpost.io/kingpost/apis/common"
)

// Level says which of the three standard conditions is True. A higher level is worse.
type Level int

const (
	// LevelReady means that the spec is met.
	LevelReady Level = iota
	// LevelReconciling means that the spec may yet be met without help.
	LevelReconciling
	// LevelStalled means that a person has to act.
	LevelStalled
)

var standardTypes = [...]string{
	LevelReady:       common.ConditionReady,
	LevelReconciling: common.ConditionReconciling,
	LevelStalled:     common.ConditionStalled,
}

// String returns the type of the condition that is True at this level.
func (l Level) String() string { return standardTypes[l] }

// State says whether something is ready, and why. The zero State is ready, with no reason and no message.
//
// A check returns a State as other code returns an error: ready means that it found nothing wrong. So for a State named
// after a fault, such as refusal, IsReady means that there is no such fault.
type State struct {
	Level   Level
	Reason  string
	Message string
	// InitContainer names the init container that is running, if Reason is Initializing. It is not stored in a status.
	InitContainer string
}

// Ready returns a State at LevelReady.
func Ready(reason, format string, args ...any) State {
	return State{Level: LevelReady, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Reconciling returns a State at LevelReconciling.
func Reconciling(reason, format string, args ...any) State {
	return State{Level: LevelReconciling, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Stalled returns a State at LevelStalled.
func Stalled(reason, format string, args ...any) State {
	return State{Level: LevelStalled, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// HeldByPause returns the State of something whose spec cannot be met while it is paused.
func HeldByPause() State {
	return Reconciling(common.ReasonPaused, "a change waits until the annotation %s is removed", common.PausedAnnotation)
}

// IsReady reports whether s is at LevelReady.
func (s State) IsReady() bool { return s.Level == LevelReady }

// IsStalled reports whether s is at LevelStalled.
func (s State) IsStalled() bool { return s.Level == LevelStalled }

// About returns s with "subject: " before its message.
func (s State) About(subject string) State {
	s.Message = subject + ": " + s.Message
	return s
}

// Worst returns the worse of s and other. At the same level it returns s, unless s is the zero State.
func (s State) Worst(other State) State {
	if other.Level > s.Level || s == (State{}) {
		return other
	}
	return s
}

// JoinItems joins items with semicolons, for a message. It names at most eight, and counts the rest.
func JoinItems(items []string) string {
	const maxItems = 8
	if len(items) > maxItems {
		return fmt.Sprintf("%s; and %d more", strings.Join(items[:maxItems], "; "), len(items)-maxItems)
	}
	return strings.Join(items, "; ")
}
