// Package exporter sends a process's spans to an OTLP receiver. It builds nothing while no receiver is named.
package exporter

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/tracing"
)

// flushTimeout is how long a process that ends waits for the receiver to take its last spans.
const flushTimeout = 2 * time.Second

// Service describes the process whose spans are sent.
type Service struct{ Name, Version, Namespace string }

// settings are the Platform's settings that concern the exporter.
type settings struct{ endpoint, caBundle string }

func settingsOf(shared *platformv1.SharedSettings) settings {
	return settings{endpoint: shared.Monitoring.Tracing.Endpoint, caBundle: shared.TrustedCABundle}
}

// connection is everything that a provider is built from, and that can change while the process runs.
type connection struct {
	tracing.Target
	// caBundle is empty unless the receiver has TLS.
	caBundle string
}

// processExporter is the state of the process's one exporter.
type processExporter struct {
	service Service
	log     logr.Logger

	settings settings
	// followsPlatform is false until the settings have come from the Platform or from an internal resource.
	followsPlatform bool
	connection      connection
	// provider is nil while tracing is off.
	provider *sdktrace.TracerProvider
}

var (
	mu sync.Mutex
	// current is nil before Start and after its stop function.
	current *processExporter
)

// Start sends spans to the receiver that the OTEL_ variables name, if they name one. A mistake in them is logged and
// leaves tracing off, since the controllers work without it. The returned function sends the last spans.
func Start(service Service, log logr.Logger) (stop func()) {
	mu.Lock()
	defer mu.Unlock()
	current = &processExporter{service: service, log: log}
	current.connect()
	return func() {
		mu.Lock()
		defer mu.Unlock()
		tracing.SetTracer(nil)
		if current.provider != nil {
			ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
			defer cancel()
			_ = current.provider.Shutdown(ctx) // The spans that are left are lost.
		}
		current = nil
	}
}

// Follows reports whether Follow would change nothing for these settings.
func Follows(shared *platformv1.SharedSettings) bool {
	mu.Lock()
	defer mu.Unlock()
	return current == nil || current.followsPlatform && current.settings == settingsOf(shared)
}

// Follow sends the spans that start from now on to the receiver in the Platform's settings. If those name none, the
// variables apply again. It never waits for a receiver.
func Follow(shared *platformv1.SharedSettings) {
	mu.Lock()
	defer mu.Unlock()
	if current != nil {
		current.follow(settingsOf(shared))
	}
}

// FollowAtStart is like Follow, but does nothing once either function has been called. It is for a copy of the
// Platform's settings, which may be older than the Platform.
func FollowAtStart(shared *platformv1.SharedSettings) {
	mu.Lock()
	defer mu.Unlock()
	if current != nil && !current.followsPlatform {
		current.follow(settingsOf(shared))
	}
}

func (e *processExporter) follow(s settings) {
	e.followsPlatform = true
	if s != e.settings {
		e.settings = s
		e.connect()
	}
}

// connect replaces the provider if the settings and the variables now ask for another connection.
func (e *processExporter) connect() {
	env := clusterconfig.OwnEnvironment()
	target, err := tracing.ChooseTarget(env, e.settings.endpoint)
	if err != nil {
		e.log.Error(err, "Tracing is off")
	} else if target.URL == "" && e.settings.endpoint != "" {
		e.log.Info("Tracing is off, because OTEL_SDK_DISABLED or OTEL_TRACES_EXPORTER overrides " + tracing.EndpointField)
	}
	wanted := connection{Target: target}
	if wanted.hasTLS() && !namesCertificates(env) {
		wanted.caBundle = e.settings.caBundle
	}
	if wanted == e.connection {
		return
	}

	e.connection = wanted
	if old := e.provider; old != nil {
		tracing.SetTracer(nil)
		e.provider = nil
		// The timeout of each export limits how long this takes.
		go old.Shutdown(context.Background()) //nolint:errcheck // A failed export has been logged.
	}
	if target.URL == "" {
		return
	}
	e.provider, err = e.newProvider(env)
	if err != nil {
		e.log.Error(err, "Tracing is off")
		return
	}
	tracing.SetTracer(e.provider.Tracer("kingpost.io/kingpost"))
}

// namesCertificates reports whether the variables have TLS settings of their own, which the CA bundle must not replace.
func namesCertificates(env clusterconfig.Environment) bool {
	return slices.ContainsFunc([]string{
		"OTEL_EXPORTER_OTLP_CERTIFICATE", "OTEL_EXPORTER_OTLP_TRACES_CERTIFICATE",
		"OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE", "OTEL_EXPORTER_OTLP_TRACES_CLIENT_CERTIFICATE",
	}, func(name string) bool { return env[name] != "" })
}

