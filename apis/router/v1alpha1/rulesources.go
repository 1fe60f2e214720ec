package v1alpha1

import (
	"k8s.io/apimachinery/pkg/types"
)

// The kinds from which a router takes models and rules, beside its own spec.
const (
	KindIntelligentPool  = "IntelligentPool"
	KindIntelligentRoute = "IntelligentRoute"
)

// RuleSource names an IntelligentPool or an IntelligentRoute in the router's namespace.
type RuleSource struct {
	// Kind is IntelligentPool or IntelligentRoute.
	Kind string `json:"kind"`

	// Name is the resource's name.
	Name string `json:"name"`
}

// RuleSourceStatus says how far a router has come with one pool or route.
type RuleSourceStatus struct {
	RuleSource `json:",inline"`

	// UID is the resource's metadata.uid. It is empty if the resource does not exist.
	// +optional
	UID types.UID `json:"uid,omitempty"`

	// ObservedGeneration is the generation of the resource that Kingpost last read for this router.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// AppliedGeneration is the generation that the router's Deployment has.
	// +optional
	AppliedGeneration int64 `json:"appliedGeneration,omitempty"`

	// ServingGeneration is the last generation that all of the router's pods had.
	// +optional
	ServingGeneration int64 `json:"servingGeneration,omitempty"`

	// Problem says why the observed generation is refused.
	// +optional
	Problem string `json:"problem,omitempty"`

	// IdleSettings names the settings of the applied generation that have no effect in this router.
	// +optional
	IdleSettings string `json:"idleSettings,omitempty"`
}

// RuleSources returns the pool and the routes that the spec names, in that order.
func (s *SemanticRouterSpec) RuleSources() []RuleSource {
	var sources []RuleSource
	if s.PoolRef != "" {
		sources = append(sources, RuleSource{Kind: KindIntelligentPool, Name: string(s.PoolRef)})
	}
	for _, name := range s.RouteRefs {
		sources = append(sources, RuleSource{Kind: KindIntelligentRoute, Name: string(name)})
	}
	return sources
}
