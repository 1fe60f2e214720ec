package v1alpha1

// Each component has one field in each of the two types in this file. They are structs and not maps, because the
// OpenShift console shows only fields that the schema names.

// Components holds the settings of each component.
type Components struct {
	// Router runs the vLLM Semantic Router operator, which serves SemanticRouter resources.
	// +optional
	Router *RouterSettings `json:"router,omitempty"`

	// TraefikOfficer turns Traefik's access log into Prometheus metrics, for the targets of UrlPerformance resources.
	// +optional
	TraefikOfficer *TraefikOfficerSettings `json:"traefikOfficer,omitempty"`

	// Streamline runs the Streamline operator, which serves StreamlineCluster resources.
	// +optional
	Streamline *StreamlineSettings `json:"streamline,omitempty"`
}

// ComponentSummaries holds the status of each component.
type ComponentSummaries struct {
	// Router is the status of the router component.
	// +optional
	Router ComponentSummary `json:"router,omitzero"`

	// TraefikOfficer is the status of the Traefik Officer component.
	// +optional
	TraefikOfficer ComponentSummary `json:"traefikOfficer,omitzero"`

	// Streamline is the status of the Streamline component.
	// +optional
	Streamline ComponentSummary `json:"streamline,omitzero"`
}
