package officer

import (
	"cmp"
	"context"
	"slices"
	"sync"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
)

const targetIndex = "target"

// inEffect returns the spec to work by. A resource that has been paused since it was made measures nothing.
func inEffect(u *officerv1.UrlPerformance) officerv1.UrlPerformanceSpec {
	if !common.IsPaused(u) {
		return u.Spec
	}
	return ptr.Deref(u.Status.AppliedSpec, officerv1.UrlPerformanceSpec{TargetRef: u.Spec.TargetRef, Enabled: new(false)})
}

func isEnabled(u *officerv1.UrlPerformance) bool { return ptr.Deref(inEffect(u).Enabled, true) }

func targetOf(u *officerv1.UrlPerformance) types.NamespacedName {
	target := inEffect(u).TargetRef
	return types.NamespacedName{Namespace: cmp.Or(target.Namespace, u.Namespace), Name: target.Name}
}

func indexByTarget(obj client.Object) []string {
	if u, ok := obj.(*officerv1.UrlPerformance); ok {
		return []string{targetOf(u).String()}
	}
	return nil
}

// targets keeps the meter in step with the cache's Ingresses and UrlPerformances.
type targets struct {
	cluster client.Reader
	meter   *meter.Meter
	mu      sync.Mutex // Without it, an older reading of the cache could reach the meter last.
}

// claims is who asks for one target.
type claims struct {
	exists bool
	// resources are those in the target's own namespace, oldest first.
	resources []officerv1.UrlPerformance
	// holder is the oldest of them that is enabled, or nil.
	holder *officerv1.UrlPerformance
}

// sync tells the meter about one target as the cache has it now.
func (t *targets) sync(ctx context.Context, target types.NamespacedName) (claims, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	ingress := &networkingv1.Ingress{}
	err := t.cluster.Get(ctx, target, ingress)
	if client.IgnoreNotFound(err) != nil {
		return claims{}, err
	}
	c := claims{exists: err == nil}

	var list officerv1.UrlPerformanceList
	if err := t.cluster.List(ctx, &list, client.InNamespace(target.Namespace), client.MatchingFields{targetIndex: target.String()}); err != nil {
		return claims{}, err
	}
	c.resources = slices.SortedFunc(slices.Values(list.Items), func(a, b officerv1.UrlPerformance) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	var holder types.UID
	if i := slices.IndexFunc(c.resources, func(u officerv1.UrlPerformance) bool { return isEnabled(&u) }); i >= 0 {
		c.holder, holder = &c.resources[i], c.resources[i].UID
	}

	if c.exists {
		t.meter.Set(ingress, holder)
	} else {
		t.meter.Delete(target)
	}
	return c, nil
}

// syncAll runs before the first log line is read, which could otherwise find its target unknown.
func (t *targets) syncAll(ctx context.Context) error {
	var list networkingv1.IngressList
	if err := t.cluster.List(ctx, &list); err != nil {
		return err
	}
	for i := range list.Items {
		if _, err := t.sync(ctx, client.ObjectKeyFromObject(&list.Items[i])); err != nil {
			return err
		}
	}
	return nil
}

// changed handles an event for an Ingress or a UrlPerformance, and returns the resources whose status may follow.
func (t *targets) changed(ctx context.Context, obj client.Object) []reconcile.Request {
	target := client.ObjectKeyFromObject(obj)
	if u, ok := obj.(*officerv1.UrlPerformance); ok {
		target = targetOf(u)
	}
	c, err := t.sync(ctx, target)
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot read the cache", "target", target)
	}
	return requestsFor(c.resources)
}

func (t *targets) everyResource(ctx context.Context, _ client.Object) []reconcile.Request {
	var list officerv1.UrlPerformanceList
	if err := t.cluster.List(ctx, &list); err != nil {
		log.FromContext(ctx).Error(err, "Cannot read the cache")
	}
	return requestsFor(list.Items)
}

func requestsFor(resources []officerv1.UrlPerformance) []reconcile.Request {
	requests := make([]reconcile.Request, len(resources))
	for i := range resources {
		requests[i].NamespacedName = client.ObjectKeyFromObject(&resources[i])
	}
	return requests
}
