package apply

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// isAutoscaled reports whether someone else sets a workload's replicas. That is so if one of the rendered objects is an
// autoscaler for it, or if its render has no replicas.
func isAutoscaled(t target, rendered []client.Object) bool {
	for _, obj := range rendered {
		hpa, ok := obj.(*autoscalingv2.HorizontalPodAutoscaler)
		if !ok || hpa.Namespace != t.ref.name.Namespace {
			continue
		}
		if scaled := hpa.Spec.ScaleTargetRef; scaled.Kind == t.ref.kind.Kind && scaled.Name == t.ref.name.Name {
			return true
		}
	}
	return t.ref.isWorkload() && !t.renders(replicasPath)
}

// renderedReplicas returns the render's spec.replicas, or 0 if it has none.
func (t target) renderedReplicas() int64 {
	replicas, _, _ := unstructured.NestedInt64(t.desired.Object, "spec", "replicas")
	return replicas
}

// wasScaledToZero reports whether someone scaled an autoscaled workload to zero. An autoscaler never scales it back up.
func (t target) wasScaledToZero(live client.Object) bool {
	return t.autoscaled && t.renderedReplicas() > 0 && replicasOf(live) == 0
}

// yieldReplicas changes desired so that writing it does not override an autoscaler.
//
// Dropping spec.replicas while only we own it would reset it to 1. So we keep applying the current count until the
// autoscaler's first write takes the field from us. Each such write names the resourceVersion, so that it fails if the
// autoscaler wrote first.
func (f *fieldOwners) yieldReplicas(desired *unstructured.Unstructured) error {
	t := f.target
	weOwnReplicas := f.ours.Has(replicasPath)
	if weOwnReplicas && t.ignores(replicasPath) { // The user has an autoscaler that we did not render.
		desired.SetResourceVersion(f.live.GetResourceVersion())
	}
	if !t.autoscaled {
		return nil
	}
	if !weOwnReplicas && !t.wasScaledToZero(f.live) {
		unstructured.RemoveNestedField(desired.Object, "spec", "replicas")
		return nil
	}
	desired.SetResourceVersion(f.live.GetResourceVersion())
	replicas := max(t.renderedReplicas(), int64(replicasOf(f.live)))
	return unstructured.SetNestedField(desired.Object, replicas, "spec", "replicas")
}

func replicasOf(live client.Object) int32 {
	switch live := live.(type) {
	case *appsv1.Deployment:
		return ptr.Deref(live.Spec.Replicas, 1)
	case *appsv1.StatefulSet:
		return ptr.Deref(live.Spec.Replicas, 1)
	}
	return 1
}
