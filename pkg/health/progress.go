package health

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Progress says how far a workload has come. The text changes with each step of a rollout, and stays the same while a
// step is tried again. It is empty for any other kind of object.
func Progress(obj metav1.Object, pods []corev1.Pod) string {
	var template corev1.PodTemplateSpec
	var updated, ready int32
	switch obj := obj.(type) {
	case *appsv1.Deployment:
		template, updated, ready = obj.Spec.Template, obj.Status.UpdatedReplicas, obj.Status.ReadyReplicas
	case *appsv1.StatefulSet:
		template, updated, ready = obj.Spec.Template, obj.Status.UpdatedReplicas, obj.Status.ReadyReplicas
	default:
		return ""
	}
	var placed, started int
	for i := range pods {
		pod := &pods[i]
		if pod.Spec.NodeName == "" || !isMadeFrom(template, pod) {
			continue
		}
		placed++
		for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if c.State.Running != nil || c.State.Terminated != nil || c.LastTerminationState.Terminated != nil {
				started++
			}
		}
	}
	return fmt.Sprintf("template %s: %d pods updated, %d placed, %d ready; %d containers started",
		template.Annotations[TemplateAnnotation], updated, placed, ready, started)
}
