package v1alpha1

// VersionAnnotation on the Deployment of a component's controller names the Kingpost release that rendered it.
const VersionAnnotation = "kingpost.io/version"

// A namespace with the label metrics=enabled may reach Kingpost's metrics ports, unless spec.monitoring.from is set.
const (
	// MetricsNamespaceLabel is the key of that label.
	MetricsNamespaceLabel = "metrics"
	// MetricsNamespaceEnabled is the value of that label.
	MetricsNamespaceEnabled = "enabled"
)
