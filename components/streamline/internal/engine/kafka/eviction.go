package kafka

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
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/pkg/conditions"
)

// eviction says whether a node's drain may take a broker now.
type eviction struct {
	// state is ready if it may, and otherwise says what the drain waits for.
	state conditions.State
	// maxUnavailable is the value for the disruption budget.
	maxUnavailable int32
}

// decideEviction closes the disruption budget as soon as a pod is not ready. The budget is thus closed already when
// that pod returns, with replicas that have yet to catch up.
func decideEviction(o observed, size planner.Size) eviction {
	pods, _ := o.plannerPods()
	allReady := o.StatefulSet != nil && len(o.readyBrokers()) >= int(o.podCount())
	var state conditions.State
	switch {
	case o.isPreview:
		state = storedEviction(o.Cluster)
	case allReady && o.outage() != nil:
		state = conditions.Reconciling(streamlinev1.ReasonWaitingForQuorum,
			"no broker can be evicted while the controller cannot ask the brokers")
	case allReady && o.snapshot == nil: // The controller has just started, and its first snapshot is on its way.
		state = storedEviction(o.Cluster)
	default:
		state = planner.CheckEviction(pods, size.Pods, o.current)
	}
	if state.IsReady() || planner.OnlyOneCrashLoops(pods, size.Pods) {
		return eviction{state: state, maxUnavailable: 1}
	}
	return eviction{state: state, maxUnavailable: 0}
}

// storedEviction returns the state of evictions that a cluster's status holds.
func storedEviction(c *engine.Cluster) conditions.State {
	blocked := meta.FindStatusCondition(c.Status.Conditions, streamlinev1.ConditionDrainBlocked)
	if blocked != nil && blocked.Status == metav1.ConditionTrue {
		return conditions.Reconciling(blocked.Reason, "%s", blocked.Message)
	}
	return conditions.State{}
}

// enforceEviction makes sure of the disruption budget, and then sets the condition DrainBlocked.
func (p plan) enforceEviction(ctx context.Context, api engine.API, applied engine.Applied) error {
	c := applied.Cluster
	switch {
	case common.IsPaused(c) || applied.StatefulSet == nil:
		return nil
	case p.size.Target == 1:
		meta.RemoveStatusCondition(&c.Status.Conditions, streamlinev1.ConditionDrainBlocked)
		return nil
	}

	// The budget has to follow the replicas even if it was not applied: after a mistake in the spec, or behind an object
	// that cannot be created.
	wanted := p.eviction.maxUnavailable
	mayBeUnapplied := isFrozen(applied) || !applied.Objects.IsReady()
	if mayBeUnapplied && !ptr.Equal(p.supervisor.maxUnavailable, &wanted) {
		if err := patchBudget(ctx, api, c, wanted); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("change the disruption budget: %w", err)
		}
	}
	p.supervisor.maxUnavailable = &wanted

	allowed := conditions.Ready(streamlinev1.ReasonOneAtATime, "the disruption budget allows one broker to be down")
	state := p.eviction.state
	conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionDrainBlocked, !state.IsReady(),
		state.Worst(allowed))
	return nil
}

func patchBudget(ctx context.Context, api engine.API, c *engine.Cluster, maxUnavailable int32) error {
	budget := &policyv1.PodDisruptionBudget{}
	if err := api.Uncached.Get(ctx, client.ObjectKeyFromObject(c), budget); err != nil {
		return err
	}
	if !metav1.IsControlledBy(budget, c) || common.IsPaused(budget) ||
		ptr.Equal(budget.Spec.MaxUnavailable, new(intstr.FromInt32(maxUnavailable))) {
		return nil
	}
	patch := fmt.Appendf(nil, `{"spec":{"maxUnavailable":%d}}`, maxUnavailable)
	return api.Client.Patch(ctx, budget, client.RawPatch(types.MergePatchType, patch), client.FieldOwner("kingpost"))
}
