// Package apply makes a set of objects exist as rendered, repairs them when they drift, prunes the objects that are no
// longer rendered, and reports on their health. A pass over objects that have not changed makes no request.
//
// These words recur throughout the package:
//   - The owner is the resource that the objects belong to. Its status holds the inventory, which lists them.
//   - The render is an object as the caller wants it. A target is a render with our label and annotations added.
//   - The live object is the object as the cluster has it.
//   - Drift is a change that someone else made to a live object.
//
// Start reading at Engine.Sync, in sync.go.
package apply

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conflict"
	"kingpost.io/kingpost/pkg/consistentread"
)

// Owner is a resource that keeps an inventory in its status.
type Owner interface {
	client.Object
	CommonStatus() *common.Status
	Inventory() *[]common.InventoryEntry
}

// Engine manages the objects of all owners of one kind.
type Engine struct {
	// Source enqueues an owner when one of its objects changes. The owners' controller must watch the Engine before it
	// calls any other method. Source is nil in an uncached Engine.
	source.Source

	ownerKind schema.GroupVersionKind
	// searchKinds lists the kinds that pruning searches for an owner's objects, besides the rendered kinds.
	searchKinds []schema.GroupVersionKind
	// managedBy is the value of common.ManagedByLabel on the objects.
	managedBy string

	client    client.Client
	apiReader client.Reader
	// reader reads from the cache, unless the cache has not yet seen one of our writes.
	reader  *consistentread.Reader
	objects objectSource
	// watches is the same value as objects, or nil in an uncached Engine.
	watches *watches

	conflicts *conflict.Tracker
	failures  failureHistory
	// blockedSince maps an objectRef to the time since which something outside the cache has blocked its apply.
	blockedSince *utilcache.Expiring
}

// NewEngine returns an Engine for owners of the same kind as owner. searchKinds lists the kinds in which to look for an
// owner's objects even if it renders none of that kind, because a restore from backup loses the inventory.
func NewEngine(
	mgr manager.Manager, cache *Cache, owner Owner, searchKinds ...schema.GroupVersionKind,
) (*Engine, error) {
	e, err := NewUncachedEngine(mgr.GetClient(), cache.managedBy, "", owner, searchKinds...)
	if err != nil {
		return nil, err
	}
	e.apiReader = mgr.GetAPIReader()
	e.reader = consistentread.NewReader(cache.informers, mgr.GetAPIReader())
	e.watches = newWatches(cache, e.ownerKind.Kind)
	e.objects = e.watches
	e.Source = source.Func(e.watches.start)
	return e, nil
}

// NewUncachedEngine returns an Engine that reads and writes through c alone. It watches nothing, and does not look for
// the cause of a slow rollout, so it suits a single pass. namespace is where to look for a cluster-scoped owner's
// objects.
func NewUncachedEngine(
	c client.Client, managedBy, namespace string, owner Owner, searchKinds ...schema.GroupVersionKind,
) (*Engine, error) {
	kind, err := c.GroupVersionKindFor(owner)
	if err != nil {
		return nil, err
	}
	return &Engine{
		ownerKind:    kind,
		searchKinds:  searchKinds,
		managedBy:    managedBy,
		client:       c,
		apiReader:    c,
		reader:       consistentread.NewReader(c, c),
		objects:      uncachedSource{reader: c, managedBy: managedBy, namespace: namespace},
		conflicts:    conflict.NewTracker(clock.RealClock{}),
		failures:     newFailureHistory(),
		blockedSince: utilcache.NewExpiring(),
	}, nil
}
