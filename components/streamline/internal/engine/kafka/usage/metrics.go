package usage

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// Each of these metrics also has the labels namespace and cluster.
var (
	groupLag = gauge("group_lag_records",
		"Records of a topic after a consumer group's committed offsets.", "tenant", "group", "topic")
	groupConsumed = counter("group_consumed_records_total",
		"Records of a topic that a consumer group has committed.", "tenant", "group", "topic")
	groupMembers = gauge("group_members", "The members of a consumer group.", "tenant", "group")

	topicWritten = counter("topic_written_records_total", "Records written to a topic.", "tenant", "topic")
	topicBytes   = gauge("topic_disk_bytes", "The size of all replicas of a topic.", "tenant", "topic")

	tenantLag      = gauge("tenant_lag_records", "The lag of all of a tenant's consumer groups.", "tenant")
	tenantConsumed = counter("tenant_consumed_records_total", "Records that a tenant's groups have committed.", "tenant")
	tenantGroups   = gauge("tenant_groups", "A tenant's consumer groups.", "tenant")
	tenantWritten  = counter("tenant_written_records_total", "Records written to a tenant's topics.", "tenant")
	tenantBytes    = gauge("tenant_disk_bytes", "The size of all replicas of a tenant's topics.", "tenant")

	volumeSize = gauge("volume_size_bytes", "The size of the file system that holds a broker's logs.", "broker")
	volumeFree = gauge("volume_free_bytes", "The space that is left for a broker's logs.", "broker")

	certificateEnd = gauge("certificate_expiration_timestamp_seconds",
		"The time at which a certificate expires.", "role", "name")

	omitted = gauge("usage_omitted",
		"A tenant's topics, groups, or pairs of a group and a topic, that the cap leaves without series.", "tenant", "kind")
	complete = gauge("usage_complete",
		"1 if the last reading of records, disks or groups is recent and whole, and 0 if series are left out.", "part")
)

// monitors has the *Monitor of each cluster, by the cluster's key.
var monitors sync.Map

// metric is a prometheus.Collector of one metric, for all clusters.
type metric struct {
	description *prometheus.Desc
	valueType   prometheus.ValueType
}

func gauge(name, help string, labels ...string) *metric {
	return register(prometheus.GaugeValue, name, help, labels)
}

func counter(name, help string, labels ...string) *metric {
	return register(prometheus.CounterValue, name, help, labels)
}

func register(valueType prometheus.ValueType, name, help string, labels []string) *metric {
	labels = slices.Concat([]string{"namespace", "cluster"}, labels)
	m := &metric{description: prometheus.NewDesc("kingpost_kafka_"+name, help, labels, nil), valueType: valueType}
	metrics.Registry.MustRegister(m)
	return m
}

// Type tells the check of released metrics what it cannot read from a collector that has no series yet.
func (m *metric) Type() string { return strings.ToLower(m.valueType.ToDTO().String()) }

func (m *metric) Describe(out chan<- *prometheus.Desc) { out <- m.description }

func (m *metric) Collect(out chan<- prometheus.Metric) {
	for _, value := range monitors.Range {
		monitor, _ := value.(*Monitor)
		cluster := []string{monitor.cluster.Namespace, monitor.cluster.Name}
		for _, s := range monitor.samplesOf(m, time.Now()) {
			out <- prometheus.MustNewConstMetric(m.description, m.valueType, s.value, slices.Concat(cluster, s.labels)...)
		}
	}
}

// sample is one series of a cluster.
type sample struct {
	value  float64
	labels []string
}

type samples map[*metric][]sample

func (s samples) add(to *metric, value float64, labels ...string) {
	s[to] = append(s[to], sample{value: value, labels: labels})
}

func (s samples) addIfWhole(to *metric, f figure, labels ...string) {
	if !f.isPartial {
		s.add(to, f.value, labels...)
	}
}

// nothingRead is served in place of a reading that is missing or too old.
var nothingRead = samples{complete: completeness(false, false, false)}

func completeness(records, disks, groups bool) (all []sample) {
	for part, isComplete := range map[string]bool{"records": records, "disks": disks, "groups": groups} {
		s := sample{labels: []string{part}}
		if isComplete {
			s.value = 1
		}
		all = append(all, s)
	}
	return all
}

const (
	maxLabelBytes = 200
	cutMark       = "…"
)

// groupLabel returns a label for a group's name, which may be any 32,767 bytes. A label that is not UTF-8, or one that
// two groups share, would fail the whole scrape. So a name that had to change ends in a mark and a hash, and so does a
// name that has that mark already.
func groupLabel(name string) string {
	if len(name) <= maxLabelBytes && utf8.ValidString(name) && !strings.Contains(name, cutMark) {
		return name
	}
	hash := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s%s%x", strings.ToValidUTF8(name[:min(len(name), maxLabelBytes)], ""), cutMark, hash[:16])
}
