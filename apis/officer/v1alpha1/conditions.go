package v1alpha1

// A UrlPerformance has these conditions in addition to the standard ones.
const (
	// ConditionTargetExists says whether the object in spec.targetRef exists, or spec.targetSelector matches a route.
	// It is absent for a Router, and if the target is in a namespace that the UrlPerformance may not refer to.
	ConditionTargetExists = "TargetExists"
	// ConditionConfigGenerated says whether the path rules in the spec are valid.
	ConditionConfigGenerated = "ConfigGenerated"
	// ConditionReadingLogs says whether the log of every source is being read. It does not affect Ready.
	ConditionReadingLogs = "ReadingLogs"
	// ConditionRouterNamesUnique is False if another routing object shares a Traefik router name with the target. It is
	// present only while the UrlPerformance measures its target, and does not affect Ready.
	ConditionRouterNamesUnique = "RouterNamesUnique"
	// ConditionRulesKeepUp is False if requests were lost within the last window, because the namespace's regular
	// expressions are too slow. It is present only while the UrlPerformance measures a target, and does not affect Ready.
	ConditionRulesKeepUp = "RulesKeepUp"
)

// ConditionSourcesFound is a condition of the TraefikOfficer resource, which the Platform shows as
// TraefikOfficerSourcesFound. It says whether the namespace of every log source exists.
const ConditionSourcesFound = "SourcesFound"
