package resources

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

const oneModel = `vllmEndpoints: [{name: a, model: small, loras: [{name: legal}], backend: {type: service, service: {name: a, port: 80}}}], `

func withRouting(routing string) string { return oneModel + `config: {routing: {` + routing + `}}` }

func withDecision(fields string) string {
	return withRouting(`signals: {keywords: [{name: code, operator: OR, keywords: [go]}]}, decisions: [{name: d, ` + fields + `}]`)
}

func withCache(fields string) string { return `config: {semantic_cache: {` + fields + `}}` }

func withEndpoints(a, b string) string {
	return endpoints(`{name: a, backend: {type: kserve, inferenceServiceName: a}, `+a+`}`, `{name: b, backend: {type: kserve, inferenceServiceName: b}, `+b+`}`)
}

func TestAMistakeIsNamedByItsPath(t *testing.T) {
	_, certificate, key := selfSigned(t, "a")
	around := parse(t, strings.Join([]string{
		secret("store", "password", "open", "binary", "\xff", "pair", certificate+key, "empty", ""),
		`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: once}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`,
	}, "\n---\n"))
	tls := func(ref string) string {
		return endpoints(`{name: a, model: m, backend: {type: service, service: {name: a, port: 80}, tls: {caSecretRef: ` + ref + `}}}`)
	}
	redis := func(connection string) string {
		return withCache(`backend_type: redis, redis: {connection: {host: h, ` + connection + `}}`)
	}

	for spec, want := range map[string]string{
		withDecision(`modelRefs: [{model: smal}]`):                                                     `config.routing.decisions[0].modelRefs[0].model: unknown model "smal"; known: small`,
		withDecision(`modelRefs: [{model: small, lora_name: law}]`):                                    `config.routing.decisions[0].modelRefs[0].lora_name: unknown adapter "law"; known: legal`,
		withDecision(`rules: {conditions: [{operator: OR, conditions: [{type: keyword, name: go}]}]}`): `config.routing.decisions[0].rules.conditions[0].conditions[0].name: unknown keyword signal "go"; known: code`,
		withDecision(`rules: {type: keywords, name: code}`):                                            `config.routing.decisions[0].rules.type: unknown type "keywords"`,
		withDecision(`rules: {type: domain, name: cooking}`):                                           `config.routing.decisions[0].rules.name: unknown domain signal "cooking"; known: biology`,
		withDecision(`rules: {type: projection, name: x}`):                                             `config.routing.decisions[0].rules.name: unknown projection signal "x"; none is defined`,
		withDecision(`rules: {operator: NOT}`):                                                         `config.routing.decisions[0].rules.conditions: NOT takes exactly one`,
		withDecision(`rules: {operator: XOR}`):                                                         `config.routing.decisions[0].rules.operator: must be one of AND`,
		withDecision(`rules: {operator: OR, type: keyword, name: code}`):                               `config.routing.decisions[0].rules: has either`,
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

		withEndpoints(`model: m, reasoningFamily: llama`, `model: k`):                                `vllmEndpoints[0].reasoningFamily: unknown family "llama"; known: deepseek, gpt, gpt-oss, qwen3`,
		withEndpoints(`model: m, reasoningFamily: gpt`, `model: m, reasoningFamily: qwen3`):          `vllmEndpoints[1].reasoningFamily: another endpoint of "m" has "gpt"`,
		withEndpoints(`model: m`, `model: k, loras: [{name: m}]`):                                    `vllmEndpoints[1].loras[0].name: "m" already stands for`,
		withEndpoints(`model: m`, `model: auto`):                                                     `vllmEndpoints[1].model: clients ask for "auto"`,
		endpoints(`{name: a, model: m, backend: {type: llamastack, discoveryLabels: {app: "a,b"}}}`): `vllmEndpoints[0].backend.discoveryLabels`,
		tls(`{name: absent, key: k}`):                                                                `vllmEndpoints[0].backend.tls.caSecretRef: there is no Secret absent`,
		tls(`{name: store, key: pair}`):                                                              `vllmEndpoints[0].backend.tls.caSecretRef: block 2 is of the type "PRIVATE KEY"`,
		tls(`{name: store, key: empty}`):                                                             `vllmEndpoints[0].backend.tls.caSecretRef: holds no certificate`,

		redis(`password_secret_ref: {name: absent, key: password}`): `config.semantic_cache.redis.connection.password_secret_ref: there is no Secret absent`,
		redis(`password_secret_ref: {name: store, key: pass}`):      `config.semantic_cache.redis.connection.password_secret_ref: the Secret store has no key pass`,
		redis(`password_secret_ref: {name: store, key: binary}`):    `config.semantic_cache.redis.connection.password_secret_ref: the value is not UTF-8`,
		redis(`tls: {enabled: true}`):                               `config.semantic_cache.redis.connection.tls: router v0.3.0 would connect in the clear`,
		"service: {api: {}}, " + redis(`password: open`):            `service.api: the API has no authentication`,
		withCache(`backend_type: hybrid`):                           `config.semantic_cache.milvus: must be given`,
		withCache(`qdrant: {host: h}`):                              `config.semantic_cache.qdrant: must be given with that backend_type and with no other, and backend_type is memory`,
		withCache(`hnsw: {use_hnsw: true}`):                         `config.semantic_cache.hnsw: the file of router v0.3.0 has no such setting`,

		`config: {prompt_guard: {model_id: models/mine}}`:                           `config.prompt_guard.model_id: router v0.3.0 cannot download "models/mine"`,
		`config: {embedding_models: {mmbert_model_path: models/all-MiniLM-L12-v2}}`: `config.embedding_models.mmbert_model_path: models/all-MiniLM-L12-v2 is a BERT model`,
		`config: {bert_model: {use_cpu: true}, embedding_models: {use_cpu: false}}`: `config.bert_model: its threshold or use_cpu differs`,
		`config: {prompt_guard: {enabled: false}, routing: {signals: {jailbreak: [{name: j, method: contrastive}]}, decisions: [{name: d, rules: {type: jailbreak, name: j}}]}}`: `config.prompt_guard.enabled: is false`,
		`config: {api: {batch_classification: {metrics: {duration_buckets: ["10", "9"]}}}}`:                                                                                      `config.api.batch_classification.metrics.duration_buckets[1]: must be greater`,
		`config: {tools: {tools_db_path: /mine.json}}, toolsDb: [{tool: {function: {name: weather}}}]`:                                                                           `config.tools.tools_db_path`,

		`env: [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: hub, key: token}}}]`: `env[0].valueFrom.secretKeyRef: there is no Secret hub`,
		`env: [{name: A, valueFrom: {configMapKeyRef: {name: "a/b", key: k}}}]`:       `env[0].valueFrom.configMapKeyRef: there is no ConfigMap a/b`,
		`env: [{name: A}, {name: A}]`:                  `env[1].name: A is given twice`,
		`env: [{name: CONFIG_FILE}]`:                   `env[0]: the router's file comes from spec.config`,
		`args: [--secure=false, -enable-api]`:          `args[1]: --enable-api follows from spec.service.api`,
		`args: [--secure=maybe]`:                       `args[0]: --secure takes true or false`,
		`serviceAccount: {create: false, name: other}`: `serviceAccount.name: there is no ServiceAccount other`,

		`ingress: {enabled: true, hosts: [{paths: [{servicePort: 8080}]}]}`:                        `ingress.hosts[0].paths[0].servicePort: the Service has no port 8080; prompts go to 8801`,
		`openshift: {routes: {enabled: true, tls: {termination: passthrough, secretName: store}}}`: `openshift.routes.tls.secretName: the Secret store has no key tls.crt`,

		`persistence: {existingClaim: absent}`:                          `persistence.existingClaim: there is no claim absent`,
		`persistence: {existingClaim: once}, replicas: 2`:               `persistence.existingClaim: claim once is ReadWriteOnce, so it cannot serve 2 pods`,
		`persistence: {existingClaim: once, accessMode: ReadWriteMany}`: `persistence.accessMode: claim once is [ReadWriteOnce]`,
		`persistence: {existingClaim: once, size: 2Gi}`:                 `persistence.size: claim once has 1Gi`,
	} {
		plan, err := Draw(router(t, spec), Surroundings{Finder: around})
		require.ErrorContains(t, err, "spec."+want, spec)
		assert.Empty(t, plan.Objects)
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
		idle := draw(t, spec).Idle
		require.Len(t, idle, 1, spec)
		assert.Contains(t, idle[0], want)
	}
	assert.Empty(t, draw(t, withDecision(matching+`modelRefs: [{model: small}]`)).Idle)
}

