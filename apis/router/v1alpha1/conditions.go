package v1alpha1

// The types of the conditions that a SemanticRouter has beside the standard ones.
const (
	// ConditionAutoscaling is True if the router's HorizontalPodAutoscaler has the metrics that it needs. The condition
	// is absent if the router has no autoscaler, and it never holds Ready back.
	ConditionAutoscaling = "Autoscaling"
	// ConditionBackendsReady is True if every backend exists and is ready. Only a missing backend holds Ready back.
	ConditionBackendsReady = "BackendsReady"
	// ConditionRoutesAccepted is True if the router's Route and HTTPRoute have been accepted. The condition is absent
	// if the spec asks for neither. A route that has no answer yet does not hold Ready back.
	ConditionRoutesAccepted = "RoutesAccepted"
	// ConditionSettingsInEffect is False if the spec is refused, or has a setting that is valid but has no effect. Its
	// message then names the settings. An IntelligentPool and an IntelligentRoute have this condition too, while a
	// router has their present generation.
	ConditionSettingsInEffect = "SettingsInEffect"
)
