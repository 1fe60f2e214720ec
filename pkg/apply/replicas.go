package apply

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// isAutoscaled reports whether a workload's count is another's: an autoscaler in the same set aims at it, or its
// render has none.
func isAutoscaled(t target, set []client.Object) bool {
	for _, obj := range set {
		if hpa, ok := obj.(*autoscalingv2.HorizontalPodAutoscaler); ok && hpa.Namespace == t.ref.name.Namespace &&
			hpa.Spec.ScaleTargetRef.Kind == t.ref.kind.Kind && hpa.Spec.ScaleTargetRef.Name == t.ref.name.Name {
			return true
		}
	}
	return t.ref.isWorkload() && !holds(t.want.Object, replicasPath)
}

func (t target) startingReplicas() int64 {
	start, _, _ := unstructured.NestedInt64(t.want.Object, "spec", "replicas")
	return start
}

// isStopped reports whether someone scaled an autoscaled workload to zero, where an autoscaler stays idle.
func (t target) isStopped(live client.Object) bool {
	return t.autoscaled && t.startingReplicas() > 0 && replicasOf(live) == 0
}

// want returns what to write over the live object.
//
// It leaves an autoscaled count to the autoscaler. Dropping a field that only we own would reset it to 1, so we keep
// applying the current count until the autoscaler's first write takes the field from us.
func (f *fields) want() (*unstructured.Unstructured, error) {
	t := f.target
	want := t.want.DeepCopy()
	want.SetUID(f.live.GetUID()) // Never write to a namesake that replaced it meanwhile.
	for _, path := range pathsIn(f.taken()) {
		removeField(want.Object, path)
	}
	if f.ours.Has(replicasPath) && t.ignores(replicasPath) {
		want.SetResourceVersion(f.live.GetResourceVersion()) // Lose to another's autoscaler that got there first.
	}
	switch {
	case !t.autoscaled:
		return want, nil
	case !t.isStopped(f.live) && !f.ours.Has(replicasPath):
		unstructured.RemoveNestedField(want.Object, "spec", "replicas")
		return want, nil
	}
	want.SetResourceVersion(f.live.GetResourceVersion()) // Lose to an autoscaler that got there first.
	return want, unstructured.SetNestedField(want.Object, max(t.startingReplicas(), int64(replicasOf(f.live))), "spec", "replicas")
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
