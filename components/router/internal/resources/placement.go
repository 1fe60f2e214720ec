package resources

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
)

// The functions in this file put a new pod on the node of the pod that it replaces, where both can mount a
// ReadWriteOnce claim.

// maxAffinityWeight is the largest weight that a preferred affinity term may have.
const maxAffinityWeight = 100

// preferOwnNode makes the scheduler favour the node on which a pod of this router runs.
//
// The affinity is not a required one. After a drain, the scheduler would leave such a pod waiting for up to five
// minutes after the old pod has gone. It also wants one pod to match all required terms, even those of spec.affinity.
func (b *builder) preferOwnNode(pod *corev1.PodSpec) {
	affinity := ptr.Deref(pod.Affinity, corev1.Affinity{})
	attraction := ptr.Deref(affinity.PodAffinity, corev1.PodAffinity{})
	repulsion := ptr.Deref(affinity.PodAntiAffinity, corev1.PodAntiAffinity{})
	terms := attraction.PreferredDuringSchedulingIgnoredDuringExecution
	// The scheduler adds up the terms of the new pod and of the old pod, so each of the spec's terms may count twice.
	specTerms := len(terms) + len(repulsion.PreferredDuringSchedulingIgnoredDuringExecution)
	for range 1 + 2*specTerms {
		terms = append(terms, corev1.WeightedPodAffinityTerm{
			Weight:          maxAffinityWeight,
			PodAffinityTerm: corev1.PodAffinityTerm{LabelSelector: b.podSelector(), TopologyKey: corev1.LabelHostname},
		})
	}
	attraction.PreferredDuringSchedulingIgnoredDuringExecution = terms
	affinity.PodAffinity = &attraction
	pod.Affinity = &affinity

	// A single pod cannot be spread, so a constraint on this router's pods alone would only part the new pod from the old.
	pod.TopologySpreadConstraints = slices.DeleteFunc(pod.TopologySpreadConstraints, b.spreadsOnlyOwnPods)
}

func (b *builder) spreadsOnlyOwnPods(constraint corev1.TopologySpreadConstraint) bool {
	const instance = "app.kubernetes.io/instance"
	selector := constraint.LabelSelector
	return selector != nil && selector.MatchLabels[instance] == b.Name && selects(selector, Selector(b.SemanticRouter))
}

// fieldThatPartsPods returns the field of the spec that forbids two pods of a template on one node, or "".
func (b *builder) fieldThatPartsPods(template corev1.PodTemplateSpec) string {
	if b.repelsOwnPods(template) {
		return "spec.affinity.podAntiAffinity"
	}
	for _, constraint := range template.Spec.TopologySpreadConstraints {
		countsOldPod := selects(constraint.LabelSelector, template.Labels) && !b.spreadsOnlyOwnPods(constraint) &&
			!slices.Contains(constraint.MatchLabelKeys, templateHashLabel)
		if countsOldPod && constraint.WhenUnsatisfiable == corev1.DoNotSchedule {
			return "spec.topologySpreadConstraints"
		}
	}
	return ""
}

// templateHashLabel tells the pods of one template from those of another.
const templateHashLabel = "pod-template-hash"

// repelsOwnPods reports whether a template has a required anti-affinity to the router's pods of other templates.
func (b *builder) repelsOwnPods(template corev1.PodTemplateSpec) bool {
	return slices.ContainsFunc(requiredRulesOf(template.Spec).antiAffinity, func(term corev1.PodAffinityTerm) bool {
		inNamespace := len(term.Namespaces) == 0 || term.NamespaceSelector != nil ||
			slices.Contains(term.Namespaces, b.Namespace)
		return inNamespace && selects(term.LabelSelector, template.Labels) &&
			!slices.Contains(term.MatchLabelKeys, templateHashLabel)
	})
}

func selects(selector *metav1.LabelSelector, podLabels map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(podLabels))
}

// requiredRules are the parts of a pod's affinity that can rule a node out.
type requiredRules struct {
	nodes                  *corev1.NodeSelector
	affinity, antiAffinity []corev1.PodAffinityTerm
}

func requiredRulesOf(pod corev1.PodSpec) requiredRules {
	all := ptr.Deref(pod.Affinity, corev1.Affinity{})
	return requiredRules{
		nodes:        ptr.Deref(all.NodeAffinity, corev1.NodeAffinity{}).RequiredDuringSchedulingIgnoredDuringExecution,
		affinity:     ptr.Deref(all.PodAffinity, corev1.PodAffinity{}).RequiredDuringSchedulingIgnoredDuringExecution,
		antiAffinity: ptr.Deref(all.PodAntiAffinity, corev1.PodAntiAffinity{}).RequiredDuringSchedulingIgnoredDuringExecution,
	}
}

// mayRuleOutNode reports whether the new pod has a rule for its node that the old pod lacks. The controller does not
// read nodes, so it cannot tell whether the old pod's node meets that rule.
func mayRuleOutNode(oldPod, newPod corev1.PodSpec) bool {
	before, after := requiredRulesOf(oldPod), requiredRulesOf(newPod)
	keepsNodes := after.nodes == nil || equality.Semantic.DeepEqual(before.nodes, after.nodes)
	keepsLabels := labels.SelectorFromValidatedSet(newPod.NodeSelector).Matches(labels.Set(oldPod.NodeSelector))
	return !keepsNodes || !keepsLabels || !containsAll(newPod.Tolerations, oldPod.Tolerations) ||
		!containsAll(before.affinity, after.affinity) || !containsAll(before.antiAffinity, after.antiAffinity)
}

func containsAll[T any](list, wanted []T) bool {
	for _, item := range wanted {
		if !slices.ContainsFunc(list, func(other T) bool { return equality.Semantic.DeepEqual(item, other) }) {
			return false
		}
	}
	return true
}
