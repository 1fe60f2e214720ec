package workload

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/lookup"
)

// LimitRanges holds the rules for containers from all LimitRanges of one namespace.
type LimitRanges []corev1.LimitRangeItem

// LimitRangesIn returns the rules for containers in a namespace.
func LimitRangesIn(finder lookup.Finder, namespace string) LimitRanges {
	query := lookup.Query{
		Kind:           corev1.SchemeGroupVersion.WithKind("LimitRange"),
		Namespace:      namespace,
		MaxObjectBytes: lookup.SmallObjectBytes,
	}
	var rules LimitRanges
	for _, limitRange := range lookup.List[corev1.LimitRange](finder, query) {
		for _, rule := range limitRange.Spec.Limits {
			if rule.Type == corev1.LimitTypeContainer {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// Resources returns the resources from the user's spec or, if it has none, the defaults adjusted to the rules. In both
// cases it adds any limit without which Kubernetes would refuse the pod.
func (rules LimitRanges) Resources(
	fromSpec common.Resources, defaults corev1.ResourceRequirements,
) corev1.ResourceRequirements {
	return rules.addRequiredLimits(Resources(fromSpec, rules.adjust(defaults)))
}

// Admit reports whether the rules accept all containers of a pod as they are.
func (rules LimitRanges) Admit(pod corev1.PodSpec) bool {
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		acceptable := rules.addRequiredLimits(rules.adjust(container.Resources))
		if !equality.Semantic.DeepEqual(acceptable, container.Resources) {
			return false
		}
	}
	return true
}

// adjust returns a copy in which each amount lies between the rules' minimum and maximum, and no request is further
// below its limit than the rules' ratio allows.
func (rules LimitRanges) adjust(resources corev1.ResourceRequirements) corev1.ResourceRequirements {
	adjusted := *resources.DeepCopy()
	for _, rule := range rules {
		clamp(adjusted.Requests, rule)
		clamp(adjusted.Limits, rule)
		for name, request := range adjusted.Requests {
			ratio, hasRatio := rule.MaxLimitRequestRatio[name]
			if !hasRatio {
				continue
			}
			limit, hasLimit := adjusted.Limits[name]
			if !hasLimit {
				limit = rule.Default[name]
			}
			minRequest := limit.AsApproximateFloat64() / ratio.AsApproximateFloat64()
			if request.AsApproximateFloat64() < minRequest {
				adjusted.Requests[name] = roundUp(name, minRequest)
			}
		}
	}
	return adjusted
}

func clamp(amounts corev1.ResourceList, rule corev1.LimitRangeItem) {
	for name, amount := range amounts {
		minimum, hasMin := rule.Min[name]
		maximum, hasMax := rule.Max[name]
		switch {
		case hasMin && amount.Cmp(minimum) < 0:
			amounts[name] = minimum
		case hasMax && amount.Cmp(maximum) > 0:
			amounts[name] = maximum
		}
	}
}

// roundUp rounds CPU up to a millicore, and any other resource up to a whole unit.
func roundUp(name corev1.ResourceName, amount float64) resource.Quantity {
	if name == corev1.ResourceCPU {
		return *resource.NewMilliQuantity(int64(math.Ceil(amount*1000)), resource.DecimalSI)
	}
	return *resource.NewQuantity(int64(math.Ceil(amount)), resource.BinarySI)
}

// addRequiredLimits returns a copy in which each request has a limit if the rules would refuse it without one.
func (rules LimitRanges) addRequiredLimits(resources corev1.ResourceRequirements) corev1.ResourceRequirements {
	completed := *resources.DeepCopy()
	for _, rule := range rules {
		for name, request := range completed.Requests {
			_, hasLimit := completed.Limits[name]
			limit, required := requiredLimit(rule, name, request)
			if hasLimit || !required {
				continue
			}
			if completed.Limits == nil {
				completed.Limits = corev1.ResourceList{}
			}
			completed.Limits[name] = limit
		}
	}
	return completed
}

// requiredLimit returns the limit that a request needs under one rule, if it needs any. If the rule's default limit is
// below the request, the limit equals the request. If the rule has a ratio and no default limit, the limit is the
// largest whole multiple of the request that the ratio allows.
func requiredLimit(
	rule corev1.LimitRangeItem, name corev1.ResourceName, request resource.Quantity,
) (limit resource.Quantity, required bool) {
	limit = request.DeepCopy()
	if defaultLimit, hasDefault := rule.Default[name]; hasDefault {
		return limit, defaultLimit.Cmp(request) < 0
	}
	ratio, hasRatio := rule.MaxLimitRequestRatio[name]
	if hasRatio {
		limit.Mul(int64(ratio.AsApproximateFloat64()))
	}
	return limit, hasRatio
}
