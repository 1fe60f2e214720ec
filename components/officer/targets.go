package officer

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/selection"
)

// targets configures the meter with the UrlPerformance that applies to each target. It enqueues a UrlPerformance
// whenever that choice, or anything else in the resource's status, may have changed.
type targets struct {
	cluster            client.Reader
	meter              *meter.Meter
	kingpostNamespace  string
	crossNamespaceFrom []string

	mu     sync.Mutex
	queue  workqueue.TypedRateLimitingInterface[reconcile.Request]
	loaded bool
	index  *selection.Index
	// versions says from which version of its resource each measurement was made.
	versions map[types.NamespacedName]resourceVersion
	// objects holds each routing object as it last changed, so that a selector learns that it matches no more.
	objects map[attribution.Ref]*attribution.Object
	// active holds the measurement that the meter runs for each target.
	active map[attribution.Ref]*selection.Measurement
}

// resourceVersion changes whenever a resource asks for something else.
type resourceVersion struct {
	uid        types.UID
	generation int64
	paused     bool
}

func versionOf(u *officerv1.UrlPerformance) resourceVersion {
	return resourceVersion{uid: u.UID, generation: u.Generation, paused: common.IsPaused(u)}
}

func newTargets(
	cluster client.Reader, window time.Duration, kingpostNamespace string, crossNamespaceFrom []string,
) *targets {
	t := &targets{
		cluster:            cluster,
		kingpostNamespace:  kingpostNamespace,
		crossNamespaceFrom: crossNamespaceFrom,
		index:              selection.NewIndex(),
		versions:           map[types.NamespacedName]resourceVersion{},
		objects:            map[attribution.Ref]*attribution.Object{},
		active:             map[attribution.Ref]*selection.Measurement{},
	}
	t.meter = meter.New(meter.Options{Window: window, Shared: true, Changed: t.meterChanged})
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

func (t *targets) optionsFor(u *officerv1.UrlPerformance) selection.Options {
	isListed := slices.Contains(t.crossNamespaceFrom, u.Namespace)
	return selection.Options{CrossNamespace: isListed, SelectsNamespaces: isListed || u.Namespace == t.kingpostNamespace}
}

// startupTableTime is how long one namespace's rules may delay the first log line. Its further rules get their tables
// when they are reconciled.
const startupTableTime = 200 * time.Millisecond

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
	spent := map[string]time.Duration{}
	for i := range list.Items {
		u, began := &list.Items[i], time.Now()
		options := t.optionsFor(u)
		options.WithoutTables = spent[u.Namespace] > startupTableTime
		m := selection.New(u, options)
		spent[u.Namespace] += time.Since(began)
		t.index.Set(m.Resource, m)
		if !options.WithoutTables {
			t.versions[m.Resource] = versionOf(u)
		}
	}
	t.updateAll(slices.Collect(maps.Values(t.index.ByResource))...)
	t.loaded = true
	return nil
}

// set records what a resource asks for now, and returns its measurement.
func (t *targets) set(u *officerv1.UrlPerformance) *selection.Measurement {
	resource := client.ObjectKeyFromObject(u)
	t.mu.Lock()
	m := t.index.ByResource[resource]
	isCurrent := m != nil && t.versions[resource] == versionOf(u)
	t.mu.Unlock()
	if isCurrent {
		return m
	}
	m = selection.New(u, t.optionsFor(u)) // Compiling the rules takes too long to hold the lock.
	t.mu.Lock()
	defer t.mu.Unlock()
	t.versions[resource] = versionOf(u)
	t.replace(resource, m)
	return m
}

// remove forgets a resource that was deleted.
func (t *targets) remove(resource types.NamespacedName) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.versions, resource)
	t.replace(resource, nil)
}

// selectsNamespaces reports whether any resource has a namespaceSelector.
func (t *targets) selectsNamespaces() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.index.AcrossNamespaces()) > 0
}

