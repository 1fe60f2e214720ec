package apply

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	// conflictRetryDelay is short, because a conflict means that the cache was behind, and it soon catches up.
	conflictRetryDelay = 100 * time.Millisecond

	minBlockedRetryDelay = 250 * time.Millisecond
	maxBlockedRetryDelay = 30 * time.Second
)

// ensure makes one object match its target.
func (e *Engine) ensure(ctx context.Context, owner Owner, t target) (outcome, error) {
	o, err := e.createOrUpdate(ctx, owner, t)
	switch {
	case apierrors.IsConflict(err):
		state := conditions.Reconciling(common.ReasonApplying, "is being updated")
		return outcome{live: o.live, state: state, retryAfter: conflictRetryDelay}, nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		state := conditions.Reconciling(common.ReasonTerminating, "its namespace is being deleted")
		return outcome{state: state, retryAfter: e.blockedRetryDelay(t.ref)}, nil
	}
	if err == nil && o.live != nil && o.state.IsReady() {
		o.contested, o.retryAfter = e.conflicts.Contested(t.conflictSubject())
	}
	return o, err
}

func (e *Engine) createOrUpdate(ctx context.Context, owner Owner, t target) (outcome, error) {
	live, err := e.read(ctx, t.ref)
	if err != nil {
		return outcome{}, err
	}
	if live != nil {
		return e.updateIfAllowed(ctx, owner, t, live)
	}

	existedBefore := inventoryEntry(owner, t.ref).UID != ""
	if existedBefore {
		const message = "keeps being deleted or losing its labels"
		if delay := e.conflicts.RepairDelay(t.conflictSubject(), message, message); delay > 0 {
			return outcome{state: conditions.Reconciling(common.ReasonContested, message), retryAfter: delay}, nil
		}
	}
	live, err = e.findOutsideCache(ctx, t.ref, existedBefore)
	if err != nil {
		return outcome{}, err
	}
	if live != nil {
		return e.updateIfAllowed(ctx, owner, t, live)
	}
	return e.createOrAdopt(ctx, owner, t, existedBefore)
}

// findOutsideCache asks the API server for an object that the cache lacks, but only if the object is likely to exist.
func (e *Engine) findOutsideCache(ctx context.Context, ref objectRef, existedBefore bool) (client.Object, error) {
	if existedBefore {
		// The object may only have lost the label that the cache selects on.
		if live, err := e.readUncached(ctx, ref); live != nil || err != nil {
			return live, err
		}
	}
	if _, blocked := e.blockedSince.Get(ref); blocked {
		// A read shows whether the name is still taken, without a write that fails.
		return e.readUncached(ctx, ref)
	}
	return nil, nil
}

// createOrAdopt creates an object. If the name turns out to be taken, it updates that object if it may.
func (e *Engine) createOrAdopt(ctx context.Context, owner Owner, t target, existedBefore bool) (outcome, error) {
	if state, err := e.checkExistingClaims(ctx, owner, t); err != nil || !state.IsReady() {
		return outcome{state: state, retryAfter: e.blockedRetryDelay(t.ref)}, err
	}
	created, createErr := e.create(ctx, owner, t)
	if !apierrors.IsConflict(createErr) {
		return outcome{live: created, written: createErr == nil, repaired: existedBefore}, createErr
	}
	live, err := e.readUncached(ctx, t.ref)
	if err != nil {
		return outcome{}, err
	}
	if live == nil {
		return outcome{}, createErr
	}
	return e.updateIfAllowed(ctx, owner, t, live)
}

// updateIfAllowed updates an existing object, unless it belongs to someone else, is being deleted, is paused, or is a
// CRD whose update would lose data. It replaces the object if an immutable field has changed.
func (e *Engine) updateIfAllowed(ctx context.Context, owner Owner, t target, live client.Object) (outcome, error) {
	if state := e.checkWriteAccess(owner, t.ref, live); !state.IsReady() {
		return outcome{state: state, retryAfter: e.blockedRetryDelay(t.ref)}, nil
	}
	if live.GetDeletionTimestamp() != nil {
		return outcome{live: live}, nil // A later pass creates the object again, once it has gone.
	}
	if common.IsPaused(live) {
		return outcome{live: live, state: stateWhilePaused(t, live)}, nil
	}
	if o, err := e.checkCRDUpdate(ctx, t, live); err != nil || !o.state.IsReady() {
		return o, err
	}
	o, err := e.updateIfChanged(ctx, owner, t, live)
	if apierrors.IsInvalid(err) && e.changesImmutableField(ctx, t, err) {
		return e.replace(ctx, owner, t, live, err)
	}
	return o, err
}

// updateIfChanged writes an object if its render has changed or it has drifted. Otherwise it makes no request.
func (e *Engine) updateIfChanged(ctx context.Context, owner Owner, t target, live client.Object) (outcome, error) {
	unchanged := outcome{live: live}
	f, err := readFieldOwners(live, t)
	if err != nil {
		return unchanged, err
	}
	recordedDigest := inventoryEntry(owner, t.ref).Digest
	if isUnchanged, err := f.isAsRecorded(recordedDigest); err != nil || isUnchanged {
		return unchanged, err
	}

	added := f.additions()
	subject := t.conflictSubject()
	drift := f.describeDrift(e.conflicts.LastOwned(subject))
	if delay := e.conflicts.RepairDelay(subject, f.ours.String()+added.String(), drift); delay > 0 {
		state := conditions.Reconciling(common.ReasonContested, "%s", drift)
		return outcome{live: live, state: state, retryAfter: delay}, nil
	}
	if err := e.confirmOwnerExists(ctx, owner, t, live); err != nil {
		return unchanged, err
	}
	updated, err := e.update(ctx, owner, f)
	if err != nil {
		return unchanged, err
	}
	return outcome{live: updated, written: true, repaired: recordedDigest != "" && t.wasAppliedTo(live)}, nil
}

// blockedRetryDelay says when to try again after something outside the cache blocked an object. No event will report
// that the obstacle has gone. The delay equals the time spent blocked so far, so passes that happen for other reasons
// do not lengthen it.
func (e *Engine) blockedRetryDelay(ref objectRef) time.Duration {
	stored, _ := e.blockedSince.Get(ref)
	since, ok := stored.(time.Time)
	if !ok {
		since = time.Now()
	}
	delay := min(max(time.Since(since), minBlockedRetryDelay), maxBlockedRetryDelay)
	e.blockedSince.Set(ref, since, 2*delay+time.Second)
	return delay
}
