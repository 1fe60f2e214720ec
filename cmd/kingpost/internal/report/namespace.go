package report

import (
	"context"
	"regexp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// ownedKinds are the kinds that are searched for Kingpost's objects. Each comes after the kinds that lead to it.
var ownedKinds = []schema.GroupVersionKind{
	appsv1.SchemeGroupVersion.WithKind("Deployment"),
	appsv1.SchemeGroupVersion.WithKind("StatefulSet"),
	appsv1.SchemeGroupVersion.WithKind("ReplicaSet"),
	corev1.SchemeGroupVersion.WithKind("Pod"),
	corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"),
	corev1.SchemeGroupVersion.WithKind("Service"),
	discoveryv1.SchemeGroupVersion.WithKind("EndpointSlice"),
	corev1.SchemeGroupVersion.WithKind("ConfigMap"),
	corev1.SchemeGroupVersion.WithKind("ServiceAccount"),
	rbacv1.SchemeGroupVersion.WithKind("RoleBinding"),
	coordinationv1.SchemeGroupVersion.WithKind("Lease"),
	policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
	autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"),
	networkingv1.SchemeGroupVersion.WithKind("Ingress"),
	optionalapi.Route, optionalapi.HTTPRoute, optionalapi.TLSRoute, optionalapi.ServiceMonitor,
}

// policyKinds are the kinds that act on Kingpost's pods whoever owns them.
var policyKinds = []schema.GroupVersionKind{
	networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"),
	corev1.SchemeGroupVersion.WithKind("ResourceQuota"),
	corev1.SchemeGroupVersion.WithKind("LimitRange"),
}

// namespace holds what has been found in one namespace.
type namespace struct {
	name    string
	pods    []*corev1.Pod
	events  []event
	secrets []secret

	uids sets.Set[types.UID]
	// subjects holds each object as Kind/name, and also each claim that a pod names.
	subjects sets.Set[string]
	// workloads maps the names of the Deployments and StatefulSets to their selectors.
	workloads map[string]labels.Selector
}

// readNamespace reads the objects that belong to the resources or the controllers in a namespace, and their Events.
func (r *reporter) readNamespace(ctx context.Context, name string, resources []object) {
	n := &namespace{
		name: name, uids: sets.New[types.UID](), subjects: sets.New[string](), workloads: map[string]labels.Selector{},
	}
	r.namespaces = append(r.namespaces, n)
	for _, resource := range resources {
		n.identify(resource.Unstructured)
	}
	for _, kind := range slices.Concat(ownedKinds, policyKinds) {
		err := r.each(ctx, kind, name, func(obj *unstructured.Unstructured) error {
			if !slices.Contains(policyKinds, kind) && !n.belongs(obj) {
				return nil
			}
			r.objects = append(r.objects, object{Unstructured: obj})
			return n.add(obj)
		})
		if !meta.IsNoMatchError(err) {
			r.summary.noteFailure(objectsOf(kind.Kind, name), err)
		}
	}
	n.events = r.readEvents(ctx, name, n.isSubject)
}

// belongs reports whether an object is Kingpost's, or was made for one of the objects that were added before it.
func (n *namespace) belongs(obj *unstructured.Unstructured) bool {
	isAdded := func(owner metav1.OwnerReference) bool { return n.uids.Has(owner.UID) }
	if obj.GetAnnotations()[common.OwnerAnnotation] != "" || obj.GetLabels()["app.kubernetes.io/name"] == "kingpost" ||
		slices.ContainsFunc(obj.GetOwnerReferences(), isAdded) || n.subjects.Has(obj.GetKind()+"/"+obj.GetName()) {
		return true
	}
	switch obj.GetKind() {
	case "Lease":
		return n.workloads[obj.GetName()] != nil
	case "Pod", "PersistentVolumeClaim": // A StatefulSet gives its claims the labels of its selector.
		for _, selector := range n.workloads {
			if selector.Matches(labels.Set(obj.GetLabels())) {
				return true
			}
		}
	}
	return false
}

func (n *namespace) identify(obj *unstructured.Unstructured) {
	n.uids.Insert(obj.GetUID())
	n.subjects.Insert(obj.GetKind() + "/" + obj.GetName())
}

// add notes an object, and what it says of further objects.
func (n *namespace) add(obj *unstructured.Unstructured) (err error) {
	n.identify(obj)
	switch obj.GetKind() {
	case "Deployment", "StatefulSet":
		err = n.addWorkload(obj)
	case "Pod":
		pod := &corev1.Pod{}
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, pod)
		n.pods = append(n.pods, pod)
		for _, volume := range pod.Spec.Volumes {
			if claim := volume.PersistentVolumeClaim; claim != nil {
				n.subjects.Insert("PersistentVolumeClaim/" + claim.ClaimName)
			}
		}
	}
	return err
}

func (n *namespace) addWorkload(obj *unstructured.Unstructured) error {
	var workload struct {
		Spec struct {
			Selector *metav1.LabelSelector `json:"selector"`
		} `json:"spec"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &workload); err != nil {
		return err
	}
	selector, err := metav1.LabelSelectorAsSelector(workload.Spec.Selector)
	if err == nil {
		n.workloads[obj.GetName()] = selector
	}
	return err
}

// podSuffix matches what follows a workload's name in the name of its pod: a StatefulSet's ordinal, or a ReplicaSet's
// hash and five random characters. Those have no vowels, and a long name loses the end of the hash with the hyphen.
var podSuffix = regexp.MustCompile(`^(\d+|[^aeiouy.-]{5,10}-[^aeiouy.-]{5}|[^aeiouy.-]{5,15})$`)

// isSubject reports whether an Event's subject is in the report, or is a pod of a workload there. That pod may be gone.
func (n *namespace) isSubject(subject corev1.ObjectReference) bool {
	for i, c := range subject.Name {
		if subject.Kind == "Pod" && c == '-' && n.workloads[subject.Name[:i]] != nil &&
			podSuffix.MatchString(subject.Name[i+1:]) {
			return true
		}
	}
	return n.subjects.Has(subject.Kind + "/" + subject.Name)
}
