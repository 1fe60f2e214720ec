package resources

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"

	"kingpost.io/kingpost/apis/common"
)

func TestEachRequestForARestartChangesThePodsOnce(t *testing.T) {
	planFor := func(request string, live *appsv1.Deployment) Plan {
		r := newRouter(t, "")
		r.Annotations = map[string]string{common.RestartAnnotation: request}
		plan, err := Build(r, Inputs{KingpostImage: "kingpost", Finder: parse(t, ""), Deployment: live})
		require.NoError(t, err)
		return plan
	}
	never := planFor("", nil)
	assert.Empty(t, never.Deployment.Spec.Template.Annotations)
	earlierHash, err := hashOf(struct {
		Generation  int64 `json:"generation"`
		MaxReplicas int32 `json:"maxReplicas"`
	}{MaxReplicas: 1})
	require.NoError(t, err)
	assert.Equal(t, earlierHash, never.InputsHash, "an upgrade would restart all routers at once")

	first := planFor("1", never.Deployment)
	for _, other := range []Plan{never, planFor("2", first.Deployment)} {
		assert.NotEqual(t, other.Deployment.Spec.Template, first.Deployment.Spec.Template)
		assert.NotEqual(t, other.InputsHash, first.InputsHash, "the restart would wait for a turn")
	}
	removed := planFor("", first.Deployment)
	assert.Equal(t, first.Deployment.Spec.Template, removed.Deployment.Spec.Template)
	assert.Equal(t, first.InputsHash, removed.InputsHash)
}
