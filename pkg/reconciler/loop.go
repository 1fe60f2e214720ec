// Package reconciler is the frame of every Kingpost controller. One pass reads the resource, calls the controller's
// Converge function, writes the status once if it changed, and records an Event if the resource's state changed.
package reconciler

import (
	"context"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/consistentread"
)

// EventSourcePrefix starts the reporting controller of each Event that a Loop records.
const EventSourcePrefix = "kingpost.io/"

// Object is a resource with the common status.
type Object interface {
	client.Object
	CommonStatus() *common.Status
}

// Outcome is the result of one pass.
type Outcome struct {
	// State becomes the conditions Ready, Reconciling and Stalled.
	State conditions.State
	// RetryAfter, when set, asks for another pass after this time, because no event would bring one.
	RetryAfter time.Duration
	// Undecided leaves the three conditions and the phase as they are. Set it while an answer is on its way that will
	// bring another pass.
	Undecided bool
	// LastProgress, when set, is the last progress of another resource that this one waits for. It extends this
	// resource's progress deadline.
	LastProgress time.Time
}

// Loop describes one controller. Its functions run concurrently, but never twice at once for one namespace.
type Loop[T Object] struct {
	// Name appears in logs and in the controller's metrics.
	Name string
	// New returns an empty resource.
	New func() T
	// BeforePass is optional. It is called before the pass's span starts, so it can change where that span goes.
	BeforePass func(T)
	// Converge does the work, and fills in the kind's own status fields. An error is retried with back-off, and
	// becomes the status message unless the Outcome already explains it. Converge is not called for a resource that is
	// being deleted.
	Converge func(context.Context, T) (Outcome, error)
	// Finalize is optional. It is called in place of Converge while our finalizer holds up a deletion.
	Finalize func(context.Context, T) (Outcome, error)
	// SetPhase derives the kind's phase from the state. It is called whenever the conditions are set, even after an
	// error or a panic.
	SetPhase func(T, conditions.State)
	// Warnings lists the kind's own condition types that report a loss or a risk. Each gets a Warning Event when it turns
	// True.
	Warnings []string
	// Gone is optional. It is called when a resource is found to have been deleted.
	Gone func(client.ObjectKey)
}

// Register adds the loop to mgr as a controller with a queue and a back-off of its own. It runs on every change to
// the resource and on every event from sources.
func (l Loop[T]) Register(ctx context.Context, mgr manager.Manager, sources ...source.Source) error {
	// Starting the informer now makes a stand-by replica fill its cache too, so its readiness shows that it could lead.
	if _, err := mgr.GetCache().GetInformer(ctx, l.New(), cache.BlockUntilSynced(false)); err != nil {
		return fmt.Errorf("start the %s loop: %w", l.Name, err)
	}
	b := builder.ControllerManagedBy(mgr).Named(l.Name).For(l.New()).WithOptions(Options())
	for _, s := range sources {
		b = b.WatchesRawSource(s)
	}
	return b.Complete(&reconciler[T]{
		Loop:     l,
		client:   mgr.GetClient(),
		writes:   consistentread.NewReader(mgr.GetCache(), mgr.GetAPIReader()),
		recorder: mgr.GetEventRecorder(EventSourcePrefix + l.Name),
	})
}

// Soonest returns the shortest of the waits that are above zero, or zero if there is none.
func Soonest(waits ...time.Duration) (soonest time.Duration) {
	for _, wait := range waits {
		if wait > 0 && (soonest == 0 || wait < soonest) {
			soonest = wait
		}
	}
	return soonest
}
