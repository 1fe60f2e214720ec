package routerconfig

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// render translates the inside of a spec, given as YAML in flow style. Only the endpoint "a" has an address, and only
// the Secret "store" exists.
func render(t *testing.T, specYAML string) (Output, error) {
	t.Helper()
	var spec routerv1.SemanticRouterSpec
	require.NoError(t, yaml.UnmarshalStrict([]byte("{"+strings.ReplaceAll(specYAML, "\t", " ")+"}"), &spec))
	return Render(Input{
		Name:      "chat",
		Spec:      &spec,
		Addresses: map[string]*url.URL{"a": {Scheme: "http", Host: "a.models.svc:80"}},
		Secret: func(ref routerv1.SecretKey) (string, string, error) {
			if ref.Name != "store" {
				return "", "", errors.New("no such Secret")
			}
			return "from-secret", "pepper", nil
		},
		SeveralPods: spec.Replicas != nil && *spec.Replicas > 1,
	})
}

func mustRender(t *testing.T, specYAML string) Output {
	t.Helper()
	out, err := render(t, specYAML)
	require.NoError(t, err, specYAML)
	return out
}

// valueAt returns the value at a dotted path in the router's file, or nil.
func valueAt(t *testing.T, out Output, path string) any {
	t.Helper()
	var value any
	require.NoError(t, yaml.Unmarshal(out.Config, &value))
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

const oneModel = `vllmEndpoints: [{name: a, model: small, loras: [{name: legal}], backend: {type: service, service: {name: a, port: 80}}}], `

func withRouting(routing string) string { return oneModel + `config: {routing: {` + routing + `}}` }

func withDecision(fields string) string {
	return withRouting(`signals: {keywords: [{name: code, operator: OR, keywords: [go]}]}, decisions: [{name: d, ` + fields + `}]`)
}

func withEndpoints(a, b string) string {
	return `vllmEndpoints: [{name: a, ` + a + `}, {name: b, ` + b + `}], `
}

func withCache(fields string) string { return `config: {semantic_cache: {` + fields + `}}` }

func TestAnErrorNamesTheInvalidField(t *testing.T) {
	for spec, want := range map[string]string{
		withDecision(`modelRefs: [{model: smal}]`):                                                     `config.routing.decisions[0].modelRefs[0].model: unknown model "smal"; known: small`,
		withDecision(`modelRefs: [{model: small, lora_name: law}]`):                                    `config.routing.decisions[0].modelRefs[0].lora_name: unknown adapter "law"; known: legal`,
		withDecision(`rules: {conditions: [{operator: OR, conditions: [{type: keyword, name: go}]}]}`): `config.routing.decisions[0].rules.conditions[0].conditions[0].name: unknown keyword signal "go"; known: code`,
		withDecision(`rules: {type: keywords, name: code}`):                                            `config.routing.decisions[0].rules.type: unknown type "keywords"`,
		withDecision(`rules: {type: domain, name: cooking}`):                                           `config.routing.decisions[0].rules.name: unknown domain signal "cooking"; known: biology`,
		withDecision(`rules: {type: projection, name: x}`):                                             `config.routing.decisions[0].rules.name: unknown projection signal "x"; none is defined`,
		withDecision(`rules: {operator: NOT}`):                                                         `config.routing.decisions[0].rules.conditions: NOT takes exactly one`,
		withDecision(`rules: {operator: XOR}`):                                                         `config.routing.decisions[0].rules.operator: must be one of AND`,
		withDecision(`rules: {operator: OR, type: keyword, name: code}`):                               `config.routing.decisions[0].rules: must have either`,
		withDecision(`priority: "1"`):                                                                  `config.routing.decisions[0].priority: must be a whole number`,
		withDecision(`model_refs: []`):                                                                 `config.routing.decisions[0].model_refs: unknown key`,
		withDecision(`plugins: [{type: cache, configuration: {}}]`):                                    `config.routing.decisions[0].plugins[0].type: must be one of`,
		withDecision(`algorithm: {type: static, elo: {}}`):                                             `config.routing.decisions[0].algorithm.elo: does not belong`,
		withDecision(`algorithm: {type: latency_aware}`):                                               `config.routing.decisions[0].algorithm.latency_aware: must be given`,
		"replicas: 2, " + withDecision(`algorithm: {type: elo}`):                                       `config.routing.decisions[0].algorithm.type: elo learns in each pod`,

		withRouting(`decisions: [{name: d, rules: {operator: AND}}, {name: d}]`):         `config.routing.decisions[1].name: "d" is taken`,
		withRouting(`decisions: {name: d}`):                                              `config.routing.decisions: must be a list`,
		withRouting(`decisions: [null]`):                                                 `config.routing.decisions[0]: must be an object`,
		withRouting(`signal: {}`):                                                        `config.routing.signal: unknown key "signal"; known: decisions, modelCards, projections, signals`,
		withRouting(`signals: {keywords: [{name: k, keywords: [a]}]}`):                   `config.routing.signals.keywords[0].operator: must be given`,
		withRouting(`signals: {keywords: [{name: k, operator: OR, keywords: [404]}]}`):   `config.routing.signals.keywords[0].keywords[0]: must be text`,
		withRouting(`signals: {embeddings: [{name: e, candidates: [a], threshold: 5}]}`): `config.routing.signals.embeddings[0].threshold: must be a number from 0 to 1`,
		withRouting(`signals: {language: [{name: de}, {name: de}]}`):                     `config.routing.signals.language[1].name: "de" is taken`,
		withRouting(`signals: {domains: [{name: d, mmlu_categories: [maths]}]}`):         `config.routing.signals.domains[0].mmlu_categories[0]: unknown category`,
		withRouting(`modelCards: [{name: a}, {name: a}]`):                                `config.routing.modelCards[1].name: "a" has two cards`,

		withRouting(`signals: {structure: [{name: s, feature: {type: exists, source: {type: regex, pattern: "("}}}]}`):                                          `config.routing.signals.structure[0].feature.source.pattern: error parsing`,
		withRouting(`signals: {structure: [{name: s, feature: {type: exists, source: {type: regex}}}]}`):                                                        `config.routing.signals.structure[0].feature.source: the type regex has no pattern`,
		withRouting(`signals: {keywords: [{name: k, operator: OR, method: regex, keywords: ["(a"]}]}`):                                                          `config.routing.signals.keywords[0].keywords[0]: error parsing`,
		withRouting(`signals: {kb: [{name: k, kb: mmlu_kb, target: {kind: group, value: law}}]}`):                                                               `config.routing.signals.kb[0].target.value: unknown group "law"`,
		withRouting(`signals: {context: [{name: c, min_tokens: 4000}]}`):                                                                                        `config.routing.signals.context[0].max_tokens: must be given`,
		withRouting(`signals: {context: [{name: c, min_tokens: lots, max_tokens: 8K}]}`):                                                                        `config.routing.signals.context[0].min_tokens and max_tokens`,
		withRouting(`signals: {fact_check: [{name: check}]}`):                                                                                                   `config.routing.signals.fact_check[0].name: must be one of`,
		withRouting(`signals: {language: [{name: german}]}`):                                                                                                    `config.routing.signals.language[0].name: "german" is not a two-letter code`,
		withRouting(`signals: {domains: [{name: cooking}]}`):                                                                                                    `config.routing.signals.domains[0].mmlu_categories: must be given`,
		withRouting(`decisions: [{name: d}]`):                                                                                                                   `config.routing.decisions[0].rules: has no condition`,
		withRouting(`signals: {modality: [{name: BOTH}]}, decisions: [{name: d, rules: {type: modality, name: BOTH}}]`):                                         `config.routing.decisions[0].rules.type: the router's modality detector is off`,
		withRouting(`signals: {role_bindings: [{name: b, role: r, subjects: [{kind: User, name: u}]}]}, decisions: [{name: d, rules: {type: authz, name: r}}]`): `envoy.trustIdentityHeaders: must be true`,
		withRouting(`projections: {mappings: [{name: m, source: s, outputs: [{name: o, gt: 1}]}]}`):                                                             `config.routing.projections.mappings[0].source: unknown score`,
		withRouting(`projections: {scores: [{name: s, method: weighted_sum, inputs: [{type: pii, name: p}]}]}`):                                                 `config.routing.projections.scores[0].inputs[0].name: unknown pii signal`,

		oneModel + `config: {decisions: [{name: d, rules: {operator: AND}, modelRefs: [{model: x}]}]}`:  `config.decisions[0].modelRefs[0].model: unknown model`,
		oneModel + `config: {decisions: [{name: d, rules: {operator: AND}, preferred_endpoints: [a]}]}`: `config.decisions[0].preferred_endpoints: router v0.3.0 chooses a model`,
		oneModel + `config: {default_model: large}`:                                                     `config.default_model: unknown model "large"`,
		`config: {complexity_rules: [{name: c, hard: {candidates: [a]}, easy: {candidates: [b]}}], decisions: [
			{name: d, rules: {operator: OR, conditions: [{type: complexity, name: c}]}}]}`: `config.decisions[0].rules.conditions[0].name: unknown complexity signal "c"; known: c:easy, c:hard, c:medium`,

		withEndpoints(`model: m, reasoningFamily: llama`, `model: k`):                       `vllmEndpoints[0].reasoningFamily: unknown family "llama"; known: deepseek, gpt, gpt-oss, qwen3`,
		withEndpoints(`model: m, reasoningFamily: gpt`, `model: m, reasoningFamily: qwen3`): `vllmEndpoints[1].reasoningFamily: another endpoint of the model "m" has the family "gpt"`,
		withEndpoints(`model: m`, `model: k, loras: [{name: m}]`):                           `vllmEndpoints[1].loras[0].name: "m" already stands for`,
		withEndpoints(`model: m`, `model: auto`):                                            `vllmEndpoints[1].model: clients ask for "auto"`,

		withCache(`backend_type: hybrid`):   `config.semantic_cache.milvus: must be given`,
		withCache(`qdrant: {host: h}`):      `config.semantic_cache.qdrant: must be given with that backend_type and with no other, and backend_type is memory`,
		withCache(`hnsw: {use_hnsw: true}`): `config.semantic_cache.hnsw: the file of router v0.3.0 has no such setting`,

		`config: {prompt_guard: {model_id: models/mine}}`:                           `config.prompt_guard.model_id: router v0.3.0 cannot download "models/mine"`,
		`config: {embedding_models: {mmbert_model_path: models/all-MiniLM-L12-v2}}`: `config.embedding_models.mmbert_model_path: models/all-MiniLM-L12-v2 is a BERT model`,
		`config: {bert_model: {use_cpu: true}, embedding_models: {use_cpu: false}}`: `config.bert_model: its threshold or use_cpu differs`,
		`config: {prompt_guard: {enabled: false}, routing: {signals: {jailbreak: [{name: j, method: contrastive}]}, decisions: [{name: d, rules: {type: jailbreak, name: j}}]}}`: `config.prompt_guard.enabled: is false`,
		`config: {api: {batch_classification: {metrics: {duration_buckets: ["10", "9"]}}}}`:                                                                                      `config.api.batch_classification.metrics.duration_buckets[1]: must be greater`,
		`config: {tools: {tools_db_path: /mine.json}}, toolsDb: [{tool: {function: {name: weather}}}]`:                                                                           `config.tools.tools_db_path`,
	} {
		out, err := render(t, spec)
		require.ErrorContains(t, err, "spec."+want, spec)
		assert.Empty(t, out.Config)
	}
}

func TestASettingThatDoesNothingIsNamed(t *testing.T) {
	const matching = `rules: {type: keyword, name: code}, `
	for spec, want := range map[string]string{
		`config: {prompt_guard: {}}`: "spec.config.prompt_guard: it guards nothing",
		`config: {tools: {}}`:        "spec.config.tools: only decisions with",
		`config: {semantic_cache: {}, decisions: [{name: d, rules: {operator: AND}}]}`:                                                       "spec.config.semantic_cache: once there are decisions",
		`config: {routing: {decisions: [{name: a}]}, decisions: [{name: d, rules: {operator: AND}}]}`:                                        "spec.config.routing.decisions: spec.config.decisions takes its place",
		`toolsDb: [{tool: {function: {name: weather}}}]`:                                                                                     "spec.toolsDb: spec.config.tools is off",
		withDecision(matching + `plugins: [{type: semantic_cache, configuration: {enabled: true}}]`):                                         "spec.config.semantic_cache is off",
		withRouting(`modelCards: [{name: large}]`):                                                                                           `none of spec.vllmEndpoints serves "large"`,
		withRouting(`signals: {jailbreak: [{name: j}]}`):                                                                                     "the jailbreak signals: no decision or score names one",
		`config: {semantic_cache: {}, decisions: [{name: d, rules: {operator: AND}, plugins: [{type: semantic-cache, configuration: {}}]}]}`: "plugin enabled",
	} {
		idle := mustRender(t, spec).IdleSettings
		require.Len(t, idle, 1, spec)
		assert.Contains(t, idle[0], want)
	}
	assert.Empty(t, mustRender(t, withDecision(matching+`modelRefs: [{model: small}]`)).IdleSettings)
}

func TestTheFileHasWhatTheSpecAsksFor(t *testing.T) {
	const (
		semantic = "global.model_catalog.embeddings.semantic."
		guard    = "global.model_catalog.modules.prompt_guard."
		tracing  = "global.services.observability.tracing."
		cache    = "global.stores.semantic_cache."
	)
	for _, c := range []struct {
		spec, path string
		want       any
	}{
		{``, "global.services.response_api.enabled", false},
		{``, tracing + "enabled", false},
		{``, cache + "enabled", false},
		{``, semantic + "mmbert_model_path", ""},
		{withCache(``), semantic + "mmbert_model_path", nil},
		{withCache(``), cache + "similarity_threshold", 0.8},
		{withCache(`embedding_model: qwen3`), semantic + "qwen3_model_path", "models/mom-embedding-pro"},
		{`config: {semantic_cache: {}, bert_model: {}}`, cache + "embedding_model", "bert"},
		{`config: {bert_model: {threshold: "0.6"}}`, semantic + "embedding_config.min_score_threshold", 0.6},
		{`config: {prompt_guard: {model_id: models/prompt-guard}}`, guard + "model_id", "models/mom-jailbreak-classifier"},
		{`config: {prompt_guard: {model_id: /mine}}`, guard + "jailbreak_mapping_path", "/mine/jailbreak_type_mapping.json"},
		{`config: {prompt_guard: {model_id: /mine}}`, guard + "use_mmbert_32k", false},
		{`config: {prompt_guard: {model_id: /mine-32K}}`, guard + "use_mmbert_32k", nil},
		{`config: {observability: {tracing: {enabled: true}}}`, tracing + "resource.service_name", "chat"},
		{`config: {observability: {tracing: {enabled: true, sampling: {rate: "0.1"}}}}`, tracing + "sampling.type", "probabilistic"},
		{withRouting(`modelCards: [{name: a-card-only}]`), "providers.defaults.default_model", "small"},
	} {
		assert.Equal(t, c.want, valueAt(t, mustRender(t, c.spec), c.path), "%s in {%s}", c.path, c.spec)
	}
}

func TestAPasswordIsWrittenIntoTheFile(t *testing.T) {
	for fields, want := range map[string]any{
		``:                 nil,
		`password: inline`: "inline",
		`password: inline, password_secret_ref: {name: store, key: k}`:                  "from-secret",
		`password: inline, password_secret_ref: {name: absent, key: k, optional: true}`: "inline",
	} {
		out := mustRender(t, withCache(`backend_type: redis, redis: {connection: {host: h, `+fields+`}}`))
		assert.Equal(t, want, valueAt(t, out, "global.stores.semantic_cache.redis.connection.password"), fields)
		assert.Equal(t, want != nil, out.HasPassword, fields)
		assert.Equal(t, want == "from-secret", strings.HasPrefix(string(out.Config), "# salt pepper\n"), fields)
		assert.NotContains(t, string(out.Config), "secret_ref", fields)
	}
}

func TestAnAdapterGoesOnlyToTheEndpointsThatServeIt(t *testing.T) {
	out := mustRender(t, withEndpoints(`model: m, loras: [{name: both}]`, `model: m, loras: [{name: both}, {name: sql}, {name: law}]`)+
		`config: {routing: {modelCards: [{name: m, loras: [{name: card-only}]}]}}`)
	assert.Equal(t, []Target{
		{Name: "m", Endpoints: []string{"a", "b"}, Adapters: []string{"card-only", "both"}},
		{Name: "sql", Endpoints: []string{"b"}, Adapters: []string{"law"}},
	}, out.Targets)
}

func TestWhatTheRoutingRequiresOfThePod(t *testing.T) {
	const always = `rules: {operator: AND}, `
	for _, c := range []struct {
		spec                     string
		loadsModels, callsModels bool
		paths                    []string
	}{
		{spec: withDecision(`rules: {type: keyword, name: code}`)},
		{spec: withDecision(`rules: {type: domain, name: law}`), loadsModels: true},
		{spec: withRouting(`signals: {embeddings: [{name: e, candidates: [a]}]}`), loadsModels: true},
		{spec: withCache(``), loadsModels: true},
		{spec: withDecision(always + `algorithm: {type: ratings}`), callsModels: true},
		{spec: withDecision(always + `algorithm: {type: elo, elo: {storage_path: /tmp/elo}}`), paths: []string{"/tmp/elo"}},
	} {
		out := mustRender(t, c.spec)
		assert.Equal(t, c.loadsModels, out.LoadsModels, c.spec)
		assert.Equal(t, c.callsModels, out.CallsModels, c.spec)
		assert.ElementsMatch(t, c.paths, out.AlgorithmPaths, c.spec)
	}
}
