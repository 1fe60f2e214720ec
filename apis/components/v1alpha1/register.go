// Package v1alpha1 defines the internal kinds. The Platform writes one internal resource for each component.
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

// knownTypes holds the internal kinds and their lists. Each kind's file adds its own, so that a new component need not
// edit this file.
var knownTypes []runtime.Object

// AddToScheme registers this package's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, knownTypes...)
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
