package anthropic

import (
	"fmt"
	"strings"
)

// ending is what decides a message's stop reason and usage. It keeps nothing that points into the backend's bytes.
type ending struct {
	finishReason, stopSequence string
	refused, calledTools       bool
	cacheRead, cacheWritten    int64
}

// observe takes note of a completion or a chunk.
func (e *ending) observe(c *completion) {
	if c.finishReason != "" {
		e.finishReason, e.stopSequence = strings.Clone(c.finishReason), strings.Clone(c.stopSequence)
	}
	if c.refusal != "" {
		e.refused = true
	}
	if details := lookup(c.usage, "prompt_tokens_details"); isSet(details) {
		e.cacheRead = wholeNumber(lookup(details, "cached_tokens"))
		e.cacheWritten = wholeNumber(lookup(details, "cache_write_tokens"))
	}
}

// cutShort reports whether the answer may end in the middle of a tool call. Its stop reason then says so.
func (e *ending) cutShort() bool {
	return e.finishReason == "length" || e.finishReason == "content_filter"
}

// stopFields returns the JSON of the fields stop_reason and stop_sequence.
func (e *ending) stopFields() string {
	stop, sequence := "end_turn", "null"
	switch {
	case e.refused || e.finishReason == "content_filter":
		stop = "refusal"
	case e.finishReason == "length":
		stop = "max_tokens"
	case e.calledTools:
		// A call that tool_choice has forced ends with the finish reason "stop".
		stop = "tool_use"
	case e.stopSequence != "":
		stop, sequence = "stop_sequence", `"`+e.stopSequence+`"`
	}
	return `"stop_reason":"` + stop + `","stop_sequence":` + sequence
}

// usageField returns the JSON of the field usage. A chat backend counts cached tokens among those of the prompt,
// whereas Anthropic's three counts add up to the prompt.
func (e *ending) usageField(promptTokens, outputTokens int64) string {
	read := min(e.cacheRead, promptTokens)
	written := min(e.cacheWritten, promptTokens-read)
	return fmt.Sprintf(
		`"usage":{"input_tokens":%d,"cache_creation_input_tokens":%d,"cache_read_input_tokens":%d,"output_tokens":%d}`,
		promptTokens-read-written, written, read, outputTokens)
}
