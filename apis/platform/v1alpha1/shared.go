package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// SharedSettings are the Platform's settings that apply to every component alike.
type SharedSettings struct {
	// Images says where images are pulled from, for the controllers and for users' workloads.
	// +optional
	Images Images `json:"images,omitzero"`

	// Proxy sets the HTTP proxy of the controllers, and of every pod that connects to hosts outside the cluster.
	// Default: the proxy in the manager's own environment variables.
	// +optional
	Proxy Proxy `json:"proxy,omitzero"`

	// TrustedCABundle holds CA certificates in PEM format. The controllers, and every pod that connects to hosts outside
	// the cluster, trust them in addition to the certificates in their images.
	// +kubebuilder:validation:MaxLength=524288
	// +optional
	TrustedCABundle string `json:"trustedCABundle,omitempty"`

	// Monitoring says who may read the metrics, and controls the objects for the Prometheus operator.
	// +optional
	Monitoring Monitoring `json:"monitoring,omitzero"`
}

// Scheduling says on which nodes a controller's pods run. Each field that a component sets, even to an empty value,
// replaces the same field of the Platform's spec.scheduling.
type Scheduling struct {
	// NodeSelector lists the labels that a node must have to run the controller's pods.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitzero"`

	// Tolerations lists the node taints that the controller's pods tolerate.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitzero"`

	// PriorityClassName names the PriorityClass of the controller's pods.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	PriorityClassName *string `json:"priorityClassName,omitempty"`
}

// Images says where images are pulled from.
type Images struct {
	// Mirrors rewrite the names of images. If several sources match an image, the longest source is used. The image's
	// tag and digest are kept.
	// +listType=map
	// +listMapKey=source
	// +kubebuilder:validation:MaxItems=64
	// +optional
	Mirrors []Mirror `json:"mirrors,omitempty"`

	// PullSecrets are added to the imagePullSecrets of every pod that Kingpost creates. The manager's own pod gets
	// its pull secrets from the install. Each namespace needs its own Secrets with these names, because Kingpost never
	// copies a Secret.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	// +optional
	PullSecrets []PullSecret `json:"pullSecrets,omitempty"`
}

// Mirror says that the images whose names start with one prefix are pulled from another prefix.
type Mirror struct {
	// Source is the prefix to replace: a registry, or a path in a registry, such as ghcr.io or docker.io/library.
	Source ImagePrefix `json:"source"`
	// Mirror is the registry, or the path in a registry, that replaces the source in an image's name.
	Mirror ImagePrefix `json:"mirror"`
}

// ImagePrefix is a registry with an optional path, with no scheme, tag or final slash.
// +kubebuilder:validation:MaxLength=200
// +kubebuilder:validation:Pattern=`^(localhost(:[0-9]+)?|[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?|[a-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$`
type ImagePrefix string

// PullSecret names a Secret with a registry's credentials.
type PullSecret struct {
	// Name is the name of the Secret, in the namespace of each pod.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Name string `json:"name"`
}

// Proxy describes an HTTP proxy. Pods get it as the environment variables HTTP_PROXY, HTTPS_PROXY and NO_PROXY.
type Proxy struct {
	// HTTPProxy is the proxy's URL for plain HTTP.
	// +optional
	HTTPProxy ProxyURL `json:"httpProxy,omitempty"`

	// HTTPSProxy is the proxy's URL for HTTPS.
	// +optional
	HTTPSProxy ProxyURL `json:"httpsProxy,omitempty"`

	// NoProxy is a comma-separated list of the hosts, domains and address ranges that are reached without the proxy.
	// The loopback address, the cluster's Services and the API server are always added.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	NoProxy string `json:"noProxy,omitempty"`

	// ShareCredentials copies the user name and password in the proxy's URLs to a Secret in tenants' namespaces, for the
	// pods that download models or call external backends. Anyone with the edit role in such a namespace can then read
	// the password.
	// Default: false, and those pods get the URLs without the user name and password.
	// +optional
	ShareCredentials bool `json:"shareCredentials,omitempty"`
}

// ProxyURL is a URL such as http://proxy.example.com:3128.
// +kubebuilder:validation:MaxLength=2048
type ProxyURL string

// Monitoring says who may read the metrics, and controls each component's ServiceMonitors and PrometheusRule. Kingpost
// creates those objects only while the cluster serves their kinds.
type Monitoring struct {
	// ManagementState says what Kingpost does with the ServiceMonitors, PrometheusRules and dashboards. Managed creates
	// them, Unmanaged leaves them as they are, and Removed deletes them. Default: Managed.
	// +optional
	ManagementState ManagementState `json:"managementState,omitempty"`

	// Labels are added to the ServiceMonitors, PrometheusRules and dashboards, so that a Prometheus can select them.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Interval is the time between scrapes, such as 15s or 1m30s. Default: 30s.
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:Pattern=`^([1-9][0-9]*h([0-9]+m)?([0-9]+s)?|[1-9][0-9]*m([0-9]+s)?|[1-9][0-9]*s)$`
	// +optional
	Interval string `json:"interval,omitempty"`

	// From lists the peers that may reach the metrics ports, as in a NetworkPolicy. It applies whatever the
	// managementState is. The metrics ports of routers and brokers also admit their own namespace.
	// Default: Kingpost's namespace, the namespaces monitoring, openshift-monitoring and
	// openshift-user-workload-monitoring, and any namespace with the label metrics=enabled.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	From []networkingv1.NetworkPolicyPeer `json:"from,omitempty"`

	// Tracing says where the manager and the components' controllers send their OpenTelemetry spans. It applies whatever
	// the managementState is, and does not apply to users' workloads.
	// +optional
	Tracing Tracing `json:"tracing,omitzero"`
}

// Tracing says where the manager and the components' controllers send their OpenTelemetry spans.
type Tracing struct {
	// Endpoint is the URL of an OTLP receiver, such as http://collector.monitoring.svc:4318. Port 4317 means gRPC, and
	// any other port means HTTP, unless the manager's OTEL_EXPORTER_OTLP_PROTOCOL says otherwise.
	// Default: the endpoint in the manager's OTEL_ variables. With none there either, tracing is off.
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:XValidation:rule="size(self) == 0 || self.matches('^https?://[^@?# ]+$')",message="must be an http or https URL with no password or query, such as http://collector.monitoring.svc:4318"
	// +optional
	Endpoint string `json:"endpoint,omitempty"`
}
