package openai

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// asked is what a backend reads of a request, for all of its paths.
type asked struct {
	Delivery
	Model         string
	Stream        bool
	StreamOptions *struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`

	Messages       []turn
	ResponseFormat struct {
		Type       string
		JSONSchema struct{ Schema *schema } `json:"json_schema"`
	} `json:"response_format"`
	Tools      []tool
	ToolChoice json.RawMessage `json:"tool_choice"`

	Prompt texts

	// Input has the texts to embed, or the turns for a response.
	Input        json.RawMessage
	Instructions string
	Text         struct{ Format struct{ Schema *schema } }

	EncodingFormat string `json:"encoding_format"`
	Dimensions     int
}

// turn is a message of a chat, or an item of the input for a response.
type turn struct {
	Role, Type      string
	Content, Output content
}

// content is a text, or a list of parts.
type content struct {
	text   string
	images int
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, &c.text)
	}
	var parts []struct{ Type, Text string }
	err := json.Unmarshal(data, &parts)
	var found []string
	for _, part := range parts {
		switch part.Type {
		case "text", "input_text", "output_text":
			found = append(found, part.Text)
		case "image_url", "input_image":
			c.images++
		}
	}
	c.text = strings.Join(found, "\n")
	return err
}

// texts is one text, or a list of them.
type texts []string

func (t *texts) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*t = make(texts, 1)
		return json.Unmarshal(data, &(*t)[0])
	}
	return json.Unmarshal(data, (*[]string)(t))
}

// tool is a tool or the choice of one. A chat has its fields under Function, and a response at the top.
type tool struct {
	function
	Function function
}

type function struct {
	Name       string
	Parameters *schema
}

func (t tool) flat() function { return cmp.Or(t.Function, t.function) }

// toolToCall returns the chosen tool, or else the first. It returns none once a tool has given its result.
func (a *asked) toolToCall(turns []turn) (function, bool) {
	if len(a.Tools) == 0 || string(a.ToolChoice) == `"none"` || slices.ContainsFunc(turns, turn.isToolResult) {
		return function{}, false
	}
	var chosen tool
	_ = json.Unmarshal(a.ToolChoice, &chosen) // Any other choice, such as "auto", names no tool.
	i := slices.IndexFunc(a.Tools, func(t tool) bool { return t.flat().Name == chosen.flat().Name })
	return a.Tools[max(i, 0)].flat(), true
}

func (t turn) isToolResult() bool { return t.Role == "tool" || t.Type == "function_call_output" }

func countTokens(text string) (count int) {
	for range strings.FieldsSeq(text) {
		count++
	}
	return count
}
