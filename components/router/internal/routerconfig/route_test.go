package routerconfig

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

func decode[T any](t *testing.T, inside string) (value T) {
	t.Helper()
	require.NoError(t, yaml.UnmarshalStrict([]byte("{"+strings.ReplaceAll(inside, "\t", " ")+"}"), &value), inside)
	return value
}

// renderWith translates a spec with the pool "p", unless that is empty, and with the routes "r0", "r1" and so on.
func renderWith(t *testing.T, spec, pool string, routes ...string) (Output, error) {
	t.Helper()
	in := Input{Spec: new(decode[routerv1.SemanticRouterSpec](t, spec))}
	if pool != "" {
		in.Spec.PoolRef = "p"
		in.Sources.Pool = &routerv1.IntelligentPool{Spec: decode[routerv1.IntelligentPoolSpec](t, pool)}
	}
	for i, inside := range routes {
		route := &routerv1.IntelligentRoute{Spec: decode[routerv1.IntelligentRouteSpec](t, inside)}
		route.Name = fmt.Sprint("r", i)
		in.Spec.RouteRefs = append(in.Spec.RouteRefs, routerv1.ObjectName(route.Name))
		in.Sources.Routes = withEntry(in.Sources.Routes, route.Name, route)
	}
	return Render(in)
}

const (
	goSignal = `keywords: [{name: k, operator: OR, keywords: [go]}]`
	onGo     = `name: d, signals: {operator: OR, conditions: [{type: keyword, name: k}]}`
)

func routeWithSignals(signals string) string {
	return `signals: {` + goSignal + `, ` + signals + `}, decisions: [{` + onGo + `, modelRefs: [{model: small}]}]`
}

func routeWithDecision(fields string) string {
	return `signals: {` + goSignal + `}, decisions: [{` + fields + `}]`
}

func routeWithPlugins(plugins string) string {
	return routeWithDecision(onGo + `, modelRefs: [{model: small}], plugins: [` + plugins + `]`)
}

func repeated(count int, item string) string {
	return strings.TrimSuffix(strings.Repeat(item+", ", count), ", ")
}

func TestABrokenRouteIsRefusedWithItsOwnPath(t *testing.T) {
	const regex = `source: {type: regex, pattern: a}`
	const plugin = "spec.decisions[0].plugins[0]."
	for route, want := range map[string]string{
		`signals: {}`: "spec.decisions: must be given",
		`signals: {keywords: [{name: k, operator: OR, keywords: [" "]}]}, decisions: [{` + onGo + `}]`: "spec.signals.keywords[0].keywords[0]: is blank",
		`decisions: [{` + onGo + `}]`: `spec.decisions[0].signals.conditions[0].name: unknown keyword signal "k"; none is defined`,

		routeWithSignals(`domains: [{name: law}, {name: law}]`):                                                            `spec.signals.domains[1].name: "law" is taken`,
		routeWithSignals(`domains: [{name: cooking}]`):                                                                     `spec.signals.domains[0].name: unknown domain "cooking"`,
		routeWithSignals(`factCheckRules: [{name: facts}]`):                                                                "spec.signals.factCheckRules[0].name: must be one of needs_fact_check",
		routeWithSignals(`embeddings: [{name: e, threshold: 1, candidates: [a], queryModality: image}]`):                   "spec.signals.embeddings[0].queryModality: the router sees only",
		routeWithSignals(`contextRules: [{name: c, minTokens: 1.5k, maxTokens: "1499"}]`):                                  "spec.signals.contextRules[0].minTokens: is above",
		routeWithSignals(`structure: [{name: s, feature: {type: sum, ` + regex + `}}]`):                                    "spec.signals.structure[0].feature.type: must be one of",
		routeWithSignals(`structure: [{name: s, feature: {type: exists, ` + regex + `}, predicate: {gt: 1}}]`):             "spec.signals.structure[0].predicate: the feature exists",
		routeWithSignals(`structure: [{name: s, feature: {type: count, source: {type: regex, pattern: (}}}]`):              "spec.signals.structure[0].feature.source.pattern: error parsing",
		routeWithSignals(`conversation: [{name: c, feature: {type: count, source: {type: tool_definition, role: user}}}]`): "spec.signals.conversation[0].feature.source.role:",
		routeWithSignals(`events: [{name: e}]`):                                                                            "spec.signals.events[0].eventTypes: must be given",

		routeWithDecision(onGo + `}, {` + onGo):                                  `spec.decisions[1].name: "d" is taken`,
		routeWithDecision(`name: "a\nb"`):                                        "spec.decisions[0].name: is sent in an HTTP header",
		routeWithDecision(onGo + `, modelRefs: [{model: large}]`):                `spec.decisions[0].modelRefs[0].model: none of the router's spec.vllmEndpoints serves "large"`,
		routeWithDecision(onGo + `, modelRefs: [{model: small, loraName: tax}]`): `spec.decisions[0].modelRefs[0].loraName: unknown adapter "tax"; known: legal`,

		routeWithPlugins(`{type: system_prompt, configuration: {system_promt: a}}`):       plugin + "configuration.system_promt: unknown key",
		routeWithPlugins(`{type: system_prompt, configuration: hello}`):                   plugin + "configuration: must be an object",
		routeWithPlugins(`{type: fast_response}`):                                         plugin + "configuration.message: must be given",
		routeWithPlugins(`{type: tools, configuration: {enabled: true, mode: filtered}}`): plugin + "configuration.mode: filtered needs",
		routeWithPlugins(`{type: rag, configuration: {enabled: true, backend: milvus}}`):  plugin + "configuration.backend_config.collection: must be given",
		routeWithPlugins(`{type: semantic-cache}, {type: response_cache}`):                "spec.decisions[0].plugins[1].type: the decision has",
	} {
		_, err := renderWith(t, oneModel, "", routeWithSignals(""), route)
		var refused SourceErrors
		require.ErrorAs(t, err, &refused, route)
		assert.Len(t, refused, 1, "the healthy route is not blamed")
		assert.ErrorContains(t, err, "IntelligentRoute r1: "+want)
	}
}

