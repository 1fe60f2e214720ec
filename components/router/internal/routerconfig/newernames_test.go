package routerconfig

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func withPlugin(plugin string) string {
	return `config: {response_cache: {}, decisions: [{name: d, rules: {operator: AND}, plugins: [` + plugin + `]}]}`
}

func TestANewerNameGivesTheSameFile(t *testing.T) {
	const store = `{backend_type: redis, redis: {connection: {host: h, password_secret_ref: {name: store, key: k}}}}`
	for newer, older := range map[string]string{
		`config: {response_cache: ` + store + `}`:                       `config: {semantic_cache: ` + store + `}`,
		`config: {prompt_guard: {variant: candle}}`:                     `config: {prompt_guard: {use_mmbert_32k: false}}`,
		`config: {prompt_guard: {variant: mmbert32k, model_id: /mine}}`: `config: {prompt_guard: {use_mmbert_32k: true, model_id: /mine}}`,
		withPlugin(`{type: response_cache, configuration: {enabled: true, mode: semantic, ttl_seconds: 9, semantic: {similarity_threshold: 0.9}}}`): withPlugin(
			`{type: semantic-cache, configuration: {enabled: true, ttl_seconds: 9, similarity_threshold: 0.9}}`),
	} {
		assert.Equal(t, mustRender(t, older), mustRender(t, newer), newer)
	}
}

func TestAMessageHasTheNameThatTheSpecGave(t *testing.T) {
	for spec, want := range map[string]string{
		`config: {response_cache: {}, semantic_cache: {}}`:                "spec.config.response_cache: is another name for spec.config.semantic_cache",
		`config: {response_cache: {hnsw: {}}}`:                            "spec.config.response_cache.hnsw: ",
		`config: {response_cache: {backend_type: redis}}`:                 "spec.config.response_cache.redis: must be given",
		`config: {prompt_guard: {variant: candle, use_mmbert_32k: true}}`: "spec.config.prompt_guard.variant: candle contradicts",
	} {
		_, err := render(t, spec)
		require.ErrorContains(t, err, want)
	}
	assert.Contains(t, mustRender(t, withPlugin(``)).IdleSettings[0], "spec.config.response_cache: once there are decisions")
}

func TestAKeyThatTheRouterNeverReadsIsNamed(t *testing.T) {
	idle := mustRender(t, `service: {api: {}}, config: {embedding_models: {embedding_config: {target_layer: 6}},
		api: {batch_classification: {metrics: {high_resolution_timing: true, detailed_goroutine_tracking: true}}}}`).IdleSettings
	for _, key := range []string{"embedding_config.target_layer", "metrics.high_resolution_timing", "metrics.detailed_goroutine_tracking"} {
		assert.Contains(t, strings.Join(idle, "; "), key+": router v0.3.0 does not read it")
	}
}

func TestTheModeExactKeepsSimilarQuestionsFromTheCache(t *testing.T) {
	out := mustRender(t, withPlugin(`{type: response_cache, configuration: {enabled: true, mode: exact, scope: team}}`))
	assert.True(t, out.Rules.Decisions["d"].Caches)
	assert.NotContains(t, string(out.Config), "semantic-cache")
	assert.Contains(t, out.IdleSettings, "spec.config.decisions[0].plugins[0].configuration.scope: router v0.3.0 does not read it")
}
