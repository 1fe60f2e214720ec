package v1alpha1

// TraefikOfficerSettings holds the settings that every component has, and the settings of Traefik Officer alone.
type TraefikOfficerSettings struct {
	ComponentSettings `json:",inline"`

	// Measure gives metrics to every route in some namespaces, with the default rules. A UrlPerformance that names or
	// selects a route takes that route over.
	// +optional
	Measure *Measure `json:"measure,omitempty"`

	// Window is the period that the ranking of paths, the averages, the maxima and the error rates cover, such as 90s
	// or 1h. Default: 5m.
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:Pattern=`^([1-9][0-9]{0,3}h([0-9]{1,2}m)?([0-9]{1,2}s)?|[1-9][0-9]{0,4}m([0-9]{1,2}s)?|[1-9][0-9]{0,5}s)$`
	// +optional
	Window string `json:"window,omitempty"`

	// CrossNamespaceFrom lists the namespaces whose UrlPerformances may have a target in any other namespace.
	// +kubebuilder:validation:items:MaxLength=63
	// +kubebuilder:validation:items:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +listType=set
	// +optional
	CrossNamespaceFrom []string `json:"crossNamespaceFrom,omitempty"`

	// Sources says where Traefik's access logs are. Default: Traefik's pods in the namespace traefik.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Sources []LogSource `json:"sources,omitempty"`
}

// LogSource is one place that access logs come from. It has one of pods, file and otlp.
// +kubebuilder:validation:XValidation:rule="(has(self.pods) ? 1 : 0) + (has(self.file) ? 1 : 0) + (has(self.otlp) ? 1 : 0) == 1",message="give one of pods, file and otlp"
type LogSource struct {
	// Name identifies the source in status messages and metrics.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Pods reads the access log from the container logs of Traefik's running pods.
	// +optional
	Pods *PodLogSource `json:"pods,omitempty"`

	// File follows an access log file on a volume. It puts no load on the API server, so it suits heavy traffic.
	// +optional
	File *FileLogSource `json:"file,omitempty"`

	// OTLP receives the access log from Traefik itself, over TLS and with a token. It needs neither the API server nor
	// a shared volume, but a line that was not received cannot be read again.
	// +optional
	OTLP *OTLPLogSource `json:"otlp,omitempty"`
}

// OTLPLogSource says which pods may push their access log to Traefik Officer.
type OTLPLogSource struct {
	// Namespace is the namespace of Traefik's pods. Traefik Officer writes the Secret kingpost-otlp there, with the
	// source's token and the certificate to trust. Default: traefik.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Selector selects Traefik's pods by their labels, in the syntax of kubectl's --selector. A NetworkPolicy lets only
	// those pods connect. Default: app.kubernetes.io/name=traefik.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Selector string `json:"selector,omitempty"`
}

// FileLogSource is an access log file that Traefik writes to a volume.
type FileLogSource struct {
	// ClaimName names a PersistentVolumeClaim in Kingpost's namespace. Traefik Officer mounts it read-only.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	ClaimName string `json:"claimName"`

	// Path is the path of the log file, relative to the root of the volume.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Path string `json:"path"`
}

// PodLogSource selects Traefik's pods.
type PodLogSource struct {
	// Namespace is the namespace of Traefik's pods. Traefik Officer gets permission to read every pod's log there.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Namespace string `json:"namespace"`

	// Selector selects Traefik's pods by their labels, in the syntax of kubectl's --selector.
	// Default: app.kubernetes.io/name=traefik.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Selector string `json:"selector,omitempty"`

	// Container names Traefik's container. Default: the first container whose name contains "traefik", or else the
	// pod's first container.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
	// +optional
	Container string `json:"container,omitempty"`
}
