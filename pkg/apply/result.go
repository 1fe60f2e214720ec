package apply

import (
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// Result is what one call of Sync or Observe saw and did.
type Result struct {
	// State is the worst state among the objects, with its root cause.
	State conditions.State
	// RefusedObject is the object that State is about, as "Kind name". It is set only if the API server refused
	// that object.
	RefusedObject string
	// RetryAfter, when set, asks for another pass after this time, because no event would bring one.
	RetryAfter time.Duration
	// Live holds the objects that exist and belong to the owner.
	Live []client.Object
	// MissingKinds names the optional kinds that were rendered and that the cluster does not serve.
	MissingKinds []string
	// Applies counts the objects that were written.
	Applies int
	// Repairs counts the objects that were written because they had drifted. Applies includes them.
	Repairs int
	// Prunes counts the objects that were deleted.
	Prunes int

	// pausedNotes has a phrase about each paused object, for the condition Paused.
	pausedNotes []string
	// userIgnored holds the fields that the owner's annotation leaves to other controllers.
	userIgnored []IgnoredField
	// appliedKinds lists the kind of each object that is known to match its render.
	appliedKinds []string
	// unappliedKinds lists the kind of each other object.
	unappliedKinds []string
	// independent holds the state of each independent object, by "Kind name".
	independent map[string]conditions.State
	// firstForeign is the first object whose name is taken by an object that is not the owner's.
	firstForeign *objectRef
	// holdsWorkload means that a workload was wrapped by Held.
	holdsWorkload bool
}

// isRolledOut reports whether every pod is from the present render, so that none needs an older object.
func (r Result) isRolledOut() bool { return r.State.IsReady() && !r.holdsWorkload }

// MatchesRender reports whether a kind has objects, and each is known to be exactly as it was rendered.
func (r Result) MatchesRender(kind string) bool {
	hasIgnoredFields := slices.ContainsFunc(r.userIgnored, func(f IgnoredField) bool { return f.Kind == kind })
	return slices.Contains(r.appliedKinds, kind) && !slices.Contains(r.unappliedKinds, kind) && !hasIgnoredFields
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

// outcome is the result for one object.
type outcome struct {
	// live is nil unless the object exists and belongs to the owner.
	live client.Object
	// state is ready if nothing kept the object from being applied. It is later replaced by the object's health.
	state conditions.State
	// contested is not ready if the object matches its render for now, but another controller keeps changing it.
	contested  conditions.State
	retryAfter time.Duration

	matchesRender bool
	written       bool
	// repaired means that the write, if there was one, undid drift and did not bring a new render.
	repaired bool
}

func (r *Result) add(ref objectRef, o outcome) {
	// Of two StatefulSets, the one that only waits for its turn in a rollout must not hide what is wrong with the other.
	givesCause := ref.kind.Kind == "StatefulSet" && o.state.Level == r.State.Level &&
		r.State.Reason == common.ReasonRollingOut && o.state.Reason != common.ReasonRollingOut
	if o.state.Level > r.State.Level || givesCause {
		r.State = o.state.About(ref.String())
		r.RefusedObject = ""
		if o.state.Reason == common.ReasonRefused || o.state.Reason == common.ReasonImmutable {
			r.RefusedObject = ref.String()
		}
	}
	r.retryWithin(o.retryAfter)
	if o.live != nil {
		r.Live = append(r.Live, o.live)
		if common.IsPaused(o.live) {
			r.pausedNotes = append(r.pausedNotes, ref.String()+" is not changed")
		}
	}
	if o.matchesRender {
		r.appliedKinds = append(r.appliedKinds, ref.kind.Kind)
	} else {
		r.unappliedKinds = append(r.unappliedKinds, ref.kind.Kind)
	}
	if o.state.Reason == common.ReasonNotOurs && r.firstForeign == nil {
		r.firstForeign = &ref
	}
	if o.written {
		r.Applies++
	}
	if o.written && o.repaired {
		r.Repairs++
	}
}

// retryWithin asks for another pass after delay at the latest. A delay that is not positive asks for nothing.
func (r *Result) retryWithin(delay time.Duration) {
	r.RetryAfter = reconciler.Soonest(r.RetryAfter, delay)
}

func (r *Result) addMissingKind(ref objectRef) {
	if !slices.Contains(r.MissingKinds, ref.kind.Kind) {
		r.MissingKinds = append(r.MissingKinds, ref.kind.Kind)
	}
}
