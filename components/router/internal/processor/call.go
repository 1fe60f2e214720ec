package processor

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"kingpost.io/kingpost/components/router/internal/limits"
	"kingpost.io/kingpost/components/router/internal/processor/answercache"
	"kingpost.io/kingpost/components/router/internal/processor/requestbody"
	"kingpost.io/kingpost/components/router/internal/processor/routerclient"
	"kingpost.io/kingpost/components/router/internal/processor/tokens"
)

// call is one request, from its first byte to the last byte of its answer.
type call struct {
	*processor
	writer  *answerWriter
	request *http.Request
	start   time.Time
	// id is unique and secret. requestID is the caller's own ID for the request, or else a random one.
	id, requestID string
	api           api
	// isFromRouter means that the router has sent this request. parent is then the client's request for which it did
	// so, if that is known.
	isFromRouter bool
	parent       *call

	// caller is set by authenticate.
	caller caller

	// These are set by readRequest.
	body    requestbody.Object
	options requestbody.Options
	prompt  *requestbody.Prompt
	// inputEstimate is the likely number of input tokens.
	inputEstimate int64
	heldBytes     int64

	// ticket holds the tokens that are reserved in the client's limits, until the call is settled.
	ticket    limits.Ticket
	isSettled bool
	// callbackTokens counts the tokens of the requests that the router sends for this one.
	callbackTokens atomic.Int64
	// cacheKey is nil for a request that is not cached.
	cacheKey *answercache.Key
	// exchange is nil unless the router waits for the answer.
	exchange *routerclient.Exchange

	outcome outcome
}

// outcome is what the log and the metrics say of a call.
type outcome struct {
	// model and endpoint are only ever names from the configuration, so that a caller cannot add series to the metrics.
	model, endpoint string
	usage           tokens.Usage
	// cause is the code of the error, if there was one.
	cause string
	// cache is cacheHit, cacheMiss or empty.
	cache string
	// interrupted means that the answer broke off after it had begun.
	interrupted bool
}

const maxRequestIDBytes = 128

func (p *processor) newCall(w http.ResponseWriter, r *http.Request) *call {
	requestID := r.Header.Get("X-Request-Id")
	if requestID == "" || len(requestID) > maxRequestIDBytes {
		requestID = rand.Text()
	}
	w.Header().Set("X-Request-Id", requestID)
	return &call{
		processor: p,
		writer:    newAnswerWriter(w, p.timeout),
		request:   r,
		start:     time.Now(),
		id:        rand.Text(),
		requestID: requestID,
		api:       apiOf(r),
	}
}

// run serves the call with a function, answers its error if it has one, and accounts for the call.
func (c *call) run(serve func() *apiError) {
	c.metrics.open.Inc()
	defer c.finish()
	if err := serve(); err != nil {
		c.settle()
		c.writeError(err)
	}
	if c.outcome.interrupted {
		_ = c.writer.flush()        // The connection is cut next in any case.
		panic(http.ErrAbortHandler) // Only a cut connection tells every client that the answer is incomplete.
	}
}

// serve answers a client's request, or returns the error to answer it with.
func (c *call) serve() *apiError {
	if err := c.authenticate(); err != nil {
		return err
	}
	if err := c.api.checkMethod(c.request.Method); err != nil {
		return err
	}
	if c.api == apiModels {
		return c.serveModels()
	}
	if err := c.readRequest(); err != nil {
		return err
	}
	if err := c.checkModel(); err != nil {
		return err
	}
	if err := c.admit(); err != nil {
		return err
	}
	if answer, found := c.findRepeat(); found {
		return c.writeCached(answer, nil)
	}
	return c.route()
}

// usualOutputTokens is reserved for an answer while it is written, unless the request sets a lower limit.
const usualOutputTokens = 256

// admit counts the request toward the client's limits.
func (c *call) admit() *apiError {
	if c.caller.client == nil {
		return nil
	}
	reserved := c.inputEstimate
	if c.api != apiEmbeddings {
		reserved += min(cmp.Or(c.options.MaxOutputTokens, usualOutputTokens), usualOutputTokens)
	}
	ticket, refusal := c.limiter.Admit(c.request.Context(), c.caller.client.name, reserved)
	if refusal != nil {
		return errLimitSpent(c.caller.client.name, refusal)
	}
	c.ticket = ticket
	return nil
}

// settle charges the client for the tokens. It is called before the answer's last byte is sent, so that the client's
// next request finds them counted. A second call does nothing.
func (c *call) settle() {
	if c.isSettled {
		return
	}
	c.isSettled = true
	if c.parent != nil {
		c.parent.callbackTokens.Add(c.outcome.usage.Total())
	}
	c.ticket.Settle(c.outcome.usage.Total() + c.callbackTokens.Load())
}

func (c *call) finish() {
	c.settle()
	c.endExchange()
	c.memory.shrink(c.heldBytes, 0)
	c.record()
	c.metrics.open.Dec()
}

// api is one of the APIs that the processor serves. Its value is its path after /v1.
type api string

const (
	apiUnknown     api = ""
	apiChat        api = "/chat/completions"
	apiMessages    api = "/messages"
	apiCompletions api = "/completions"
	apiResponses   api = "/responses"
	apiEmbeddings  api = "/embeddings"
	apiModels      api = "/models"
)

func apiOf(r *http.Request) api {
	path, isVersioned := strings.CutPrefix(strings.TrimSuffix(r.URL.Path, "/"), "/v1")
	if !isVersioned {
		return apiUnknown
	}
	switch a := api(path); a {
	case apiChat, apiMessages, apiCompletions, apiResponses, apiEmbeddings, apiModels:
		return a
	}
	if strings.HasPrefix(path, string(apiModels)+"/") {
		return apiModels
	}
	return apiUnknown
}

// isChat reports whether the backend gets a chat completion request, which is the only kind that the router routes.
func (a api) isChat() bool { return a == apiChat || a == apiMessages }

func (a api) checkMethod(method string) *apiError {
	allowed := http.MethodPost
	if a == apiModels {
		allowed = http.MethodGet
	}
	switch {
	case a == apiUnknown:
		return errUnknownPath()
	case method != allowed:
		return errWrongMethod(allowed)
	}
	return nil
}
