package router

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// scale is how many pods may run.
type scale struct {
	start, least, most int32
	autoscaled         bool
}

func scaleOf(spec routerv1.SemanticRouterSpec) scale {
	replicas := ptr.Deref(spec.Replicas, 1)
	if !spec.Autoscaling.Enabled || replicas == 0 {
		return scale{start: replicas, least: replicas, most: replicas}
	}
	least := ptr.Deref(spec.Autoscaling.MinReplicas, 1)
	most := ptr.Deref(spec.Autoscaling.MaxReplicas, max(10, least))
	return scale{start: min(max(replicas, least), most), least: least, most: most, autoscaled: true}
}

func autoscaler(r *routerv1.SemanticRouter, scale scale) *autoscalingv2.HorizontalPodAutoscaler {
	metrics := []autoscalingv2.MetricSpec{utilization(corev1.ResourceCPU, ptr.Deref(r.Spec.Autoscaling.TargetCPUUtilizationPercentage, 80))}
	if memory := r.Spec.Autoscaling.TargetMemoryUtilizationPercentage; memory != nil {
		metrics = append(metrics, utilization(corev1.ResourceMemory, *memory))
	}
	return &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: metadata(r, r.Name), Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: r.Name},
		MinReplicas:    &scale.least,
		MaxReplicas:    scale.most,
		Metrics:        metrics,
	}}
}

func utilization(name corev1.ResourceName, percent int32) autoscalingv2.MetricSpec {
	return autoscalingv2.MetricSpec{Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{
		Name: name, Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: &percent},
	}}
}
