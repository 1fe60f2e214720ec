package reconciler

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/consistentread"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/tracing"
)

// reconciler runs a Loop's functions for controller-runtime.
type reconciler[T Object] struct {
	Loop[T]
	client client.Client
	// writes remembers our status writes, to recognise a cached resource that is older than one of them.
	writes   *consistentread.Reader
	recorder events.EventRecorder
}

// Reconcile makes one pass over one resource.
func (r *reconciler[T]) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	obj := r.New()
	if err := r.client.Get(ctx, req.NamespacedName, obj); err != nil {
		if apierrors.IsNotFound(err) && r.Gone != nil {
			r.Gone(req.NamespacedName)
		}
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if r.writes.IsStale(obj) {
		return reconcile.Result{}, nil // The event for our last write will bring another pass.
	}
	if r.BeforePass != nil {
		r.BeforePass(obj)
	}
	ctx, span := tracing.StartPass(ctx, obj)
	before := obj.DeepCopyObject()
	statusBefore := obj.CommonStatus().DeepCopy()
	versionBefore := obj.GetResourceVersion()

	outcome, err := r.convergeOrFinalize(ctx, obj)
	if err != nil && outcome.State.IsReady() {
		outcome = Outcome{State: conditions.Reconciling(common.ReasonRetrying, "%v", err)}
	}
	if !lostRace(err) {
		outcome = applyDeadline(obj, statusBefore, outcome, time.Now())
		err = errors.Join(err, r.updateStatus(ctx, obj, outcome, before, statusBefore))
	}
	if obj.GetResourceVersion() != versionBefore {
		r.writes.RecordWrite(obj)
	}
	endPass(span, outcome, err)

	switch {
	case lostRace(err):
		return reconcile.Result{RequeueAfter: minRetryDelay}, nil
	case err != nil:
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: outcome.RetryAfter}, nil
}

// convergeOrFinalize calls the loop's function for obj. It turns a panic into a status and a retry, so that the
// process's other loops carry on.
func (r *reconciler[T]) convergeOrFinalize(ctx context.Context, obj T) (outcome Outcome, err error) {
	step := r.Converge
	if obj.GetDeletionTimestamp() != nil {
		if r.Finalize == nil || !finalizer.IsSet(obj) {
			return Outcome{State: conditions.Reconciling(common.ReasonTerminating, "is being deleted")}, nil
		}
		step = r.Finalize
	}
	defer func() {
		if cause := recover(); cause != nil {
			log.FromContext(ctx).Error(nil, "Recovered from a panic", "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
			outcome = Outcome{State: conditions.Stalled(common.ReasonInternalError, "the controller hit a bug: %v", cause)}
		}
	}()
	outcome, err = step(ctx, obj)
	if errors.Is(err, lookup.ErrTooLarge) { // Trying again would change nothing.
		return Outcome{State: conditions.Stalled(common.ReasonInvalidSpec, "%v", err)}, nil
	}
	return outcome, err
}

// updateStatus puts the outcome into obj's status. If obj then differs from before, it stores the status and records
// the Events for the change. before and statusBefore are copies from the start of the pass.
func (r *reconciler[T]) updateStatus(
	ctx context.Context, obj T, outcome Outcome, before runtime.Object, statusBefore *common.Status,
) error {
	if !outcome.Undecided {
		conditions.Set(obj.CommonStatus(), obj.GetGeneration(), outcome.State)
		r.SetPhase(obj, outcome.State)
	}
	if equality.Semantic.DeepEqual(before, obj) {
		return nil
	}
	if err := r.client.Status().Update(ctx, obj); err != nil {
		return client.IgnoreNotFound(err)
	}
	recordConditionWarnings(r.recorder, obj, r.Warnings, statusBefore.Conditions)
	if !outcome.Undecided {
		recordStateEvent(r.recorder, obj, conditions.Read(statusBefore, statusBefore.ObservedGeneration))
	}
	return nil
}

// lostRace reports whether the pass worked from data that has since changed. Such a pass is repeated soon, and its
// error appears neither in the status nor in the log.
func lostRace(err error) bool {
	return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err)
}
