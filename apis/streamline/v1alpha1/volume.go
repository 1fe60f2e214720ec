package v1alpha1

// BrokerVolume identifies the volume of the Streamline broker, so that Kingpost notices when it is replaced.
type BrokerVolume struct {
	// Name is that of the PersistentVolume.
	// +optional
	Name string `json:"name,omitempty"`
	// ID is the one that Kingpost wrote on the volume. A pod of Kingpost 0.1 writes none.
	// +optional
	ID string `json:"id,omitempty"`
	// ReportedLosses counts the losses that were found on the volume and have been added to status.losses.
	// +optional
	ReportedLosses int32 `json:"reportedLosses,omitempty"`
}
