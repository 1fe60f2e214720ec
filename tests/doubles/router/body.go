package router

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

// object is a JSON object whose values stay as they were written.
type object map[string]json.RawMessage

// field returns the zero value if the key is missing or has another type.
func field[T any](o object, key string) T {
	var value T
	if json.Unmarshal(o[key], &value) != nil {
		var zero T
		return zero
	}
	return value
}

func (o object) text(key string) string { return field[string](o, key) }

func (o object) set(key string, value any) { o[key] = toJSON(value) }

// only returns a copy that has no other keys than the given ones, and no null.
func (o object) only(keys ...string) object {
	kept := object{}
	for _, key := range keys {
		if value, ok := o[key]; ok && string(value) != "null" {
			kept[key] = value
		}
	}
	return kept
}

// setWithin sets a key of the object that is the value of another key.
func (o object) setWithin(outer, key string, value any) {
	inner := object{}
	maps.Copy(inner, field[object](o, outer))
	inner.set(key, value)
	o.set(outer, inner)
}

func toJSON(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

func parseRequest(body []byte) (object, error) {
	var request object
	switch {
	case json.Unmarshal(body, &request) != nil:
		return nil, errors.New("malformed JSON body")
	case field[[]json.RawMessage](request, "messages") == nil:
		return nil, errors.New("the field messages has to be an array")
	case field[*string](request, "model") == nil:
		return nil, errors.New("the field model has to be a string")
	}
	return request, nil
}

func messagesOf(request object) []object { return field[[]object](request, "messages") }

// textOf returns a message's content, or its parts of text joined. A part without a type counts as text.
func textOf(message object, separator string) string {
	var texts []string
	for _, part := range field[[]object](message, "content") {
		if text := part.text("text"); text != "" && cmp.Or(part.text("type"), "text") == "text" {
			texts = append(texts, text)
		}
	}
	return cmp.Or(message.text("content"), strings.Join(texts, separator))
}

// lastUserText returns the text of the last user message that has any.
func lastUserText(request object, separator string) string {
	for _, message := range slices.Backward(messagesOf(request)) {
		if text := textOf(message, separator); text != "" && message.text("role") == "user" {
			return text
		}
	}
	return ""
}

// signalText returns what the signals read: the user's last text, or else the instructions and earlier answers.
func signalText(request object) string {
	if text := lastUserText(request, " "); text != "" {
		return text
	}
	var texts []string
	for _, message := range messagesOf(request) {
		text := textOf(message, " ")
		if text != "" && slices.Contains([]string{"system", "developer", "assistant"}, message.text("role")) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " ")
}

// knownFields are those of the Go type into which the real router reads a request.
var knownFields = strings.Fields(`
	audio frequency_penalty function_call functions logit_bias logprobs max_completion_tokens max_tokens messages
	metadata modalities model n parallel_tool_calls prediction presence_penalty prompt_cache_key reasoning_effort
	response_format safety_identifier seed service_tier stop store stream_options temperature tool_choice tools
	top_logprobs top_p user web_search_options`)

// rebuild returns what is left of a request after the real router has read it into its Go type.
func rebuild(request object) object {
	rebuilt := request.only(knownFields...)
	if format := field[object](request, "response_format"); format != nil {
		rebuilt.set("response_format", format.only("type"))
	}
	messages := messagesOf(request)
	for i, message := range messages {
		messages[i] = rebuildMessage(message)
	}
	rebuilt.set("messages", messages)
	return rebuilt
}

// rebuildMessage loses the whole content if one of its parts has an unknown type, or none.
func rebuildMessage(message object) object {
	rebuilt := message.only("role", "content", "name", "tool_calls", "tool_call_id", "function_call", "refusal", "audio")
	parts := field[[]object](message, "content")
	for i, part := range parts {
		partType := part.text("type")
		if !slices.Contains([]string{"text", "image_url", "input_audio", "file", "refusal"}, partType) {
			delete(rebuilt, "content")
			return rebuilt
		}
		parts[i] = part.only("type", partType)
	}
	if parts != nil {
		rebuilt.set("content", parts)
	}
	return rebuilt
}
