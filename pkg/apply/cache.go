package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/fields"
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

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/optionalapi"
)

const (
	// ownerIndex finds objects by their owner annotation.
	ownerIndex = "owner"

	// An informer whose requests are refused keeps trying, and returns no error. So if an informer has not synced after
	// expectedSyncTime, we send a request of our own to learn why.
	expectedSyncTime = time.Second
	syncTimeout      = 30 * time.Second
	syncPollInterval = 5 * time.Millisecond
)

var errNotServed = errors.New("the cluster does not serve this kind")

// Cache holds only objects that carry our managed-by label, so its size does not depend on what else is in the
// cluster. The engines of one process share it.
type Cache struct {
	informers     cache.Cache
	apiReader     client.Reader
	managedBy     string
	namespace     string
	optionalKinds *optionalapi.Tracker
	warnings      *warningStore

	mu      sync.Mutex
	running map[schema.GroupVersionKind]*informer
	// listeners has one entry for each engine that has started.
	listeners []*watches
}

type informer struct {
	cache.Informer
	startedAt time.Time
	// providerUID is the UID of the CRD or APIService that served an optional kind when the informer started.
	providerUID types.UID
}

// Elsewhere names the objects of one namespaced kind that a Cache holds outside its namespace too. The cluster need not
// serve the kind yet.
type Elsewhere struct {
	Kind schema.GroupVersionKind
	Name string
}

// NewCache adds a Cache to mgr, for objects whose managed-by label is managedBy. It works until ctx ends. A namespace
// limits the Cache to that namespace. The exceptions are the objects in elsewhere, and RoleBindings, each of which has
// to be in the namespace where it grants access.
func NewCache(
	ctx context.Context, mgr manager.Manager, managedBy, namespace string, elsewhere ...Elsewhere,
) (*Cache, error) {
	informers, err := cache.New(mgr.GetConfig(), cacheOptions(mgr, managedBy, namespace, elsewhere))
	if err != nil {
		return nil, err
	}
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	coreClient, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	c := &Cache{
		informers: informers,
		apiReader: mgr.GetAPIReader(),
		managedBy: managedBy,
		namespace: namespace,
		running:   map[schema.GroupVersionKind]*informer{},
	}
	c.optionalKinds = optionalapi.NewTracker(ctx, dynamicClient, func(kind schema.GroupVersionKind) {
		c.onOptionalKindChange(ctx, kind)
	})
	c.warnings = newWarningStore(ctx, coreClient.Events(namespace), informers, c.enqueueOwnerOf)
	return c, mgr.Add(cacheRunnable{Cache: informers})
}

func cacheOptions(mgr manager.Manager, managedBy, namespace string, elsewhere []Elsewhere) cache.Options {
	options := cache.Options{
		HTTPClient:           mgr.GetHTTPClient(),
		Scheme:               mgr.GetScheme(),
		Mapper:               mgr.GetRESTMapper(),
		DefaultLabelSelector: labels.SelectorFromSet(labels.Set{common.ManagedByLabel: managedBy}),
		DefaultTransform:     trimForCache,
		// A read must not start an informer. For a kind that has just been removed, the read would wait for ever.
		ReaderFailOnMissingInformer: true,
	}
	if namespace == "" {
		return options
	}
	options.DefaultNamespaces = map[string]cache.Config{namespace: {}}
	everywhere := func(selector fields.Selector) cache.ByObject {
		return cache.ByObject{Namespaces: map[string]cache.Config{cache.AllNamespaces: {FieldSelector: selector}}}
	}
	options.ByObject = map[client.Object]cache.ByObject{&rbacv1.RoleBinding{}: everywhere(nil)}
	// The cache asks for the scope of each kind in ByObject at once, which may be before the kind's CRD exists.
	knownScopes := meta.NewDefaultRESTMapper(nil)
	for _, e := range elsewhere {
		knownScopes.Add(e.Kind, meta.RESTScopeNamespace)
		options.ByObject[emptyObject(e.Kind)] = everywhere(fields.OneTermEqualSelector("metadata.name", e.Name))
	}
	options.Mapper = meta.FirstHitRESTMapper{MultiRESTMapper: meta.MultiRESTMapper{knownScopes, options.Mapper}}
	return options
}

// cacheRunnable has the method by which the manager recognises a cache, and so starts it before the controllers.
type cacheRunnable struct{ cache.Cache }

