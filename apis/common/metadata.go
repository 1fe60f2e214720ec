package common

// The annotations and the finalizer that Kingpost writes. Users read them, and do not set them.
const (
	// OwnerAnnotation names the resource that manages an object, as Kind/namespace/name.
	OwnerAnnotation = "kingpost.io/owner"
	// SpecAnnotation holds the hash of the spec that an internal resource or a broker's pod template was made from.
	SpecAnnotation = "kingpost.io/spec"
	// UpdateStrategyAnnotation holds the update strategy of a StatefulSet whose pods Kingpost replaces itself. The
	// StatefulSet's own strategy is then OnDelete.
	UpdateStrategyAnnotation = "kingpost.io/update-strategy"
)

// AdoptAnnotation, set to "true" on an existing object, lets Kingpost take that object over.
const AdoptAnnotation = "kingpost.io/adopt"
