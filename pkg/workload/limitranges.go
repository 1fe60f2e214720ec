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

// LimitRanges are the rules for containers that a namespace's LimitRanges hold.
type LimitRanges []corev1.LimitRangeItem

// LimitRangesIn returns those of a namespace.
func LimitRangesIn(f lookup.Finder, namespace string) (rules LimitRanges) {
	query := lookup.Query{Kind: corev1.SchemeGroupVersion.WithKind("LimitRange"), Namespace: namespace, Largest: lookup.SmallObject}
	for _, limitRange := range lookup.List[corev1.LimitRange](f, query) {
		for _, rule := range limitRange.Spec.Limits {
			if rule.Type == corev1.LimitTypeContainer {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// Resources returns what was asked for, or else fallback within the rules. Either way, a request that is above the
// namespace's default limit gets a limit of its own, without which Kubernetes would refuse the pod.
func (rules LimitRanges) Resources(
	asked common.Resources, fallback corev1.ResourceRequirements,
) corev1.ResourceRequirements {
	return rules.cover(Resources(asked, rules.fit(fallback)))
}

// Admit reports whether the rules let a pod's containers in as they are.
func (rules LimitRanges) Admit(pod corev1.PodSpec) bool {
	return !slices.ContainsFunc(slices.Concat(pod.InitContainers, pod.Containers), func(c corev1.Container) bool {
		return !equality.Semantic.DeepEqual(rules.cover(rules.fit(c.Resources)), c.Resources)
	})
}

// fit moves each amount between the rules' least and most, and raises a request that is too far below its limit.
func (rules LimitRanges) fit(given corev1.ResourceRequirements) corev1.ResourceRequirements {
	sized := *given.DeepCopy()
	for _, rule := range rules {
		clamp(sized.Requests, rule)
		clamp(sized.Limits, rule)
		for name, request := range sized.Requests {
			limit, limited := sized.Limits[name]
			if !limited {
				limit = rule.Default[name]
			}
			ratio, set := rule.MaxLimitRequestRatio[name]
			if least := limit.AsApproximateFloat64() / ratio.AsApproximateFloat64(); set && request.AsApproximateFloat64() < least {
				sized.Requests[name] = roundedUp(name, least)
			}
		}
	}
	return sized
}

func clamp(amounts corev1.ResourceList, rule corev1.LimitRangeItem) {
	for name, amount := range amounts {
		if least, set := rule.Min[name]; set && amount.Cmp(least) < 0 {
			amounts[name] = least
		} else if most, set := rule.Max[name]; set && amount.Cmp(most) > 0 {
			amounts[name] = most
		}
	}
}

func roundedUp(name corev1.ResourceName, amount float64) resource.Quantity {
	if name == corev1.ResourceCPU {
		return *resource.NewMilliQuantity(int64(math.Ceil(amount*1000)), resource.DecimalSI)
	}
	return *resource.NewQuantity(int64(math.Ceil(amount)), resource.BinarySI)
}

// cover gives a request the limit without which the rules would refuse it: one of its own size if the default is
// below it, and the largest that a ratio allows if there is no default.
func (rules LimitRanges) cover(given corev1.ResourceRequirements) corev1.ResourceRequirements {
	sized := *given.DeepCopy()
	for _, rule := range rules {
		for name, request := range sized.Requests {
			_, limited := sized.Limits[name]
			usual, hasDefault := rule.Default[name]
			ratio, hasRatio := rule.MaxLimitRequestRatio[name]
			if limited || hasDefault && usual.Cmp(request) >= 0 || !hasDefault && !hasRatio {
				continue
			}
			limit := request.DeepCopy()
			if !hasDefault {
				limit.Mul(int64(ratio.AsApproximateFloat64()))
			}
			if sized.Limits == nil {
				sized.Limits = corev1.ResourceList{}
			}
			sized.Limits[name] = limit
		}
	}
	return sized
}

// Requests returns defaults with no limits.
func Requests(cpu, memory string) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Requests: corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory),
	}}
}
