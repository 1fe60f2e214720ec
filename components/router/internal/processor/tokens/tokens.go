// Package tokens finds out how many tokens an answer has cost.
package tokens

import (
	"bytes"

	"github.com/tidwall/gjson"
)

// bytesPerToken is the usual length of a token of English text.
const bytesPerToken = 4

// Usage is what one answer has cost.
type Usage struct {
	Input, Output int64
	// Cached is the part of Input that the backend had in its own cache.
	Cached int64
	// Estimated means that the backend did not say.
	Estimated bool
}

// Total returns the tokens that count toward a limit.
func (u Usage) Total() int64 { return u.Input + u.Output }

// Estimate returns the likely number of tokens in a text of some size.
func Estimate(textBytes int) int64 { return int64(textBytes+bytesPerToken-1) / bytesPerToken }

// fromJSON reads a usage object of any of the OpenAI APIs.
func fromJSON(usage gjson.Result) (Usage, bool) {
	if !usage.IsObject() {
		return Usage{}, false
	}
	count := func(keys ...string) (n int64) {
		for _, key := range keys {
			n = max(n, min(usage.Get(key).Int(), 1<<40))
		}
		return n
	}
	u := Usage{
		Input:  count("prompt_tokens", "input_tokens"),
		Output: count("completion_tokens", "output_tokens"),
		Cached: count("prompt_tokens_details.cached_tokens", "input_tokens_details.cached_tokens"),
	}
	// Some servers count the tokens of reasoning only in the total.
	u.Output = max(u.Output, count("total_tokens")-u.Input)
	return u, u.Total() > 0
}

// InAnswer returns the usage that a whole answer reports, or else an estimate. input is the estimate for the request.
func InAnswer(answer []byte, input int64) Usage {
	if usage, found := fromJSON(gjson.GetBytes(answer, "usage")); found {
		return usage
	}
	size := len(gjson.GetBytes(answer, "output").Raw)
	for _, choice := range gjson.GetBytes(answer, "choices").ForEach {
		size += textBytes(choice.Get("message")) + len(choice.Get("text").Str)
	}
	return Usage{Input: input, Output: Estimate(size), Estimated: true}
}

// InPieces returns the usage of an answer that was too long to hold, given its start and its end.
func InPieces(start, end []byte, input int64) Usage {
	key := []byte(`"usage"`) // The quotes would be escaped in any text.
	for _, piece := range [][]byte{end, start} {
		if i := bytes.LastIndex(piece, key); i >= 0 {
			if usage, found := fromJSON(gjson.ParseBytes(bytes.TrimLeft(piece[i+len(key):], ": \t\r\n"))); found {
				return usage
			}
		}
	}
	return Usage{Input: input, Estimated: true}
}

// textBytes returns the size of what the model wrote in a message, or in a delta of one.
func textBytes(message gjson.Result) (size int) {
	for key, value := range message.ForEach {
		switch key.Str {
		case "content", "reasoning", "reasoning_content", "refusal":
			size = max(size, len(value.Str)) // Some servers give the reasoning under both names.
		case "tool_calls":
			for _, call := range value.ForEach {
				size += len(call.Get("function.name").Str) + len(call.Get("function.arguments").Str)
			}
		}
	}
	return size
}
