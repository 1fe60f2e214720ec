package anthropic_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/router/internal/anthropic"
)

const (
	hello    = `"messages":[{"role":"user","content":"hi"}]`
	tool     = `"tools":[{"name":"f","input_schema":{"type":"object"}}]`
	function = `"tools":[{"type":"function","function":{"name":"f","parameters":{"type":"object"}}}]`
	png      = `{"type":"image","source":{"type":"base64","media_type":"image/png","data":"QUJD"}}`
	pngPart  = `{"type":"image_url","image_url":{"url":"data:image/png;base64,QUJD"}}`
)

func chatRequest(t *testing.T, body string) string {
	t.Helper()
	out, err := anthropic.ChatRequest([]byte(body))
	require.NoError(t, err, body)
	return string(out)
}

func userBlocks(blocks string) string {
	return `"messages":[{"role":"user","content":[` + blocks + `]}]`
}

func TestFieldsAreTranslated(t *testing.T) {
	const format = `"response_format":{"type":"json_schema","json_schema":{"name":"output","strict":true,"schema":{"type":"object"}}}`
	for name, c := range map[string]struct{ in, want string }{
		"sampling": {
			`"model":"m","max_tokens":5,"stream":true,"temperature":0.5,"top_p":1,"top_k":3,"stop_sequences":["a"]`,
			`"model":"m","max_completion_tokens":5,"stream":true,"temperature":0.5,"top_p":1,"top_k":3,"stop":["a"]`,
		},
		"empty values": {`"stream":false,"top_k":null,"stop_sequences":[],"tools":[],"system":"","metadata":{},"thinking":null,"mcp_servers":[],"container":null`, ``},
		"hints": {
			`"cache_control":{"type":"ephemeral"},"service_tier":"standard_only","speed":"fast","inference_geo":"global",
			 "context_management":{"edits":[{"type":"clear_thinking_20251015","keep":"all"}]}`, ``,
		},
		"user":      {`"metadata":{"user_id":"ann"}`, `"user":"ann"`},
		"long user": {`"metadata":{"user_id":"` + strings.Repeat("a", 65) + `"}`, `"user":"635361c48bb9eab14198e76ea8ab7f1a41685d6ad62aa9146d301d4f17eb0ae0"`},

		"format":       {`"output_config":{"format":{"type":"json_schema","schema":{"type":"object"}}}`, format},
		"older format": {`"output_format":{"type":"json_schema","schema":{"type":"object"}}`, format},

		"small budget":         {`"thinking":{"type":"enabled","budget_tokens":4095}`, `"reasoning_effort":"low"`},
		"medium budget":        {`"thinking":{"type":"enabled","budget_tokens":4096}`, `"reasoning_effort":"medium"`},
		"large budget":         {`"thinking":{"type":"enabled","budget_tokens":16384}`, `"reasoning_effort":"high"`},
		"adaptive":             {`"thinking":{"type":"adaptive"}`, ``},
		"effort over budget":   {`"thinking":{"type":"enabled","budget_tokens":1024},"output_config":{"effort":"max"}`, `"reasoning_effort":"max"`},
		"disabled over effort": {`"thinking":{"type":"disabled"},"output_config":{"effort":"low"}`, `"reasoning_effort":"none"`},
		"the client's effort":  {`"output_config":{"effort":"low"},"reasoning_effort":"minimal"`, `"reasoning_effort":"minimal"`},

		"whole tool": {
			`"tools":[{"type":"custom","name":"f","description":"Adds.","strict":true,"input_schema":{},"input_examples":[{"a":1}],
			 "defer_loading":true,"allowed_callers":["direct"],"cache_control":{"type":"ephemeral"}}]`,
			`"tools":[{"type":"function","function":{"name":"f","description":"Adds.\n\nExample input: {\"a\":1}","strict":true,"parameters":{}}}]`,
		},
		"auto":               {tool + `,"tool_choice":{"type":"auto"}`, function + `,"tool_choice":"auto"`},
		"none":               {tool + `,"tool_choice":{"type":"none"}`, function + `,"tool_choice":"none"`},
		"any, one at a time": {tool + `,"tool_choice":{"type":"any","disable_parallel_tool_use":true}`, function + `,"tool_choice":"required","parallel_tool_calls":false`},
		"named tool":         {tool + `,"tool_choice":{"type":"tool","name":"f"}`, function + `,"tool_choice":{"type":"function","function":{"name":"f"}}`},
		"auto without tools": {`"tool_choice":{"type":"auto","disable_parallel_tool_use":true}`, ``},

		"keys are case-sensitive": {`"System":"x","MAX_TOKENS":1`, `"System":"x","MAX_TOKENS":1`},
		"both names agree":        {`"max_tokens":5,"max_completion_tokens":5`, `"max_completion_tokens":5`},
	} {
		t.Run(name, func(t *testing.T) {
			want := "{" + strings.TrimPrefix(c.want+","+hello, ",") + "}"
			assert.JSONEq(t, want, chatRequest(t, "{"+c.in+","+hello+"}"))
		})
	}
}

