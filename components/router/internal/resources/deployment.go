package resources

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/workload"
)

func (b *builder) addDeployment() error {
	template := corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: Selector(b.SemanticRouter)},
		Spec:       b.podSpec(),
	}
	settings := workload.PodSettings{
		Labels:                    b.Spec.PodLabels,
		Annotations:               b.Spec.PodAnnotations,
		Affinity:                  b.Spec.Affinity,
		TopologySpreadConstraints: b.Spec.TopologySpreadConstraints,
		PriorityClassName:         string(b.Spec.PriorityClassName),
	}
	if err := settings.Apply(&template); err != nil {
		return err
	}
	templateHash, err := hashOf(template)
	if err != nil {
		return err
	}
	metadata := b.objectMeta(b.Name)
	metadata.Annotations = map[string]string{routerv1.PodTemplateHashAnnotation: templateHash}
	b.add(&appsv1.Deployment{
		ObjectMeta: metadata,
		Spec: appsv1.DeploymentSpec{
			Replicas:                new(b.scale.initial),
			Selector:                b.podSelector(),
			Template:                template,
			Strategy:                b.strategy(templateHash),
			ProgressDeadlineSeconds: new(int32(startupSeconds)),
		},
	})
	return nil
}

// strategy returns a rolling update, unless the old and the new pod would need the same claim and cannot share it.
func (b *builder) strategy(templateHash string) appsv1.DeploymentStrategy {
	needsExclusiveClaim := b.models.PersistentVolumeClaim != nil && !b.models.shared
	if needsExclusiveClaim && !b.isMovingToClaim(templateHash) {
		return appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	}
	return appsv1.DeploymentStrategy{
		Type: appsv1.RollingUpdateDeploymentStrategyType,
		RollingUpdate: &appsv1.RollingUpdateDeployment{
			MaxUnavailable: new(intstr.FromInt32(0)),
			MaxSurge:       new(intstr.FromString("25%")),
		},
	}
}

// isMovingToClaim reports whether the new pod can start beside the running pods, because none of them mounts a claim.
// This lets a router scale down from several pods to one with no outage.
func (b *builder) isMovingToClaim(templateHash string) bool {
	live := b.Deployment
	if live == nil {
		return false
	}
	allPodsUpdated := live.Status.ObservedGeneration == live.Generation &&
		live.Status.UpdatedReplicas == live.Status.Replicas
	if !MountsClaim(live) {
		return allPodsUpdated // The move starts now.
	}
	// A move is under way. If the template changed again before it ends, a second pod could get the claim.
	return !allPodsUpdated &&
		live.Annotations[routerv1.PodTemplateHashAnnotation] == templateHash &&
		live.Spec.Strategy.Type == appsv1.RollingUpdateDeploymentStrategyType
}

// MountsClaim reports whether a Deployment's pods mount a claim by name. An ephemeral claim does not count.
func MountsClaim(deployment *appsv1.Deployment) bool {
	return slices.ContainsFunc(deployment.Spec.Template.Spec.Volumes, func(volume corev1.Volume) bool {
		return volume.PersistentVolumeClaim != nil
	})
}
