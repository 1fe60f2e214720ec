package exporter

import (
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/tracing"
	"kingpost.io/kingpost/tests/doubles/otlp"
)

// newLog returns a logger, and a function that returns what it has logged.
func newLog() (logr.Logger, func() string) {
	var mu sync.Mutex
	var text string
	log := funcr.New(func(_, line string) {
		mu.Lock()
		defer mu.Unlock()
		text += line + "\n"
	}, funcr.Options{})
	return log, func() string {
		mu.Lock()
		defer mu.Unlock()
		return text
	}
}

func startExporter(t *testing.T) (stop func(), logged func() string) {
	log, logged := newLog()
	stop = sync.OnceFunc(Start(Service{Name: "kingpost-test", Version: "1.2.3"}, log))
	t.Cleanup(stop)
	return stop, logged
}

func endpoint(url string) *platformv1.SharedSettings {
	return &platformv1.SharedSettings{Monitoring: platformv1.Monitoring{Tracing: platformv1.Tracing{Endpoint: url}}}
}

func emit(t *testing.T, verb string) {
	_, span := tracing.Start(t.Context(), verb, tracing.Subject{Kind: "Kind"})
	span.End(nil)
}

func certificateOf(receiver *otlp.Receiver) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: receiver.Certificate().Raw})
}

func TestNothingRunsWithoutAnEndpoint(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	_, logged := startExporter(t)
	none := endpoint("")
	Follow(none)
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		FollowAtStart(none)
		if !Follows(none) {
			t.Fail()
		}
	}))
	assert.Nil(t, current.provider)
	assert.False(t, tracing.IsOn())
	assert.LessOrEqual(t, runtime.NumGoroutine(), goroutines)
	assert.Empty(t, logged())
}

func TestSpansArriveByEitherProtocolWithOrWithoutTLS(t *testing.T) {
	for _, name := range []string{"grpc", "http/protobuf", "grpc with TLS", "http/protobuf with TLS"} {
		t.Run(name, func(t *testing.T) {
			protocol, hasTLS := strings.CutSuffix(name, " with TLS")
			t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", protocol)
			t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "authorization=Bearer%20hunter2,Bearer hunter2")
			t.Setenv("OTEL_RESOURCE_ATTRIBUTES", "k8s.cluster.name=east")
			t.Setenv("OTEL_EXPORTER_OTLP_METRICS_CERTIFICATE", "of no concern to traces")
			receiver, bundle := otlp.NewReceiver(), ""
			if hasTLS {
				receiver.StartTLS()
				bundle = string(certificateOf(receiver))
			} else {
				receiver.Start()
			}
			defer receiver.Close()
			shared := endpoint(receiver.URL)
			shared.TrustedCABundle = bundle

			stop, logged := startExporter(t)
			Follow(shared)
			emit(t, "apply")
			stop()

			require.Len(t, receiver.Spans(), 1, logged())
			span := receiver.Spans()[0]
			assert.Equal(t, "apply Kind", span.Name)
			assert.Equal(t, protocol == "grpc", span.ByGRPC)
			assert.Equal(t, "Bearer hunter2", span.Authorization)
			assert.Subset(t, span.Attributes, map[string]string{"service.name": "kingpost-test", "k8s.cluster.name": "east"})
			assert.Contains(t, logged(), "parse headers")
			assert.NotContains(t, logged()+span.Text, "hunter2")
		})
	}
}

func TestAVariablesCertificateIsUsedOnlyForHTTPS(t *testing.T) {
	plain, encrypted := otlp.NewReceiver(), otlp.NewReceiver()
	plain.Start()
	defer plain.Close()
	encrypted.StartTLS()
	defer encrypted.Close()
	path := filepath.Join(t.TempDir(), "ca.crt")
	require.NoError(t, os.WriteFile(path, certificateOf(encrypted), 0o600))
	t.Setenv("OTEL_EXPORTER_OTLP_CERTIFICATE", path)
	for _, receiver := range []*otlp.Receiver{plain, encrypted} {
		for i, protocol := range []string{"grpc", "http/protobuf"} {
			t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", protocol)
			stop, logged := startExporter(t)
			Follow(endpoint(receiver.URL))
			emit(t, "apply")
			stop()
			require.Len(t, receiver.Spans(), i+1, logged())
		}
	}
}

