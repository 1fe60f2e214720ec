package resources

import (
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/workload"
)

// Scale says how many pods may run.
type Scale struct {
	Min, Max int32
	// ExternalAutoscaler is an autoscaler that targets the router's Deployment and that Kingpost did not create, or nil.
	ExternalAutoscaler *autoscalingv2.HorizontalPodAutoscaler

	// initial is the number of replicas with which the Deployment is rendered.
	initial int32
	// autoscaled means that the router gets an autoscaler from Kingpost.
	autoscaled bool
}

// scaleOf returns the scale that follows from the spec alone.
func scaleOf(spec routerv1.SemanticRouterSpec) Scale {
	replicas := ptr.Deref(spec.Replicas, 1)
	if !spec.Autoscaling.Enabled || replicas == 0 {
		return Scale{Min: replicas, Max: replicas, initial: replicas}
	}
	minReplicas := ptr.Deref(spec.Autoscaling.MinReplicas, 1)
	maxReplicas := ptr.Deref(spec.Autoscaling.MaxReplicas, max(10, minReplicas))
	return Scale{
		Min:        minReplicas,
		Max:        maxReplicas,
		initial:    min(max(replicas, minReplicas), maxReplicas),
		autoscaled: true,
	}
}

// withAutoscalerHint names the external autoscaler, if there is one, in an error about the spec. The number of pods
// that the autoscaler allows may be the cause of the error.
func (s Scale) withAutoscalerHint(err error) error {
	hpa := s.ExternalAutoscaler
	if hpa == nil {
		return err
	}
	return fmt.Errorf("%w (HorizontalPodAutoscaler %s allows up to %d pods)", err, hpa.Name, hpa.Spec.MaxReplicas)
}

// findExternalAutoscaler leaves the number of pods to an autoscaler that someone else created for the Deployment,
// unless the spec asks for autoscaling itself or stops the router.
func (b *builder) findExternalAutoscaler() error {
	if b.scale.autoscaled || b.scale.initial == 0 {
		return nil
	}
	query := lookup.Query{
		Kind:           autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"),
		Namespace:      b.Namespace,
		Labels:         "app.kubernetes.io/managed-by!=kingpost",
		MaxObjectBytes: lookup.SmallObjectBytes,
	}
	for _, hpa := range lookup.List[autoscalingv2.HorizontalPodAutoscaler](b.Finder, query) {
		if target := hpa.Spec.ScaleTargetRef; target.Kind == "Deployment" && target.Name == b.Name {
			b.scale.ExternalAutoscaler = hpa
			b.scale.Min = 0 // Some autoscalers take a Deployment below their own minimum, down to no pods.
			b.scale.Max = max(b.scale.Max, hpa.Spec.MaxReplicas)
			break
		}
	}
	return nil
}

func (b *builder) addAutoscaler() error {
	if !b.scale.autoscaled {
		return nil
	}
	spec := b.Spec.Autoscaling
	metrics := []autoscalingv2.MetricSpec{
		workload.UtilizationMetric(corev1.ResourceCPU, ptr.Deref(spec.TargetCPUUtilizationPercentage, 80)),
	}
	if memory := spec.TargetMemoryUtilizationPercentage; memory != nil {
		metrics = append(metrics, workload.UtilizationMetric(corev1.ResourceMemory, *memory))
	}
	target := autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: b.Name}
	b.add(&autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: b.objectMeta(b.Name),
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: target,
			MinReplicas:    new(b.scale.Min),
			MaxReplicas:    b.scale.Max,
			Metrics:        metrics,
		},
	})
	return nil
}

// addDisruptionBudget adds a budget if the spec allows several pods. For a single pod, a budget could only do nothing
// or block the drain of a node. An external autoscaler does not count: whoever created it may have created a budget
// too, and a pod with two budgets cannot be evicted.
func (b *builder) addDisruptionBudget() error {
	spec := b.Spec.DisruptionBudget
	if scaleOf(b.Spec).Max <= 1 || !ptr.Deref(spec.Enabled, true) {
		return nil
	}
	b.add(&policyv1.PodDisruptionBudget{
		ObjectMeta: b.objectMeta(b.Name),
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector:       b.podSelector(),
			MaxUnavailable: new(intstr.FromInt32(ptr.Deref(spec.MaxUnavailable, 1))),
		},
	})
	return nil
}
