package platform

import (
	"testing"

	"github.com/stretchr/testify/assert"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

func reported(name string, state conditions.State) standing {
	internal := &componentsv1.Router{}
	conditions.Set(internal.CommonStatus(), internal.Generation, state)
	return standingOf(name, internal, "")
}

func TestSum(t *testing.T) {
	ready := reported("a", conditions.Ready("Fine", "fine"))
	slow := reported("b", conditions.Reconciling("Slow", "0 of 1 pods"))
	stuck := reported("c", conditions.Stalled("Stuck", "no image"))
	removed := standingOf("d", nil, "")

	assert.Equal(t, conditions.Ready("ComponentsReady", "ready: a"), sum([]standing{ready, removed}))
	assert.Equal(t, conditions.Reconciling("Slow", "b: 0 of 1 pods"), sum([]standing{ready, slow}))
	assert.Equal(t, conditions.Stalled("Stuck", "c: no image; b: 0 of 1 pods"), sum([]standing{ready, slow, stuck}))
	assert.Equal(t, "AllRemoved", sum([]standing{removed}).Reason)
}

func TestAReportOnTheOldSpecHoldsThePlatformBack(t *testing.T) {
	internal := &componentsv1.Router{}
	internal.Status.Version = "1.0.0"
	conditions.Set(internal.CommonStatus(), 1, conditions.Ready("Fine", "fine"))
	internal.Generation = 2

	s := standingOf("a", internal, "")
	assert.False(t, s.state.IsReady())
	assert.Equal(t, platformv1.PhaseUpdating, s.phase)
}

func TestAReportOnTheOldReleaseHoldsThePlatformBack(t *testing.T) {
	internal := &componentsv1.Router{}
	internal.Status.ObservedImage = "old"
	conditions.Set(internal.CommonStatus(), 0, conditions.Ready("Fine", "fine"))
	assert.True(t, standingOf("a", internal, "old").state.IsReady())
	assert.False(t, standingOf("a", internal, "new").state.IsReady())
}
