package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/rollout"
)

// brokersToSpareOne is the smallest cluster that still takes writes while a broker restarts.
const brokersToSpareOne = 3

// buildInTurn returns a cluster's objects. They keep the running images and pull secrets while the Platform's new ones
// wait for their turn. An error names the field of the spec that is wrong.
func (r *clusterController) buildInTurn(
	ctx context.Context, seen observedCluster, plan engine.Plan, policy *access.Policy, e *entry,
) (resources.Result, rollout.Step, error) {
	c, live := seen.Cluster, seen.StatefulSet
	in := r.buildInputs(seen, policy, e)
	built, err := r.build(seen, plan, in)
	newTemplateRestarts := live != nil && c.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType
	if err != nil || r.turns == nil || !newTemplateRestarts {
		return built, rollout.Step{}, err
	}

	change := rollout.Change{
		Workloads:  statefulSetsOf(seen.Observed),
		Interrupts: ptr.Deref(live.Spec.Replicas, 1) < brokersToSpareOne,
		IsEdited:   built.StatefulSet.Annotations[common.SpecAnnotation] != live.Annotations[common.SpecAnnotation],
	}
	var waiting resources.Result
	if isApplied, _ := hasTemplate(live, built); !isApplied { // The apply reports an error in the template.
		in.Config, in.MayKeepImages = in.Config.WithImageSettings(c.Status.ImageSettings), true
		if waiting, err = r.build(seen, plan, in); err != nil {
			return waiting, rollout.Step{}, err
		}
		change.Restarts = !equality.Semantic.DeepEqual(waiting.StatefulSet.Spec.Template, built.StatefulSet.Spec.Template)
	}
	step := r.turns.Decide(ctx, c, change)
	if step.Waits() {
		return waiting, step, nil
	}
	return built, step, nil
}

// reportTurn records the cluster's place in the rollout, and the image settings that its pod template has.
func (r *clusterController) reportTurn(a appliedCluster) {
	switch {
	case !a.Validity.IsReady():
		rollout.Leave(a.Cluster)
	case a.built.StatefulSet != nil:
		if a.hasTemplate && !a.step.Waits() {
			a.Cluster.Status.ImageSettings = r.env.Config.ImageSettings()
		}
		a.step.Report(a.Cluster,
			rollout.Applied{Workloads: statefulSetsOf(a.Observed), HasTemplate: a.hasTemplate, Objects: a.Objects})
	}
}

func statefulSetsOf(o engine.Observed) (sets []client.Object) {
	for _, set := range []*appsv1.StatefulSet{o.StatefulSet, o.Controllers.StatefulSet} {
		if set != nil {
			sets = append(sets, set)
		}
	}
	return sets
}
