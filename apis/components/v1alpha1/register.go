// Package v1alpha1 defines the internal kinds that the Platform fans out into.
// +kubebuilder:object:generate=true
// +groupName=components.kingpost.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of this package's kinds.
var GroupVersion = schema.GroupVersion{Group: "components.kingpost.io", Version: "v1alpha1"}

// AddToScheme registers this package's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &Router{}, &RouterList{}, &TraefikOfficer{}, &TraefikOfficerList{}, &Streamline{}, &StreamlineList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
