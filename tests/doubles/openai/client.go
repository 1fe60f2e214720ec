package openai

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"
)

// Prompt is what a client asks.
type Prompt struct {
	// Model defaults to auto, and Path to that of chat completions.
	Model, Path, Text string
	Header            http.Header
	Stream            bool
	// Midway is called between a stream's first event and the rest.
	Midway func()
}

// Answer is an Echo, or the body of a refusal.
type Answer struct {
	Echo
	Status int
	Body   string
}

// NewClient returns a client with connections of its own, which it keeps alive.
func NewClient() *http.Client {
	return &http.Client{Timeout: 45 * time.Second, Transport: &http.Transport{}}
}

// Ask sends a prompt to the server at base. A stream that does not reach its end is an error.
func Ask(client *http.Client, base string, p Prompt) (Answer, error) {
	messages := []Message{{Role: "user", Content: p.Text}}
	body := toJSON(Request{Model: cmp.Or(p.Model, "auto"), Messages: messages, Stream: p.Stream})
	request, err := http.NewRequest(http.MethodPost, base+cmp.Or(p.Path, "/v1/chat/completions"), strings.NewReader(body))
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

	answer := Answer{Status: response.StatusCode}
	rest := bufio.NewReader(response.Body)
	streamed := p.Stream && answer.Status == http.StatusOK
	if streamed {
		if err := answer.readFirstEvent(rest, p.Midway); err != nil {
			return answer, err
		}
	}
	whole, err := io.ReadAll(rest)
	answer.Body = string(whole)
	switch {
	case err != nil || answer.Status != http.StatusOK:
		return answer, err
	case !streamed:
		return answer, answer.decodeEcho(answer.Body)
	case !strings.Contains(answer.Body, done):
		return answer, fmt.Errorf("the stream ended with %q", whole)
	}
	return answer, nil
}

// readFirstEvent also asks the backend for the rest of the stream.
func (a *Answer) readFirstEvent(stream *bufio.Reader, midway func()) error {
	first, err := stream.ReadString('\n')
	if err = cmp.Or(err, a.decodeEcho(strings.TrimPrefix(first, "data: "))); err != nil {
		return err
	}
	if midway != nil {
		midway()
	}
	released, err := http.Get(a.Release)
	if err != nil {
		return err
	}
	return released.Body.Close()
}

func (a *Answer) decodeEcho(body string) error {
	var c completion
	if err := json.Unmarshal([]byte(body), &c); err != nil || len(c.Choices) == 0 {
		return fmt.Errorf("no completion: %q", body)
	}
	return json.Unmarshal([]byte(c.Choices[0].Message.Content+c.Choices[0].Delta.Content), &a.Echo)
}
