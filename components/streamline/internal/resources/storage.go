package resources

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	reasonClaimDiffers = "ClaimDiffers"
	// engineAnnotation on a claim names the engine that wrote it.
	engineAnnotation = "kingpost.io/engine"
)

// storage writes the claims itself, since a StatefulSet's template cannot change. What a claim cannot take is
// reported, and holds back no other change.
func (d *drawing) storage() (err error) {
	asked := d.Spec.Storage
	if d.claim, err = workload.Claim(cmp.Or(asked.Size, "10Gi"), asked.StorageClassName); err != nil {
		return fmt.Errorf("spec.storage: %w", err)
	}
	if len(asked.AccessModes) > 0 {
		d.claim.AccessModes = asked.AccessModes
	}
	for broker := range d.pods {
		if err := d.brokerClaim(broker); err != nil {
			return err
		}
	}
	return nil
}

// ClaimOf returns a broker's claim, or nil. One that is not yet the cluster's may be handed over, and is then taken as it is.
func (s Surroundings) ClaimOf(c *streamlinev1.StreamlineCluster, broker int32) *corev1.PersistentVolumeClaim {
	if claim := s.Claims[broker]; claim != nil {
		return claim
	}
	return lookup.Get[corev1.PersistentVolumeClaim](s.Finder, corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"), c.Namespace, names.Claim(c, broker))
}

// claimAnnotations are frozen, since a StatefulSet's claim template has them. So only Kafka's names its engine.
func (d *drawing) claimAnnotations() map[string]string {
	annotations := workload.KeepAnnotations()
	if engine.IsKafka(d.StreamlineCluster) {
		annotations[engineAnnotation] = streamlinev1.EngineKafka
	}
	return annotations
}

// defaultImage is the one that the cluster keeps while its spec names none.
func (d *drawing) defaultImage() string {
	if engine.IsKafka(d.StreamlineCluster) || d.Spec.Image != "" {
		return d.Status.DefaultImage
	}
	return d.Status.Image
}

func (d *drawing) brokerClaim(broker int32) error {
	asked := d.Spec.Storage
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: d.metadata(names.Claim(d.StreamlineCluster, broker)), Spec: d.claim}
	if claim.Annotations = d.claimAnnotations(); d.Quorum.ClusterID != "" {
		claim.Annotations[ClusterIDAnnotation] = d.Quorum.ClusterID
	}
	claim.Annotations[engineAnnotation] = engine.NameOf(d.StreamlineCluster)
	if image := d.defaultImage(); image != "" {
		claim.Annotations[defaultImageAnnotation] = image
	}
	d.add(claim)
	live := d.ClaimOf(d.StreamlineCluster, broker)
	if live == nil {
		return nil
	}
	if wrote := engineOf(live); wrote != "" && wrote != claim.Annotations[engineAnnotation] {
		return fmt.Errorf("spec.engine: the claim %s has the records of the engine %s; give the cluster another name, or delete the claim",
			live.Name, wrote)
	}
	if err := checkAddress(d.StreamlineCluster, live); err != nil {
		return err
	}

	anew := "to start again with no records, delete the claim and the StatefulSet"
	if engine.IsKafka(d.StreamlineCluster) {
		anew = "a claim cannot change that"
	}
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
		d.fallShort(d.resizing(live))
	case order < 0:
		d.fallShort(conditions.Stalled(reasonClaimDiffers, "spec.storage.size is %s, but the claim %s has %s, and cannot shrink", asked, live.Name, has))
	case live.Status.Phase != corev1.ClaimBound:
		d.fallShort(conditions.Reconciling(streamlinev1.ReasonResizing, "spec.storage.size is %s, and the claim %s can grow only once it is bound", asked, live.Name))
	case className == "" || !d.expands(className):
		d.fallShort(conditions.Stalled(reasonClaimDiffers,
			"spec.storage.size is %s, but the claim %s has %s, and its class %q does not have allowVolumeExpansion", asked, live.Name, has, className))
	default:
		d.fallShort(conditions.Reconciling(streamlinev1.ReasonResizing, "the claim %s is growing to %s", live.Name, asked))
		return true
	}
	return false
}

func (d *drawing) expands(name string) bool {
	class := lookup.Get[storagev1.StorageClass](d.Finder, storagev1.SchemeGroupVersion.WithKind("StorageClass"), "", name)
	return class != nil && ptr.Deref(class.AllowVolumeExpansion, false)
}

// resizing says why a volume is still smaller than its claim.
func (d *drawing) resizing(claim *corev1.PersistentVolumeClaim) conditions.State {
	asked := claim.Spec.Resources.Requests.Storage()
	if claim.Status.Phase != corev1.ClaimBound || claim.Status.Capacity.Storage().Cmp(*asked) >= 0 {
		return conditions.State{}
	}
	state := conditions.Reconciling(streamlinev1.ReasonResizing, "the claim %s is growing to %s", claim.Name, asked)
	for _, c := range claim.Status.Conditions {
		switch c.Type {
		case corev1.PersistentVolumeClaimFileSystemResizePending:
			if !engine.IsKafka(d.StreamlineCluster) { // The controller restarts Kafka's, when that is safe.
				state.Message += "; if its driver cannot grow a mounted file system, delete the pod"
			}
		case corev1.PersistentVolumeClaimControllerResizeError, corev1.PersistentVolumeClaimNodeResizeError:
			return conditions.Stalled(streamlinev1.ReasonResizeFailed, "the claim %s cannot grow to %s: %s", claim.Name, asked, c.Message)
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
	return corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: engine.DataVolume, Annotations: d.claimAnnotations()}, Spec: spec}
}
