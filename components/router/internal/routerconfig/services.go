package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/defaults"
)

// services is global.services in the router's file. ResponseAPI and RouterReplay are always off, since the router's
// defaults for them need Redis and Postgres.
type services struct {
	ResponseAPI   toggle `json:"response_api"`
	RouterReplay  toggle `json:"router_replay"`
	Observability struct {
		Tracing tracing `json:"tracing"`
	} `json:"observability"`
	API struct {
		Batch *batchClassification `json:"batch_classification"`
	} `json:"api,omitzero"`
}

type toggle struct {
	Enabled bool `json:"enabled"`
}

// tracing is the API type, except that enabled is written even if false, and the rate is a number.
type tracing struct {
	routerv1.Tracing
	Enabled  bool `json:"enabled"`
	Sampling struct {
		Type string      `json:"type"`
		Rate json.Number `json:"rate,omitempty"`
	} `json:"sampling,omitzero"`
}

// batchClassification is the API type, with batchMetrics in place of its metrics.
type batchClassification struct {
	routerv1.BatchClassification
	Metrics *batchMetrics `json:"metrics,omitempty"`
}

// batchMetrics is the API type, with numbers in place of its strings.
type batchMetrics struct {
	routerv1.BatchMetrics
	SampleRate      json.Number   `json:"sample_rate"`
	DurationBuckets []json.Number `json:"duration_buckets,omitempty"`
}

// addServices translates spec.config.observability and spec.config.api.
func (t *translator) addServices() error {
	t.addTracing()
	return t.addBatchClassification()
}

func (t *translator) addTracing() {
	spec := t.config.Observability.Tracing
	if !spec.Enabled {
		return
	}
	tracingDefaults := routerv1.Tracing{
		Provider: "opentelemetry",
		Exporter: routerv1.Exporter{Type: "otlp", Endpoint: "jaeger:4317", Insecure: new(true)},
		Resource: routerv1.TraceResource{ServiceName: t.Name},
	}
	out := tracing{Enabled: true, Tracing: defaults.Fill(tracingDefaults, spec)}
	out.Sampling.Type = cmp.Or(spec.Sampling.Type, "always_on")
	out.Sampling.Rate = number(spec.Sampling.Rate)
	rate, err := out.Sampling.Rate.Float64()
	hasRate := err == nil
	switch {
	case hasRate && spec.Sampling.Type == "":
		out.Sampling.Type = "probabilistic"
	case hasRate && spec.Sampling.Type == "always_on" && rate < 1:
		t.noteIdle(specConfig+"observability.tracing.sampling.rate", "the type is not probabilistic")
	}
	t.file.Global.Services.Observability.Tracing = out
}

func (t *translator) addBatchClassification() error {
	const field = specConfig + "api.batch_classification."
	spec := t.config.API.BatchClassification
	if spec == nil {
		return nil
	}
	t.noteUnread(field+"max_batch_size", spec.MaxBatchSize != nil)
	batchDefaults := routerv1.BatchClassification{ConcurrencyThreshold: new(int32(5)), MaxConcurrency: new(int32(8))}
	batch := &batchClassification{BatchClassification: defaults.Fill(batchDefaults, *spec)}
	t.file.Global.Services.API.Batch = batch
	if spec.Metrics == nil {
		return nil
	}

	if t.Spec.Service.API == nil {
		t.noteIdle(field+"metrics", "the API is off, unless spec.service.api is given")
	}
	t.noteUnread(field+"metrics.detailed_goroutine_tracking", ptr.Deref(spec.Metrics.DetailedGoroutineTracking, false))
	t.noteUnread(field+"metrics.high_resolution_timing", ptr.Deref(spec.Metrics.HighResolutionTiming, false))
	metricsDefaults := routerv1.BatchMetrics{Enabled: new(true), DetailedGoroutineTracking: new(true), SampleRate: "1.0"}
	metrics := defaults.Fill(metricsDefaults, *spec.Metrics)
	batch.Metrics = &batchMetrics{BatchMetrics: metrics, SampleRate: number(metrics.SampleRate)}
	var durations []float64
	for _, bound := range metrics.DurationBuckets {
		seconds, _ := strconv.ParseFloat(string(bound), 64) // The CRD has validated the number.
		durations = append(durations, seconds)
		batch.Metrics.DurationBuckets = append(batch.Metrics.DurationBuckets, number(bound))
	}
	return cmp.Or(
		checkBuckets(field+"metrics.duration_buckets", durations),
		checkBuckets(field+"metrics.size_buckets", metrics.SizeBuckets),
	)
}

// checkBuckets refuses bounds that do not rise, since they would make the router's Prometheus histogram panic.
func checkBuckets[T cmp.Ordered](field string, bounds []T) error {
	for i := 1; i < len(bounds); i++ {
		if bounds[i] <= bounds[i-1] {
			return fmt.Errorf("%s[%d]: must be greater than the bound before it", field, i)
		}
	}
	return nil
}
