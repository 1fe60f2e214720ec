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

// Scale is how many pods may run.
type Scale struct {
	Least, Most int32
	// Foreign is the autoscaler of somebody else's that sets the number, if there is one.
	Foreign *autoscalingv2.HorizontalPodAutoscaler

	start      int32
	autoscaled bool
}

func scaleOf(spec routerv1.SemanticRouterSpec) Scale {
	replicas := ptr.Deref(spec.Replicas, 1)
	if !spec.Autoscaling.Enabled || replicas == 0 {
		return Scale{start: replicas, Least: replicas, Most: replicas}
	}
	least := ptr.Deref(spec.Autoscaling.MinReplicas, 1)
	most := ptr.Deref(spec.Autoscaling.MaxReplicas, max(10, least))
	return Scale{start: min(max(replicas, least), most), Least: least, Most: most, autoscaled: true}
}

// explain names somebody else's autoscaler beside a mistake, which may lie in the number of pods that it allows.
func (s Scale) explain(mistake error) error {
	if s.Foreign == nil {
		return mistake
	}
	return fmt.Errorf("%w (HorizontalPodAutoscaler %s allows up to %d pods)", mistake, s.Foreign.Name, s.Foreign.Spec.MaxReplicas)
}

// findAutoscaler leaves the number of pods to an autoscaler of somebody else's, unless the spec stops the router.
func (d *drawing) findAutoscaler() error {
	if d.scale.autoscaled || d.scale.start == 0 {
		return nil
	}
	query := lookup.Query{
		Kind: autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"), Namespace: d.Namespace,
		Labels: "app.kubernetes.io/managed-by!=kingpost", Largest: lookup.SmallObject,
	}
	for _, hpa := range lookup.List[autoscalingv2.HorizontalPodAutoscaler](d.Finder, query) {
		if target := hpa.Spec.ScaleTargetRef; target.Kind == "Deployment" && target.Name == d.Name {
			// Some autoscalers take a Deployment below their own minimum, down to no pod.
			d.scale.Foreign, d.scale.Least, d.scale.Most = hpa, 0, max(d.scale.Most, hpa.Spec.MaxReplicas)
			break
		}
	}
	return nil
}

func (d *drawing) autoscaler() error {
	if !d.scale.autoscaled {
		return nil
	}
	asked := d.Spec.Autoscaling
	metrics := []autoscalingv2.MetricSpec{workload.Utilization(corev1.ResourceCPU, ptr.Deref(asked.TargetCPUUtilizationPercentage, 80))}
	if memory := asked.TargetMemoryUtilizationPercentage; memory != nil {
		metrics = append(metrics, workload.Utilization(corev1.ResourceMemory, *memory))
	}
	d.add(&autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: d.metadata(d.Name), Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: d.Name},
		MinReplicas:    &d.scale.Least,
		MaxReplicas:    d.scale.Most,
		Metrics:        metrics,
	}})
	return nil
}

// disruptionBudget leaves a lone pod without one, which could only do nothing or block a node's drain. It goes
// by the spec alone: whoever brings an autoscaler may have brought a budget, and a pod with two cannot be evicted.
func (d *drawing) disruptionBudget() error {
	if asked := d.Spec.DisruptionBudget; scaleOf(d.Spec).Most > 1 && ptr.Deref(asked.Enabled, true) {
		d.add(&policyv1.PodDisruptionBudget{ObjectMeta: d.metadata(d.Name), Spec: policyv1.PodDisruptionBudgetSpec{
			Selector: new(d.pods()), MaxUnavailable: new(intstr.FromInt32(ptr.Deref(asked.MaxUnavailable, 1))),
		}})
	}
	return nil
}
