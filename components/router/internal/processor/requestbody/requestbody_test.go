package requestbody

import (
	"runtime"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

func parse(t *testing.T, text string) Object {
	t.Helper()
	body, err := Parse(text)
	require.NoError(t, err)
	return body
}

func readChat(t *testing.T, text string) (Object, *Prompt) {
	t.Helper()
	body := parse(t, text)
	prompt, err := ReadChat(body)
	require.NoError(t, err)
	return body, prompt
}

func TestTheLastOfTwoEqualKeysIsTheOnlyOne(t *testing.T) {
	body := parse(t, `{"model": "allowed", "n": 1e400, "mod\u0065l": "forbidden"}`)
	options, err := CheckOptions(body)
	require.NoError(t, err)
	assert.Equal(t, "forbidden", options.Model)
	assert.Equal(t, `{"model":"forbidden","n":1e400}`, body.String()) //nolint:testifylint // The very text matters.
}

func TestTheRouterSeesEveryTextThatAModelMayRead(t *testing.T) {
	for content, want := range map[string]string{
		`"content": "harmless", "content": "secret"`:                           "secret",
		`"content": [{"type": "text", "text": "harmless", "text": "secret"}]`:  "secret",
		`"content": ["one", {"type": "input_text", "text": "two"}, {"a": {}}]`: "one two",
		`"content": [{"type": "image_url", "image_url": {"url": "data:"}}]`:    noText,
	} {
		_, prompt := readChat(t, `{"messages": [{"role": "critic", `+content+`}]}`)
		summary, err := prompt.Summary(SummaryOptions{Model: "auto"})
		require.NoError(t, err)
		assert.JSONEq(t, `{"model": "auto", "reasoning_effort": "unset", "messages": [{"role": "user", "content": "`+want+`"}]}`, string(summary))
	}
	for _, message := range []string{`{"role": "user", "Content": "a"}`, `{"role": "user", "content": [{"TEXT": "a"}]}`} {
		_, err := ReadChat(parse(t, `{"messages": [{}, `+message+`]}`))
		assert.ErrorContains(t, err, "messages[1]")
	}
}

func TestMerge(t *testing.T) {
	const (
		system = `{"role":"system","content":"s","name":"n"}`
		user   = `{"role":"user","content":[{"type":"text","text":"u"},{"type":"video_url"}]}`
		tools  = `"tools":[{"type":"function","function":{"name":"a","strict":true}},{"type":"function","function":{"name":"b"}}],"tool_choice":"auto"`
		shown  = `{"role":"system","content":"s"},{"role":"user","content":"u"}`
		both   = `"tools":[{"function":{"name":"a"}},{"function":{"name":"b"}}]`
	)
	for name, c := range map[string]struct{ routed, want string }{
		"no change":             {`"messages":[` + shown + `],"user":"id",` + both, `"messages":[` + system + `,` + user + `],` + tools},
		"hidden from the cache": {`"messages":[{"role":"system","content":"s"},{"role":"user"}],` + both, `"messages":[` + system + `,` + user + `],` + tools},
		"a new system prompt and a new last message": {
			`"messages":[{"role":"system","content":"new"},{"role":"user","content":"u"},{"role":"tool","content":"found"}],` + both,
			`"messages":[{"role":"system","content":"new","name":"n"},` + user + `,{"role":"tool","content":"found"}],` + tools},
		"selected tools": {
			`"messages":[` + shown + `],"tools":[{"function":{"name":"c"}},{"function":{"name":"a"}}]`,
			`"messages":[` + system + `,` + user + `],"tools":[{"function":{"name":"c"}},{"type":"function","function":{"name":"a","strict":true}}],"tool_choice":"auto"`},
		"no tools, and a new field": {`"messages":[` + shown + `],"logprobs":true`, `"messages":[` + system + `,` + user + `],"logprobs":true`},
	} {
		body, prompt := readChat(t, `{"messages":[`+system+`,`+user+`],`+tools+`}`)
		decided, err := prompt.Merge(body, []byte(`{"model":"chosen",`+c.routed+`}`))
		require.NoError(t, err, name)
		assert.JSONEq(t, "{"+c.want+"}", decided.WithReasoning(false).String(), name)
	}
}

func TestRequestParamsHoldHoweverALimitIsWritten(t *testing.T) {
	params := &processorconfig.RequestParams{Blocked: []string{"seed", "model"}, MaxTokens: new(int64(10)), MaxN: new(int64(1)), StripUnknown: true}
	for _, tokens := range []string{`11`, `1e3`, `"99"`, `-1`} {
		body := parse(t, `{"model": "m", "max_tokens": `+tokens+`, "n": 1, "seed": 1, "top_k": 1, "stream": true}`)
		assert.JSONEq(t, `{"model": "m", "max_tokens": 10, "n": 1, "stream": true, "stream_options": {"include_usage": true}}`, body.WithParams(params).WithUsage().String())
	}
}

func TestOnlyTheQuestionIsLeftOutOfItsContext(t *testing.T) {
	split := func(fields, content string) (question, context string) {
		body, prompt := readChat(t, `{"model": "m", `+fields+`"messages": [{"role": "user", "content": "earlier"}, {"role": "user", "content": `+content+`}]}`)
		var text strings.Builder
		return prompt.SplitQuestion(body, &text), text.String()
	}
	question, one := split("", `[{"type": "text", "text": "one"}, {"image": "cat"}]`)
	_, two := split("", `[{"type": "text", "text": "two"}, {"image": "cat"}]`)
	_, otherImage := split("", `[{"type": "text", "text": "one"}, {"image": "dog"}]`)
	_, otherField := split(`"seed": 1, `, `[{"type": "text", "text": "one"}, {"image": "cat"}]`)
	assert.Equal(t, "one", question)
	assert.Equal(t, one, two)
	assert.Contains(t, one, "earlier")
	assert.NotContains(t, []string{otherImage, otherField}, one)
}

func TestMergeInRareCases(t *testing.T) {
	const kind, user = `{"role":"system","content":"kind"}`, `{"role":"user","content":"u"}`
	const image = `{"role":"user","content":[{"type":"text","text":"u"},{"type":"image_url"}]}`
	for name, c := range map[string]struct {
		body, routed, want string
		external           bool
	}{
		"no tool was selected": {body: `"messages":[` + user + `],"tool_choice":"auto"`, routed: `"messages":[` + user + `]`, want: `"messages":[` + user + `]`},
		"the new system prompt is also in the history": {
			body: `"messages":[` + image + `,` + kind + `]`, routed: `"messages":[` + kind + `,` + user + `,` + kind + `]`, want: `"messages":[` + kind + `,` + image + `,` + kind + `]`},
		"reasoning is off for a local model": {
			body: `"messages":[` + user + `]`, routed: `"messages":[` + user + `],"chat_template_kwargs":{"reasoning_effort":"unset"}`,
			want: `"messages":[` + user + `],"chat_template_kwargs":{"reasoning_effort":"low"}`},
		"reasoning is off for a hosted model": {
			body: `"messages":[` + user + `]`, routed: `"messages":[` + user + `],"chat_template_kwargs":{"reasoning_effort":"unset"}`, want: `"messages":[` + user + `]`, external: true},
	} {
		body, prompt := readChat(t, "{"+c.body+"}")
		decided, err := prompt.Merge(body, []byte("{"+c.routed+"}"))
		require.NoError(t, err, name)
		assert.JSONEq(t, "{"+c.want+"}", decided.WithReasoning(c.external).String(), name)
	}
}

func TestToolsAndTheirResultsCountAsInput(t *testing.T) {
	response, err := ReadInput(parse(t, `{"tools": [{"name":"f"}], "input": [
		{"type": "function_call", "arguments": "1234"}, {"type": "function_call_output", "output": "12345"}]}`))
	require.NoError(t, err)
	assert.Equal(t, 12+4+5, response.TextBytes())
	_, chat := readChat(t, `{"messages": [{"role": "assistant", "tool_calls": [{"function": {"arguments": "1234"}}]}, {"role": "tool", "content": "12345"}]}`)
	assert.Equal(t, 4+5, chat.TextBytes())
}

func TestOptionsDoNotKeepTheBodyInMemory(t *testing.T) {
	text := `{"model": "m", "image": "` + strings.Repeat("A", 1<<20) + `"}`
	start := weak.Make(unsafe.StringData(text))
	options, err := CheckOptions(parse(t, text))
	require.NoError(t, err)
	runtime.GC()
	assert.Nil(t, start.Value())
	assert.Equal(t, "m", options.Model)
}