// newProvider leaves it to the SDK to read the variables for headers, timeouts, certificates, sampling and batches. The
// batcher has a queue of a fixed size, and drops a span if that is full.
func (e *processExporter) newProvider(env clusterconfig.Environment) (*sdktrace.TracerProvider, error) {
	otel.SetErrorHandler(&failureLog{log: e.log, credentials: credentialsIn(env.TracingHeaders())})
	otel.SetLogger(logr.New(messagesOnly{e.log}))

	otlp, err := e.connection.newExporter()
	if err != nil {
		return nil, err
	}
	pod, _ := os.Hostname() // The attribute is empty if the name is unknown.
	described, err := resource.New(context.Background(), resource.WithTelemetrySDK(),
		resource.WithAttributes(
			attribute.String("service.name", e.service.Name),
			attribute.String("service.version", e.service.Version),
			attribute.String("service.instance.id", pod),
			attribute.String("k8s.namespace.name", e.service.Namespace)),
		resource.WithFromEnv())
	if err != nil { // The attributes that could be read are used.
		e.log.Error(err, "OTEL_RESOURCE_ATTRIBUTES has a mistake")
	}
	e.log.Info("Sending spans", "receiver", e.connection.host(), "grpc", e.connection.IsGRPC)
	batcher := sdktrace.WithBatcher(otlp, e.batchCorrections(env)...)
	return sdktrace.NewTracerProvider(batcher, sdktrace.WithResource(described)), nil
}

// batchCorrections returns the default for each variable of the batcher whose number is below 1, as OpenTelemetry
// specifies for an invalid value. The SDK would panic at a negative size, and spin without a delay.
func (e *processExporter) batchCorrections(env clusterconfig.Environment) []sdktrace.BatchSpanProcessorOption {
	var options []sdktrace.BatchSpanProcessorOption
	correct := func(name string, defaults ...sdktrace.BatchSpanProcessorOption) {
		if number, err := strconv.Atoi(env[name]); err == nil && number < 1 {
			e.log.Error(nil, "An OTEL_ variable is below 1, so its default is used", "variable", name)
			options = append(options, defaults...)
		}
	}
	batchSize := sdktrace.WithMaxExportBatchSize(sdktrace.DefaultMaxExportBatchSize)
	correct("OTEL_BSP_SCHEDULE_DELAY", sdktrace.WithBatchTimeout(sdktrace.DefaultScheduleDelay*time.Millisecond))
	correct("OTEL_BSP_MAX_EXPORT_BATCH_SIZE", batchSize)
	// The SDK has cut the batch down to the invalid size of the queue.
	correct("OTEL_BSP_MAX_QUEUE_SIZE", sdktrace.WithMaxQueueSize(sdktrace.DefaultMaxQueueSize), batchSize)
	return options
}

func (c connection) hasTLS() bool { return strings.HasPrefix(c.URL, "https:") }

func (c connection) host() string {
	parsed, _ := url.Parse(c.URL) // The URL has been checked.
	return parsed.Host
}

// newExporter returns an exporter that connects when it has spans to send. The URL's scheme alone decides on TLS, which
// the SDK would also turn on for a variable that names a certificate.
func (c connection) newExporter() (sdktrace.SpanExporter, error) {
	var config *tls.Config
	if c.caBundle != "" {
		roots, err := x509.SystemCertPool()
		if err != nil {
			return nil, err
		}
		roots.AppendCertsFromPEM([]byte(c.caBundle))
		config = &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}
	}
	if c.IsGRPC {
		options := []otlptracegrpc.Option{otlptracegrpc.WithEndpointURL(c.URL)}
		if config != nil {
			options = append(options, otlptracegrpc.WithTLSCredentials(credentials.NewTLS(config)))
		} else if !c.hasTLS() {
			options = append(options, otlptracegrpc.WithTLSCredentials(insecure.NewCredentials()))
		}
		return otlptracegrpc.New(context.Background(), options...)
	}
	options := []otlptracehttp.Option{otlptracehttp.WithEndpointURL(c.URL)}
	if config != nil || !c.hasTLS() {
		options = append(options, otlptracehttp.WithTLSClientConfig(config))
	}
	return otlptracehttp.New(context.Background(), options...)
}
