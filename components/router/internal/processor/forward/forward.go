// Package forward sends a request, through Envoy, to the endpoints of a model and then to those of its fallbacks,
// until one of them answers. It returns only once an answer has begun, so the client has had no byte of a failed one.
package forward

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/utils/clock"

	"kingpost.io/kingpost/components/router/internal/processor/rawsocket"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

const (
	// avoidFor is how long an endpoint that has failed is tried last. It may ask for up to maxAvoidFor.
	avoidFor    = 5 * time.Second
	maxAvoidFor = time.Minute
	// slowFailure is the time from which a failure is too slow to wait for in each request. A Service with no pods
	// refuses only a few connections each second, and leaves the others to be tried again a second later.
	slowFailure = 500 * time.Millisecond
	// maxBreaks is how often one request may break its connection to one endpoint, since it may be the cause.
	maxBreaks = 2
	// retryFor is the time after which no further round of attempts starts.
	retryFor = 20 * time.Second
)

// pauses come between the rounds of attempts. A Service sends some connections to a dead pod for a moment, so an
// endpoint that could not be reached is worth another try.
var pauses = []time.Duration{100 * time.Millisecond, 300 * time.Millisecond, 900 * time.Millisecond}

// ErrNoEndpoint means that no address is known for any endpoint of the models.
var ErrNoEndpoint = errors.New("no endpoint has an address")

// Forwarder sends requests to endpoints.
type Forwarder struct {
	transport http.RoundTripper
	clock     clock.Clock
	attempts  *prometheus.CounterVec
}

// EnvoyTransport returns a transport whose connections all go to Envoy's socket.
func EnvoyTransport(socket string) *http.Transport {
	return &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			connection, err := (&net.Dialer{}).DialContext(ctx, "unix", socket)
			return rawsocket.Wrap(connection), err
		},
		DisableCompression:  true,
		MaxIdleConnsPerHost: 256,
		IdleConnTimeout:     time.Minute,
	}
}

// New returns a Forwarder, and registers its metrics.
func New(
	endpoints []processorconfig.Endpoint, transport http.RoundTripper, clock clock.Clock, registry prometheus.Registerer,
) *Forwarder {
	attempts := prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "kingpost_router_backend_attempts_total",
		Help: "Requests that were sent to an endpoint, by what became of them.",
	}, []string{"backend", "result"}) // The Prometheus operator takes the label "endpoint" for itself.
	registry.MustRegister(attempts)
	for _, endpoint := range endpoints {
		for _, result := range allResults {
			attempts.WithLabelValues(endpoint.Name, string(result))
		}
	}
	return &Forwarder{transport: transport, clock: clock, attempts: attempts}
}

// Request is what is sent to one endpoint.
type Request struct {
	// Path follows the endpoint's prefix. It may end in a query.
	Path   string
	Header http.Header
	Body   []byte
	// PlainBody is optional. It returns the body without stream_options, for a server that refuses that field.
	PlainBody func() []byte
}

// Job is a client's request.
type Job struct {
	// Models are tried in order.
	Models []*Model
	// Build returns the request for one attempt.
	Build func(*Model, *Endpoint) Request
	// HoldBytes is how much of an answer that is not a stream is read before Send returns.
	HoldBytes int64
}

// Send returns the first answer that is not a reason to try elsewhere. If there is none, it returns the failure that
// tells the client most. The answer must be closed.
func (f *Forwarder) Send(ctx context.Context, job Job) (*Answer, error) {
	s := &search{Forwarder: f, job: job, breaks: map[*Endpoint]int{}, passed: map[*Endpoint]bool{}}
	start := f.clock.Now()
	for round := 0; ; round++ {
		if answer, err := s.tryEach(ctx); answer != nil || err != nil {
			return answer, err
		}
		if s.failure == nil {
			return nil, ErrNoEndpoint
		}
		if len(s.again) == 0 || round == len(pauses) || f.clock.Since(start) > retryFor {
			return s.failure, nil
		}
		f.clock.Sleep(pauses[round])
		for _, e := range s.again {
			delete(s.passed, e)
		}
		s.again = nil
	}
}

// search is the state of one Send.
type search struct {
	*Forwarder
	job Job
	// passed holds the endpoints that are not to be tried in this round, and again those to try in the next.
	passed map[*Endpoint]bool
	again  []*Endpoint
	breaks map[*Endpoint]int
	// failure is the best failure so far.
	failure *Answer
}

// tryEach is one round. It returns nil if each attempt has failed.
func (s *search) tryEach(ctx context.Context) (*Answer, error) {
	for {
		model, endpoint := s.choose()
		if endpoint == nil {
			return nil, nil
		}
		start := s.clock.Now()
		if endpoint.avoidUntil.Load() != 0 { // This request finds out whether it is back, and the others do not wait.
			endpoint.avoidUntil.Store(start.Add(avoidFor).UnixNano())
		}
		answer := s.attempt(ctx, model, endpoint, s.job)
		switch {
		case ctx.Err() != nil:
			answer.Close()
			return nil, &Abandoned{Model: model}
		case answer.Result == Failed && answer.Cause != "": // It has stayed silent, and the client has waited long enough.
			// The prompt may have been the cause, so the other clients' requests stay with this model.
			endpoint.avoid(s.clock.Now().Add(maxAvoidFor), false)
			return answer, nil
		case !answer.Result.isRetried():
			endpoint.markHealthy()
			return answer, nil
		}
		answer.Close()
		s.noteFailure(answer, s.clock.Since(start))
	}
}

// Abandoned is the error of a request whose client left while a model was working on it.
type Abandoned struct{ Model *Model }

func (*Abandoned) Error() string { return "the client has left" }

// choose returns the next endpoint to try, or nil. Each model's healthy endpoints come before its avoided ones, and
// the avoided endpoints that are slow to fail come last of all.
func (s *search) choose() (*Model, *Endpoint) {
	now := s.clock.Now()
	isUntried := func(e *Endpoint) bool { return !s.passed[e] }
	isHealthy := func(e *Endpoint) bool { return isUntried(e) && !e.isAvoided(now) }
	isQuick := func(e *Endpoint) bool { return isUntried(e) && !e.isSlowToFail.Load() }
	for _, filters := range [][]func(*Endpoint) bool{{isHealthy, isQuick}, {isUntried}} {
		for _, model := range s.job.Models {
			for _, filter := range filters {
				if endpoint := model.servers.next(filter); endpoint != nil {
					return model, endpoint
				}
			}
		}
	}
	return nil, nil
}

func (s *search) noteFailure(answer *Answer, took time.Duration) {
	endpoint := answer.Endpoint
	s.passed[endpoint] = true
	asked, _ := strconv.ParseInt(answer.Header.Get("Retry-After"), 10, 32)
	pause := min(max(avoidFor, time.Duration(asked)*time.Second), maxAvoidFor)
	isUnreachable := answer.Result == ConnectionFailed && !answer.wasDelivered
	isSlow := isUnreachable && (took >= slowFailure || endpoint.isSlowToFail.Load())
	endpoint.avoid(s.clock.Now().Add(pause), isSlow)

	if answer.wasDelivered {
		s.breaks[endpoint]++
	}
	if answer.Result == ConnectionFailed && s.breaks[endpoint] < maxBreaks {
		s.again = append(s.again, endpoint)
	}
	// A backend's own refusal says more than a failed connection does, such as when to come back.
	if s.failure == nil || s.failure.Result == ConnectionFailed {
		s.failure = answer
	}
}
