package anthropic_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/components/router/internal/anthropic"
)

// message is what a client has at the end, whether or not it streamed.
type message struct {
	Type, Role, Model string
	Content           []contentBlock
	StopReason        string  `json:"stop_reason"`
	StopSequence      *string `json:"stop_sequence"`
	Usage             map[string]int64
}

type contentBlock struct {
	Type, Text, Thinking, ID, Name string
	Input                          json.RawMessage
}

func wholeMessage(t *testing.T, completion string) message {
	t.Helper()
	out, err := anthropic.Message([]byte(completion), "m")
	require.NoError(t, err, completion)
	var m message
	require.NoError(t, json.Unmarshal(out, &m), string(out))
	return m
}

// translate feeds the chunks to a stream, and overwrites each one afterwards as a reader with one buffer does.
func translate(t *testing.T, s *anthropic.Stream, chunks ...string) []byte {
	t.Helper()
	var out []byte
	for _, chunk := range chunks {
		data := []byte(chunk)
		var err error
		out, err = s.AppendChunk(out, data)
		require.NoError(t, err, chunk)
		clear(data)
	}
	return out
}

func events(t *testing.T, stream []byte) []gjson.Result {
	t.Helper()
	var list []gjson.Result
	require.True(t, strings.HasSuffix(string(stream), "\n\n"))
	for event := range strings.SplitSeq(strings.TrimSuffix(string(stream), "\n\n"), "\n\n") {
		name, data, _ := strings.Cut(event, "\ndata: ")
		require.True(t, json.Valid([]byte(data)), event)
		require.NotContains(t, data, "\n")
		require.Equal(t, "event: "+gjson.Get(data, "type").Str, name)
		list = append(list, gjson.Parse(data))
	}
	return list
}

// collect builds the message as a client does, and fails unless the blocks come one after another.
func collect(t *testing.T, stream []byte) message {
	t.Helper()
	list := events(t, stream)
	var m message
	require.Equal(t, "message_start", list[0].Get("type").Str)
	require.NoError(t, json.Unmarshal([]byte(list[0].Get("message").Raw), &m))

	var open *contentBlock
	var input string
	for _, e := range list[1 : len(list)-2] {
		require.EqualValues(t, len(m.Content), e.Get("index").Int())
		require.Equal(t, open == nil, e.Get("type").Str == "content_block_start", e.Raw)
		switch e.Get("type").Str {
		case "content_block_start":
			open, input = &contentBlock{}, ""
			require.NoError(t, json.Unmarshal([]byte(e.Get("content_block").Raw), open))
		case "content_block_delta":
			want := map[string]string{"text": "text_delta", "thinking": "thinking_delta", "tool_use": "input_json_delta"}
			require.Equal(t, want[open.Type], e.Get("delta.type").Str)
			open.Text += e.Get("delta.text").Str
			open.Thinking += e.Get("delta.thinking").Str
			input += e.Get("delta.partial_json").Str
		default:
			require.Equal(t, "content_block_stop", e.Get("type").Str)
			if json.Valid([]byte(input)) {
				open.Input = json.RawMessage(strings.TrimSpace(input))
			}
			m.Content, open = append(m.Content, *open), nil
		}
	}
	require.Nil(t, open)

	last := list[len(list)-2]
	require.Equal(t, "message_delta", last.Get("type").Str)
	require.NoError(t, json.Unmarshal([]byte(last.Get("delta").Raw), &m))
	require.NoError(t, json.Unmarshal([]byte(last.Get("usage").Raw), &m.Usage))
	require.Equal(t, "message_stop", list[len(list)-1].Get("type").Str)
	return m
}

func delta(fields string) string { return `{"choices":[{"index":0,"delta":{` + fields + `}}]}` }

func call(index int, id, name, arguments string) string {
	return fmt.Sprintf(`{"index":%d,"id":%s,"function":{"name":%s,"arguments":%s}}`, index, quote(id), quote(name), quote(arguments))
}

func callDelta(index int, id, name, arguments string) string {
	return delta(`"tool_calls":[` + call(index, id, name, arguments) + `]`)
}

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }

func text(s string) contentBlock { return contentBlock{Type: "text", Text: s} }

func use(id, name, input string) contentBlock {
	return contentBlock{Type: "tool_use", ID: id, Name: name, Input: json.RawMessage(input)}
}