func TestMessagesAreTranslated(t *testing.T) {
	for name, c := range map[string]struct{ in, want string }{
		"system string": {`"system":"Be brief.",` + hello, `"messages":[{"role":"system","content":"Be brief."},{"role":"user","content":"hi"}]`},
		"system blocks": {
			`"system":[{"type":"text","text":"x-anthropic-billing-header: cch=1;"},{"type":"text","text":"a","cache_control":{"type":"ephemeral"}},
			 {"type":"text","text":"x-anthropic-billing-header: cch=1;\nb"}],` + hello,
			`"messages":[{"role":"system","content":"a\n\nx-anthropic-billing-header: cch=1;\nb"},{"role":"user","content":"hi"}]`,
		},
		"system messages": {
			`"system":"a","output_config":{"effort":"high"},"messages":[{"role":"system","content":"b"},{"role":"user","content":"c"},
			 {"role":"system","content":"gone","clear_at":"next_user_message"},{"role":"assistant","content":"d"},
			 {"role":"system","output_config":{"effort":"low"}},{"role":"user","content":"e"},{"role":"system","content":"f","clear_at":"next_user_message"}]`,
			`"reasoning_effort":"low","messages":[{"role":"system","content":"a\n\nb"},{"role":"user","content":"c"},{"role":"assistant","content":"d"},{"role":"user","content":"e\n\nf"}]`,
		},
		"one role twice": {
			`"messages":[{"role":"user","content":"a"},{"role":"user","content":[{"type":"text","text":""},{"type":"text","text":"b"}]}]`,
			`"messages":[{"role":"user","content":"a\n\nb"}]`,
		},
		"images": {
			userBlocks(png + `,{"type":"text","text":"a"},{"type":"image","source":{"type":"url","url":"https://example.com/a.png"}}`),
			userBlocks(pngPart + `,{"type":"text","text":"a"},{"type":"image_url","image_url":{"url":"https://example.com/a.png"}}`),
		},
		"PDF": {
			userBlocks(`{"type":"document","title":"T","source":{"type":"base64","media_type":"application/pdf","data":"QUJD"}}`),
			userBlocks(`{"type":"text","text":"Title: T"},{"type":"file","file":{"filename":"document.pdf","file_data":"data:application/pdf;base64,QUJD"}}`),
		},
		"documents of text": {
			userBlocks(`{"type":"document","context":"C","citations":{"enabled":false},"source":{"type":"text","media_type":"text/plain","data":"a"}},
			 {"type":"document","source":{"type":"content","content":[{"type":"text","text":"b"}]}},
			 {"type":"search_result","title":"T","source":"S","content":[{"type":"text","text":"c"}]}`),
			`"messages":[{"role":"user","content":"Context: C\n\na\n\nb\n\nTitle: T\n\nSource: S\n\nc"}]`,
		},
		"tool calls and results": {
			`"messages":[{"role":"user","content":"go"},
			 {"role":"assistant","content":[{"type":"thinking","thinking":"Hm.","signature":"s"},{"type":"redacted_thinking","data":"x"},
			  {"type":"tool_use","id":"1","name":"f","input":{"a": "\"b\""}},{"type":"tool_use","id":"2","name":"g","input":{}}]},
			 {"role":"user","content":[{"type":"tool_result","tool_use_id":"1","content":[{"type":"text","text":"Look."},` + png + `]},
			  {"type":"text","text":"And?"},{"type":"tool_result","tool_use_id":"2","is_error":true,"content":"No."}]}]`,
			`"messages":[{"role":"user","content":"go"},
			 {"role":"assistant","content":null,"reasoning_content":"Hm.","tool_calls":[
			  {"id":"1","type":"function","function":{"name":"f","arguments":"{\"a\": \"\\\"b\\\"\"}"}},{"id":"2","type":"function","function":{"name":"g","arguments":"{}"}}]},
			 {"role":"tool","tool_call_id":"1","content":"Look.\n\nThe attachments of this result follow in the user's message."},
			 {"role":"tool","tool_call_id":"2","content":"Error: No."},
			 {"role":"user","content":[{"type":"text","text":"Attachments of the result of tool call 1:"},` + pngPart + `,{"type":"text","text":"And?"}]}]`,
		},
		"results alone": {
			userBlocks(`{"type":"tool_result","tool_use_id":"1"},{"type":"tool_result","tool_use_id":"2","status":"failed","content":"a"},
			 {"type":"tool_result","tool_use_id":"3","content":[{"type":"tool_reference","tool_name":"f"}]}`),
			`"messages":[{"role":"tool","tool_call_id":"1","content":""},{"role":"tool","tool_call_id":"2","content":"Error: a"},
			 {"role":"tool","tool_call_id":"3","content":"This tool is available: f"}]`,
		},
		"a begun answer": {
			`"messages":[{"role":"user","content":"a"},{"role":"assistant","content":"{"}]`,
			`"messages":[{"role":"user","content":"a"},{"role":"assistant","content":"{"}],"continue_final_message":true,"add_generation_prompt":false`,
		},
		"an empty begun answer": {`"messages":[{"role":"user","content":"hi"},{"role":"assistant","content":[]}]`, hello},
	} {
		t.Run(name, func(t *testing.T) {
			assert.JSONEq(t, "{"+c.want+"}", chatRequest(t, "{"+c.in+"}"))
		})
	}
}

