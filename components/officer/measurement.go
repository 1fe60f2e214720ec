package officer

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/printable"
)

// measurement is what one UrlPerformance asks for: a target, and the rules for the target's paths.
type measurement struct {
	// resource and created are the name and the creation time of the UrlPerformance.
	resource types.NamespacedName
	created  time.Time

	// appliedSpec is the spec in effect. It is nil if the resource has been invalid or paused since it was created.
	appliedSpec *officerv1.UrlPerformanceSpec
	// rules are compiled from appliedSpec. They are nil if there is no valid spec to use.
	rules *paths.Rules
	// specErr says why the resource's current spec is invalid, or is nil.
	specErr error

	target attribution.Ref
	// enabled means that measuring is turned on and that there are rules to measure with.
	enabled bool
	// allowed means that the resource may refer to the target's namespace.
	allowed bool
}

// newMeasurement decides which spec is in effect. While the resource is paused or its rules are invalid, that is the
// last valid spec, from status.appliedSpec.
func newMeasurement(u *officerv1.UrlPerformance, crossNamespaceFrom []string) *measurement {
	m := &measurement{
		resource:    client.ObjectKeyFromObject(u),
		created:     u.CreationTimestamp.Time,
		appliedSpec: u.Spec.DeepCopy(),
	}
	m.rules, m.specErr = paths.Compile(u.Spec)
	paused := common.IsPaused(u)
	if m.specErr != nil || paused {
		m.appliedSpec = u.Status.AppliedSpec.DeepCopy()
		m.rules = nil
		if m.appliedSpec != nil {
			// If this spec is invalid too, the rules stay nil and the measurement is not enabled.
			m.rules, _ = paths.Compile(*m.appliedSpec)
		}
	}

	spec := ptr.Deref(m.appliedSpec, u.Spec)
	if !paused {
		// A user can turn measuring off even while the rules are invalid.
		spec.Enabled = u.Spec.Enabled
	}
	m.target = attribution.TargetOf(spec.TargetRef, u.Namespace)
	m.allowed = m.target.Namespace == u.Namespace || slices.Contains(crossNamespaceFrom, u.Namespace)
	m.enabled = m.rules != nil && ptr.Deref(spec.Enabled, true)
	return m
}

// isEligible reports whether the measurement would run if no older one had the same target.
func (m *measurement) isEligible() bool { return m.enabled && m.allowed }

// targetName names the target in messages. It leaves out the namespace if that is the resource's own.
func (m *measurement) targetName() string {
	if m.target.Namespace != m.resource.Namespace {
		return printable.Text(m.target.String())
	}
	return printable.Text(m.target.Kind + " " + m.target.Name)
}

// oldestFirst orders measurements by the age of their resources, and then by name.
func oldestFirst(a, b *measurement) int {
	return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.resource.String(), b.resource.String()))
}

// resourceOf returns the name of a measurement's resource, or the zero name if m is nil.
func resourceOf(m *measurement) types.NamespacedName {
	if m == nil {
		return types.NamespacedName{}
	}
	return m.resource
}