// setNamespace records a namespace's labels, or that it is gone, and chooses anew for its routes.
func (t *targets) setNamespace(namespace *labelledNamespace, exists bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.index.SetNamespace(namespace.name, namespace.labels, exists)
	routes := t.meter.ObjectsIn(namespace.name)
	for _, o := range routes {
		t.updateActive(o.Ref)
	}
	if len(routes) > 0 {
		t.enqueue(t.index.AcrossNamespaces())
	}
}

// replace sets the measurement of a resource, or removes it if next is nil. The caller holds t.mu.
func (t *targets) replace(resource types.NamespacedName, next *selection.Measurement) {
	old := t.index.ByResource[resource]
	t.index.Set(resource, next)
	t.updateAll(old, next)
}

// coverage is what has become of the targets that one measurement names or selects.
type coverage struct {
	// existing counts the targets that exist, and measured lists those that the measurement applies to.
	existing int
	measured []attribution.Ref
	// rival is the measurement that the meter runs for the named target instead, or nil.
	rival *selection.Measurement
}

func (t *targets) coverageOf(m *selection.Measurement) (c coverage) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var existing []attribution.Ref
	if m.Selector != nil {
		existing = t.selectedBy(m)
	} else if t.exists(m.Target) {
		existing = append(existing, m.Target)
	}
	c.existing = len(existing)
	c.measured = slices.DeleteFunc(existing, func(ref attribution.Ref) bool { return t.active[ref] != m })
	slices.SortFunc(c.measured, attribution.Ref.Compare)
	if active := t.active[m.Target]; active != m {
		c.rival = active
	}
	return c
}

// exists reports whether a target can be measured. A Router can, because only its requests would show that it exists.
func (t *targets) exists(target attribution.Ref) bool {
	return target.Kind == attribution.Router || t.meter.Object(target) != nil
}

// meterChanged is the meter's callback. It gets the targets whose status may have changed, or no targets if a problem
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
		old, current := t.objects[ref], t.meter.Object(ref)
		t.objects[ref] = current
		if current == nil {
			delete(t.objects, ref)
		}
		t.enqueue(t.index.Concerned(ref, old, current))
	}
}

func (t *targets) enqueueAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.enqueue(slices.Collect(maps.Values(t.index.ByResource)))
}

// updateAll calls updateActive for each target of the measurements, which may be nil. The caller holds t.mu.
func (t *targets) updateAll(measurements ...*selection.Measurement) {
	concerned := map[attribution.Ref]bool{}
	for _, m := range measurements {
		if m != nil && m.Selector == nil {
			concerned[m.Target] = true
			t.enqueue(t.index.Concerned(m.Target))
		} else if m != nil {
			for _, ref := range t.selectedBy(m) {
				concerned[ref] = true
			}
		}
	}
	for ref := range concerned {
		t.updateActive(ref)
	}
}

// selectedBy returns the objects that a measurement's selector matches.
func (t *targets) selectedBy(m *selection.Measurement) (selected []attribution.Ref) {
	for _, namespace := range t.index.NamespacesOf(m) {
		for _, o := range t.meter.ObjectsIn(namespace) {
			if m.Selects(o) {
				selected = append(selected, o.Ref)
			}
		}
	}
	return selected
}

// updateActive makes the meter run the measurement that applies to a target, if the target exists. When that changes,
// it enqueues the resources that are concerned. The caller holds t.mu.
func (t *targets) updateActive(target attribution.Ref) {
	o := t.meter.Object(target)
	next := t.index.Choose(target, o)
	if next != nil && (!next.IsEnabled() || !t.exists(target)) {
		next = nil
	}
	if next == t.active[target] {
		return
	}
	if next == nil {
		delete(t.active, target)
		t.meter.Stop(target)
	} else {
		t.active[target] = next
		t.meter.Measure(target, next.Rules, next.Top(meter.DefaultTop))
	}
	t.enqueue(t.index.Concerned(target, o))
}

// enqueue asks for a reconcile of each measurement's resource. The caller holds t.mu.
func (t *targets) enqueue(measurements []*selection.Measurement) {
	if t.queue == nil {
		return
	}
	for _, m := range measurements {
		t.queue.Add(reconcile.Request{NamespacedName: m.Resource})
	}
}
