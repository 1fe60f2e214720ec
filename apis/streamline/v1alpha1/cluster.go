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
// +kubebuilder:resource:shortName=slc,categories=kingpost
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z]([-a-z0-9]{0,50}[a-z0-9])?$')",message="metadata.name also names a StatefulSet and its Services: use at most 52 lower-case letters, digits and dashes, and start with a letter"
// +kubebuilder:validation:XValidation:rule="!has(oldSelf.spec.engine) || (has(self.spec.engine) ? self.spec.engine == oldSelf.spec.engine : oldSelf.spec.engine == 'Streamline') || has(oldSelf.status) && has(oldSelf.status.engine) && (!has(self.spec.engine) || self.spec.engine == oldSelf.status.engine)",message="spec.engine cannot be changed, since records do not move between engines; create another cluster"
// +kubebuilder:validation:XValidation:rule="!has(self.spec.controllers) || size(self.metadata.name) <= 41",message="with spec.controllers, metadata.name also names the StatefulSet <name>-controller: use at most 41 characters"
// +kubebuilder:validation:XValidation:rule="has(self.spec.controllers) == has(oldSelf.spec.controllers)",message="spec.controllers can be neither added nor removed, since a quorum cannot move between brokers and pods of its own; create another cluster"
// +kubebuilder:validation:XValidation:rule="!has(self.spec.listeners) || self.spec.listeners.all(l, size(self.metadata.name) + size(l.name) <= 52)",message="metadata.name and a name in spec.listeners can have at most 52 characters together, since they name the Service <cluster>-<listener>-bootstrap"
// +kubebuilder:printcolumn:name="Replicas",type=integer,JSONPath=`.status.replicas`
// +kubebuilder:printcolumn:name="Ready",type=integer,JSONPath=`.status.readyReplicas`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type StreamlineCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec describes the brokers that should run.
	// +kubebuilder:default={}
	// +optional
	Spec StreamlineClusterSpec `json:"spec,omitzero"`

	// Status is what Kingpost last observed of the cluster.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status StreamlineClusterStatus `json:"status,omitzero"`
}

// These are the values of spec.engine.
const (
	// EngineStreamline runs one Streamline broker behind Kingpost's sidecar.
	EngineStreamline = "Streamline"
	// EngineKafka runs a replicated cluster of Apache Kafka brokers.
	EngineKafka = "Kafka"
)

