package blueprint

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/refer"
	"kingpost.io/kingpost/pkg/workload"
)

const reasonClaimDiffers = "ClaimDiffers"

// storage writes the claim itself, since a StatefulSet's template cannot change. What the claim cannot take is
// reported, and holds back no other change.
func (d *drawing) storage() (err error) {
	asked := d.Spec.Storage
	if d.claim, err = workload.Claim(cmp.Or(asked.Size, "10Gi"), asked.StorageClassName); err != nil {
		return fmt.Errorf("spec.storage: %w", err)
	}
	if len(asked.AccessModes) > 0 {
		d.claim.AccessModes = asked.AccessModes
	}
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: d.metadata(names.Claim(d.StreamlineCluster)), Spec: d.claim}
	claim.Annotations = workload.KeepAnnotations()
	d.add(claim)
	live := d.Claim
	if live == nil { // One that is handed over has to be taken as it is.
		live = refer.Get[corev1.PersistentVolumeClaim](d.Finder, corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"), d.Namespace, claim.Name)
	}
	if live == nil {
		return nil
	}

	const anew = "to start again with no records, delete the claim and the StatefulSet"
	if class := ptr.Deref(live.Spec.StorageClassName, ""); ptr.Deref(asked.StorageClassName, class) != class {
		d.fallShort(conditions.Stalled(reasonClaimDiffers, "spec.storage.storageClassName is %q, but the claim %s has %q; %s", *asked.StorageClassName, live.Name, class, anew))
	}
	if len(asked.AccessModes) > 0 && !slices.Equal(slices.Sorted(slices.Values(asked.AccessModes)), slices.Sorted(slices.Values(live.Spec.AccessModes))) {
		d.fallShort(conditions.Stalled(reasonClaimDiffers, "spec.storage.accessModes is %s, but the claim %s has %s; %s", asked.AccessModes, live.Name, live.Spec.AccessModes, anew))
	}
	if claim.Spec.AccessModes, claim.Spec.StorageClassName = live.Spec.AccessModes, nil; workload.OwnsClass(live) {
		claim.Spec.StorageClassName = live.Spec.StorageClassName // Giving the field up would remove it, which is refused.
	}
	if !d.grows(live) {
		claim.Spec.Resources = corev1.VolumeResourceRequirements{Requests: live.Spec.Resources.Requests}
	}
	return nil
}

// grows reports whether to ask for a larger volume.
func (d *drawing) grows(live *corev1.PersistentVolumeClaim) bool {
	asked, has, className := d.claim.Resources.Requests.Storage(), live.Spec.Resources.Requests.Storage(), ptr.Deref(live.Spec.StorageClassName, "")
	switch order := asked.Cmp(*has); {
	case d.Spec.Storage.Size == "" || order == 0:
		d.fallShort(resizing(live))
	case order < 0:
		d.fallShort(conditions.Stalled(reasonClaimDiffers, "spec.storage.size is %s, but the claim %s has %s, and cannot shrink", asked, live.Name, has))
	case live.Status.Phase != corev1.ClaimBound:
		d.fallShort(conditions.Reconciling("Resizing", "spec.storage.size is %s, and the claim %s can grow only once it is bound", asked, live.Name))
	case className == "" || !d.expands(className):
		d.fallShort(conditions.Stalled(reasonClaimDiffers,
			"spec.storage.size is %s, but the claim %s has %s, and its class %q does not have allowVolumeExpansion", asked, live.Name, has, className))
	default:
		d.fallShort(conditions.Reconciling("Resizing", "the claim %s is growing to %s", live.Name, asked))
		return true
	}
	return false
}

func (d *drawing) expands(name string) bool {
	class := refer.Get[storagev1.StorageClass](d.Finder, storagev1.SchemeGroupVersion.WithKind("StorageClass"), "", name)
	return class != nil && ptr.Deref(class.AllowVolumeExpansion, false)
}

// resizing says why a volume is still smaller than its claim.
func resizing(claim *corev1.PersistentVolumeClaim) conditions.State {
	asked := claim.Spec.Resources.Requests.Storage()
	if claim.Status.Phase != corev1.ClaimBound || claim.Status.Capacity.Storage().Cmp(*asked) >= 0 {
		return conditions.State{}
	}
	state := conditions.Reconciling("Resizing", "the claim %s is growing to %s", claim.Name, asked)
	for _, c := range claim.Status.Conditions {
		switch c.Type {
		case corev1.PersistentVolumeClaimFileSystemResizePending:
			state.Message += "; if its driver cannot grow a mounted file system, delete the pod"
		case corev1.PersistentVolumeClaimControllerResizeError, corev1.PersistentVolumeClaimNodeResizeError:
			return conditions.Stalled("ResizeFailed", "the claim %s cannot grow to %s: %s", claim.Name, asked, c.Message)
		}
	}
	return state
}

// claimTemplate stays as it was first written. It keeps a pod that someone else scales in off the broker's volume.
func (d *drawing) claimTemplate() corev1.PersistentVolumeClaim {
	spec := d.claim
	if d.Set != nil && len(d.Set.Spec.VolumeClaimTemplates) == 1 {
		live := d.Set.Spec.VolumeClaimTemplates[0].Spec
		spec = corev1.PersistentVolumeClaimSpec{AccessModes: live.AccessModes, StorageClassName: live.StorageClassName, Resources: live.Resources}
	}
	return corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: engine.DataVolume, Annotations: workload.KeepAnnotations()}, Spec: spec}
}
