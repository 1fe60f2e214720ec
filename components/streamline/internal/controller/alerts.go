package controller

import (
	"fmt"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/monitor"
)

const (
	// resourceInText has both labels, since OpenShift's monitoring always renames ours to exported_namespace.
	resourceInText = "{{ $labels.kind }} {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.name }}"

	writesRefused = streamlinev1.ReasonPartitionsOffline + "|" + streamlinev1.ReasonNotEnoughReplicas + "|" +
		streamlinev1.ReasonVolumeFull
	brokerBehind = streamlinev1.ReasonReplicasOutOfSync + "|" + streamlinev1.ReasonNoSpareVoter
)

// Alerts are the alerts on clusters and topics.
var Alerts = []monitor.Rule{
	conditionAlert("StreamlineDataLost", "critical", "",
		`condition="DataLost"`,
		"has lost records or offsets."),
	conditionAlert("StreamlineVolumeReplaced", "warning", "",
		`condition="VolumeReplaced"`,
		"has a broker that came back with an empty volume."),
	conditionAlert("StreamlineVolumeFailing", "critical", "",
		`condition="AtRisk", reason="`+streamlinev1.ReasonVolumeFailing+`"`,
		"has a disk that fails writes."),
	conditionAlert("StreamlineWritesRefused", "critical", "1m",
		`condition="Unavailable", reason=~"`+writesRefused+`"`,
		"refuses writes to some partitions."),
	conditionAlert("StreamlineClusterUnavailable", "critical", "5m",
		`condition="Unavailable", reason!~"`+writesRefused+`"`,
		"does not serve."),
	conditionAlert("StreamlineReplicasBehind", "warning", "10m",
		`condition="AtRisk", reason=~"`+brokerBehind+`"`,
		"has a broker that is behind, and cannot spare another."),
	conditionAlert("StreamlineClusterAtRisk", "info", "15m",
		`condition="AtRisk", reason!~"`+brokerBehind+"|"+streamlinev1.ReasonVolumeFailing+`"`,
		"would lose records or refuse writes with the loss of one broker."),
	conditionAlert("StreamlineBrokersShareNode", "warning", "30m",
		`condition="BrokersShareNode"`,
		"would lose several brokers with one node."),
	conditionAlert("StreamlineDrainBlocked", "warning", "30m",
		`condition="DrainBlocked"`,
		"holds up the drain of its nodes."),
}

// conditionAlert leaves the reason out of the alert's labels, so that a change of reason does not restart its wait.
func conditionAlert(name, severity, after, selector, summary string) monitor.Rule {
	return newAlert(name, severity, after,
		fmt.Sprintf("max by (namespace, exported_namespace, kind, name) (%s{%s})", conditionMetric, selector),
		resourceInText+" "+summary, "Its conditions give the cause and the way out.")
}

func newAlert(name, severity, after, expr, summary, advice string) monitor.Rule {
	return monitor.Rule{
		Alert: name, Expr: expr, For: after, Labels: map[string]string{"severity": severity},
		Annotations: map[string]string{"summary": summary, "description": advice},
	}
}
