package requestbody

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
)

// noText is shown to the router for a prompt that has no text at all, such as an image alone. For such a prompt the
// router would evaluate no rule, and choose no model.
const noText = "."

// noEffort is shown for a request that has no reasoning_effort. The router hands it back if the decision switches
// reasoning off, where it would otherwise say "low", as it also does for a decision that asks for that.
const noEffort = "unset"

// SummaryOptions are the parts of a summary that do not come from the prompt.
type SummaryOptions struct {
	Model string
	// CallID comes back as the field "user" in each prompt that the router sends for this request.
	CallID string
	// SkipCache hides the user's messages from the router's cache, while its signals still read them.
	SkipCache bool
}

// summary is the request that the router is shown. The router rebuilds a request from a Go struct, and loses what that
// struct lacks, so a summary has only what survives. It never asks for a stream.
type summary struct {
	Model      string           `json:"model"`
	User       string           `json:"user,omitempty"`
	Messages   []summaryMessage `json:"messages"`
	Tools      []summaryTool    `json:"tools,omitempty"`
	ToolChoice string           `json:"tool_choice,omitempty"`
	Effort     string           `json:"reasoning_effort,omitempty"`
}

type summaryMessage struct {
	Role      string         `json:"role"`
	Content   summaryContent `json:"content"`
	ToolCalls []summaryTool  `json:"tool_calls,omitempty"`
}

// summaryContent is a string, or a list of parts that have no type. The router's signals read the text of such a part,
// but its cache does not.
type summaryContent = any

type untypedPart struct {
	Text string `json:"text"`
}

type summaryTool struct {
	Type     string          `json:"type"`
	Function summaryFunction `json:"function"`
}

type summaryFunction struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

func functionNamed(name, description string) summaryTool {
	return summaryTool{Type: "function", Function: summaryFunction{Name: name, Description: description}}
}

// Summary returns the chat completion request that the router is shown in place of the client's body.
func (p *Prompt) Summary(options SummaryOptions) ([]byte, error) {
	s := summary{Model: options.Model, User: options.CallID, ToolChoice: p.toolChoice, Effort: cmp.Or(p.effort, noEffort)}
	for _, m := range p.shownMessages() {
		shown := summaryMessage{Role: m.role, Content: m.text}
		if options.SkipCache && m.role == roleUser {
			shown.Content = []untypedPart{{Text: m.text}}
		}
		for _, name := range m.calls {
			shown.ToolCalls = append(shown.ToolCalls, functionNamed(name, ""))
		}
		s.Messages = append(s.Messages, shown)
	}
	for _, t := range p.tools {
		s.Tools = append(s.Tools, functionNamed(t.name, t.description))
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // That would make a prompt of markup up to six times as large.
	err := encoder.Encode(s)
	return text.Bytes(), err
}

// shownMessages returns the messages with the roles and the texts that a summary gives them.
func (p *Prompt) shownMessages() []message {
	isRead := func(m message) bool { return m.text != "" && m.role != roleTool }
	if slices.ContainsFunc(p.messages, isRead) {
		return p.messages
	}
	shown := slices.Clone(p.messages)
	last := &shown[len(shown)-1]
	last.role, last.text, last.calls = roleUser, noText, nil
	return shown
}
