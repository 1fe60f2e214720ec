package openai

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"slices"
	"time"
)

type response struct {
	ID        string         `json:"id"`
	Object    string         `json:"object"`
	CreatedAt int64          `json:"created_at"`
	Model     string         `json:"model"`
	Status    string         `json:"status"`
	Output    []outputItem   `json:"output"`
	Usage     *responseUsage `json:"usage"`
}

type responseUsage struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
	Total  int `json:"total_tokens"`
}

// outputItem is a message, or a call of a function.
type outputItem struct {
	ID        string       `json:"id"`
	Type      string       `json:"type"`
	Status    string       `json:"status"`
	Role      string       `json:"role,omitempty"`
	Content   []outputText `json:"content,omitzero"`
	CallID    string       `json:"call_id,omitempty"`
	Name      string       `json:"name,omitempty"`
	Arguments *string      `json:"arguments,omitempty"`
}

type outputText struct {
	Type        string   `json:"type"`
	Text        string   `json:"text"`
	Annotations []string `json:"annotations"`
}

func newOutputText(text string) *outputText {
	return &outputText{Type: "output_text", Text: text, Annotations: []string{}}
}

type responseEvent struct {
	Type           string      `json:"type"`
	SequenceNumber int         `json:"sequence_number"`
	Response       *response   `json:"response,omitempty"`
	OutputIndex    *int        `json:"output_index,omitempty"`
	ContentIndex   *int        `json:"content_index,omitempty"`
	ItemID         string      `json:"item_id,omitempty"`
	Item           *outputItem `json:"item,omitempty"`
	Part           *outputText `json:"part,omitempty"`
	Delta          string      `json:"delta,omitempty"`
	Text           string      `json:"text,omitempty"`
	Arguments      string      `json:"arguments,omitempty"`
}

func (c *call) respond() {
	var turns []turn
	if text := ""; json.Unmarshal(c.asked.Input, &text) == nil {
		turns = []turn{{Role: "user", Content: content{text: text}}}
	} else if json.Unmarshal(c.asked.Input, &turns) != nil {
		c.fail(http.StatusBadRequest, "missing_required_parameter", "The input has to be a text or a list of items.")
		return
	}
	if c.asked.Instructions != "" {
		turns = slices.Insert(turns, 0, turn{Role: "system", Content: content{text: c.asked.Instructions}})
	}
	g, id := c.generate(turns, c.asked.Text.Format.Schema), rand.Text()
	item := outputItem{ID: "item_" + id, Status: "completed"}
	if g.tool == "" {
		item.Type, item.Role, item.Content = "message", "assistant", []outputText{*newOutputText(g.whole())}
	} else {
		item.Type, item.CallID, item.Name, item.Arguments = "function_call", "call_"+id, g.tool, new(g.whole())
	}
	whole := response{
		ID: "resp_" + id, Object: "response", CreatedAt: time.Now().Unix(), Model: c.asked.Model, Status: "completed",
		Output: []outputItem{item}, Usage: &responseUsage{g.inputTokens, g.outputTokens, g.inputTokens + g.outputTokens},
	}
	if !c.asked.Stream {
		c.send(whole)
		return
	}
	c.beginStream()
	(&responseStream{call: c}).sendResponse(whole, g)
}

// responseStream numbers its events. Only the last has the usage, and no [DONE] follows it.
type responseStream struct {
	*call
	count int
}

func (s *responseStream) event(name string, e responseEvent) string {
	e.Type, e.SequenceNumber = "response."+name, s.count
	s.count++
	return "event: " + e.Type + "\n" + dataEvent(toJSON(e))
}

func (s *responseStream) sendResponse(whole response, g generated) {
	begun := whole
	begun.Status, begun.Output, begun.Usage = "in_progress", []outputItem{}, nil
	s.write(s.event("created", responseEvent{Response: &begun}))
	s.write(s.event("in_progress", responseEvent{Response: &begun}))
	item := whole.Output[0]
	item.Status = "in_progress"
	if g.tool == "" {
		s.sendText(item, g)
	} else {
		s.sendArguments(item, g)
	}
	s.write(s.event("output_item.done", responseEvent{OutputIndex: new(0), Item: &whole.Output[0]}))
	s.write(s.event("completed", responseEvent{Response: &whole}))
}

func (s *responseStream) sendText(item outputItem, g generated) {
	ofPart := func(name string, e responseEvent) string {
		e.ItemID, e.OutputIndex, e.ContentIndex = item.ID, new(0), new(0)
		return s.event(name, e)
	}
	item.Content = []outputText{}
	s.write(s.event("output_item.added", responseEvent{OutputIndex: new(0), Item: &item}))
	s.write(ofPart("content_part.added", responseEvent{Part: newOutputText("")}))
	s.sendPieces(g.pieces, func(piece string) string { return ofPart("output_text.delta", responseEvent{Delta: piece}) })
	s.write(ofPart("output_text.done", responseEvent{Text: g.whole()}))
	s.write(ofPart("content_part.done", responseEvent{Part: newOutputText(g.whole())}))
}

func (s *responseStream) sendArguments(item outputItem, g generated) {
	ofCall := func(name string, e responseEvent) string {
		e.ItemID, e.OutputIndex = item.ID, new(0)
		return s.event("function_call_arguments."+name, e)
	}
	item.Arguments = new("")
	s.write(s.event("output_item.added", responseEvent{OutputIndex: new(0), Item: &item}))
	s.sendPieces(g.pieces, func(piece string) string { return ofCall("delta", responseEvent{Delta: piece}) })
	s.write(ofCall("done", responseEvent{Arguments: g.whole()}))
}
