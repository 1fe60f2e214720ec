package apply

import (
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// Result is what a pass saw and did.
type Result struct {
	// State is the worst state among the objects, with its root cause.
	State conditions.State
	// Culprit is the object that State is about, as "Kind name", if the API server refused it.
	Culprit string
	// RetryAfter, when set, asks for another pass that no event would bring.
	RetryAfter time.Duration
	// Live holds those of the objects that exist and are the owner's.
	Live []client.Object
	// Lacking names the optional kinds that were rendered and that the cluster does not serve.
	Lacking []string
	// Applies counts the objects that were written, Repairs those of them that had drifted, and Prunes those deleted.
	Applies, Repairs, Prunes int

	paused  []string
	ignored []Field
	// applied lists the kinds of the objects that are known to have their render.
	applied []string
	// clash is the first object that is another's.
	clash *ref
}

// HasRender reports whether the one object of a kind is known to be just as it was rendered.
func (r Result) HasRender(kind string) bool {
	return slices.Contains(r.applied, kind) && !slices.ContainsFunc(r.ignored, func(f Field) bool { return f.Kind == kind })
}

// Find returns the live objects of one Go type.
func Find[T client.Object](r Result) []T {
	var found []T
	for _, obj := range r.Live {
		if typed, ok := obj.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

// outcome is a pass over one object. live is nil unless the object exists and is the owner's.
type outcome struct {
	live client.Object
	// state is ready if the object has its render.
	state conditions.State
	// lingering tells of a fight over an object that has its render for the moment.
	lingering                  conditions.State
	retryAfter                 time.Duration
	applied, written, repaired bool
}

func (r *Result) add(ref ref, o outcome) {
	if o.state.Level > r.State.Level {
		r.State, r.Culprit = o.state.In(ref.String()), ""
		if o.state.Reason == reasonRefused || o.state.Reason == reasonImmutable {
			r.Culprit = ref.String()
		}
	}
	if o.retryAfter > 0 && (r.RetryAfter == 0 || o.retryAfter < r.RetryAfter) {
		r.RetryAfter = o.retryAfter
	}
	if o.live != nil {
		r.Live = append(r.Live, o.live)
		if common.IsPaused(o.live) {
			r.paused = append(r.paused, ref.String()+" is not changed")
		}
	}
	if o.applied {
		r.applied = append(r.applied, ref.kind.Kind)
	}
	if o.state.Reason == reasonNotOurs && r.clash == nil {
		r.clash = &ref
	}
	if o.written {
		r.Applies++
	}
	if o.written && o.repaired {
		r.Repairs++
	}
}

func (r *Result) lack(ref ref) {
	if !slices.Contains(r.Lacking, ref.kind.Kind) {
		r.Lacking = append(r.Lacking, ref.kind.Kind)
	}
}
