package router

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/conditions"
)

// The functions in this file say what the router's pods show, and its Deployment does not.

// maxReportedModels limits status.models, whatever the pods report.
const maxReportedModels = 64

// servedModels returns the models that the serving pods have, with the number of such pods for each revision.
func servedModels(pods []corev1.Pod) []routerv1.ModelStatus {
	counts := map[routerv1.ModelStatus]int32{}
	for _, pod := range pods {
		if !isServing(pod) {
			continue
		}
		for _, model := range resources.ReportedModels(&pod) {
			counts[model]++
		}
	}
	var models []routerv1.ModelStatus
	for model, count := range counts {
		model.Pods = count
		models = append(models, model)
	}
	slices.SortFunc(models, func(a, b routerv1.ModelStatus) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Revision, b.Revision))
	})
	return models[:min(len(models), maxReportedModels)]
}

func isServing(pod corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && hasCondition(pod, corev1.PodReady, corev1.ConditionTrue)
}

func hasCondition(pod corev1.Pod, conditionType corev1.PodConditionType, status corev1.ConditionStatus) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == conditionType && c.Status == status
	})
}

// withNodeAdvice adds to state what to do if a new pod cannot start, because the old pod holds their claim on a node
// that has not taken the new pod.
func withNodeAdvice(
	state conditions.State, r *routerv1.SemanticRouter, plan resources.Plan, pods []corev1.Pod,
) conditions.State {
	if state.IsReady() || plan.OneNodeClaim == "" {
		return state
	}
	holdsClaim := func(pod corev1.Pod) bool { return isServing(pod) && mountsClaim(pod, plan.OneNodeClaim) }
	holder := slices.IndexFunc(pods, holdsClaim)
	if holder < 0 {
		return state
	}
	node := pods[holder].Spec.NodeName
	var remedy string
	for _, pod := range pods {
		switch {
		case pod.DeletionTimestamp != nil || pod.Status.Phase != corev1.PodPending || hasStarted(pod):
		case hasCondition(pod, corev1.PodScheduled, corev1.ConditionFalse):
			remedy = "make room there"
		case pod.Spec.NodeName != "" && pod.Spec.NodeName != node:
			remedy = "make room there and delete the pod " + pod.Name + ", which is on another node"
		}
	}
	if remedy != "" {
		state.Message += fmt.Sprintf("; the old pod keeps serving, and holds the claim %s on the node %s, so the new pod "+
			"must run on that node too: %s, or accept an outage and scale %s to 0 and back",
			plan.OneNodeClaim, node, remedy, r.Name)
	}
	return state
}

func mountsClaim(pod corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool {
		return volume.PersistentVolumeClaim != nil && volume.PersistentVolumeClaim.ClaimName == name
	})
}

// hasStarted reports whether a pending pod has come past mounting its volumes.
func hasStarted(pod corev1.Pod) bool {
	return hasCondition(pod, corev1.PodReadyToStartContainers, corev1.ConditionTrue) ||
		slices.ContainsFunc(pod.Status.InitContainerStatuses, func(c corev1.ContainerStatus) bool {
			return c.State.Waiting == nil || c.RestartCount > 0
		})
}
