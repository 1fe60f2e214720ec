package common

// The condition types that every kind has. Exactly one of them is True. They follow the conventions of kstatus, which
// tools such as Flux use to wait for a resource.
const (
	// ConditionReady is True when the spec is met. It always carries the message, whichever of the three is True.
	ConditionReady = "Ready"
	// ConditionReconciling is True while the spec is not met, and may yet be met without help.
	ConditionReconciling = "Reconciling"
	// ConditionStalled is True when a person has to act, or when there has been no progress for ten minutes.
	ConditionStalled = "Stalled"
)

// The condition types that several kinds have.
const (
	// ConditionAvailable is True while the resource can serve clients, even if a rollout is under way.
	ConditionAvailable = "Available"
	// ConditionProgressing is True while the resource's pods are being brought in line with its spec.
	ConditionProgressing = "Progressing"
	// ConditionPaused is present, and True, only while PausedAnnotation is on the resource or on one of its objects.
	ConditionPaused = "Paused"
	// ConditionExposed says who may connect to the resource's pods, and whether they need a login. It is True while every
	// namespace can reach a port that asks for no login. It does not affect Ready.
	ConditionExposed = "Exposed"
	// ConditionPlatformRollout is present, and True, while a change of the Platform's settings or an upgrade of Kingpost
	// is to restart the resource's pods, or is restarting them. The wait for a turn does not affect Ready.
	ConditionPlatformRollout = "PlatformRollout"
)
