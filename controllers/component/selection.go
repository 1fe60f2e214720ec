package component

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
)

// objectsToApply selects and orders the objects of a Managed component. The monitoring objects come last, so that a
// failure to create one of them holds no other object back.
func objectsToApply(internal component.Resource, rendered objects, extension []client.Object) []client.Object {
	owners := platformAsOwner(internal)
	monitoringState := internal.Shared().Monitoring.ManagementState
	needsBudget := mayRunSeveralPods(findDeployment(rendered))

	var required, monitoring []client.Object
	for _, obj := range rendered {
		obj.SetOwnerReferences(owners)
		if obj.GetKind() == "PodDisruptionBudget" && !needsBudget {
			continue
		}
		switch {
		case !isMonitoringObject(obj):
			required = append(required, obj)
		case monitoringState == platformv1.Unmanaged:
			monitoring = append(monitoring, apply.LeaveAsIs(obj))
		case monitoringState != platformv1.Removed:
			monitoring = append(monitoring, obj)
		}
	}
	for _, obj := range extension {
		obj.SetOwnerReferences(owners)
	}
	return slices.Concat(required, extension, monitoring)
}

// platformAsOwner returns a reference to the Platform that controls an internal resource, if any. With the Platform as
// a second owner of each object, deleting the internal resource by hand does not take the controller down.
func platformAsOwner(internal component.Resource) []metav1.OwnerReference {
	platform := metav1.GetControllerOf(internal)
	if platform == nil {
		return nil
	}
	return []metav1.OwnerReference{{
		APIVersion: platform.APIVersion,
		Kind:       platform.Kind,
		Name:       platform.Name,
		UID:        platform.UID,
	}}
}

// mayRunSeveralPods is also true if a patch has removed spec.replicas, because an autoscaler may then add pods.
func mayRunSeveralPods(deployment *unstructured.Unstructured) bool {
	replicas, found, _ := unstructured.NestedInt64(deployment.Object, "spec", "replicas")
	return !found || replicas > 1
}

// essentialObjects selects the objects by which an Unmanaged component's health is judged: those without which it
// cannot work. A Service is left out if the inventory shows that a patch had deleted it.
func essentialObjects(rendered objects, inventory []common.InventoryEntry) []client.Object {
	isService := func(entry common.InventoryEntry) bool { return entry.Kind == "Service" }
	expectService := len(inventory) == 0 || slices.ContainsFunc(inventory, isService)

	var essential []client.Object
	for _, obj := range rendered {
		kind := obj.GetKind()
		if kind == "CustomResourceDefinition" || kind == "Deployment" || kind == "Service" && expectService {
			essential = append(essential, obj)
		}
	}
	return essential
}
