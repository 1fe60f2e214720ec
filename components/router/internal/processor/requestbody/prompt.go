package requestbody

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// maxItems is the largest number of messages, parts, tool calls and tools that a request may have together.
const maxItems = 100_000

// The roles that the router knows.
const (
	roleSystem    = "system"
	roleDeveloper = "developer"
	roleUser      = "user"
	roleAssistant = "assistant"
	roleTool      = "tool"
)

// Prompt is the part of a request that the router's rules can read: who said what, and which tools there are.
type Prompt struct {
	messages []message
	tools    []tool
	// toolChoice and effort are the request's tool_choice and reasoning_effort, as plain words, or "".
	toolChoice, effort string
	items              int
	// argumentBytes is the size of the arguments of the history's tool calls.
	argumentBytes int
}

type message struct {
	// raw is the message as the client wrote it.
	raw  string
	role string
	text string
	// calls names the tools that the message calls.
	calls []string
}

type tool struct{ raw, name, description string }

// ReadChat reads the prompt of a chat completion request. An error names the field that is wrong.
func ReadChat(body Object) (*Prompt, error) {
	messages := body.Get("messages")
	if !messages.IsArray() {
		return nil, errors.New("messages: must be an array")
	}
	p := &Prompt{effort: body.Get("reasoning_effort").Str}
	switch choice := body.Get("tool_choice"); {
	case choice.IsObject():
		p.toolChoice = "required"
	default:
		p.toolChoice = choice.Str
	}
	if err := cmp.Or(p.addMessages("messages", messages), p.addTools(body.Get("tools"))); err != nil {
		return nil, err
	}
	if len(p.messages) == 0 {
		return nil, errors.New("messages: must not be empty")
	}
	return p, nil
}

// ReadInput reads the prompt of a request for a response, as if it were a chat.
func ReadInput(body Object) (*Prompt, error) {
	p := &Prompt{}
	if instructions := body.Get("instructions").Str; instructions != "" {
		p.messages = append(p.messages, message{role: roleSystem, text: instructions})
	}
	input := body.Get("input")
	if input.IsArray() {
		if err := p.addMessages("input", input); err != nil {
			return nil, err
		}
	}
	if input.Str != "" || len(p.messages) == 0 {
		p.messages = append(p.messages, message{role: roleUser, text: input.Str})
	}
	return p, p.addTools(body.Get("tools"))
}

// ReadTexts reads a field that holds one or more texts, as if they were one message from the user.
func ReadTexts(body Object, key string) (*Prompt, error) {
	p := &Prompt{}
	text, err := p.textOf(body.Get(key))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	p.messages = []message{{role: roleUser, text: text}}
	return p, nil
}

// TextBytes returns the size of the prompt's text, tools and tool calls. Images and the like do not count.
func (p *Prompt) TextBytes() int {
	size := p.argumentBytes
	for _, m := range p.messages {
		size += len(m.text)
	}
	for _, t := range p.tools {
		size += len(t.raw)
	}
	return size
}

func (p *Prompt) countItem() error {
	if p.items++; p.items > maxItems {
		return fmt.Errorf("the request has more than %d messages, parts and tools", maxItems)
	}
	return nil
}

func (p *Prompt) addMessages(key string, list gjson.Result) error {
	for i, value := range list.ForEach {
		m, err := p.readMessage(value)
		if err != nil {
			return fmt.Errorf("%s[%d]: %w", key, i.Int(), err)
		}
		p.messages = append(p.messages, m)
	}
	return nil
}

func (p *Prompt) readMessage(value gjson.Result) (message, error) {
	if !value.IsObject() {
		return message{}, errors.New("must be an object")
	}
	fields, err := Parse(value.Raw)
	if err = cmp.Or(err, p.countItem(), fields.CheckCase("role", "content")); err != nil {
		return message{}, err
	}
	m := message{raw: value.Raw, role: knownRole(fields.Get("role").Str)}
	content := fields.Get("content")
	// A request for a response gives a tool's result in an item that has no role and no content.
	if fields.Raw("role")+content.Raw == "" && fields.Raw("output") != "" {
		m.role, content = roleTool, fields.Get("output")
	}
	p.argumentBytes += len(fields.Get("arguments").Str)
	m.text, err = p.textOf(content)
	if err != nil {
		return message{}, err
	}
	if calls := fields.Get("tool_calls"); m.role == roleAssistant && calls.IsArray() {
		for _, call := range calls.ForEach {
			if err := p.countItem(); err != nil {
				return message{}, err
			}
			p.argumentBytes += len(call.Get("function.arguments").Str)
			m.calls = append(m.calls, call.Get("function.name").Str)
		}
	}
	return m, nil
}

// knownRole returns the role under which the router is shown a message. The rules read any unknown role as the user's.
func knownRole(role string) string {
	switch {
	case slices.Contains([]string{roleSystem, roleDeveloper, roleAssistant, roleTool}, role):
		return role
	case role == "function":
		return roleTool
	}
	return roleUser
}

// textOf returns the text of a message's content, which is a string or a list of parts.
func (p *Prompt) textOf(content gjson.Result) (string, error) {
	if !content.IsArray() {
		return content.Str, nil
	}
	var texts []string
	for _, part := range content.ForEach {
		if part.Type == gjson.Number { // A text may be given as a list of tokens.
			continue
		}
		fields, err := Parse(part.Raw)
		if err = cmp.Or(err, p.countItem(), fields.CheckCase("text")); err != nil {
			return "", err
		}
		if text := cmp.Or(part.Str, fields.Get("text").Str); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " "), nil
}

func (p *Prompt) addTools(list gjson.Result) error {
	if !list.IsArray() {
		return nil
	}
	for _, value := range list.ForEach {
		if err := p.countItem(); err != nil {
			return fmt.Errorf("tools: %w", err)
		}
		p.tools = append(p.tools, tool{
			raw:         value.Raw,
			name:        cmp.Or(value.Get("function.name").Str, value.Get("custom.name").Str, value.Get("type").Str),
			description: value.Get("function.description").Str,
		})
	}
	return nil
}
