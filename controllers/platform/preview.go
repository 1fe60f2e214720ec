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

// Preview writes a Platform's internal resources to a dry-run cluster, as the manager would.
func Preview(
	ctx context.Context, cluster *dryrun.Cluster, manager dryrun.Process, p *platformv1.Platform,
	components []component.Component,
) error {
	r := &platformReconciler{
		client:    cluster,
		apiReader: cluster,
		reader:    consistentread.NewReader(cluster, cluster),
		conflicts: conflict.NewTracker(clock.RealClock{}),
	}
	shared, sharedState := sharedSettings(&p.Spec, manager.Config.Proxy)
	cluster.Report(p, sharedState)
	if shared != nil && manager.UpgradesFrom("0.1") {
		warnOfUpgrade(cluster, p, shared, manager.Config.Namespace)
	}
	for _, c := range components {
		request := syncRequest{platform: p, component: c, want: desiredResource(c, &p.Spec), shared: shared}
		if _, err := r.sync(ctx, request); err != nil {
			cluster.Report(p, conditions.Stalled(platformv1.ReasonNotPassedOn, "%s: %v", c.Name, err))
		}
	}
	return cluster.Err()
}

// warnOfUpgrade tells the admin which access an upgrade from release 0.1 takes away.
func warnOfUpgrade(
	cluster *dryrun.Cluster, p *platformv1.Platform, shared *platformv1.SharedSettings, kingpostNamespace string,
) {
	if len(shared.Monitoring.From) == 0 {
		cluster.AddFinding(p, conditions.Ready(common.ReasonUpgrade,
			`metrics will admit only %s; for a Prometheus elsewhere, first run "kubectl label namespace NAME metrics=enabled"`,
			netpolicy.Describe(netpolicy.Scrapers(nil, kingpostNamespace))))
	}
	if _, hasCredentials := clusterconfig.WithoutCredentials(shared.Proxy); hasCredentials {
		cluster.AddFinding(p, conditions.Ready(common.ReasonUpgrade,
			"the proxy's password will reach routers only with spec.proxy.shareCredentials; "+
				"change the password, since the routers' old ReplicaSets still show it"))
	}
}
