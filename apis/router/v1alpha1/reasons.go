package v1alpha1

// The reasons of the conditions Ready, Reconciling and Stalled that only a SemanticRouter has. Package common has the
// reasons that all kinds share.
const (
	// ReasonBackendMissing means that the Service or the InferenceService of an endpoint does not exist, or does not
	// have the port or the address that is needed. The pods run, but prompts for that endpoint fail.
	ReasonBackendMissing = "BackendMissing"
	// ReasonStorageClassMissing means that the pods wait for a volume, and that the StorageClass in
	// spec.persistence.storageClassName does not exist.
	ReasonStorageClassMissing = "StorageClassMissing"
)

// The reasons of the conditions Ready, Reconciling and Stalled that only an IntelligentPool and an IntelligentRoute
// have.
const (
	// ReasonUnused means that no SemanticRouter names the resource. It is Ready, since it waits for nothing.
	ReasonUnused = "Unused"
	// ReasonRouterStalled means that a SemanticRouter that names the resource has not rolled out its present
	// generation, and is Stalled for a cause that Kingpost has not traced to this resource.
	ReasonRouterStalled = "RouterStalled"
)

// The reasons of ConditionBackendsReady, beside common.ReasonReady and common.ReasonMissing.
const (
	// ReasonNone means that spec.vllmEndpoints is empty, so the router has no model to send a prompt to.
	ReasonNone = "None"
	// ReasonNotReady means that every backend exists, but that at least one backend is not ready to take prompts.
	ReasonNotReady = "NotReady"
)

// The reasons of ConditionRoutesAccepted, beside common.ReasonKindMissing.
const (
	// ReasonAccepted means that OpenShift has admitted the router's Route, and that the Gateway has accepted its
	// HTTPRoute, as far as the spec asks for them.
	ReasonAccepted = "Accepted"
	// ReasonNotAccepted means that the Route or the HTTPRoute has been neither accepted nor refused yet.
	ReasonNotAccepted = "NotAccepted"
	// ReasonRouteRefused means that OpenShift has refused the Route, or that the Gateway has refused the HTTPRoute. The
	// SemanticRouter is then Stalled with the same reason.
	ReasonRouteRefused = "RouteRefused"
)

// The reasons of ConditionAutoscaling, beside common.ReasonNotObserved.
const (
	// ReasonActive means that the HorizontalPodAutoscaler has the metrics that it needs to scale the router.
	ReasonActive = "Active"
	// ReasonInactive means that the HorizontalPodAutoscaler cannot scale the router, usually for lack of metrics.
	ReasonInactive = "Inactive"
)

// The reasons of ConditionSettingsInEffect, beside common.ReasonSettingsIdle and common.ReasonInvalidSpec.
const (
	// ReasonInEffect means that, as far as Kingpost knows, every setting in the spec has an effect.
	ReasonInEffect = "InEffect"
)
