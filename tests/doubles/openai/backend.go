// Package openai has both ends of the OpenAI chat API, for tests.
package openai

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
)

const done = "[DONE]"

// Request is a chat completion request.
type Request struct {
	Model    string    `json:"model"`
	Messages []Message `json:"messages"`
	Stream   bool      `json:"stream,omitempty"`
}

// Message is one turn of a chat.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type completion struct {
	ID      string   `json:"id"`
	Object  string   `json:"object"`
	Model   string   `json:"model"`
	Choices []choice `json:"choices"`
}

type choice struct {
	Message Message `json:"message,omitzero"`
	Delta   Message `json:"delta,omitzero"`
}

// Echo is the content of an answer: what the backend saw.
type Echo struct {
	Backend, Model, Host string
	Header               http.Header
	// Release, in a stream's first event, is the URL that the client calls to get the rest of the stream. A stream
	// therefore never ends behind a proxy that buffers it.
	Release string
}

func (e Echo) message() Message { return Message{Role: "assistant", Content: toJSON(e)} }

// Backend is a model server. It answers GET /count with the value of Requests.
type Backend struct {
	Name string
	// Requests counts the requests, except those for /count and /release.
	Requests atomic.Int64

	held sync.Map
}

func (b *Backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if id, ok := strings.CutPrefix(r.URL.Path, "/release/"); ok {
		if held, _ := b.held.LoadAndDelete(id); held != nil {
			release, _ := held.(chan struct{})
			close(release)
		}
		return
	}
	if r.URL.Path == "/count" {
		fmt.Fprintln(w, b.Requests.Load())
		return
	}
	b.Requests.Add(1)
	var asked Request
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil || r.URL.Path != "/v1/chat/completions" {
		http.Error(w, fmt.Sprint("no chat completion: ", r.URL.Path, err), http.StatusBadRequest)
		return
	}
	echo := Echo{Backend: b.Name, Model: asked.Model, Host: r.Host, Header: r.Header}
	id := rand.Text()
	if !asked.Stream {
		w.Header().Set("Content-Type", "application/json")
		choices := []choice{{Message: echo.message()}}
		fmt.Fprintln(w, toJSON(completion{ID: id, Object: "chat.completion", Model: asked.Model, Choices: choices}))
		return
	}
	release := make(chan struct{})
	b.held.Store(id, release)
	echo.Release = fmt.Sprintf("http://%s/release/%s", r.Context().Value(http.LocalAddrContextKey), id)
	w.Header().Set("Content-Type", "text/event-stream")
	chunk := completion{
		ID: id, Object: "chat.completion.chunk", Model: asked.Model, Choices: []choice{{Delta: echo.message()}},
	}
	fmt.Fprintf(w, "data: %s\n\n", toJSON(chunk))
	_ = http.NewResponseController(w).Flush() // A failure shows at the other end.
	select {
	case <-release:
		fmt.Fprintf(w, "data: %s\n\n", done)
	case <-r.Context().Done():
	}
}

func toJSON(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}
