package v1alpha1

// The reasons of conditions.
const (
	ReasonAccepted            = "Accepted"
	ReasonActive              = "Active"
	ReasonBackendMissing      = "BackendMissing"
	ReasonClaimGrowing        = "ClaimGrowing"
	ReasonInEffect            = "InEffect"
	ReasonInactive            = "Inactive"
	ReasonNone                = "None"
	ReasonNotAccepted         = "NotAccepted"
	ReasonNotReady            = "NotReady"
	ReasonRouteRefused        = "RouteRefused"
	ReasonScaling             = "Scaling"
	ReasonStorageClassMissing = "StorageClassMissing"
)
