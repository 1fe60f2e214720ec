package controller

import (
	"fmt"

	"kingpost.io/kingpost/pkg/monitor"
)

// These are pieces of the expressions and summaries below. Each expression drops the labels of the controller's pod,
// so that an alert outlasts that pod.
const (
	clusterLabels = "namespace, exported_namespace, cluster"
	groupLabels   = clusterLabels + ", tenant, group"
	clusterInText = "{{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.cluster }}"
	groupInText   = "The group {{ $labels.group }} of " + clusterInText
	brokerInText  = "The volume of the broker {{ $labels.broker }} of " + clusterInText

	freeShare = "kingpost_kafka_volume_free_bytes / kingpost_kafka_volume_size_bytes"
)

var (
	// recentLag bridges the readings that a broker's restart leaves incomplete.
	recentLag = byGroupAndTopic("last_over_time(kingpost_kafka_group_lag_records[2m])")
	// consumeRate is in records per second.
	consumeRate = byGroupAndTopic("rate(kingpost_kafka_group_consumed_records_total[5m])")
)

func byGroupAndTopic(expr string) string {
	return fmt.Sprintf("max by (%s, topic) (%s)", groupLabels, expr)
}

// UsageAlerts are the alerts on a Kafka cluster's consumers, volumes and certificates.
var UsageAlerts = []monitor.Rule{
	// A consumer that is up to date can keep a small lag for good, since a transaction's marker takes an offset.
	newAlert("StreamlineConsumerStopped", "warning", "10m",
		fmt.Sprintf("(%[1]s > 100 or %[1]s > 0 and on (%[2]s) last_over_time(kingpost_kafka_group_members[2m]) == 0) "+
			"and %[3]s == 0", recentLag, groupLabels, consumeRate),
		groupInText+" has stopped consuming {{ $labels.topic }}.",
		"Start or repair its consumers. If nobody needs the group, delete it."),
	// The lag of a busy consumer grows with its traffic too, but stays at a few seconds' worth of records.
	newAlert("StreamlineConsumerFallingBehind", "warning", "15m",
		fmt.Sprintf("%s > 300 * (%s > 0) and %s > 0",
			recentLag, consumeRate, byGroupAndTopic("deriv(kingpost_kafka_group_lag_records[15m])")),
		groupInText+" falls ever further behind on {{ $labels.topic }}.",
		"Add consumers, up to the number of partitions, or make them faster."),
	newAlert("StreamlineVolumeFillingUp", "warning", "1h",
		fmt.Sprintf("min by (%s, broker) (%s < 0.3 and predict_linear(kingpost_kafka_volume_free_bytes[6h], 86400) < 0)",
			clusterLabels, freeShare),
		brokerInText+" will be full within a day.",
		"Raise spec.storage.size, or shorten the retention of the largest topics."),
	newAlert("StreamlineVolumeAlmostFull", "critical", "5m",
		fmt.Sprintf("min by (%s, broker) (%s) < 0.1", clusterLabels, freeShare),
		brokerInText+" is over 90% full.",
		"The broker stops when its volume is full. Raise spec.storage.size."),
	// Kingpost renews its own certificates 30 days before their end.
	newAlert("StreamlineCertificateExpiring", "warning", "15m",
		fmt.Sprintf("min by (%s, role, name) (kingpost_kafka_certificate_expiration_timestamp_seconds) - time() "+
			"< 14 * 86400", clusterLabels),
		"A certificate of "+clusterInText+" expires within 14 days: {{ $labels.role }}"+
			"{{ with $labels.name }} {{ . }}{{ end }}.",
		"Renew it if it is your own. Otherwise the cluster's conditions say what holds up the brokers' restart."),
	newAlert("StreamlineUsageIncomplete", "warning", "30m",
		fmt.Sprintf("min by (%s) (kingpost_kafka_usage_complete) == 0", clusterLabels),
		"Some metrics on the lag and the disks of "+clusterInText+" are missing, so their alerts cannot fire.",
		"Look for a broker that is down or a partition with no leader, and then in the controller's log."),
}
