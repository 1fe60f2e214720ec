package officer

import (
	"cmp"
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

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/printable"
)

// claim is what one resource asks for.
type claim struct {
	name    types.NamespacedName
	created time.Time
	// applied is the spec in effect. It is nil for a resource that has been invalid or paused since it was made.
	applied *officerv1.UrlPerformanceSpec
	rules   *paths.Rules
	// invalid is what is wrong with the spec that was asked for.
	invalid error
	target  attribution.Ref
	// enabled, and allowed to have that target, makes it a candidate to measure it.
	enabled, allowed bool
}

// claimOf keeps to the last good spec while the resource is paused or its rules are invalid.
func claimOf(u *officerv1.UrlPerformance, crossFrom []string) *claim {
	c := &claim{name: client.ObjectKeyFromObject(u), created: u.CreationTimestamp.Time, applied: u.Spec.DeepCopy()}
	paused := common.IsPaused(u)
	if c.rules, c.invalid = paths.Compile(u.Spec); c.invalid != nil || paused {
		c.applied, c.rules = u.Status.AppliedSpec.DeepCopy(), nil
		if c.applied != nil {
			c.rules, _ = paths.Compile(*c.applied) // Without rules, it is not enabled.
		}
	}
	spec := ptr.Deref(c.applied, u.Spec)
	c.target = attribution.TargetOf(spec.TargetRef, u.Namespace)
	c.allowed = c.target.Namespace == u.Namespace || slices.Contains(crossFrom, u.Namespace)
	if !paused { // Switching off needs no valid rules.
		spec.Enabled = u.Spec.Enabled
	}
	c.enabled = c.rules != nil && ptr.Deref(spec.Enabled, true)
	return c
}

// targetName leaves out the resource's own namespace.
func (c *claim) targetName() string {
	if c.target.Namespace != c.name.Namespace {
		return printable.Text(c.target.String())
	}
	return printable.Text(c.target.Kind + " " + c.target.Name)
}

// targets decides who measures what, and tells the meter. It is also the event source that wakes a resource when that,
// or anything else in its status, may have changed.
type targets struct {
	cluster   client.Reader
	meter     *meter.Meter
	crossFrom []string

	mu       sync.Mutex
	queue    workqueue.TypedRateLimitingInterface[reconcile.Request]
	loaded   bool
	claims   map[types.NamespacedName]*claim
	byTarget map[attribution.Ref][]*claim // oldest first
	holders  map[attribution.Ref]*claim
}

func newTargets(cluster client.Reader, window time.Duration, crossFrom []string) *targets {
	t := &targets{
		cluster: cluster, crossFrom: crossFrom,
		claims: map[types.NamespacedName]*claim{}, byTarget: map[attribution.Ref][]*claim{}, holders: map[attribution.Ref]*claim{},
	}
	t.meter = meter.New(window, t.changed)
	return t
}

// Start implements source.Source. What changed before needs no event, since each resource has its first pass ahead.
func (t *targets) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.queue = queue
	return nil
}

// String names the source in logs.
func (t *targets) String() string { return "routing objects and logs" }

// load takes in all resources at once, the first time. Else a younger one could pass for a target's holder, and a line
// could find its target unmeasured.
func (t *targets) load(ctx context.Context) error {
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
		t.replace(client.ObjectKeyFromObject(&list.Items[i]), claimOf(&list.Items[i], t.crossFrom))
	}
	t.loaded = true
	return nil
}

// set records what a resource asks for now, and returns that and the target's holder, if it has one.
func (t *targets) set(u *officerv1.UrlPerformance) (own, holder *claim) {
	own = claimOf(u, t.crossFrom)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.replace(own.name, own)
	return own, t.holders[own.target]
}

func (t *targets) drop(name types.NamespacedName) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.replace(name, nil)
}

func (t *targets) replace(name types.NamespacedName, next *claim) {
	old := t.claims[name]
	if old != nil {
		delete(t.claims, name)
		t.byTarget[old.target] = slices.DeleteFunc(t.byTarget[old.target], func(c *claim) bool { return c == old })
	}
	if next != nil {
		t.claims[name] = next
		t.byTarget[next.target] = append(t.byTarget[next.target], next)
		slices.SortFunc(t.byTarget[next.target], func(a, b *claim) int {
			return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.name.String(), b.name.String()))
		})
		t.settle(next.target)
	}
	if old != nil && (next == nil || next.target != old.target) {
		t.settle(old.target)
	}
}

// firstCandidate returns the oldest claim that may measure a target, or nil.
func (t *targets) firstCandidate(ref attribution.Ref) *claim {
	if i := slices.IndexFunc(t.byTarget[ref], func(c *claim) bool { return c.enabled && c.allowed }); i >= 0 {
		return t.byTarget[ref][i]
	}
	return nil
}

// settle gives a target that exists to the oldest candidate, and wakes the others if that is a new one.
func (t *targets) settle(ref attribution.Ref) {
	last, claims := t.holders[ref], t.byTarget[ref]
	var holder *claim
	if first := t.firstCandidate(ref); first != nil && t.meter.Status(ref).Exists {
		holder = first
		t.holders[ref] = holder
		if holder != last {
			t.meter.Measure(ref, holder.rules, int(ptr.Deref(holder.applied.CollectNTop, meter.DefaultTop)))
		}
	} else {
		delete(t.holders, ref)
		t.meter.Stop(ref)
	}
	if ptr.Deref(last, claim{}).name != ptr.Deref(holder, claim{}).name {
		t.wake(claims)
	}
	if len(claims) == 0 {
		delete(t.byTarget, ref)
	}
}

// changed is called by the meter.
func (t *targets) changed(refs ...attribution.Ref) {
	if len(refs) == 0 {
		t.wakeAll()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, ref := range refs {
		t.settle(ref)
		t.wake(t.byTarget[ref])
	}
}

func (t *targets) wakeAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.wake(slices.Collect(maps.Values(t.claims)))
}

func (t *targets) wake(claims []*claim) {
	for _, c := range claims {
		if t.queue != nil {
			t.queue.Add(reconcile.Request{NamespacedName: c.name})
		}
	}
}