// StreamlineClusterSpec describes a cluster's brokers.
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine == 'Kafka' || !has(self.autoscaling) || !has(self.autoscaling.enabled) || !self.autoscaling.enabled",message="spec.autoscaling needs engine: Kafka; the Streamline broker cannot replicate, so there is nothing to scale"
// +kubebuilder:validation:XValidation:rule="!has(self.listeners) || !has(self.authentication) || !has(self.authentication.enabled) || !self.authentication.enabled || self.listeners.all(l, !has(l.authentication) || l.authentication != 'None')",message="spec.listeners cannot have the authentication None beside spec.authentication.enabled, since a client with no login could do everything; remove that listener"
// +kubebuilder:validation:XValidation:rule="!has(self.listeners) || !has(self.tls) || !has(self.tls.mtlsEnabled) || !self.tls.mtlsEnabled || self.listeners.all(l, !has(l.tls) || l.tls)",message="each of spec.listeners needs tls beside spec.tls.mtlsEnabled, which asks every client for a certificate"
// +kubebuilder:validation:XValidation:rule="!has(self.listeners) || !has(self.networkPolicy) || !has(self.networkPolicy.enabled) || self.networkPolicy.enabled || self.listeners.all(l, !has(l.from))",message="from in spec.listeners has no effect while spec.networkPolicy.enabled is false"
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine == 'Kafka' || !has(self.metadataVersion) && !has(self.rebalance)",message="spec.metadataVersion and spec.rebalance need engine: Kafka"
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine != 'Kafka' || !has(self.httpPort) && !has(self.sidecar)",message="spec.httpPort and spec.sidecar are for the engine Streamline; Kafka has neither"
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine != 'Kafka' || !has(self.replicas) || self.replicas <= 100",message="spec.replicas can be at most 100"
// +kubebuilder:validation:XValidation:rule="!has(self.engine) || self.engine == 'Kafka' || !has(self.tenants) && !has(self.listeners) && !has(self.controllers)",message="spec.tenants, spec.listeners and spec.controllers need engine: Kafka; the Streamline broker has one listener, no quorum, and cannot keep tenants apart"
// +kubebuilder:validation:XValidation:rule="!has(self.tenants) || has(self.authentication) && has(self.authentication.enabled) && self.authentication.enabled",message="spec.tenants needs spec.authentication.enabled, since only logins keep tenants apart"
type StreamlineClusterSpec struct {
	// Engine selects the broker program, Kafka or Streamline. It cannot be changed. By default, it is the engine that
	// already holds the cluster's records. A new cluster defaults to Kafka, or to Streamline if spec.image is set.
	// +kubebuilder:validation:Enum=Streamline;Kafka
	// +optional
	Engine string `json:"engine,omitempty"`

	// Replicas is the number of brokers. Default: 3 for Kafka, and 1 for Streamline. The Streamline broker cannot
	// replicate, so with a larger number it still runs one broker, and the cluster is Available but not Ready.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Image is the broker's container image. For Kafka, the default image is recorded in status.defaultImage and kept
	// for good. Streamline has a default only if the manager sets RELATED_IMAGE_STREAMLINE; otherwise a cluster keeps
	// the image that it last ran.
	// +optional
	Image string `json:"image,omitempty"`

	// MetadataVersion pins Kafka's metadata version, so that you can still roll back to the image of that version. By
	// default, the metadata version is raised to match the image once every broker runs that image. It cannot be
	// lowered.
	// +kubebuilder:validation:Enum="4.2";"4.3"
	// +optional
	MetadataVersion string `json:"metadataVersion,omitempty"`

	// Controllers runs Kafka's quorum in pods of its own. By default, the first three brokers are also the quorum. It
	// can be set only when the cluster is created.
	// +optional
	Controllers *Controllers `json:"controllers,omitempty"`
	// Rebalance configures how replicas move between Kafka's brokers.
	// +optional
	Rebalance Rebalance `json:"rebalance,omitzero"`

	// ImagePullPolicy is the pull policy for the broker's image. Default: IfNotPresent.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`

	// Storage configures each broker's volume. Its PersistentVolumeClaim is kept when the StreamlineCluster is deleted.
	// +optional
	Storage Storage `json:"storage,omitzero"`

	// Resources sets the CPU and memory of the broker's container. By default, Kafka requests 250m of CPU and 1Gi of
	// memory, and Streamline requests 100m and 128Mi. Neither has limits by default.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`

	// Sidecar configures the proxy container through which clients connect to the Streamline broker.
	// +optional
	Sidecar Sidecar `json:"sidecar,omitzero"`

	// TLS configures encryption on the Kafka port.
	// +optional
	TLS TLS `json:"tls,omitzero"`

	// Authentication makes every client log in as a StreamlineUser, and enforces that user's ACLs and quotas.
	// +optional
	Authentication ClusterAuthentication `json:"authentication,omitzero"`

	// Listeners are further ways in, beside the one that tls and authentication describe. They need the engine Kafka.
	// +kubebuilder:validation:MaxItems=8
	// +listType=map
	// +listMapKey=name
	// +optional
	Listeners []Listener `json:"listeners,omitempty"`
	// Tenants lets other namespaces have topics and users on this cluster. It needs the engine Kafka, and
	// authentication.
	// +optional
	Tenants *Tenants `json:"tenants,omitempty"`
	// AutoCreateTopics lets a client create a topic by using it. On Kafka, the client's ACLs must allow Create;
	// Streamline ignores the ACLs for this. Default: true, unless authentication is enabled.
	// +optional
	AutoCreateTopics *bool `json:"autoCreateTopics,omitempty"`

	// KafkaPort is the port on which clients connect. Default: 9092.
	// +optional
	KafkaPort Port `json:"kafkaPort,omitempty"`

	// HTTPPort is the Streamline broker's HTTP port. The port has no authentication, so it is open only inside the pod.
	// Default: 9094.
	// +optional
	HTTPPort Port `json:"httpPort,omitempty"`

	// RaftPort is the port of Kafka's controllers, and can only be 9095. In a Streamline pod, nothing listens on this
	// port.
	// +kubebuilder:validation:XValidation:rule="self == 9095",message="can only be 9095; leave it out"
	// +optional
	RaftPort int32 `json:"raftPort,omitempty"`

	// Env adds variables to the broker's environment. The broker restarts when a value that a variable refers to
	// changes. For Kafka, a variable such as KAFKA_NUM_IO_THREADS sets the broker setting num.io.threads.
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []corev1.EnvVar `json:"env,omitempty"`

	// LogLevel is the broker's log level. Default: info.
	// +kubebuilder:validation:Enum=trace;debug;info;warn;error
	// +optional
	LogLevel string `json:"logLevel,omitempty"`

	// MetricsEnabled turns on the cluster's Prometheus metrics. For Streamline, the sidecar serves them on port 9404,
	// with a ServiceMonitor. For Kafka, the controller serves them together with its own metrics. Default: true.
	// +optional
	MetricsEnabled *bool `json:"metricsEnabled,omitempty"`

	// NetworkPolicy configures which pods and addresses may reach the brokers.
	// +optional
	NetworkPolicy NetworkPolicy `json:"networkPolicy,omitzero"`

	// PodLabels are added to the brokers' pods, beside the labels by which Kingpost selects the pods.
	// +optional
	PodLabels map[string]string `json:"podLabels,omitempty"`

	// PodAnnotations are added to the brokers' pods.
	// +optional
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`

	// PodSecurityContext overrides fields of the pods' default security context. By default, the pods run as user and
	// group 1000, except on OpenShift.
	// +optional
	PodSecurityContext *corev1.PodSecurityContext `json:"podSecurityContext,omitempty"`

	// Affinity sets scheduling rules for the brokers' pods. They apply together with podAntiAffinity.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// TopologySpreadConstraints spread the brokers' pods over nodes or zones. A constraint with no labelSelector counts
	// this cluster's pods.
	// +listType=atomic
	// +optional
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// PriorityClassName names the pods' PriorityClass.
	// +optional
	PriorityClassName Name `json:"priorityClassName,omitempty"`

	// NodeSelector limits the nodes that a broker may run on.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let a broker run on tainted nodes.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// PodAntiAffinity asks the scheduler to keep this cluster's brokers on different nodes. Default: true.
	// +optional
	PodAntiAffinity *bool `json:"podAntiAffinity,omitempty"`

	// RackAwareness spreads the brokers over zones. On Kafka, it also spreads each partition's replicas over the zones.
	// +optional
	RackAwareness RackAwareness `json:"rackAwareness,omitzero"`

	// ServiceAccountName names the ServiceAccount of the brokers' pods. The account's token is not mounted.
	// +optional
	ServiceAccountName Name `json:"serviceAccountName,omitempty"`

	// UpdateStrategy says when a broker restarts to pick up a change.
	// +optional
	UpdateStrategy UpdateStrategy `json:"updateStrategy,omitzero"`

	// Autoscaling lets a HorizontalPodAutoscaler set spec.replicas. It needs the engine Kafka.
	// +optional
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`

	// Replication would copy records to other clusters. Neither engine supports that, so it cannot be enabled.
	// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled",message="neither engine replicates to another cluster"
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Replication *Replication `json:"replication,omitempty"`
}

