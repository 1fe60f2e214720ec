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
	"sigs.k8s.io/controller-runtime/pkg/log"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/pkg/reconciler"
)

// listRetryInterval is the wait after a failure to list the routing objects or the UrlPerformances.
const listRetryInterval = 5 * time.Second

// controller reconciles UrlPerformances. It creates no objects in the cluster: it configures the meter in this process,
// and writes status.
type controller struct {
	targets *targets
	routes  *routes
	logs    *logs
}

// converge reconciles one UrlPerformance.
func (c *controller) converge(ctx context.Context, u *officerv1.UrlPerformance) (reconciler.Outcome, error) {
	// Observe the routing objects and the other UrlPerformances.
	listErrors := c.routes.refresh(ctx)
	if err := c.targets.loadOnce(ctx); err != nil {
		return reconciler.Outcome{}, err
	}

	// Decide which spec is in effect.
	own := newMeasurement(u, c.targets.crossNamespaceFrom)

	// Act: configure the meter with the oldest eligible measurement of the target.
	active := c.targets.set(own)

	// Report the result in the status.
	u.Status.AppliedSpec = own.appliedSpec.DeepCopy()
	kind := own.target.Kind
	if err := listErrors[kind]; err != nil && !c.targets.meter.Status(own.target).Exists {
		// The API server's error may name an object in any namespace, so it must stay out of the status.
		log.FromContext(ctx).Error(err, "Cannot read the routing objects")
		return reconciler.Outcome{}, fmt.Errorf("cannot list every %s; the officer's log has the cause", kind)
	}
	if reported := meta.FindStatusCondition(u.Status.Conditions, officerv1.ConditionReadingLogs); reported != nil {
		c.logs.awaitStartup(ctx, reported.Message)
	}
	state := writeStatus(u, observation{
		own:         own,
		active:      active,
		target:      c.targets.meter.Status(own.target),
		kindServed:  c.routes.isServed(kind),
		logProblems: c.logs.problems(),
	})
	return reconciler.Outcome{State: state}, nil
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
		// If one routing kind cannot be listed, the requests of the other kinds are still worth counting.
		if loadErr == nil {
			startReading()
		}

		var retry <-chan time.Time
		errs := append(slices.Collect(maps.Values(listErrors)), loadErr)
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
