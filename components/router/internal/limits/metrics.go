package limits

import "github.com/prometheus/client_golang/prometheus"

var (
	limitLabels = []string{"client", "limit"}

	storeUpDesc = prometheus.NewDesc("kingpost_router_limit_store_up",
		"Whether this pod shares its counts through the limit store.", nil, nil)
	limitDesc = prometheus.NewDesc("kingpost_router_client_limit",
		"The value of a client's limit.", limitLabels, nil)
	usedDesc = prometheus.NewDesc("kingpost_router_client_limit_used",
		"The requests or tokens that count toward a client's limit. With a limit store, they are those of all pods.",
		limitLabels, nil)
	limitedDesc = prometheus.NewDesc("kingpost_router_limited_requests_total",
		"The requests that this pod refused because a client's limit was spent.", limitLabels, nil)
)

// collector reads the metrics at each scrape, so that they follow the clock while no request comes.
type collector struct{ limiter *Limiter }

// Describe implements prometheus.Collector.
func (collector) Describe(descs chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{storeUpDesc, limitDesc, usedDesc, limitedDesc} {
		descs <- desc
	}
}

// Collect implements prometheus.Collector.
func (c collector) Collect(metrics chan<- prometheus.Metric) {
	if store := c.limiter.store; store != nil {
		var up float64
		if store.state.Load() == storeUp {
			up = 1
		}
		metrics <- prometheus.MustNewConstMetric(storeUpDesc, prometheus.GaugeValue, up)
	}
	for client, a := range c.limiter.accounts {
		for _, l := range a.limits {
			used, refused := a.figures(l)
			metrics <- prometheus.MustNewConstMetric(limitDesc, prometheus.GaugeValue, float64(l.value), client, l.name)
			metrics <- prometheus.MustNewConstMetric(usedDesc, prometheus.GaugeValue, float64(used), client, l.name)
			metrics <- prometheus.MustNewConstMetric(limitedDesc, prometheus.CounterValue, float64(refused), client, l.name)
		}
	}
}
