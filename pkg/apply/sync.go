package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

// Sync applies objects in order, and prunes the rest of the owner's inventory. An object that cannot be created holds
// back the objects after it, so list each object before the objects that need it. An object of an optional kind that
// the cluster lacks is left out. A paused owner is only observed. ignored adds to the fields that other controllers may
// set. The Result is valid even with an error.
//
// Sync updates the inventory, the last progress and the Paused condition in owner, for the caller to store. Before it
// creates a new object, it stores the status itself, so call it before changing anything else in the status.
func (e *Engine) Sync(
	ctx context.Context, owner Owner, objects []client.Object, ignored ...IgnoredField,
) (Result, error) {
	var result Result
	targets, err := e.buildTargets(ctx, owner, objects, &result)
	if err != nil {
		return result, err
	}
	result.State = e.setIgnoredFields(owner, targets, ignored, &result)
	switch {
	case !result.State.IsReady():
		err = e.observeAll(ctx, owner, targets, &result, stateWhilePaused)
	case common.IsPaused(owner):
		conditions.SetPaused(owner.CommonStatus(), owner.GetGeneration(), "nothing is changed")
		err = e.observeAll(ctx, owner, targets, &result, stateWhilePaused)
	default:
		err = e.applyAndPrune(ctx, owner, targets, &result)
	}
	return result, err
}

func (e *Engine) applyAndPrune(ctx context.Context, owner Owner, targets []target, result *Result) error {
	managed := slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return t.unmanaged })
	if err := e.addToInventory(ctx, owner, managed); err != nil {
		return err
	}
	// Until every object is applied, the running pods may need objects that are no longer rendered.
	allApplied, err := e.applyAll(ctx, owner, managed, result)
	if allApplied {
		err = e.prune(ctx, owner, targets, result)
	}
	if !allApplied || !result.isRolledOut() {
		err = errors.Join(err,
			e.pruneUnused(ctx, owner, targets, result),
			e.releaseNetworkPolicy(ctx, owner, targets, result))
	}
	conditions.SetPaused(owner.CommonStatus(), owner.GetGeneration(), strings.Join(result.pausedNotes, "; "))
	return errors.Join(err, e.recordProgress(ctx, owner, result))
}

// applyAll applies the targets in order, and reports whether every object now matches its render.
func (e *Engine) applyAll(ctx context.Context, owner Owner, targets []target, result *Result) (bool, error) {
	var order applyOrder
	var errs []error
	for _, t := range targets {
		if t.independent {
			e.applyIndependent(ctx, owner, t, order, result)
			continue
		}
		o, err := e.applyUnlessHeld(ctx, owner, t, order)
		if isKindUnavailable(t.ref, err) {
			result.addMissingKind(t.ref)
			result.add(t.ref, outcome{retryAfter: e.blockedRetryDelay(t.ref)})
			continue
		}
		applied := err == nil && o.live != nil && o.state.IsReady()
		if applied {
			o.matchesRender = !order.blocked && !t.held && !common.IsPaused(o.live)
			o.state, err = e.healthOf(ctx, owner, o.live)
		}
		if err != nil {
			o.state = e.failures.stateFor(t.ref, t.hash, err)
			errs = append(errs, fmt.Errorf("%s: %w", t.ref, err))
		} else {
			e.failures.forget(t.ref)
		}
		o.state = o.state.Worst(o.contested)
		result.add(t.ref, o)
		result.holdsWorkload = result.holdsWorkload || t.held
		order.record(t.ref, o.live, applied)
	}
	return order.allApplied() && len(errs) == 0, errors.Join(errs...)
}

// applyUnlessHeld applies a target, or only reads its object if the caller or an earlier object holds it back.
func (e *Engine) applyUnlessHeld(ctx context.Context, owner Owner, t target, order applyOrder) (outcome, error) {
	if !t.held && !order.holdsBack(t.ref) {
		return e.ensure(ctx, owner, t)
	}
	live, err := e.readOwned(ctx, owner, t.ref)
	return outcome{live: live}, err
}

// applyOrder tracks what the objects so far in a pass mean for the objects after them.
type applyOrder struct {
	// blocked means that an object does not exist, or that a CRD was not applied. No later object is applied.
	blocked bool
	// waitingForCRD means that the API server does not serve a CRD yet. Only other CRDs are applied.
	waitingForCRD bool
	// incomplete means that an object was not applied.
	incomplete bool
}

func (a *applyOrder) holdsBack(ref objectRef) bool {
	return a.blocked || a.waitingForCRD && !ref.isCRD()
}

func (a *applyOrder) record(ref objectRef, live client.Object, applied bool) {
	if !applied {
		a.incomplete = true
	}
	switch {
	case live == nil:
		a.blocked = true
	case ref.isCRD() && !applied:
		a.blocked = true // A controller must not run against the CRD of another release.
	case ref.isCRD() && !health.Of(live, health.Evidence{}).IsReady():
		a.waitingForCRD = true
	}
}

func (a *applyOrder) allApplied() bool { return !a.incomplete && !a.blocked && !a.waitingForCRD }

// Observe reports on objects as Sync would, and changes nothing.
func (e *Engine) Observe(ctx context.Context, owner Owner, objects []client.Object) (Result, error) {
	var result Result
	targets, err := e.buildTargets(ctx, owner, objects, &result)
	if err != nil {
		return result, err
	}
	conditions.SetPaused(owner.CommonStatus(), owner.GetGeneration(), "")
	err = e.observeAll(ctx, owner, targets, &result, stalledIfMissing)
	return result, err
}

// precheck returns the state of an object before its health is considered. live is nil if the owner has no such object,
// and the state must then not be ready.
type precheck func(t target, live client.Object) conditions.State

// observeAll adds each object's health to result, unless check finds a problem with the object first.
func (e *Engine) observeAll(ctx context.Context, owner Owner, targets []target, result *Result, check precheck) error {
	for _, t := range targets {
		live, err := e.readOwned(ctx, owner, t.ref)
		o := outcome{live: live, state: check(t, live)}
		if err == nil && o.state.IsReady() {
			o.state, err = e.healthOf(ctx, owner, live)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.ref, err)
		}
		result.addTarget(t, o)
	}
	return e.recordProgress(ctx, owner, result)
}

func stalledIfMissing(_ target, live client.Object) conditions.State {
	if live == nil {
		return conditions.Stalled(common.ReasonMissing, "does not exist")
	}
	return conditions.State{}
}

// stateWhilePaused is not ready if a change to the object is waiting. A paused spec would otherwise look rolled out.
func stateWhilePaused(t target, live client.Object) conditions.State {
	if live == nil || !t.wasAppliedTo(live) {
		return conditions.HeldByPause()
	}
	return conditions.State{}
}
