package streamline

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"kingpost.io/kingpost/components/streamline/internal/worker"
)

// Kafka itself has only JMX, so the controller serves what its surveys show.
var (
	kafkaRequests = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "kingpost_kafka_requests_total", Help: "Requests that the controller has sent to a Kafka cluster.",
	}, []string{"namespace", "cluster"})
	kafkaPartitions = kafkaGauge("partitions", "A Kafka cluster's partitions: all, offline, under_min_isr, under_replicated or moving.")
	kafkaBrokers    = kafkaGauge("brokers", "A Kafka cluster's registered brokers: up or fenced.")
	kafkaVoters     = kafkaGauge("voters", "The members of a Kafka cluster's quorum: current or lagging.")
)

func kafkaGauge(what, help string) *prometheus.GaugeVec {
	return promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{Name: "kingpost_kafka_" + what, Help: help}, []string{"namespace", "cluster", "state"})
}

func seriesOf(key client.ObjectKey) prometheus.Labels {
	return prometheus.Labels{"namespace": key.Namespace, "cluster": key.Name}
}

func dropGauges(key client.ObjectKey) {
	for _, gauge := range []*prometheus.GaugeVec{kafkaPartitions, kafkaBrokers, kafkaVoters} {
		gauge.DeletePartialMatch(seriesOf(key))
	}
}

// measure serves no figure for a cluster that does not answer.
func (p *pass) measure(contact *worker.Contact) {
	if p.sight == nil || contact == nil || !contact.State.IsReady() || !ptr.Deref(p.Spec.MetricsEnabled, true) {
		dropGauges(client.ObjectKeyFromObject(p.cluster))
		return
	}
	var up, current int
	for id := range p.sight.Brokers {
		if p.sight.IsUp(id) {
			up++
		}
	}
	for _, keepsUp := range p.sight.Voters {
		if keepsUp {
			current++
		}
	}
	h := p.sight.Health()
	for gauge, counts := range map[*prometheus.GaugeVec]map[string]int{
		kafkaPartitions: {"all": h.All, "offline": len(h.Offline), "under_min_isr": h.UnderMinInSync, "under_replicated": h.UnderReplicated, "moving": h.Moving},
		kafkaBrokers:    {"up": up, "fenced": len(p.sight.Brokers) - up},
		kafkaVoters:     {"current": current, "lagging": len(p.sight.Voters) - current},
	} {
		for state, n := range counts {
			gauge.WithLabelValues(p.Namespace, p.Name, state).Set(float64(n))
		}
	}
}
