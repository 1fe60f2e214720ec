package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// SharedSettings are the Platform's settings that reach every component unchanged.
type SharedSettings struct {
	// Images says where images are pulled from, for the controllers and for users' workloads.
	// +optional
	Images Images `json:"images,omitzero"`

	// Proxy reaches the controllers and every pod that calls out. Default: the manager's own environment.
	// +optional
	Proxy Proxy `json:"proxy,omitzero"`

	// TrustedCABundle holds PEM certificates that those same pods trust beside their images' own.
	// +kubebuilder:validation:MaxLength=524288
	// +optional
	TrustedCABundle string `json:"trustedCABundle,omitempty"`

	// Monitoring says who may read the metrics, and controls the objects for the Prometheus operator.
	// +optional
	Monitoring Monitoring `json:"monitoring,omitzero"`
}

// Scheduling places a controller's pods. Each field that a component sets, even to nothing, replaces the Platform's.
type Scheduling struct {
	// NodeSelector lists the labels that a node must have.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitzero"`

	// Tolerations lists the taints that a node may have.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitzero"`

	// PriorityClassName names a PriorityClass.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	PriorityClassName *string `json:"priorityClassName,omitempty"`
}

// Images says where images are pulled from.
type Images struct {
	// Mirrors rewrite images' names. The longest source that fits wins, and tags and digests are kept.
	// +listType=map
	// +listMapKey=source
	// +kubebuilder:validation:MaxItems=64
	// +optional
	Mirrors []Mirror `json:"mirrors,omitempty"`

	// PullSecrets go on every pod. Each namespace needs its own Secret of that name; Kingpost never copies one.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	// +optional
	PullSecrets []PullSecret `json:"pullSecrets,omitempty"`
}

// Mirror says that the images below one name are served below another.
type Mirror struct {
	// Source is a registry, or a path in one, such as ghcr.io or docker.io/library.
	Source ImagePrefix `json:"source"`
	// Mirror takes the place of Source.
	Mirror ImagePrefix `json:"mirror"`
}

// ImagePrefix is a registry and perhaps a path, with no scheme, tag or final slash.
// +kubebuilder:validation:MaxLength=200
// +kubebuilder:validation:Pattern=`^(localhost(:[0-9]+)?|[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?|[a-z0-9-]+:[0-9]+)(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$`
type ImagePrefix string

// PullSecret names a Secret with a registry's credentials.
type PullSecret struct {
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Name string `json:"name"`
}

// Proxy is given to pods as the usual environment variables.
type Proxy struct {
	// HTTPProxy is the proxy's URL for plain HTTP.
	// +optional
	HTTPProxy ProxyURL `json:"httpProxy,omitempty"`

	// HTTPSProxy is the proxy's URL for HTTPS.
	// +optional
	HTTPSProxy ProxyURL `json:"httpsProxy,omitempty"`

	// NoProxy lists, with commas, what is reached directly. Loopback, Services and the API server are always added.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	NoProxy string `json:"noProxy,omitempty"`

	// ShareCredentials lets the user name and password in the URLs reach tenants' namespaces: in a Secret, for the pods
	// that download models. Whoever has edit there can then read them. By default, those pods get the URLs without them.
	// +optional
	ShareCredentials bool `json:"shareCredentials,omitempty"`
}

// ProxyURL is a URL such as http://proxy.example.com:3128.
// +kubebuilder:validation:MaxLength=2048
type ProxyURL string

// Monitoring says who may read the metrics, and controls each component's ServiceMonitors and PrometheusRule. Those are
// made while their kinds exist.
type Monitoring struct {
	// ManagementState is Managed (the default), Unmanaged (left as they are) or Removed.
	// +optional
	ManagementState ManagementState `json:"managementState,omitempty"`

	// Labels go on these objects, for a Prometheus to select them by.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Interval is the time between scrapes, such as 15s or 1m30s. Default: 30s.
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:Pattern=`^([1-9][0-9]*h([0-9]+m)?([0-9]+s)?|[1-9][0-9]*m([0-9]+s)?|[1-9][0-9]*s)$`
	// +optional
	Interval string `json:"interval,omitempty"`

	// From lists who may reach the metrics ports, as a NetworkPolicy does, whatever the managementState. A router's and a
	// broker's also admit their own namespace. Default: Kingpost's namespace, monitoring, openshift-monitoring,
	// openshift-user-workload-monitoring, and any namespace with the label metrics=enabled.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	From []networkingv1.NetworkPolicyPeer `json:"from,omitempty"`
}
