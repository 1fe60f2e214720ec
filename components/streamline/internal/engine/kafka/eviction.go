package kafka

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	"kingpost.io/kingpost/components/streamline/internal/names"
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
		state = storedBrokerEviction(o.Cluster)
	case allReady && o.outage() != nil:
		state = conditions.Reconciling(streamlinev1.ReasonWaitingForQuorum,
			"no broker can be evicted while the controller cannot ask the brokers")
	case allReady && o.snapshot == nil: // The controller has just started, and its first snapshot is on its way.
		state = storedBrokerEviction(o.Cluster)
	default:
		nodes := planner.Nodes{Brokers: size.Pods, Controllers: o.nodes().Controllers}
		state = planner.CheckEviction(pods, nodes, o.current)
	}
	return evictionFor(state, pods, size.Pods)
}

// decideControllerEviction is decideEviction for the pods of spec.controllers.
func decideControllerEviction(o observed) eviction {
	pods, _ := o.plannerControllers()
	count, quorum, stored := o.nodes().Controllers, o.quorum, storedEviction(o.Cluster)
	if o.outage() != nil {
		quorum = nil
	}
	state := planner.CheckControllerEviction(pods, count, quorum)
	allReady := len(pods) == int(count) && !slices.ContainsFunc(o.Controllers.Pods, isNotReady)
	switch {
	case o.isPreview && (stored.IsReady() || allReady && stored.Reason != streamlinev1.ReasonControllerDown):
		state = conditions.State{}
	case allReady && o.snapshot == nil && o.outage() == nil && stored.IsReady() && len(o.readyBrokers()) > 0:
		state = stored // Kingpost has just started, and its first snapshot is on its way.
	}
	return evictionFor(state, pods, count)
}

func isNotReady(pod engine.Pod) bool { return !pod.IsReady() }

func evictionFor(state conditions.State, pods []planner.Pod, count int32) eviction {
	if state.IsReady() || planner.OnlyOneCrashLoops(pods, count) {
		return eviction{state: state, maxUnavailable: 1}
	}
	return eviction{state: state, maxUnavailable: 0}
}

// storedBrokerEviction is storedEviction without what holds back only the controllers.
func storedBrokerEviction(c *engine.Cluster) conditions.State {
	if stored := storedEviction(c); stored.Reason != streamlinev1.ReasonControllerDown {
		return stored
	}
	return conditions.State{}
}

// storedEviction returns the state of evictions that a cluster's status holds.
func storedEviction(c *engine.Cluster) conditions.State {
	blocked := meta.FindStatusCondition(c.Status.Conditions, streamlinev1.ConditionDrainBlocked)
	if blocked != nil && blocked.Status == metav1.ConditionTrue {
		return conditions.Reconciling(blocked.Reason, "%s", blocked.Message)
	}
	return conditions.State{}
}

// enforceEviction makes sure of the disruption budgets, and then sets the condition DrainBlocked.
func (p plan) enforceEviction(ctx context.Context, api engine.API, applied engine.Applied) error {
	c := applied.Cluster
	if common.IsPaused(c) || applied.StatefulSet == nil {
		return nil
	}
	var state conditions.State
	wanted, allowed := map[string]int32{}, []string{}
	if p.keptBrokers() > 1 {
		wanted[c.Name], state = p.eviction.maxUnavailable, p.eviction.state
		allowed = append(allowed, "one broker")
	}
	if own := p.controllers.eviction; hasControllers(c) {
		wanted[names.Controllers(c)], state = own.maxUnavailable, state.Worst(own.state)
		allowed = append(allowed, "one controller")
	}

	// A budget has to follow the replicas even if it was not applied: after a mistake in the spec, or behind an object
	// that cannot be created.
	mayBeUnapplied := isFrozen(applied) || !applied.Objects.IsReady()
	for name, value := range wanted {
		if last, isKnown := p.supervisor.maxUnavailable[name]; !mayBeUnapplied || isKnown && last == value {
			continue
		}
		if err := patchBudget(ctx, api, c, name, value); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("change the disruption budget %s: %w", name, err)
		}
	}
	p.supervisor.maxUnavailable = wanted

	if len(wanted) == 0 {
		meta.RemoveStatusCondition(&c.Status.Conditions, streamlinev1.ConditionDrainBlocked)
		return nil
	}
	open := conditions.Ready(streamlinev1.ReasonOneAtATime,
		"the disruption budget allows %s to be down", strings.Join(allowed, " and "))
	conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionDrainBlocked, !state.IsReady(),
		state.Worst(open))
	return nil
}

func patchBudget(ctx context.Context, api engine.API, c *engine.Cluster, name string, maxUnavailable int32) error {
	budget := &policyv1.PodDisruptionBudget{}
	if err := api.Uncached.Get(ctx, client.ObjectKey{Namespace: c.Namespace, Name: name}, budget); err != nil {
		return err
	}
	if !metav1.IsControlledBy(budget, c) || common.IsPaused(budget) ||
		ptr.Equal(budget.Spec.MaxUnavailable, new(intstr.FromInt32(maxUnavailable))) {
		return nil
	}
	patch := fmt.Appendf(nil, `{"spec":{"maxUnavailable":%d}}`, maxUnavailable)
	return api.Client.Patch(ctx, budget, client.RawPatch(types.MergePatchType, patch), client.FieldOwner("kingpost"))
}
