package health

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// minProbeFailures is how often a probe must fail to be reported. One or two failures come with every start.
	minProbeFailures     = 3
	maxWarningBytes      = 1024
	maxWarningsPerObject = 8
	// clockSkew allows for a node's clock, and for an Event that comes just before the status that it explains.
	clockSkew = 5 * time.Second
)

// podSetupReasons lists the reasons of Events about the stages before a pod's first container, the last stage first.
var podSetupReasons = []string{kubeletFailedCreatePodSandBox, kubeletFailedMount, attacherFailedAttachVolume}

// Warning is a cause of failure that a Warning Event gave.
type Warning struct {
	reason, message     string
	firstSeen, lastSeen time.Time
}

// Warnings holds one object's warnings, the most recently seen first.
type Warnings []Warning

// With returns a copy of all that also holds w. If there are too many warnings, it drops the least recently seen.
func (all Warnings) With(w Warning) Warnings {
	all = slices.Clone(all)
	i := slices.IndexFunc(all, func(known Warning) bool { return known.reason == w.reason && known.message == w.message })
	if i < 0 {
		all = append(all, w)
	} else if w.lastSeen.After(all[i].lastSeen) {
		all[i].lastSeen = w.lastSeen
	}
	slices.SortStableFunc(all, func(a, b Warning) int { return b.lastSeen.Compare(a.lastSeen) })
	return all[:min(len(all), maxWarningsPerObject)]
}

// WarningFromEvent returns the cause that an Event gives, and whether it is of use for a status message.
func WarningFromEvent(event *corev1.Event) (warning Warning, useful bool) {
	message := stripVolatile(event.Message)
	switch event.Reason {
	case statefulSetFailedCreate, provisionerFailed:
		useful = true
	case kubeletFailed:
		useful = strings.HasPrefix(message, "Failed to pull image")
	case kubeletUnhealthy:
		message, _, _ = strings.Cut(message, "\n")
		useful = event.Count >= minProbeFailures && !strings.HasPrefix(message, "Liveness")
	default:
		// After the Event with the cause, the kubelet sends a summary which says only that it timed out.
		isSummary := strings.HasSuffix(message, "timed out waiting for the condition")
		useful = slices.Contains(podSetupReasons, event.Reason) && !isSummary
	}
	return Warning{
		reason:    event.Reason,
		message:   message[:min(len(message), maxWarningBytes)],
		firstSeen: event.CreationTimestamp.Time,
		lastSeen:  LastSeen(event),
	}, useful
}

// LastSeen returns when an Event last happened, in whichever of its fields the Event's source records that.
func LastSeen(event *corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.Time
	}
	return cmp.Or(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time)
}

// supersedes reports whether w began after other. Going by lastSeen would flip between two warnings that both repeat.
func (w Warning) supersedes(other Warning) bool {
	return cmp.Or(w.firstSeen.Compare(other.firstSeen), strings.Compare(w.message, other.message)) > 0
}

// since returns the evidence without the warnings that were last seen before start.
func (e Evidence) since(start time.Time) Evidence {
	if start.After(e.Since) {
		e.Since = start
	}
	return e
}

// warningMessage returns the cause that Events with one reason give for obj's current problem, or "".
func (e Evidence) warningMessage(obj metav1.Object, reason string) string {
	if e.Warnings == nil {
		return ""
	}
	var newest Warning
	for _, w := range e.Warnings(obj) {
		isOutdated := w.lastSeen.Add(clockSkew).Before(e.Since)
		if w.reason == reason && !isOutdated && w.supersedes(newest) {
			newest = w
		}
	}
	return newest.message
}
