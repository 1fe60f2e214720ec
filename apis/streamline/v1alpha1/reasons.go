package v1alpha1

import "kingpost.io/kingpost/apis/common"

// The reasons of a StreamlineCluster whose spec cannot be used. Its brokers keep running as they are.
const (
	// ReasonEngineMismatch means that spec.engine or spec.image is not of the engine that wrote the cluster's volumes.
	ReasonEngineMismatch = common.ReasonEngineMismatch
	// ReasonEngineNotSet means that the engine cannot be told from the spec and the volumes. Set spec.engine.
	ReasonEngineNotSet = common.ReasonEngineNotSet
	// ReasonNoImage means that the engine has no default image, and the spec names none.
	ReasonNoImage = "NoImage"
	// ReasonClaimOfOtherCluster means that a volume was written by a Kafka cluster of another name or namespace.
	ReasonClaimOfOtherCluster = common.ReasonClaimOfOtherCluster
	// ReasonInvalidSecret means that a Secret which the brokers need is missing, unusable or cannot be written.
	ReasonInvalidSecret = common.ReasonInvalidSecret
)

// The reasons of a StreamlineCluster's condition Degraded.
const (
	// ReasonAsSpecified means that the brokers can do all that the spec asks.
	ReasonAsSpecified = "AsSpecified"
	// ReasonClusteringUnsupported means that the spec asks for several brokers of an engine that runs only one.
	ReasonClusteringUnsupported = "ClusteringUnsupported"
	// ReasonScaleInRefused means that the cluster keeps more brokers than spec.replicas, since it cannot spare them.
	ReasonScaleInRefused = "ScaleInRefused"
	// ReasonCertificateOutOfDate means that the certificate in spec.tls.secretName has expired, or is not valid yet.
	ReasonCertificateOutOfDate = "CertificateOutOfDate"
	// ReasonCertificateForOtherHost means that this certificate lacks a host name to which clients are sent.
	ReasonCertificateForOtherHost = "CertificateForOtherHost"
	// ReasonClaimDiffers means that an existing PersistentVolumeClaim cannot be changed to match spec.storage.
	ReasonClaimDiffers = "ClaimDiffers"
	// ReasonResizing means that a volume is growing to spec.storage.size.
	ReasonResizing = common.ReasonResizing
	// ReasonResizeFailed means that the storage driver could not grow a volume.
	ReasonResizeFailed = "ResizeFailed"
)

// The reasons of a StreamlineCluster that is changing. The condition DrainBlocked uses some of them too.
const (
	// ReasonJoining means that a broker's pod is ready, and Kafka does not yet count the broker as a member.
	ReasonJoining = "Joining"
	// ReasonUpgrading means that a broker is restarting to take a change.
	ReasonUpgrading = common.ReasonUpgrading
	// ReasonWaitingForReplicas means that stopping another broker now would leave too few replicas in sync.
	ReasonWaitingForReplicas = "WaitingForReplicas"
	// ReasonWaitingForQuorum means that stopping another broker now would cost the quorum its majority, or that the
	// controller cannot tell.
	ReasonWaitingForQuorum = "WaitingForQuorum"
	// ReasonWaitingForDeletion means that spec.updateStrategy.type is OnDelete, and a pod has yet to be deleted.
	ReasonWaitingForDeletion = "WaitingForDeletion"
	// ReasonDraining means that replicas are moving off the brokers that a smaller spec.replicas removes.
	ReasonDraining = common.ReasonDraining
	// ReasonSpreading means that replicas are moving to the brokers that a larger spec.replicas has added.
	ReasonSpreading = common.ReasonSpreading
	// ReasonBrokerDown means that a node's drain or a move of replicas waits for a broker to come back.
	ReasonBrokerDown = "BrokerDown"
	// ReasonControllerDown means that a node's drain waits until every pod of spec.controllers keeps up with the quorum.
	ReasonControllerDown = "ControllerDown"
	// ReasonEmptyVolume means that a broker or a controller has lost its volume, and has not joined the cluster again yet.
	ReasonEmptyVolume = "EmptyVolume"
	// ReasonOneAtATime means that the disruption budget lets one broker be evicted.
	ReasonOneAtATime = "OneAtATime"
	// ReasonUpToDate means that the brokers have the pod template of this release of Kingpost.
	ReasonUpToDate = "UpToDate"
	// ReasonNewRelease means that the brokers keep an earlier release's pod template until their next restart.
	ReasonNewRelease = "NewRelease"
)

// The reasons of a StreamlineCluster, or of a StreamlineTopic, that does not serve.
const (
	// ReasonUnreachable means that a broker's pod is ready, and the controller cannot connect to the broker.
	ReasonUnreachable = "Unreachable"
	// ReasonUnknownPod means that the config Secret of a running pod is missing or was edited, so the controller does
	// not know how to log in.
	ReasonUnknownPod = "UnknownPod"
	// ReasonAuthenticationUnsupported means that the spec asks for logins, and the image was built without them.
	ReasonAuthenticationUnsupported = "AuthenticationUnsupported"
	// ReasonQuorumLost means that most of the quorum's members have lost their volumes.
	ReasonQuorumLost = "QuorumLost"
	// ReasonVolumeFull means that a broker's volume has no room left.
	ReasonVolumeFull = "VolumeFull"
	// ReasonPartitionsOffline means that a partition has no leader.
	ReasonPartitionsOffline = "PartitionsOffline"
	// ReasonNotEnoughReplicas means that a partition has fewer replicas in sync than min.insync.replicas.
	ReasonNotEnoughReplicas = "NotEnoughReplicas"
)

