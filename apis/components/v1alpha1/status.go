package v1alpha1

import (
	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// Status is the status of every internal kind, and is all that the Platform knows about a component.
type Status struct {
	common.Status `json:",inline"`

	// ObservedImage is the Kingpost image that the manager was installing when it wrote this status.
	// +optional
	ObservedImage string `json:"observedImage,omitempty"`

	// ControllerGeneration is the generation whose settings every pod of the controller has. It is zero while the
	// controller has not rolled out.
	// +optional
	ControllerGeneration int64 `json:"controllerGeneration,omitempty"`

	// Phase sums up the component's conditions as Installing, Ready, Updating, Failed or Terminating.
	// +optional
	Phase platformv1.Phase `json:"phase,omitempty"`

	platformv1.Installation `json:",inline"`

	// Shared says where the component's shared service is. It is present once that service's resource exists.
	// +optional
	Shared *platformv1.SharedService `json:"shared,omitempty"`

	// Inventory lists the objects that the manager has applied for the component. The manager uses the list to
	// delete objects that the component no longer needs.
	// +listType=atomic
	// +optional
	Inventory []common.InventoryEntry `json:"inventory,omitempty"`
}
