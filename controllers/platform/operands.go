package platform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/rollout"
)

// operand is what the Platform has to know of one of users' resources.
type operand struct {
	// name is the resource as messages show it: "Kind namespace/name".
	name string
	// failure is stalled if the resource is.
	failure conditions.State
	// risks lists the resource's conditions that tell of a risk and are True, each with its reason.
	risks []string
	// member is nil unless the resource takes part in the rollout.
	member *rollout.Member
}

// withOldController returns copies of the operands, of which none gets a new turn.
func withOldController(operands []*operand) (copies []*operand) {
	for _, o := range operands {
		changed := *o
		if o.member != nil {
			changed.member = new(*o.member)
			changed.member.HasOldController = true
		}
		copies = append(copies, &changed)
	}
	return copies
}

func operandName(kind, namespace, name string) string { return kind + " " + namespace + "/" + name }

// summariseOperand returns nil for a resource that the Platform only counts, which most are. Such a resource then takes
// little memory, and its changes start no reconcile.
func summariseOperand(c component.Component, obj *unstructured.Unstructured) *operand {
	resource := reconciler.ReadResource(obj)
	reported := resource.Status.Conditions
	o := &operand{name: operandName(resource.Kind, resource.Namespace, resource.Name)}
	if state := conditions.Read(&resource.Status, resource.Generation); state.IsStalled() {
		o.failure = state
	}
	for _, risk := range c.RiskConditions {
		if meta.IsStatusConditionTrue(reported, risk) {
			o.risks = append(o.risks, risk+": "+meta.FindStatusCondition(reported, risk).Reason)
		}
	}
	turn := meta.FindStatusCondition(reported, common.ConditionPlatformRollout)
	if turn != nil && obj.GetDeletionTimestamp() == nil {
		o.member = &rollout.Member{
			ID:      rollout.ID(resource.Kind, resource),
			Reason:  turn.Reason,
			Since:   turn.LastTransitionTime.Time,
			Message: turn.Message,
		}
	}
	mayBeShared := c.Shared != nil && resource.Name == c.Shared.Name
	if !o.failure.IsStalled() && len(o.risks) == 0 && o.member == nil && !mayBeShared {
		return nil
	}
	return o
}

// reportOperands sets the counts and the conditions for the resources that are failing or at risk.
func reportOperands(p *platformv1.Platform, operands []*operand) {
	slices.SortFunc(operands, func(a, b *operand) int { return cmp.Compare(a.name, b.name) })
	var failing, atRisk []string
	for _, o := range operands {
		if o.failure.IsStalled() {
			failing = append(failing, fmt.Sprintf("%s (%s)", o.name, o.failure.Reason))
		}
		if len(o.risks) > 0 {
			atRisk = append(atRisk, fmt.Sprintf("%s (%s)", o.name, strings.Join(o.risks, ", ")))
		}
	}
	p.Status.Resources = &platformv1.ResourceCounts{Failing: int32(len(failing)), AtRisk: int32(len(atRisk))}
	setCountCondition(p, platformv1.ConditionResourcesFailing, "failing", failing)
	setCountCondition(p, platformv1.ConditionResourcesAtRisk, "at risk", atRisk)
}

func setCountCondition(p *platformv1.Platform, conditionType, adjective string, names []string) {
	why := conditions.Ready(platformv1.ReasonNone, "none of users' resources is %s", adjective)
	if len(names) > 0 {
		why = conditions.Ready(platformv1.ReasonFound, "%d %s: %s", len(names), adjective, conditions.JoinItems(names))
	}
	conditions.SetBool(&p.Status.Status, p.Generation, conditionType, len(names) > 0, why)
}

// reportUncounted says that users' resources cannot be read. The rollout's turns stay as they are meanwhile.
func reportUncounted(p *platformv1.Platform, err error) {
	p.Status.Resources = nil
	why := conditions.Ready(platformv1.ReasonNotCounted, "cannot read users' resources: %v", err)
	for _, conditionType := range []string{
		platformv1.ConditionResourcesFailing, platformv1.ConditionResourcesAtRisk, platformv1.ConditionRollingOut,
	} {
		conditions.SetUnknown(&p.Status.Status, p.Generation, conditionType, why)
	}
}
