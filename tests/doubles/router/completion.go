package router

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const endOfStream = "data: [DONE]"

// completion is a chat completion, or a chunk of one. An answer that passes through this type loses unknown fields
// and gains empty ones, as it does in the real router's type.
type completion struct {
	ID                string   `json:"id"`
	Object            string   `json:"object"`
	Created           int64    `json:"created"`
	Model             string   `json:"model"`
	SystemFingerprint string   `json:"system_fingerprint"`
	Choices           []choice `json:"choices"`
	Usage             usage    `json:"usage"`
}

type choice struct {
	Index        int     `json:"index"`
	Message      message `json:"message,omitzero"`
	Delta        object  `json:"delta,omitzero"`
	FinishReason string  `json:"finish_reason,omitempty"`
	// Model is set by the looper alone.
	Model string `json:"model,omitempty"`
}

type message struct {
	Role         string          `json:"role"`
	Content      string          `json:"content"`
	Refusal      string          `json:"refusal"`
	ToolCalls    json.RawMessage `json:"tool_calls"`
	FunctionCall struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function_call"`
}

type usage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
}

func newCompletion(source, model string, choices ...choice) completion {
	now := time.Now().Unix()
	return completion{
		ID: fmt.Sprint("chatcmpl-", source, "-", now), Object: "chat.completion", Created: now, Model: model,
		Choices: choices,
	}
}

func newChoice(content string) choice {
	return choice{Message: message{Role: "assistant", Content: content}, FinishReason: "stop"}
}

// first returns the first choice, or an empty one.
func (c completion) first() choice {
	if len(c.Choices) == 0 {
		return choice{}
	}
	return c.Choices[0]
}

// reply gives the completion to the client. A stream has one chunk for each word, and loses the space between words.
func (c completion) reply(streamed bool) *reply {
	if !streamed {
		return jsonReply(http.StatusOK, c)
	}
	var body bytes.Buffer
	write := func(piece choice) {
		chunk := c
		chunk.Object, chunk.Choices, chunk.Usage = "chat.completion.chunk", []choice{piece}, usage{}
		fmt.Fprintf(&body, "data: %s\n\n", toJSON(chunk))
	}
	for _, whole := range c.Choices {
		for _, word := range strings.SplitAfter(strings.Join(strings.Fields(whole.Message.Content), " "), " ") {
			write(choice{Index: whole.Index, Delta: object{"content": toJSON(word)}})
		}
		write(choice{Index: whole.Index, Delta: object{}, FinishReason: whole.FinishReason})
	}
	body.WriteString(endOfStream + "\n\n")
	return &reply{status: http.StatusOK, headers: headers{"content-type": streamType}, body: body.Bytes()}
}

// joinChunks returns the completion that a stream's chunks add up to, with text only.
func joinChunks(stream []byte) completion {
	var (
		whole   completion
		content strings.Builder
		reason  = "stop"
	)
	for line := range bytes.Lines(stream) {
		var chunk completion
		if json.Unmarshal(bytes.TrimPrefix(line, []byte("data: ")), &chunk) != nil {
			continue
		}
		content.WriteString(chunk.first().Delta.text("content"))
		reason = cmp.Or(chunk.first().FinishReason, reason)
		whole.ID, whole.Model, whole.Usage = chunk.ID, chunk.Model, cmp.Or(chunk.Usage, whole.Usage)
	}
	whole.Object, whole.Choices = "chat.completion", []choice{newChoice(content.String())}
	whole.Choices[0].FinishReason = reason
	return whole
}
