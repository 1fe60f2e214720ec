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

// trim drops the bulky parts that nothing reads.
func trim(obj any) (any, error) {
	switch obj := obj.(type) {
	case *apiextensionsv1.CustomResourceDefinition:
		obj.Spec.Versions = nil
	case *corev1.Pod:
		volumes := slices.DeleteFunc(obj.Spec.Volumes, func(v corev1.Volume) bool {
			return !hasClaim(v) && v.ConfigMap == nil && v.Secret == nil
		})
		obj.Spec = corev1.PodSpec{NodeName: obj.Spec.NodeName, ServiceAccountName: obj.Spec.ServiceAccountName, Volumes: volumes}
		obj.ManagedFields = nil
	}
	return obj, nil
}

func hasClaim(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil || v.Ephemeral != nil }

// shapes returns an empty object and list for a kind. They are typed where more than metadata is read.
func shapes(kind schema.GroupVersionKind) (client.Object, client.ObjectList) {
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

func blank(kind schema.GroupVersionKind) client.Object {
	obj, _ := shapes(kind)
	return obj
}

func blankList(kind schema.GroupVersionKind) client.ObjectList {
	_, list := shapes(kind)
	return list
}
