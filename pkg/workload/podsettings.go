package workload

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/pkg/defaults"
)

// PodSettings are the fields of the same names in the spec of every kind that runs pods.
type PodSettings struct {
	Labels, Annotations       map[string]string
	Affinity                  *corev1.Affinity
	TopologySpreadConstraints []corev1.TopologySpreadConstraint
	PriorityClassName         string
}

// controlledLabels are those that Kingpost's cache and Kubernetes' controllers go by.
var controlledLabels = []string{
	"app.kubernetes.io/managed-by", appsv1.DefaultDeploymentUniqueLabelKey, appsv1.StatefulSetRevisionLabel,
	appsv1.StatefulSetPodNameLabel, appsv1.PodIndexLabel,
}

// Apply puts the settings into a template whose labels are still its selector. An error names the field that is wrong.
func (s PodSettings) Apply(template *corev1.PodTemplateSpec) error {
	if err := s.check(template); err != nil {
		return err
	}
	pod, own := &template.Spec, &metav1.LabelSelector{MatchLabels: template.Labels}
	template.Labels = labels.Merge(s.Labels, template.Labels)
	if len(s.Annotations) > 0 {
		template.Annotations = labels.Merge(template.Annotations, s.Annotations)
	}
	pod.Affinity, pod.PriorityClassName = s.Affinity.DeepCopy(), s.PriorityClassName
	for _, constraint := range s.TopologySpreadConstraints {
		constraint.LabelSelector = cmp.Or(constraint.LabelSelector, own)
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, constraint)
	}
	return nil
}

func (s PodSettings) check(template *corev1.PodTemplateSpec) error {
	faults := slices.Concat(
		metav1validation.ValidateLabels(s.Labels, field.NewPath("spec", "podLabels")),
		apivalidation.ValidateAnnotations(s.Annotations, field.NewPath("spec", "podAnnotations")))
	if len(faults) > 0 { // They come in a map's order.
		return slices.MinFunc(faults, func(a, b *field.Error) int { return cmp.Compare(a.Error(), b.Error()) })
	}
	for _, key := range slices.Sorted(maps.Keys(s.Labels)) {
		if ours, selects := template.Labels[key]; selects && ours != s.Labels[key] || slices.Contains(controlledLabels, key) {
			return fmt.Errorf("spec.podLabels[%s]: the pods are found by this label, so it cannot be set", key)
		}
	}
	return nil
}

// Secure lays a user's security settings over those of a pod from Pod. Where the namespace assigns user IDs, the pod
// names none of its own. root means that a container asks to run as root.
func Secure(pod *corev1.PodSpec, asked *corev1.PodSecurityContext, assignsUsers, root bool) {
	usual, whole := *pod.SecurityContext, ptr.Deref(asked, corev1.PodSecurityContext{})
	if assignsUsers {
		usual.RunAsUser, usual.RunAsGroup, usual.FSGroup = nil, nil, nil
	}
	if root || ptr.Deref(whole.RunAsUser, 1) == 0 {
		usual.RunAsNonRoot = nil
	}
	pod.SecurityContext = new(defaults.On(usual, whole))
}
