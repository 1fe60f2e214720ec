package component

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

func TestOnlyAChangeToTheSpecCountsAsAnEdit(t *testing.T) {
	type router = componentsv1.Router
	for name, c := range map[string]struct {
		change func(*router)
		edited bool
	}{
		"nothing":       {change: func(*router) {}},
		"a label":       {change: func(r *router) { r.Labels = map[string]string{"team": "a"} }},
		"the status":    {change: func(r *router) { r.Status.ObservedImage = "other" }},
		"an empty map":  {change: func(r *router) { r.Settings().Scheduling.NodeSelector = map[string]string{} }},
		"a new value":   {change: func(r *router) { r.Spec.ManagementState = platformv1.Removed }, edited: true},
		"zero replicas": {change: func(r *router) { r.Spec.Replicas = new(int32(0)) }, edited: true},
		"a value, on a resource with no hash": {change: func(r *router) {
			r.Spec.LogLevel = "debug"
			delete(r.Annotations, common.SpecAnnotation)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := &router{}
			r.Spec.ManagementState = platformv1.Managed
			require.NoError(t, RecordSpecHash(r))
			c.change(r)
			edited, err := SpecEdited(r)
			require.NoError(t, err)
			assert.Equal(t, c.edited, edited)
		})
	}
}

func TestWithoutEmpty(t *testing.T) {
	type object = map[string]any
	assert.Nil(t, withoutEmpty(object{"a": object{"b": []any{}}}))
	assert.Equal(t,
		object{"zero": 0, "text": "", "list": []any{nil, object{"x": false}}},
		withoutEmpty(object{"zero": 0, "text": "", "gone": object{}, "list": []any{object{}, object{"x": false, "y": nil}}}))
}
