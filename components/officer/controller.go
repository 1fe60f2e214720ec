package officer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/log"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/pkg/reconciler"
)

// listRetryInterval is the wait after a failure to list the routing objects or the UrlPerformances.
const listRetryInterval = 5 * time.Second

// controller reconciles UrlPerformances. It creates no objects in the cluster: it configures the meter in this process,
// and writes status.
type controller struct {
	targets    *targets
	routes     *routes
	namespaces *namespaceWatch
	logs       *logs
	pathCounts pathCounts
}

// converge reconciles one UrlPerformance.
func (c *controller) converge(ctx context.Context, u *officerv1.UrlPerformance) (reconciler.Outcome, error) {
	// Observe the routing objects and the other UrlPerformances.
	listErrors := c.routes.refresh(ctx)
	if err := c.targets.loadOnce(ctx); err != nil {
		return reconciler.Outcome{}, err
	}

	// Decide which spec is in effect, and act: configure the meter for each target that the resource concerns.
	own := c.targets.set(u)
	if err := c.watchNamespacesIfNeeded(ctx); err != nil && own.Namespaces != nil {
		return reconciler.Outcome{}, err
	}

	// Report the result in the status.
	u.Status.AppliedSpec = own.AppliedSpec.DeepCopy()
	o := observation{own: own, coverage: c.targets.coverageOf(own), kindServed: c.routes.isServed(own.Target.Kind)}
	for _, kind := range slices.Sorted(maps.Keys(listErrors)) {
		if own.Selector != nil && own.IsEnabled() || kind == own.Target.Kind && o.existing == 0 {
			// The API server's error may name an object in any namespace, so it must stay out of the status.
			log.FromContext(ctx).Error(listErrors[kind], "Cannot read the routing objects")
			return reconciler.Outcome{}, fmt.Errorf("cannot list every %s; the officer's log has the cause", kind)
		}
	}
	if reported := meta.FindStatusCondition(u.Status.Conditions, officerv1.ConditionReadingLogs); reported != nil {
		c.logs.awaitStartup(ctx, reported.Message)
	}
	o.logProblems = c.logs.problems()
	for _, target := range o.measured {
		o.add(target, c.targets.meter.Status(target))
	}
	retryAfter := c.pathCounts.holdBack(u, &o)
	return reconciler.Outcome{State: writeStatus(u, o), RetryAfter: retryAfter}, nil
}

// watchNamespacesIfNeeded starts the watch on the namespaces once some resource selects namespaces.
func (c *controller) watchNamespacesIfNeeded(ctx context.Context) error {
	if !c.targets.selectsNamespaces() {
		return nil
	}
	return c.namespaces.ensureStarted(ctx)
}

// forget is called for a resource that was deleted.
func (c *controller) forget(resource types.NamespacedName) {
	c.targets.remove(resource)
	c.pathCounts.changedAt.Delete(resource)
}

// pathCounts limits how often status.monitoredPaths changes for a selector. The meter does that for each target, but a
// sum over many targets would still change all the time.
type pathCounts struct {
	window time.Duration
	// changedAt holds a time.Time for each resource's name.
	changedAt sync.Map
}

// holdBack keeps the reported number of paths in o if it has changed within the window. It returns the time until the
// number may change.
func (p *pathCounts) holdBack(u *officerv1.UrlPerformance, o *observation) time.Duration {
	reported := int(u.Status.MonitoredPaths)
	if o.own.Selector == nil || o.paths == reported {
		return 0
	}
	stored, _ := p.changedAt.Load(o.own.Resource)
	changedAt, _ := stored.(time.Time)
	if wait := p.window - time.Since(changedAt); wait > 0 && reported > 0 && len(o.measured) > 0 {
		o.paths = reported
		return wait
	}
	p.changedAt.Store(o.own.Resource, time.Now())
	return 0
}

// run keeps the watches on the routing kinds up to date until ctx ends. It starts to read the logs once the
// UrlPerformances are loaded, because an earlier line would count as unmeasured.
func (c *controller) run(ctx context.Context) error {
	var reading sync.WaitGroup
	defer reading.Wait()
	startReading := sync.OnceFunc(func() {
		reading.Go(func() { c.logs.run(ctx) })
	})
	for {
		listErrors := c.routes.refresh(ctx)
		loadErr := c.targets.loadOnce(ctx)
		namespacesErr := c.watchNamespacesIfNeeded(ctx)
		// If one routing kind cannot be listed, the requests of the other kinds are still worth counting.
		if loadErr == nil {
			startReading()
		}

		var retry <-chan time.Time
		errs := append(slices.Collect(maps.Values(listErrors)), loadErr, namespacesErr)
		if err := errors.Join(errs...); err != nil && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Cannot read the routing objects")
			retry = time.After(listRetryInterval)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-retry:
		case <-c.routes.kindsChanged:
		}
	}
}
