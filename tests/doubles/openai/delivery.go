package openai

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"time"
)

const done = "[DONE]"

// Delivery holds the fields of a request's body that tell a backend how to send its answer.
type Delivery struct {
	// Hold makes a stream wait after its Echo, until the client calls Echo.Release.
	Hold bool `json:"test_hold,omitempty"`
	// Chunks asks for that many words in place of the Echo. A stream sends them one by one, PauseMillis apart.
	Chunks      int `json:"test_chunks,omitempty"`
	PauseMillis int `json:"test_pause_ms,omitempty"`
	// Cut says when to cut the connection. If CutBackend is set, only the backend of that name does so.
	Cut        Cut    `json:"test_cut,omitempty"`
	CutBackend string `json:"test_cut_backend,omitempty"`
}

// Cut is a moment at which a backend cuts the connection.
type Cut string

const (
	// CutBeforeHeaders sends nothing.
	CutBeforeHeaders Cut = "before_headers"
	// CutAfterHeaders sends the status 200 and the headers.
	CutAfterHeaders Cut = "after_headers"
	// CutAfterFirstChunk sends a stream up to its first piece of content, or half of any other body.
	CutAfterFirstChunk Cut = "after_first_chunk"
)

func (c *call) cutsAt(moment Cut) bool {
	return c.asked.Cut == moment && (c.asked.CutBackend == "" || c.asked.CutBackend == c.backend.Name)
}

func (c *call) cutAt(moment Cut) {
	if !c.cutsAt(moment) {
		return
	}
	if moment != CutBeforeHeaders {
		c.flush()
	}
	panic(http.ErrAbortHandler)
}

// The methods that write ignore errors, since a failure shows at the other end.
func (c *call) flush()            { _ = http.NewResponseController(c.w).Flush() }
func (c *call) write(text string) { _, _ = io.WriteString(c.w, text) }

func (c *call) begin(contentType string) {
	c.w.Header().Set("Content-Type", contentType)
	c.cutAt(CutAfterHeaders)
}

// send writes an answer that is not streamed.
func (c *call) send(answer any) {
	body := toJSON(answer) + "\n"
	c.w.Header().Set("Content-Length", fmt.Sprint(len(body)))
	c.begin("application/json")
	c.write(body[:len(body)/2])
	c.cutAt(CutAfterFirstChunk)
	c.write(body[len(body)/2:])
}

func (c *call) beginStream() { c.begin("text/event-stream; charset=utf-8") }

func dataEvent(data string) string { return "data: " + data + "\n\n" }

// hold returns the URL that lets the stream go on.
func (c *call) hold() string {
	id := rand.Text()
	c.release = make(chan struct{})
	c.backend.held.Store(id, c.release)
	return fmt.Sprintf("http://%s/release/%s", c.r.Context().Value(http.LocalAddrContextKey), id)
}

// sendPieces writes an event for each piece of content, as the Delivery says. It stops if the client leaves.
func (c *call) sendPieces(pieces []string, event func(piece string) string) {
	var pauses <-chan time.Time
	if c.asked.PauseMillis > 0 {
		pauses = time.Tick(time.Duration(c.asked.PauseMillis) * time.Millisecond)
	}
	for i, piece := range pieces {
		if i > 0 {
			await(c, pauses)
		}
		c.write(event(piece))
		c.flush()
		c.cutAt(CutAfterFirstChunk)
	}
	await(c, c.release)
}

func await[T any](c *call, signal <-chan T) {
	if signal == nil {
		return
	}
	select {
	case <-signal:
	case <-c.r.Context().Done():
		panic(http.ErrAbortHandler)
	}
}
