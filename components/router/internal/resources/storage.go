package resources

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/workload"
)

// storage is where a pod keeps its models. It is zero for a pod that needs no such place.
type storage struct {
	corev1.VolumeSource
	// shared means that pods on several nodes can mount it at once.
	shared bool
}

// ClaimName returns the name of the claim that outlasts a router's pods.
func ClaimName(r *routerv1.SemanticRouter) string { return r.Name + "-models" }

func onClaim(name string, mode corev1.PersistentVolumeAccessMode) storage {
	source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name, ReadOnly: mode == corev1.ReadOnlyMany}
	return storage{corev1.VolumeSource{PersistentVolumeClaim: source}, mode == corev1.ReadWriteMany || mode == corev1.ReadOnlyMany}
}

// DeletesClaim reports whether a router asks for its lasting claim to be deleted with it.
func DeletesClaim(r *routerv1.SemanticRouter) bool { return r.Spec.Persistence.WhenDeleted == "Delete" }

// needsVolume reports whether the router keeps files in the folder for models, or its spec asks for a volume anyway.
// A router without one changes by a rolling update, and can run on any node.
func (d *drawing) needsVolume() bool {
	asked := d.Spec.Persistence
	if !ptr.Deref(asked.Enabled, true) { // Neither of these then describes a volume of the pod.
		asked.Enabled, asked.WhenDeleted = nil, ""
	}
	return d.router.LoadsModels || d.namesPathIn(modelFolder) || !equality.Semantic.DeepEqual(asked, routerv1.Persistence{})
}

// storage gives the lasting claim to a lone pod, or to pods that can share it. Others each get a claim of their own.
func (d *drawing) storage() error {
	asked := d.Spec.Persistence
	spec, err := workload.Claim(cmp.Or(asked.Size, "20Gi"), asked.StorageClassName)
	if err != nil {
		return fmt.Errorf("spec.persistence: %w", err)
	}
	mode := cmp.Or(asked.AccessMode, corev1.ReadWriteOnce)
	spec.AccessModes = []corev1.PersistentVolumeAccessMode{mode}
	switch lasting := onClaim(ClaimName(d.SemanticRouter), mode); {
	case !d.needsVolume():
	case !ptr.Deref(asked.Enabled, true):
		d.models.EmptyDir = &corev1.EmptyDirVolumeSource{SizeLimit: spec.Resources.Requests.Storage()}
	case asked.ExistingClaim != "":
		if err := d.existingClaim(spec.Resources.Requests.Storage()); err != nil {
			return err
		}
	case d.scale.Most > 1 && !lasting.shared:
		template := &corev1.PersistentVolumeClaimTemplate{ObjectMeta: metav1.ObjectMeta{Annotations: asked.Annotations}, Spec: spec}
		d.models.Ephemeral = &corev1.EphemeralVolumeSource{VolumeClaimTemplate: template}
	case d.scale.Most == 0: // Stopping a router is no reason to provision a volume.
		d.models = lasting
	default:
		d.models = lasting
		return d.claim(spec)
	}
	// A claim that the spec no longer describes stays as it is, but for what becomes of it.
	if d.Claim != nil && !d.claimEndsAsAsked() {
		spec.AccessModes, spec.Resources, spec.StorageClassName = d.Claim.Spec.AccessModes, d.Claim.Spec.Resources, d.Claim.Spec.StorageClassName
		return d.claim(spec)
	}
	return nil
}

// claimEndsAsAsked reports whether the lasting claim has the owner, or the annotations, that whenDeleted calls for.
func (d *drawing) claimEndsAsAsked() bool {
	owned := metav1.IsControlledBy(d.Claim, d.SemanticRouter)
	if DeletesClaim(d.SemanticRouter) {
		return owned
	}
	return !owned && labels.SelectorFromValidatedSet(workload.KeepAnnotations()).Matches(labels.Set(d.Claim.Annotations))
}

