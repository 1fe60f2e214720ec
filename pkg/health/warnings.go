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
)

// setupReasons are those of the steps before a pod's first container, the last step first.
var setupReasons = []string{"FailedCreatePodSandBox", "FailedMount", "FailedAttachVolume"}

// Warnings holds one object's warnings, by the reason of their Events.
type Warnings map[string]Warning

// Warning is a cause that an Event gave.
type Warning struct {
	message string
	began   time.Time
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
	return Warning{message[:min(len(message), maxWarning)], event.CreationTimestamp.Time}, telling
}

// Supersedes prefers the cause that began last. Going by the last to be told would flip between two that both last.
func (w Warning) Supersedes(other Warning) bool {
	return cmp.Or(w.began.Compare(other.began), strings.Compare(w.message, other.message)) > 0
}

func (e Evidence) warning(obj metav1.Object, reason string) string {
	if e.Warnings == nil {
		return ""
	}
	return e.Warnings(obj)[reason].message
}
