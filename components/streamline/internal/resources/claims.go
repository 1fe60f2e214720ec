package resources

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/workload"
)

// DataVolume is the name of the volume that a broker's claim provides.
const DataVolume = "data"

// Claims finds the PersistentVolumeClaims of a cluster's brokers.
type Claims struct {
	Cluster *streamlinev1.StreamlineCluster
	// Owned has the claims that the cluster manages already, by broker.
	Owned  map[int32]*corev1.PersistentVolumeClaim
	Finder lookup.Finder
}

// Of returns a broker's claim, or nil. It also finds a claim that the cluster does not manage yet, and may adopt.
func (c Claims) Of(broker int32) *corev1.PersistentVolumeClaim {
	if claim := c.Owned[broker]; claim != nil {
		return claim
	}
	kind := corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim")
	return lookup.Get[corev1.PersistentVolumeClaim](c.Finder, kind, c.Cluster.Namespace, names.Claim(c.Cluster, broker))
}

// Storage is the engine's part of the claims.
type Storage struct {
	// Annotations go on each claim. An empty value is left out.
	Annotations map[string]string
	// TemplateAnnotations go on the StatefulSet's claim template, and so must never change.
	TemplateAnnotations map[string]string
	// Check returns an error for an existing claim that the cluster must not use.
	Check func(*corev1.PersistentVolumeClaim) error
	// ImmutableAdvice ends the message about a field that an existing claim cannot change.
	ImmutableAdvice string
	// ResizeAdvice, if set, ends the message about a file system that has yet to grow.
	ResizeAdvice string
}

// FirstClaim returns only the claim of a cluster's first broker, as a list to apply.
func FirstClaim(in Inputs, storage Storage) ([]client.Object, error) {
	b := &Builder{Inputs: in, role: brokerRole(in.Cluster)}
	err := b.AddClaims(1, storage)
	return b.result.Objects, err
}

func (b *Builder) claimSpec() (corev1.PersistentVolumeClaimSpec, error) {
	asked := b.Cluster.Spec.Storage
	spec, err := workload.ClaimSpec(cmp.Or(asked.Size, "10Gi"), asked.StorageClassName)
	if err != nil {
		return spec, fmt.Errorf("%s: %w", b.role.storageField, err)
	}
	if len(asked.AccessModes) > 0 {
		spec.AccessModes = asked.AccessModes
	}
	return spec, nil
}

// AddClaims adds a claim for each broker. Kingpost writes the claims itself, since a StatefulSet's claim template
// cannot change. What an existing claim cannot take becomes a shortfall, and holds back no other change.
func (b *Builder) AddClaims(brokers int32, storage Storage) error {
	spec, err := b.claimSpec()
	if err != nil {
		return err
	}
	for broker := range brokers {
		claim := &corev1.PersistentVolumeClaim{ObjectMeta: b.Metadata(names.Claim(b.Cluster, broker)), Spec: spec}
		claim.Annotations = workload.KeepAnnotations()
		for key, value := range storage.Annotations {
			if value != "" {
				claim.Annotations[key] = value
			}
		}
		b.Add(claim)
		if live := b.Claims.Of(broker); live != nil {
			if err := storage.Check(live); err != nil {
				return err
			}
			b.keepImmutableFields(claim, live, storage)
			b.keepSizeUnlessGrowing(claim, live, storage)
		}
	}
	return nil
}

func (b *Builder) keepImmutableFields(claim, live *corev1.PersistentVolumeClaim, storage Storage) {
	asked := b.Cluster.Spec.Storage
	if class := ptr.Deref(live.Spec.StorageClassName, ""); ptr.Deref(asked.StorageClassName, class) != class {
		b.AddShortfall(conditions.Stalled(streamlinev1.ReasonClaimDiffers,
			"%s.storageClassName is %q, but the claim %s has %q; %s",
			b.role.storageField, *asked.StorageClassName, live.Name, class, storage.ImmutableAdvice))
	}
	askedModes := slices.Sorted(slices.Values(asked.AccessModes))
	if len(askedModes) > 0 && !slices.Equal(askedModes, slices.Sorted(slices.Values(live.Spec.AccessModes))) {
		b.AddShortfall(conditions.Stalled(streamlinev1.ReasonClaimDiffers,
			"spec.storage.accessModes is %s, but the claim %s has %s; %s",
			asked.AccessModes, live.Name, live.Spec.AccessModes, storage.ImmutableAdvice))
	}
	claim.Spec.AccessModes = live.Spec.AccessModes
	claim.Spec.StorageClassName = nil
	if workload.HasExplicitClass(live) { // Giving the field up would remove it, which the API server refuses.
		claim.Spec.StorageClassName = live.Spec.StorageClassName
	}
}

