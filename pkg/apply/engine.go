// Package apply makes a set of objects exist as rendered, repairs them when they drift, prunes those that are no
// longer rendered and reports on their health. A pass over objects that have not changed makes no request.
package apply

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/fresh"
	"kingpost.io/kingpost/pkg/health"
)

// Owner is a resource that keeps an inventory in its status.
type Owner interface {
	client.Object
	Inventory() *[]common.InventoryEntry
}

// Engine manages the objects of all owners of one kind. It is also the event source that wakes their controller,
// and must be watched by that controller before use.
type Engine struct {
	ownerKind schema.GroupVersionKind
	client    client.Client
	server    client.Reader
	cache     *Cache
	reader    *fresh.Reader
	watches   watches
	fights    *fights
}

// NewEngine returns an Engine for owners of the same kind as owner.
func NewEngine(mgr manager.Manager, cache *Cache, owner Owner) (*Engine, error) {
	kind, err := mgr.GetClient().GroupVersionKindFor(owner)
	if err != nil {
		return nil, err
	}
	return &Engine{
		ownerKind: kind,
		client:    mgr.GetClient(),
		server:    mgr.GetAPIReader(),
		cache:     cache,
		reader:    fresh.NewReader(cache.informers, mgr.GetAPIReader()),
		watches:   watches{cache: cache, ownerKind: kind.Kind},
		fights:    newFights(clock.RealClock{}),
	}, nil
}

// Start implements source.Source. Watches start later, each when its kind is first met.
func (e *Engine) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	e.watches.start(queue)
	return nil
}

// String names the source in logs.
func (e *Engine) String() string { return "objects of each " + e.ownerKind.Kind }

// Result is what a pass saw.
type Result struct {
	// State is the worst state among the objects, with its root cause.
	State conditions.State
	// RetryAfter, when set, asks for another pass that no event would bring.
	RetryAfter time.Duration
	// Live holds those of the objects that exist and are the owner's.
	Live []client.Object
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

func (r *Result) add(ref ref, o outcome) {
	r.State = r.State.Or(o.state.In(ref.String()))
	if o.retryAfter > 0 && (r.RetryAfter == 0 || o.retryAfter < r.RetryAfter) {
		r.RetryAfter = o.retryAfter
	}
	if o.live != nil {
		r.Live = append(r.Live, o.live)
	}
}

// Sync applies objects in order and prunes the rest of the owner's inventory. An object that cannot be brought into
// being holds back those after it, so list what is needed before what needs it. The Result is valid even with an error.
//
// Sync updates the inventory in owner, for the caller to store with the rest of the status. It stores the status
// itself only before it creates a new object, so call it before changing anything else there.
func (e *Engine) Sync(ctx context.Context, owner Owner, objects []client.Object) (Result, error) {
	targets, err := e.prepare(owner, objects)
	if err != nil {
		return Result{}, err
	}
	if err := e.declare(ctx, owner, targets); err != nil {
		return Result{}, err
	}

	var result Result
	var errs []error
	held := false
	for _, t := range targets {
		var o outcome
		var err error
		if held {
			o.live, err = e.ours(ctx, owner, t.ref)
		} else {
			o, err = e.ensure(ctx, owner, t)
		}
		if err == nil && o.live != nil && o.state.IsReady() {
			o.state, err = e.judge(ctx, owner, o.live)
		}
		if err != nil {
			o.state = explain(err)
			errs = append(errs, fmt.Errorf("%s: %w", t.ref, err))
		}
		result.add(t.ref, o)
		held = held || o.live == nil || t.ref.isDefinition() && !health.Of(o.live, nil).IsReady()
	}
	if !held && len(errs) == 0 {
		errs = append(errs, e.prune(ctx, owner, targets, &result))
	}
	return result, errors.Join(errs...)
}

// Observe reports on objects as Sync would, and changes nothing.
func (e *Engine) Observe(ctx context.Context, owner Owner, objects []client.Object) (Result, error) {
	targets, err := e.prepare(owner, objects)
	if err != nil {
		return Result{}, err
	}
	var result Result
	for _, t := range targets {
		o := outcome{state: conditions.Stalled("Missing", "does not exist")}
		if o.live, err = e.ours(ctx, owner, t.ref); o.live != nil {
			o.state, err = e.judge(ctx, owner, o.live)
		}
		if err != nil {
			return result, fmt.Errorf("%s: %w", t.ref, err)
		}
		result.add(t.ref, o)
	}
	return result, nil
}

// explain turns a failed request into a state. A refusal needs a person; anything else may pass.
func explain(err error) conditions.State {
	if apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsBadRequest(err) {
		return conditions.Stalled("Refused", "%v", err)
	}
	return conditions.Reconciling("Retrying", "%v", err)
}
