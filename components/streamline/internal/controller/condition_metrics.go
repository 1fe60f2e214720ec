package controller

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

const conditionMetric = "kingpost_streamline_condition"

// cacheTimeout bounds a scrape that comes before the cache is full.
const cacheTimeout = 3 * time.Second

var conditionMetrics = newConditionCollector()

// conditionCollector serves the stored conditions that tell of trouble, so that an alert says just what status says.
type conditionCollector struct {
	description *prometheus.Desc
	reader      atomic.Pointer[client.Reader]
}

func newConditionCollector() *conditionCollector {
	c := &conditionCollector{description: prometheus.NewDesc(conditionMetric,
		"1 for each condition of a cluster or a topic that tells of a loss, a risk or an outage.",
		[]string{"namespace", "kind", "name", "condition", "reason"}, nil)}
	metrics.Registry.MustRegister(c)
	return c
}

func (c *conditionCollector) readFrom(cache client.Reader) { c.reader.Store(&cache) }

func (c *conditionCollector) Describe(out chan<- *prometheus.Desc) { out <- c.description }

// Type tells the check of released metrics what it cannot read from a collector that has no series yet.
func (c *conditionCollector) Type() string { return "gauge" }

// Collect gives a topic a series only for lost data. Its other troubles show in its cluster's conditions.
func (c *conditionCollector) Collect(out chan<- prometheus.Metric) {
	reader := c.reader.Load()
	if reader == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), cacheTimeout)
	defer cancel()
	var clusters streamlinev1.StreamlineClusterList
	var topics streamlinev1.StreamlineTopicList
	for _, list := range []client.ObjectList{&clusters, &topics} {
		if err := (*reader).List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
			log.Log.Info("The metrics leave out the conditions", "cause", err.Error())
			return
		}
	}
	serve := func(obj metav1.Object, kind, condition, reason string) {
		out <- prometheus.MustNewConstMetric(c.description, prometheus.GaugeValue, 1,
			obj.GetNamespace(), kind, obj.GetName(), condition, reason)
	}
	for _, cluster := range pointers(clusters.Items) {
		for _, condition := range cluster.Status.Conditions {
			if trouble := clusterTrouble(condition); trouble != "" {
				serve(cluster, "StreamlineCluster", trouble, condition.Reason)
			}
		}
	}
	for _, topic := range pointers(topics.Items) {
		for _, condition := range topic.Status.Conditions {
			if condition.Type == streamlinev1.ConditionDataLost && condition.Status == metav1.ConditionTrue {
				serve(topic, "StreamlineTopic", condition.Type, condition.Reason)
			}
		}
	}
}

// clusterTrouble returns the value of the label condition for one of a cluster's conditions, or "" if all is well.
func clusterTrouble(condition metav1.Condition) string {
	warns := slices.Contains(warningConditions, condition.Type) || condition.Type == streamlinev1.ConditionDrainBlocked
	switch {
	case warns && condition.Status == metav1.ConditionTrue:
		return condition.Type
	case condition.Type == common.ConditionAvailable && condition.Status == metav1.ConditionFalse:
		return "Unavailable"
	}
	return ""
}
