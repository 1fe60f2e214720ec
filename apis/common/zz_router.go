package common

// Reasons of a SemanticRouter that the code shared by all controllers also needs.
const (
	// ReasonScaling means that fewer of a SemanticRouter's pods are ready than spec.autoscaling.minReplicas.
	ReasonScaling = "Scaling"
	// ReasonClaimGrowing means that the volume for a SemanticRouter's models is still being expanded.
	ReasonClaimGrowing = "ClaimGrowing"
	// ReasonDownloadingModels means that a SemanticRouter's pod is downloading its models, which can take an hour.
	ReasonDownloadingModels = "DownloadingModels"
	// ReasonBackendStarting means that a SemanticRouter waits for an InferenceService that has no address yet, because
	// it is still loading its model.
	ReasonBackendStarting = "BackendStarting"
)