// Storage configures each broker's volume.
type Storage struct {
	// Size is the size of each broker's volume. It can grow if the storage class allows that. Default: 10Gi, or the
	// size of a PersistentVolumeClaim that already exists.
	// +optional
	Size common.Size `json:"size,omitempty"`

	// StorageClassName names the volumes' StorageClass. Default: the Kubernetes cluster's default class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`

	// AccessModes lists the volumes' access modes. Default: ReadWriteOnce.
	// +kubebuilder:validation:items:Enum=ReadWriteOnce;ReadWriteOncePod;ReadWriteMany
	// +listType=set
	// +optional
	AccessModes []corev1.PersistentVolumeAccessMode `json:"accessModes,omitempty"`
}

// NetworkPolicy configures a NetworkPolicy for the brokers' pods. That policy closes every port that clients, other
// brokers and Prometheus do not need.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || self.enabled || !has(self.from)",message="from has no effect while enabled is false"
type NetworkPolicy struct {
	// Enabled creates the NetworkPolicy. Default: true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// From lists the peers that may reach the ports for clients. By default, only the cluster's own namespace may reach
	// them. Once every broker requires a login or a client certificate, the default is anyone.
	// +kubebuilder:validation:MinItems=1
	// +listType=atomic
	// +optional
	From []networkingv1.NetworkPolicyPeer `json:"from,omitempty"`
}

// Sidecar configures the proxy container in front of the Streamline broker.
type Sidecar struct {
	// Resources sets the CPU and memory of the sidecar. By default, it requests 10m of CPU and 32Mi of memory, and has
	// no limits.
	// +optional
	Resources common.Resources `json:"resources,omitzero"`
}

