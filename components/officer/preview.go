package officer

import (
	"context"
	"strings"

	"k8s.io/utils/ptr"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/pkg/dryrun"
)

// previewTargets has only refusals to give: a UrlPerformance yields no object.
func previewTargets(ctx context.Context, c *dryrun.Cluster, own dryrun.Process) error {
	all := newTargets(c, meter.DefaultWindow, strings.Split(own.Flag(crossFlag), ","))
	return dryrun.Each(ctx, c, &officerv1.UrlPerformanceList{}, func(u *officerv1.UrlPerformance) error {
		if err := all.load(ctx); err != nil {
			return err
		}
		asked, _ := all.set(u)
		switch holder := all.firstCandidate(asked.target); {
		case asked.invalid != nil || !ptr.Deref(u.Spec.Enabled, true):
			c.Report(u, validity(asked))
		case !asked.allowed:
			c.Report(u, crossing(u))
		case holder != nil && holder.name != asked.name:
			c.Report(u, conflict(asked, holder))
		}
		return nil
	})
}
