package render

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

func base(t *testing.T) (objects []*unstructured.Unstructured) {
	require.NoError(t, yaml.Unmarshal([]byte(`
- {apiVersion: v1, kind: Service, metadata: {name: web, namespace: home, labels: {tier: front}}, spec: {ports: [{port: 1, protocol: TCP}]}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: home}, spec: {replicas: 1, template: {spec: {containers: [{name: a, image: a}]}}}}`), &objects))
	return objects
}

type target = platformv1.PatchTarget

func TestPatchAcceptsEveryFormThatKustomizeDoes(t *testing.T) {
	const merge = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}"
	const operation = "[{op: replace, path: /spec/replicas, value: 2}]"
	want := base(t)
	require.NoError(t, unstructured.SetNestedField(want[1].Object, int64(2), "spec", "replicas"))
	for name, patch := range map[string]platformv1.Patch{
		"a merge":                 {Patch: merge},
		"with its namespace":      {Patch: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: home}, spec: {replicas: 2}}"},
		"with any name":           {Patch: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: any}, spec: {replicas: 2}}", Target: &target{Kind: "Deployment"}},
		"several documents":       {Patch: "---\n" + merge + "\n---\n{apiVersion: v1, kind: Service, metadata: {name: web}}\n"},
		"operations":              {Patch: "- op: replace\n  path: /spec/replicas\n  value: 2\n", Target: &target{Group: "apps", Name: "w.*"}},
		"operations as JSON":      {Patch: `[{"op": "replace", "path": "/spec/replicas", "value": 2}]`, Target: &target{Kind: "Deployment"}},
		"operations as flow YAML": {Patch: operation, Target: &target{LabelSelector: "tier!=front"}},
	} {
		t.Run(name, func(t *testing.T) {
			before := base(t)
			got, err := Patch(before, patch)
			require.NoError(t, err)
			assert.Equal(t, want, got)
			assert.Equal(t, base(t), before, "Patch changed its input")
		})
	}
}

func TestPatchReachesAPortWhoseProtocolItLeavesOut(t *testing.T) {
	got, err := Patch(base(t), platformv1.Patch{Patch: "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 1, nodePort: 30080}]}}"})
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"ports": []any{map[string]any{"port": int64(1), "nodePort": int64(30080), "protocol": "TCP"}}}, got[0].Object["spec"])
}

func TestPatchNamesWhatIsWrong(t *testing.T) {
	deployment := &target{Kind: "Deployment"}
	for want, patch := range map[string]platformv1.Patch{
		"does not parse: yaml: line 1":        {Patch: "a: [b"},
		`key "kind" already set`:              {Patch: "kind: a\nkind: b"},
		"is empty":                            {Patch: "# nothing", Target: deployment},
		"is neither an object nor a list":     {Patch: "/etc/patch.yaml"},
		"needs kind and metadata.name":        {Patch: "spec: {replicas: 2}", Target: deployment},
		"operation 2 needs an op and a path":  {Patch: "[{op: remove, path: /spec}, {kind: Deployment}]", Target: deployment},
		"needs a target":                      {Patch: "[{op: remove, path: /spec}]"},
		"may share an entry":                  {Patch: "[{op: remove, path: /spec}]\n---\n[{op: remove, path: /spec}]", Target: deployment},
		"are Service web, Deployment web":     {Patch: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: wep}}"},
		"target: ":                            {Patch: "[{op: remove, path: /spec}]", Target: &target{Name: "("}},
		"may not target a ClusterRole":        {Patch: "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: web}}"},
		"/spec/absent/x":                      {Patch: "[{op: replace, path: /spec/absent/x, value: 1}]", Target: deployment},
		"apiVersion, kind, namespace or name": {Patch: "[{op: replace, path: /kind, value: ClusterRole}]", Target: deployment},
		"may not change an object's":          {Patch: "[{op: replace, path: /metadata/namespace, value: kube-system}]", Target: deployment},
		"breaks Deployment web":               {Patch: "[{op: replace, path: /spec/replicas, value: two}]", Target: deployment},
		"labels of type string":               {Patch: "[{op: add, path: /metadata/labels/on, value: true}]", Target: &target{Kind: "Service"}},
		"cannot be applied":                   {Patch: "[{op: remove, path: /metadata}]", Target: deployment},
	} {
		_, err := Patch(base(t), patch)
		assert.ErrorContains(t, err, want, patch.Patch)
	}
}