// TLS configures encryption on the Kafka port.
// +kubebuilder:validation:XValidation:rule="!has(self.mtlsEnabled) || !self.mtlsEnabled || has(self.enabled) && self.enabled",message="mtlsEnabled needs enabled"
type TLS struct {
	// Enabled makes the Kafka port accept only TLS connections. Default: false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// SecretName names a Secret with the brokers' certificate: tls.crt, tls.key and optionally ca.crt. By default,
	// Kingpost issues and renews a certificate from the cluster's own certificate authority.
	// +optional
	SecretName Name `json:"secretName,omitempty"`

	// MTLSEnabled refuses any client that does not present a certificate. Default: false.
	// +optional
	MTLSEnabled bool `json:"mtlsEnabled,omitempty"`

	// CASecretName names a Secret whose ca.crt verifies client certificates. The client certificates that Kingpost
	// issues are accepted too.
	// +optional
	CASecretName Name `json:"caSecretName,omitempty"`

	// InsecureSkipVerify must be false. Kingpost always checks that a broker presents the certificate that it was
	// given.
	// +kubebuilder:validation:XValidation:rule="!self",message="there is nothing to skip: Kingpost trusts exactly the certificate that it gave the broker"
	// +optional
	InsecureSkipVerify bool `json:"insecureSkipVerify,omitempty"`
}

// ClusterAuthentication says whether clients have to log in.
type ClusterAuthentication struct {
	// Enabled makes every client log in. It needs Kafka, or a Streamline image that was built with the feature auth.
	// With any other image, no client can connect. Default: false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`
}

// RackAwareness spreads the brokers over zones.
type RackAwareness struct {
	// Enabled spreads the brokers by the node label in topologyKey, and keeps them off the nodes that lack this label.
	// Default: false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// TopologyKey is the node label that names a node's zone or rack. Default: topology.kubernetes.io/zone.
	// +optional
	TopologyKey string `json:"topologyKey,omitempty"`
}

// UpdateStrategy says when a broker restarts to pick up a change.
type UpdateStrategy struct {
	// Type is RollingUpdate or OnDelete. With OnDelete, a broker picks up a change only when you delete its pod.
	// Default: RollingUpdate.
	// +kubebuilder:validation:Enum=RollingUpdate;OnDelete
	// +optional
	Type appsv1.StatefulSetUpdateStrategyType `json:"type,omitempty"`

	// MaxUnavailable is the number of brokers that restart at the same time. It can only be 1.
	// +kubebuilder:validation:XValidation:rule="self == 1",message="brokers restart one at a time"
	// +optional
	MaxUnavailable int32 `json:"maxUnavailable,omitempty"`
}

// Rebalance configures how replicas move between brokers.
type Rebalance struct {
	// BytesPerSecond limits the rate at which each broker sends, and the rate at which it receives, the replicas that
	// move. A move never ends if clients write to its partitions faster than this. Default: 52428800, which is 50 MiB.
	// +optional
	BytesPerSecond Positive `json:"bytesPerSecond,omitempty"`
}

// Autoscaling sets the number of brokers according to their load.
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || !has(self.minReplicas) || self.minReplicas >= 3",message="minReplicas has to be at least 3, since a topic has three replicas by default, and a quorum of brokers cannot shrink"
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || has(self.maxReplicas) && self.maxReplicas <= 100 && self.maxReplicas >= (has(self.minReplicas) ? self.minReplicas : 3)",message="maxReplicas has to be set, from minReplicas to 100"
// +kubebuilder:validation:XValidation:rule="!has(self.enabled) || !self.enabled || (!has(self.targetCpuUtilization) || self.targetCpuUtilization > 0) && (!has(self.targetMemoryUtilization) || self.targetMemoryUtilization > 0)",message="a target has to be above zero"
type Autoscaling struct {
	// Enabled lets the autoscaler set spec.replicas, so leave that field out of the manifest that you apply. Default:
	// false.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// MinReplicas is the lowest number of brokers. It must be at least 3. Default: 3.
	// +optional
	MinReplicas int32 `json:"minReplicas,omitempty"`

	// MaxReplicas is the highest number of brokers, at most 100. It is required when autoscaling is enabled.
	// +optional
	MaxReplicas int32 `json:"maxReplicas,omitempty"`

	// TargetCPUUtilization is the CPU use to aim for, as a percentage of the CPU request. Default: 70.
	// +optional
	TargetCPUUtilization int32 `json:"targetCpuUtilization,omitempty"`

	// TargetMemoryUtilization is the memory use to aim for, as a percentage of the memory request. By default, the
	// autoscaler ignores memory.
	// +optional
	TargetMemoryUtilization int32 `json:"targetMemoryUtilization,omitempty"`
}

// Replication would copy records to other clusters. It is accepted only while it is not enabled.
type Replication struct {
	// Enabled must be false, because neither engine replicates to another cluster.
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
