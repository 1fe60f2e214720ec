package streamline

import (
	"context"
	"fmt"

	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/conditions"
)

// lastEviction returns the verdict on evictions that status holds.
func (p *pass) lastEviction() conditions.State {
	if last := meta.FindStatusCondition(p.Status.Conditions, streamlinev1.ConditionDrainBlocked); last != nil && last.Status == metav1.ConditionTrue {
		return conditions.Reconciling(last.Reason, "%s", last.Message)
	}
	return conditions.State{}
}

// decideEviction sets what the disruption budget is to allow. The budget closes as soon as a pod is not ready, and
// so is closed before that pod returns with replicas that have yet to catch up.
func (p *pass) decideEviction() {
	pods, survey := p.crewPods(), p.current
	allReady := len(p.brokers()) >= int(p.setSize()) && p.set != nil
	switch {
	case p.post.keeper == nil: // A preview cannot tell.
		p.eviction = p.lastEviction()
	case allReady && p.isUnreachable():
		p.eviction = conditions.Reconciling(streamlinev1.ReasonWaitingForQuorum, "no broker can be evicted while the controller cannot ask the brokers")
	case allReady && p.sight == nil: // The controller has just started, and its first survey is on its way.
		p.eviction = p.lastEviction()
	default:
		p.eviction = planner.Evictable(pods, p.quorum.Pods, survey)
	}
	p.quorum.BlocksEviction = !p.eviction.IsReady() && !planner.OnlyOneCrashes(pods, p.quorum.Pods)
}

// reportEviction sets the condition DrainBlocked.
func (l clusterLoop) reportEviction(ctx context.Context, p *pass) error {
	switch {
	case common.IsPaused(p.cluster) || p.set == nil:
		return nil
	case p.quorum.Target == 1:
		meta.RemoveStatusCondition(&p.Status.Conditions, streamlinev1.ConditionDrainBlocked)
		return nil
	}
	if err := l.ensureBudget(ctx, p); err != nil {
		return fmt.Errorf("change the disruption budget: %w", err)
	}
	why := p.eviction.Or(conditions.Ready(streamlinev1.ReasonOneAtATime, "the disruption budget allows one broker to be down"))
	conditions.Flag(&p.Status.Status, p.Generation, streamlinev1.ConditionDrainBlocked, !p.eviction.IsReady(), why)
	return nil
}

// ensureBudget patches the disruption budget by itself where it may not have been applied: after a mistake in the spec,
// or behind an object that cannot be created. It has to follow the replicas even then.
func (l clusterLoop) ensureBudget(ctx context.Context, p *pass) error {
	wanted, last := resources.MaxUnavailable(p.quorum), p.post.memory.maxUnavailable
	if (p.isHeld() || !p.state.IsReady()) && (last == nil || *last != wanted) {
		budget := &policyv1.PodDisruptionBudget{}
		err := l.server.Get(ctx, client.ObjectKeyFromObject(p.cluster), budget)
		isOurs := err == nil && metav1.IsControlledBy(budget, p.cluster) && !common.IsPaused(budget)
		if isOurs && !ptr.Equal(budget.Spec.MaxUnavailable, new(intstr.FromInt32(wanted))) {
			patch := fmt.Appendf(nil, `{"spec":{"maxUnavailable":%d}}`, wanted)
			err = l.client.Patch(ctx, budget, client.RawPatch(types.MergePatchType, patch), client.FieldOwner("kingpost"))
		}
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	p.post.memory.maxUnavailable = &wanted
	return nil
}
