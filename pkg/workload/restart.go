package workload

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// RestartRequest returns the last request to restart a resource's pods, or "" if there has been none. running holds the
// annotations of the live pod template. A request stays in force there after a tool has removed it from the resource,
// or that removal would restart the pods a second time.
func RestartRequest(resource metav1.Object, running map[string]string) string {
	return cmp.Or(resource.GetAnnotations()[common.RestartAnnotation], running[common.RestartedForAnnotation])
}

// SetRestartRequest writes a request on a pod template. With no request, the template stays as it is.
func SetRestartRequest(template *corev1.PodTemplateSpec, request string) {
	if request != "" {
		metav1.SetMetaDataAnnotation(&template.ObjectMeta, common.RestartedForAnnotation, request)
	}
}
