// Package selection decides which UrlPerformance measures a route.
package selection

import (
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// Measurement is what one UrlPerformance asks for: its targets, and the rules for their paths.
type Measurement struct {
	// Resource and created are the name and the creation time of the UrlPerformance.
	Resource types.NamespacedName
	created  time.Time

	// AppliedSpec is the spec in effect. It is nil if the resource has been invalid or paused since it was created.
	AppliedSpec *officerv1.UrlPerformanceSpec
	// Rules are compiled from AppliedSpec. They are nil if there is no valid spec to use.
	Rules *paths.Rules
	// SpecErr says why the resource's current spec is invalid, or is nil.
	SpecErr error

	// Target is the target that the resource names. It is the zero Ref if the resource has a Selector instead.
	Target   attribution.Ref
	Selector labels.Selector
	// Namespaces selects the namespaces to which Selector applies. It is nil if that is the resource's own namespace.
	Namespaces labels.Selector
	// SwitchedOff means that spec.enabled is false.
	SwitchedOff bool
	// Allowed means that the resource may refer to the target's namespace.
	Allowed bool
}

// Options configure New.
type Options struct {
	// CrossNamespace means that the resource may have a target outside its namespace.
	CrossNamespace bool
	// SelectsNamespaces means that the resource may have a namespaceSelector.
	SelectsNamespaces bool
	// WithoutTables makes New quick, and the rules slow.
	WithoutTables bool
}

// New decides which spec is in effect. While the resource is paused or its spec is invalid, that is the last valid
// spec, from status.appliedSpec.
func New(u *officerv1.UrlPerformance, o Options) *Measurement {
	m := &Measurement{
		Resource:    types.NamespacedName{Namespace: u.Namespace, Name: u.Name},
		created:     u.CreationTimestamp.Time,
		AppliedSpec: u.Spec.DeepCopy(),
	}
	m.Rules, m.SpecErr = o.compile(u.Spec)
	paused := common.IsPaused(u)
	if m.SpecErr != nil || paused {
		m.AppliedSpec = u.Status.AppliedSpec.DeepCopy()
		m.Rules = nil
		if m.AppliedSpec != nil {
			// If this spec is invalid too, the rules stay nil and the measurement is not enabled.
			m.Rules, _ = o.compile(*m.AppliedSpec)
		}
	}

	spec := ptr.Deref(m.AppliedSpec, u.Spec)
	if !paused {
		// A user can turn measuring off even while the rules are invalid.
		spec.Enabled = u.Spec.Enabled
	}
	m.SwitchedOff = !ptr.Deref(spec.Enabled, true)
	if spec.TargetSelector == nil {
		m.Target = attribution.TargetOf(spec.TargetRef, u.Namespace)
		m.Allowed = m.Target.Namespace == u.Namespace || o.CrossNamespace
		return m
	}
	m.Allowed = spec.NamespaceSelector == nil || o.SelectsNamespaces
	m.Selector = selectorIf(m.Allowed, spec.TargetSelector)
	if spec.NamespaceSelector != nil {
		m.Namespaces = selectorIf(m.Allowed, spec.NamespaceSelector)
	}
	return m
}

// selectorIf returns a selector that matches nothing, unless the given one is allowed and valid.
func selectorIf(allowed bool, given *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(given)
	if err != nil || !allowed {
		return labels.Nothing()
	}
	return selector
}

// compile checks a whole spec, as far as the CRD's schema cannot or may not have, and compiles its rules.
func (o Options) compile(spec officerv1.UrlPerformanceSpec) (*paths.Rules, error) {
	hasRef := spec.TargetRef != officerv1.TargetReference{}
	if hasRef == (spec.TargetSelector != nil) {
		return nil, errors.New("spec: give either targetRef or targetSelector")
	}
	if _, err := metav1.LabelSelectorAsSelector(spec.TargetSelector); err != nil {
		return nil, fmt.Errorf("spec.targetSelector: %w", err)
	}
	if _, err := metav1.LabelSelectorAsSelector(spec.NamespaceSelector); err != nil {
		return nil, fmt.Errorf("spec.namespaceSelector: %w", err)
	}
	if hasRef && spec.NamespaceSelector != nil {
		return nil, errors.New("spec.namespaceSelector: needs targetSelector")
	}
	if err := checkRef(spec.TargetRef); hasRef && err != nil {
		return nil, fmt.Errorf("spec.targetRef.%w", err)
	}
	if o.WithoutTables {
		return paths.CompileWithoutTables(spec)
	}
	return paths.Compile(spec)
}

// checkRef returns an error that starts with the name of the invalid field.
func checkRef(ref officerv1.TargetReference) error {
	isRouter := ref.Kind == attribution.Router
	switch {
	case ref.Name == "":
		return errors.New("name is missing")
	case ref.Kind != "" && !isRouter && !slices.Contains(attribution.ObjectKinds, ref.Kind):
		return fmt.Errorf("kind: %q is neither Router nor one of %s", ref.Kind, attribution.ObjectKinds)
	case isRouter && !attribution.IsOutsideKubernetes(ref.Name):
		return errors.New("name: a Router's name ends in a provider outside Kubernetes, such as @file or @docker")
	case isRouter && ref.Namespace != "":
		return errors.New("namespace: a Router is in no namespace")
	}
	return nil
}

// IsEnabled reports whether measuring is turned on, and there are rules to measure with.
func (m *Measurement) IsEnabled() bool { return m.Rules != nil && !m.SwitchedOff }

// Top returns the number of paths in each ranking. The measurement must be enabled.
func (m *Measurement) Top(byDefault int) int {
	return int(ptr.Deref(m.AppliedSpec.CollectNTop, int32(byDefault)))
}

// Selects reports whether the measurement has a selector that matches an object of one of its namespaces.
func (m *Measurement) Selects(o *attribution.Object) bool {
	return m.Selector != nil && o != nil && m.Selector.Matches(labels.Set(o.Labels))
}
