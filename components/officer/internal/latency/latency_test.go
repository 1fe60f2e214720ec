package latency

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryDurationGetsTheBucketThatPrometheusClientGivesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	durations := []time.Duration{time.Microsecond, 250 * time.Millisecond, time.Second, time.Second + 1, 2*time.Second - 1, math.MaxInt64}
	for range 2000 {
		durations = append(durations, time.Duration(math.Exp2(10+30*random.Float64())))
	}
	for _, d := range durations {
		theirs := prometheus.NewHistogram(prometheus.HistogramOpts{Name: "h", NativeHistogramBucketFactor: 1.1})
		theirs.Observe(d.Seconds())
		var m dto.Metric
		require.NoError(t, theirs.Write(&m))
		require.EqualValues(t, Schema, m.GetHistogram().GetSchema())
		require.EqualValues(t, m.GetHistogram().GetPositiveSpan()[0].GetOffset(), SampleOf(d).bucket, d)
	}
}

func TestQuantilesAreWithinFivePercentAlsoAfterAMerge(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		var parts [2]Histogram
		var all []float64
		for range 1 + random.IntN(300) {
			d := time.Duration(math.Exp2(40 * random.Float64()))
			parts[random.IntN(2)].Add(SampleOf(d))
			all = append(all, d.Seconds())
		}
		parts[0].Merge(&parts[1])
		slices.Sort(all)
		require.EqualValues(t, len(all), parts[0].Count())
		for _, share := range []float64{0.5, 0.95, 0.99, 1} {
			want := all[int(math.Ceil(share*float64(len(all))))-1]
			assert.InDelta(t, want, parts[0].Quantile(share), max(0.05*want, ZeroThreshold))
		}
	}
}
