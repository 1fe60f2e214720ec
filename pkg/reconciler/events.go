package reconciler

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	recorder.Eventf(obj, nil, severity, now.Reason, now.Level.String(), "%s", noteOf(now.Message))
}

// warn records a Warning Event for each of the given types of condition that has turned True, or says something new.
func warn(recorder events.EventRecorder, obj Object, types []string, last []metav1.Condition) {
	for _, name := range types {
		now, was := meta.FindStatusCondition(obj.CommonStatus().Conditions, name), meta.FindStatusCondition(last, name)
		if now == nil || now.Status != metav1.ConditionTrue {
			continue
		}
		if was == nil || was.Status != now.Status || was.Reason != now.Reason || was.Message != now.Message {
			recorder.Eventf(obj, nil, corev1.EventTypeWarning, name, now.Reason, "%s", noteOf(now.Message))
		}
	}
}

func noteOf(message string) string {
	return strings.ToValidUTF8(message[:min(len(message), maxNote)], "")
}
