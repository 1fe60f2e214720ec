package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// StreamlineUser gives an application a login to a StreamlineCluster, and a Secret to connect with.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=slu,categories=kingpost
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 64",message="metadata.name is the user's name, and has to fit a certificate: use at most 64 characters"
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=`.spec.clusterRef`
// +kubebuilder:printcolumn:name="Authentication",type=string,JSONPath=`.spec.authentication.type`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type StreamlineUser struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec describes the user's login, ACLs and quotas.
	Spec StreamlineUserSpec `json:"spec"`

	// Status is what Kingpost last observed of the user.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status StreamlineUserStatus `json:"status,omitzero"`
}

// StreamlineUserSpec describes a user. The user's name is the resource's metadata.name, after a tenant's prefix.
// +kubebuilder:validation:XValidation:rule="has(self.clusterNamespace) == has(oldSelf.clusterNamespace) && (!has(self.clusterNamespace) || self.clusterNamespace == oldSelf.clusterNamespace)",message="spec.clusterNamespace cannot be changed, so create another user for the other cluster"
type StreamlineUserSpec struct {
	// ClusterRef names the StreamlineCluster that the user logs in to. It cannot be changed.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot be changed; create another user for the other cluster"
	ClusterRef Name `json:"clusterRef"`

	// ClusterNamespace is the namespace of that cluster. If it is another namespace, the cluster has to admit this one
	// as a tenant, and the user's name and the names in its ACLs get the prefix "<namespace>.". It cannot be changed.
	// Default: this resource's namespace.
	// +optional
	ClusterNamespace Namespace `json:"clusterNamespace,omitempty"`
	// Authentication says how the user logs in.
	Authentication UserAuthentication `json:"authentication"`

	// ACLs say what the user may do. An operation that no ACL allows is denied.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	ACLs []ACL `json:"acls,omitempty"`

	// Authorization holds ACLs with other field names, and is accepted for manifests written for the upstream operator.
	// Prefer spec.acls. If both are set, all their ACLs apply.
	// +optional
	Authorization Authorization `json:"authorization,omitzero"`

	// Quotas limit the user's traffic. Each limit covers all the user's connections to one broker.
	// +optional
	Quotas Quotas `json:"quotas,omitzero"`
}

// UserAuthentication says how a user logs in.
// +kubebuilder:validation:XValidation:rule="!has(self.rotation) || self.type.startsWith('scram') && (!has(self.credentials) || !has(self.credentials.secretRef))",message="rotation is for a password that Kingpost generates, so it needs a SCRAM type and no credentials.secretRef"
type UserAuthentication struct {
	// Type is the login method: scram-sha-256, scram-sha-512, plain or tlsClientAuth. plain and tlsClientAuth need a
	// cluster with TLS. Prefer these spellings; the others are accepted for manifests written for the upstream
	// operator.
	// +kubebuilder:validation:Enum=scram-sha-256;scram-sha-512;plain;tlsClientAuth;scram-sha256;scram-sha512;tls-client-auth
	Type string `json:"type"`

	// Credentials says where the user's password or certificate is stored.
	// +optional
	Credentials Credentials `json:"credentials,omitzero"`
	// Rotation replaces the generated password with an overlap, on request or on a schedule. It needs the engine Kafka.
	// +optional
	Rotation *Rotation `json:"rotation,omitempty"`
}

// Credentials says where a user's password or certificate is stored.
type Credentials struct {
	// SecretRef names a Secret that holds the password, or tls.crt and tls.key. Default: <name>-credentials, which
	// Kingpost generates if it does not exist.
	// +optional
	SecretRef Name `json:"secretRef,omitempty"`

	// Key is the key in the Secret that holds the password. Default: password.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-_a-zA-Z0-9][-._a-zA-Z0-9]*$`
	// +optional
	Key string `json:"key,omitempty"`

	// Value is not allowed, because anyone who can read this resource could read the password. Use secretRef.
	// +kubebuilder:validation:XValidation:rule="false",message="whoever may read this resource could read the password; put it in a Secret, and name that in secretRef"
	// +optional
	Value *string `json:"value,omitempty"`
}

// ResourceType is the kind of Kafka resource that an ACL applies to.
// +kubebuilder:validation:Enum=Topic;Group;Cluster;TransactionalId;topic;group;cluster;transactional-id;transactionalId
type ResourceType string

// ResourceName is the name of a topic, a group or a transactional ID, or "*" for all. An ACL for the cluster needs no
// name.
// +kubebuilder:validation:MaxLength=255
type ResourceName string

// PatternType says whether an ACL's name is a whole name (literal) or a prefix (prefixed).
// +kubebuilder:validation:Enum=literal;prefixed
type PatternType string

// Operation is a Kafka operation that an ACL allows or denies.
// +kubebuilder:validation:Enum=Read;Write;Create;Delete;Alter;Describe;DescribeConfigs;AlterConfigs;IdempotentWrite;All;read;write;create;delete;alter;describe;describe-configs;describeConfigs;alter-configs;alterConfigs;idempotent-write;idempotentWrite;all
type Operation string

// Effect says whether an ACL allows or denies its operations.
// +kubebuilder:validation:Enum=allow;deny
type Effect string

