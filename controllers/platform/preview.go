package platform

import (
	"context"

	"k8s.io/utils/clock"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/internal/fight"
	"kingpost.io/kingpost/internal/preview"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/descriptor"
	"kingpost.io/kingpost/pkg/fresh"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/site"
)

// Preview does in c what the loop of a manager would do for p.
func Preview(ctx context.Context, c *preview.Cluster, manager preview.Process, p *platformv1.Platform, components []descriptor.Component) error {
	f := &fanOut{client: c, server: c, reader: fresh.NewReader(c, c), fights: fight.NewTracker(clock.RealClock{})}
	shared, refusal := sharedSettings(&p.Spec, manager.Site.Proxy)
	c.Report(p, refusal)
	if shared != nil && manager.UpgradesFrom("0.1") {
		noteUpgrade(c, p, shared, manager.Site.Namespace)
	}
	for _, component := range components {
		if _, err := f.sync(ctx, p, component, desired(component, &p.Spec), shared, false); err != nil {
			c.Report(p, conditions.Stalled(reasonNotPassedOn, "%s: %v", component.Name, err))
		}
	}
	return c.Err()
}

// noteUpgrade says what an upgrade from release 0.1 closes.
func noteUpgrade(c *preview.Cluster, p *platformv1.Platform, shared *platformv1.SharedSettings, home string) {
	if len(shared.Monitoring.From) == 0 {
		c.Say(p, conditions.Ready("Upgrade", "metrics will admit only %s; for a Prometheus elsewhere, first run "+
			"\"kubectl label namespace NAME metrics=enabled\"", netpolicy.Describe(netpolicy.Scrapers(nil, home))))
	}
	if _, hasCredentials := site.WithoutCredentials(shared.Proxy); hasCredentials {
		c.Say(p, conditions.Ready("Upgrade", "the proxy's password will reach routers only with spec.proxy.shareCredentials; "+
			"change it, since their old ReplicaSets still show it"))
	}
}
