package exposition

import (
	"bufio"
	"io"

	dto "github.com/prometheus/client_model/go"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"kingpost.io/kingpost/components/officer/internal/latency"
)

// WriteProtobuf writes the families as MetricFamily messages, each after its length.
func WriteProtobuf(out io.Writer, families []Family) error {
	buffered := bufio.NewWriterSize(out, bufferSize)
	for i := range families {
		if err := writeMessage(buffered, &families[i]); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// writeMessage writes one family. Messages that follow each other are read as one, so the family is written as a piece
// with its name and a piece for each series. The length comes first, which takes a pass of its own.
func writeMessage(out *bufio.Writer, f *Family) error {
	size := 0
	for s := range f.Series {
		size += proto.Size(f.piece(s))
	}
	if size == 0 {
		return nil
	}
	header := &dto.MetricFamily{Name: &f.Name, Help: &f.Help, Type: &f.Type}
	if err := write(out, protowire.AppendVarint(nil, uint64(proto.Size(header)+size)), header); err != nil {
		return err
	}
	for s := range f.Series {
		if err := write(out, out.AvailableBuffer(), f.piece(s)); err != nil {
			return err
		}
	}
	return nil
}

// write writes start, followed by a message.
func write(out io.Writer, start []byte, message proto.Message) error {
	encoded, err := proto.MarshalOptions{}.MarshalAppend(start, message)
	if err == nil {
		_, err = out.Write(encoded)
	}
	return err
}

// piece returns a message that has only one series.
func (f *Family) piece(s *Series) *dto.MetricFamily {
	m := &dto.Metric{}
	for i := range s.Labels {
		if l := &s.Labels[i]; l.Value != "" {
			m.Label = append(m.Label, &dto.LabelPair{Name: &l.Name, Value: &l.Value})
		}
	}
	switch {
	case f.Type == dto.MetricType_COUNTER:
		m.Counter = &dto.Counter{Value: &s.Value}
	case f.Type == dto.MetricType_GAUGE:
		m.Gauge = &dto.Gauge{Value: &s.Value}
	case f.Type == dto.MetricType_SUMMARY:
		m.Summary = &dto.Summary{SampleCount: &s.Count, SampleSum: &s.Value}
	case f.isNative():
		m.Histogram = nativeHistogram(s.Native)
	default:
		m.Histogram = f.classicHistogram(s)
	}
	return &dto.MetricFamily{Metric: []*dto.Metric{m}}
}

func (f *Family) classicHistogram(s *Series) *dto.Histogram {
	h := &dto.Histogram{SampleCount: &s.Count, SampleSum: &s.Value, Bucket: make([]*dto.Bucket, len(f.Bounds))}
	buckets := make([]dto.Bucket, len(f.Bounds))
	cumulative := make([]uint64, len(f.Bounds))
	var below uint64
	for i := range buckets {
		below += s.Buckets[i]
		cumulative[i] = below
		buckets[i].UpperBound = &f.Bounds[i]
		buckets[i].CumulativeCount = &cumulative[i]
		h.Bucket[i] = &buckets[i]
	}
	return h
}

func nativeHistogram(counts *latency.Histogram) *dto.Histogram {
	h := &dto.Histogram{
		SampleCount:   new(counts.Count()),
		SampleSum:     &counts.Sum,
		Schema:        new(int32(latency.Schema)),
		ZeroThreshold: new(latency.ZeroThreshold),
		ZeroCount:     &counts.Zeros,
		PositiveSpan:  []*dto.BucketSpan{{Offset: new(int32(counts.First)), Length: new(uint32(len(counts.Counts)))}},
		PositiveDelta: make([]int64, len(counts.Counts)),
	}
	var previous uint64
	for i, count := range counts.Counts {
		h.PositiveDelta[i] = int64(count - previous)
		previous = count
	}
	return h
}