// ACL allows or denies operations on a Kafka resource.
type ACL struct {
	// Resource is the kind of resource that the ACL applies to: Topic, Group, Cluster or TransactionalId. Prefer these
	// spellings; the lower-case ones are accepted for manifests written for the upstream operator.
	Resource ResourceType `json:"resource"`

	// Name is the name of the topic, group or transactional ID, or "*" for all. An ACL for the cluster needs no name.
	// +optional
	Name ResourceName `json:"name,omitempty"`
	// Namespace is the namespace of the StreamlineTopic that the name refers to. A tenant's user gets only what that
	// topic's spec.grants give its namespace. It needs a cluster with spec.tenants. Default: the user's namespace.
	// +optional
	Namespace Namespace `json:"namespace,omitempty"`

	// PatternType says whether the name is a whole name (literal) or a prefix (prefixed). Default: literal.
	// +optional
	PatternType PatternType `json:"patternType,omitempty"`

	// Operations lists the operations that the ACL allows or denies. Allowing Read, Write, Delete or Alter also allows
	// Describe. Prefer the capitalised spellings; the others are accepted for manifests written for the upstream
	// operator.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	Operations []Operation `json:"operations"`

	// Effect is allow or deny. If one ACL allows an operation and another denies it, deny wins. Default: allow.
	// +optional
	Effect Effect `json:"effect,omitempty"`
}

// Authorization holds ACLs whose fields have other names than in spec.acls.
type Authorization struct {
	// Type is the kind of authorization. It can only be simple, which means ACLs.
	// +kubebuilder:validation:Enum=simple;rbac
	// +kubebuilder:validation:XValidation:rule="self == 'simple'",message="the broker has no way to switch roles on; use ACLs"
	// +optional
	Type string `json:"type,omitempty"`

	// Roles must be empty, because the brokers do not support roles. Use ACLs.
	// +kubebuilder:validation:XValidation:rule="size(self) == 0",message="the broker has no way to switch roles on; use ACLs"
	// +listType=atomic
	// +optional
	Roles []string `json:"roles,omitempty"`

	// ACLs say what the user may do, together with the ACLs in spec.acls. Prefer spec.acls.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	ACLs []AuthorizationACL `json:"acls,omitempty"`
}

// AuthorizationACL allows or denies operations on a Kafka resource. It is an ACL with other field names.
type AuthorizationACL struct {
	// ResourceType is the kind of resource that the ACL applies to: topic, group, cluster or transactional-id.
	ResourceType ResourceType `json:"resourceType"`

	// ResourceName is the name of the topic, group or transactional ID, or "*" for all. An ACL for the cluster needs no
	// name.
	// +optional
	ResourceName ResourceName `json:"resourceName,omitempty"`

	// PatternType says whether the name is a whole name (literal) or a prefix (prefixed). Default: literal.
	// +optional
	PatternType PatternType `json:"patternType,omitempty"`

	// Operations lists the operations that the ACL allows or denies.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	Operations []Operation `json:"operations"`

	// Permission is allow or deny. If one ACL allows an operation and another denies it, deny wins. Default: allow.
	// +optional
	Permission Effect `json:"permission,omitempty"`
}

// Quotas limit a user's traffic. A quota that is not set means no limit.
type Quotas struct {
	// ProducerByteRate limits the bytes per second that the user writes.
	// +optional
	ProducerByteRate Positive `json:"producerByteRate,omitempty"`

	// ConsumerByteRate limits the bytes per second that the user reads.
	// +optional
	ConsumerByteRate Positive `json:"consumerByteRate,omitempty"`

	// RequestRate limits the user's requests per second. Only the engine Streamline has this quota.
	// +optional
	RequestRate Positive `json:"requestRate,omitempty"`

	// ConnectionRate limits the user's new connections per second. Only the engine Streamline has this quota.
	// +optional
	ConnectionRate Positive `json:"connectionRate,omitempty"`
}

// StreamlineUserStatus is what Kingpost last observed of a user.
type StreamlineUserStatus struct {
	common.Status `json:",inline"`
	Summary       `json:",inline"`

	// Username is the name to log in with.
	// +optional
	Username string `json:"username,omitempty"`

	// Prefix starts the name of each of a tenant's topics, consumer groups and transactional IDs.
	// +optional
	Prefix string `json:"prefix,omitempty"`
	// ACLs lists the first 50 ACLs that the brokers have for a tenant's user, with their full names.
	// +listType=atomic
	// +optional
	ACLs []string `json:"acls,omitempty"`
	// Password describes a generated password that is rotated, or has been revoked.
	// +optional
	Password *PasswordStatus `json:"password,omitempty"`
	// CredentialsSecret names the Secret from which Kingpost reads the user's password or certificate.
	// +optional
	CredentialsSecret string `json:"credentialsSecret,omitempty"`

	// CredentialsSource is Generated if Kingpost writes the credentials Secret, and Referenced if somebody else does.
	// Kingpost does not generate a referenced Secret when that Secret goes missing.
	// +optional
	CredentialsSource CredentialsSource `json:"credentialsSource,omitempty"`

	// ConnectionSecret names the Secret for an application to mount. It holds the address, the credentials and client
	// configuration files.
	// +optional
	ConnectionSecret string `json:"connectionSecret,omitempty"`

	// Inventory lists the objects that this resource manages.
	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}

// CredentialsSource says who writes a user's credentials Secret.
type CredentialsSource string

const (
	// Generated means that Kingpost writes the Secret.
	Generated CredentialsSource = "Generated"
	// Referenced means that somebody else writes the Secret, and Kingpost only reads it.
	Referenced CredentialsSource = "Referenced"
)

// StreamlineUserList is a list of StreamlineUsers.
// +kubebuilder:object:root=true
type StreamlineUserList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []StreamlineUser `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (u *StreamlineUser) CommonStatus() *common.Status { return &u.Status.Status }

// Inventory returns the record of managed objects.
func (u *StreamlineUser) Inventory() *[]common.InventoryEntry { return &u.Status.Inventory }
