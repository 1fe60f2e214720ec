package dryrun

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// Finding is a message about one object. A Stalled finding is a refusal, and any other finding is a note.
type Finding struct {
	Ref
	conditions.State
	// Preexisting is true if the resource's status already has this message.
	Preexisting bool
	// AlreadyUnready is true if the resource's Ready condition is already False, whatever the cause.
	AlreadyUnready bool
}

// Findings returns all findings in the order in which they were made, without duplicates.
func (c *Cluster) Findings() []Finding { return c.findings }

// dependsOnRunningWorkload reports whether a state describes running pods or volumes, which a preview cannot predict.
func dependsOnRunningWorkload(state conditions.State) bool {
	switch state.Reason {
	case common.ReasonRollingOut, common.ReasonPodRefused, common.ReasonScaling, common.ReasonClaimGrowing:
		return true
	}
	return false
}

// Report records the states that a controller has computed for a resource as findings. It skips the states that are
// ready, and those that depend on running pods. The resource has to have the status that is stored in the cluster.
func (c *Cluster) Report(resource reconciler.Object, states ...conditions.State) {
	for _, state := range states {
		if state.IsReady() || dependsOnRunningWorkload(state) {
			continue
		}
		stored := resource.CommonStatus().Conditions
		// The reason cannot decide this, since different errors in a spec share one reason.
		hasMessage := func(condition metav1.Condition) bool { return strings.Contains(condition.Message, state.Message) }
		c.addFinding(resource, Finding{
			State:          state,
			Preexisting:    slices.ContainsFunc(stored, hasMessage),
			AlreadyUnready: meta.IsStatusConditionFalse(stored, conditions.LevelReady.String()),
		})
	}
}

// AddFinding records a finding about any object. Unlike Report, it also records a state that is ready.
func (c *Cluster) AddFinding(obj client.Object, state conditions.State) {
	c.addFinding(obj, Finding{State: state})
}

// refOf is like RefOf, for an object whose kind need not be set.
func (c *Cluster) refOf(obj client.Object) Ref {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil {
		_ = c.fail(err) // Err returns it.
	}
	return Ref{GroupKind: kind.GroupKind(), ObjectKey: client.ObjectKeyFromObject(obj)}
}

func (c *Cluster) addFinding(obj client.Object, finding Finding) {
	finding.Ref = c.refOf(obj)
	if !c.seenFindings.Has(finding) {
		c.seenFindings.Insert(finding)
		c.findings = append(c.findings, finding)
	}
}
