// Package anthropic lets clients of Anthropic's Messages API use backends that speak OpenAI's chat completions. It
// translates requests one way, and answers, streams and errors the other way.
//
// Texts, images, schemas and numbers are never decoded: their JSON is copied as it came.
package anthropic

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

const (
	// rootPath names the request as a whole in an error.
	rootPath = "body"
	// maxUserLength is the longest user ID that every backend takes. Claude Code's is longer.
	maxUserLength = 64

	noEquivalent = "a chat backend has no equivalent of this field"
)

// Fields of a request that are in none of these lists reach the backend as they are.
var (
	translatedFields = []string{
		"context_management", "inference_geo", "max_tokens", "messages", "metadata", "model", "output_config",
		"output_format", "stop_sequences", "stream", "system", "temperature", "thinking", "tool_choice", "tools",
		"top_k", "top_p",
	}
	// droppedFields are about Anthropic's own caching, billing and capacity.
	droppedFields = []string{
		"anthropic_beta", "anthropic_version", "betas", "billing_policy", "cache_control", "diagnostics",
		"fallback_credit_token", "fallbacks", "server_timeout_minutes", "service_tier", "speed", "user_profile_id",
		"workspace_id",
	}
	// serverFields ask for work or state on Anthropic's servers.
	serverFields = []string{"compaction", "container", "mcp_servers", "resumption", "thread"}
	// chatOnlyFields ask a chat backend for an answer that a message cannot hold.
	chatOnlyFields = []string{"audio", "function_call", "functions"}
)

// ChatRequest translates the body of POST /v1/messages, which must be a valid JSON object, into the body of a chat
// completion request. An error is the client's fault, starts with the path of the field, and never quotes the prompt.
func ChatRequest(body []byte) ([]byte, error) {
	root := value{raw: strings.TrimSpace(view(body)), path: rootPath, reading: &reading{}}
	r := request{source: root.object()}

	r.refuseUnsupported()
	r.translateSampling()
	r.translateUser()
	r.translateFormat()
	r.translateTools()
	history := r.translateMessages()
	r.translateThinking(history.effort)
	r.copyOtherFields()

	if root.reading.err != nil {
		return nil, root.reading.err
	}
	r.out[0] = "{"
	r.out.add("}")
	return r.out.bytes(), nil
}

// request is a chat completion request in the making.
type request struct {
	source object
	// out has a comma before each field. ChatRequest makes the first of them the opening brace.
	out fragments
}

// set adds a field that the client's own fields translate to.
func (r *request) set(key string, json ...string) {
	r.out.add(",", `"`, key, `":`)
	r.out.add(json...)
}

// setNew adds a field that only chat completions have, and which the client may therefore have sent as well.
func (r *request) setNew(key, origin string, json ...string) {
	switch own := r.source.get(key); {
	case own.raw == "":
		r.set(key, json...)
	case own.raw != strings.Join(json, ""):
		own.refuse("the field conflicts with " + origin + ", which is translated to it")
	}
}

// setList adds a list, given its items with their commas.
func (r *request) setList(key string, items fragments) {
	r.set(key)
	r.out.addBetween("[", items, "]")
}

func (r *request) refuseUnsupported() {
	for _, key := range serverFields {
		if v := r.source.get(key); v.isSet() && v.raw != "[]" {
			v.refuse(noEquivalent)
		}
	}
	for _, key := range chatOnlyFields {
		if v := r.source.get(key); v.isSet() {
			v.refuse("a message cannot hold the answer that this field asks for")
		}
	}
	if n := r.source.get("n"); n.isSet() && n.raw != "1" {
		n.refuse("a message can hold only one answer")
	}
	// Any other region is a promise about where the prompt goes.
	r.source.get("inference_geo").oneOf("global")
	// These edits only save tokens. Without them, the model sees the whole history.
	for edit := range r.source.get("context_management").object().get("edits").items() {
		kind := edit.object().get("type")
		if name := decoded(kind.raw); !strings.HasPrefix(name, "clear_thinking_") &&
			!strings.HasPrefix(name, "clear_tool_uses_") {
			kind.refuse("a chat backend has no equivalent of this edit")
		}
	}
}

