package v1alpha1

// Listener is a further way in to a Kafka cluster.
type Listener struct {
	// Name names the listener.
	Name string `json:"name"`
}

// ListenerStatus describes a listener.
type ListenerStatus struct {
	// Name is the listener's name.
	Name string `json:"name"`
}
