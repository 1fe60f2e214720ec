//go:build integration

package router_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// prompt returns a request with one user message. Each of the fields is a piece of JSON, such as `"seed":1`.
func prompt(model, text string, fields ...string) string {
	return request(model, fmt.Sprintf(`{"role":"user","content":%q}`, text), fields...)
}

func request(model, messages string, fields ...string) string {
	return "{" + strings.Join(append(fields, fmt.Sprintf(`"model":%q,"messages":[%s]`, model, messages)), ",") + "}"
}

func completion(content string) string {
	return fmt.Sprintf(`{"id":"first","object":"chat.completion","created":1,"model":"served","system_fingerprint":"print","own":1,
		"choices":[{"index":0,"finish_reason":"stop","message":{"role":"assistant","content":%q,"reasoning_content":"Hm."}}],
		"usage":{"prompt_tokens":7,"completion_tokens":3,"total_tokens":10}}`, content)
}

func stream(content string) string {
	const start = `data: {"id":"first","object":"chat.completion.chunk","created":1,"model":"served",`
	return start + fmt.Sprintf(`"choices":[{"index":0,"delta":{"content":%q},"finish_reason":"stop"}]}`, content) + "\n\n" +
		start + `"choices":[],"usage":{"prompt_tokens":7,"completion_tokens":3,"total_tokens":10}}` + "\n\ndata: [DONE]\n\n"
}

// contents returns the text of each choice in a completion.
func contents(t *testing.T, body string) (texts []string) {
	var answer struct {
		Choices []struct{ Message struct{ Content string } }
	}
	require.NoError(t, json.Unmarshal([]byte(body), &answer), "the router gave no answer")
	for _, choice := range answer.Choices {
		texts = append(texts, choice.Message.Content)
	}
	return texts
}

// streamedContent returns the text of a stream with which the router has answered by itself.
func streamedContent(t *testing.T, r reply) (text string) {
	require.Equal(t, "text/event-stream", r.headers["content-type"])
	events, ended := strings.CutSuffix(r.body, "\n\ndata: [DONE]\n\n")
	require.True(t, ended, r.body)
	for event := range strings.SplitSeq(events, "\n\n") {
		var chunk struct {
			Choices []struct{ Delta struct{ Content string } }
		}
		require.NoError(t, json.Unmarshal([]byte(strings.TrimPrefix(event, "data: ")), &chunk))
		text += chunk.Choices[0].Delta.Content
	}
	return text
}
