package workload

import (
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// repeatMark parts a request that may be kept in Git from the time at which "kingpost restart" has repeated it.
const repeatMark = "; again at "

// RestartRequest returns the last request to restart a resource's pods, or "" if there has been none. running holds the
// annotations of the live pod template. A request stays in force there after a tool has removed it from the resource,
// or has put back the value that it repeats. Either would otherwise restart the pods a second time.
func RestartRequest(resource metav1.Object, running map[string]string) string {
	asked, inForce := resource.GetAnnotations()[common.RestartAnnotation], running[common.RestartedForAnnotation]
	if asked == "" || asked == OriginalRestartRequest(inForce) {
		return inForce
	}
	return asked
}

// NextRestartRequest returns a new request for a resource whose annotation has the value present, which may be "".
func NextRestartRequest(present string, now time.Time) string {
	stamp := now.UTC().Format(time.RFC3339Nano)
	if present == "" {
		return stamp
	}
	return OriginalRestartRequest(present) + repeatMark + stamp
}

// OriginalRestartRequest returns the value that a request repeats, or else the request itself.
func OriginalRestartRequest(request string) string {
	original, _, _ := strings.Cut(request, repeatMark)
	return original
}

// SetRestartRequest writes a request on a pod template. With no request, the template stays as it is.
func SetRestartRequest(template *corev1.PodTemplateSpec, request string) {
	if request != "" {
		metav1.SetMetaDataAnnotation(&template.ObjectMeta, common.RestartedForAnnotation, request)
	}
}