func TestEachBrokenOrMissingRouteIsNamed(t *testing.T) {
	_, err := renderWith(t, oneModel, "", `signals: {}`, routeWithSignals(""), `signals: {}`)
	require.EqualError(t, err, "IntelligentRoute r0: spec.decisions: must be given; IntelligentRoute r2: spec.decisions: must be given")
	_, err = renderWith(t, oneModel+`poolRef: p, routeRefs: [lost]`, "")
	require.EqualError(t, err, "IntelligentPool p: does not exist, but spec.poolRef names it; "+
		"IntelligentRoute lost: does not exist, but spec.routeRefs[0] names it")
	_, err = renderWith(t, withRouting(`decisions: [{name: r0/d, rules: {operator: AND}}]`), "", routeWithSignals(""))
	require.ErrorContains(t, err, `IntelligentRoute r0: spec.decisions[0].name: the router's own spec.config has the name "r0/d" too`)
}

func TestRoutesShareOnlyTheLabelsOfAClassifier(t *testing.T) {
	const route = `signals: {domains: [{name: law}], contextRules: [{name: long, minTokens: 1K, maxTokens: 1M}]}, decisions: [
		{name: d, signals: {operator: AND, conditions: [{type: domain, name: law}, {type: context, name: long}]}, modelRefs: [{model: small}]}]`
	out, err := renderWith(t, withRouting(`decisions: [{name: d, rules: {type: domain, name: math}}]`), "", route, route)
	require.NoError(t, err)
	names := func(path string) (all []string) {
		var items []struct{ Name string }
		require.NoError(t, json.Unmarshal(toJSON(valueAt(t, out, path)), &items))
		for _, item := range items {
			all = append(all, item.Name)
		}
		return all
	}
	assert.Equal(t, []string{"d", "r0/d", "r1/d"}, names("routing.decisions"))
	assert.Equal(t, []string{"r0/long", "r1/long"}, names("routing.signals.context"))
	assert.Equal(t, []string{"law", "math"}, names("routing.signals.domains"))
	assert.True(t, out.LoadsModels)
}

