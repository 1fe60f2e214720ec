// Package v1alpha1 defines UrlPerformance, the resource that Traefik Officer acts on.
// +kubebuilder:object:generate=true
// +groupName=traefikofficer.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of this package's kinds.
var GroupVersion = schema.GroupVersion{Group: "traefikofficer.io", Version: "v1alpha1"}

// AddToScheme registers this package's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &UrlPerformance{}, &UrlPerformanceList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
