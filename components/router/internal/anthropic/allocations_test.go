//go:build !race

package anthropic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"kingpost.io/kingpost/components/router/internal/anthropic"
)

func TestATokenAllocatesNothing(t *testing.T) {
	s := anthropic.NewStream("m")
	chunk := []byte(`{"id":"chatcmpl-1","object":"chat.completion.chunk","created":1,"model":"m","choices":[{"index":0,"delta":{"content":"a\n"},"logprobs":null,"finish_reason":null}],"usage":null}`)
	out := translate(t, s, string(chunk))
	assert.Zero(t, testing.AllocsPerRun(100, func() { out, _ = s.AppendChunk(out[:0], chunk) }))
	assert.Equal(t, "a\n", events(t, out)[0].Get("delta.text").Str)
}
