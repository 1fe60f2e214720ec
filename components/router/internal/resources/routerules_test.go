//go:build integration

package resources

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/tests/doubles/openai"
)

// Both teams call their signal "words" and their decision "main". The route with the lower priority comes first.
const teamRoutes = `
{apiVersion: vllm.ai/v1alpha1, kind: IntelligentPool, metadata: {name: fleet}, spec: {defaultModel: plain, models: [
	{name: plain}, {name: coder, loras: [{name: sql}], pricing: {inputTokenPrice: 0.0000002}}]}}
---
{apiVersion: vllm.ai/v1alpha1, kind: IntelligentRoute, metadata: {name: code}, spec: {
	signals: {keywords: [{name: words, operator: OR, keywords: [c++, python, привет]}, {name: query, operator: AND, keywords: [SELECT, FROM], caseSensitive: true}]},
	decisions: [
		{name: main, priority: 10, signals: {operator: OR, conditions: [{type: keyword, name: words}]}, modelRefs: [{model: coder}]},
		{name: both, priority: 20, signals: {operator: AND, conditions: [{type: keyword, name: words}, {type: keyword, name: query}]},
			modelRefs: [{model: coder, loraName: sql}]}]}}
---
{apiVersion: vllm.ai/v1alpha1, kind: IntelligentRoute, metadata: {name: legal}, spec: {
	signals: {keywords: [{name: words, operator: OR, keywords: [licence]}]},
	decisions: [{name: main, priority: 90, signals: {operator: OR, conditions: [{type: keyword, name: words}]}, modelRefs: [{model: lawyer}]}]}}`

func TestTheRouteWithTheHighestPriorityDecidesAPrompt(t *testing.T) {
	t.Parallel()
	var entries []string
	for _, model := range []string{"coder", "lawyer", "own", "plain"} {
		entries = append(entries, serve(t, model).endpoint(model, "", ""))
	}
	r := newRouter(t, endpoints(entries...)+`poolRef: fleet, routeRefs: [code, legal], config: {routing: {
		signals: {keywords: [{name: words, operator: OR, keywords: ["c#"]}]},
		decisions: [{name: main, priority: 50, rules: {type: keyword, name: words}, modelRefs: [{model: own}]}]}}`)
	objects := parse(t, strings.Join([]string{teamRoutes, loopback}, "\n---\n"))
	plan, err := Build(r, Inputs{Finder: objects, Sources: FindSources(r, objects)})
	require.NoError(t, err)
	pod := startPod(t, plan)

	for prompt, model := range map[string]string{
		"hello":                         "plain",
		"some C++ code":                 "coder",
		"ну, Привет!":                   "coder",
		"pythonic приветствие":          "plain",
		"the licence of python":         "lawyer",
		"python or c# here":             "own",
		"the licence of c#":             "lawyer",
		"python: SELECT one FROM table": "sql",
		"python: SELECT one from table": "coder",
	} {
		assert.Equal(t, model, pod.ask(openai.Prompt{Text: prompt}).Model, prompt)
	}
}
