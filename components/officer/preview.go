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
	all := newTargets(c, meter.DefaultWindow, process.Config.Namespace, crossNamespaceFrom)
	return dryrun.Each(ctx, c, &officerv1.UrlPerformanceList{}, func(u *officerv1.UrlPerformance) error {
		if err := all.loadOnce(ctx); err != nil {
			return err
		}
		own := all.set(u)
		switch chosen := all.index.Choose(own.Target, nil); {
		case own.SpecErr != nil || !ptr.Deref(u.Spec.Enabled, true):
			c.Report(u, rulesState(own))
		case !own.Allowed && process.IsAssumed:
			c.AddUnseen(dryrun.Unseen{
				What: "The Platform's crossNamespaceFrom", Why: "this account may not read it",
				Effect: "the plan cannot tell whether a UrlPerformance may measure routes in another namespace",
			})
		case !own.Allowed:
			c.Report(u, crossNamespaceState(own))
		case chosen != nil && chosen != own && chosen.IsEnabled():
			c.Report(u, conflictState(own, chosen))
		}
		return nil
	})
}
