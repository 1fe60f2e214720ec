package v1alpha1

// BrokerVolume identifies the Streamline broker's volume, so that Kingpost notices when the volume is replaced.
type BrokerVolume struct {
	// Name is the name of the PersistentVolume.
	// +optional
	Name string `json:"name,omitempty"`

	// ID is the random ID that Kingpost wrote on the volume. A pod of Kingpost 0.1 writes no ID.
	// +optional
	ID string `json:"id,omitempty"`

	// ReportedLosses counts the losses that were found on the volume and have been added to status.losses.
	// +optional
	ReportedLosses int32 `json:"reportedLosses,omitempty"`
}
