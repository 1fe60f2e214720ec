package kafka

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

// Kafka itself has only JMX, so the controller serves what its snapshots show.
var (
	requestCounter = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "kingpost_kafka_requests_total", Help: "Requests that the controller has sent to a Kafka cluster.",
	}, []string{"namespace", "cluster"})
	partitionGauge = newGauge("partitions",
		"A Kafka cluster's partitions: all, offline, under_min_isr, under_replicated or moving.")
	brokerGauge = newGauge("brokers", "A Kafka cluster's registered brokers: up or fenced.")
	voterGauge  = newGauge("voters", "The members of a Kafka cluster's quorum: current or lagging.")
)

func newGauge(name, help string) *prometheus.GaugeVec {
	return promauto.With(metrics.Registry).NewGaugeVec(
		prometheus.GaugeOpts{Name: "kingpost_kafka_" + name, Help: help}, []string{"namespace", "cluster", "state"})
}

func seriesOf(cluster client.ObjectKey) prometheus.Labels {
	return prometheus.Labels{"namespace": cluster.Namespace, "cluster": cluster.Name}
}

func dropGauges(cluster client.ObjectKey) {
	for _, gauge := range []*prometheus.GaugeVec{partitionGauge, brokerGauge, voterGauge} {
		gauge.DeletePartialMatch(seriesOf(cluster))
	}
}

// publishGauges serves no figure for a cluster that does not answer.
func publishGauges(o observed, contact *worker.Contact) {
	c, kafka := o.Cluster, o.snapshot
	if kafka == nil || !contact.IsUsable() || !resources.HasMetrics(c) {
		dropGauges(client.ObjectKeyFromObject(c))
		return
	}
	set := func(gauge *prometheus.GaugeVec, state string, count int) {
		gauge.WithLabelValues(c.Namespace, c.Name, state).Set(float64(count))
	}

	partitions := kafka.PartitionHealth()
	set(partitionGauge, "all", partitions.Total)
	set(partitionGauge, "offline", len(partitions.Offline))
	set(partitionGauge, "under_min_isr", partitions.UnderMinInSync)
	set(partitionGauge, "under_replicated", partitions.UnderReplicated)
	set(partitionGauge, "moving", partitions.Moving)

	var up, current int
	for id := range kafka.Brokers {
		if kafka.IsUp(id) {
			up++
		}
	}
	set(brokerGauge, "up", up)
	set(brokerGauge, "fenced", len(kafka.Brokers)-up)

	for _, keepsUp := range kafka.Voters {
		if keepsUp {
			current++
		}
	}
	set(voterGauge, "current", current)
	set(voterGauge, "lagging", len(kafka.Voters)-current)
}
