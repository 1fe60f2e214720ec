package v1alpha1

// AcknowledgeLossAnnotation on a cluster or a topic holds the ID of a loss in status.losses. Setting it clears that
// loss and the older ones.
const AcknowledgeLossAnnotation = "kingpost.io/acknowledge-loss"

// The annotations on a user that replace its generated password. Each new value, such as the date, does so once.
const (
	// RotatePasswordAnnotation starts a rotation with an overlap. It needs spec.authentication.rotation.
	RotatePasswordAnnotation = "kingpost.io/rotate-password"
	// RevokePasswordAnnotation ends the user's passwords at once, and generates a new one.
	RevokePasswordAnnotation = "kingpost.io/revoke-password"
)

// TenantOfLabel on a Secret that was generated for a tenant's user identifies the user's cluster.
const TenantOfLabel = "kingpost.io/tenant-of"

// The annotations that Kingpost writes on a broker's PersistentVolumeClaim, which outlives the cluster's status.
const (
	// EngineAnnotation names the engine that wrote the volume.
	EngineAnnotation = "kingpost.io/engine"
	// ClusterIDAnnotation holds the ID of the Kafka cluster that the volume belongs to.
	ClusterIDAnnotation = "kingpost.io/cluster-id"
	// DefaultImageAnnotation holds the image that the cluster runs while its spec names none.
	DefaultImageAnnotation = "kingpost.io/default-image"
)

// The annotations that Kingpost writes on a broker's pod.
const (
	// ConfigAnnotation names the config Secret that the pod was started with.
	ConfigAnnotation = "kingpost.io/config"
	// EnvAnnotation holds a hash of the values that spec.env refers to, so that a change to one restarts the broker.
	EnvAnnotation = "kingpost.io/env"
	// RackLabelAnnotation names the label of the pod's node that holds the broker's rack.
	RackLabelAnnotation = "kingpost.io/rack-label"
	// RackAnnotation holds the broker's rack. The controller copies it from the node, which a pod cannot read.
	RackAnnotation = "kingpost.io/rack"
)

// HeldTemplateAnnotation on a cluster's StatefulSet holds the pod template that an earlier release of Kingpost wrote,
// for as long as the brokers keep that template. Drift is repaired from this copy.
const HeldTemplateAnnotation = "kingpost.io/held-template"
