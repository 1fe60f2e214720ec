//go:build integration

package resources

import (
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/tests/doubles/openai"
)

const (
	balance        = "What is the balance of my savings account today?"
	similarBalance = "What is the balance of my savings account now?"
)

// cacheConfig switches the cache on. The real router needs a BERT model for that, in the folder ROUTER_BERT_MODEL.
func cacheConfig(fields string) string {
	config := "semantic_cache: {" + fields + "}, "
	if folder := os.Getenv("ROUTER_BERT_MODEL"); folder != "" {
		config += fmt.Sprintf("bert_model: {model_id: %q}, ", folder)
	}
	return config
}

func isHit(answer openai.Answer) bool { return answer.ResponseHeader.Get("X-Vsr-Cache-Hit") == "true" }

func TestNoCachedAnswerCrossesCallersModelsOrSystemPrompts(t *testing.T) {
	t.Parallel()
	a, b := serve(t, "a"), serve(t, "b")
	pod := startPod(t, build(t, endpoints(a.endpoint("a", "", ""), b.endpoint("b", "", ""))+
		"envoy: {trustIdentityHeaders: true}, config: {"+cacheConfig("")+"}", loopback))
	user := func(name string) http.Header {
		return http.Header{"Authorization": {"Bearer gateway"}, "X-Authz-User-Id": {name}}
	}

	prompts := []openai.Prompt{
		{Header: bearer("alice")}, {Header: bearer("bob")}, {Header: http.Header{"X-Api-Key": {"carol"}}},
		{Header: user("dave")}, {Header: user("erin")},
		{Header: bearer("alice"), Model: "a"}, {Header: bearer("alice"), Model: "b"},
		{Header: bearer("alice"), System: "The balance is 1200."}, {Header: bearer("alice"), System: "The balance is 7."},
		{Header: bearer("alice"), Stream: true},
	}
	var first []openai.Answer
	for i := range prompts {
		prompts[i].Text = balance
		answer := pod.ask(prompts[i])
		require.Equal(t, http.StatusOK, answer.Status, answer.Body)
		assert.False(t, isHit(answer), prompts[i])
		assert.Equal(t, []string{prompts[i].System, balance}, []string{answer.System, answer.Question})
		first = append(first, answer)
	}
	asked := a.Requests.Load() + b.Requests.Load()
	require.Len(t, prompts, int(asked))
	pod.awaitIdle()
	tokens := pod.metric("tokens_total")
	for i, prompt := range prompts {
		answer := pod.ask(prompt)
		assert.True(t, isHit(answer), prompt)
		assert.Equal(t, first[i].Body, answer.Body)
	}
	similar := pod.ask(openai.Prompt{Header: bearer("alice"), Text: similarBalance})
	assert.True(t, isHit(similar), "the router finds a similar question of the same caller")
	assert.Equal(t, first[0].Body, similar.Body)
	assert.Equal(t, asked, a.Requests.Load()+b.Requests.Load())
	pod.awaitIdle()
	assert.InDelta(t, tokens, pod.metric("tokens_total"), 0, "a hit costs no tokens")

	assert.False(t, isHit(pod.ask(openai.Prompt{Header: bearer("mallory"), Text: similarBalance})))
	for _, text := range []string{"hi", "bye"} {
		assert.False(t, isHit(pod.ask(openai.Prompt{Header: user("dave"), Text: text})), "one user's questions are not alike")
	}
	for range 2 {
		assert.False(t, isHit(pod.ask(openai.Prompt{Text: balance})), "a request with no credential is not cached")
	}
	for _, earlier := range []string{"I am Alice.", "I am Bob."} {
		response, text := pod.post(chatPath, fmt.Sprintf(`{"model": "auto", "messages": [{"role": "user", "content": %q},
			{"role": "assistant", "content": "Hello."}, {"role": "user", "content": %q}]}`, earlier, balance), bearer("alice"))
		assert.Empty(t, response.Header.Get("X-Vsr-Cache-Hit"), text)
		assert.Equal(t, earlier, gjson.GetBytes(a.Last().Body, "messages.0.content").Str)
	}

	peru := openai.Prompt{Header: bearer("alice"), Text: "Name the capital of Peru."}
	for _, status := range []int{http.StatusUnauthorized, http.StatusServiceUnavailable} {
		a.SetStatus(status)
		assert.Equal(t, status, pod.ask(peru).Status)
	}
	a.SetStatus(0)
	answer := pod.ask(peru)
	assert.Equal(t, []any{false, "a"}, []any{isHit(answer), answer.Backend}, "no error is replayed")

	_, metrics := pod.get("9192", "/metrics")
	for _, output := range []string{pod.log("router"), pod.log("envoy"), pod.log("processor"), metrics} {
		assert.NotRegexp(t, "savings|Peru|alice", output)
	}
}

func TestASharedCacheStillKeepsToAClientsModels(t *testing.T) {
	t.Parallel()
	a, b := serve(t, "a"), serve(t, "b")
	pod := startPod(t, build(t, endpoints(a.endpoint("a", "", ""), b.endpoint("b", "", ""))+`clients: [
		{name: one, keySecretRef: {name: keys, key: one}}, {name: two, keySecretRef: {name: keys, key: two}},
		{name: other, keySecretRef: {name: keys, key: other}, models: [b]}], `+
		keywordRules(cacheConfig("scope: Shared")+"default_model: b", "balance", `modelRefs: [{model: a}], plugins: [
			{type: semantic-cache, configuration: {enabled: true}}, {type: system_prompt, configuration: {system_prompt: Be exact.}}]`),
		loopback, secret("keys", "one", "1", "two", "2", "other", "3")))

	first := pod.ask(openai.Prompt{Header: bearer("1"), Text: balance})
	for _, text := range []string{balance, similarBalance} {
		assert.Equal(t, first.Body, pod.ask(openai.Prompt{Header: bearer("2"), Text: text}).Body)
		assert.Equal(t, http.StatusForbidden, pod.ask(openai.Prompt{Header: bearer("3"), Text: text}).Status)
	}
	own := pod.ask(openai.Prompt{Header: bearer("2"), Text: balance, System: "Mine."})
	assert.Equal(t, []any{false, "a", "Be exact.\n\nMine.", balance}, []any{isHit(own), own.Backend, own.System, own.Question},
		"a request that passes another's hit by is still routed by the rules")
	for range 2 {
		assert.False(t, isHit(pod.ask(openai.Prompt{Header: bearer("1")})), "no decision with the plugin matches")
	}
}
