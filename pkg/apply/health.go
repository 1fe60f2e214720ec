package apply

import (
	"context"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

// healthOf returns the health of a live object. For a workload that is not ready, it looks for the root cause in the
// workload's pods, their claims and the Warning Events about any of them.
func (e *Engine) healthOf(ctx context.Context, owner Owner, live client.Object) (conditions.State, error) {
	state := health.Of(live, health.Evidence{})
	if e.watches == nil || !isWorkload(live) {
		return state, nil
	}
	warnings := e.watches.cache.warnings
	if state.IsReady() {
		warnings.forget(live)
		return state, nil
	}
	var pods corev1.PodList
	if err := e.listOwned(ctx, owner, podKind, &pods); err != nil {
		return state, err
	}
	var claims corev1.PersistentVolumeClaimList
	if slices.ContainsFunc(pods.Items, mountsClaim) {
		if err := e.listOwned(ctx, owner, claimKind, &claims); err != nil {
			return state, err
		}
	}
	warnings.startOnce()
	return health.Of(live, health.Evidence{
		Pods:     pods.Items,
		Claims:   claims.Items,
		Warnings: warnings.get,
		Since:    notReadySince(owner),
	}), nil
}

func mountsClaim(pod corev1.Pod) bool { return slices.ContainsFunc(pod.Spec.Volumes, isClaimVolume) }

func isWorkload(obj client.Object) bool {
	switch obj.(type) {
	case *appsv1.Deployment, *appsv1.StatefulSet:
		return true
	}
	return false
}

// notReadySince returns when the owner stopped being Ready. That is now, if its status still says Ready.
func notReadySince(owner Owner) time.Time {
	ready := meta.FindStatusCondition(owner.CommonStatus().Conditions, common.ConditionReady)
	switch {
	case ready == nil:
		return time.Time{}
	case ready.Status == metav1.ConditionTrue:
		return time.Now()
	default:
		return ready.LastTransitionTime.Time
	}
}

// recordProgress notes in the owner's status how far its workloads have come, so that the reconciler can tell a slow
// rollout from a stuck one. It also asks for a pass at the time when a terminating pod becomes overdue.
func (e *Engine) recordProgress(ctx context.Context, owner Owner, result *Result) error {
	if e.watches == nil {
		return nil
	}
	var progress []string
	for _, live := range result.Live {
		if !isWorkload(live) {
			continue
		}
		var pods corev1.PodList
		if !health.Of(live, health.Evidence{}).IsReady() {
			if err := e.listOwned(ctx, owner, podKind, &pods); err != nil {
				return err
			}
		}
		progress = append(progress, health.Progress(live, pods.Items))
		owner.CommonStatus().LastProgress.Rollout = strings.Join(progress, "; ")
		for i := range pods.Items {
			result.retryWithin(time.Until(health.StopOverdueAt(&pods.Items[i])))
		}
	}
	return nil
}
