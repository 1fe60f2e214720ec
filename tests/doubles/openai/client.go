package openai

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Request is a chat completion request.
type Request struct {
	Model    string    `json:"model"`
	Messages []Message `json:"messages"`
	Stream   bool      `json:"stream,omitempty"`
	Delivery
}

// Message is one turn of a chat.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Prompt is what a client asks.
type Prompt struct {
	// Model defaults to auto, and Path to that of chat completions.
	Model, Path, Text string
	// System, if set, is the system prompt.
	System string
	Header http.Header
	Stream bool
	// Midway is called between a stream's first piece of content and the rest.
	Midway func()
	// Delivery's Hold is set for every stream.
	Delivery Delivery
}

// Answer is a completion, or the body of a refusal.
type Answer struct {
	// Echo is the zero value unless Content is one. Its Header is that of the request, as the backend got it.
	Echo
	Status         int
	ResponseHeader http.Header
	// Body is the whole body, or as much as arrived. Content is the text of the first choice in it.
	Body, Content string
}

// NewClient returns a client with connections of its own, which it keeps alive.
func NewClient() *http.Client {
	return &http.Client{Timeout: 45 * time.Second, Transport: &http.Transport{}}
}

// Ask sends a prompt to the server at base. A stream that does not reach its end is an error.
func Ask(client *http.Client, base string, p Prompt) (Answer, error) {
	url := base + cmp.Or(p.Path, "/v1/chat/completions")
	request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(toJSON(p.request())))
	if err != nil {
		return Answer{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	maps.Copy(request.Header, p.Header)
	request.Host = p.Header.Get("Host")
	response, err := client.Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.

	answer := Answer{Status: response.StatusCode, ResponseHeader: response.Header}
	if p.Stream && answer.Status == http.StatusOK {
		err = answer.readStream(response.Body, p.Midway)
	} else {
		err = answer.readWhole(response.Body)
	}
	answer.Echo = echoIn(answer.Content)
	return answer, err
}

func (p Prompt) request() Request {
	r := Request{Model: cmp.Or(p.Model, "auto"), Stream: p.Stream, Delivery: p.Delivery}
	r.Hold, r.Messages = p.Stream, []Message{{Role: "user", Content: p.Text}}
	if p.System != "" {
		r.Messages = slices.Insert(r.Messages, 0, Message{Role: "system", Content: p.System})
	}
	return r
}

func (a *Answer) readWhole(body io.Reader) error {
	whole, err := io.ReadAll(body)
	if a.Body = string(whole); err != nil || a.Status != http.StatusOK {
		return err
	}
	var ok bool
	if a.Content, ok = contentOf(a.Body); !ok {
		return fmt.Errorf("no completion: %q", whole)
	}
	return nil
}

func (a *Answer) readStream(body io.Reader, midway func()) error {
	var whole, content strings.Builder
	defer func() { a.Body, a.Content = whole.String(), content.String() }()
	lines := bufio.NewScanner(io.TeeReader(body, &whole))
	for lines.Scan() {
		piece, _ := contentOf(strings.TrimPrefix(lines.Text(), "data: "))
		first := content.Len() == 0 && piece != ""
		content.WriteString(piece)
		if !first {
			continue
		}
		if midway != nil {
			midway()
		}
		if err := release(echoIn(piece)); err != nil {
			return err
		}
	}
	if lines.Err() == nil && !strings.Contains(whole.String(), "data: "+done) {
		return fmt.Errorf("the stream ended early: %q", whole.String())
	}
	return lines.Err()
}

// release asks the backend for the rest of a stream, if it holds that back.
func release(e Echo) error {
	if e.Release == "" {
		return nil
	}
	released, err := http.Get(e.Release)
	if err != nil {
		return err
	}
	return released.Body.Close()
}

// contentOf returns the text of the first choice in a completion or a chunk, and whether there is a choice.
func contentOf(body string) (string, bool) {
	var c struct {
		Choices []struct{ Message, Delta Message }
	}
	if json.Unmarshal([]byte(body), &c) != nil || len(c.Choices) == 0 {
		return "", false
	}
	return c.Choices[0].Message.Content + c.Choices[0].Delta.Content, true
}

func echoIn(content string) (e Echo) {
	_ = json.Unmarshal([]byte(content), &e) // Other content, such as a router's own answer, is no Echo.
	return e
}
