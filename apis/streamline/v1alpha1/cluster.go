package v1alpha1

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// StreamlineCluster runs a replicated cluster of Apache Kafka brokers, or one Streamline broker.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.selector
// +kubebuilder:resource:shortName=slc
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z]([-a-z0-9]{0,50}[a-z0-9])?$')",message="metadata.name also names a StatefulSet and its Services: use at most 52 lower-case letters, digits and dashes, and start with a letter"
// +kubebuilder:validation:XValidation:rule="!has(oldSelf.spec.engine) || (has(self.spec.engine) ? self.spec.engine == oldSelf.spec.engine : oldSelf.spec.engine == 'Streamline') || has(oldSelf.status) && has(oldSelf.status.engine) && (!has(self.spec.engine) || self.spec.engine == oldSelf.status.engine)",message="spec.engine cannot be changed, since records do not move between engines; create another cluster"
// +kubebuilder:printcolumn:name="Replicas",type=integer,JSONPath=`.status.replicas`
// +kubebuilder:printcolumn:name="Ready",type=integer,JSONPath=`.status.readyReplicas`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type StreamlineCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:default={}
	// +optional
	Spec StreamlineClusterSpec `json:"spec,omitzero"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status StreamlineClusterStatus `json:"status,omitzero"`
}

// The engines.
const (
	EngineStreamline = "Streamline"
	EngineKafka      = "Kafka"
)

// StreamlineClusterSpec describes the brokers.
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine == 'Kafka' || !has(self.autoscaling) || !has(self.autoscaling.enabled) || !self.autoscaling.enabled",message="spec.autoscaling needs engine: Kafka; the Streamline broker cannot replicate, so there is nothing to scale"
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine == 'Kafka' || !has(self.metadataVersion) && !has(self.rebalance)",message="spec.metadataVersion and spec.rebalance need engine: Kafka"
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine != 'Kafka' || !has(self.httpPort) && !has(self.sidecar)",message="spec.httpPort and spec.sidecar are for the engine Streamline; Kafka has neither"
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine != 'Kafka' || !has(self.replicas) || self.replicas <= 100",message="spec.replicas can be at most 100"
type StreamlineClusterSpec struct {
	// Engine is the broker program, Kafka or Streamline, and cannot be changed. By default it is the one that already
	// holds the cluster's records. A new cluster is Kafka, or Streamline if it names an image.
	// +kubebuilder:validation:Enum=Streamline;Kafka
	// +optional
	Engine string `json:"engine,omitempty"`

	// Replicas is the number of brokers. Default: 3 for Kafka, and 1 for Streamline. The Streamline broker cannot
	// replicate, so a larger number still runs one, and the cluster is Available but not Ready.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Image is the broker's image. Kafka's default is recorded in status and kept for good. Streamline has a default
	// only where the manager has RELATED_IMAGE_STREAMLINE; elsewhere a cluster keeps the image that it last ran.
	// +optional
	Image string `json:"image,omitempty"`

	// MetadataVersion holds Kafka's metadata at a version, so that the image of that version can return. By default, it
	// is raised to the image's once every broker runs that. It cannot be lowered.
	// +kubebuilder:validation:Enum="4.2";"4.3"
	// +optional
	MetadataVersion string `json:"metadataVersion,omitempty"`

	// Rebalance says how replicas move between Kafka's brokers.
	// +optional
	Rebalance Rebalance `json:"rebalance,omitzero"`

	// ImagePullPolicy is for the broker's image. Default: IfNotPresent.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`

	// Storage is each broker's volume. Its claim outlives the StreamlineCluster.
	// +optional
	Storage Storage `json:"storage,omitzero"`

	// Resources sizes the broker. By default Kafka requests 250m of CPU and 1Gi of memory, and Streamline 100m and 128Mi,
	// with no limits.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// Sidecar is the container in front of the broker, through which clients connect.
	// +optional
	Sidecar Sidecar `json:"sidecar,omitzero"`

	// TLS configures encryption on the Kafka port.
	// +optional
	TLS TLS `json:"tls,omitzero"`

	// Authentication admits only StreamlineUsers, each within its ACLs and quotas.
	// +optional
	Authentication ClusterAuthentication `json:"authentication,omitzero"`

	// AutoCreateTopics lets any client create a topic by asking for it: on Streamline whatever its ACLs, and on Kafka if
	// they allow Create. Default: true, unless authentication is enabled.
	// +optional
	AutoCreateTopics *bool `json:"autoCreateTopics,omitempty"`

	// KafkaPort is the port for clients. Default: 9092.
	// +optional
	KafkaPort Port `json:"kafkaPort,omitempty"`

	// HTTPPort is the broker's HTTP port. It has no authentication, so it is open only inside the pod. Default: 9094.
	// +optional
	HTTPPort Port `json:"httpPort,omitempty"`

	// RaftPort can only be 9095. Kafka's controllers use it; in a Streamline pod, nothing listens on it.
	// +kubebuilder:validation:XValidation:rule="self == 9095",message="can only be 9095; leave it out"
	// +optional
	RaftPort int32 `json:"raftPort,omitempty"`

	// Env is added to the broker's environment. A change to a value that it refers to restarts the broker. For Kafka,
	// a name such as KAFKA_NUM_IO_THREADS gives the setting num.io.threads.
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []corev1.EnvVar `json:"env,omitempty"`

	// LogLevel is the broker's log level. Default: info.
	// +kubebuilder:validation:Enum=trace;debug;info;warn;error
	// +optional
	LogLevel string `json:"logLevel,omitempty"`

	// MetricsEnabled serves the sidecar's metrics on port 9404, with a ServiceMonitor. For Kafka, the controller
	// serves the cluster's metrics with its own. Default: true.
	// +optional
	MetricsEnabled *bool `json:"metricsEnabled,omitempty"`

	// NetworkPolicy says who may reach the brokers.
	// +optional
	NetworkPolicy NetworkPolicy `json:"networkPolicy,omitzero"`

	// PodLabels go on the pods, beside those by which Kingpost selects them.
	// +optional
	PodLabels map[string]string `json:"podLabels,omitempty"`

	// PodAnnotations go on the pods.
	// +optional
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`

	// PodSecurityContext is laid over the pod's defaults: user and group 1000, except on OpenShift.
	// +optional
	PodSecurityContext *corev1.PodSecurityContext `json:"podSecurityContext,omitempty"`

	// Affinity places the pods, together with podAntiAffinity.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// TopologySpreadConstraints spread the pods. One with no labelSelector counts this resource's pods.
	// +listType=atomic
	// +optional
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// PriorityClassName names the pods' PriorityClass.
	// +optional
	PriorityClassName Name `json:"priorityClassName,omitempty"`

	// NodeSelector limits the nodes that a broker may run on.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let a broker onto tainted nodes.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// PodAntiAffinity asks the scheduler to keep this cluster's brokers on different nodes. Default: true.
	// +optional
	PodAntiAffinity *bool `json:"podAntiAffinity,omitempty"`

	// RackAwareness spreads the brokers over zones, and Kafka's replicas too.
	// +optional
	RackAwareness RackAwareness `json:"rackAwareness,omitzero"`

	// ServiceAccountName is the pods' account. Its token is not mounted.
	// +optional
	ServiceAccountName Name `json:"serviceAccountName,omitempty"`

	// UpdateStrategy says when a broker takes a change.
	// +optional
	UpdateStrategy UpdateStrategy `json:"updateStrategy,omitzero"`

	// Autoscaling lets a HorizontalPodAutoscaler set replicas. It needs the engine Kafka.
	// +optional
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`

	// Replication to other clusters cannot be enabled.
	// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled",message="neither engine replicates to another cluster"
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Replication *Replication `json:"replication,omitempty"`
}

