package operand

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/apply"
)

// Workload is a resource's Deployment or StatefulSet.
type Workload struct {
	client.Object
	Kind     string
	Replicas int32
	Template corev1.PodTemplateSpec

	selector *metav1.LabelSelector
	owner    Resource
}

// String names the workload for a message.
func (w Workload) String() string { return w.Kind + " " + w.GetName() }

// Inventory returns the objects that the resource manages.
func (r Resource) Inventory() []common.InventoryEntry {
	if owner, ownsObjects := r.Object.(apply.Owner); ownsObjects {
		return *owner.Inventory()
	}
	return nil
}

// HasPods reports whether the resource manages a workload.
func (r Resource) HasPods() bool {
	return slices.ContainsFunc(r.Inventory(), func(e common.InventoryEntry) bool { return emptyWorkload(e) != nil })
}

func emptyWorkload(entry common.InventoryEntry) client.Object {
	switch entry.Kind {
	case "Deployment":
		return &appsv1.Deployment{}
	case "StatefulSet":
		return &appsv1.StatefulSet{}
	}
	return nil
}

// owns tells the resource's objects from others that have the same name or the same labels.
func (r Resource) owns(obj metav1.Object) bool {
	kind, name := apply.OwnerOf(obj)
	return kind == r.Kind.Kind && name == client.ObjectKeyFromObject(r)
}

// Workloads returns the workloads of a resource. missing lists those that it should have, and does not.
func (c *Cluster) Workloads(
	ctx context.Context, r Resource,
) (workloads []Workload, missing []common.InventoryEntry, _ error) {
	for _, entry := range r.Inventory() {
		obj := emptyWorkload(entry)
		if obj == nil {
			continue
		}
		err := c.Get(ctx, client.ObjectKey{Namespace: r.GetNamespace(), Name: entry.Name}, obj)
		if client.IgnoreNotFound(err) != nil {
			return nil, nil, err
		}
		if !r.owns(obj) {
			missing = append(missing, entry)
			continue
		}
		w := Workload{Object: obj, Kind: entry.Kind, owner: r}
		switch obj := obj.(type) {
		case *appsv1.Deployment:
			w.Replicas, w.Template, w.selector = ptr.Deref(obj.Spec.Replicas, 1), obj.Spec.Template, obj.Spec.Selector
		case *appsv1.StatefulSet:
			w.Replicas, w.Template, w.selector = ptr.Deref(obj.Spec.Replicas, 1), obj.Spec.Template, obj.Spec.Selector
		}
		workloads = append(workloads, w)
	}
	return workloads, missing, nil
}

// Pods returns the pods of some workloads, without others' pods that have the same labels.
func (c *Cluster) Pods(ctx context.Context, workloads ...Workload) ([]corev1.Pod, error) {
	var pods []corev1.Pod
	for _, w := range workloads {
		selected, err := SelectPods(ctx, c, w.GetNamespace(), w.selector)
		if err != nil {
			return nil, err
		}
		pods = append(pods, slices.DeleteFunc(selected, func(pod corev1.Pod) bool { return !w.owner.owns(&pod) })...)
	}
	return pods, nil
}

// SelectPods returns the pods that a workload's selector matches, in the order of their names or ordinals.
func SelectPods(
	ctx context.Context, c client.Reader, namespace string, labels *metav1.LabelSelector,
) ([]corev1.Pod, error) {
	selector, err := metav1.LabelSelectorAsSelector(labels)
	if err != nil {
		return nil, err
	}
	var list corev1.PodList
	err = c.List(ctx, &list, client.InNamespace(namespace), client.MatchingLabelsSelector{Selector: selector})
	slices.SortFunc(list.Items, func(a, b corev1.Pod) int {
		return cmp.Or(cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	return list.Items, err
}
