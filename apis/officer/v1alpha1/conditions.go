package v1alpha1

// A UrlPerformance has these conditions in addition to the standard ones.
const (
	// ConditionTargetExists says whether the object in spec.targetRef exists. It is absent if the target is in a
	// namespace that the UrlPerformance may not refer to.
	ConditionTargetExists = "TargetExists"
	// ConditionConfigGenerated says whether the path rules in the spec are valid.
	ConditionConfigGenerated = "ConfigGenerated"
	// ConditionReadingLogs says whether the log of every source is being read. It does not affect Ready.
	ConditionReadingLogs = "ReadingLogs"
	// ConditionRouterNamesUnique is False if another routing object shares a Traefik router name with the target. It is
	// present only while the UrlPerformance measures its target, and does not affect Ready.
	ConditionRouterNamesUnique = "RouterNamesUnique"
)

// ConditionSourcesFound is a condition of the TraefikOfficer resource, which the Platform shows as
// TraefikOfficerSourcesFound. It says whether the namespace of every log source exists.
const ConditionSourcesFound = "SourcesFound"
