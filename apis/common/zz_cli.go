package common

// Reasons that the command line gives, or decides by.
const (
	// ReasonClaimGrowing means that a PersistentVolumeClaim has been asked to grow, and is not that large yet.
	ReasonClaimGrowing = "ClaimGrowing"
	// ReasonInvalidRegex means that a regular expression in the spec does not compile, or exceeds a limit.
	ReasonInvalidRegex = "InvalidRegex"
	// ReasonInvalidSecret means that a Secret that the spec refers to is missing, or that its content cannot be used.
	ReasonInvalidSecret = "InvalidSecret"
	// ReasonNotPassedOn means that the manager could not write the Platform's settings to a component's internal
	// resource.
	ReasonNotPassedOn = "NotPassedOn"
	// ReasonScaling means that fewer pods are ready than the spec asks for, while the number of pods changes.
	ReasonScaling = "Scaling"
	// ReasonUninstalled means that "kingpost uninstall --controllers-only" has removed the controllers, so nothing acts
	// on the Platform.
	ReasonUninstalled = "Uninstalled"
	// ReasonUnreadable means that "kingpost status" could not read an object from the API server.
	ReasonUnreadable = "Unreadable"
)
