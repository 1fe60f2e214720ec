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
	if len(b.Spec.Clients) > 0 {
		metav1.SetMetaDataAnnotation(&template.ObjectMeta, routerv1.RequiresKeyAnnotation, "true")
	}
	if err := b.annotateProxyLogin(&template); err != nil {
		return err
	}
	workload.SetRestartRequest(&template, b.restartRequest())
	sharesNode := b.shareNode(&template)
	templateHash, err := hashOf(template)
	if err != nil {
		return err
	}
	recreates := b.needsExclusiveClaim() && b.mustStopFirst(template, templateHash, sharesNode)
	if sharesNode && !recreates {
		b.plan.OneNodeClaim = b.models.PersistentVolumeClaim.ClaimName
	}
	metadata := b.objectMeta(b.Name)
	metadata.Annotations = map[string]string{routerv1.PodTemplateHashAnnotation: templateHash}
	b.plan.Deployment = &appsv1.Deployment{
		ObjectMeta: metadata,
		Spec: appsv1.DeploymentSpec{
			Replicas:                new(b.scale.initial),
			Selector:                b.podSelector(),
			Template:                template,
			Strategy:                strategy(recreates),
			ProgressDeadlineSeconds: new(int32(startupSeconds)),
		},
	}
	b.add(b.plan.Deployment)
	return nil
}

// restartRequest returns the last request to restart the router, or "".
func (b *builder) restartRequest() string {
	if b.Deployment == nil {
		return workload.RestartRequest(b.SemanticRouter, nil)
	}
	return workload.RestartRequest(b.SemanticRouter, b.Deployment.Spec.Template.Annotations)
}

// needsExclusiveClaim reports whether the old and the new pod need the same claim, which only one node can mount.
func (b *builder) needsExclusiveClaim() bool {
	return b.models.PersistentVolumeClaim != nil && !b.models.shared
}

// shareNode steers a new pod to the old pod's node if the two need an exclusive claim, and reports whether it did. If
// they need such a claim and cannot share a node, it records that each change is an outage.
func (b *builder) shareNode(template *corev1.PodTemplateSpec) bool {
	if !b.needsExclusiveClaim() {
		return false
	}
	const effect = ", so each change stops the pod before its replacement starts, and requests fail meanwhile"
	claim := b.models.PersistentVolumeClaim.ClaimName
	if b.models.onePod {
		b.noteIdle("spec.persistence: the claim " + claim + " is ReadWriteOncePod" + effect + "; use ReadWriteOnce")
		return false
	}
	if field := b.fieldThatPartsPods(*template); field != "" {
		b.noteIdle(field + ": it keeps a second pod off the node that has the claim " + claim + effect +
			"; make it a preference, or run two replicas")
		return false
	}
	b.preferOwnNode(&template.Spec)
	return true
}

// mustStopFirst reports whether the old pod must give up an exclusive claim before a pod of this template can start.
func (b *builder) mustStopFirst(template corev1.PodTemplateSpec, templateHash string, sharesNode bool) bool {
	live := b.Deployment
	switch {
	case !sharesNode:
		return !b.isMovingToClaim(templateHash)
	case live == nil || !MountsClaim(live):
		return false
	case live.Annotations[routerv1.PodTemplateHashAnnotation] == templateHash:
		// The strategy was chosen when the template changed, and the old template is no longer known.
		return live.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
	}
	return b.repelsOwnPods(live.Spec.Template) || mayRuleOutNode(live.Spec.Template.Spec, template.Spec)
}

func strategy(recreates bool) appsv1.DeploymentStrategy {
	if recreates {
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
