package common

// The reasons in this file appear in the conditions and Events of several kinds. Each kind's own reasons are in its own
// package. Three of Kubernetes' reasons are also passed on unchanged, for a pod that cannot be set up: FailedMount,
// FailedAttachVolume and FailedCreatePodSandBox.

// Reasons for being ready.
const (
	// ReasonReady means that the resource, or the part of it that the condition is about, works as its spec asks.
	ReasonReady = "Ready"
	// ReasonRunning means that the resource's pods are running and ready.
	ReasonRunning = "Running"
	// ReasonRolledOut means that every pod of a workload has the current spec and is ready.
	ReasonRolledOut = "RolledOut"
	// ReasonScaledToZero means that a workload runs no pod, because its number of replicas is zero.
	ReasonScaledToZero = "ScaledToZero"
)

// Reasons about the resource itself, and about its controller.
const (
	// ReasonNotObserved means that there is no report on the current spec yet, or that Kingpost cannot read what the
	// condition is about.
	ReasonNotObserved = "NotObserved"
	// ReasonInvalidSpec means that the spec or an annotation has an error that the user must correct.
	ReasonInvalidSpec = "InvalidSpec"
	// ReasonSettingsIdle means that some settings in the spec have no effect. The message names them.
	ReasonSettingsIdle = "SettingsIdle"
	// ReasonPaused means that the annotation kingpost.io/paused holds changes back.
	ReasonPaused = "Paused"
	// ReasonTerminating means that the resource, one of its objects or its namespace is being deleted.
	ReasonTerminating = "Terminating"
	// ReasonRetrying means that a request failed with an error that may pass, and that Kingpost will try again.
	ReasonRetrying = "Retrying"
	// ReasonInternalError means that the controller panicked. That is a bug in Kingpost.
	ReasonInternalError = "InternalError"
)

// Reasons about the objects that Kingpost applies for a resource.
const (
	// ReasonApplying means that an object changed while Kingpost was writing it. Kingpost tries again at once.
	ReasonApplying = "Applying"
	// ReasonMissing means that an object that the resource needs, or a router's backend, does not exist.
	ReasonMissing = "Missing"
	// ReasonKindMissing means that the spec needs a kind, such as Route or ServiceMonitor, that the cluster does not
	// serve.
	ReasonKindMissing = "KindMissing"
	// ReasonRefused means that the API server rejected a request: it is invalid, or RBAC, a quota or a policy forbids it.
	ReasonRefused = "Refused"
	// ReasonImmutable means that the spec changes an immutable field of an object that Kingpost will not replace,
	// because the object would lose its data or its addresses.
	ReasonImmutable = "Immutable"
	// ReasonNotOurs means that an object with the required name exists and does not belong to this resource. The message
	// says how to hand it over.
	ReasonNotOurs = "NotOurs"
	// ReasonContested means that another controller keeps undoing Kingpost's writes, so Kingpost repairs the object
	// less and less often.
	ReasonContested = "Contested"
)

// Reasons about CustomResourceDefinitions.
const (
	// ReasonNotEstablished means that a CRD exists, and that the API server is not yet ready to use its kind.
	ReasonNotEstablished = "NotEstablished"
	// ReasonNamesRefused means that the API server rejected a CRD's names, because another CRD uses one of them.
	ReasonNamesRefused = "NamesRefused"
	// ReasonStoredVersion means that a CRD is not updated, because resources may be stored in an API version that this
	// release lacks.
	ReasonStoredVersion = "StoredVersion"
	// ReasonStoredFields means that a CRD is not updated, because a stored resource has a field that this release's
	// schema would erase.
	ReasonStoredFields = "StoredFields"
)

// Reasons why a workload or a pod is not ready.
const (
	// ReasonRollingOut means that pods are being created or replaced, and that no fault is known.
	ReasonRollingOut = "RollingOut"
	// ReasonPodRefused means that the API server rejected a pod or its claim, as a quota or a security policy may.
	ReasonPodRefused = "PodRefused"
	// ReasonUnschedulable means that no node can take a pod.
	ReasonUnschedulable = "Unschedulable"
	// ReasonClaimUnbound means that a pod's PersistentVolumeClaim has no volume yet.
	ReasonClaimUnbound = "ClaimUnbound"
	// ReasonImagePullFailed means that a node cannot pull a container's image.
	ReasonImagePullFailed = "ImagePullFailed"
	// ReasonContainerRefused means that the kubelet cannot create a container, as when a Secret that it needs is missing.
	ReasonContainerRefused = "ContainerRefused"
	// ReasonInitializing means that one of a pod's init containers is still running.
	ReasonInitializing = "Initializing"
	// ReasonStarting means that a pod is not ready yet, and that no fault is known.
	ReasonStarting = "Starting"
	// ReasonProbeFailed means that a container keeps failing its startup or readiness probe.
	ReasonProbeFailed = "ProbeFailed"
	// ReasonCrashing means that a container has exited. The message has its exit code and its last line of output.
	ReasonCrashing = "Crashing"
	// ReasonOutOfMemory means that a container was killed for lack of memory.
	ReasonOutOfMemory = "OutOfMemory"
	// ReasonFailed means that a pod has ended for good, as after an eviction. The commands render and plan also use it
	// for a reconcile that ended in an error.
	ReasonFailed = "Failed"
	// ReasonNodeLost means that a pod's node is not ready, or has not confirmed that the pod stopped.
	ReasonNodeLost = "NodeLost"
)