func TestTheLastOfDuplicateKeysWins(t *testing.T) {
	out := chatRequest(t, ` {"model":"a","x":1,"messages":7,"\u006dodel":"b","\u0078":2,
		"messages":[{"role":"assistant","role":"user","content":[{"type":"image","text":"no","type":"text","text":"hi","Text":"no"}]}]}`)
	assert.JSONEq(t, `{"model":"b","x":2,`+hello+`}`, out)
	assert.Equal(t, 1, strings.Count(out, `"model"`))
	assert.Equal(t, 1, strings.Count(out, `"x"`))
}

func TestRefusalsNameTheField(t *testing.T) {
	const block = "messages[0].content[0]"
	for in, path := range map[string]string{
		`"messages":null`:       "messages",
		`"messages":[]`:         "messages",
		`"messages":"SECRET"`:   "messages",
		`"messages":["SECRET"]`: "messages[0]",
		`"messages":[{"role":"user","content":"a"},{"role":"SECRET","content":"a"}]`: "messages[1].role",
		`"messages":[{"role":"user"}]`:                        "messages[0].content",
		`"messages":[{"role":"user","content":{"SECRET":1}}]`: "messages[0].content",
		`"messages":[{"role":"user","content":"a"},{"role":"assistant","content":[{"type":"server_tool_use"}]}]`: "messages[1].content[0].type",
		userBlocks(`null`):                                      block + ".type",
		userBlocks(`{"type":"SECRET"}`):                         block + ".type",
		userBlocks(`{"type":"tool_use"}`):                       block + ".type",
		userBlocks(`{"type":"text","text":["SECRET"]}`):         block + ".text",
		userBlocks(`{"type":"image"}`):                          block + ".source",
		userBlocks(`{"type":"image","source":{"type":"file"}}`): block + ".source.type",
		userBlocks(`{"type":"image","source":{"type":"base64","media_type":"SECRET","data":""}}`):     block + ".source.media_type",
		userBlocks(`{"type":"image","transformations":{"oversized_image":"error"}}`):                  block + ".transformations.oversized_image",
		userBlocks(`{"type":"document","source":{"type":"url","url":"SECRET"}}`):                      block + ".source.type",
		userBlocks(`{"type":"document","citations":{"enabled":true}}`):                                block + ".citations.enabled",
		userBlocks(`{"type":"document","source":{"type":"content","content":[{"type":"document"}]}}`): block + ".source.content[0].type",
		userBlocks(`{"type":"tool_result"}`):                                                          block + ".tool_use_id",
		userBlocks(`{"type":"tool_result","tool_use_id":"1","status":"running"}`):                     block + ".status",
		userBlocks(`{"type":"tool_result","tool_use_id":"1","content":[{"type":"tool_result"}]}`):     block + ".content[0].type",

		`"system":[` + png + `]`:                 "system[0].type",
		`"model":1`:                              "model",
		`"stream":"SECRET"`:                      "stream",
		`"max_tokens":0`:                         "max_tokens",
		`"max_tokens":1.5`:                       "max_tokens",
		`"temperature":"SECRET"`:                 "temperature",
		`"stop_sequences":["a",1]`:               "stop_sequences[1]",
		`"stop_sequences":["a"],"stop":"SECRET"`: "stop",
		`"tools":[{"type":"web_search_20250305","name":"web_search"}]`: "tools[0].type",
		`"tools":[{"name":"f"}]`: "tools[0].input_schema",
		`"tools":[{"name":"f","input_schema":{},"allowed_callers":["code_execution_20250825"]}]`: "tools[0].allowed_callers[0]",
		`"tool_choice":{"type":"any"}`:                                 "tool_choice",
		tool + `,"tool_choice":{"type":"tool"}`:                        "tool_choice.name",
		`"thinking":{"type":"enabled"}`:                                "thinking.budget_tokens",
		`"output_config":{"effort":"SECRET"}`:                          "output_config.effort",
		`"output_config":{"task_budget":{}}`:                           "output_config.task_budget",
		`"output_config":{"format":{"type":"json_schema"}}`:            "output_config.format.schema",
		`"output_config":{"format":{}},"output_format":{}`:             "output_format",
		`"mcp_servers":[{"url":"SECRET"}]`:                             "mcp_servers",
		`"container":"SECRET"`:                                         "container",
		`"inference_geo":"us"`:                                         "inference_geo",
		`"context_management":{"edits":[{"type":"compact_20260112"}]}`: "context_management.edits[0].type",
		`"n":2`:            "n",
		`"functions":[{}]`: "functions",
	} {
		_, err := anthropic.ChatRequest([]byte("{" + hello + "," + in + "}"))
		require.Error(t, err, in)
		got, _, _ := strings.Cut(err.Error(), ": ")
		assert.Equal(t, path, got, in)
		assert.NotContains(t, err.Error(), "SECRET")
	}
}

