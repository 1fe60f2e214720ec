package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"kingpost.io/kingpost/pkg/optionalapi"
)

const (
	ownerIndex = "owner"
	// An informer that is refused keeps trying in silence. One that is slower than promptSync is asked why.
	promptSync  = time.Second
	syncTimeout = 30 * time.Second
)

var errNotServed = errors.New("the cluster does not serve this kind")

// Cache holds only objects that carry our managed-by label, so its size does not depend on what else is in the
// cluster. The engines of one process share it.
type Cache struct {
	informers cache.Cache
	server    client.Reader
	managedBy string
	namespace string
	optional  *optionalapi.Tracker
	warnings  *warnings

	mu        sync.Mutex
	running   map[schema.GroupVersionKind]*informer
	listeners []*watches
}

type informer struct {
	cache.Informer
	started time.Time
	source  types.UID // of an optional kind
}

// NewCache adds a Cache to mgr, for objects labelled as managed by managedBy. It works until ctx ends. A namespace
// limits it to that namespace, except for RoleBindings, which have to be where the right that they grant applies.
func NewCache(ctx context.Context, mgr manager.Manager, managedBy, namespace string) (*Cache, error) {
	options := cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultLabelSelector: labels.SelectorFromSet(labels.Set{ManagedByLabel: managedBy}),
		DefaultTransform:     trim,
		// A read must not start an informer: for a kind that has just gone, it would wait for ever.
		ReaderFailOnMissingInformer: true,
	}
	if namespace != "" {
		options.DefaultNamespaces = map[string]cache.Config{namespace: {}}
		options.ByObject = map[client.Object]cache.ByObject{&rbacv1.RoleBinding{}: {Namespaces: map[string]cache.Config{cache.AllNamespaces: {}}}}
	}
	informers, err := cache.New(mgr.GetConfig(), options)
	if err != nil {
		return nil, err
	}
	anyKind, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	c := &Cache{informers: informers, server: mgr.GetAPIReader(), managedBy: managedBy, namespace: namespace, running: map[schema.GroupVersionKind]*informer{}}
	c.optional = optionalapi.NewTracker(ctx, anyKind, func(kind schema.GroupVersionKind) { c.kindChanged(ctx, kind) })
	c.warnings = newWarnings(ctx, core.Events(namespace), informers, c.objectChanged)
	return c, mgr.Add(startFirst{informers})
}

// startFirst makes the manager start a cache before its controllers.
type startFirst struct{ cache.Cache }

func (s startFirst) GetCache() cache.Cache { return s.Cache }

// serves reports whether the cluster has a kind.
func (c *Cache) serves(ctx context.Context, kind schema.GroupVersionKind) (bool, error) {
	if !optionalapi.IsOptional(kind) {
		return true, nil
	}
	source, err := c.optional.Source(ctx, kind)
	return source != "", err
}

// informer returns the synced informer for a kind, and starts it if need be. Ask serves first.
func (c *Cache) informer(ctx context.Context, kind schema.GroupVersionKind) (*informer, error) {
	i, err := c.start(ctx, kind)
	if err != nil || i.syncedWithin(ctx, promptSync) {
		return i, err
	}
	err = c.server.List(ctx, blankList(kind), client.InNamespace(c.namespace), client.Limit(1), client.MatchingLabels{ManagedByLabel: c.managedBy})
	if err == nil && !i.syncedWithin(ctx, syncTimeout) {
		err = errors.New("the watch has not started")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot list and watch the kind %s: %w", kind.Kind, err)
	}
	return i, nil
}

// syncedWithin waits no later than the given time after the informer's start, so only the first pass is held up.
func (i *informer) syncedWithin(ctx context.Context, age time.Duration) bool {
	return i.HasSynced() || wait.PollUntilContextTimeout(ctx, 5*time.Millisecond, age-time.Since(i.started), false,
		func(context.Context) (bool, error) { return i.HasSynced(), nil }) == nil
}

func (c *Cache) start(ctx context.Context, kind schema.GroupVersionKind) (*informer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	source, err := c.dropIfReplaced(ctx, kind)
	if err != nil || c.running[kind] != nil {
		return c.running[kind], err
	}
	if optionalapi.IsOptional(kind) && source == "" {
		return nil, errNotServed
	}
	err = c.informers.IndexField(ctx, blank(kind), ownerIndex, func(obj client.Object) []string {
		if kind, _ := OwnerOf(obj); kind == "" {
			return nil
		}
		return []string{obj.GetAnnotations()[ownerAnnotation]}
	})
	if err != nil {
		return nil, err
	}
	started, err := c.informers.GetInformer(ctx, blank(kind), cache.BlockUntilSynced(false))
	if err != nil {
		return nil, err
	}
	c.running[kind] = &informer{started, time.Now(), source}
	return c.running[kind], nil
}

// dropIfReplaced stops the informer of an optional kind that has gone, which would otherwise ask for it for ever, and
// be slow to notice its return. It returns what serves the kind now. The caller holds the lock.
func (c *Cache) dropIfReplaced(ctx context.Context, kind schema.GroupVersionKind) (types.UID, error) {
	if !optionalapi.IsOptional(kind) {
		return "", nil
	}
	source, err := c.optional.Source(ctx, kind)
	if i := c.running[kind]; err == nil && i != nil && i.source != source {
		delete(c.running, kind)
		err = c.informers.RemoveInformer(ctx, blank(kind))
	}
	return source, err
}

func (c *Cache) kindChanged(ctx context.Context, kind schema.GroupVersionKind) {
	_, err := c.serves(ctx, kind) // Any waiting is done here, without the lock.
	if err == nil {
		c.mu.Lock()
		_, err = c.dropIfReplaced(ctx, kind)
		c.mu.Unlock()
	}
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot follow an optional kind", "kind", kind.Kind)
	}
	for _, w := range c.engines() {
		w.wakeInterested()
	}
}

func (c *Cache) objectChanged(obj client.Object) {
	for _, w := range c.engines() {
		w.wakeOwnerOf(obj)
	}
}

func (c *Cache) listen(w *watches) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listeners = append(c.listeners, w)
}

func (c *Cache) engines() []*watches {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.listeners)
}
