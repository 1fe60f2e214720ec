package openai

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

// AnswerTokens is the number of output tokens of an answer, unless the request asks for a number of chunks.
const AnswerTokens = 20

// maxEchoedText is how many bytes of each text an Echo repeats.
const maxEchoedText = 1000

// Echo is the content of an answer: what the backend saw.
type Echo struct {
	Backend, Model, Host string
	Header               http.Header
	// System joins the system and developer messages with line breaks. Question is the last user message, and
	// ToolResult the last result of a tool. Each is cut to 1000 bytes.
	System, Question, ToolResult string
	// Images counts the images in all messages.
	Images int
	// Serial is the request's number at its backend, from 1. An answer from a cache repeats an earlier one.
	Serial int64
	// Release is set in a stream that is held. It is the URL that the client calls to get the rest. Such a stream
	// therefore never ends behind a proxy that buffers it.
	Release string
}

// generated is an answer, before it is put into the form of a path.
type generated struct {
	// pieces make up the text, or the arguments if a tool is called.
	pieces                    []string
	tool                      string
	inputTokens, outputTokens int
}

func (g generated) whole() string { return strings.Join(g.pieces, "") }

// generate answers a conversation, and counts its tokens.
func (c *call) generate(turns []turn, format *schema) generated {
	g := generated{outputTokens: AnswerTokens}
	for _, t := range turns {
		g.inputTokens += countTokens(t.Content.text) + countTokens(t.Output.text) + t.Content.images
	}
	switch called, calls := c.asked.toolToCall(turns); {
	case c.asked.Chunks > 0:
		g.pieces, g.outputTokens = slices.Repeat([]string{"word "}, c.asked.Chunks), c.asked.Chunks
	case calls:
		g.tool, g.pieces = called.Name, split(called.Parameters.example())
	case format != nil:
		g.pieces = split(format.example())
	default:
		g.pieces = []string{toJSON(c.echo(turns))}
	}
	c.backend.InputTokens.Add(int64(g.inputTokens))
	c.backend.OutputTokens.Add(int64(g.outputTokens))
	return g
}

func split(text string) (pieces []string) {
	for piece := range slices.Chunk([]rune(text), 5) {
		pieces = append(pieces, string(piece))
	}
	return pieces
}

func (c *call) echo(turns []turn) Echo {
	e := Echo{Backend: c.backend.Name, Model: c.asked.Model, Host: c.r.Host, Header: c.r.Header, Serial: c.serial}
	var system []string
	for _, t := range turns {
		e.Images += t.Content.images
		switch {
		case t.isToolResult():
			e.ToolResult = cmp.Or(t.Content.text, t.Output.text)
		case t.Role == "user":
			e.Question = t.Content.text
		case t.Role == "system", t.Role == "developer":
			system = append(system, t.Content.text)
		}
	}
	e.System = strings.Join(system, "\n")
	for _, text := range []*string{&e.System, &e.Question, &e.ToolResult} {
		*text = (*text)[:min(len(*text), maxEchoedText)]
	}
	if c.asked.Stream && c.asked.Hold {
		e.Release = c.hold()
	}
	return e
}
