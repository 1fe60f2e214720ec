package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Tenants lets other namespaces have topics and users on a cluster. Each such namespace is a tenant, and all its
// topics, users, consumer groups and transactional IDs have names that start with "<namespace>.".
type Tenants struct {
	// NamespaceSelector admits the namespaces whose labels it matches. An empty selector admits every namespace. A
	// namespace that no longer matches loses its logins and keeps its topics.
	NamespaceSelector metav1.LabelSelector `json:"namespaceSelector"`
	// Limits apply to each tenant.
	// +optional
	Limits TenantLimits `json:"limits,omitzero"`
	// Assignments give a tenant a prefix that is already in use, with all the records under that prefix. The
	// condition PrefixInUse lists the tenants that wait for an assignment.
	// +kubebuilder:validation:MaxItems=1000
	// +listType=map
	// +listMapKey=namespace
	// +optional
	Assignments []PrefixAssignment `json:"assignments,omitempty"`
}

// TenantLimits bound what one tenant may have. A lower limit takes nothing away from a tenant that has more already.
type TenantLimits struct {
	// Topics is the highest number of topics, including the topics that were kept without a resource. Default: 50.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Topics *int32 `json:"topics,omitempty"`
	// Partitions is the highest number of partitions in all those topics together. Default: 500.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Partitions *int32 `json:"partitions,omitempty"`
	// Users is the highest number of users. Default: 20.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Users *int32 `json:"users,omitempty"`
}

// PrefixAssignment gives the prefix "<namespace>." to one namespace.
type PrefixAssignment struct {
	// Namespace is the namespace's name.
	Namespace Namespace `json:"namespace"`
	// UID is the namespace's metadata.uid, so that the assignment does not pass to a later namespace of the same name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	UID string `json:"uid"`
}

// Grant lets the users of another namespace use a topic.
type Grant struct {
	// Namespace is the tenant whose users may use the topic. Each of those users also needs an ACL that names the topic
	// and this resource's namespace.
	Namespace Namespace `json:"namespace"`
	// Operations lists what those users may do: Read, Write, Describe, DescribeConfigs, Delete, or All for each of
	// these. Read, Write and Delete include Describe.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=6
	// +kubebuilder:validation:items:Enum=Read;Write;Describe;DescribeConfigs;Delete;All
	// +listType=set
	Operations []string `json:"operations"`
}

// TenantState says whether a tenant can use its cluster.
type TenantState string

const (
	// TenantAdmitted means that the namespace has its prefix.
	TenantAdmitted TenantState = "Admitted"
	// TenantPrefixInUse means that the namespace waits for an entry in spec.tenants.assignments.
	TenantPrefixInUse TenantState = "PrefixInUse"
	// TenantWithdrawn means that the namespace is gone or no longer selected, and that its prefix is kept for it.
	TenantWithdrawn TenantState = "Withdrawn"
)

// TenantStatus describes a namespace that has, had or asks for a prefix.
type TenantStatus struct {
	// Namespace is the namespace's name.
	Namespace string `json:"namespace"`
	// UID is the namespace's metadata.uid.
	UID string `json:"uid"`
	// State is Admitted, PrefixInUse or Withdrawn.
	State TenantState `json:"state"`
}