func TestWhatDoesNothingInARouteIsNamed(t *testing.T) {
	for route, want := range map[string]string{
		routeWithSignals(`domains: [{name: law}]`):                                                             "spec.signals.domains[0]: no decision names it",
		routeWithDecision(onGo + `, modelRefs: [{model: small, useReasoning: true}]`):                          "spec.decisions[0].modelRefs[0].useReasoning: neither",
		routeWithPlugins(`{type: context_compression}`):                                                        "spec.decisions[0].plugins[0]: router v0.3.0 has no plugin",
		routeWithPlugins(`{type: memory, configuration: {enabled: true}}`):                                     "spec.decisions[0].plugins[0]: it needs a store",
		routeWithPlugins(`{type: tools}`):                                                                      "spec.decisions[0].plugins[0]: it is off unless",
		routeWithPlugins(`{type: response_cache, configuration: {enabled: false, mode: exact_then_semantic}}`): "spec.decisions[0].plugins[0].configuration.mode: router v0.3.0",
		routeWithPlugins(`{type: response_cache, configuration: {enabled: true}}`):                             "spec.decisions[0].plugins: the router's cache is off",
	} {
		out, err := renderWith(t, oneModel, "", route)
		require.NoError(t, err, route)
		require.Len(t, out.IdleBySource[routeSource("r0")], 1, route)
		assert.Contains(t, out.IdleBySource[routeSource("r0")][0], want)
		assert.Contains(t, strings.Join(out.IdleSettings, "\n"), "IntelligentRoute r0: "+want)
		assert.False(t, out.LoadsModels, route)
	}
}

func TestAPluginsKeyKeepsTheFileOutOfAConfigMap(t *testing.T) {
	out, err := renderWith(t, oneModel, "",
		routeWithPlugins(`{type: rag, configuration: {enabled: true, backend: openai, backend_config: {vector_store_id: v, api_key: k}}}`))
	require.NoError(t, err)
	assert.True(t, out.HasPluginKey)
	assert.True(t, mustRender(t, withPlugin(`{type: header_mutation, configuration: {update: [{name: Authorization, value: k}]}}`)).HasPluginKey)
	assert.False(t, mustRender(t, withPlugin(`{type: request_params, configuration: {max_tokens_limit: 9}}`)).HasPluginKey)
}

func TestTheLimitsCoverRoutes(t *testing.T) {
	_, err := renderWith(t, oneModel, "", routeWithPlugins(`{type: memory, configuration: `+strings.Repeat("[", 70)+strings.Repeat("]", 70)+`}`))
	require.ErrorContains(t, err, "IntelligentRoute r0: spec.decisions[0].plugins[0].configuration: is nested more than")

	// A small route can stand for many values, since each condition repeats the keywords of a signal with AND.
	expanding := func(decisions int) string {
		return `signals: {keywords: [{name: k, operator: AND, keywords: [` + repeated(100, "a") + `]}]}, decisions: [` +
			repeated(decisions, `{signals: {conditions: [`+repeated(50, `{type: keyword, name: k}`)+`]}}`) + `]`
	}
	_, err = renderWith(t, oneModel, "", expanding(5))
	require.ErrorContains(t, err, "IntelligentRoute r0: spec.signals.keywords: the keywords under the operator AND")
	_, err = renderWith(t, oneModel, "", expanding(2), expanding(3))
	require.ErrorContains(t, err, "spec.routeRefs: the spec, its pool and its routes pass their limit of 60000 values together, and the largest route, r1,")
}

func TestAPoolFillsInWhatTheSpecLeavesOpen(t *testing.T) {
	const endpoints = `vllmEndpoints: [{name: a, model: large, reasoningFamily: gpt}, {name: b, model: small}], `
	const pool = `defaultModel: small, models: [{name: large, reasoningFamily: qwen3}, {name: spare},
		{name: small, reasoningFamily: qwen3, loras: [{name: tax}], pricing: {inputTokenPrice: 0.0000007, cacheWriteTokenPrice: 1}}]`
	out, err := renderWith(t, endpoints, pool, routeWithDecision(onGo+`, modelRefs: [{model: small, loraName: tax}]`))
	require.NoError(t, err)
	assert.Equal(t, "small", valueAt(t, out, "providers.defaults.default_model"))
	assert.Equal(t, decode[map[string]any](t, `models: [{name: large, reasoning_family: gpt},
		{name: small, reasoning_family: qwen3, pricing: {prompt_per_1m: 0.7, cached_input_per_1m: 0, completion_per_1m: 0}}]`)["models"],
		valueAt(t, out, "providers.models"))
	assert.Equal(t, []string{"tax"}, out.Targets[1].Adapters)
	assert.Equal(t, []string{
		`spec.models[1]: none of the router's spec.vllmEndpoints serves "spare"`,
		"spec.models[0].reasoningFamily: the endpoints' own family, gpt, takes its place",
		"spec.models[2].pricing.cacheWriteTokenPrice: router v0.3.0 does not read it",
	}, out.IdleBySource[poolSource("p")])

	out, err = renderWith(t, endpoints, strings.Replace(pool, "defaultModel: small", "defaultModel: tax", 1))
	require.NoError(t, err)
	assert.Equal(t, "tax", valueAt(t, out, "providers.defaults.default_model"))

	out, err = renderWith(t, endpoints+`config: {default_model: large}`, pool)
	require.NoError(t, err)
	assert.Equal(t, "large", valueAt(t, out, "providers.defaults.default_model"))
	assert.Contains(t, out.IdleSettings, "IntelligentPool p: spec.defaultModel: the router's own spec.config.default_model takes its place")
}

