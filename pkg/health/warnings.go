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
	reasonFailed    = "Failed"
	reasonUnhealthy = "Unhealthy"
	// A probe or two fails at every start.
	probeFailures = 3
	maxWarning    = 1024
	maxWarnings   = 8
	// clockSkew allows for a node's clock, and for an Event that comes just before the status that it explains.
	clockSkew = 5 * time.Second
)

// setupReasons are those of the steps before a pod's first container, the last step first.
var setupReasons = []string{"FailedCreatePodSandBox", "FailedMount", "FailedAttachVolume"}

// Warnings holds one object's warnings, the one that was last repeated first.
type Warnings []Warning

// Warning is a cause that an Event gave.
type Warning struct {
	reason, message string
	began, repeated time.Time
}

// With returns a copy of all that also holds w. Beyond a few, those that were repeated longest ago are dropped.
func (all Warnings) With(w Warning) Warnings {
	all = slices.Clone(all)
	i := slices.IndexFunc(all, func(known Warning) bool { return known.reason == w.reason && known.message == w.message })
	if i < 0 {
		all = append(all, w)
	} else if w.repeated.After(all[i].repeated) {
		all[i].repeated = w.repeated
	}
	slices.SortStableFunc(all, func(a, b Warning) int { return b.repeated.Compare(a.repeated) })
	return all[:min(len(all), maxWarnings)]
}

// WarningIn returns the cause that an Event gives, if it is one that status could use.
func WarningIn(event *corev1.Event) (Warning, bool) {
	message := steady(event.Message)
	var telling bool
	switch event.Reason {
	case "FailedCreate", "ProvisioningFailed":
		telling = true
	case reasonFailed:
		telling = strings.HasPrefix(message, "Failed to pull image")
	case reasonUnhealthy:
		message, _, _ = strings.Cut(message, "\n")
		telling = event.Count >= probeFailures && !strings.HasPrefix(message, "Liveness")
	default:
		// The kubelet follows the cause with a summary that says only that it timed out.
		telling = slices.Contains(setupReasons, event.Reason) && !strings.HasSuffix(message, "timed out waiting for the condition")
	}
	repeated := cmp.Or(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time)
	if event.Series != nil {
		repeated = event.Series.LastObservedTime.Time
	}
	return Warning{event.Reason, message[:min(len(message), maxWarning)], event.CreationTimestamp.Time, repeated}, telling
}

// supersedes prefers the cause that began last. Going by the last to be told would flip between two that both last.
func (w Warning) supersedes(other Warning) bool {
	return cmp.Or(w.began.Compare(other.began), strings.Compare(w.message, other.message)) > 0
}

// after returns the evidence without the warnings that were last repeated before a time.
func (e Evidence) after(start time.Time) Evidence {
	if start.After(e.Since) {
		e.Since = start
	}
	return e
}

// warning returns the cause that Events of one reason give for obj's present trouble, or "".
func (e Evidence) warning(obj metav1.Object, reason string) string {
	if e.Warnings == nil {
		return ""
	}
	var best Warning
	for _, w := range e.Warnings(obj) {
		if w.reason == reason && !w.repeated.Add(clockSkew).Before(e.Since) && w.supersedes(best) {
			best = w
		}
	}
	return best.message
}