func (d *drawing) claim(spec corev1.PersistentVolumeClaimSpec) error {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: d.metadata(ClaimName(d.SemanticRouter)), Spec: spec}
	if live := d.Claim; live != nil {
		const anew = "a claim cannot change that, so delete it and the pod, and it is made anew"
		switch class := ptr.Deref(live.Spec.StorageClassName, ""); {
		case ptr.Deref(spec.StorageClassName, class) != class:
			return fmt.Errorf("spec.persistence.storageClassName: claim %s has the class %q; %s", live.Name, class, anew)
		case !slices.Contains(live.Spec.AccessModes, spec.AccessModes[0]):
			return fmt.Errorf("spec.persistence.accessMode: claim %s is %s; %s", live.Name, live.Spec.AccessModes, anew)
		}
		claim.Spec.AccessModes = live.Spec.AccessModes
		if workload.OwnsClass(live) { // Giving the field up would remove it, which is refused.
			claim.Spec.StorageClassName = live.Spec.StorageClassName
		}
	}
	claim.Annotations = map[string]string{}
	maps.Copy(claim.Annotations, d.Spec.Persistence.Annotations)
	if DeletesClaim(d.SemanticRouter) {
		claim.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(d.SemanticRouter, routerv1.GroupVersion.WithKind("SemanticRouter"))}
	} else {
		maps.Copy(claim.Annotations, workload.KeepAnnotations())
		// Argo CD before 3.0 takes an ownerless object with this label for a part of the application of that name.
		delete(claim.Labels, "app.kubernetes.io/instance")
	}
	d.add(claim)
	return nil
}

func (d *drawing) existingClaim(size *resource.Quantity) error {
	asked := d.Spec.Persistence
	claim := find[corev1.PersistentVolumeClaim](d, "PersistentVolumeClaim", asked.ExistingClaim)
	if claim == nil {
		return fmt.Errorf("spec.persistence.existingClaim: there is no claim %s", asked.ExistingClaim)
	}
	offered, mode := claim.Spec.AccessModes, asked.AccessMode
	for _, best := range []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany, corev1.ReadWriteOnce, corev1.ReadWriteOncePod, corev1.ReadOnlyMany} {
		if mode == "" && slices.Contains(offered, best) {
			mode = best
		}
	}
	d.models = onClaim(claim.Name, mode)
	switch has := claim.Spec.Resources.Requests.Storage(); {
	case !slices.Contains(offered, mode):
		return fmt.Errorf("spec.persistence.accessMode: claim %s is %s", claim.Name, offered)
	case asked.Size != "" && has.Cmp(*size) < 0 && claim.Status.Capacity.Storage().Cmp(*size) < 0:
		return fmt.Errorf("spec.persistence.size: claim %s has %s, and is not Kingpost's to grow", claim.Name, has)
	case d.scale.Most > 1 && !d.models.shared:
		return fmt.Errorf("spec.persistence.existingClaim: claim %s is %s, so it cannot serve %d pods", claim.Name, mode, d.scale.Most)
	case asked.Revision > 0 && mode == corev1.ReadOnlyMany:
		return fmt.Errorf("spec.persistence.revision: claim %s can only be read", claim.Name)
	}
	return nil
}

// podsAnnotation on a Deployment is the hash of its pod template as it was drawn, before any defaults.
const podsAnnotation = "kingpost.io/pods"

// strategy stops a pod before its successor starts only where both would need one claim that they cannot share.
func (d *drawing) strategy(pods string) appsv1.DeploymentStrategy {
	if d.models.PersistentVolumeClaim != nil && !d.models.shared && !d.movingToClaim(pods) {
		return appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	}
	return appsv1.DeploymentStrategy{
		Type:          appsv1.RollingUpdateDeploymentStrategyType,
		RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromString("25%"))},
	}
}

// movingToClaim reports whether a pod on the lasting claim may start beside the pods that run, because none of them
// has it. Scaling down to one pod is then no outage. Another kind of pod before that rollout ends could be a second.
func (d *drawing) movingToClaim(pods string) bool {
	live := d.Deployment
	if live == nil {
		return false
	}
	volumes := live.Spec.Template.Spec.Volumes
	allNew := live.Status.ObservedGeneration == live.Generation && live.Status.UpdatedReplicas == live.Status.Replicas
	if !slices.ContainsFunc(volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil }) {
		return allNew
	}
	return !allNew && live.Annotations[podsAnnotation] == pods && live.Spec.Strategy.Type == appsv1.RollingUpdateDeploymentStrategyType
}