func TestTextStaysDataInTheRoutersFile(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"\n", "\r", "\t", " ", ": ", "#", "- ", "'", `"`, `\`, "|", ">", "&a", "*a", "<<", "yes", "No", "~", "null", "1e3", "0x1F", "1_0", "2026-01-01",
		"\x00", "\x7f", "\u0085", "\u2028", "\ufeff", "\ufffe", "é", "😀", "${HOME}", "---", "{", "[", "!!", "%", ".inf", "word"}
	for range 500 {
		var text string
		for range 1 + random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		r := router(t, withCache(`backend_type: qdrant, qdrant: {host: h, api_key_secret_ref: {name: store, key: k}}`))
		r.Spec.Config.ReasoningFamilies = map[string]routerv1.ReasoningFamily{text: {Type: "reasoning_effort", Parameter: text}}
		plan, err := Draw(r, Surroundings{Finder: parse(t, secret("store", "k", text))})
		require.NoError(t, err)

		var file struct {
			Providers struct {
				Defaults routerv1.Config
			}
			Global struct{ Stores routerv1.Config }
		}
		require.NoError(t, yaml.Unmarshal([]byte(filesOf(plan)[configFile]), &file), "%q", text)
		require.Equal(t, text, file.Global.Stores.SemanticCache.Qdrant.APIKey)
		require.Equal(t, r.Spec.Config.ReasoningFamilies, file.Providers.Defaults.ReasoningFamilies)
	}
}
