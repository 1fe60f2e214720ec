package forward

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"

	"kingpost.io/kingpost/components/router/internal/envoyconfig"
)

// Result says what became of an attempt. It is a label of a metric.
type Result string

// The results of an attempt.
const (
	// Answered also covers a backend's refusal of a wrong request.
	Answered Result = "answered"
	// ConnectionFailed means that the connection could not be made, or broke before any of the answer could be passed on.
	ConnectionFailed Result = "connection_failed"
	RateLimited      Result = "rate_limited"
	Unavailable      Result = "unavailable"
	// KeyRefused means that the backend does not accept the key that the endpoint's spec gives.
	KeyRefused Result = "key_refused"
	Failed     Result = "failed"
	// Interrupted means that the answer broke off after the client had had a part of it.
	Interrupted Result = "interrupted"
)

var allResults = []Result{Answered, ConnectionFailed, RateLimited, Unavailable, KeyRefused, Failed, Interrupted}

func (r Result) isRetried() bool {
	return r == ConnectionFailed || r == RateLimited || r == Unavailable || r == KeyRefused
}

// maxErrorBytes is how much of a backend's error is read.
const maxErrorBytes = 64 << 10

// Answer is an endpoint's answer, or its failure.
type Answer struct {
	Model    *Model
	Endpoint *Endpoint
	// Result may be changed to Interrupted before the answer is closed.
	Result Result
	// Cause is set if no backend has answered, and says why.
	Cause string

	Status   int
	Header   http.Header
	IsStream bool
	// Start is the body as far as it has been read. Rest is nil if that is all of it.
	Start []byte
	Rest  io.Reader

	// wasDelivered means that a connection broke after the backend may have got the request.
	wasDelivered bool
	onClose      func()
}

// Close frees the answer's connection, and counts the attempt.
func (a *Answer) Close() {
	if a.onClose != nil {
		a.onClose()
		a.onClose = nil
	}
}

// attempt sends a request to one endpoint.
func (f *Forwarder) attempt(ctx context.Context, model *Model, endpoint *Endpoint, job Job) *Answer {
	request := job.Build(model, endpoint)
	answer, body := f.exchange(ctx, endpoint, request, job.HoldBytes)
	isRefused := answer.Status == http.StatusBadRequest || answer.Status == http.StatusUnprocessableEntity
	if isRefused && request.PlainBody != nil && bytes.Contains(answer.Start, []byte("stream_options")) {
		_ = body.Close() // It was only read.
		request.Body = request.PlainBody()
		answer, body = f.exchange(ctx, endpoint, request, job.HoldBytes)
	}
	answer.Model = model
	answer.Endpoint = endpoint
	answer.onClose = func() {
		_ = body.Close() // It was only read.
		// An attempt that the client has cut short says nothing against the endpoint.
		if ctx.Err() == nil || answer.Result != ConnectionFailed {
			f.attempts.WithLabelValues(endpoint.Name, string(answer.Result)).Inc()
		}
	}
	return answer
}

// exchange makes one round trip, and reads the start of the answer.
func (f *Forwarder) exchange(
	ctx context.Context, endpoint *Endpoint, request Request, holdBytes int64,
) (*Answer, io.Closer) {
	response, err := f.roundTrip(ctx, endpoint, request)
	if err != nil {
		return failedConnection("Envoy could not be reached", false), http.NoBody
	}
	if flags := response.Header.Get(envoyconfig.FailureHeader); flags != "" {
		_, _ = io.CopyN(io.Discard, response.Body, maxErrorBytes) // This lets the connection be used again.
		return envoyFailure(flags), response.Body
	}

	answer := &Answer{
		Result: resultOf(response.StatusCode, endpoint),
		Status: response.StatusCode,
		Header: response.Header,
	}
	switch {
	case response.StatusCode/100 != 2:
		answer.Start, _ = io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // The status alone will do.
	case strings.HasPrefix(strings.ToLower(response.Header.Get("Content-Type")), "text/event-stream"):
		answer.IsStream = true
		answer.Start = make([]byte, 1)
		answer.Rest = response.Body
		_, err = io.ReadFull(response.Body, answer.Start)
	default:
		answer.Start, err = io.ReadAll(io.LimitReader(response.Body, holdBytes+1))
		if int64(len(answer.Start)) > holdBytes {
			answer.Rest = response.Body
		}
	}
	if err != nil {
		return failedConnection("the connection broke", true), response.Body
	}
	return answer, response.Body
}

func (f *Forwarder) roundTrip(ctx context.Context, endpoint *Endpoint, request Request) (*http.Response, error) {
	address := "http://envoy" + endpoint.PathPrefix + request.Path
	out, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(request.Body))
	if err != nil {
		return nil, err
	}
	out.Host = endpoint.Host
	out.Header = request.Header
	out.Header.Set(envoyconfig.ClusterHeader, endpoint.Cluster)
	if endpoint.APIKey != "" {
		out.Header.Set("Authorization", "Bearer "+endpoint.APIKey)
	}
	return f.transport.RoundTrip(out)
}

func resultOf(status int, endpoint *Endpoint) Result {
	switch {
	case status == http.StatusTooManyRequests:
		return RateLimited
	case status == http.StatusBadGateway || status == http.StatusServiceUnavailable:
		return Unavailable
	case endpoint.APIKey != "" && status == http.StatusUnauthorized: // Providers also answer 403 to some prompts.
		return KeyRefused
	case status >= http.StatusInternalServerError:
		return Failed
	}
	return Answered
}

// envoyFailure turns Envoy's response flags into an answer.
func envoyFailure(flags string) *Answer {
	for flag := range strings.SplitSeq(flags, ",") {
		switch flag {
		case "SI":
			return &Answer{Result: Failed, Status: http.StatusGatewayTimeout, Cause: "it stayed silent for too long"}
		case "UF":
			return failedConnection("the connection could not be made", false)
		case "UH":
			return failedConnection("its name has no address", false)
		}
	}
	return failedConnection("the connection broke", true)
}

func failedConnection(cause string, wasDelivered bool) *Answer {
	return &Answer{
		Result:       ConnectionFailed,
		Status:       http.StatusServiceUnavailable,
		Cause:        cause,
		wasDelivered: wasDelivered,
	}
}
