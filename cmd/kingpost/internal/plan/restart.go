package plan

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/dryrun"
)

// restartOf returns how a change to a workload replaces the workload's pods, or nil if it replaces none.
func restartOf(ctx context.Context, c client.Reader, change dryrun.Change) (*Restart, error) {
	sameTemplate := reflect.DeepEqual(specField(change.Before, "template"), specField(change.After, "template"))
	if sameTemplate && !change.Replaced || isScaledToZero(change.Before) || isScaledToZero(change.After) {
		return nil, nil
	}
	restart := &Restart{How: restartStrategy(change), Pods: []string{}}
	selector, _, _ := unstructured.NestedStringMap(change.Before.Object, "spec", "selector", "matchLabels")
	if len(selector) == 0 {
		return restart, nil
	}
	var pods corev1.PodList
	err := c.List(ctx, &pods, client.InNamespace(change.Namespace), client.MatchingLabels(selector))
	for _, pod := range pods.Items {
		hasEnded := pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
		if pod.DeletionTimestamp == nil && !hasEnded {
			restart.Pods = append(restart.Pods, pod.Name)
		}
	}
	return restart, err
}

func restartStrategy(change dryrun.Change) string {
	if change.Replaced {
		return recreate
	}
	// Where Kingpost replaces the pods itself, the StatefulSet says OnDelete, and the annotation has the real strategy.
	if strategy := change.After.GetAnnotations()[common.UpdateStrategyAnnotation]; strategy != "" {
		return strategy
	}
	for _, field := range []string{"updateStrategy", "strategy"} {
		if strategy, ok := specField(change.After, field, "type").(string); ok {
			return strategy
		}
	}
	return rollingUpdate
}

func isScaledToZero(workload object) bool { return specField(workload, "replicas") == int64(0) }

// specField returns the value at a path below an object's spec, or nil.
func specField(obj object, path ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, append([]string{"spec"}, path...)...)
	return value
}
