package resources

import (
	"cmp"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	// ClusterIDAnnotation keeps Kafka's cluster ID on the claims, which outlive everything else.
	ClusterIDAnnotation = "kingpost.io/cluster-id"
	// defaultImageAnnotation keeps status.defaultImage there too, since a restore from backup loses the status.
	defaultImageAnnotation = "kingpost.io/default-image"
	// RackLabelAnnotation on a pod names the label of its node that is its rack.
	RackLabelAnnotation = "kingpost.io/rack-label"
)

// Quorum is what is known of a Kafka cluster, beside its spec.
type Quorum struct {
	planner.Size
	// ClusterID is empty until the first broker has made one, and Level zero until it has been seen.
	ClusterID string
	Level     planner.MetadataVersion
	// MayJoin lists the brokers that may join with an empty volume.
	MayJoin []int32
	// BlocksEviction means that the cluster cannot spare a broker now.
	BlocksEviction bool
}

// MaxUnavailable returns the number of brokers that the disruption budget lets be down.
func MaxUnavailable(q Quorum) int32 {
	if q.BlocksEviction {
		return 0
	}
	return 1
}

// chooseKafka keeps a default image for good. An autoscaler edits the spec, and an upgrade cannot be undone.
func chooseKafka(c *streamlinev1.StreamlineCluster, s clusterconfig.Config) {
	if c.Spec.Image == "" {
		c.Status.DefaultImage = cmp.Or(c.Status.DefaultImage, s.Chosen(engine.Of(c).DefaultImage()))
	}
	c.Status.Image = cmp.Or(c.Spec.Image, c.Status.DefaultImage)
}

// RecallImage puts the default image that a Kafka cluster's claims remember in place of the one that Choose chose.
func (s Surroundings) RecallImage(c *streamlinev1.StreamlineCluster) {
	for voter := range int32(planner.Voters) {
		if claim := s.ClaimOf(c, voter); claim != nil {
			c.Status.DefaultImage = cmp.Or(claim.Annotations[defaultImageAnnotation], c.Status.DefaultImage)
		}
	}
	c.Status.Image = cmp.Or(c.Spec.Image, c.Status.DefaultImage)
}

// quorum comes before the claims and the StatefulSet, so that the right to found is gone before a second voter starts.
func (d *drawing) quorum() error {
	d.fallShort(d.Quorum.Refusal)
	// A pod whose start script does not read the list is kept out by the lack of an ID.
	var clusterID string
	if d.Quorum.MayFound || len(d.Quorum.MayJoin) > 0 {
		clusterID = d.Quorum.ClusterID
	}
	d.add(&corev1.ConfigMap{ObjectMeta: d.metadata(names.Quorum(d.StreamlineCluster)), Data: map[string]string{
		engine.ClusterIDKey: clusterID, engine.MayFoundKey: fmt.Sprint(d.Quorum.MayFound), engine.MetadataVersionKey: d.Spec.MetadataVersion,
		engine.MayJoinKey: strings.Trim(fmt.Sprint(d.Quorum.MayJoin), "[]"),
	}})
	return planner.CheckVersions(d.Status.Image, d.Spec.MetadataVersion, d.Quorum.Level)
}

// takeOverRestarts stops Kubernetes from replacing pods: it goes by readiness, which says nothing of replicas.
func (d *drawing) takeOverRestarts(set *appsv1.StatefulSet) {
	set.Annotations = map[string]string{common.UpdateStrategyAnnotation: string(set.Spec.UpdateStrategy.Type)}
	set.Spec.UpdateStrategy.Type = appsv1.OnDeleteStatefulSetStrategyType
	if d.Spec.RackAwareness.Enabled {
		set.Spec.Template.Annotations[RackLabelAnnotation] = d.rackLabel()
	}
}

// disruptionBudget leaves a lone broker without one, which could only do nothing or block a node's drain.
func (d *drawing) disruptionBudget() error {
	if d.Quorum.Target > 1 {
		d.add(&policyv1.PodDisruptionBudget{ObjectMeta: d.metadata(d.Name), Spec: policyv1.PodDisruptionBudgetSpec{
			Selector: &metav1.LabelSelector{MatchLabels: d.selector()}, MaxUnavailable: new(intstr.FromInt32(MaxUnavailable(d.Quorum))),
		}})
	}
	return nil
}

// autoscaler aims at the resource and not at its StatefulSet, so that a broker is drained before it goes.
func (d *drawing) autoscaler() error {
	asked := d.Spec.Autoscaling
	if asked == nil || !asked.Enabled {
		return nil
	}
	metrics := []autoscalingv2.MetricSpec{workload.Utilization(corev1.ResourceCPU, cmp.Or(asked.TargetCPUUtilization, 70))}
	if asked.TargetMemoryUtilization > 0 {
		metrics = append(metrics, workload.Utilization(corev1.ResourceMemory, asked.TargetMemoryUtilization))
	}
	for _, metric := range metrics {
		_, requested := d.Spec.Resources.Requests[metric.Resource.Name]
		if _, limited := d.Spec.Resources.Limits[metric.Resource.Name]; !requested && !limited {
			return fmt.Errorf("spec.autoscaling needs spec.resources.requests.%s, of which its target is a percentage", metric.Resource.Name)
		}
	}
	// Moving replicas is load too, which must not bring the next step.
	slowly := &autoscalingv2.HPAScalingRules{
		StabilizationWindowSeconds: new(int32(300)), SelectPolicy: new(autoscalingv2.MaxChangePolicySelect),
		Policies: []autoscalingv2.HPAScalingPolicy{{Type: autoscalingv2.PodsScalingPolicy, Value: 1, PeriodSeconds: 600}},
	}
	d.add(&autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: d.metadata(d.Name), Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: streamlinev1.GroupVersion.String(), Kind: "StreamlineCluster", Name: d.Name},
		MinReplicas:    new(max(asked.MinReplicas, planner.Voters)),
		MaxReplicas:    asked.MaxReplicas,
		Metrics:        metrics,
		Behavior:       &autoscalingv2.HorizontalPodAutoscalerBehavior{ScaleUp: slowly, ScaleDown: slowly},
	}})
	return nil
}
