package router

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/workload"
)

// modelVolume returns where a pod keeps its models, and the claim to create for that, if any.
//
// The router downloads with no lock, and a ReadWriteOnce volume attaches to one node. So only a lone pod gets a lasting
// claim; where several may run, each gets a claim that goes with the pod.
func modelVolume(r *routerv1.SemanticRouter, scale scale) (corev1.VolumeSource, *corev1.PersistentVolumeClaim, error) {
	asked := r.Spec.Persistence
	spec, err := workload.Claim(cmp.Or(asked.Size, "20Gi"), asked.StorageClassName)
	switch {
	case err != nil:
		return corev1.VolumeSource{}, nil, fmt.Errorf("spec.persistence: %w", err)
	case !ptr.Deref(asked.Enabled, true):
		return corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{SizeLimit: spec.Resources.Requests.Storage()}}, nil, nil
	case scale.most > 1:
		template := &corev1.PersistentVolumeClaimTemplate{Spec: spec}
		return corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: template}}, nil, nil
	}
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: metadata(r, r.Name+"-models"), Spec: spec}
	source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}}
	if scale.most == 0 {
		return source, nil, nil // Stopping a router is no reason to provision a volume. One that exists stays.
	}
	claim.Annotations = workload.KeepAnnotations()
	// Argo CD before 3.0 takes an ownerless object with this label for a part of the application of that name.
	delete(claim.Labels, "app.kubernetes.io/instance")
	return source, claim, nil
}

// movingToClaim reports whether a pod on the lasting claim may start beside the pods that run, because none of them
// has it. Scaling down to one pod is then no outage. A further change before that rollout ends could bring a second writer.
func movingToClaim(r *routerv1.SemanticRouter, live *appsv1.Deployment) bool {
	if live == nil {
		return false
	}
	onClaim := slices.ContainsFunc(live.Spec.Template.Spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil })
	allNew := live.Status.ObservedGeneration == live.Generation && live.Status.UpdatedReplicas == live.Status.Replicas
	if !onClaim {
		return allNew
	}
	return !allNew && live.Spec.Strategy.Type == appsv1.RollingUpdateDeploymentStrategyType && r.Status.ObservedGeneration == r.Generation
}
