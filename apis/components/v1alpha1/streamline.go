package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

func init() { knownTypes = append(knownTypes, &Streamline{}, &StreamlineList{}) }

// Streamline is an internal resource: the Platform writes it and reverts any edit. To change it, edit
// spec.components.streamline in the Platform.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,path=streamlines
// +kubebuilder:validation:XValidation:rule="self.metadata.name == 'default'",message="metadata.name must be 'default'"
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Streamline struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec StreamlineSpec `json:"spec"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status Status `json:"status,omitzero"`
}

// StreamlineSpec is a copy of the component's block in the Platform, together with the Platform's
// shared settings.
type StreamlineSpec struct {
	platformv1.ComponentSettings `json:",inline"`
	platformv1.SharedSettings    `json:",inline"`

	// SharedCluster describes the Kafka cluster that all teams share.
	// +optional
	SharedCluster *platformv1.SharedCluster `json:"sharedCluster,omitempty"`
}

// StreamlineList is a list of Streamlines.
// +kubebuilder:object:root=true
type StreamlineList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Streamline `json:"items"`
}

// Metadata returns the resource's ObjectMeta, for changing it in place.
func (c *Streamline) Metadata() *metav1.ObjectMeta { return &c.ObjectMeta }

// Settings returns the settings that every component has.
func (c *Streamline) Settings() *platformv1.ComponentSettings { return &c.Spec.ComponentSettings }

// Shared returns the settings that are the same for every component.
func (c *Streamline) Shared() *platformv1.SharedSettings { return &c.Spec.SharedSettings }

// ComponentStatus returns the whole status.
func (c *Streamline) ComponentStatus() *Status { return &c.Status }

// CommonStatus returns the part of the status that all kinds share.
func (c *Streamline) CommonStatus() *common.Status { return &c.Status.Status }

// Inventory returns the list of objects that were applied for the component.
func (c *Streamline) Inventory() *[]common.InventoryEntry { return &c.Status.Inventory }