// Storage is a broker's volume.
type Storage struct {
	// Size can grow, where the storage class allows it. Default: 10Gi, or that of a claim that is already there.
	// +optional
	Size common.Size `json:"size,omitempty"`

	// StorageClassName defaults to the cluster's default class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`

	// AccessModes defaults to ReadWriteOnce.
	// +kubebuilder:validation:items:Enum=ReadWriteOnce;ReadWriteOncePod;ReadWriteMany
	// +listType=set
	// +optional
	AccessModes []corev1.PersistentVolumeAccessMode `json:"accessModes,omitempty"`
}

// NetworkPolicy closes every port of the brokers' pods that no client, peer or Prometheus needs.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !has(self.from)",message="from has no effect while enabled is false"
type NetworkPolicy struct {
	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// From lists who may reach the ports for clients. By default that is the cluster's own namespace, or anyone once every
	// broker asks for a login or a client's certificate.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	// +optional
	From []networkingv1.NetworkPolicyPeer `json:"from,omitempty"`
}

// Sidecar is the container in front of the broker.
type Sidecar struct {
	// Resources sizes it. By default it requests 10m of CPU and 32Mi of memory, and has no limits.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`
}

// TLS configures encryption on the Kafka port.
// +kubebuilder:validation:XValidation:rule="!has(self.mtlsEnabled) || !self.mtlsEnabled || has(self.enabled) && self.enabled",message="mtlsEnabled needs enabled"
type TLS struct {
	// Enabled makes the port serve TLS, and no plain text.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// SecretName is a Secret with tls.crt and tls.key, and optionally ca.crt. By default, Kingpost issues and renews a
	// certificate from the cluster's own authority.
	// +optional
	SecretName Name `json:"secretName,omitempty"`

	// MTLSEnabled refuses a client that shows no certificate.
	// +optional
	MTLSEnabled bool `json:"mtlsEnabled,omitempty"`

	// CASecretName is a Secret whose ca.crt vouches for clients' certificates, beside those that Kingpost issues.
	// +optional
	CASecretName Name `json:"caSecretName,omitempty"`

	// InsecureSkipVerify must be false.
	// +kubebuilder:validation:XValidation:rule="!self",message="there is nothing to skip: Kingpost trusts exactly the certificate that it gave the broker"
	// +optional
	InsecureSkipVerify bool `json:"insecureSkipVerify,omitempty"`
}

