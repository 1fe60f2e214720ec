package router

import "slices"

// fromAnthropic turns the system prompt of a request for /v1/messages into a message. The double translates no more.
func fromAnthropic(request object) {
	if system := textOf(object{"content": request["system"]}, "\n"); system != "" {
		request.set("messages", slices.Insert(messagesOf(request), 0, newMessage("system", system)))
	}
}

type anthropicMessage struct {
	ID         string   `json:"id"`
	Type       string   `json:"type"`
	Role       string   `json:"role"`
	Model      string   `json:"model"`
	Content    []object `json:"content"`
	StopReason string   `json:"stop_reason"`
	Usage      struct {
		Input  int `json:"input_tokens"`
		Output int `json:"output_tokens"`
	} `json:"usage"`
}

func toAnthropic(c completion, model string) []byte {
	m := anthropicMessage{ID: c.ID, Type: "message", Role: "assistant", Model: model, StopReason: "end_turn"}
	m.Content = []object{{"type": toJSON("text"), "text": toJSON(c.first().Message.Content)}}
	m.Usage.Input, m.Usage.Output = c.Usage.Prompt, c.Usage.Completion
	return toJSON(m)
}
