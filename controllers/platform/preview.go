package platform

import (
	"context"

	"k8s.io/utils/clock"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/conflict"
	"kingpost.io/kingpost/pkg/consistentread"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// Preview does in c what the loop of a manager would do for p.
func Preview(ctx context.Context, c *dryrun.Cluster, manager dryrun.Process, p *platformv1.Platform, components []component.Component) error {
	f := &fanOut{client: c, server: c, reader: consistentread.NewReader(c, c), fights: conflict.NewTracker(clock.RealClock{})}
	shared, refusal := sharedSettings(&p.Spec, manager.Config.Proxy)
	c.Report(p, refusal)
	if shared != nil && manager.UpgradesFrom("0.1") {
		noteUpgrade(c, p, shared, manager.Config.Namespace)
	}
	for _, component := range components {
		if _, err := f.sync(ctx, p, component, desired(component, &p.Spec), shared, false); err != nil {
			c.Report(p, conditions.Stalled(reasonNotPassedOn, "%s: %v", component.Name, err))
		}
	}
	return c.Err()
}

// noteUpgrade says what an upgrade from release 0.1 closes.
func noteUpgrade(c *dryrun.Cluster, p *platformv1.Platform, shared *platformv1.SharedSettings, home string) {
	if len(shared.Monitoring.From) == 0 {
		c.Say(p, conditions.Ready(common.ReasonUpgrade, "metrics will admit only %s; for a Prometheus elsewhere, first run "+
			"\"kubectl label namespace NAME metrics=enabled\"", netpolicy.Describe(netpolicy.Scrapers(nil, home))))
	}
	if _, hasCredentials := clusterconfig.WithoutCredentials(shared.Proxy); hasCredentials {
		c.Say(p, conditions.Ready(common.ReasonUpgrade, "the proxy's password will reach routers only with spec.proxy.shareCredentials; "+
			"change it, since their old ReplicaSets still show it"))
	}
}
