package processor

import (
	"errors"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"

	"kingpost.io/kingpost/components/router/internal/processor/forward"
	"kingpost.io/kingpost/components/router/internal/processor/requestbody"
	"kingpost.io/kingpost/components/router/internal/processor/routerclient"
	"kingpost.io/kingpost/components/router/internal/processor/tokens"
)

// An answer that is not a stream is read whole before it is passed on, so that one that breaks off can be asked for
// again. A longer answer is passed on as it comes, except for a chat's, which may have to be inspected or translated.
const (
	maxHeldAnswerBytes = 1 << 20
	maxChatAnswerBytes = maxBodyBytes
)

// forward sends the request to the model of a decision or to a fallback, and passes the answer on.
func (c *call) forward(d decision) *apiError {
	models, refusal := c.candidates(d.model)
	if refusal != nil {
		return refusal
	}
	job := forward.Job{
		Models:    models,
		HoldBytes: maxHeldAnswerBytes,
		Build:     func(m *forward.Model, e *forward.Endpoint) forward.Request { return c.requestFor(d, m, e) },
	}
	if c.api.isChat() {
		job.HoldBytes = maxChatAnswerBytes
	}
	answer, err := c.forwarder.Send(c.request.Context(), job)
	if abandoned, isAbandoned := errors.AsType[*forward.Abandoned](err); isAbandoned {
		c.outcome.model = abandoned.Model.Name
		c.outcome.usage = tokens.Usage{Input: c.inputEstimate, Estimated: true}
		return errClientLeft()
	}
	if err != nil {
		return newError(http.StatusServiceUnavailable, "backend_not_found", "No backend of this model has been found.")
	}
	defer answer.Close()
	d.body = requestbody.Decided{}
	c.dropRequest()

	c.outcome.model = answer.Model.Name
	c.outcome.endpoint = answer.Endpoint.Name
	if answer.Status/100 != 2 {
		c.reportFailure(answer.Status)
		return errFromBackend(answer)
	}
	if answer.Model.Name != d.model {
		c.metrics.fallbacks.WithLabelValues(d.model, answer.Model.Name).Inc()
		c.cacheKey = nil // The next request should get the model that it asks for.
		if !c.config.Rules.InspectsAnswers() {
			c.reportFailure(http.StatusServiceUnavailable) // The router would credit its own choice with this answer.
		}
	}
	return c.writeAnswer(answer)
}

// reportFailure tells the router that the model which it chose has not answered. That only feeds its metrics.
func (c *call) reportFailure(status int) {
	if c.exchange != nil {
		_, _ = c.exchange.AnswerBegins(status)
	}
	c.endExchange()
}

// requestFor returns what one endpoint is sent. The reasoning and the headers that a decision asks for are meant for
// its own model, and one of the headers may be that model's key, so a fallback gets neither.
func (c *call) requestFor(d decision, model *forward.Model, endpoint *forward.Endpoint) forward.Request {
	request := forward.Request{Path: string(c.api), Header: c.headersFor(endpoint)}
	if c.api == apiMessages {
		request.Path = string(apiChat)
	} else if query := c.request.URL.RawQuery; query != "" && c.sharesCredentialsWith(endpoint) {
		request.Path += "?" + query
	}

	body := d.body.Body
	for _, key := range d.removeHeaders {
		request.Header.Del(key)
	}
	if model.Name == d.model {
		body = d.body.WithReasoning(endpoint.External)
		maps.Copy(request.Header, d.setHeaders)
	}
	body = body.WithParams(d.params).With("model", requestbody.Quote(model.NameAt(endpoint)))
	if c.options.Stream && !c.options.WantsUsage && c.api != apiResponses && c.api != apiEmbeddings {
		request.PlainBody = body.Bytes
		body = body.WithUsage()
	}
	request.Body = body.Bytes()
	return request
}

// sharesCredentialsWith reports whether the caller's own credentials are meant for an endpoint.
func (c *call) sharesCredentialsWith(endpoint *forward.Endpoint) bool {
	return c.caller.client == nil && endpoint.APIKey == "" && !endpoint.External
}

var (
	// neutralHeaders are the only headers of a caller that reach an external backend.
	neutralHeaders = []string{"Accept", "User-Agent", "Openai-Beta", "Traceparent", "Tracestate"}
	// connectionHeaders describe one connection or one body, and are never passed on in either direction.
	connectionHeaders = []string{
		"Connection", "Keep-Alive", "Proxy-Connection", "Proxy-Authorization", "Te", "Trailer", "Transfer-Encoding",
		"Upgrade", "Http2-Settings", "Expect", "Content-Length", "Content-Type", "Accept-Encoding", "Date", "Server",
	}
	// reservedPrefixes start the headers that steer Envoy or the router, or that say who a caller is.
	reservedPrefixes = []string{"X-Envoy-", "X-Kingpost-", "X-Vsr-", chosenModelHeader, identityPrefix}
	// externalAnswerHeaders are the only headers of an external backend that reach a client. The others tell of the
	// account whose key was used.
	externalAnswerHeaders = []string{"Retry-After", "Retry-After-Ms", "Cache-Control", "Content-Encoding"}
)

func isPassedOn(key string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(key, prefix) }
	return !slices.Contains(connectionHeaders, key) && !slices.ContainsFunc(reservedPrefixes, hasPrefix)
}

// headersFor returns the caller's headers that an endpoint may see.
func (c *call) headersFor(endpoint *forward.Endpoint) http.Header {
	from := c.request
	if c.parent != nil {
		from = c.parent.request
	}
	header := http.Header{}
	if endpoint.External {
		copyHeaders(header, from.Header, neutralHeaders)
	} else {
		sharesCredentials := c.sharesCredentialsWith(endpoint)
		for key, values := range from.Header {
			isCredential := key == "Cookie" || slices.Contains(credentialHeaders, key)
			if isPassedOn(key) && (sharesCredentials || !isCredential) {
				header[key] = values
			}
		}
		maps.Copy(header, c.caller.identity)
		peer, _, _ := net.SplitHostPort(from.RemoteAddr)
		header.Set("X-Forwarded-For", strings.Join(slices.Concat(from.Header["X-Forwarded-For"], []string{peer}), ","))
	}
	header.Set("Content-Type", "application/json")
	header.Set("X-Request-Id", c.requestID)
	return header
}

// copyAnswerHeaders gives a client the headers of a backend's answer that it may see, and names the model.
func copyAnswerHeaders(to http.Header, answer *forward.Answer) {
	to.Set(routerclient.SelectedModelHeader, answer.Model.Name)
	if answer.Endpoint.External {
		copyHeaders(to, answer.Header, externalAnswerHeaders)
		return
	}
	for key, values := range answer.Header {
		if isPassedOn(key) && key != "X-Request-Id" {
			to[key] = values
		}
	}
}

func copyHeaders(to, from http.Header, keys []string) {
	for _, key := range keys {
		if values := from[key]; values != nil {
			to[key] = values
		}
	}
}
