package anthropic

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
)

// These errors may be logged, so none quotes the answer.
var (
	errNotJSON   = errors.New("the backend's answer is not a JSON object")
	errNoMessage = errors.New("the backend's answer has no message")
	errNotText   = errors.New("the content of the backend's answer is not a string")
	errAborted   = errors.New("the backend gave up before the end of its answer")
	errNoName    = errors.New("a tool call in the backend's answer has no name")
	errArguments = errors.New("the arguments of a tool call in the backend's answer are not a JSON object")
	errTooLarge  = errors.New("the backend's answer has too many blocks, or too much that waits for a tool call to end")
)

// completion is a chat completion or one chunk of it. Its strings point into the backend's bytes.
type completion struct {
	// These are JSON.
	failure, usage, message, calls string
	// These are escaped text.
	finishReason, stopSequence, reasoning, text, refusal string
}

// readCompletion reads the first choice, whose content is under the key "message" or "delta".
func readCompletion(data []byte, messageKey string) (completion, error) {
	var c completion
	raw := strings.TrimSpace(view(data))
	// Unlike gjson's check, this one limits the depth.
	if !isObject(raw) || !json.Valid(data) {
		return c, errNotJSON
	}
	var choices, kind string
	for key, member := range members(raw) {
		switch key {
		case "choices":
			choices = member
		case "usage":
			c.usage = member
		case "error":
			c.failure = member
		case "object":
			kind = member
		}
	}
	// Older releases of vLLM do not wrap their errors.
	if kind == `"error"` {
		c.failure = raw
	}
	if isSet(c.failure) {
		return c, nil
	}
	for choice := range elements(choices) {
		c.readChoice(choice, messageKey)
		break
	}
	if c.finishReason == "abort" || c.finishReason == "error" {
		return c, errAborted
	}
	err := c.readMessage()
	return c, err
}

func (c *completion) readChoice(choice, messageKey string) {
	for key, member := range members(choice) {
		switch key {
		case messageKey:
			c.message = member
		case "finish_reason":
			c.finishReason = escaped(member)
		case "stop_reason":
			// vLLM gives the stop sequence here, or else the number of a stop token.
			c.stopSequence = escaped(member)
		}
	}
}

func (c *completion) readMessage() error {
	var content, reasoning string
	for key, member := range members(c.message) {
		switch key {
		case "content":
			content = member
		case "refusal":
			c.refusal = escaped(member)
		case "reasoning_content":
			c.reasoning = escaped(member)
		case "reasoning":
			reasoning = escaped(member)
		case "tool_calls":
			c.calls = member
		}
	}
	// Some releases of vLLM send the same text under both names.
	if c.reasoning == "" {
		c.reasoning = reasoning
	}
	if isSet(content) && !isString(content) {
		return errNotText
	}
	c.text = escaped(content)
	return nil
}

// toolCall is a tool call or one piece of it.
type toolCall struct {
	index int64
	// These are escaped text.
	id, name string
	// arguments is the JSON of a string, or empty.
	arguments string
}

func readToolCall(raw string) toolCall {
	function := lookup(raw, "function")
	call := toolCall{
		index: wholeNumber(lookup(raw, "index")),
		id:    escaped(lookup(raw, "id")),
		name:  escaped(lookup(function, "name")),
	}
	switch arguments := lookup(function, "arguments"); {
	case isString(arguments):
		call.arguments = arguments
	case isSet(arguments):
		// Some backends send the object itself.
		call.arguments = `"` + jsonEscaper.Replace(arguments) + `"`
	}
	return call
}

// lookup returns the JSON of the last member of an object with the key.
func lookup(raw, key string) string {
	var found string
	for name, member := range members(raw) {
		if name == key {
			found = member
		}
	}
	return found
}

// wholeNumber returns a count, or 0 for any other JSON.
func wholeNumber(raw string) int64 {
	if !isSet(raw) {
		return 0
	}
	n, err := strconv.ParseInt(raw, 10, 64)
	if err != nil {
		return 0
	}
	return max(n, 0)
}
