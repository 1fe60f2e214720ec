package controller

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
)

// observeControllers reads the StatefulSet, the pods and the claims of a cluster's spec.controllers, if it has any.
func (r *clusterController) observeControllers(
	ctx context.Context, c *cluster, finder lookup.Finder, policyOf func(annotations map[string]string) *access.Policy,
) (seen engine.Controllers, err error) {
	if c.Spec.Controllers == nil {
		return seen, nil
	}
	group := resources.ControllersOf(c)
	seen.Claims = noClaims(group, finder)
	seen.StatefulSet, err = apply.Get(ctx, r.objects, c, &appsv1.StatefulSet{ObjectMeta: named(c, group.Name)})
	for ordinal := range resources.ControllerCount(c) {
		pod, podErr := apply.Get(ctx, r.objects, c, &corev1.Pod{ObjectMeta: named(c, names.Pod(group, ordinal))})
		claim, claimErr := apply.Get(ctx, r.objects, c,
			&corev1.PersistentVolumeClaim{ObjectMeta: named(c, names.Claim(group, ordinal))})
		err = errors.Join(err, podErr, claimErr)
		seen.Claims.Owned[ordinal] = claim
		if pod != nil {
			seen.Pods = append(seen.Pods, engine.Pod{Pod: pod, ID: ordinal, Policy: policyOf(pod.Annotations)})
		}
	}
	return seen, err
}

// fullControllerVolume is ready unless a pod of spec.controllers has stopped for lack of space.
func fullControllerVolume(o engine.Observed) conditions.State {
	for _, pod := range o.Controllers.Pods {
		if hasFullVolume(pod) {
			return conditions.Stalled(streamlinev1.ReasonVolumeFull,
				"the disk of the controller %s is full; raise spec.controllers.storage.size, or make room on the claim %s",
				pod.Name, names.Claim(o.Controllers.Claims.Cluster, pod.ID))
		}
	}
	return conditions.State{}
}

// heldStatefulSets names, for kubectl, each StatefulSet that keeps an earlier release's pod template.
func heldStatefulSets(built resources.Result) (held []string) {
	for _, group := range []*resources.Result{&built, built.Controllers} {
		if group != nil && group.HoldsTemplate {
			held = append(held, "statefulset/"+group.StatefulSet.Name)
		}
	}
	return held
}
