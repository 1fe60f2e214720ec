package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// Shelf keeps a value in a ConfigMap of the same name.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=shelves,categories=kingpost
type Shelf struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ShelfSpec `json:"spec"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status ShelfStatus `json:"status,omitzero"`
}

// ShelfSpec says what to keep.
type ShelfSpec struct {
	Value string `json:"value"`
}

// ShelfStatus is the common status, with an inventory.
type ShelfStatus struct {
	common.Status `json:",inline"`

	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}

// ShelfList is a list of Shelves.
// +kubebuilder:object:root=true
type ShelfList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Shelf `json:"items"`
}

// CommonStatus returns the part of the status that all kinds share.
func (s *Shelf) CommonStatus() *common.Status { return &s.Status.Status }

// Inventory returns the record of managed objects.
func (s *Shelf) Inventory() *[]common.InventoryEntry { return &s.Status.Inventory }
