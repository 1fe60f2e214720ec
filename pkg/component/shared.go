package component

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// SharedService describes the one resource of a component's own kind that a block in the Platform asks for.
type SharedService struct {
	// Field is the name of that block, among the component's settings.
	Field string
	// Kind and Name are those of the resource.
	Kind schema.GroupVersionKind
	Name string
	// HasData means that the resource runs pods, with data or keys. It is then never deleted, and never in Kingpost's
	// namespace. Any other resource is in Kingpost's namespace, and is deleted with its block.
	HasData bool

	// Build returns the resource, or nil if the block is left out. It sets only the spec and, if the block names one,
	// the namespace.
	Build func(Resource) client.Object
	// SetAddress fills in how clients reach the service, from its live resource.
	SetAddress func(status *platformv1.SharedService, live *unstructured.Unstructured)
	// Conditions lists the resource's conditions that the Platform shows too, beside its readiness.
	Conditions []string
}
