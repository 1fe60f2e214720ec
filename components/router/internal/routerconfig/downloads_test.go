package routerconfig

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheModelsThatTheRouterLoads(t *testing.T) {
	for spec, want := range map[string][]string{
		`config: {prompt_guard: {}}`:              nil,
		`config: {bert_model: {model_id: /mine}}`: nil,
		withDecision(`rules: {operator: AND}, plugins: [{type: hallucination, configuration: {}}]`): nil,
		withCache(``): {"llm-semantic-router/mmbert-embed-32k-2d-matryoshka"},
		`config: {bert_model: {model_id: models/bert-light}}`:            {"sentence-transformers/all-MiniLM-L12-v2"},
		withDecision(`rules: {type: domain, name: law}`):                 {"llm-semantic-router/mmbert32k-intent-classifier-merged"},
		withRouting(`signals: {fact_check: [{name: needs_fact_check}]}`): {"llm-semantic-router/mmbert32k-factcheck-classifier-merged"},
		withDecision(`rules: {operator: AND}, plugins: [{type: hallucination, configuration: {enabled: true}}]`): {
			"KRLabsOrg/lettucedect-base-modernbert-en-v1", "tasksource/ModernBERT-base-nli",
		},
	} {
		var got []string
		for _, model := range mustRender(t, spec).Downloads {
			got = append(got, model.Repository)
		}
		assert.Equal(t, want, got, spec)
	}
}

func TestAPinTakesEffectOrIsNamed(t *testing.T) {
	const miniLM = "sentence-transformers/all-MiniLM-L12-v2"
	pinned := func(names ...string) string {
		spec := withCache(`embedding_model: bert`) + `, persistence: {models: [`
		for _, name := range names {
			spec += `{name: ` + name + `, revision: 3f2a9c1}, `
		}
		return spec + `]}`
	}
	out := mustRender(t, pinned("sentence-transformers/all-minilm-l12-v2", "Qwen/Qwen3-Embedding-0.6B"))
	assert.Equal(t, []Download{{Folder: "mom-embedding-light", Repository: miniLM, Revision: "3f2a9c1"}}, out.Downloads)
	assert.Contains(t, out.IdleSettings, "spec.persistence.models[1]: the router does not load Qwen/Qwen3-Embedding-0.6B; it downloads "+miniLM)

	_, err := render(t, pinned("org/model"))
	require.EqualError(t, err, `spec.persistence.models[0].name: router v0.3.0 knows no model "org/model"; it downloads `+miniLM)
	_, err = render(t, pinned(miniLM, "sentence-transformers/all-minilm-l12-v2"))
	require.ErrorContains(t, err, "spec.persistence.models[1].name: sentence-transformers/all-minilm-l12-v2 is pinned twice")
}
