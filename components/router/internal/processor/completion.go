package processor

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/components/router/internal/processor/requestbody"
	"kingpost.io/kingpost/components/router/internal/processor/tokens"
)

// completionFor returns the chat completion that the router is shown in place of an answer.
func completionFor(model, content string, usage tokens.Usage) []byte {
	const format = `{"id":"chatcmpl-0","object":"chat.completion","model":%s,` +
		`"choices":[{"index":0,"finish_reason":"stop","message":{"role":"assistant","content":%s}}],` +
		`"usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d,"prompt_tokens_details":{"cached_tokens":%d}}}`
	return fmt.Appendf(nil, format, requestbody.Quote(model), requestbody.Quote(content),
		usage.Input, usage.Output, usage.Total(), usage.Cached)
}

// eventsOf returns a whole chat completion as the events of a stream.
func eventsOf(completion []byte) ([]byte, error) {
	whole, err := requestbody.Parse(string(completion))
	if err != nil || !whole.Get("choices").IsArray() {
		return nil, errors.New("it has no choices")
	}
	chunk := whole.Without("usage").With("object", `"chat.completion.chunk"`)
	var events []byte
	add := func(o requestbody.Object) {
		line, _ := json.Marshal(json.RawMessage(o.Bytes())) // This puts the JSON, which is valid, on one line.
		events = fmt.Appendf(events, "data: %s\n\n", line)
	}
	for _, value := range whole.Get("choices").ForEach {
		choice, err := requestbody.Parse(value.Raw)
		if err != nil {
			return nil, err
		}
		delta, err := deltaOf(choice.Get("message"))
		if err != nil {
			return nil, err
		}
		add(chunk.With("choices", "["+choice.Without("message").With("delta", delta).String()+"]"))
	}
	if usage := whole.Raw("usage"); usage != "" {
		add(chunk.With("choices", "[]").With("usage", usage))
	}
	return append(events, "data: [DONE]\n\n"...), nil
}

// deltaOf returns a message as the delta of a chunk, in which each tool call has its index.
func deltaOf(message gjson.Result) (string, error) {
	delta, err := requestbody.Parse(message.Raw)
	if err != nil || !delta.Get("tool_calls").IsArray() {
		return delta.String(), err
	}
	var calls []string
	for _, value := range delta.Get("tool_calls").ForEach {
		call, err := requestbody.Parse(value.Raw)
		if err != nil {
			return "", err
		}
		calls = append(calls, call.With("index", strconv.Itoa(len(calls))).String())
	}
	return delta.With("tool_calls", "["+strings.Join(calls, ",")+"]").String(), nil
}
