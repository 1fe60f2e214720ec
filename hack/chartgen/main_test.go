package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func TestTemplates(t *testing.T) {
	for name, c := range map[string]struct{ object, file, want string }{
		"the chart has its own Deployment": {object: `{kind: Deployment}`},
		"the release's namespace is used": {
			object: `{kind: Service, metadata: {namespace: ` + namespacePlaceholder + `}}`,
			file:   "network.yaml", want: "---\nkind: Service\nmetadata:\n  namespace: {{ .Release.Namespace | quote }}\n",
		},
		"a CRD outlives the release, and its braces are escaped": {
			object: `{kind: CustomResourceDefinition, text: "a {{b"}`,
			file:   "crds.yaml", want: "---\nkind: CustomResourceDefinition\nmetadata:\n  annotations:\n    helm.sh/resource-policy: keep\ntext: a {{ \"{{\" }}b\n",
		},
		"the users' roles are optional": {
			object: `{kind: ClusterRole, metadata: {labels: {rbac.authorization.k8s.io/aggregate-to-admin: "true"}}}`,
			file:   "rbac.yaml", want: "{{- if .Values.userRoles }}\n---\nkind: ClusterRole\nmetadata:\n  labels:\n    rbac.authorization.k8s.io/aggregate-to-admin: \"true\"\n{{- end }}\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			obj := &unstructured.Unstructured{}
			require.NoError(t, yaml.Unmarshal([]byte(c.object), &obj.Object))
			files, err := templates([]*unstructured.Unstructured{obj})
			require.NoError(t, err)
			want := map[string]string{}
			if c.file != "" {
				want["kingpost/templates/generated/"+c.file] = header + c.want
			}
			assert.Equal(t, want, files)
		})
	}
}

func TestForHelmRefusesUnknownFieldsAtEveryDepthAndDropsExtensions(t *testing.T) {
	var s schema
	require.NoError(t, yaml.UnmarshalStrict([]byte(`
x-kubernetes-validations: [{rule: "true"}]
properties:
  list: {x-kubernetes-list-type: atomic, items: {properties: {size: {type: integer, format: int32}}}}
  map: {additionalProperties: {x-kubernetes-int-or-string: true, maxLength: 3}}
`), &s))
	got, err := json.Marshal(forHelm(s))
	require.NoError(t, err)
	assert.JSONEq(t, `{"additionalProperties": false, "properties": {
		"list": {"items": {"additionalProperties": false, "properties": {"size": {"type": "integer"}}}},
		"map": {"additionalProperties": {"maxLength": 3}}}}`, string(got))
}