// ClusterAuthentication says who may use a cluster.
type ClusterAuthentication struct {
	// Enabled needs Kafka, or a Streamline image that was built with the feature auth. On any other, no client is let in.
	// +optional
	Enabled bool `json:"enabled,omitempty"`
}

// RackAwareness spreads the brokers over zones.
type RackAwareness struct {
	// Enabled also keeps a broker off the nodes that lack the label.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// TopologyKey is the nodes' label. Default: topology.kubernetes.io/zone.
	// +optional
	TopologyKey string `json:"topologyKey,omitempty"`
}

// UpdateStrategy says when a broker takes a change.
type UpdateStrategy struct {
	// Type is RollingUpdate, the default, or OnDelete, under which a change waits until the pod is deleted.
	// +kubebuilder:validation:Enum=RollingUpdate;OnDelete
	// +optional
	Type appsv1.StatefulSetUpdateStrategyType `json:"type,omitempty"`

	// MaxUnavailable can only be 1.
	// +kubebuilder:validation:XValidation:rule="self == 1",message="brokers restart one at a time"
	// +optional
	MaxUnavailable int32 `json:"maxUnavailable,omitempty"`
}

// Rebalance says how replicas move between brokers.
type Rebalance struct {
	// BytesPerSecond limits what each broker sends, and what it receives, for moves. A move never ends if its partitions
	// are written to faster. Default: 52428800, which is 50 MiB.
	// +optional
	BytesPerSecond Positive `json:"bytesPerSecond,omitempty"`
}

// Autoscaling sets the number of brokers by their load.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || !has(self.minReplicas) || self.minReplicas >= 3",message="minReplicas has to be at least 3, since the first three brokers are the quorum"
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || has(self.maxReplicas) && self.maxReplicas <= 100 && self.maxReplicas >= (has(self.minReplicas) ? self.minReplicas : 3)",message="maxReplicas has to be set, from minReplicas to 100"
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || (!has(self.targetCpuUtilization) || self.targetCpuUtilization > 0) && (!has(self.targetMemoryUtilization) || self.targetMemoryUtilization > 0)",message="a target has to be above zero"
type Autoscaling struct {
	// Enabled hands spec.replicas to the autoscaler, so leave that out of what you apply.
	// +optional
	Enabled bool `json:"enabled,omitempty"`
	// MinReplicas is at least 3, which is the default.
	// +optional
	MinReplicas int32 `json:"minReplicas,omitempty"`
	// MaxReplicas is needed.
	// +optional
	MaxReplicas int32 `json:"maxReplicas,omitempty"`
	// TargetCPUUtilization is a percentage of the request. Default: 70.
	// +optional
	TargetCPUUtilization int32 `json:"targetCpuUtilization,omitempty"`
	// TargetMemoryUtilization is a percentage of the request. By default, memory is not looked at.
	// +optional
	TargetMemoryUtilization int32 `json:"targetMemoryUtilization,omitempty"`
}

// Replication is accepted only while it is not enabled.
type Replication struct {
	// +optional
	Enabled bool `json:"enabled,omitempty"`
}

// StreamlineClusterList is a list of StreamlineClusters.
// +kubebuilder:object:root=true
type StreamlineClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StreamlineCluster `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (c *StreamlineCluster) CommonStatus() *common.Status { return &c.Status.Status }

// Inventory returns the record of managed objects.
func (c *StreamlineCluster) Inventory() *[]common.InventoryEntry { return &c.Status.Inventory }
