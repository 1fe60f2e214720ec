package platform

import (
	"cmp"
	"slices"

	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// desired returns an internal resource with the component's own settings, and the Platform's scheduling beneath them.
func desired(c component.Component, spec *platformv1.PlatformSpec) component.Resource {
	want := c.Desired(spec)
	if want == nil || want.Settings().ManagementState == platformv1.Removed {
		want = c.New()
		want.Settings().ManagementState = platformv1.Removed
		return want
	}
	own, common := &want.Settings().Scheduling, spec.Scheduling.DeepCopy()
	if own.NodeSelector == nil {
		own.NodeSelector = common.NodeSelector
	}
	if own.Tolerations == nil {
		own.Tolerations = common.Tolerations
	}
	own.PriorityClassName = cmp.Or(own.PriorityClassName, common.PriorityClassName)
	return want
}

// sharedSettings returns the settings to pass on, or nil and why. A private key that was pasted into the bundle thus
// goes no further than the Platform.
func sharedSettings(spec *platformv1.PlatformSpec, managers platformv1.Proxy) (*platformv1.SharedSettings, conditions.State) {
	refuse := func(format string, args ...any) (*platformv1.SharedSettings, conditions.State) {
		return nil, conditions.Stalled(common.ReasonInvalidSpec, format+"; the shared settings stay as they were", args...)
	}
	shared := spec.SharedSettings.DeepCopy()
	var err error
	if shared.TrustedCABundle, err = clusterconfig.CleanBundle(shared.TrustedCABundle); err != nil {
		return refuse("spec.trustedCABundle: %v", err)
	}
	if err := clusterconfig.CheckProxy(shared.Proxy.HTTPProxy); err != nil {
		return refuse("spec.proxy.httpProxy: %v", err)
	}
	if err := clusterconfig.CheckProxy(shared.Proxy.HTTPSProxy); err != nil {
		return refuse("spec.proxy.httpsProxy: %v", err)
	}
	if faults := metav1validation.ValidateLabels(shared.Monitoring.Labels, field.NewPath("spec", "monitoring", "labels")); len(faults) > 0 {
		return refuse("%v", slices.MinFunc(faults, func(a, b *field.Error) int { return cmp.Compare(a.Error(), b.Error()) }))
	}
	if err := netpolicy.Check("spec.monitoring.from", shared.Monitoring.From); err != nil {
		return refuse("%v", err)
	}
	if asked := shared.Proxy; asked.HTTPProxy == "" && asked.HTTPSProxy == "" {
		shared.Proxy = managers
		shared.Proxy.ShareCredentials = asked.ShareCredentials
		if asked.NoProxy != "" {
			shared.Proxy.NoProxy += "," + asked.NoProxy
		}
	}
	return shared, conditions.State{}
}