// Reasons for waits that are part of normal operation. Each belongs to one kind or two. They are declared here because
// the code that all controllers share treats them specially: they get no Warning Event, or no progress deadline.
const (
	// ReasonScaling means that fewer of a SemanticRouter's pods are ready than spec.autoscaling.minReplicas.
	ReasonScaling = "Scaling"
	// ReasonClaimGrowing means that a SemanticRouter's model volume is being expanded.
	ReasonClaimGrowing = "ClaimGrowing"
	// ReasonDownloadingModels means that a SemanticRouter's pod is downloading its models.
	ReasonDownloadingModels = "DownloadingModels"
	// ReasonBackendStarting means that a SemanticRouter waits for backends that exist and are still starting.
	ReasonBackendStarting = "BackendStarting"
	// ReasonUpgrading means that a StreamlineCluster's brokers are restarting to take a change, or that its
	// metadata version is being raised.
	ReasonUpgrading = "Upgrading"
	// ReasonResizing means that a StreamlineCluster's volumes are being expanded.
	ReasonResizing = "Resizing"
	// ReasonDraining means that replicas are moving off the brokers that a StreamlineCluster is about to remove.
	ReasonDraining = "Draining"
	// ReasonSpreading means that replicas are moving onto a StreamlineCluster's new brokers.
	ReasonSpreading = "Spreading"
	// ReasonMovingReplicas means that Kafka is copying a topic's replicas to other brokers.
	ReasonMovingReplicas = "MovingReplicas"
	// ReasonAwaitingRestart means that a change to a StreamlineUser takes effect once its broker has restarted.
	ReasonAwaitingRestart = "AwaitingRestart"
)

// Reasons of the condition Available.
const (
	// ReasonPodReady means that at least one pod is ready.
	ReasonPodReady = "PodReady"
	// ReasonNoPodReady means that no pod is ready.
	ReasonNoPodReady = "NoPodReady"
)

// Reasons of the condition Exposed.
const (
	// ReasonOpenWithNoLogin means that every namespace can reach a port that asks for no login.
	ReasonOpenWithNoLogin = "OpenWithNoLogin"
	// ReasonRestricted means that every port asks for a login, or is closed to some namespaces by a NetworkPolicy.
	ReasonRestricted = "Restricted"
	// ReasonPolicyNotApplied means that the NetworkPolicy is not known to match the spec, so Kingpost cannot say who may
	// connect.
	ReasonPolicyNotApplied = "PolicyNotApplied"
)

// Reasons of the notes that the commands render and plan print. They never appear in a cluster.
const (
	// ReasonUpgrade means that the note describes an effect of upgrading to this release.
	ReasonUpgrade = "Upgrade"
	// ReasonUnchecked means that no dry run could check an object, because something that it needs does not exist yet.
	ReasonUnchecked = "Unchecked"
)

// Reasons that the command line gives, or decides by.
const (
	// ReasonClaimOfOtherCluster means that a volume was written by a Kafka cluster of another name or namespace.
	ReasonClaimOfOtherCluster = "ClaimOfOtherCluster"
	// ReasonEngineMismatch means that spec.engine or spec.image is not of the engine that wrote the cluster's volumes.
	ReasonEngineMismatch = "EngineMismatch"
	// ReasonEngineNotSet means that the engine cannot be told from the spec and the volumes. Set spec.engine.
	ReasonEngineNotSet = "EngineNotSet"
	// ReasonInvalidRegex means that a regular expression in the spec does not compile, or exceeds a limit.
	ReasonInvalidRegex = "InvalidRegex"
	// ReasonInvalidSecret means that a Secret that the spec refers to is missing, or that its content cannot be used.
	ReasonInvalidSecret = "InvalidSecret"
	// ReasonUninstalled means that "kingpost uninstall --controllers-only" has removed the controllers, so nothing acts
	// on the Platform.
	ReasonUninstalled = "Uninstalled"
	// ReasonUnreadable means that an object could not be read, from the API server or from a broker.
	ReasonUnreadable = "Unreadable"
)

// The reasons of ConditionPlatformRollout.
const (
	// ReasonWaitingForTurn means that the pods keep their settings until the Platform gives the resource a turn.
	ReasonWaitingForTurn = "WaitingForTurn"
	// ReasonWaitingUntilLast is like ReasonWaitingForTurn, for a resource that does not serve while it restarts. It gets
	// its turn after the others have shown that the change works.
	ReasonWaitingUntilLast = "WaitingUntilLast"
	// ReasonWaitingForPods is like ReasonWaitingForTurn, for a resource that gets no turn until all its pods are ready.
	// Until then, its restart would say nothing about the change.
	ReasonWaitingForPods = "WaitingForPods"
	// ReasonRestartFailed means that the pods have stalled in the resource's turn. No other resource gets a turn until
	// they are ready.
	ReasonRestartFailed = "RestartFailed"
	// ReasonRestarting means that it is the resource's turn, and that its pods are being replaced.
	ReasonRestarting = "Restarting"
)
