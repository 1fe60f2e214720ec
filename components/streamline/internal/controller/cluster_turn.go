package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/rollout"
)

// brokersToSpareOne is the smallest cluster that still takes writes while a broker restarts.
const brokersToSpareOne = 3

// buildInTurn returns a cluster's objects. They keep the running pod template while a change of the Platform's mirrors
// or pull secrets waits for its turn. An error names the field of the spec that is wrong.
func (r *clusterController) buildInTurn(
	ctx context.Context, seen observedCluster, plan engine.Plan, policy *access.Policy, e *entry,
) (resources.Result, rollout.Step, error) {
	in := r.buildInputs(seen, policy, e)
	newTemplateRestarts := seen.Cluster.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType
	in.KeepsImageSettings = r.turns != nil && newTemplateRestarts
	built, err := r.build(seen, plan, in)
	if err != nil || seen.StatefulSet == nil {
		return built, rollout.Step{}, err
	}

	change := rollout.Change{
		Restarts:   built.KeepsImageSettings || built.Controllers != nil && built.Controllers.KeepsImageSettings,
		Interrupts: ptr.Deref(seen.StatefulSet.Spec.Replicas, 1) < brokersToSpareOne,
	}
	for _, set := range []*appsv1.StatefulSet{seen.StatefulSet, seen.Controllers.StatefulSet} {
		if set != nil {
			change.Workloads = append(change.Workloads, set)
		}
	}
	step := r.turns.Decide(ctx, seen.Cluster, change)
	if change.Restarts && !step.Waits() {
		in.KeepsImageSettings = false
		built, err = r.build(seen, plan, in)
	}
	return built, step, err
}
