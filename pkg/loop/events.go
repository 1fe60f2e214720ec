package loop

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"

	"kingpost.io/kingpost/pkg/conditions"
)

// maxNote is the API server's limit for an Event's text.
const maxNote = 1024

// routine lists the reasons for not being ready that come with any change, and are no warning.
var routine = []string{
	"NotObserved", "NotEstablished", "Applying", "RollingOut", "Upgrading", "AwaitingRestart", "Resizing", "Scaling", "Terminating", conditions.Paused,
}

// announce records an Event if the stored verdict on obj differs from the last. Progress within a rollout is no news,
// but a new cause for a stall is.
func announce(recorder events.EventRecorder, obj Object, last conditions.State) {
	now := conditions.Read(obj.CommonStatus(), obj.GetGeneration())
	if now.Level == last.Level && now.Reason == last.Reason && (!now.IsStalled() || now.Message == last.Message) {
		return
	}
	severity := corev1.EventTypeWarning
	if now.IsReady() || !now.IsStalled() && slices.Contains(routine, now.Reason) {
		severity = corev1.EventTypeNormal
	}
	note := strings.ToValidUTF8(now.Message[:min(len(now.Message), maxNote)], "")
	recorder.Eventf(obj, nil, severity, now.Reason, now.Level.String(), "%s", note)
}
