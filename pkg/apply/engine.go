// Package apply makes a set of objects exist as rendered, repairs them when they drift, prunes those that are no
// longer rendered and reports on their health. A pass over objects that have not changed makes no request.
package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/conflict"
	"kingpost.io/kingpost/pkg/consistentread"
	"kingpost.io/kingpost/pkg/health"
)

// Owner is a resource that keeps an inventory in its status.
type Owner interface {
	client.Object
	CommonStatus() *common.Status
	Inventory() *[]common.InventoryEntry
}

// Engine manages the objects of all owners of one kind. It is also the event source that wakes their controller,
// and must be watched by that controller before use.
type Engine struct {
	ownerKind schema.GroupVersionKind
	swept     []schema.GroupVersionKind
	client    client.Client
	server    client.Reader
	managedBy string
	reader    *consistentread.Reader
	sight     sight
	fights    *conflict.Tracker
	failures  failures
	blocked   *utilcache.Expiring // ref to the time since which something outside the cache has been in its way
}

// NewEngine returns an Engine for owners of the same kind as owner. swept lists the kinds in which to look for an
// owner's objects even if it renders none: after a restore from backup, no inventory tells of them.
func NewEngine(mgr manager.Manager, cache *Cache, owner Owner, swept ...schema.GroupVersionKind) (*Engine, error) {
	e, err := NewUncachedEngine(mgr.GetClient(), cache.managedBy, "", owner, swept...)
	if err != nil {
		return nil, err
	}
	e.server, e.reader = mgr.GetAPIReader(), consistentread.NewReader(cache.informers, mgr.GetAPIReader())
	e.sight = &watches{cache: cache, ownerKind: e.ownerKind.Kind}
	return e, nil
}

// NewUncachedEngine returns an Engine that reads and writes through c alone. It wakes nobody, and does not look for
// the cause of a slow rollout, so it suits a single pass.
func NewUncachedEngine(c client.Client, managedBy, namespace string, owner Owner, swept ...schema.GroupVersionKind) (*Engine, error) {
	kind, err := c.GroupVersionKindFor(owner)
	if err != nil {
		return nil, err
	}
	return &Engine{
		ownerKind: kind,
		swept:     swept,
		client:    c,
		server:    c,
		managedBy: managedBy,
		reader:    consistentread.NewReader(c, c),
		sight:     glance{reader: c, managedBy: managedBy, namespace: namespace},
		fights:    conflict.NewTracker(clock.RealClock{}),
		failures:  failures{utilcache.NewExpiring()},
		blocked:   utilcache.NewExpiring(),
	}, nil
}

// Start implements source.Source.
func (e *Engine) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	if w, ok := e.sight.(*watches); ok {
		w.start(queue)
	}
	return nil
}

// String names the source in logs.
func (e *Engine) String() string { return "objects of each " + e.ownerKind.Kind }

// Sync applies objects in order and prunes the rest of the owner's inventory. An object that cannot be brought into
// being holds back those after it, so list what is needed before what needs it. An object of an optional kind that
// the cluster lacks is left out. A paused owner is only observed. The Result is valid even with an error. ignored
// adds to the fields that are left to whoever sets them.
//
// Sync updates the inventory, the last progress and the Paused condition in owner, for the caller to store.
// It stores the status itself only before it creates a new object, so call it before changing anything else there.
func (e *Engine) Sync(ctx context.Context, owner Owner, objects []client.Object, ignored ...Field) (Result, error) {
	var result Result
	targets, err := e.prepare(ctx, owner, objects, &result)
	if err != nil {
		return result, err
	}
	if result.State = e.ignore(owner, targets, ignored, &result); !result.State.IsReady() {
		err = e.observe(ctx, owner, targets, &result, pausedState)
		return result, err
	}
	if common.IsPaused(owner) {
		conditions.SetPaused(owner.CommonStatus(), owner.GetGeneration(), "nothing is changed")
		err = e.observe(ctx, owner, targets, &result, pausedState)
		return result, err
	}
	managed := slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return t.left })
	if err := e.declare(ctx, owner, managed); err != nil {
		return result, err
	}
	complete, err := e.applyAll(ctx, owner, managed, &result)
	if complete {
		err = e.prune(ctx, owner, targets, &result)
	}
	if !complete || !result.State.IsReady() {
		err = errors.Join(err, e.pruneUnused(ctx, owner, targets, &result), e.giveWay(ctx, owner, targets, &result))
	}
	conditions.SetPaused(owner.CommonStatus(), owner.GetGeneration(), strings.Join(result.paused, "; "))
	err = errors.Join(err, e.noteProgress(ctx, owner, &result))
	return result, err
}

// applyAll reports whether every object now has its render. Until then, what runs may need what is no longer rendered.
func (e *Engine) applyAll(ctx context.Context, owner Owner, targets []target, result *Result) (complete bool, err error) {
	var errs []error
	complete, held, unserved := true, false, false
	for _, t := range targets {
		var o outcome
		var err error
		if held || unserved && !t.ref.isDefinition() {
			o.live, err = e.ours(ctx, owner, t.ref)
		} else {
			o, err = e.ensure(ctx, owner, t)
		}
		if isVanishing(t.ref, err) {
			result.lack(t.ref)
			result.add(t.ref, outcome{retryAfter: e.blockedWait(t.ref)})
			continue
		}
		applied := err == nil && o.live != nil && o.state.IsReady()
		if applied {
			o.applied = !held && !common.IsPaused(o.live)
			o.state, err = e.judge(ctx, owner, o.live)
		}
		if err != nil {
			o.state = e.failures.explain(t.ref, t.hash, err)
			errs = append(errs, fmt.Errorf("%s: %w", t.ref, err))
		} else {
			e.failures.forget(t.ref)
		}
		o.state = o.state.Or(o.lingering)
		result.add(t.ref, o)
		complete = complete && applied
		// A controller must not run against a CRD that is not its release's.
		held = held || o.live == nil || t.ref.isDefinition() && !applied
		unserved = unserved || !held && t.ref.isDefinition() && !health.Of(o.live, health.Evidence{}).IsReady()
	}
	return complete && !held && !unserved && len(errs) == 0, errors.Join(errs...)
}

// Observe reports on objects as Sync would, and changes nothing.
func (e *Engine) Observe(ctx context.Context, owner Owner, objects []client.Object) (Result, error) {
	var result Result
	targets, err := e.prepare(ctx, owner, objects, &result)
	if err != nil {
		return result, err
	}
	conditions.SetPaused(owner.CommonStatus(), owner.GetGeneration(), "")
	err = e.observe(ctx, owner, targets, &result, func(_ target, live client.Object) conditions.State {
		if live == nil {
			return conditions.Stalled(common.ReasonMissing, "does not exist")
		}
		return conditions.State{}
	})
	return result, err
}

// observe judges each object's health, unless shortfall has something to say about it first.
func (e *Engine) observe(ctx context.Context, owner Owner, targets []target, result *Result, shortfall func(target, client.Object) conditions.State) error {
	for _, t := range targets {
		live, err := e.ours(ctx, owner, t.ref)
		o := outcome{live: live, state: shortfall(t, live)}
		if err == nil && o.state.IsReady() {
			o.state, err = e.judge(ctx, owner, live)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.ref, err)
		}
		result.add(t.ref, o)
	}
	return e.noteProgress(ctx, owner, result)
}

// pausedState keeps a pause from making a spec look as if it had rolled out.
func pausedState(t target, live client.Object) conditions.State {
	if live == nil || !t.wasGivenTo(live) {
		return conditions.HeldByPause()
	}
	return conditions.State{}
}
