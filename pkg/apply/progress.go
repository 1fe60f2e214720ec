package apply

import (
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/pkg/health"
)

// noteProgress records in the owner's status how far its workload has come, for the loop to tell a slow rollout from
// one that is stuck. It also asks for a pass at the time when a pod that is stopping becomes its node's fault.
func (e *Engine) noteProgress(ctx context.Context, owner Owner, result *Result) error {
	if _, watching := e.sight.(*watches); !watching {
		return nil
	}
	for _, live := range result.Live {
		if !isWorkload(live) {
			continue
		}
		var pods corev1.PodList
		if !health.Of(live, health.Evidence{}).IsReady() {
			if err := e.list(ctx, owner, podKind, &pods); err != nil {
				return err
			}
		}
		owner.CommonStatus().LastProgress.Rollout = health.Progress(live, pods.Items)
		for i := range pods.Items {
			if wait := time.Until(health.StopOverdueAt(&pods.Items[i])); wait > 0 {
				result.RetryAfter = min(wait, cmp.Or(result.RetryAfter, wait))
			}
		}
	}
	return nil
}