func (b *Builder) keepSizeUnlessGrowing(claim, live *corev1.PersistentVolumeClaim, storage Storage) {
	asked, has := claim.Spec.Resources.Requests.Storage(), live.Spec.Resources.Requests.Storage()
	class := ptr.Deref(live.Spec.StorageClassName, "")
	switch order := asked.Cmp(*has); {
	case b.Cluster.Spec.Storage.Size == "" || order == 0:
		b.AddShortfall(resizeState(live, storage))
	case order < 0:
		b.AddShortfall(conditions.Stalled(streamlinev1.ReasonClaimDiffers,
			"%s.size is %s, but the claim %s has %s, and cannot shrink", b.role.storageField, asked, live.Name, has))
	case live.Status.Phase != corev1.ClaimBound:
		b.AddShortfall(conditions.Reconciling(streamlinev1.ReasonResizing,
			"%s.size is %s, and the claim %s can grow only once it is bound", b.role.storageField, asked, live.Name))
	case class == "" || !b.allowsExpansion(class):
		b.AddShortfall(conditions.Stalled(streamlinev1.ReasonClaimDiffers,
			"%s.size is %s, but the claim %s has %s, and its class %q does not have allowVolumeExpansion",
			b.role.storageField, asked, live.Name, has, class))
	default:
		b.AddShortfall(
			conditions.Reconciling(streamlinev1.ReasonResizing, "the claim %s is growing to %s", live.Name, asked))
		return
	}
	claim.Spec.Resources = corev1.VolumeResourceRequirements{Requests: live.Spec.Resources.Requests}
}

func (b *Builder) allowsExpansion(className string) bool {
	kind := storagev1.SchemeGroupVersion.WithKind("StorageClass")
	class := lookup.Get[storagev1.StorageClass](b.Finder, kind, "", className)
	return class != nil && ptr.Deref(class.AllowVolumeExpansion, false)
}

// resizeState is ready unless a volume is still smaller than its claim asks.
func resizeState(claim *corev1.PersistentVolumeClaim, storage Storage) conditions.State {
	asked := claim.Spec.Resources.Requests.Storage()
	if claim.Status.Phase != corev1.ClaimBound || claim.Status.Capacity.Storage().Cmp(*asked) >= 0 {
		return conditions.State{}
	}
	state := conditions.Reconciling(streamlinev1.ReasonResizing, "the claim %s is growing to %s", claim.Name, asked)
	for _, c := range claim.Status.Conditions {
		switch c.Type {
		case corev1.PersistentVolumeClaimFileSystemResizePending:
			if storage.ResizeAdvice != "" {
				state.Message += "; " + storage.ResizeAdvice
			}
		case corev1.PersistentVolumeClaimControllerResizeError, corev1.PersistentVolumeClaimNodeResizeError:
			return conditions.Stalled(streamlinev1.ReasonResizeFailed,
				"the claim %s cannot grow to %s: %s", claim.Name, asked, c.Message)
		}
	}
	return state
}

// claimTemplate returns the StatefulSet's claim template, which stays as it was first written. With a template, a pod
// that someone adds by scaling the StatefulSet gets a volume of its own.
func (b *Builder) claimTemplate(storage Storage) (corev1.PersistentVolumeClaim, error) {
	spec, err := b.claimSpec()
	if b.StatefulSet != nil && len(b.StatefulSet.Spec.VolumeClaimTemplates) == 1 {
		live := b.StatefulSet.Spec.VolumeClaimTemplates[0].Spec
		spec = corev1.PersistentVolumeClaimSpec{
			AccessModes: live.AccessModes, StorageClassName: live.StorageClassName, Resources: live.Resources,
		}
	}
	metadata := metav1.ObjectMeta{Name: DataVolume, Annotations: workload.KeepAnnotations()}
	maps.Copy(metadata.Annotations, storage.TemplateAnnotations)
	return corev1.PersistentVolumeClaim{ObjectMeta: metadata, Spec: spec}, err
}
