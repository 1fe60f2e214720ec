package resources

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/workload"
)

// modelVolume is the volume on which a pod keeps its models. It is zero for a pod that needs no such volume.
type modelVolume struct {
	corev1.VolumeSource
	// shared means that pods on several nodes can mount the volume at the same time.
	shared bool
	// onePod means that no two pods can mount the volume at the same time, even on one node.
	onePod bool
}

// ClaimName returns the name of the router's own claim for models, which outlives its pods.
func ClaimName(r *routerv1.SemanticRouter) string { return r.Name + "-models" }

// DeletesClaim reports whether the spec asks for the router's own claim to be deleted with the SemanticRouter.
func DeletesClaim(r *routerv1.SemanticRouter) bool { return r.Spec.Persistence.WhenDeleted == "Delete" }

func claimVolume(claimName string, mode corev1.PersistentVolumeAccessMode) modelVolume {
	source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claimName, ReadOnly: mode == corev1.ReadOnlyMany}
	return modelVolume{
		VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source},
		shared:       mode == corev1.ReadWriteMany || mode == corev1.ReadOnlyMany,
		onePod:       mode == corev1.ReadWriteOncePod,
	}
}

// needsVolume reports whether the router keeps files in the folder for models, or its spec asks for a volume anyway.
// A router without a volume can run on any node.
func (b *builder) needsVolume() bool {
	spec := b.Spec.Persistence
	spec.Models = nil                   // A pin does not make the router load a model.
	if !ptr.Deref(spec.Enabled, true) { // With persistence off, neither of these two fields asks for a volume.
		spec.Enabled = nil
		spec.WhenDeleted = ""
	}
	specAsksForVolume := !equality.Semantic.DeepEqual(spec, routerv1.Persistence{})
	return b.routerConfig.LoadsModels || b.specNamesPathIn(modelFolder) || specAsksForVolume
}

// addStorage chooses the volume for models. A single pod, or several pods that can share a claim, get the router's own
// claim. Several pods that cannot share one each get an ephemeral claim.
func (b *builder) addStorage() error {
	spec := b.Spec.Persistence
	claimSpec, err := workload.ClaimSpec(cmp.Or(spec.Size, "20Gi"), spec.StorageClassName)
	if err != nil {
		return fmt.Errorf("spec.persistence: %w", err)
	}
	mode := cmp.Or(spec.AccessMode, corev1.ReadWriteOnce)
	claimSpec.AccessModes = []corev1.PersistentVolumeAccessMode{mode}
	size := claimSpec.Resources.Requests.Storage()
	ownClaim := claimVolume(ClaimName(b.SemanticRouter), mode)

	switch {
	case !b.needsVolume():
	case !ptr.Deref(spec.Enabled, true):
		b.models.EmptyDir = &corev1.EmptyDirVolumeSource{SizeLimit: size}
	case spec.ExistingClaim != "":
		b.models, err = b.existingClaimVolume(size)
		if err != nil {
			return err
		}
	case b.scale.Max > 1 && !ownClaim.shared:
		b.models.Ephemeral = &corev1.EphemeralVolumeSource{VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{
			ObjectMeta: metav1.ObjectMeta{Annotations: spec.Annotations},
			Spec:       claimSpec,
		}}
	case b.scale.Max == 0: // A stopped router names its claim, but no volume is provisioned for it.
		b.models = ownClaim
	default:
		b.models = ownClaim
		return b.addClaim(claimSpec)
	}
	return b.updateUnusedClaim(claimSpec)
}

// updateUnusedClaim handles a live claim that no pod needs now. The claim stays as it is, and is applied again only
// to make it follow spec.persistence.whenDeleted.
func (b *builder) updateUnusedClaim(claimSpec corev1.PersistentVolumeClaimSpec) error {
	if b.Claim == nil || b.claimFollowsWhenDeleted() {
		return nil
	}
	claimSpec.AccessModes = b.Claim.Spec.AccessModes
	claimSpec.Resources = b.Claim.Spec.Resources
	claimSpec.StorageClassName = b.Claim.Spec.StorageClassName
	return b.addClaim(claimSpec)
}

// claimFollowsWhenDeleted reports whether the live claim has the owner, or the annotations, that
// spec.persistence.whenDeleted calls for.
func (b *builder) claimFollowsWhenDeleted() bool {
	owned := metav1.IsControlledBy(b.Claim, b.SemanticRouter)
	if DeletesClaim(b.SemanticRouter) {
		return owned
	}
	keepAnnotations := labels.SelectorFromValidatedSet(workload.KeepAnnotations())
	return !owned && keepAnnotations.Matches(labels.Set(b.Claim.Annotations))
}

