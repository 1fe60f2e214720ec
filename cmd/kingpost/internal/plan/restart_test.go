package plan

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/dryrun"
)

func parseObject(t *testing.T, fields string) object {
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte("{apiVersion: v1, kind: A, "+fields+"}"), obj))
	return obj
}

func TestHowAWorkloadRestarts(t *testing.T) {
	for name, c := range map[string]struct {
		after    string
		replaced bool
		want     string
	}{
		"only scaled":              {after: "spec: {template: old, replicas: 5}"},
		"scaled to zero":           {after: "spec: {template: new, replicas: 0}"},
		"a new template":           {after: "spec: {template: new}", want: rollingUpdate},
		"a Deployment's strategy":  {after: "spec: {template: new, strategy: {type: Recreate}}", want: recreate},
		"a StatefulSet's strategy": {after: "spec: {template: new, updateStrategy: {type: OnDelete}}", want: onDelete},
		"restarted by Kingpost":    {after: "metadata: {annotations: {kingpost.io/update-strategy: RollingUpdate}}, spec: {template: new, updateStrategy: {type: OnDelete}}", want: rollingUpdate},
		"deleted and created":      {after: "spec: {template: old}", replaced: true, want: recreate},
	} {
		change := dryrun.Change{Before: parseObject(t, "spec: {template: old}"), After: parseObject(t, c.after), Replaced: c.replaced}
		restart, err := restartOf(t.Context(), nil, change) // With no selector, no pods are listed.
		require.NoError(t, err, name)
		if c.want == "" {
			assert.Nil(t, restart, name)
		} else {
			assert.Equal(t, &Restart{How: c.want, Pods: []string{}}, restart, name)
		}
	}
}
