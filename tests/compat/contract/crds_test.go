package contract

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

const pools = `
metadata: {name: pools.example.test}
spec:
  scope: Namespaced
  names: {kind: Pool, plural: pools, shortNames: [pl], categories: [all]}
  versions:
    - {name: v0, served: true, schema: {openAPIV3Schema: {type: object}}}
    - name: v1
      served: true
      subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
      schema:
        openAPIV3Schema:
          type: object
          required: [name]
          x-kubernetes-validations: [{rule: self.size < 9, message: too large}]
          properties:
            name: {type: string, maxLength: 63, pattern: "^a", description: Its name.}
            note: {type: string}
            size: {type: integer, format: int32, minimum: 1, maximum: 10, default: 3}
            mode: {type: string, enum: [Fast, Safe]}
            tags: {type: array, x-kubernetes-list-type: atomic, items: {type: string, minLength: 1}}
            limits: {type: object, additionalProperties: {type: number}}
            extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
`

func ofCRD(t *testing.T, text string) Surface {
	var crd apiextensionsv1.CustomResourceDefinition
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &crd))
	s := Surface{}
	require.NoError(t, s.AddCRD(&crd))
	return s
}

func TestCRDs(t *testing.T) {
	const note = "note: {type: string}"
	expectEach(t, CRDs, pools, ofCRD, []edit{
		{"another resource", "name: pools.example", "name: ponds.example", "pools.example.test: is gone"},
		{"another scope", "Namespaced", "Cluster", `scope was "Namespaced"`},
		{"no short name", "[pl]", "[]", "pl: is gone"},
		{"no category", "[all]", "[]", "in all: is gone"},
		{"a version is removed", "name: v0", "name: v2", "Pool/v0: is gone"},
		{"a version is not served", "v0, served: true", "v0, served: false", "Pool/v0: is gone"},
		{"no status subresource", "status: {}, ", "", "statusSubresource was true"},
		{"a new status subresource", "name: v0,", "name: v0, subresources: {status: {}},", "statusSubresource was false"},
		{"no scale subresource", ", scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}", "", "scale: is gone"},
		{"another scale path", ".spec.size", ".spec.count", "specReplicasPath was"},
		{"a field is removed", note, "", "$.note: is gone"},
		{"another type", note, "note: {type: integer}", `$.note: type was "string", and is "integer"`},
		{"another format", "int32", "int64", "format was"},
		{"another type in a map", "type: number", "type: string", "$.limits.*: type was"},
		{"another list type", "atomic", "set", "x-kubernetes-list-type was"},
		{"another default", "default: 3", "default: 4", "default was 3, and is 4"},
		{"no default", ", default: 3", "", "default was 3"},
		{"a new default", note, "note: {type: string, default: a}", "default was null"},
		{"an enum loses a value", "Fast, Safe", "Fast, Slow", "$.mode: enum was"},
		{"a new enum", note, "note: {type: string, enum: [a]}", "$.note: enum was null"},
		{"a field becomes required", "[name]", "[name, note]", "$.note: required was null"},
		{"a new field is required", "{openAPIV3Schema: {type: object}}", "{openAPIV3Schema: {type: object, required: [a], properties: {a: {type: string}}}}", "$.a: is new and required"},
		{"a lower maximum", "maximum: 10", "maximum: 9", "maximum was 10, and is 9"},
		{"a higher minimum", "minimum: 1", "minimum: 2", "minimum was 1, and is 2"},
		{"a bound becomes exclusive", "minimum: 1", "minimum: 1, exclusiveMinimum: true", "exclusiveMinimum was null"},
		{"a new bound", note, "note: {type: string, maxLength: 9}", "maxLength was null"},
		{"a tighter item", "minLength: 1", "minLength: 2", "$.tags.[]: minLength was 1"},
		{"another pattern", "^a", "^b", "pattern was"},
		{"a new rule", note, "note: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}", "$.note: rules was null"},
		{"another rule", "< 9", "< 8", "$: rules was"},
		{"a new alternative", note, "note: {type: string, anyOf: [{minLength: 3}]}", "anyOf was null"},
		{"unknown fields are pruned", ", x-kubernetes-preserve-unknown-fields: true", "", "preserve-unknown-fields was true"},
		{"an unknown field gets a type", "unknown-fields: true", "unknown-fields: true, properties: {a: {type: string}}", "$.extra.a: has a schema"},

		{"an optional field", note, note + "\n            more: {type: object, required: [a], properties: {a: {type: string}}}", ""},
		{"a version", "  versions:", "  versions:\n    - {name: v2, served: true, schema: {openAPIV3Schema: {type: object, required: [a], properties: {a: {type: string}}}}}", ""},
		{"a scale subresource", "name: v0,", "name: v0, subresources: {scale: {specReplicasPath: .a, statusReplicasPath: .b}},", ""},
		{"an enum value", "Fast, Safe", "Fast, Safe, Slow", ""},
		{"a higher maximum", "maximum: 10", "maximum: 11", ""},
		{"no minimum", "minimum: 1, ", "", ""},
		{"no pattern", `pattern: "^a", `, "", ""},
		{"no rule", "[{rule: self.size < 9, message: too large}]", "[]", ""},
		{"a field becomes optional", "[name]", "[]", ""},
	})
}

func TestProseIsNoPromise(t *testing.T) {
	assert.Equal(t, ofCRD(t, pools), ofCRD(t, strings.NewReplacer("too large", "too big", "Its name.", "The name.").Replace(pools)))
}
