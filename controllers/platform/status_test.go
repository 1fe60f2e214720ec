package platform

import (
	"testing"

	"github.com/stretchr/testify/assert"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

func reported(name string, state conditions.State) componentStatus {
	internal := &componentsv1.Router{}
	conditions.Set(internal.CommonStatus(), internal.Generation, state)
	return componentStatusOf(name, internal, "")
}

func TestPlatformState(t *testing.T) {
	ready := reported("a", conditions.Ready("Fine", "fine"))
	slow := reported("b", conditions.Reconciling("Slow", "0 of 1 pods"))
	stuck := reported("c", conditions.Stalled("Stuck", "no image"))
	removed := componentStatusOf("d", nil, "")

	assert.Equal(t, conditions.Ready("ComponentsReady", "ready: a"), platformState([]componentStatus{ready, removed}))
	assert.Equal(t, conditions.Reconciling("Slow", "b: 0 of 1 pods"), platformState([]componentStatus{ready, slow}))
	assert.Equal(t, conditions.Stalled("Stuck", "c: no image; b: 0 of 1 pods"), platformState([]componentStatus{ready, slow, stuck}))
	assert.Equal(t, "AllRemoved", platformState([]componentStatus{removed}).Reason)
}

func TestAReportOnTheOldSpecHoldsThePlatformBack(t *testing.T) {
	internal := &componentsv1.Router{}
	internal.Status.Version = "1.0.0"
	conditions.Set(internal.CommonStatus(), 1, conditions.Ready("Fine", "fine"))
	internal.Generation = 2

	s := componentStatusOf("a", internal, "")
	assert.False(t, s.state.IsReady())
	assert.Equal(t, platformv1.PhaseUpdating, s.phase)
}

func TestAReportOnTheOldReleaseHoldsThePlatformBack(t *testing.T) {
	internal := &componentsv1.Router{}
	internal.Status.ObservedImage = "old"
	conditions.Set(internal.CommonStatus(), 0, conditions.Ready("Fine", "fine"))
	assert.True(t, componentStatusOf("a", internal, "old").state.IsReady())
	assert.False(t, componentStatusOf("a", internal, "new").state.IsReady())
}
