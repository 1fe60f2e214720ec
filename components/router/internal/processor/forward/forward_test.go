package forward

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	testclock "k8s.io/utils/clock/testing"

	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// fakeEnvoy serves the endpoints a and b of the model m, and the endpoint z of its fallback.
type fakeEnvoy struct {
	clock *testclock.FakeClock
	// faults holds each endpoint's fault, and tried collects the endpoints in the order of the attempts.
	faults map[string]string
	tried  string
}

func (e *fakeEnvoy) RoundTrip(r *http.Request) (*http.Response, error) {
	name := r.Header.Get(envoyconfig.ClusterHeader)
	sent, err := io.ReadAll(r.Body)
	e.tried += name
	response := &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(`{"error": "stream_options"}`))}
	switch fault := e.faults[name]; fault {
	case "timeout":
		e.clock.Step(15 * time.Second)
		response.Header.Set(envoyconfig.FailureHeader, "URX,UF")
	case "UF", "UC", "SI":
		response.Header.Set(envoyconfig.FailureHeader, fault)
	case "429":
		response.StatusCode = http.StatusTooManyRequests
		response.Header.Set("Retry-After", "30")
	case "strict":
		if string(sent) != "plain" {
			response.StatusCode = http.StatusUnprocessableEntity
		}
	}
	return response, err
}

// newSender returns a function that sends one request, and returns the status and the endpoints that were tried.
func newSender(t *testing.T, faults map[string]string) (func() (int, string), *testclock.FakeClock) {
	config := processorconfig.Config{
		Endpoints: []processorconfig.Endpoint{{Cluster: "a", Weight: 1}, {Cluster: "b", Weight: 1}, {Cluster: "z", Weight: 1}},
		Targets:   []processorconfig.Target{{Names: []string{"m"}, Endpoints: []int{0, 1}}, {Names: []string{"spare"}, Endpoints: []int{2}}},
	}
	envoy := &fakeEnvoy{clock: testclock.NewFakeClock(time.Now()), faults: faults}
	forwarder, models := New(nil, envoy, envoy.clock, prometheus.NewRegistry()), Models(config)
	build := func(*Model, *Endpoint) Request {
		return Request{Header: http.Header{}, PlainBody: func() []byte { return []byte("plain") }}
	}
	return func() (int, string) {
		envoy.tried = ""
		answer, err := forwarder.Send(t.Context(), Job{Models: []*Model{models["m"], models["spare"]}, Build: build, HoldBytes: 99})
		require.NoError(t, err)
		answer.Close()
		return answer.Status, envoy.tried
	}, envoy.clock
}

func TestTheOrderOfAttempts(t *testing.T) {
	for _, c := range []struct {
		faults map[string]string
		status int
		// tried has the attempts of each of some requests in a row.
		tried []string
	}{
		{map[string]string{}, 200, []string{"a", "b", "a"}},
		{map[string]string{"a": "429"}, 200, []string{"ab", "b", "b"}},
		{map[string]string{"a": "429", "b": "UF"}, 200, []string{"abz", "baz"}},
		{map[string]string{"a": "timeout", "b": "429"}, 200, []string{"abz", "bz"}},
		{map[string]string{"a": "UF", "b": "429", "z": "429"}, 429, []string{"abzaaa"}},
		{map[string]string{"a": "UC", "b": "429", "z": "429"}, 429, []string{"abza"}},
		{map[string]string{"a": "timeout", "b": "timeout", "z": "timeout"}, 503, []string{"abz"}},
		{map[string]string{"a": "SI", "b": "SI"}, 504, []string{"a", "b", "b", "a"}},
		{map[string]string{"a": "strict"}, 200, []string{"aa"}},
	} {
		send, _ := newSender(t, c.faults)
		for _, want := range c.tried {
			status, tried := send()
			assert.Equal(t, []any{c.status, want}, []any{status, tried}, c.faults)
		}
	}
}

func TestAnEndpointGetsItsShareAgainAfterThePauseThatItAskedFor(t *testing.T) {
	faults := map[string]string{"a": "429"}
	send, clock := newSender(t, faults)
	send()
	clear(faults)
	sendFour := func() (all string) {
		for range 4 {
			_, tried := send()
			all += tried
		}
		return all
	}
	clock.Step(29 * time.Second)
	assert.Equal(t, "bbbb", sendFour())
	clock.Step(time.Second)
	assert.Equal(t, 2, strings.Count(sendFour(), "a"))
}

func TestASilentEndpointIsTriedAfterItsTwin(t *testing.T) {
	send, _ := newSender(t, map[string]string{"a": "SI"})
	var statuses []int
	for range 4 {
		status, _ := send()
		statuses = append(statuses, status)
	}
	assert.Equal(t, []int{504, 200, 200, 200}, statuses)
}