func (r cacheRunnable) GetCache() cache.Cache { return r.Cache }

// serves reports whether the cluster serves a kind.
func (c *Cache) serves(ctx context.Context, kind schema.GroupVersionKind) (bool, error) {
	if !optionalapi.IsOptional(kind) {
		return true, nil
	}
	providerUID, err := c.optionalKinds.ProviderUID(ctx, kind)
	return providerUID != "", err
}

// syncedInformer returns the informer for a kind once it has synced, and starts it if need be. Call serves first.
func (c *Cache) syncedInformer(ctx context.Context, kind schema.GroupVersionKind) (*informer, error) {
	i, err := c.startInformer(ctx, kind)
	if err != nil || i.waitForSync(ctx, expectedSyncTime) {
		return i, err
	}
	err = c.apiReader.List(ctx, emptyList(kind),
		client.InNamespace(c.namespace), client.Limit(1), client.MatchingLabels{common.ManagedByLabel: c.managedBy})
	if err == nil && !i.waitForSync(ctx, syncTimeout) {
		err = errors.New("the watch has not started")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot list and watch the kind %s: %w", kind.Kind, err)
	}
	return i, nil
}

// waitForSync reports whether the informer has synced. The timeout counts from the informer's start, so that only the
// first pass has to wait.
func (i *informer) waitForSync(ctx context.Context, timeout time.Duration) bool {
	if i.HasSynced() {
		return true
	}
	hasSynced := func(context.Context) (bool, error) { return i.HasSynced(), nil }
	remaining := timeout - time.Since(i.startedAt)
	return wait.PollUntilContextTimeout(ctx, syncPollInterval, remaining, false, hasSynced) == nil
}

// startInformer returns the informer for a kind, and starts one if none is running.
func (c *Cache) startInformer(ctx context.Context, kind schema.GroupVersionKind) (*informer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	providerUID, err := c.stopStaleInformer(ctx, kind)
	if err != nil || c.running[kind] != nil {
		return c.running[kind], err
	}
	if optionalapi.IsOptional(kind) && providerUID == "" {
		return nil, errNotServed
	}
	if err := c.informers.IndexField(ctx, emptyObject(kind), ownerIndex, ownerIndexKeys); err != nil {
		return nil, err
	}
	started, err := c.informers.GetInformer(ctx, emptyObject(kind), cache.BlockUntilSynced(false))
	if err != nil {
		return nil, err
	}
	c.running[kind] = &informer{Informer: started, startedAt: time.Now(), providerUID: providerUID}
	return c.running[kind], nil
}

func ownerIndexKeys(obj client.Object) []string {
	if kind, _ := OwnerOf(obj); kind == "" {
		return nil
	}
	return []string{obj.GetAnnotations()[common.OwnerAnnotation]}
}

// stopStaleInformer stops the informer of an optional kind that has been removed or reinstalled. That informer would
// otherwise keep asking for the kind, and be slow to notice its return. The result is the UID of what serves the kind
// now. The caller holds the lock.
func (c *Cache) stopStaleInformer(ctx context.Context, kind schema.GroupVersionKind) (types.UID, error) {
	if !optionalapi.IsOptional(kind) {
		return "", nil
	}
	providerUID, err := c.optionalKinds.ProviderUID(ctx, kind)
	if i := c.running[kind]; err == nil && i != nil && i.providerUID != providerUID {
		delete(c.running, kind)
		err = c.informers.RemoveInformer(ctx, emptyObject(kind))
	}
	return providerUID, err
}

func (c *Cache) onOptionalKindChange(ctx context.Context, kind schema.GroupVersionKind) {
	_, err := c.serves(ctx, kind) // If the tracker has to wait for the API server, it does so here, without the lock.
	if err == nil {
		c.mu.Lock()
		_, err = c.stopStaleInformer(ctx, kind)
		c.mu.Unlock()
	}
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot update the watch on an optional kind", "kind", kind.Kind)
	}
	for _, w := range c.currentListeners() {
		w.enqueueOptionalKindUsers()
	}
}

func (c *Cache) enqueueOwnerOf(obj client.Object) {
	for _, w := range c.currentListeners() {
		w.enqueueOwnerOf(obj)
	}
}

func (c *Cache) addListener(w *watches) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listeners = append(c.listeners, w)
}

func (c *Cache) currentListeners() []*watches {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.listeners)
}
