package apply

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

type independentObject struct{ client.Object }

// Independent wraps one of the objects for Sync that no other object needs. If it cannot be applied, Sync still applies
// and prunes the others, returns no error, and asks for another pass. The object's state is not a part of Result.State,
// so the caller has to report Result.StateOfIndependent.
func Independent(obj client.Object) client.Object { return independentObject{Object: obj} }

// StateOfIndependent returns the state of an object that was wrapped by Independent.
func (r Result) StateOfIndependent(kind, name string) conditions.State {
	subject := kind + " " + name
	state, isKnown := r.independent[subject]
	if !isKnown {
		state = notCreatedYet()
	}
	if state.IsReady() {
		return conditions.State{}
	}
	return state.About(subject)
}

func notCreatedYet() conditions.State {
	return conditions.Reconciling(common.ReasonApplying, "has not been created yet")
}

// applyIndependent is one step of applyAll, for an independent target.
func (e *Engine) applyIndependent(ctx context.Context, owner Owner, t target, order applyOrder, result *Result) {
	o, err := e.applyUnlessHeld(ctx, owner, t, order)
	if err == nil && o.live != nil && o.state.IsReady() {
		o.state, err = e.healthOf(ctx, owner, o.live)
	}
	switch {
	case isKindUnavailable(t.ref, err):
		result.addMissingKind(t.ref)
		o.retryAfter = e.blockedRetryDelay(t.ref)
	case err != nil:
		o.state, o.retryAfter = e.failures.stateFor(t.ref, t.hash, err), e.blockedRetryDelay(t.ref)
	default:
		e.failures.forget(t.ref)
	}
	o.state = o.state.Worst(o.contested)
	result.addTarget(t, o)
}

// addTarget is add, but keeps the state of an independent target apart.
func (r *Result) addTarget(t target, o outcome) {
	if t.independent {
		if o.live == nil && o.state.IsReady() {
			o.state = notCreatedYet()
		}
		if r.independent == nil {
			r.independent = map[string]conditions.State{}
		}
		r.independent[t.ref.String()], o.state = o.state, conditions.State{}
	}
	r.add(t.ref, o)
}
