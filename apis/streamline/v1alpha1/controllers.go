package v1alpha1

// Controllers gives Kafka's quorum pods of its own.
type Controllers struct {
	// Replicas is the number of controllers.
	// +optional
	Replicas int32 `json:"replicas,omitempty"`
}