func TestAnswersAreTranslatedWholeAndStreamed(t *testing.T) {
	thinking := contentBlock{Type: "thinking", Thinking: "Hm."}
	calls := func(list ...string) string { return `"tool_calls":[` + strings.Join(list, ",") + `]` }
	for name, c := range map[string]struct {
		fields, finish string
		content        []contentBlock
		reason         string
		sequence       *string
	}{
		"text":            {`"content":"a","refusal":null,"tool_calls":[]`, `"stop"`, []contentBlock{text("a")}, "end_turn", nil},
		"nothing":         {`"content":null`, `null`, []contentBlock{}, "end_turn", nil},
		"length":          {`"content":"a"`, `"length"`, []contentBlock{text("a")}, "max_tokens", nil},
		"stop sequence":   {`"content":"a"`, `"stop","stop_reason":"\nEND"`, []contentBlock{text("a")}, "stop_sequence", new("\nEND")},
		"stop token":      {`"content":"a"`, `"stop","stop_reason":128008`, []contentBlock{text("a")}, "end_turn", nil},
		"refusal":         {`"refusal":"No."`, `"stop"`, []contentBlock{text("No.")}, "refusal", nil},
		"filter":          {`"content":""`, `"content_filter"`, []contentBlock{}, "refusal", nil},
		"reasoning":       {`"content":"a","reasoning":"Hm."`, `"stop"`, []contentBlock{thinking, text("a")}, "end_turn", nil},
		"both its names":  {`"reasoning_content":"Hm.","reasoning":"Hm."`, `"stop"`, []contentBlock{thinking}, "end_turn", nil},
		"forced call":     {calls(call(0, "1", "f", `{"n": 12345678901234567890.10}`)), `"stop"`, []contentBlock{use("1", "f", `{"n": 12345678901234567890.10}`)}, "tool_use", nil},
		"no arguments":    {calls(call(0, "1", "f", " "), call(1, "2", "g", "{}")), `"tool_calls"`, []contentBlock{use("1", "f", "{}"), use("2", "g", "{}")}, "tool_use", nil},
		"one index twice": {calls(call(0, "1", "f", "{}"), call(0, "2", "f", "{}")), `"tool_calls"`, []contentBlock{use("1", "f", "{}"), use("2", "f", "{}")}, "tool_use", nil},
		"plain object":    {calls(`{"id":"1","function":{"name":"f","arguments":{"a":"b"}}}`), `"tool_calls"`, []contentBlock{use("1", "f", `{"a":"b"}`)}, "tool_use", nil},
		"no calls":        {`"content":"a"`, `"tool_calls"`, []contentBlock{text("a")}, "end_turn", nil},
		"calls cut short": {calls(call(0, "1", "f", `{"a":`), call(1, "2", "", "")), `"length"`, []contentBlock{use("1", "f", "{}")}, "max_tokens", nil},
	} {
		t.Run(name, func(t *testing.T) {
			const usage = `"usage":{"prompt_tokens":10,"completion_tokens":4,"prompt_tokens_details":{"cached_tokens":6,"cache_write_tokens":1}}`
			want := message{"message", "assistant", "m", c.content, c.reason, c.sequence, map[string]int64{
				"input_tokens": 3, "cache_read_input_tokens": 6, "cache_creation_input_tokens": 1, "output_tokens": 4,
			}}
			assert.Equal(t, want, wholeMessage(t, `{"choices":[{"message":{`+c.fields+`},"finish_reason":`+c.finish+`}],`+usage+`}`))

			s := anthropic.NewStream("m")
			out := translate(t, s, delta(c.fields), `{"choices":[{"delta":{},"finish_reason":`+c.finish+`}]}`, `{"choices":[],`+usage+`}`)
			assert.Equal(t, want, collect(t, s.AppendEnd(out, 10, 4)))
		})
	}
}

func TestMessagesAndCallsGetIDsOfTheirOwn(t *testing.T) {
	completion := []byte(`{"id":"same","choices":[{"message":{"tool_calls":[{"function":{"name":"f"}}]}}]}`)
	first, err := anthropic.Message(completion, "m")
	require.NoError(t, err)
	second, err := anthropic.Message(completion, "m")
	require.NoError(t, err)
	for _, path := range []string{"id", "content.0.id"} {
		assert.NotEqual(t, gjson.GetBytes(first, path).Str, gjson.GetBytes(second, path).Str, path)
	}
}

func TestBrokenAnswersAreErrors(t *testing.T) {
	with := func(fields string) string { return `{"choices":[{"KEY":{` + fields + `}}]}` }
	for answer, cause := range map[string]string{
		`SECRET`:                     "not a JSON object",
		`["SECRET"]`:                 "not a JSON object",
		`{"choices":"SECRET`:         "not a JSON object",
		with(`"content":["SECRET"]`): "not a string",
		`{"choices":[{"KEY":{},"finish_reason":"abort"}]}`:               "gave up",
		with(`"tool_calls":[` + call(0, "1", "", "{}") + `]`):            "no name",
		with(`"tool_calls":[` + call(0, "1", "f", `{"SECRET":`) + `]`):   "arguments",
		with(`"tool_calls":[` + call(0, "1", "f", `["SECRET"]`) + `]`):   "arguments",
		with(`"tool_calls":[` + call(0, "1", "f", `{}{"SECRET"}`) + `]`): "arguments",
	} {
		_, err := anthropic.Message([]byte(strings.Replace(answer, "KEY", "message", 1)), "m")
		require.ErrorContains(t, err, cause, answer)
		assert.NotContains(t, err.Error(), "SECRET")

		s := anthropic.NewStream("m")
		out, _ := s.AppendChunk(nil, []byte(strings.Replace(answer, "KEY", "delta", 1)))
		list := events(t, s.AppendEnd(out, 1, 1))
		assert.Equal(t, err.Error(), list[len(list)-1].Get("error.message").Str, answer)
	}
	for _, answer := range []string{`{}`, `{"choices":[]}`, `{"error":{"message":"SECRET"}}`} {
		_, err := anthropic.Message([]byte(answer), "m")
		require.EqualError(t, err, "the backend's answer has no message")
	}
}

