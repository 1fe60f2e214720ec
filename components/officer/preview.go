package officer

import (
	"context"
	"strings"

	"k8s.io/utils/ptr"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/pkg/dryrun"
)

// previewTargets reports the UrlPerformances that the controller would refuse, for "kingpost render" and "kingpost
// plan". There is nothing else to preview, because a UrlPerformance creates no objects.
func previewTargets(ctx context.Context, c *dryrun.Cluster, process dryrun.Process) error {
	crossNamespaceFrom := strings.Split(process.Flag(crossNamespaceFlag), ",")
	all := newTargets(c, meter.DefaultWindow, crossNamespaceFrom)
	return dryrun.Each(ctx, c, &officerv1.UrlPerformanceList{}, func(u *officerv1.UrlPerformance) error {
		if err := all.loadOnce(ctx); err != nil {
			return err
		}
		own := newMeasurement(u, crossNamespaceFrom)
		all.set(own)
		oldest := all.oldestEligible(own.target)
		switch {
		case own.specErr != nil || !ptr.Deref(u.Spec.Enabled, true):
			c.Report(u, rulesState(own))
		case !own.allowed:
			c.Report(u, crossNamespaceState(u))
		case oldest != nil && oldest.resource != own.resource:
			c.Report(u, conflictState(own, oldest))
		}
		return nil
	})
}
