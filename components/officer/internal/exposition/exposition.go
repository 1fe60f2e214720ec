// Package exposition streams metrics in Prometheus' text format and in its protocol buffers.
//
// The Prometheus client library would first build the whole page as objects, which for 2,000 busy targets takes more
// than the officer's memory limit.
package exposition

import (
	"iter"

	dto "github.com/prometheus/client_model/go"

	"kingpost.io/kingpost/components/officer/internal/latency"
)

// Family is the series of one metric name. A family without series is left out.
type Family struct {
	Name, Help string
	Type       dto.MetricType
	// Bounds are the upper bounds of a classic histogram's buckets, without +Inf. A histogram that has none is a native
	// one, which the text format cannot hold.
	Bounds []float64
	// Series may be iterated twice, and may reuse one Series for all.
	Series iter.Seq[*Series]
}

func (f *Family) isNative() bool { return f.Type == dto.MetricType_HISTOGRAM && f.Bounds == nil }

// Series is one combination of labels.
type Series struct {
	Labels []Label
	// Value is the value of a counter or a gauge, or the sum of a summary or a classic histogram.
	Value float64
	// Count is the count of a summary or a classic histogram.
	Count uint64
	// Buckets has a classic histogram's count for each bound. It is not cumulative.
	Buckets []uint64
	Native  *latency.Histogram
}

// Label is a label with a value in UTF-8 that has no newline. A label with an empty value is left out.
type Label struct{ Name, Value string }