// allocated returns how many bytes the function allocates.
func allocated(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestManySmallValuesAreRefusedInBoundedMemory(t *testing.T) {
	for name, c := range map[string]struct{ frame, item string }{
		"messages": {`{"messages":[%s{}]}`, `{"role":"user","content":""},`},
		"blocks":   {"{" + userBlocks(`%s{}`) + "}", `{"type":"text","text":"a"},`},
		"tools":    {`{"tools":[%s{}]}`, `{"name":"f","input_schema":{}},`},
		"stops":    {`{"stop_sequences":[%s""]}`, `"",`},
		"fields":   {`{%s"a":0}`, `"":0,`},
	} {
		t.Run(name, func(t *testing.T) {
			body := fmt.Appendf(nil, c.frame, strings.Repeat(c.item, 32<<20/len(c.item)))
			var err error
			assert.Less(t, allocated(func() { _, err = anthropic.ChatRequest(body) }), 64<<20)
			require.ErrorContains(t, err, "more than 100000 fields and list items")
		})
	}
}

func TestAnImageIsCopiedOnce(t *testing.T) {
	data := strings.Repeat(`QUJD\/`, 1<<20)
	body := []byte("{" + userBlocks(`{"type":"tool_result","tool_use_id":"1","content":[`+strings.Replace(png, "QUJD", data, 1)+`]}`) + "}")
	var out []byte
	var err error
	assert.Less(t, allocated(func() { out, err = anthropic.ChatRequest(body) }), len(body)*11/10)
	require.NoError(t, err)
	assert.Contains(t, string(out), data)
}
