package platform

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/rollout"
)

var rolloutFailedGauge = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
	Name: "kingpost_rollout_failed_workloads",
	Help: "The component's workloads that have stalled in their turn to restart, and so keep the others waiting.",
}, []string{"component"})

// advanceRollout gives out turns to restart, and sets the rollout's status and conditions. It returns when a further
// turn becomes due, or zero.
func advanceRollout(p *platformv1.Platform, operands []*operand, now time.Time) (retryAfter time.Duration) {
	var members []rollout.Member
	var failed []*operand
	for _, o := range operands {
		if o.member == nil {
			continue
		}
		members = append(members, *o.member)
		if o.member.HasFailed() {
			failed = append(failed, o)
		}
	}
	maxConcurrent := cmp.Or(p.Spec.Rollout.MaxConcurrent, platformv1.DefaultMaxConcurrent)
	p.Status.Rollout, retryAfter = rollout.Schedule(members, p.Status.Rollout, int(maxConcurrent), now)

	status := &p.Status.Status
	conditions.SetBool(status, p.Generation, platformv1.ConditionRollingOut, len(members) > 0, rolloutState(p))
	if len(failed) == 0 {
		meta.RemoveStatusCondition(&status.Conditions, platformv1.ConditionRolloutStopped)
		return retryAfter
	}
	first := slices.MinFunc(failed, func(a, b *operand) int { return cmp.Compare(a.name, b.name) })
	why := conditions.Ready(platformv1.ReasonWorkloadFailed,
		"%s: %s; no other workload restarts until the Platform or that resource is corrected, "+
			"or that resource is annotated with %s=true", first.name, first.member.Message, common.PausedAnnotation)
	conditions.SetBool(status, p.Generation, platformv1.ConditionRolloutStopped, true, why)
	return retryAfter
}

// rolloutState describes the progress in the Platform's status.rollout.
func rolloutState(p *platformv1.Platform) conditions.State {
	progress := p.Status.Rollout
	if progress == nil {
		return conditions.Ready(platformv1.ReasonNone, "no workload restarts or waits for a change of the Platform")
	}
	counts := fmt.Sprintf("%d restarting, %d waiting", progress.Restarting, progress.Waiting)
	if progress.Failed > 0 {
		return conditions.Ready(platformv1.ReasonWorkloadFailed,
			"the rollout to users' workloads has stopped: %d failed, %s", progress.Failed, counts)
	}
	return conditions.Ready(platformv1.ReasonInProgress, "rolling out to users' workloads: %s", counts)
}

// exportRolloutFailures sets the metric of one component, from its operands.
func exportRolloutFailures(component string, operands []*operand) {
	failed := 0
	for _, o := range operands {
		if o.member != nil && o.member.HasFailed() {
			failed++
		}
	}
	rolloutFailedGauge.WithLabelValues(component).Set(float64(failed))
}
