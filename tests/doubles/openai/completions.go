package openai

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

// completion is an answer on either path for completions, or a chunk of one.
type completion struct {
	ID      string   `json:"id"`
	Object  string   `json:"object"`
	Created int64    `json:"created"`
	Model   string   `json:"model"`
	Choices []choice `json:"choices"`
	// Usage is null in the earlier chunks of a stream that ends with it, and absent from any other stream.
	Usage json.RawMessage `json:"usage,omitempty"`
}

type choice struct {
	Index        int      `json:"index"`
	Message      *message `json:"message,omitempty"`
	Delta        *message `json:"delta,omitempty"`
	Text         *string  `json:"text,omitempty"`
	FinishReason *string  `json:"finish_reason"`
}

type message struct {
	Role      string     `json:"role,omitempty"`
	Content   *string    `json:"content,omitempty"`
	ToolCalls []toolCall `json:"tool_calls,omitempty"`
}

type toolCall struct {
	// Index is set in a stream alone.
	Index    *int   `json:"index,omitempty"`
	ID       string `json:"id,omitempty"`
	Type     string `json:"type,omitempty"`
	Function struct {
		Name      string `json:"name,omitempty"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type usage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens,omitempty"`
	Total      int `json:"total_tokens"`
}

func (g generated) usage() json.RawMessage {
	return json.RawMessage(toJSON(usage{g.inputTokens, g.outputTokens, g.inputTokens + g.outputTokens}))
}

// message returns a message with the text as its content, or as its tool's arguments.
func (g generated) message(text string, index *int) *message {
	if g.tool == "" {
		return &message{Content: &text}
	}
	m := &message{ToolCalls: []toolCall{{Index: index}}}
	m.ToolCalls[0].Function.Arguments = text
	return m
}

// opening returns a message that also has what a stream sends only once.
func (g generated) opening(text string, index *int) *message {
	m := g.message(text, index)
	m.Role = "assistant"
	if g.tool != "" {
		called := &m.ToolCalls[0]
		called.ID, called.Type, called.Function.Name = "call_"+rand.Text(), "function", g.tool
	}
	return m
}

func (c *call) chat() {
	format := c.asked.ResponseFormat
	if len(c.asked.Messages) == 0 || format.Type == "json_schema" && format.JSONSchema.Schema == nil {
		c.fail(http.StatusBadRequest, "missing_required_parameter", "The messages, or the format's schema, are missing.")
		return
	}
	g, reason := c.generate(c.asked.Messages, format.JSONSchema.Schema), "stop"
	if g.tool != "" {
		reason = "tool_calls"
	}
	if !c.asked.Stream {
		c.sendCompletion("chat.completion", g, choice{Message: g.opening(g.whole(), nil), FinishReason: &reason})
		return
	}
	s := c.beginCompletionStream("chat.completion.chunk")
	c.write(s.event(choice{Delta: g.opening("", new(0))}))
	s.finish(g, func(piece string) choice { return choice{Delta: g.message(piece, new(0))} },
		choice{Delta: &message{}, FinishReason: &reason})
}

func (c *call) complete() {
	if len(c.asked.Prompt) == 0 {
		c.fail(http.StatusBadRequest, "missing_required_parameter", "The prompt is missing.")
		return
	}
	g := c.generate([]turn{{Role: "user", Content: content{text: strings.Join(c.asked.Prompt, "\n")}}}, nil)
	if !c.asked.Stream {
		c.sendCompletion("text_completion", g, choice{Text: new(g.whole()), FinishReason: new("stop")})
		return
	}
	c.beginCompletionStream("text_completion").finish(g, func(piece string) choice { return choice{Text: &piece} },
		choice{Text: new(""), FinishReason: new("stop")})
}

func (c *call) newCompletion(object string) completion {
	return completion{ID: "cmpl-" + rand.Text(), Object: object, Created: time.Now().Unix(), Model: c.asked.Model}
}

func (c *call) sendCompletion(object string, g generated, only choice) {
	answer := c.newCompletion(object)
	answer.Choices, answer.Usage = []choice{only}, g.usage()
	c.send(answer)
}

type completionStream struct {
	*call
	// chunk has the fields that all chunks share.
	chunk completion
}

func (c *call) beginCompletionStream(object string) completionStream {
	c.beginStream()
	s := completionStream{call: c, chunk: c.newCompletion(object)}
	if options := c.asked.StreamOptions; options != nil && options.IncludeUsage {
		s.chunk.Usage = json.RawMessage("null")
	}
	return s
}

func (s completionStream) event(choices ...choice) string {
	s.chunk.Choices = append([]choice{}, choices...)
	return dataEvent(toJSON(s.chunk))
}

// finish sends the content, the last choice, and the usage if the client asked for it.
func (s completionStream) finish(g generated, choiceOf func(piece string) choice, last choice) {
	events := map[string]string{} // A benchmark's stream repeats one piece, which is encoded once.
	s.sendPieces(g.pieces, func(piece string) string {
		if events[piece] == "" {
			events[piece] = s.event(choiceOf(piece))
		}
		return events[piece]
	})
	s.write(s.event(last))
	if s.chunk.Usage != nil {
		s.chunk.Usage = g.usage()
		s.write(s.event())
	}
	s.write(dataEvent(done))
}