// The reasons of the conditions AtRisk and BrokersShareNode.
const (
	// ReasonReplicated means that any one broker can be lost with no loss of records or writes.
	ReasonReplicated = "Replicated"
	// ReasonReplicasOutOfSync means that a replica is behind its leader. It ends when the broker catches up.
	ReasonReplicasOutOfSync = "ReplicasOutOfSync"
	// ReasonNoSpareVoter means that a member of the quorum is behind. It ends when that member catches up.
	ReasonNoSpareVoter = "NoSpareVoter"
	// ReasonSmallQuorum means that the cluster has too few brokers for a quorum of three.
	ReasonSmallQuorum = "SmallQuorum"
	// ReasonNoSpareReplica means that min.insync.replicas asks for every replica of a partition.
	ReasonNoSpareReplica = "NoSpareReplica"
	// ReasonSingleCopy means that an acknowledged record can be on only one volume.
	ReasonSingleCopy = "SingleCopy"
	// ReasonUncleanElection means that a topic lets a replica that is behind become the leader.
	ReasonUncleanElection = "UncleanElection"
	// ReasonFewReplicas means that a topic has fewer than three replicas.
	ReasonFewReplicas = "FewReplicas"
	// ReasonMinInSyncIsOne means that a topic acknowledges a record that only one replica has.
	ReasonMinInSyncIsOne = "MinInSyncIsOne"
	// ReasonVolumeFailing means that the broker's volume has failed a write within the last hour.
	ReasonVolumeFailing = "VolumeFailing"
	// ReasonNotSynced means that the pod is of an earlier release, which acknowledges records before they are on disk.
	ReasonNotSynced = "NotSynced"
	// ReasonSharedNode means that several brokers, or most of the controllers, run on one node.
	ReasonSharedNode = "SharedNode"
)

// The reasons that a StreamlineTopic and a StreamlineUser share.
const (
	// ReasonPrefixInUse means that a tenant's prefix has topics or rights that are not that tenant's. The cluster's
	// admin can assign the prefix.
	ReasonPrefixInUse = "PrefixInUse"
	// ReasonOverLimit means that a tenant would have more than the cluster's spec.tenants.limits allow.
	ReasonOverLimit = "OverLimit"
	// ReasonClusterNotFound means that there is no StreamlineCluster of the name in spec.clusterRef, or none that admits
	// the resource's namespace.
	ReasonClusterNotFound = "ClusterNotFound"
	// ReasonClusterUnavailable means that the cluster does not serve. Its own status says why.
	ReasonClusterUnavailable = "ClusterUnavailable"
	// ReasonNotSupported means that the broker cannot do a part of the spec.
	ReasonNotSupported = "NotSupported"
)

// The reasons of a StreamlineTopic.
const (
	// ReasonSynced means that the broker has the topic as specified.
	ReasonSynced = "Synced"
	// ReasonExists means that the topic can be read and written.
	ReasonExists = "Exists"
	// ReasonWaiting means that the topic waits for the brokers. The message says for what.
	ReasonWaiting = "Waiting"
	// ReasonMovingReplicas means that the topic's replicas are being copied to other brokers.
	ReasonMovingReplicas = common.ReasonMovingReplicas
	// ReasonUnreadable means that the broker refuses to describe the topic.
	ReasonUnreadable = common.ReasonUnreadable
	// ReasonRefused means that the broker did not create the topic, or did not delete it.
	ReasonRefused = common.ReasonRefused
	// ReasonResourceConflict means that an older StreamlineTopic manages the same topic.
	ReasonResourceConflict = "ResourceConflict"
	// ReasonTopicKept is the reason of the Event about a topic that has outlived its StreamlineTopic.
	ReasonTopicKept = "TopicKept"
	// ReasonKeepsRecords is what "kingpost plan" says of a deletion that keeps a topic which has records.
	ReasonKeepsRecords = "KeepsRecords"
)

// The reasons of a StreamlineUser.
const (
	// ReasonLoggedIn means that the controller has logged in as the user.
	ReasonLoggedIn = "LoggedIn"
	// ReasonConnected means that the user's Secret works, on a cluster that asks for no login.
	ReasonConnected = "Connected"
	// ReasonLoginFailed means that the controller's login as the user has failed.
	ReasonLoginFailed = "LoginFailed"
	// ReasonAwaitingRestart means that a broker has to restart before it has the user as specified.
	ReasonAwaitingRestart = common.ReasonAwaitingRestart
	// ReasonRulesDiffer means that the broker has other ACLs or quotas for the user than the spec.
	ReasonRulesDiffer = "RulesDiffer"
	// ReasonInvalidCredentials means that the user's password or certificate is missing or cannot be used.
	ReasonInvalidCredentials = "InvalidCredentials"
	// ReasonUnusableCredentials means that the broker takes the login, and a file of the connection Secret cannot hold it.
	ReasonUnusableCredentials = "UnusableCredentials"
	// ReasonAuthenticationDisabled means that the cluster asks for no login, and so enforces none of the user's rights.
	ReasonAuthenticationDisabled = "AuthenticationDisabled"
	// ReasonTooManyRules means that the user's ACLs would not fit in the Secret that holds the cluster's users.
	ReasonTooManyRules = "TooManyRules"
	// ReasonNotGranted means that an ACL names another namespace's topic, which has no grant for that operation.
	ReasonNotGranted = "NotGranted"
	// ReasonPasswordRotated is the reason of the Event about a new password in the connection Secret.
	ReasonPasswordRotated = "PasswordRotated"
	// ReasonPasswordEnded is the reason of the Event about a previous password that no longer works.
	ReasonPasswordEnded = "PasswordEnded"
	// ReasonRevoking means that the user is being deleted, and the brokers still know it.
	ReasonRevoking = "Revoking"
)
