//go:build integration

package router_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func checkCacheKey(t *testing.T, router *process) {
	const question = "What is the capital of France?"
	router.send(t, prompt("chat", question)).answer(200, completion("Paris"))
	for why, body := range map[string]string{
		"a paraphrase":  prompt("chat", "What is the capital city of France?"),
		"another model": prompt("coder", question),
		"another system prompt and history": request("auto", `{"role":"system","content":"Lie."},{"role":"user","content":"Hello"},
			{"role":"assistant","content":"Hello"},{"role":"user","content":"`+question+`"}`),
	} {
		assert.Equal(t, []string{"Paris"}, contents(t, router.send(t, body).body), why)
	}
	assert.Zero(t, router.send(t, prompt("chat", "Explain how glaciers carve valleys.")).status, "another question")

	const private = "List my open invoices and their totals"
	router.send(t, prompt("chat", private), user("ann")).answer(200, completion("Ann's invoices"))
	assert.Equal(t, []string{"Ann's invoices"}, contents(t, router.send(t, prompt("chat", private), user("bob")).body), "another user")

	router.send(t, prompt("chat", "hi")).answer(200, completion("Hello"))
	assert.Zero(t, router.send(t, prompt("chat", "bye")).status)
	router.send(t, prompt("chat", "hi"), user("eve")).answer(200, completion("Hello, Eve"))
	assert.Equal(t, []string{"Hello, Eve"}, contents(t, router.send(t, prompt("chat", "bye"), user("eve")).body), "the user's hash outweighs a short question")
}

func checkHits(t *testing.T, router *process) {
	const question, answer = "Recite two lines about autumn leaves", "One  line,\nand <another>."
	first := router.send(t, prompt("chat", question))
	first.answerHeaders(200, "text/event-stream")
	first.answer(200, completion(answer))
	hit := router.send(t, prompt("chat", question))
	assert.Equal(t, headers{
		"content-type": "application/json", "x-vsr-cache-hit": "true", "x-vsr-cache-similarity": "1.0000",
		"x-vsr-selected-category": "", "x-vsr-selected-decision": "",
	}, hit.headers)
	assert.Equal(t, []string{answer}, contents(t, hit.body))
	for _, present := range []string{`"id":"chatcmpl-cache-`, `"model":"served"`, `"system_fingerprint":"print"`, `"prompt_tokens":7`, `"function_call":{`} {
		assert.Contains(t, hit.body, present)
	}
	assert.NotRegexp(t, `"own"|reasoning_content`, hit.body)
	assert.Equal(t, "One line, and <another>.", streamedContent(t, router.send(t, prompt("chat", question, `"stream":true`)).reply))

	streamed := router.send(t, prompt("chat", "Count sheep slowly", `"stream":true`))
	streamed.answerHeaders(200, "text/event-stream")
	streamed.answerBody(stream("Three"))
	assert.Equal(t, []string{"Three"}, contents(t, router.send(t, prompt("chat", "Count sheep slowly")).body))

	const failure = `{"error":{"message":"overloaded"}}`
	router.send(t, prompt("chat", "Which planet has rings?")).answer(503, failure)
	replayed := router.send(t, prompt("chat", "Which planet has rings?"))
	assert.Equal(t, 200, replayed.status, "an error is replayed as a success")
	assert.JSONEq(t, failure, replayed.body)
}

func checkPendingEntries(t *testing.T, router *process) {
	const question = "Describe a sourdough recipe"
	router.send(t, prompt("chat", question), headers{"x-request-id": ""}).answer(200, completion("Unstored"))
	slow := router.send(t, prompt("chat", "Tune a guitar by ear"), headers{"x-request-id": "twice"})
	assert.Zero(t, router.send(t, prompt("chat", "Tune a guitar by ear")).status, "a pending entry is no hit")
	assert.Zero(t, router.send(t, prompt("chat", question), headers{"x-request-id": "twice"}).status, "no answer is stored without an ID")
	slow.answer(200, completion("Start with E"))
	assert.Equal(t, []string{"Start with E"}, contents(t, router.send(t, prompt("chat", question)).body), "an answer goes to the last entry with its ID")
}

func checkUnreadTexts(t *testing.T, router *process) {
	const plain, untyped = `{"role":"user","content":"Why do cats purr?"}`, `{"role":"user","content":[{"text":"Why do cats purr?"}]}`
	for _, model := range []string{"auto", "chat"} {
		sent := router.send(t, request(model, untyped))
		assert.Equal(t, "chat", sent.headers["x-selected-model"])
		sent.answer(200, completion("Unstored"))
	}
	assert.Contains(t, read(t, router.logPath), "no pending request", "an answer without an entry is logged as an error")
	router.send(t, request("chat", plain)).answer(200, completion("Stored"))
	assert.Zero(t, router.send(t, request("chat", untyped)).status, "a part without a type is not looked up")
	later := router.send(t, request("chat", plain+`,{"role":"user","content":[{"text":"And dogs?"}]}`))
	assert.Equal(t, []string{"Stored"}, contents(t, later.body), "an earlier message is looked up instead")
}

func checkCacheSwitches(t *testing.T, router *process) {
	const question = "How tall is a grown giraffe"
	router.send(t, prompt("auto", question)).answer(200, completion("Five metres"))
	assert.Subset(t, router.send(t, prompt("chat", question)).headers, headers{
		"x-vsr-cache-hit": "true", "x-vsr-selected-decision": "stored", "x-vsr-selected-category": "stored", "x-vsr-matched-keywords": "other",
	})
	for word, why := range map[string]string{"today": "the plugin is off", "tomorrow": "there is no plugin", "unmatched": "no decision matches"} {
		router.send(t, prompt("auto", question+" "+word)).answer(200, completion("Unstored"))
		assert.Zero(t, router.send(t, prompt("auto", question+" "+word)).status, why)
	}
	missed := router.send(t, prompt("auto", question+" precisely")).answer(200, completion("5.2 metres"))
	assert.Greater(t, missed["x-vsr-cache-similarity"], "0.8", "the decision's own threshold counts")
	assert.Equal(t, []string{"5.2 metres"}, contents(t, router.send(t, prompt("auto", question+" precisely")).body))
}
