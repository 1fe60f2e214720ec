// Package reconciler is the frame of every Kingpost controller: read the resource, converge, and write its status once,
// and only if it changed, with an Event if the verdict did.
package reconciler

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/consistentread"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/lookup"
)

const (
	firstRetry  = 100 * time.Millisecond
	lastRetry   = 30 * time.Second
	passTimeout = 2 * time.Minute
)

// Object is a resource with the common status.
type Object interface {
	client.Object
	CommonStatus() *common.Status
}

// Outcome is the verdict of one pass.
type Outcome struct {
	State conditions.State
	// RetryAfter, when set, asks for another pass that no event would bring.
	RetryAfter time.Duration
	// Undecided leaves the last verdict standing, while one that is on its way will bring another pass.
	Undecided bool
	// LastProgress, when set, is that of another resource for which this one waits. It puts off this one's deadline.
	LastProgress time.Time
}

// Loop describes one controller. Its functions run concurrently, but never twice at once for one namespace.
type Loop[T Object] struct {
	// Name appears in logs and in the controller's metrics.
	Name string
	// New returns an empty resource.
	New func() T
	// Converge does the work, and fills in the kind's own status fields. An error is retried with back-off, and
	// becomes the status message unless the Outcome already explains it. It is not called for a resource that is being
	// deleted.
	Converge func(context.Context, T) (Outcome, error)
	// Finalize is optional. It takes the place of Converge while our finalizer holds up a deletion.
	Finalize func(context.Context, T) (Outcome, error)
	// SetPhase derives the kind's phase from the verdict, on every path.
	SetPhase func(T, conditions.State)
	// Warnings lists the kind's own conditions that tell of a loss or a risk. Each gets a Warning Event when it turns True.
	Warnings []string
	// Gone is optional. It is called when a resource is found to have been deleted.
	Gone func(client.ObjectKey)
}

// Register adds the loop to mgr as a controller with a queue and a back-off of its own. It runs on every change to
// the resource and on every event from sources.
func (l Loop[T]) Register(ctx context.Context, mgr manager.Manager, sources ...source.Source) error {
	// Asking now makes a stand-by replica fill its cache too, so that its readiness shows that it could lead.
	if _, err := mgr.GetCache().GetInformer(ctx, l.New(), cache.BlockUntilSynced(false)); err != nil {
		return fmt.Errorf("start the %s loop: %w", l.Name, err)
	}
	b := builder.ControllerManagedBy(mgr).Named(l.Name).For(l.New()).WithOptions(Options())
	for _, s := range sources {
		b = b.WatchesRawSource(s)
	}
	return b.Complete(&reconciler[T]{l, mgr.GetClient(), consistentread.NewReader(mgr.GetCache(), mgr.GetAPIReader()), mgr.GetEventRecorder("kingpost.io/" + l.Name)})
}

type reconciler[T Object] struct {
	Loop[T]
	client client.Client
	fresh  *consistentread.Reader
	events events.EventRecorder
}

func (r *reconciler[T]) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	obj := r.New()
	if err := r.client.Get(ctx, req.NamespacedName, obj); err != nil || r.fresh.Behind(obj) {
		if apierrors.IsNotFound(err) && r.Gone != nil {
			r.Gone(req.NamespacedName)
		}
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	before, version := obj.DeepCopyObject(), obj.GetResourceVersion()
	last := conditions.Read(obj.CommonStatus(), obj.CommonStatus().ObservedGeneration)
	lastStatus := obj.CommonStatus().DeepCopy()

	outcome, err := r.converge(ctx, obj)
	if err != nil && outcome.State.IsReady() {
		outcome = Outcome{State: conditions.Reconciling(common.ReasonRetrying, "%v", err)}
	}
	if !lostRace(err) {
		outcome = applyDeadline(obj, lastStatus, outcome, time.Now())
		if !outcome.Undecided {
			conditions.Set(obj.CommonStatus(), obj.GetGeneration(), outcome.State)
			r.SetPhase(obj, outcome.State)
		}
		if !equality.Semantic.DeepEqual(before, obj) {
			failure := r.client.Status().Update(ctx, obj)
			if failure == nil {
				warn(r.events, obj, r.Warnings, lastStatus.Conditions)
			}
			if failure == nil && !outcome.Undecided {
				announce(r.events, obj, last)
			}
			err = errors.Join(err, client.IgnoreNotFound(failure))
		}
	}
	if obj.GetResourceVersion() != version {
		r.fresh.Wrote(obj)
	}

	switch {
	case lostRace(err):
		return reconcile.Result{RequeueAfter: firstRetry}, nil
	case err != nil:
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: outcome.RetryAfter}, nil
}

// converge turns a panic into a status and a retry, so that the process's other loops carry on.
func (r *reconciler[T]) converge(ctx context.Context, obj T) (outcome Outcome, err error) {
	step := r.Converge
	if obj.GetDeletionTimestamp() != nil {
		if step = r.Finalize; step == nil || !finalizer.Holds(obj) {
			return Outcome{State: conditions.Reconciling(common.ReasonTerminating, "is being deleted")}, nil
		}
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

// lostRace reports whether the pass worked from a state that has since changed. That is no fault, and no news for status.
func lostRace(err error) bool {
	return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err)
}
