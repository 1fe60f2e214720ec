package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// event is an Event in brief.
type event struct {
	Kind    string    `json:"kind"`
	Name    string    `json:"name"`
	Type    string    `json:"type"`
	Reason  string    `json:"reason"`
	Message string    `json:"message"`
	Source  string    `json:"source,omitempty"`
	Count   int32     `json:"count"`
	First   time.Time `json:"first"`
	Last    time.Time `json:"last"`
}

// briefEvent reads the fields of both the old and the new API for Events.
func briefEvent(e *corev1.Event) event {
	var series corev1.EventSeries
	if e.Series != nil {
		series = *e.Series
	}
	first := cmp.Or(e.FirstTimestamp.Time, e.EventTime.Time, e.CreationTimestamp.Time)
	return event{
		Kind: e.InvolvedObject.Kind, Name: e.InvolvedObject.Name,
		Type: e.Type, Reason: e.Reason, Message: e.Message, Source: cmp.Or(e.ReportingController, e.Source.Component),
		Count: max(e.Count, series.Count, 1),
		First: first.UTC(), Last: cmp.Or(series.LastObservedTime.Time, e.LastTimestamp.Time, first).UTC(),
	}
}

// readEvents returns the Events in a namespace that are about certain subjects, with the latest last.
func (r *reporter) readEvents(
	ctx context.Context, namespace string, isSubject func(corev1.ObjectReference) bool,
) (events []event) {
	err := eachCore(ctx, r, "Event", namespace, func(e *corev1.Event) {
		if isSubject(e.InvolvedObject) {
			events = append(events, briefEvent(e))
		}
	})
	r.summary.noteFailure(objectsOf("Event", namespace), err)
	slices.SortStableFunc(events, func(a, b event) int { return a.Last.Compare(b.Last) })
	return events
}

// readClusterEvents reads the Events about objects without a namespace, which Kubernetes keeps in the default one.
func (r *reporter) readClusterEvents(ctx context.Context) {
	kinds := map[string]bool{}
	for _, obj := range r.objects {
		if obj.GetNamespace() == "" {
			kinds[obj.GetKind()] = true
		}
	}
	if len(r.nodes) > 0 {
		kinds["Node"] = true
	}
	if len(kinds) > 0 {
		r.clusterEvents = r.readEvents(ctx, metav1.NamespaceDefault, func(subject corev1.ObjectReference) bool {
			return subject.Namespace == "" && kinds[subject.Kind]
		})
	}
}
