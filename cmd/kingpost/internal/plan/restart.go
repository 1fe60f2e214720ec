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

// restart returns nil unless a workload that is to have pods gets another pod template.
func (b *builder) restart(ctx context.Context, w dryrun.Write) (*Restart, error) {
	at := func(obj object, path ...string) any {
		value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, append([]string{"spec"}, path...)...)
		return value
	}
	same := reflect.DeepEqual(at(w.Before, "template"), at(w.After, "template"))
	if same && !w.Replaced || at(w.Before, "replicas") == int64(0) || at(w.After, "replicas") == int64(0) {
		return nil, nil
	}
	restart := &Restart{How: "RollingUpdate", Pods: []string{}}
	for _, field := range []string{"strategy", "updateStrategy"} {
		if how, ok := at(w.After, field, "type").(string); ok {
			restart.How = how
		}
	}
	if how := w.After.GetAnnotations()[common.UpdateStrategyAnnotation]; how != "" {
		restart.How = how
	}
	if w.Replaced {
		restart.How = "Recreate"
	}
	var pods corev1.PodList
	selector, _, _ := unstructured.NestedStringMap(w.Before.Object, "spec", "selector", "matchLabels")
	if len(selector) == 0 {
		return restart, nil
	}
	err := b.List(ctx, &pods, client.InNamespace(w.Namespace), client.MatchingLabels(selector))
	for _, pod := range pods.Items {
		if pod.DeletionTimestamp == nil && pod.Status.Phase != corev1.PodFailed && pod.Status.Phase != corev1.PodSucceeded {
			restart.Pods = append(restart.Pods, pod.Name)
		}
	}
	return restart, err
}
