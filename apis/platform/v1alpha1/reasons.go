package v1alpha1

// The reasons of conditions.
const (
	ReasonAdmitted        = "Admitted"
	ReasonAllRemoved      = "AllRemoved"
	ReasonComponentsReady = "ComponentsReady"
	ReasonEdited          = "Edited"
	ReasonInvalidPatch    = "InvalidPatch"
	ReasonKindsServed     = "KindsServed"
	ReasonNotAdmitted     = "NotAdmitted"
	ReasonRemoved         = "Removed"
	ReasonRenderFailed    = "RenderFailed"
)
