package anthropic

import (
	"slices"
	"strings"
)

const (
	roleSystem    = "system"
	roleUser      = "user"
	roleAssistant = "assistant"

	// billingHeader starts a line for Anthropic's billing that Claude Code sends as a block of the system prompt. The
	// line changes with each request, and would keep the backend from reusing any of the prompt.
	billingHeader = "x-anthropic-billing-header:"
)

// history turns messages into chat messages. Anthropic reads consecutive messages of one role as one turn, and many
// chat templates demand that the roles alternate, so a turn is written only once the next one begins.
type history struct {
	out  fragments
	turn turn
	// effort is what the last system message with an effort asked for.
	effort string
}

type turn struct {
	role  string
	parts []part

	// An assistant's turn has these.
	reasoning fragments
	calls     fragments

	// A user's turn has these: the tool messages, and the images and files that a tool message cannot hold.
	results     fragments
	attachments []part
}

type message struct {
	object
	role string
}

// translateMessages sets the messages, and returns the history that they came from.
func (r *request) translateMessages() history {
	h := history{turn: turn{role: roleSystem}}
	h.turn.parts = slices.DeleteFunc(readParts(r.source.get("system"), "text"), isBillingHeader)

	var messages []message
	lastUser := -1
	list := r.source.get("messages").required()
	for item := range list.items() {
		m := message{object: item.object()}
		m.role = m.get("role").required().oneOf(roleUser, roleAssistant, roleSystem)
		if m.role == roleUser {
			lastUser = len(messages)
		}
		messages = append(messages, m)
	}
	if lastUser < 0 {
		list.refuse("the list must have a message from the user")
	}
	for i, m := range messages {
		switch m.role {
		case roleUser:
			h.addUser(m.get("content").required())
		case roleAssistant:
			h.addAssistant(m.get("content").required())
		case roleSystem:
			h.addSystem(m.object, i < lastUser)
		}
	}

	// The model continues a last turn that is its own. vLLM would begin a new turn unless it is told.
	continues := h.turn.role == roleAssistant && len(h.turn.calls) == 0
	if !continues || len(h.turn.parts) > 0 {
		h.writeTurn()
	}
	r.setList("messages", h.out)
	if continues && len(h.turn.parts) > 0 {
		const origin = "a last message from the assistant"
		r.setNew("continue_final_message", origin, "true")
		r.setNew("add_generation_prompt", origin, "false")
	}
	return h
}

func isBillingHeader(p part) bool {
	return strings.HasPrefix(p.text[0], billingHeader) && !strings.Contains(p.text[0], `\`)
}

// addSystem adds a system message. Many chat templates refuse one that is not the first message, and moving it there
// would change the start of the prompt with each one. So a later one stays in its place, as part of the user's turn.
func (h *history) addSystem(m object, userFollows bool) {
	if effort := readEffort(m); effort != "" {
		h.effort = effort
	}
	parts := readParts(m.get("content"), "text")
	cleared := m.get("clear_at").oneOf("never", "next_user_message") == "next_user_message" && userFollows
	if cleared || len(parts) == 0 {
		return
	}
	if h.turn.role != roleSystem {
		h.begin(roleUser)
	}
	h.turn.parts = append(h.turn.parts, parts...)
}

func (h *history) addUser(content value) {
	h.begin(roleUser)
	for b := range blocks(content, "text", "image", "document", "search_result", "tool_result") {
		if b.kind == "tool_result" {
			h.turn.addResult(b)
		} else {
			h.turn.parts = appendParts(h.turn.parts, b)
		}
	}
}

func (h *history) addAssistant(content value) {
	h.begin(roleAssistant)
	for b := range blocks(content, "text", "tool_use", "thinking", "redacted_thinking") {
		switch b.kind {
		case "text":
			h.turn.parts = appendParts(h.turn.parts, b)
		case "tool_use":
			h.turn.calls.addItem(",", `{"id":"`, b.get("id").required().text(),
				`","type":"function","function":{"name":"`, b.get("name").required().text(),
				`","arguments":"`, jsonEscaper.Replace(b.get("input").wholeObject()), `"}}`)
		case "thinking":
			if text := b.get("thinking").text(); text != "" {
				h.turn.reasoning.addItem(paragraphBreak, text)
			}
		case "redacted_thinking":
			// Only Anthropic can decrypt it.
		}
	}
}

// addResult adds a tool message. Its images and files go to the user's message, after the last tool message.
func (t *turn) addResult(b block) {
	id := b.get("tool_use_id").required().text()
	var texts, media []part
	for _, p := range readParts(b.get("content"), "text", "image", "document", "search_result", "tool_reference") {
		if p.media != nil {
			media = append(media, p)
		} else {
			texts = append(texts, p)
		}
	}
	if len(media) > 0 {
		texts = append(texts, textPart("The attachments of this result follow in the user's message."))
		t.attachments = append(t.attachments, textPart("Attachments of the result of tool call ", id, ":"))
		t.attachments = append(t.attachments, media...)
	}

	t.results.addItem(",", `{"role":"tool","tool_call_id":"`, id, `","content":"`)
	if failed := b.get("status").oneOf("completed", "failed") == "failed"; b.get("is_error").isTrue() || failed {
		t.results.add("Error: ")
	}
	t.results.add(joinTexts(texts)...)
	t.results.add(`"}`)
}

// begin makes sure that the current turn has the role.
func (h *history) begin(role string) {
	if h.turn.role != role {
		h.writeTurn()
		h.turn = turn{role: role}
	}
}

func (h *history) writeTurn() {
	t := h.turn
	// Tool messages must come right after the calls that they answer.
	if len(t.results) > 0 {
		h.out.addItem(",", t.results...)
	}
	parts := slices.Concat(t.attachments, t.parts)
	if len(parts) == 0 && (t.role == roleSystem || len(t.results) > 0) {
		return
	}

	h.out.addItem(",", `{"role":"`, t.role, `","content":`)
	switch {
	case len(parts) == 0 && len(t.calls) > 0:
		h.out.add("null")
	case slices.ContainsFunc(parts, func(p part) bool { return p.media != nil }):
		h.out.addBetween("[", listParts(parts), "]")
	default:
		h.out.addBetween(`"`, joinTexts(parts), `"`)
	}
	if len(t.reasoning) > 0 {
		h.out.addBetween(`,"reasoning_content":"`, t.reasoning, `"`)
	}
	if len(t.calls) > 0 {
		h.out.addBetween(`,"tool_calls":[`, t.calls, "]")
	}
	h.out.add("}")
}
