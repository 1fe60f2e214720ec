package contract

import (
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
)

func TestMetricsInARegistry(t *testing.T) {
	describe := func(t *testing.T, collectors ...prometheus.Collector) Surface {
		registry, s := prometheus.NewRegistry(), Surface{}
		registry.MustRegister(collectors...)
		require.NoError(t, s.AddRegistry(registry, "our_"))
		return s
	}
	counter := func(name string, labels ...string) prometheus.Collector {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name}, labels)
	}
	before := describe(t, counter("our_calls", "a", "b"), counter("their_calls"))
	for name, c := range map[string]struct {
		collector prometheus.Collector
		words     string
	}{
		"another name":     {counter("our_requests", "a", "b"), "our_calls{a,b}: is gone"},
		"another type":     {prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: "our_calls"}, []string{"a", "b"}), "was counter, and is gauge"},
		"a label fewer":    {counter("our_calls", "a"), "our_calls{a,b}: is gone"},
		"a label more":     {counter("our_calls", "a", "b", "c"), "our_calls{a,b,c}: has labels"},
		"a constant label": {prometheus.NewCounterVec(prometheus.CounterOpts{Name: "our_calls", ConstLabels: prometheus.Labels{"c": "d"}}, []string{"a", "b"}), "our_calls{a,b,c}: has labels"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, Metrics(""), before, describe(t, c.collector), c.words) })
	}
	expect(t, Metrics(""), before, describe(t, counter("our_calls", "b", "a"), prometheus.NewGauge(prometheus.GaugeOpts{Name: "our_size"})), "")
}

func TestMetricsOnAPage(t *testing.T) {
	const page = `# TYPE calls counter
calls{code="200"} 1
# TYPE wait histogram
wait_bucket{le="0.5"} 1
wait_bucket{le="+Inf"} 1
wait_sum 1
wait_count 1
`
	expectEach(t, Metrics(""), page, func(t *testing.T, text string) Surface {
		s := Surface{}
		require.NoError(t, s.AddMetricsPage(text))
		return s
	}, []edit{
		{"another type", "counter", "gauge", "was counter, and is gauge"},
		{"another label", "code", "status", "calls{code}: is gone"},
		{"a label on some series", "} 1\n", "} 1\ncalls{code=\"200\",kind=\"a\"} 1\n", "calls{code,kind}: has labels"},
		{"another bucket", "0.5", "0.6", "wait le=0.5: is gone"},
		{"a new metric", "# TYPE wait", "size 1\n# TYPE wait", ""},
	})
}
