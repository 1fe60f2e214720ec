package processor

import (
	"errors"
	"io"
	"math"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"kingpost.io/kingpost/components/router/internal/anthropic"
	"kingpost.io/kingpost/components/router/internal/processor/requestbody"
	"kingpost.io/kingpost/components/router/internal/processor/tokens"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

const (
	maxBodyBytes = processorconfig.MaxBodyMiB << 20

	// A body is in memory as it was read, as text, and as it is sent. Its text is also in the router's summary and in
	// the router's reply, each as a message and as a body.
	copiesOfBody = 3
	copiesOfText = 4
	// freeBytes is what a request may take outside the budget, so that large requests never keep small ones out.
	freeBytes = 256 << 10
)

// readRequest reads and checks the body. An Anthropic request becomes a chat completion request.
func (c *call) readRequest() *apiError {
	text, failure := c.readBody()
	if failure != nil {
		return failure
	}
	if err := c.parse(text); err != nil {
		return errBadRequest(err)
	}
	c.inputEstimate = tokens.Estimate(c.prompt.TextBytes())
	if c.inputEstimate == 0 && c.api != apiResponses { // The input may be a list of tokens.
		c.inputEstimate = tokens.Estimate(len(c.body.Raw("input")) + len(c.body.Raw("prompt")))
	}
	return c.hold(copiesOfText * c.prompt.TextBytes())
}

func (c *call) parse(text []byte) error {
	text, err := requestbody.Validate(text)
	if err == nil && c.api == apiMessages {
		text, err = anthropic.ChatRequest(text)
	}
	if err != nil {
		return err
	}
	c.body, err = requestbody.Parse(string(text))
	if err != nil {
		return errors.New("the body " + err.Error())
	}
	c.options, err = requestbody.CheckOptions(c.body)
	if err != nil {
		return err
	}
	switch c.api {
	case apiCompletions:
		c.prompt, err = requestbody.ReadTexts(c.body, "prompt")
	case apiEmbeddings:
		c.prompt, err = requestbody.ReadTexts(c.body, "input")
	case apiResponses:
		c.prompt, err = requestbody.ReadInput(c.body)
	default:
		c.prompt, err = requestbody.ReadChat(c.body)
	}
	return err
}

// readBody takes memory only for the bytes that have come, whatever length the request has announced.
func (c *call) readBody() ([]byte, *apiError) {
	if encoding := c.request.Header.Get("Content-Encoding"); encoding != "" && encoding != "identity" {
		return nil, errCompressedBody()
	}
	expected := int(min(c.request.ContentLength, maxBodyBytes+1))
	if expected > maxBodyBytes {
		return nil, errBodyTooLarge()
	}
	var body []byte
	for {
		if len(body) == cap(body) {
			room := max(len(body), 16<<10)
			if expected >= len(body) {
				room = min(room, expected-len(body)+1) // The byte to spare lets the last read see the end.
			}
			if err := c.hold(copiesOfBody * room); err != nil {
				return nil, err
			}
			body = slices.Grow(body, room)
		}
		_ = c.writer.controller.SetReadDeadline(time.Now().Add(c.timeout)) // A read reports a closed connection too.
		n, err := c.request.Body.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
		switch {
		case len(body) > maxBodyBytes:
			return nil, errBodyTooLarge()
		case errors.Is(err, io.EOF):
			return body, nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, newError(http.StatusRequestTimeout, "request_timeout", "The rest of the body did not come in time.")
		case err != nil:
			return nil, errBadRequest(errors.New("the body ended early"))
		}
	}
}

// hold takes memory from the budget, until the call ends.
func (c *call) hold(bytes int) *apiError {
	if !c.memory.grow(c.heldBytes, c.heldBytes+int64(bytes)) {
		return errOverloaded()
	}
	c.heldBytes += int64(bytes)
	return nil
}

// dropRequest frees a request whose answer has begun, which may stream for minutes. Only the copy that was sent stays.
func (c *call) dropRequest() {
	c.body = requestbody.Object{}
	c.prompt = nil
	kept := c.heldBytes / copiesOfBody
	c.memory.shrink(c.heldBytes, kept)
	c.heldBytes = kept
}

// memoryBudget bounds the memory of all open requests, so that a burst of large ones cannot get the processor killed.
type memoryBudget struct {
	limit int64

	mu   sync.Mutex
	used int64
}

// newMemoryBudget allows half of GOMEMLIMIT, which the pod sets to the container's limit.
func newMemoryBudget() *memoryBudget {
	limit := debug.SetMemoryLimit(-1)
	if limit == math.MaxInt64 {
		limit = 1 << 30
	}
	return &memoryBudget{limit: limit / 2}
}

func charged(held int64) int64 { return max(0, held-freeBytes) }

// grow reports whether a call that holds some bytes may hold more. A call that is alone always may.
func (b *memoryBudget) grow(from, to int64) bool {
	if charged(to) == 0 {
		return true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	others := b.used - charged(from)
	if others > 0 && others+charged(to) > b.limit {
		return false
	}
	b.used = others + charged(to)
	return true
}

func (b *memoryBudget) shrink(from, to int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used -= charged(from) - charged(to)
}
