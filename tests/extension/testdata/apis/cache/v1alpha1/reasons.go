package v1alpha1

// ReasonStored means that the Shelf's ConfigMap holds its value.
const ReasonStored = "Stored"
