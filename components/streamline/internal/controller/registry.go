package controller

import (
	"context"
	"reflect"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// clusterRegistry is where the cluster controller tells the topic and user controllers what it has found.
type clusterRegistry struct {
	// life ends every worker.
	life          context.Context
	cache         client.Reader
	auditInterval time.Duration

	// These triggers ask the three controllers for a reconcile.
	clusterTrigger, topicTrigger, userTrigger reconciler.Trigger

	mu      sync.Mutex
	entries map[client.ObjectKey]*entry
}

// entry is the registry's record of one cluster.
type entry struct {
	uid    types.UID
	engine engine.Engine
	// supervisor and stop are nil in a preview.
	supervisor engine.Supervisor
	stop       func()
	// info is nil until the cluster controller has first reported. It is replaced, and never changed.
	info *clusterInfo
	// memory belongs to the cluster controller.
	memory clusterMemory
}

// clusterInfo is a cluster as its topics and users see it.
type clusterInfo struct {
	// available is ready if the brokers can be used. writable is ready unless they refuse the records of every topic.
	available, writable conditions.State
	// wanted is the policy for the present users, and applied is the policy in the StatefulSet's pod template.
	wanted, applied *access.Policy
	// running has the policy of each pod, or nil where that is not known.
	running []*access.Policy
	// authenticates means that some broker asks for a login, or is about to.
	authenticates bool
	// users are by the name that they log in with.
	users        map[string]credentials.User
	refusedUsers tenancy.Refusals
	tenants      tenancy.Tenants
	// blocked, unless it is ready, says what keeps a new policy from the brokers.
	blocked conditions.State
}

func newClusterRegistry(life context.Context, cache client.Reader, auditInterval time.Duration) *clusterRegistry {
	return &clusterRegistry{life: life, cache: cache, auditInterval: auditInterval, entries: map[client.ObjectKey]*entry{}}
}

// ensure returns a cluster's entry. It starts a new worker if the cluster is new, or has been given another engine.
func (r *clusterRegistry) ensure(c *cluster) *entry {
	key, chosen := client.ObjectKeyFromObject(c), enginechoice.For(c)
	r.mu.Lock()
	defer r.mu.Unlock()
	if old := r.entries[key]; old != nil {
		if old.uid == c.UID && old.engine == chosen {
			return old
		}
		old.stop()
	}
	life, cancel := context.WithCancel(log.IntoContext(r.life, log.Log.WithValues("cluster", key)))
	supervisor := chosen.Supervise(life, key, worker.Settings{
		Cluster:        key,
		AuditInterval:  r.auditInterval,
		EnqueueCluster: func() { r.clusterTrigger.Enqueue(key) },
		EnqueueTopic:   r.topicTrigger.Enqueue,
		EnqueueUser:    r.userTrigger.Enqueue,
	})
	r.entries[key] = &entry{uid: c.UID, engine: chosen, supervisor: supervisor, stop: func() {
		cancel()
		supervisor.Close()
	}}
	return r.entries[key]
}

func (r *clusterRegistry) remove(key client.ObjectKey) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.entries[key]; e != nil {
		e.stop()
		delete(r.entries, key)
	}
}

// publish stores a cluster's info, and wakes those of its topics and users for which that changes anything.
func (r *clusterRegistry) publish(ctx context.Context, c *cluster, e *entry, info clusterInfo) {
	r.mu.Lock()
	old := e.info
	e.info = &info
	r.mu.Unlock()
	if old == nil {
		r.enqueueTopicsOf(ctx, c, metav1.NamespaceAll)
		r.enqueueUsersOf(ctx, c, metav1.NamespaceAll)
		return
	}
	if old.available != info.available || old.writable != info.writable || old.blocked != info.blocked {
		r.enqueueTopicsOf(ctx, c, metav1.NamespaceAll)
	}
	if !reflect.DeepEqual(old.sharedPart(), info.sharedPart()) {
		r.enqueueUsersOf(ctx, c, metav1.NamespaceAll)
	}

	changedTenants := changedKeys(old.tenants, info.tenants)
	for _, namespace := range changedTenants {
		r.enqueueTopicsOf(ctx, c, namespace)
		r.enqueueUsersOf(ctx, c, namespace)
	}
	if len(changedTenants) > 0 { // The cluster's own topics may have a name under such a tenant's prefix.
		r.enqueueTopicsOf(ctx, c, c.Namespace)
	}
	for _, name := range changedKeys(old.users, info.users) {
		for _, users := range []map[string]credentials.User{old.users, info.users} {
			if u, found := users[name]; found {
				r.userTrigger.Enqueue(u.Resource)
			}
		}
	}
	for _, key := range changedKeys(old.refusedUsers, info.refusedUsers) {
		r.userTrigger.Enqueue(key)
	}
}

// sharedPart leaves out what concerns single users or namespaces.
func (i clusterInfo) sharedPart() clusterInfo {
	i.users, i.refusedUsers, i.tenants = nil, nil, nil
	return i
}

// changedKeys returns the keys that only one of two maps has, or whose values differ.
func changedKeys[K comparable, V any](old, now map[K]V) (changed []K) {
	for key, value := range now {
		if before, found := old[key]; !found || !reflect.DeepEqual(before, value) {
			changed = append(changed, key)
		}
	}
	for key := range old {
		if _, found := now[key]; !found {
			changed = append(changed, key)
		}
	}
	return changed
}

func (r *clusterRegistry) enqueueTopicsOf(ctx context.Context, c client.Object, namespace string) {
	r.enqueueAll(ctx, c, namespace, &streamlinev1.StreamlineTopicList{}, &r.topicTrigger)
}

func (r *clusterRegistry) enqueueUsersOf(ctx context.Context, c client.Object, namespace string) {
	r.enqueueAll(ctx, c, namespace, &streamlinev1.StreamlineUserList{}, &r.userTrigger)
}

func (r *clusterRegistry) enqueueAll(
	ctx context.Context, c client.Object, namespace string, list client.ObjectList, trigger *reconciler.Trigger,
) {
	err := listOfCluster(ctx, r.cache, c, list, namespace, byCluster)
	if err == nil {
		err = meta.EachListItem(list, func(item runtime.Object) error {
			obj, _ := item.(client.Object)
			trigger.Enqueue(client.ObjectKeyFromObject(obj))
			return nil
		})
	}
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot wake a cluster's topics or users")
	}
}

// listOfCluster lists the topics or users of a namespace that an index has for a cluster. The items are the cache's
// own, and must not be changed.
func listOfCluster(
	ctx context.Context, cache client.Reader, c client.Object, list client.ObjectList, namespace, index string,
) error {
	ofCluster := client.MatchingFields{index: client.ObjectKeyFromObject(c).String()}
	return cache.List(ctx, list, client.InNamespace(namespace), ofCluster, client.UnsafeDisableDeepCopy)
}

// withdrawUser makes every worker forget a deleted user's password.
func (r *clusterRegistry) withdrawUser(user client.ObjectKey) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range r.entries {
		e.supervisor.Requests().WithdrawUser(user)
	}
}