func TestABrokenPoolIsRefusedWithItsOwnPath(t *testing.T) {
	for pool, want := range map[string]string{
		`defaultModel: other, models: [{name: small}]`:                                    `spec.defaultModel: unknown model "other"`,
		`defaultModel: other, models: [{name: other}]`:                                    `spec.defaultModel: none of the router's spec.vllmEndpoints serves "other"`,
		`defaultModel: small, models: [{name: small}, {name: small}]`:                     `spec.models[1].name: "small" is taken`,
		`defaultModel: small, models: [{name: small, reasoningFamily: odd}]`:              `spec.models[0].reasoningFamily: unknown family "odd"`,
		`defaultModel: small, models: [{name: small, loras: [{name: auto}]}]`:             "spec.models[0].loras[0].name: clients ask for",
		`defaultModel: small, models: [{name: small, loras: [{name: "a\nb"}]}]`:           "spec.models[0].loras[0].name: is sent in an HTTP header",
		`defaultModel: small, models: [{name: small, pricing: {inputTokenPrice: 1e308}}]`: "spec.models[0].pricing: has a price",
	} {
		_, err := renderWith(t, oneModel, pool)
		assert.ErrorContains(t, err, "IntelligentPool p: "+want)
	}
}

func TestAKeywordMatchesWholeWords(t *testing.T) {
	for _, c := range []struct{ keyword, hit, miss string }{
		{"go", "let go.", "gopher"},
		{"c++", "c++ code", "abc++"},
		{".net", "use .net", ".network"},
		{"café", "a café, please", "cafés"},
		{"привет", "привет", "приветствие"},
		{"代码", "写代码吧", "代"},
		{"コード", "このコードは", "コー"},
	} {
		pattern := regexp.MustCompile(keywordPattern(c.keyword))
		assert.Regexp(t, pattern, c.hit)
		assert.NotRegexp(t, pattern, c.miss)
	}
}

func TestTheSpecsOwnRulesAreRepairedOrNamedAsIdle(t *testing.T) {
	out := mustRender(t, withRouting(`signals: {keywords: [{name: a, operator: OR, keywords: [go]}, {name: b, operator: OR, keywords: [go, c++]},
		{name: c, operator: OR, keywords: [c++], fuzzy_match: true}]},
		decisions: [{name: d, rules: {type: keyword, name: a}, plugins: [{type: system_prompt, configuration: {promt: a}}, {type: response_cache, configuration: {}}]}]`))
	assert.Equal(t, decode[map[string]any](t, `keywords: [{name: a, operator: OR, keywords: [go]},
		{name: b, operator: OR, method: regex, keywords: ['\bgo\b', '\bc\+\+']}, {name: c, operator: OR, keywords: [c++], fuzzy_match: true}]`),
		valueAt(t, out, "routing.signals"))
	assert.Contains(t, string(out.Config), "type: semantic-cache")
	require.Len(t, out.IdleSettings, 2)
	assert.Contains(t, out.IdleSettings[0], "spec.config.routing.decisions[0].plugins[0].configuration.promt: unknown key")
	assert.Contains(t, out.IdleSettings[1], "spec.config.routing.signals.keywords[2].keywords[0]: with fuzzy_match")
}
