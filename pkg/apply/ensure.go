package apply

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	fieldManager = "kingpost"
	// absentVersion makes an apply create an object or fail with a conflict, but never take over an existing one.
	// "0" and "" give no such protection.
	absentVersion = "1"
	// A conflict means that the cache was behind. It soon catches up.
	conflictRetry = 100 * time.Millisecond
)

// ensure makes one object match its target.
func (e *Engine) ensure(ctx context.Context, owner Owner, t target) (outcome, error) {
	o, err := e.createOrUpdate(ctx, owner, t)
	switch {
	case apierrors.IsConflict(err):
		return outcome{live: o.live, state: conditions.Reconciling(common.ReasonApplying, "is being updated"), retryAfter: conflictRetry}, nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return outcome{state: conditions.Reconciling(common.ReasonTerminating, "its namespace is being deleted"), retryAfter: e.blockedWait(t.ref)}, nil
	}
	if err == nil && o.live != nil && o.state.IsReady() {
		o.lingering, o.retryAfter = e.fights.Standing(t.subject())
	}
	return o, err
}

func (e *Engine) createOrUpdate(ctx context.Context, owner Owner, t target) (outcome, error) {
	live, err := e.read(ctx, t.ref)
	if err != nil {
		return outcome{}, err
	}
	existed := entryFor(owner, t.ref).UID != ""
	if live == nil && existed {
		const gone = "keeps being deleted or losing its labels"
		if wait := e.fights.Wait(t.subject(), gone, gone); wait > 0 {
			return outcome{state: conditions.Reconciling(common.ReasonContested, gone), retryAfter: wait}, nil
		}
		if live, err = e.readUncached(ctx, t.ref); err != nil { // It may only have lost the cache's label.
			return outcome{}, err
		}
	}
	if _, blocked := e.blocked.Get(t.ref); live == nil && blocked { // A read finds out without a write that fails.
		if live, err = e.readUncached(ctx, t.ref); err != nil {
			return outcome{}, err
		}
	}
	if live == nil {
		if state, err := e.claimVolumes(ctx, owner, t); err != nil || !state.IsReady() {
			return outcome{state: state, retryAfter: e.blockedWait(t.ref)}, err
		}
		live, err = e.create(ctx, owner, t)
		if !apierrors.IsConflict(err) {
			return outcome{live: live, written: err == nil, repaired: existed}, err
		}
		conflict := err
		if live, err = e.readUncached(ctx, t.ref); err != nil {
			return outcome{}, err
		} else if live == nil {
			return outcome{}, conflict
		}
	}
	if state := e.claim(owner, t.ref, live); !state.IsReady() {
		return outcome{state: state, retryAfter: e.blockedWait(t.ref)}, nil
	}
	switch {
	case live.GetDeletionTimestamp() != nil:
		return outcome{live: live}, nil // It is created anew once it has gone.
	case common.IsPaused(live):
		return outcome{live: live, state: pausedState(t, live)}, nil
	}
	if o, err := e.guardStored(ctx, t, live); err != nil || !o.state.IsReady() {
		return o, err
	}
	o, err := e.update(ctx, owner, t, live)
	if apierrors.IsInvalid(err) && e.isImmutable(ctx, t, err) {
		return e.replace(ctx, owner, t, live, err)
	}
	return o, err
}

func (e *Engine) create(ctx context.Context, owner Owner, t target) (client.Object, error) {
	want := t.want.DeepCopy()
	want.SetResourceVersion(absentVersion)
	return e.write(ctx, owner, t, want)
}

func (e *Engine) update(ctx context.Context, owner Owner, t target, live client.Object) (outcome, error) {
	o := outcome{live: live}
	f, err := readFields(live, t)
	if err != nil {
		return o, err
	}
	digest, err := f.digest()
	if err != nil {
		return o, err
	}
	added, recorded := f.additions(), entryFor(owner, t.ref).Digest
	if digest == recorded && added.Empty() && !t.isStopped(live) {
		return o, nil
	}
	rival := f.rival(e.fights.LastOwned(t.subject()))
	if o.retryAfter = e.fights.Wait(t.subject(), f.ours.String()+added.String(), rival); o.retryAfter > 0 {
		o.state = conditions.Reconciling(common.ReasonContested, "%s", rival)
		return o, nil
	}
	if err := e.confirmOwner(ctx, owner, t, live); err != nil {
		return o, err
	}
	written, err := e.bringInLine(ctx, owner, f)
	if err != nil {
		return o, err
	}
	return outcome{live: written, written: true, repaired: recorded != "" && t.wasGivenTo(live)}, nil
}

// bringInLine gives an existing object its render, and nothing else under spec or data.
func (e *Engine) bringInLine(ctx context.Context, owner Owner, f *fields) (client.Object, error) {
	t := f.target
	sameRender := t.wasGivenTo(f.live) && t.ownersAreOn(f.live)
	if sameRender && !f.additions().Empty() {
		reply, err := e.undo(ctx, f)
		if err != nil && !isRefusal(err) {
			return nil, err
		} else if err == nil {
			if f, err = e.replied(t, reply); err != nil {
				return nil, err
			} else if !f.isShared() {
				return f.live, e.record(ctx, owner, f)
			}
		}
	}
	if added := f.additions(); !added.Empty() || f.patched && !sameRender {
		var err error
		if f, err = e.reclaim(ctx, f, added); err != nil {
			return nil, err
		}
	}
	want, err := f.want()
	if err != nil {
		return nil, err
	}
	return e.write(ctx, owner, t, want)
}

func (e *Engine) write(ctx context.Context, owner Owner, t target, want *unstructured.Unstructured) (client.Object, error) {
	err := e.client.Apply(ctx, client.ApplyConfigurationFromUnstructured(want), client.FieldOwner(fieldManager), client.ForceOwnership)
	if err != nil {
		return nil, err
	}
	f, err := e.replied(t, want)
	if err != nil {
		return nil, err
	}
	return f.live, e.record(ctx, owner, f)
}

// replied reads the server's reply to a write.
func (e *Engine) replied(t target, reply *unstructured.Unstructured) (*fields, error) {
	live := blank(t.ref.kind)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(reply.Object, live); err != nil {
		return nil, err
	}
	e.reader.Wrote(live)
	return readFields(live, t)
}

// record notes that an object has its render. Digesting the server's reply, not the render, keeps admission's
// changes from looking like drift.
func (e *Engine) record(ctx context.Context, owner Owner, reply *fields) (err error) {
	t := reply.target
	log.FromContext(ctx).Info("Applied", "object", t.ref.String())
	e.fights.Applied(t.subject(), reply.ours)
	entry := entryFor(owner, t.ref)
	entry.UID = reply.live.GetUID()
	entry.Digest, err = reply.digest()
	return err
}
