package resources

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

func nestedRules(depth int) string {
	return `config: {routing: {signals: {keywords: [{name: k, operator: OR, keywords: [a]}]}, decisions: [{name: d, rules: ` +
		strings.Repeat(`{operator: OR, conditions: [`, depth) + `{type: keyword, name: k}` + strings.Repeat(`]}`, depth) + `}]}}`
}

func manyAdapters(backends int, prefix string) string {
	adapters := strings.ReplaceAll(numbered(50, `{name: `+prefix+`-@-#}`), "@", "#")
	return `vllmEndpoints: [` + numbered(backends, `{name: b#, model: m#, loras: [`+adapters+`], backend: {type: service, service: {name: b#, port: 80}}}`) + `]`
}

func TestWhatIsPastALimitIsRefusedByName(t *testing.T) {
	build(t, nestedRules(29))
	build(t, manyAdapters(64, "adapter"))
	keywords := func(list, more string) string {
		return `config: {routing: {signals: {keywords: [{name: k, operator: OR, keywords: [` + list + `]` + more + `}]}}}`
	}
	deep := strings.Repeat("{a: ", 70) + "1" + strings.Repeat("}", 70)
	for want, spec := range map[string]string{
		"spec.config.routing.decisions[0].rules: is nested more than 64 levels": nestedRules(30),
		"spec.toolsDb[0].tool.function.parameters: is nested more than":         `toolsDb: [{tool: {function: {name: f, parameters: {properties: ` + deep + `}}}}]`,
		"spec.config.decisions[0].plugins[0]: is nested more than":              `config: {decisions: [{name: d, rules: {operator: AND}, plugins: [` + deep + `]}]}`,
		"limit of 60000 values":                     keywords(numbered(60_000, "a#"), ""),
		"the limit for an expression is 8192":       keywords(strings.Repeat("a", 9000), ", method: regex"),
		"the files in chat-config would take 1":     keywords(strings.Repeat("a", 1<<20), ""),
		"spec.clients: the files in chat-processor": manyAdapters(3, "adapter") + `, clients: [` + numbered(256, `{name: c#, models: [`+strings.Repeat("adapter-0-0, ", 256)+`]}`) + `]`,
		"spec: the Deployment chat would take":      `args: [` + strings.Repeat("a", 600<<10) + `]`,
		"spec.env: has 257 variables":               `env: [` + numbered(257, "{name: V#}") + `]`,
		"spec.podLabels[app.kubernetes.io/name]":    `podLabels: {app.kubernetes.io/name: kingpost}`,
		"spec.podLabels: Invalid value":             `podLabels: {team: "two words"}`,
		"spec.networkPolicy.from[0]: give either":   `networkPolicy: {from: [{}]}`,
	} {
		_, err := Build(newRouter(t, spec), Inputs{Finder: lookuptest.Objects{}})
		assert.ErrorContains(t, err, want)
	}
}
