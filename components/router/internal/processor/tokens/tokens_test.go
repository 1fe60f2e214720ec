package tokens

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUsageOfAWholeAnswer(t *testing.T) {
	for answer, want := range map[string]Usage{
		`{"usage": {"prompt_tokens": 3, "completion_tokens": 4, "prompt_tokens_details": {"cached_tokens": 2}}}`: {Input: 3, Output: 4, Cached: 2},
		`{"usage": {"input_tokens": 3, "output_tokens": 4, "total_tokens": 9}}`:                                  {Input: 3, Output: 6},
		`{"usage": {"prompt_tokens": -3, "completion_tokens": 4}}`:                                               {Output: 4},
		`{"usage": null, "choices": [{"message": {"content": "twelve bytes"}}]}`:                                 {Input: 7, Output: 3, Estimated: true},
	} {
		assert.Equal(t, want, InAnswer([]byte(answer), 7), answer)
	}
}

func TestUsageAtEitherEndOfALongAnswer(t *testing.T) {
	usage, text := []byte(`], "usage" : {"prompt_tokens": 3}, "data": [`), []byte(`"text": "\"usage\": {\"prompt_tokens\": 1}"`)
	assert.Equal(t, Usage{Input: 3}, InPieces(usage, text, 7))
	assert.Equal(t, Usage{Input: 3}, InPieces(text, usage, 7))
	assert.Equal(t, Usage{Input: 7, Estimated: true}, InPieces(text, text, 7))
}

func TestAStreamIsChargedForWhatHasCome(t *testing.T) {
	var s Stream
	assert.False(t, s.Add([]byte(`{"choices": [], "prompt_filter_results": [], "usage": null}`)))
	for range 3 {
		assert.False(t, s.Add([]byte(`{"choices": [{"delta": {"content": "a"}, "finish_reason": null}]}`)))
	}
	assert.Equal(t, Usage{Input: 7, Output: 3, Estimated: true}, s.Usage(7))

	assert.False(t, s.Add([]byte(`{"choices": [{"delta": {"content": "twenty-one more bytes"}, "finish_reason": "stop"}]}`)))
	assert.Equal(t, Usage{Input: 7, Output: 6, Estimated: true}, s.Usage(7))
	assert.True(t, s.Add([]byte(`{"choices": [], "usage": {"prompt_tokens": 5, "completion_tokens": 8}}`)))
	assert.Equal(t, Usage{Input: 5, Output: 8}, s.Usage(7))
}
