package v1alpha1

// The reasons of the Platform's Ready condition. While a component is not ready, Ready has that component's reason.
const (
	// ReasonComponentsReady means that every component that is not Removed is ready.
	ReasonComponentsReady = "ComponentsReady"
	// ReasonAllRemoved means that every component is Removed or left out of the spec, so no controller is installed.
	ReasonAllRemoved = "AllRemoved"
)

// The reasons of a component's readiness, which the Platform shows in a condition such as RouterReady.
const (
	// ReasonRemoved means that the component's controller has been removed, as the spec asks. Its CRDs, users' resources
	// and their workloads stay.
	ReasonRemoved = "Removed"
	// ReasonNotPassedOn means that the Platform's spec has not reached the component's internal resource. Either the
	// shared settings are invalid, or the write failed; the message says which.
	ReasonNotPassedOn = "NotPassedOn"
	// ReasonEdited means that someone changed the component's internal resource by hand. The change has no effect, and the
	// Platform will revert it.
	ReasonEdited = "Edited"
	// ReasonInvalidPatch means that one of the component's patches cannot be applied or is not allowed. The message names
	// the patch. The component's objects stay as they are until it is corrected.
	ReasonInvalidPatch = "InvalidPatch"
	// ReasonRenderFailed means that Kingpost could not build the component's objects from its own manifests. This points
	// to a bug in the release. The component's objects stay as they are.
	ReasonRenderFailed = "RenderFailed"
)

// The reasons of ConditionSharedReady, beside the reasons of the service's own resource.
const (
	// ReasonLeftRunning means that the Platform no longer asks for the service, whose resource stays as it is.
	ReasonLeftRunning = "LeftRunning"
	// ReasonNamespaceMissing means that the namespace that the service's block names does not exist.
	ReasonNamespaceMissing = "NamespaceMissing"
	// ReasonNamespaceChanged means that the service runs in another namespace than its block names. Neither its data nor
	// its keys would move, so Kingpost starts no second one.
	ReasonNamespaceChanged = "NamespaceChanged"
)

// The reasons of ConditionResourcesFailing, ConditionResourcesAtRisk, ConditionRollingOut and ConditionRolloutStopped.
const (
	// ReasonNone means that there is no such resource, or no such rollout.
	ReasonNone = "None"
	// ReasonFound means that there are such resources.
	ReasonFound = "Found"
	// ReasonNotCounted means that the manager cannot read users' resources. The condition is then Unknown.
	ReasonNotCounted = "NotCounted"
	// ReasonInProgress means that workloads get their turns.
	ReasonInProgress = "InProgress"
	// ReasonWorkloadFailed means that a workload has stalled in its turn, so no other workload gets one.
	ReasonWorkloadFailed = "WorkloadFailed"
)

// The reasons of ConditionMonitored and ConditionPrometheusShutOut.
const (
	// ReasonKindsServed means that the cluster serves the kinds ServiceMonitor and PrometheusRule, so the component's
	// monitoring objects can be created.
	ReasonKindsServed = "KindsServed"
	// ReasonAdmitted means that every Prometheus that could scrape Kingpost is allowed to reach the metrics ports.
	ReasonAdmitted = "Admitted"
	// ReasonNotAdmitted means that Kingpost's NetworkPolicies keep a Prometheus from the metrics ports. The message names
	// that Prometheus, and says how to admit it.
	ReasonNotAdmitted = "NotAdmitted"
)

// The reasons of the Warning Events on an internal resource.
const (
	// ReasonReverted means that someone changed the internal resource, and the Platform undid the change.
	ReasonReverted = "Reverted"
	// ReasonRecreated means that someone deleted the internal resource, and the Platform created it again.
	ReasonRecreated = "Recreated"
)

// The reasons of the condition Upgradeable in OLM's OperatorCondition.
const (
	// ReasonApplyingRelease means that OLM must wait with the next upgrade, because this release is applying its
	// components' CRDs and controllers for the first time.
	ReasonApplyingRelease = "ApplyingRelease"
	// ReasonNotHeld means that OLM may upgrade. It does not say that the components are healthy.
	ReasonNotHeld = "NotHeld"
)
