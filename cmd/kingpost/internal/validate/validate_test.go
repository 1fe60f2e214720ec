package validate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

const widgetCRD = `
metadata: {name: widgets.example.test}
spec:
  group: example.test
  scope: Namespaced
  names: {kind: Widget}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - {rule: self.replicas <= 5, message: at most five replicas}
              properties:
                replicas: {type: integer, minimum: 0, default: 1}
                id: {type: string}
                engine:
                  type: string
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: cannot be changed}
                password: {type: string, pattern: '^[a-z]+$'}
                tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                ports:
                  type: array
                  items: {type: object, properties: {number: {type: integer}}}
`

func parse(t *testing.T, text string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(text), obj))
	return obj
}

func widget(t *testing.T, metadata, spec string) *unstructured.Unstructured {
	return parse(t, "{apiVersion: example.test/v1, kind: Widget, metadata: {namespace: ns, "+metadata+"}, spec: {"+spec+"}}")
}

func widgetKind(t *testing.T) *Kind {
	kind, err := NewKind([]byte(widgetCRD))
	require.NoError(t, err)
	return kind
}

func TestNewKindReadsTheKindAndItsScope(t *testing.T) {
	kind := widgetKind(t)
	assert.Equal(t, schema.GroupVersionKind{Group: "example.test", Version: "v1", Kind: "Widget"}, kind.GroupVersionKind)
	assert.True(t, kind.Namespaced)

	_, err := NewKind([]byte(widgetCRD + "    - name: v2\n"))
	require.EqualError(t, err, "the CRD widgets.example.test has 2 versions, not one")
}

func TestAdmitSetsDefaultsAndDropsNulls(t *testing.T) {
	obj := widget(t, "name: a", "engine: null")
	require.NoError(t, widgetKind(t).Admit(t.Context(), obj, nil))
	assert.Equal(t, map[string]any{"replicas": int64(1)}, obj.Object["spec"])
}

func TestAdmitNamesEachInvalidField(t *testing.T) {
	kind := widgetKind(t)
	for name, c := range map[string]struct{ metadata, spec, want string }{
		"a misspelled field":        {"name: a", "replcas: 1", "spec.replcas: unknown field (did you mean replicas?)"},
		"a field in the wrong case": {"name: a", "ENGINE: x", "spec.ENGINE: unknown field (did you mean engine?)"},
		"a typo in a list's item":   {"name: a", "ports: [{numbr: 1}]", "spec.ports[0].numbr: unknown field (did you mean number?)"},
		"an unrelated field":        {"name: a", "colour: red", "spec.colour: unknown field"},
		"a name near a short one":   {"name: a", "ip: x", "spec.ip: unknown field"},
		"unknown metadata":          {"name: a, lables: {}", "", "metadata.lables: unknown field"},
		"a label that is a number":  {"name: a, labels: {a: 1}", "", "metadata.labels: must be of type string, not number"},
		"a wrong type":              {"name: a", `replicas: "2"`, "spec.replicas: must be of type integer, not string"},
		"a value out of range":      {"name: a", "replicas: -1", "spec.replicas: should be greater than or equal to 0"},
		"a password is not quoted":  {"name: a", "password: hunter2", "spec.password: should match '^[a-z]+$'"},
		"a duplicate in a set":      {"name: a", "tags: [a, a]", "spec.tags[1]: Duplicate value"},
		"a CEL rule":                {"name: a", "replicas: 6", "spec: at most five replicas"},
		"the schema before CEL":     {"name: a", "replicas: 6, colour: red", "spec.colour: unknown field"},
		"several errors":            {"name: a", "replicas: -1, colour: red", "spec.colour: unknown field; spec.replicas: should be greater than or equal to 0"},
	} {
		t.Run(name, func(t *testing.T) {
			require.EqualError(t, kind.Admit(t.Context(), widget(t, c.metadata, c.spec), nil), c.want)
		})
	}
}

func TestAdmitComparesAnUpdateWithTheStoredResource(t *testing.T) {
	kind, stored := widgetKind(t), widget(t, "name: a", "engine: one")
	require.NoError(t, kind.Admit(t.Context(), widget(t, "name: a", "engine: one"), stored))
	require.EqualError(t, kind.Admit(t.Context(), widget(t, "name: a", "engine: two"), stored), "spec.engine: cannot be changed")
}

func TestValidationStopsAtTheErrorLimit(t *testing.T) {
	obj := widget(t, "name: a", "ports: ["+strings.Repeat("{number: x},", 3*maxErrors)+"]")
	assert.Len(t, widgetKind(t).values.Validate(obj.Object).Errors, maxErrors)
}

func TestBuiltIn(t *testing.T) {
	for fields, want := range map[string]string{
		"data: {a: aGk=}":     "",
		"dta: {}":             `unknown field "dta"`,
		"stringData: {a: 12}": "stringData: must be of type string, not number",
		"data: {a: hunter2}":  "data: a value is not base64; plain text goes under stringData",
	} {
		err := BuiltIn(parse(t, "{apiVersion: v1, kind: Secret, "+fields+"}"), &corev1.Secret{})
		if want == "" {
			require.NoError(t, err, fields)
		} else {
			require.EqualError(t, err, want, fields)
		}
	}
}

func TestEditDistance(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"", "abc", 3}, {"Topic", "topic", 0}, {"topic", "topics", 1}, {"labels", "lables", 2}, {"kitten", "sitting", 3},
	} {
		assert.Equal(t, c.want, editDistance(c.a, c.b), c)
		assert.Equal(t, c.want, editDistance(c.b, c.a), c)
		assert.Equal(t, c.want <= 2, IsSimilar(c.a, c.b), c)
	}
}
