// Package latency counts durations in the exponential buckets of Prometheus' native histograms.
package latency

import (
	"math"
	"slices"
	"time"
)

const (
	// Schema is Prometheus' name for the resolution. With 3, each bucket's bound is 9% above the one before.
	Schema      = 3
	perDoubling = 1 << Schema
	// ZeroThreshold is the longest duration, in seconds, that counts as zero. It is about a microsecond.
	ZeroThreshold = 1.0 / (1 << 20)
)

// Sample is a duration together with its bucket, so that several histograms can share the search for the bucket.
type Sample struct {
	seconds float64
	bucket  int
}

const (
	fractionBits = 52
	// coarseBits of a fraction cut a doubling into parts that each hold at most one bound.
	coarseBits = Schema + 1
)

// bounds holds the fraction bits of the bucket bounds from 1 up to 2. boundsBelow says, for each coarse part of that
// range, how many bounds lie below the part's start.
var bounds, boundsBelow = func() (bounds [perDoubling + 1]uint64, below [1 << coarseBits]int) {
	for i := range bounds {
		bounds[i] = math.Float64bits(UpperBound(i)) - math.Float64bits(1)
	}
	for part := range below {
		below[part], _ = slices.BinarySearch(bounds[:], uint64(part)<<(fractionBits-coarseBits))
	}
	return bounds, below
}()

// UpperBound returns the longest duration, in seconds, that a bucket holds.
func UpperBound(bucket int) float64 { return math.Exp2(float64(bucket) / perDoubling) }

// SampleOf finds the bucket of a duration. It reads the bits of the number, because a logarithm would be far slower.
func SampleOf(d time.Duration) Sample {
	seconds := float64(d) / float64(time.Second)
	bits := math.Float64bits(seconds)
	fraction := bits & (1<<fractionBits - 1)
	below := boundsBelow[fraction>>(fractionBits-coarseBits)]
	below += int((bounds[below] - fraction) >> 63)
	return Sample{seconds: seconds, bucket: (int(bits>>fractionBits)-1023)*perDoubling + below}
}

// Histogram counts durations. Its zero value is empty.
type Histogram struct {
	// Counts holds the buckets from First on.
	Counts []uint64
	First  int
	// Zeros counts the durations up to ZeroThreshold.
	Zeros uint64
	// Sum is in seconds.
	Sum float64
}

// Add counts a duration.
func (h *Histogram) Add(s Sample) {
	h.Sum += s.seconds
	if i := uint(s.bucket - h.First); i < uint(len(h.Counts)) {
		h.Counts[i]++
	} else if s.seconds <= ZeroThreshold {
		h.Zeros++
	} else {
		h.addToNewBucket(s.bucket, 1)
	}
}

func (h *Histogram) addToNewBucket(bucket int, count uint64) {
	first := bucket
	if len(h.Counts) > 0 {
		// Whole doublings are added, so that the next durations seldom need another copy.
		const lowest = -20*perDoubling + 1
		first = max(lowest, min(h.First, bucket&^(perDoubling-1)))
		end := max(h.First+len(h.Counts), bucket|(perDoubling-1)+1)
		h.Counts = slices.Concat(make([]uint64, h.First-first), h.Counts, make([]uint64, end-h.First-len(h.Counts)))
	} else {
		h.Counts = append(h.Counts, 0)
	}
	h.First = first
	h.Counts[bucket-first] += count
}

// Merge adds the durations of another histogram.
func (h *Histogram) Merge(other *Histogram) {
	h.Zeros += other.Zeros
	h.Sum += other.Sum
	for i, count := range other.Counts {
		if at := uint(other.First + i - h.First); at < uint(len(h.Counts)) {
			h.Counts[at] += count
		} else if count > 0 {
			h.addToNewBucket(other.First+i, count)
		}
	}
}

// Clone returns a copy that shares no memory.
func (h *Histogram) Clone() Histogram {
	clone := *h
	clone.Counts = slices.Clone(h.Counts)
	return clone
}

// Count returns the number of durations.
func (h *Histogram) Count() uint64 {
	n := h.Zeros
	for _, inBucket := range h.Counts {
		n += inBucket
	}
	return n
}

// Quantile returns the duration, in seconds, that the given share of the durations do not exceed. It is the middle of a
// bucket, and so within 5% of the truth.
func (h *Histogram) Quantile(share float64) float64 {
	rank := uint64(math.Ceil(share * float64(h.Count())))
	seen := h.Zeros
	if rank <= seen {
		return 0
	}
	i := 0
	for ; seen+h.Counts[i] < rank; i++ {
		seen += h.Counts[i]
	}
	return (UpperBound(h.First+i-1) + UpperBound(h.First+i)) / 2
}
