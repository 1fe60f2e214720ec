// Package v1alpha1 defines the SemanticRouter, and the IntelligentPool and IntelligentRoute that it can name.
// +kubebuilder:object:generate=true
// +groupName=vllm.ai
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of this package's kinds.
var GroupVersion = schema.GroupVersion{Group: "vllm.ai", Version: "v1alpha1"}

// AddToScheme registers this package's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion,
		&SemanticRouter{}, &SemanticRouterList{},
		&IntelligentPool{}, &IntelligentPoolList{},
		&IntelligentRoute{}, &IntelligentRouteList{},
	)
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}
