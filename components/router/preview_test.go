package router

import (
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func TestUpgradeNotes(t *testing.T) {
	noClaim := &appsv1.Deployment{}
	stopped := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Replicas: new(int32(0))}}
	onClaim := &appsv1.Deployment{}
	onClaim.Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
	onClaim.Spec.Template.Spec.Volumes = []corev1.Volume{
		{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{}}},
	}

	assert.Empty(t, upgradeNotes(newRouter(), onClaim, onClaim))
	assert.Empty(t, upgradeNotes(newRouter(), onClaim, stopped))
	assert.Equal(t, []string{"the upgrade replaces its pods; it does not answer until the new pod is ready"},
		upgradeNotes(newRouter(), noClaim, onClaim))
	rolling := onClaim.DeepCopy()
	rolling.Spec.Strategy.Type = appsv1.RollingUpdateDeploymentStrategyType
	rolling.Spec.Template.Spec.Affinity = &corev1.Affinity{}
	assert.Equal(t, []string{
		"a new pod now starts beside the old one, on the node that has their claim, so that node needs room for both",
		"the upgrade replaces its pods; each new pod is ready before an old one stops",
	}, upgradeNotes(newRouter(), onClaim, rolling))
	assert.Equal(t, []string{
		"loads no model, so its pods no longer mount a claim; the claim chat-models is kept, and can be deleted",
		"the upgrade replaces its pods; each new pod is ready before an old one stops",
	}, upgradeNotes(newRouter(), onClaim, noClaim))
}
