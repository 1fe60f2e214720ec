package v1alpha1

// The reasons of conditions.
const (
	ReasonAmbiguous        = "Ambiguous"
	ReasonConflict         = "Conflict"
	ReasonCrossNamespace   = "CrossNamespace"
	ReasonFound            = "Found"
	ReasonGenerated        = "Generated"
	ReasonInvalidRegex     = "InvalidRegex"
	ReasonNamespaceMissing = "NamespaceMissing"
	ReasonNotReading       = "NotReading"
	ReasonReading          = "Reading"
	ReasonUnique           = "Unique"
)
