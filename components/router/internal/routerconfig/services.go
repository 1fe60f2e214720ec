package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/defaults"
)

type services struct {
	ResponseAPI   toggle `json:"response_api"`
	RouterReplay  toggle `json:"router_replay"`
	Observability struct {
		Tracing tracing `json:"tracing"`
	} `json:"observability"`
	API struct {
		Batch *batch `json:"batch_classification"`
	} `json:"api,omitzero"`
}

type toggle struct {
	Enabled bool `json:"enabled"`
}

type tracing struct {
	routerv1.Tracing
	Enabled  bool `json:"enabled"`
	Sampling struct {
		Type string      `json:"type"`
		Rate json.Number `json:"rate,omitempty"`
	} `json:"sampling,omitzero"`
}

type batch struct {
	routerv1.BatchClassification
	Metrics *batchMetrics `json:"metrics,omitempty"`
}

type batchMetrics struct {
	routerv1.BatchMetrics
	SampleRate      json.Number   `json:"sample_rate"`
	DurationBuckets []json.Number `json:"duration_buckets,omitempty"`
}

func (t *translation) services() error {
	t.tracing()
	asked := t.config.API.BatchClassification
	if asked == nil {
		return nil
	}
	const field = root + "api.batch_classification."
	t.unread(field+"max_batch_size", asked.MaxBatchSize != nil)
	b := &batch{BatchClassification: defaults.On(routerv1.BatchClassification{ConcurrencyThreshold: new(int32(5)), MaxConcurrency: new(int32(8))}, *asked)}
	t.file.Global.Services.API.Batch = b
	if asked.Metrics == nil {
		return nil
	}
	if t.Spec.Service.API == nil {
		t.idle(field+"metrics", "the API is off, unless spec.service.api is given")
	}
	m := defaults.On(routerv1.BatchMetrics{Enabled: new(true), DetailedGoroutineTracking: new(true), SampleRate: "1.0"}, *asked.Metrics)
	b.Metrics = &batchMetrics{BatchMetrics: m, SampleRate: number(m.SampleRate)}
	var seconds []float64
	for _, bound := range m.DurationBuckets {
		value, _ := strconv.ParseFloat(string(bound), 64) // The schema has checked it.
		seconds, b.Metrics.DurationBuckets = append(seconds, value), append(b.Metrics.DurationBuckets, number(bound))
	}
	return cmp.Or(rising(field+"metrics.duration_buckets", seconds), rising(field+"metrics.size_buckets", m.SizeBuckets))
}

// rising refuses the bounds that a Prometheus histogram panics over.
func rising[T cmp.Ordered](field string, bounds []T) error {
	for i := 1; i < len(bounds); i++ {
		if bounds[i] <= bounds[i-1] {
			return fmt.Errorf("%s[%d]: must be greater than the one before it", field, i)
		}
	}
	return nil
}

func (t *translation) tracing() {
	asked := t.config.Observability.Tracing
	if !asked.Enabled {
		return
	}
	out := tracing{Enabled: true, Tracing: defaults.On(routerv1.Tracing{
		Provider: "opentelemetry",
		Exporter: routerv1.Exporter{Type: "otlp", Endpoint: "jaeger:4317", Insecure: new(true)},
		Resource: routerv1.TraceResource{ServiceName: t.Name},
	}, asked)}
	out.Sampling.Type, out.Sampling.Rate = cmp.Or(asked.Sampling.Type, "always_on"), number(asked.Sampling.Rate)
	rate, err := out.Sampling.Rate.Float64()
	switch {
	case err != nil: // None was given.
	case asked.Sampling.Type == "":
		out.Sampling.Type = "probabilistic"
	case asked.Sampling.Type == "always_on" && rate < 1:
		t.idle(root+"observability.tracing.sampling.rate", "the type is not probabilistic")
	}
	t.file.Global.Services.Observability.Tracing = out
}