func TestABackendsErrorEndsTheStream(t *testing.T) {
	for chunk, want := range map[string]string{
		`{"error":{"message":"Slow down.","code":429}}`:       `{"type":"rate_limit_error","message":"Slow down."}`,
		`{"error":{"message":"Oops.","code":"server_error"}}`: `{"type":"api_error","message":"Oops."}`,
		`{"error":"Oops."}`: `{"type":"api_error","message":"Oops."}`,
		`{"error":{}}`:      `{"type":"api_error","message":"the backend reported an error"}`,
		`{"object":"error","message":"Too long.","code":400}`: `{"type":"invalid_request_error","message":"Too long."}`,
	} {
		s := anthropic.NewStream("m")
		list := events(t, s.AppendEnd(translate(t, s, delta(`"content":"a"`), chunk, delta(`"content":"b"`)), 1, 1))
		require.Len(t, list, 4)
		assert.JSONEq(t, want, list[3].Get("error").Raw)
	}
}

func TestPiecesWaitOnlyForAnUnfinishedCall(t *testing.T) {
	s := anthropic.NewStream("m")
	var all []byte
	for _, step := range []struct{ chunk, sent string }{
		{delta(`"content":"a"`), "a"},
		{callDelta(0, "1", "f", `{"a":"}`), `{"a":"}`},
		{callDelta(1, "2", "g", `{"b"`), ""},
		{delta(`"content":"b"`), ""},
		{callDelta(0, "", "f", `"}`), `"}{"b"`},
		{callDelta(0, "", "", "\n"), ""},
		{callDelta(1, "", "", `:1}`), `:1}b`},
		{callDelta(2, "3", "h", `{`), `{`},
		{callDelta(2, "", "", `}`), `}`},
	} {
		out := translate(t, s, step.chunk)
		sent := ""
		if len(out) > 0 {
			for _, e := range events(t, out) {
				sent += e.Get("delta.text").Str + e.Get("delta.partial_json").Str
			}
		}
		assert.Equal(t, step.sent, sent, step.chunk)
		all = append(all, out...)
	}
	want := []contentBlock{text("a"), use("1", "f", `{"a":"}"}`), use("2", "g", `{"b":1}`), text("b"), use("3", "h", "{}")}
	assert.Equal(t, want, collect(t, s.AppendEnd(all, 0, 0)).Content)
}

func TestAStreamWithNoChunksIsAnEmptyMessage(t *testing.T) {
	m := collect(t, anthropic.NewStream("m").AppendEnd(nil, 0, 0))
	assert.Empty(t, m.Content)
	assert.Equal(t, "end_turn", m.StopReason)
}

func TestWhatAStreamKeepsIsLimited(t *testing.T) {
	large := []byte(delta(`"content":"` + strings.Repeat("a", 1<<20) + `"`))
	for limit, next := range map[int]func(int) []byte{
		17:     func(int) []byte { return large },
		10_000: func(i int) []byte { return []byte(callDelta(i+1, "", "f", "")) },
	} {
		s := anthropic.NewStream("m")
		translate(t, s, callDelta(0, "1", "f", "{"))
		var err error
		for i := 0; i < limit && err == nil; i++ {
			_, err = s.AppendChunk(nil, next(i))
		}
		require.ErrorContains(t, err, "too many blocks, or too much that waits")
	}
}

func TestErrorsHaveTheTypeOfTheirStatus(t *testing.T) {
	for status, kind := range map[int]string{
		400: "invalid_request_error", 401: "authentication_error", 402: "billing_error", 403: "permission_error",
		404: "not_found_error", 405: "invalid_request_error", 409: "conflict_error", 413: "request_too_large", 429: "rate_limit_error",
		500: "api_error", 502: "api_error", 503: "overloaded_error", 504: "timeout_error", 529: "overloaded_error",
	} {
		want := `{"type":"error","error":{"type":"` + kind + `","message":"a\n\"b\""}}`
		assert.JSONEq(t, want, string(anthropic.Error(status, "a\n\"b\"")))
		assert.JSONEq(t, want, events(t, anthropic.AppendError(nil, status, "a\n\"b\""))[0].Raw)
	}
}