func TestANumberThatTheBatcherCannotUseGivesWayToItsDefault(t *testing.T) {
	for _, name := range []string{"OTEL_BSP_MAX_QUEUE_SIZE", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE", "OTEL_BSP_SCHEDULE_DELAY"} {
		t.Run(name, func(t *testing.T) {
			receiver := otlp.NewReceiver()
			receiver.Start()
			defer receiver.Close()
			t.Setenv(tracing.EndpointVariable, receiver.URL)
			t.Setenv(name, "-1")
			stop, logged := startExporter(t)
			emit(t, "apply")
			stop()
			assert.Len(t, receiver.Spans(), 1)
			assert.Contains(t, logged(), name)
		})
	}
}

func TestACredentialThatTheReceiverQuotesIsNotLogged(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "refused "+r.Header.Get("Authorization"), http.StatusUnauthorized)
	}))
	defer server.Close()
	t.Setenv(tracing.EndpointVariable, server.URL)
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_HEADERS", "x-tenant=1,authorization=Bearer%20hunter2")
	stop, logged := startExporter(t)
	emit(t, "apply")
	stop()
	assert.Contains(t, logged(), "401 Unauthorized (body: refused Bearer <hidden>)")
}

func TestThePlatformsEndpointReplacesTheVariableWhileItIsSet(t *testing.T) {
	fromVariable, fromPlatform := otlp.NewReceiver(), otlp.NewReceiver()
	for _, receiver := range []*otlp.Receiver{fromVariable, fromPlatform} {
		receiver.Start()
		t.Cleanup(receiver.Close)
	}
	t.Setenv(tracing.EndpointVariable, fromVariable.URL)
	startExporter(t)
	send := func(verb string) {
		emit(t, verb)
		require.NoError(t, current.provider.ForceFlush(t.Context()))
	}
	send("before")
	Follow(endpoint(fromPlatform.URL))
	FollowAtStart(endpoint("")) // This copy of the settings is out of date.
	send("during")
	Follow(endpoint(""))
	send("after")

	require.Len(t, fromVariable.Spans(), 2)
	require.Len(t, fromPlatform.Spans(), 1)
	assert.Equal(t, "during Kind", fromPlatform.Spans()[0].Name)
}

func TestAMistakeInAVariableIsLoggedAndLeavesTracingOff(t *testing.T) {
	t.Setenv(tracing.EndpointVariable, "127.0.0.1:4317")
	_, logged := startExporter(t)
	assert.False(t, tracing.IsOn())
	assert.Contains(t, logged(), "OTEL_EXPORTER_OTLP_ENDPOINT: is not a URL")
}

func TestAReceiverThatHangsHoldsUpNoSpanAndFillsNoMemory(t *testing.T) {
	release := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release }))
	t.Cleanup(server.Close)
	t.Setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "3600000") // A span that waited for the receiver would hang the test.
	t.Setenv("OTEL_BSP_EXPORT_TIMEOUT", "3600000")
	startExporter(t)
	defer close(release)
	Follow(endpoint(server.URL))

	heapAfter := func(spans int) float64 {
		for range spans {
			emit(t, "apply")
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	full := heapAfter(10_000)
	assert.Less(t, heapAfter(100_000)/full, 2.0)

	Follow(endpoint("")) // This does not wait for the old receiver either.
	assert.False(t, tracing.IsOn())
}

func TestManyFailuresAreOneShortLine(t *testing.T) {
	log, logged := newLog()
	failures := &failureLog{log: log}
	for range 1000 {
		failures.Handle(errors.New(strings.Repeat("x", 5000)))
	}
	assert.Equal(t, 1, strings.Count(logged(), "\n"))
	assert.Less(t, len(logged()), 1000)

	failures.loggedAt = failures.loggedAt.Add(-failureInterval)
	failures.Handle(errors.New("still down"))
	assert.Contains(t, logged(), `"failures"=1000`)
}
