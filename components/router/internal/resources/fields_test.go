//go:build integration

package resources

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

// leaf is a field of the CRD that has no fields of its own.
// A step of its path is a key, "[]" for a list's first item, or "{}" for a map's first value.
type leaf struct {
	path   []string
	schema apiextensionsv1.JSONSchemaProps
}

func (l leaf) String() string {
	return "spec." + strings.ReplaceAll(strings.Join(l.path, "."), ".[]", "[0]")
}

func leavesOf(s apiextensionsv1.JSONSchemaProps, path ...string) (leaves []leaf) {
	path = slices.Clip(path)
	switch {
	case s.Items != nil:
		return leavesOf(*s.Items.Schema, append(path, "[]")...)
	case s.AdditionalProperties != nil:
		return leavesOf(*s.AdditionalProperties.Schema, append(path, "{}")...)
	case len(s.Properties) == 0:
		return []leaf{{path, s}}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		leaves = append(leaves, leavesOf(s.Properties[key], append(path, key)...)...)
	}
	return leaves
}

// put returns a copy of in with value at path, and how many steps of the path in had already.
func put(in any, path []string, value any) (out any, depth int) {
	if len(path) == 0 {
		return value, 0
	}
	var old any
	if path[0] == "[]" {
		list, _ := in.([]any)
		if list = slices.Clone(list); len(list) == 0 {
			list = []any{nil}
		}
		old = list[0]
		list[0], depth = put(old, path[1:], value)
		out = list
	} else {
		object, key := map[string]any{}, path[0]
		given, _ := in.(map[string]any)
		if maps.Copy(object, given); key == "{}" {
			key = append(slices.Sorted(maps.Keys(object)), "key")[0]
		}
		old = object[key]
		object[key], depth = put(old, path[1:], value)
		out = object
	}
	if old != nil {
		depth++
	}
	return out, depth
}

// candidates returns values that the schema allows. The words include the names that baseObjects defines.
func candidates(t *testing.T, s apiextensionsv1.JSONSchemaProps) (values []any) {
	switch {
	case len(s.Enum) > 0:
		for _, allowed := range s.Enum {
			values = append(values, allowed)
		}
	case s.Type == "boolean":
		values = []any{true, false}
	case s.Type == "integer":
		values = []any{2, 3, 8801, 50051}
	case s.Type == "object":
		require.NoError(t, yaml.Unmarshal([]byte(`[{}, {modelCards: [{name: extra}]}, {type: static}, {type: hybrid},
  {type: system_prompt, configuration: {system_prompt: one}}, {type: system_prompt, configuration: {system_prompt: two}}]`), &values))
	default:
		for _, word := range []string{"one", "two", "0.005", "0.006", "/one", "/two", "1Gi", "2Gi", "qwen3", "gpt", "In", "NotIn", "10.1.0.0/16", "10.2.0.0/16",
			"one:1", "two:2", "http://one", "http://two", "aaaaaaa", "bbbbbbb", "Qwen/Qwen3-Embedding-0.6B", "google/embeddinggemma-300m"} {
			if regexp.MustCompile(s.Pattern).MatchString(word) {
				values = append(values, word)
			}
		}
	}
	return values
}

