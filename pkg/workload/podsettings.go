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
)

// PodSettings holds the settings for pods that are in the spec of every kind that runs pods.
type PodSettings struct {
	Labels                    map[string]string
	Annotations               map[string]string
	Affinity                  *corev1.Affinity
	TopologySpreadConstraints []corev1.TopologySpreadConstraint
	PriorityClassName         string
}

// reservedLabels are the labels by which Kingpost's cache and Kubernetes' controllers find pods.
var reservedLabels = []string{
	"app.kubernetes.io/managed-by",
	appsv1.DefaultDeploymentUniqueLabelKey,
	appsv1.StatefulSetRevisionLabel,
	appsv1.StatefulSetPodNameLabel,
	appsv1.PodIndexLabel,
}

// Apply puts the settings into a pod template, which must have no labels yet but those of its selector. A topology
// spread constraint without a selector gets that selector. An error names the field that is invalid.
func (s PodSettings) Apply(template *corev1.PodTemplateSpec) error {
	selectorLabels := template.Labels
	if err := s.validate(selectorLabels); err != nil {
		return err
	}
	template.Labels = labels.Merge(s.Labels, selectorLabels)
	if len(s.Annotations) > 0 {
		template.Annotations = labels.Merge(template.Annotations, s.Annotations)
	}
	pod := &template.Spec
	pod.Affinity = s.Affinity.DeepCopy()
	pod.PriorityClassName = s.PriorityClassName
	ownPods := &metav1.LabelSelector{MatchLabels: selectorLabels}
	for _, constraint := range s.TopologySpreadConstraints {
		constraint.LabelSelector = cmp.Or(constraint.LabelSelector, ownPods)
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, constraint)
	}
	return nil
}

func (s PodSettings) validate(selectorLabels map[string]string) error {
	errs := slices.Concat(
		metav1validation.ValidateLabels(s.Labels, field.NewPath("spec", "podLabels")),
		apivalidation.ValidateAnnotations(s.Annotations, field.NewPath("spec", "podAnnotations")))
	if len(errs) > 0 {
		// The errors come in a map's random order. Always reporting the same one keeps the status stable.
		return slices.MinFunc(errs, func(a, b *field.Error) int { return cmp.Compare(a.Error(), b.Error()) })
	}
	for _, key := range slices.Sorted(maps.Keys(s.Labels)) {
		selected, inSelector := selectorLabels[key]
		changesSelector := inSelector && selected != s.Labels[key]
		if changesSelector || slices.Contains(reservedLabels, key) {
			return fmt.Errorf("spec.podLabels[%s]: the pods are found by this label, so it cannot be set", key)
		}
	}
	return nil
}
