package officer

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
)

// targets chooses the UrlPerformance that measures each target, and configures the meter to match. It enqueues a
// UrlPerformance whenever that choice, or anything else in the resource's status, may have changed.
type targets struct {
	cluster            client.Reader
	meter              *meter.Meter
	crossNamespaceFrom []string

	mu         sync.Mutex
	queue      workqueue.TypedRateLimitingInterface[reconcile.Request]
	loaded     bool
	byResource map[types.NamespacedName]*measurement
	// byTarget lists the measurements of each target, oldest first.
	byTarget map[attribution.Ref][]*measurement
	// active holds the measurement that the meter runs for each target.
	active map[attribution.Ref]*measurement
}

func newTargets(cluster client.Reader, window time.Duration, crossNamespaceFrom []string) *targets {
	t := &targets{
		cluster:            cluster,
		crossNamespaceFrom: crossNamespaceFrom,
		byResource:         map[types.NamespacedName]*measurement{},
		byTarget:           map[attribution.Ref][]*measurement{},
		active:             map[attribution.Ref]*measurement{},
	}
	t.meter = meter.New(window, t.meterChanged)
	return t
}

// setQueue is a source.Func that receives the controller's work queue. Changes from before this call need no event,
// because every resource still has its first reconcile ahead.
func (t *targets) setQueue(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.queue = queue
	return nil
}

// loadOnce records all UrlPerformances together, and does nothing after it has succeeded. If they were recorded one by
// one, a younger resource could take an older one's target for a moment, and a log line could find its target
// unmeasured.
func (t *targets) loadOnce(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.loaded {
		return nil
	}
	var list officerv1.UrlPerformanceList
	if err := t.cluster.List(ctx, &list); err != nil {
		return err
	}
	for i := range list.Items {
		m := newMeasurement(&list.Items[i], t.crossNamespaceFrom)
		t.replace(m.resource, m)
	}
	t.loaded = true
	return nil
}

// set records what a resource asks for now. It returns the active measurement of that target, or nil.
func (t *targets) set(m *measurement) (active *measurement) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.replace(m.resource, m)
	return t.active[m.target]
}

// remove forgets a resource that was deleted.
func (t *targets) remove(resource types.NamespacedName) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.replace(resource, nil)
}

// meterChanged is the meter's callback. It gets the objects whose status may have changed, or no objects if a problem
// with the logs may have changed, which concerns every resource.
func (t *targets) meterChanged(refs ...attribution.Ref) {
	if len(refs) == 0 {
		t.enqueueAll()
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, ref := range refs {
		t.updateActive(ref)
		t.enqueue(t.byTarget[ref])
	}
}

func (t *targets) enqueueAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.enqueue(slices.Collect(maps.Values(t.byResource)))
}

// replace sets the measurement of a resource, or removes it if next is nil. The caller holds t.mu.
func (t *targets) replace(resource types.NamespacedName, next *measurement) {
	old := t.byResource[resource]
	if old != nil {
		delete(t.byResource, resource)
		isOld := func(m *measurement) bool { return m == old }
		t.byTarget[old.target] = slices.DeleteFunc(t.byTarget[old.target], isOld)
	}
	if next != nil {
		t.byResource[resource] = next
		t.byTarget[next.target] = append(t.byTarget[next.target], next)
		slices.SortFunc(t.byTarget[next.target], oldestFirst)
		t.updateActive(next.target)
	}
	if old != nil && (next == nil || next.target != old.target) {
		t.updateActive(old.target)
	}
}

// oldestEligible returns the oldest measurement that may run for a target, or nil.
func (t *targets) oldestEligible(target attribution.Ref) *measurement {
	for _, m := range t.byTarget[target] {
		if m.isEligible() {
			return m
		}
	}
	return nil
}

// updateActive makes the meter run the oldest eligible measurement of a target, if the target exists. When that is
// another resource's than before, it enqueues all of the target's resources. The caller holds t.mu.
func (t *targets) updateActive(target attribution.Ref) {
	previous := t.active[target]
	next := t.oldestEligible(target)
	if next != nil && !t.meter.Status(target).Exists {
		next = nil
	}

	switch {
	case next == nil:
		delete(t.active, target)
		t.meter.Stop(target)
	case next != previous:
		t.active[target] = next
		top := ptr.Deref(next.appliedSpec.CollectNTop, meter.DefaultTop)
		t.meter.Measure(target, next.rules, int(top))
	}

	if resourceOf(previous) != resourceOf(next) {
		t.enqueue(t.byTarget[target])
	}
	if len(t.byTarget[target]) == 0 {
		delete(t.byTarget, target)
	}
}

// enqueue asks for a reconcile of each measurement's resource. The caller holds t.mu.
func (t *targets) enqueue(measurements []*measurement) {
	if t.queue == nil {
		return
	}
	for _, m := range measurements {
		t.queue.Add(reconcile.Request{NamespacedName: m.resource})
	}
}