// baseObjects returns specs to vary, and the objects that they refer to. Everything that a field can name exists
// twice, as "one" and "two".
func baseObjects(t *testing.T) lookuptest.Objects {
	documents := []string{`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {
		replicas: 2, persistence: {accessMode: ReadWriteMany},
		openshift: {routes: {enabled: true, tls: {termination: passthrough, secretName: one}}},
		vllmEndpoints: [
			{name: a, model: one, backend: {type: service, service: {name: one, port: 1}, tls: {caSecretRef: {name: one, key: one}}}},
			{name: b, model: one, loras: [{name: one-a}], backend: {type: service, service: {name: one, port: 1}}},
			{name: c, model: two, backend: {type: service, service: {name: one, port: 1}}}],
		config: {
			routing: {signals: {keywords: [{name: one, operator: OR, keywords: [a]}, {name: two, operator: OR, keywords: [b]}], reasks: [{name: one}]}},
			complexity_rules: [{name: c, hard: {candidates: [a]}, easy: {candidates: [b]}, composer: {operator: OR, conditions: [{type: keyword, name: one}]}}],
			decisions: [{name: d, rules: {operator: OR, conditions: [{type: keyword, name: one}]}, modelRefs: [{model: one}]}]}}}`}
	for _, spec := range []string{
		`clients: [{name: c, keySecretRef: {name: one, key: "0.005"}}], limitStore: {address: "one:1", passwordSecretRef: {name: one, key: "0.005"}, tls: {caSecretRef: {name: one, key: one}}},
			fallbacks: [{model: one, to: [qwen3]}], vllmEndpoints: [
				{name: a, model: one, backend: {type: external, url: "http://one", apiKeySecretRef: {name: one, key: "0.005"}}},
				{name: b, model: two, backend: {type: external, url: "http://one"}}, {name: c, model: qwen3, backend: {type: external, url: "http://one"}}]`,
		`persistence: {models: [{name: Qwen/Qwen3-Embedding-0.6B, revision: aaaaaaa}]}, config: {response_cache: {embedding_model: qwen3}}`,
		`networkPolicy: {from: [{ipBlock: {cidr: 10.0.0.0/8}}]}`,
		`networkPolicy: {from: [{podSelector: &in {matchExpressions: [{key: a, operator: In, values: [a]}]}, namespaceSelector: *in}]}`,
		`vllmEndpoints: [{name: a, model: m, loras: [{name: one}, {name: two}], backend: {type: kserve, inferenceServiceName: one}}],
			config: {decisions: [{name: d, rules: {operator: AND}, modelRefs: [{model: m}]}], tools: {}}`,
		`vllmEndpoints: [{name: a, model: m, backend: {type: llamastack, discoveryLabels: {app: one}, tls: {caSecretRef: {name: absent, key: k, optional: true}}}}]`,
		`config: {semantic_cache: {backend_type: redis, redis: {connection: {password_secret_ref: {name: absent, key: k, optional: true}}}}}`,
		`config: {semantic_cache: {backend_type: valkey, valkey: {connection: {password_secret_ref: {name: absent, key: k, optional: true}}}}}`,
		`config: {semantic_cache: {backend_type: milvus, milvus: {connection: {auth: {password_secret_ref: {name: absent, key: k, optional: true}}}}}}`,
		`config: {semantic_cache: {backend_type: qdrant, qdrant: {api_key_secret_ref: {name: absent, key: k, optional: true}}}}`,
		`config: {semantic_cache: {backend_type: redis, redis: {connection: {password_secret_ref: {name: one, key: one}}}}}, env: [{name: A, valueFrom: {secretKeyRef: {name: one, key: one}}}]`,
		`config: {semantic_cache: {backend_type: valkey, valkey: {connection: {password_secret_ref: {name: one, key: one}}}}}, env: [{name: A, valueFrom: {configMapKeyRef: {name: one, key: one}}}]`,
		`config: {semantic_cache: {backend_type: milvus, milvus: {connection: {auth: {password_secret_ref: {name: one, key: one}}}}}}`,
		`config: {semantic_cache: {backend_type: qdrant, qdrant: {api_key_secret_ref: {name: one, key: one}}}}`,
	} {
		documents = append(documents, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {`+spec+`}}`)
	}
	for _, name := range []string{"one", "two"} {
		_, one, key := selfSigned(t, name)
		_, two, _ := selfSigned(t, name)
		documents = append(documents, secret(name, "one", one, "two", two, "tls.crt", one, "tls.key", key, "0.005", name+"-a", "0.006", name+"-b"), strings.ReplaceAll(`
			{apiVersion: v1, kind: ConfigMap, metadata: {name: NAME}, data: {one: a, two: b}}
---
			{apiVersion: v1, kind: Service, metadata: {name: NAME, labels: {app: NAME}}, spec: {ports: [{port: 1}]}}
---
			{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: NAME}, spec: {accessModes: [ReadWriteMany]}}
---
			{apiVersion: vllm.ai/v1alpha1, kind: IntelligentPool, metadata: {name: NAME}, spec: {defaultModel: NAME, models: [{name: NAME}]}}
---
			{apiVersion: vllm.ai/v1alpha1, kind: IntelligentRoute, metadata: {name: NAME}, spec: {signals: {domains: [{name: law}]},
				decisions: [{name: d, signals: {operator: OR, conditions: [{type: domain, name: law}]}, modelRefs: [{model: NAME}]}]}}
---
			{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {name: NAME}, status: {address: {url: "http://NAME"}}}`, "NAME", name))
	}
	return parse(t, strings.Join(documents, "\n---\n"))
}

// refusalOnly matches the fields whose only effect is on whether the spec is refused.
var refusalOnly = regexp.MustCompile(`\.hnsw\b|\.preferred_endpoints|\.connection\.tls\b|(_secret_ref|caSecretRef)(\.optional)?$`)

func TestEveryFieldOfTheSpecTakesEffect(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(checkout + "/manifests/router/vllm.ai_semanticrouters.yaml")
	require.NoError(t, err)
	var crd apiextensionsv1.CustomResourceDefinition
	require.NoError(t, yaml.Unmarshal(text, &crd))
	leaves := leavesOf(crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"])
	require.Greater(t, len(leaves), 350)

	objects := baseObjects(t)
	for _, name := range sampleNames(t) {
		objects = append(objects, loadSample(t, name)...)
	}
	bases := objects.Find(lookup.Query{Kind: objects[0].GroupVersionKind(), Namespace: "models"})
	for _, l := range leaves {
		if len(l.schema.Enum) == 1 { // The API server refuses a change.
			continue
		}
		if slices.Contains(l.path, "response_cache") { // It is the same type as semantic_cache, and takes its place.
			continue
		}
		var specs []any
		for _, base := range bases {
			specs = append(specs, base.Object["spec"])
		}
		slices.SortStableFunc(specs, func(a, b any) int { // Try first the specs that have most of the path.
			_, inA := put(a, l.path, nil)
			_, inB := put(b, l.path, nil)
			return inB - inA
		})
		assert.True(t, slices.ContainsFunc(specs, func(spec any) bool { return takesEffect(t, l, spec, objects) }), "%s alters no output", l)
	}
}

// takesEffect reports whether two values give different objects. A note in status is not enough.
func takesEffect(t *testing.T, l leaf, base any, objects lookuptest.Objects) bool {
	outputs := sets.New[string]()
	for _, value := range candidates(t, l.schema) {
		spec, _ := put(base, l.path, value)
		text, err := json.Marshal(spec)
		require.NoError(t, err)
		r := newRouter(t, string(text[1:len(text)-1]))
		plan, err := Build(r, Inputs{Finder: objects, Sources: FindSources(r, objects)})
		if err != nil {
			if field, _, _ := strings.Cut(err.Error(), ":"); refusalOnly.MatchString(field) && strings.HasPrefix(l.String(), field) && refusalOnly.MatchString(l.String()) {
				return true
			}
			continue
		}
		output, err := json.Marshal(plan.Objects)
		require.NoError(t, err)
		if outputs.Insert(string(output)).Len() > 1 {
			return true
		}
	}
	return false
}