func (r *request) translateSampling() {
	if model := r.source.get("model"); model.isSet() {
		r.set("model", `"`, model.text(), `"`)
	}
	if r.source.get("stream").isTrue() {
		r.set("stream", "true")
	}
	// OpenAI's reasoning models refuse the older name, max_tokens.
	if limit := r.source.get("max_tokens"); limit.isSet() {
		limit.positive()
		r.setNew("max_completion_tokens", limit.path, limit.raw)
	}
	for _, key := range []string{"temperature", "top_p", "top_k"} {
		if number := r.source.get(key).number(); number != "" {
			r.set(key, number)
		}
	}
	sequences, found := r.source.get("stop_sequences"), false
	for sequence := range sequences.items() {
		sequence.required().text()
		found = true
	}
	if found {
		r.setNew("stop", sequences.path, sequences.raw)
	}
}

func (r *request) translateUser() {
	id := r.source.get("metadata").object().get("user_id")
	user := id.text()
	if len(user) > maxUserLength {
		sum := sha256.Sum256([]byte(decoded(id.raw)))
		user = hex.EncodeToString(sum[:])
	}
	if user != "" {
		r.setNew("user", id.path, `"`, user, `"`)
	}
}

func (r *request) translateFormat() {
	config := r.source.get("output_config").object()
	if budget := config.get("task_budget"); budget.isSet() {
		budget.refuse(noEquivalent)
	}
	format := config.get("format")
	if older := r.source.get("output_format"); older.isSet() {
		if format.isSet() {
			older.refuse("the field conflicts with output_config.format, which replaces it")
		}
		format = older
	}
	if !format.isSet() {
		return
	}
	fields := format.object()
	fields.get("type").required().oneOf("json_schema")
	// Anthropic guarantees that the answer fits the schema. OpenAI does so only for a strict one.
	r.setNew("response_format", format.path,
		`{"type":"json_schema","json_schema":{"name":"output","strict":true,"schema":`,
		fields.get("schema").wholeObject(), "}}")
}

// translateThinking sets the reasoning effort. An effort that the history has set replaces that of the request.
func (r *request) translateThinking(effort string) {
	if own := readEffort(r.source); effort == "" {
		effort = own
	}
	if thinking := r.source.get("thinking").object(); thinking.isSet() {
		switch thinking.get("type").required().oneOf("enabled", "disabled", "adaptive", "between_tools") {
		case "disabled":
			effort = "none"
		case "enabled":
			if budget := thinking.get("budget_tokens").positive(); effort == "" {
				effort = effortOfBudget(budget)
			}
		}
	}
	// Models differ in the efforts that they take, so a client may name the backend's own.
	if effort != "" && r.source.get("reasoning_effort").raw == "" {
		r.set("reasoning_effort", `"`, effort, `"`)
	}
}

// readEffort returns the effort of a request or of a system message.
func readEffort(o object) string {
	return o.get("output_config").object().get("effort").oneOf("low", "medium", "high", "xhigh", "max")
}

func effortOfBudget(tokens int64) string {
	switch {
	case tokens < 4096:
		return "low"
	case tokens < 16384:
		return "medium"
	default:
		return "high"
	}
}

// copyOtherFields copies the last of each field that is not Anthropic's.
func (r *request) copyOtherFields() {
	known := slices.Concat(translatedFields, droppedFields, serverFields)
	last := map[string]int{}
	for i, f := range r.source.fields {
		last[f.key] = i
	}
	for i, f := range r.source.fields {
		if last[f.key] == i && !slices.Contains(known, f.key) {
			r.out.add(",", quote(f.key), ":", f.raw)
		}
	}
}
