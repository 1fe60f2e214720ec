package requestbody

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Decided is a client's body with the changes that the router's decision asks for.
type Decided struct {
	// Body has the changes that hold for any model.
	Body Object
	// reasoning holds the template arguments that switch the chosen model's reasoning on or off.
	reasoning Object
}

// Merge compares the body that the router made of the prompt's summary with that summary, and makes the same changes
// to the client's body. An empty routed body means no change.
func (p *Prompt) Merge(body Object, routed []byte) (Decided, error) {
	if len(routed) == 0 {
		return Decided{Body: body}, nil
	}
	theirs, err := Parse(string(routed))
	if err != nil {
		return Decided{}, err
	}
	theirPrompt, err := ReadChat(theirs)
	if err != nil {
		return Decided{}, fmt.Errorf("the router's body: %w", err)
	}
	if body, err = p.mergeMessages(body, theirPrompt.messages); err != nil {
		return Decided{}, err
	}
	body = p.mergeTools(body, theirPrompt)

	// A summary has none of the other fields, so the router has added whichever of them it returns.
	added := theirs.Without("model", "user", "messages", "tools", "tool_choice", "stream", "stream_options",
		effortKey, templateArgumentsKey)
	for _, f := range added.fields {
		body = body.With(f.key, f.value)
	}
	reasoning, err := Parse(theirs.Raw(templateArgumentsKey))
	return Decided{Body: body, reasoning: reasoning}, err
}

// maxAddedMessages bounds the messages that the router may add, since each one is compared with all of the client's.
const maxAddedMessages = 64

// mergeMessages takes the router's list of messages, with the client's own message for each that the router kept.
func (p *Prompt) mergeMessages(body Object, theirs []message) (Object, error) {
	unmatched := p.shownMessages()
	merged := make([]string, 0, len(theirs))
	added := 0
	for position, their := range theirs {
		// The router can have dropped only as many messages as its list is shorter.
		mayBeDropped := max(0, len(unmatched)-(len(theirs)-position))
		if i := slices.IndexFunc(unmatched[:min(len(unmatched), mayBeDropped+1)], their.isCopyOf); i >= 0 {
			merged = append(merged, unmatched[i].raw)
			unmatched = unmatched[i+1:]
			continue
		}
		if added++; added > maxAddedMessages {
			return Object{}, errors.New("the router has changed too many messages")
		}
		if len(unmatched) > 0 && their.role == unmatched[0].role {
			merged = append(merged, unmatched[0].withText(their.text))
			unmatched = unmatched[1:]
			continue
		}
		merged = append(merged, their.raw)
	}
	if added == 0 && len(merged) == len(p.messages) {
		return body, nil
	}
	return body.With("messages", arrayOf(merged)), nil
}

// isCopyOf reports whether the router made a message from one that it was shown. The router drops the text of a user's
// message that was hidden from its cache.
func (m message) isCopyOf(shown message) bool {
	return m.role == shown.role && (m.text == shown.text || m.role == roleUser && m.text == "")
}

// withText returns the client's message with another text. If the router has only put something in front, the
// message keeps its parts.
func (m message) withText(text string) string {
	fields, _ := Parse(m.raw) // It was parsed before.
	content := fields.Get("content")
	prefix, keepsText := strings.CutSuffix(text, m.text)
	if !keepsText || !content.IsArray() {
		return fields.With("content", Quote(text)).String()
	}
	parts := []string{`{"type":"text","text":` + Quote(prefix) + `}`}
	for _, part := range content.ForEach {
		parts = append(parts, part.Raw)
	}
	return fields.With("content", arrayOf(parts)).String()
}

// mergeTools takes the router's list of tools, with the client's own definition of each that the router kept.
func (p *Prompt) mergeTools(body Object, theirs *Prompt) Object {
	// A client that has no tools sends tool_choice to have some selected. If none is, servers refuse that field.
	if len(theirs.tools) == 0 && (len(p.tools) > 0 || theirs.toolChoice != p.toolChoice) {
		return body.Without("tools", "tool_choice", "parallel_tool_calls")
	}
	if slices.EqualFunc(p.tools, theirs.tools, func(a, b tool) bool { return a.name == b.name }) {
		return body
	}
	own := map[string]string{}
	for _, t := range p.tools {
		own[t.name] = t.raw
	}
	var merged []string
	for _, t := range theirs.tools {
		if raw, isOwn := own[t.name]; isOwn {
			t.raw = raw
		}
		merged = append(merged, t.raw)
	}
	return body.With("tools", arrayOf(merged))
}

const (
	effortKey            = "reasoning_effort"
	templateArgumentsKey = "chat_template_kwargs"
)

// WithReasoning returns the body for the model that the router chose. The router gives the effort as an argument of the
// chat template, which a hosted API would refuse, so an external server gets it as a field of its own.
func (d Decided) WithReasoning(external bool) Object {
	body, arguments := d.Body, d.reasoning
	for _, f := range d.reasoning.fields {
		switch {
		case f.value != Quote(noEffort):
		case external:
			arguments = arguments.Without(f.key)
		default: // A template that takes an effort cannot do with none.
			arguments = arguments.With(f.key, `"low"`)
		}
	}
	if effort := arguments.Raw(effortKey); effort != "" {
		if external || body.Get(effortKey).Type == gjson.String {
			body = body.With(effortKey, effort)
		}
		if external {
			arguments = arguments.Without(effortKey)
		}
	}
	if len(arguments.fields) == 0 {
		return body
	}
	return body.withMembers(templateArgumentsKey, arguments)
}

// withMembers returns the object with members set in the object that one of its fields holds.
func (o Object) withMembers(key string, members Object) Object {
	inner, _ := Parse(o.Raw(key)) // CheckOptions has refused an object that is too large.
	for _, f := range members.fields {
		inner.put(f.key, f.value)
	}
	return o.With(key, inner.String())
}
