package apply

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	podKind   = corev1.SchemeGroupVersion.WithKind("Pod")
	claimKind = corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim")
)

// trimForCache drops the large parts of CRDs and pods that the engine never reads.
func trimForCache(obj any) (any, error) {
	switch obj := obj.(type) {
	case *apiextensionsv1.CustomResourceDefinition:
		obj.Spec.Versions = nil
	case *corev1.Pod:
		volumes := slices.DeleteFunc(obj.Spec.Volumes, func(v corev1.Volume) bool {
			return !isClaimVolume(v) && v.ConfigMap == nil && v.Secret == nil
		})
		obj.Spec = corev1.PodSpec{
			NodeName:           obj.Spec.NodeName,
			ServiceAccountName: obj.Spec.ServiceAccountName,
			Volumes:            volumes,
		}
		obj.ManagedFields = nil
	}
	return obj, nil
}

func isClaimVolume(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil || v.Ephemeral != nil }

// emptyObjectAndList returns the Go types in which a kind is read and cached. A kind has its full type only if we read
// more than its metadata.
func emptyObjectAndList(kind schema.GroupVersionKind) (client.Object, client.ObjectList) {
	switch kind {
	case appsv1.SchemeGroupVersion.WithKind("Deployment"):
		return &appsv1.Deployment{}, &appsv1.DeploymentList{}
	case appsv1.SchemeGroupVersion.WithKind("StatefulSet"):
		return &appsv1.StatefulSet{}, &appsv1.StatefulSetList{}
	case autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"):
		return &autoscalingv2.HorizontalPodAutoscaler{}, &autoscalingv2.HorizontalPodAutoscalerList{}
	case apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"):
		return &apiextensionsv1.CustomResourceDefinition{}, &apiextensionsv1.CustomResourceDefinitionList{}
	case corev1.SchemeGroupVersion.WithKind("Service"):
		return &corev1.Service{}, &corev1.ServiceList{}
	case claimKind:
		return &corev1.PersistentVolumeClaim{}, &corev1.PersistentVolumeClaimList{}
	case podKind:
		return &corev1.Pod{}, &corev1.PodList{}
	}
	obj, list := &metav1.PartialObjectMetadata{}, &metav1.PartialObjectMetadataList{}
	obj.SetGroupVersionKind(kind)
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return obj, list
}

func emptyObject(kind schema.GroupVersionKind) client.Object {
	obj, _ := emptyObjectAndList(kind)
	return obj
}

func emptyList(kind schema.GroupVersionKind) client.ObjectList {
	_, list := emptyObjectAndList(kind)
	return list
}
