// Package health says whether an object is ready, and if not, why. It makes no request: callers pass in the objects.
package health

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// Evidence holds what may explain why a workload is not ready. Any field may be empty.
type Evidence struct {
	// Pods holds the workload's pods. The fault of a pod from an earlier template does not count against the current one.
	Pods []corev1.Pod
	// Claims holds the PersistentVolumeClaims of those pods.
	Claims []corev1.PersistentVolumeClaim
	// Warnings returns the warnings about a workload, a pod or a claim.
	Warnings func(metav1.Object) Warnings
	// Since is when the current problem began. A warning that has not been repeated since then is ignored.
	Since time.Time
}

// Of returns the health of obj. Deployments, StatefulSets and CRDs are judged by their status. Any other object is
// ready unless it is being deleted.
func Of(obj metav1.Object, evidence Evidence) conditions.State {
	if obj.GetDeletionTimestamp() != nil {
		return conditions.Reconciling(common.ReasonTerminating,
			"is being deleted, and is held by the finalizers %v", obj.GetFinalizers())
	}
	switch obj := obj.(type) {
	case *appsv1.Deployment:
		return deploymentState(obj, evidence)
	case *appsv1.StatefulSet:
		return statefulSetState(obj, evidence)
	case *apiextensionsv1.CustomResourceDefinition:
		return crdState(obj)
	}
	return conditions.State{}
}

func crdState(crd *apiextensionsv1.CustomResourceDefinition) conditions.State {
	state := conditions.Reconciling(common.ReasonNotEstablished, "waiting for the API server to serve it")
	for _, c := range crd.Status.Conditions {
		switch {
		case c.Type == apiextensionsv1.NamesAccepted && c.Status == apiextensionsv1.ConditionFalse:
			return conditions.Stalled(common.ReasonNamesRefused, "%s", c.Message)
		case c.Type == apiextensionsv1.Established && c.Status == apiextensionsv1.ConditionTrue:
			state = conditions.State{}
		}
	}
	return state
}