// addClaim adds the router's own claim to the plan.
func (b *builder) addClaim(claimSpec corev1.PersistentVolumeClaimSpec) error {
	if live := b.Claim; live != nil {
		if err := checkImmutableFields(live, claimSpec); err != nil {
			return err
		}
		claimSpec.AccessModes = live.Spec.AccessModes
		// If Kingpost set the class before, leaving it out would remove it, which the API server refuses.
		if workload.HasExplicitClass(live) {
			claimSpec.StorageClassName = live.Spec.StorageClassName
		}
	}

	claim := &corev1.PersistentVolumeClaim{ObjectMeta: b.objectMeta(ClaimName(b.SemanticRouter)), Spec: claimSpec}
	claim.Annotations = map[string]string{}
	maps.Copy(claim.Annotations, b.Spec.Persistence.Annotations)
	if DeletesClaim(b.SemanticRouter) {
		owner := metav1.NewControllerRef(b.SemanticRouter, routerv1.GroupVersion.WithKind("SemanticRouter"))
		claim.OwnerReferences = []metav1.OwnerReference{*owner}
	} else {
		maps.Copy(claim.Annotations, workload.KeepAnnotations())
		// Argo CD before 3.0 treats an ownerless object with this label as a part of the application of that name.
		delete(claim.Labels, "app.kubernetes.io/instance")
	}
	b.add(claim)
	return nil
}

// checkImmutableFields refuses a storage class or an access mode that the live claim does not have.
func checkImmutableFields(live *corev1.PersistentVolumeClaim, wanted corev1.PersistentVolumeClaimSpec) error {
	const remedy = "a claim cannot change that, so delete the claim and the pod, and Kingpost creates a new claim"
	liveClass := ptr.Deref(live.Spec.StorageClassName, "")
	if wanted.StorageClassName != nil && *wanted.StorageClassName != liveClass {
		return fmt.Errorf("spec.persistence.storageClassName: claim %s has the class %q; %s", live.Name, liveClass, remedy)
	}
	if !slices.Contains(live.Spec.AccessModes, wanted.AccessModes[0]) {
		return fmt.Errorf("spec.persistence.accessMode: claim %s is %s; %s", live.Name, live.Spec.AccessModes, remedy)
	}
	return nil
}

// existingClaimVolume returns the volume for spec.persistence.existingClaim, if that claim meets the rest of the spec.
func (b *builder) existingClaimVolume(size *resource.Quantity) (modelVolume, error) {
	spec := b.Spec.Persistence
	claim := find[corev1.PersistentVolumeClaim](b, "PersistentVolumeClaim", spec.ExistingClaim)
	if claim == nil {
		return modelVolume{}, fmt.Errorf("spec.persistence.existingClaim: there is no claim %s", spec.ExistingClaim)
	}
	mode := cmp.Or(spec.AccessMode, bestAccessMode(claim))
	volume := claimVolume(claim.Name, mode)
	requested := claim.Spec.Resources.Requests.Storage()
	isTooSmall := requested.Cmp(*size) < 0 && claim.Status.Capacity.Storage().Cmp(*size) < 0

	var err error
	switch {
	case !slices.Contains(claim.Spec.AccessModes, mode):
		err = fmt.Errorf("spec.persistence.accessMode: claim %s is %s", claim.Name, claim.Spec.AccessModes)
	case spec.Size != "" && isTooSmall:
		err = fmt.Errorf("spec.persistence.size: claim %s has %s, and Kingpost does not grow an existingClaim",
			claim.Name, requested)
	case b.scale.Max > 1 && !volume.shared:
		err = fmt.Errorf("spec.persistence.existingClaim: claim %s is %s, so it cannot serve %d pods",
			claim.Name, mode, b.scale.Max)
	case spec.Revision > 0 && mode == corev1.ReadOnlyMany:
		err = fmt.Errorf("spec.persistence.revision: claim %s can only be read", claim.Name)
	}
	return volume, err
}

// bestAccessMode returns the claim's access mode that suits a router best.
func bestAccessMode(claim *corev1.PersistentVolumeClaim) corev1.PersistentVolumeAccessMode {
	for _, mode := range []corev1.PersistentVolumeAccessMode{
		corev1.ReadWriteMany, corev1.ReadWriteOnce, corev1.ReadWriteOncePod, corev1.ReadOnlyMany,
	} {
		if slices.Contains(claim.Spec.AccessModes, mode) {
			return mode
		}
	}
	return ""
}
