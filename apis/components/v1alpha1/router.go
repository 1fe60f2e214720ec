package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

func init() { knownTypes = append(knownTypes, &Router{}, &RouterList{}) }

// Router is an internal resource: the Platform writes it and reverts any edit. To change it, edit
// spec.components.router in the Platform.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,path=routers
// +kubebuilder:validation:XValidation:rule="self.metadata.name == 'default'",message="metadata.name must be 'default'"
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Router struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec RouterSpec `json:"spec"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status Status `json:"status,omitzero"`
}

// RouterSpec is a copy of the component's block in the Platform, together with the Platform's
// shared settings.
type RouterSpec struct {
	platformv1.ComponentSettings `json:",inline"`
	platformv1.SharedSettings    `json:",inline"`

	// SharedRouter describes the router that all teams share.
	// +optional
	SharedRouter *platformv1.SharedRouter `json:"sharedRouter,omitempty"`
}

// RouterList is a list of Routers.
// +kubebuilder:object:root=true
type RouterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Router `json:"items"`
}

// Metadata returns the resource's ObjectMeta, for changing it in place.
func (c *Router) Metadata() *metav1.ObjectMeta { return &c.ObjectMeta }

// Settings returns the settings that every component has.
func (c *Router) Settings() *platformv1.ComponentSettings { return &c.Spec.ComponentSettings }

// Shared returns the settings that are the same for every component.
func (c *Router) Shared() *platformv1.SharedSettings { return &c.Spec.SharedSettings }

// ComponentStatus returns the whole status.
func (c *Router) ComponentStatus() *Status { return &c.Status }

// CommonStatus returns the part of the status that all kinds share.
func (c *Router) CommonStatus() *common.Status { return &c.Status.Status }

// Inventory returns the list of objects that were applied for the component.
func (c *Router) Inventory() *[]common.InventoryEntry { return &c.Status.Inventory }
