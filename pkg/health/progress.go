package health

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// Progress describes how far a workload's rollout has come. The text changes with each step of the rollout, and stays
// the same while a step is retried. It is empty for any other kind of object.
func Progress(obj metav1.Object, pods []corev1.Pod) string {
	var template corev1.PodTemplateSpec
	var updated, ready int32
	switch obj := obj.(type) {
	case *appsv1.Deployment:
		template = obj.Spec.Template
		updated, ready = obj.Status.UpdatedReplicas, obj.Status.ReadyReplicas
	case *appsv1.StatefulSet:
		template = obj.Spec.Template
		updated, ready = obj.Status.UpdatedReplicas, obj.Status.ReadyReplicas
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
		for _, c := range allContainerStatuses(pod) {
			if c.State.Running != nil || c.State.Terminated != nil || c.LastTerminationState.Terminated != nil {
				started++
			}
		}
	}
	return fmt.Sprintf("template %s: %d pods updated, %d placed, %d ready; %d containers started",
		template.Annotations[common.TemplateAnnotation], updated, placed, ready, started)
}
