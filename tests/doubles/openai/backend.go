// Package openai has both ends of the OpenAI API, for tests.
package openai

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Backend is a model server like vLLM or OpenAI's. It serves chat completions, completions, responses and embeddings
// for any model, and lists one model by its own name. It answers GET /count with the value of Requests.
type Backend struct {
	Name string
	// Prefix is what its paths start with. It defaults to /v1, and "/" stands for none.
	Prefix string
	// Key, if set, is the bearer token that requests need. SetKeys replaces it.
	Key string

	// Requests counts the requests, also refused ones, except those for /count and /release.
	Requests atomic.Int64
	// InputTokens and OutputTokens add up the usage of all answers that it began, whether or not it reported that
	// usage. A word of input is a token. An answer has AnswerTokens, or one token for each of Delivery.Chunks.
	InputTokens, OutputTokens atomic.Int64

	keys   atomic.Pointer[[]string]
	status atomic.Int64
	last   atomic.Pointer[Received]
	held   sync.Map
}

// Received is a request as it reached a backend.
type Received struct {
	Body        []byte
	Path, Query string
	Header      http.Header
}

// SetKeys makes the backend take any of these bearer tokens from now on. With none it takes every request.
func (b *Backend) SetKeys(keys ...string) { b.keys.Store(&keys) }

// SetStatus makes the backend fail every request with this HTTP status. 0 ends that.
func (b *Backend) SetStatus(code int) { b.status.Store(int64(code)) }

// Last returns the last request that Requests counts, or the zero value.
func (b *Backend) Last() Received { return *cmp.Or(b.last.Load(), &Received{}) }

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
	serial := b.Requests.Add(1)
	body, err := io.ReadAll(r.Body)
	b.last.Store(&Received{Body: body, Path: r.URL.Path, Query: r.URL.RawQuery, Header: r.Header})
	c := &call{backend: b, w: w, r: r, serial: serial}
	serve, status := c.handler(), int(b.status.Load())
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	switch {
	case serve == nil:
		c.fail(http.StatusNotFound, "not_found", "There is nothing at "+r.Method+" "+r.URL.Path+".")
	case !b.takes(token):
		shown := token[:min(len(token), 8)] + "****" + token[max(0, len(token)-4):]
		c.fail(http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: "+shown+".")
	case status != 0:
		c.fail(status, "told_to_fail", fmt.Sprintf("The backend %s was told to fail with %d.", b.Name, status))
	case err != nil || r.Method == http.MethodPost && json.Unmarshal(body, &c.asked) != nil:
		c.fail(http.StatusBadRequest, "invalid_json", "The body is not a valid request.")
	default:
		c.cutAt(CutBeforeHeaders)
		serve()
	}
}

func (b *Backend) takes(token string) bool {
	if keys := b.keys.Load(); keys != nil {
		return len(*keys) == 0 || slices.Contains(*keys, token)
	}
	return b.Key == "" || token == b.Key
}

// call is one request to a backend.
type call struct {
	backend *Backend
	w       http.ResponseWriter
	r       *http.Request
	serial  int64
	asked   asked
	// release is set if the stream is to wait for the client.
	release chan struct{}
}

// handler returns nil for an unknown method or path.
func (c *call) handler() func() {
	path, ok := strings.CutPrefix(c.r.URL.Path, strings.TrimSuffix(cmp.Or(c.backend.Prefix, "/v1"), "/"))
	if !ok {
		return nil
	}
	own := model{ID: c.backend.Name, Object: "model", OwnedBy: "tests"}
	switch c.r.Method + " " + path {
	case "POST /chat/completions":
		return c.chat
	case "POST /completions":
		return c.complete
	case "POST /responses":
		return c.respond
	case "POST /embeddings":
		return c.embed
	case "GET /models":
		return func() { c.send(list[model]{Object: "list", Data: []model{own}}) }
	case "GET /models/" + own.ID:
		return func() { c.send(own) }
	}
	return nil
}

type model struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Created int64  `json:"created"`
	OwnedBy string `json:"owned_by"`
}

type list[T any] struct {
	Object string `json:"object"`
	Data   []T    `json:"data"`
}

func (c *call) fail(status int, code, message string) {
	type problem struct {
		Message string  `json:"message"`
		Type    string  `json:"type"`
		Param   *string `json:"param"`
		Code    string  `json:"code"`
	}
	p := problem{Message: message, Type: "invalid_request_error", Code: code}
	if status >= http.StatusInternalServerError {
		p.Type = "server_error"
	}
	c.w.Header().Set("Content-Type", "application/json")
	c.w.WriteHeader(status)
	fmt.Fprintln(c.w, toJSON(map[string]problem{"error": p}))
}

func toJSON(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}
