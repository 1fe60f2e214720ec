package platform

import (
	"cmp"
	"fmt"
	"slices"

	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/tracing"
	"kingpost.io/kingpost/pkg/tracing/exporter"
)

// desiredResource returns an internal resource with a component's own settings. Each scheduling field that the
// component leaves unset comes from the Platform's spec.scheduling. A Removed component keeps no other setting.
func desiredResource(c component.Component, spec *platformv1.PlatformSpec) component.Resource {
	want := c.Desired(spec)
	if want == nil || want.Settings().ManagementState == platformv1.Removed {
		want = c.New()
		want.Settings().ManagementState = platformv1.Removed
		return want
	}
	own := &want.Settings().Scheduling
	inherited := spec.Scheduling.DeepCopy()
	if own.NodeSelector == nil {
		own.NodeSelector = inherited.NodeSelector
	}
	if own.Tolerations == nil {
		own.Tolerations = inherited.Tolerations
	}
	own.PriorityClassName = cmp.Or(own.PriorityClassName, inherited.PriorityClassName)
	return want
}

// sharedSettings returns the settings to pass on to every component. If they are invalid, it returns nil and a stalled
// state that says why. A private key that was pasted into the CA bundle is therefore never copied out of the Platform.
func sharedSettings(
	spec *platformv1.PlatformSpec, managerProxy platformv1.Proxy,
) (*platformv1.SharedSettings, conditions.State) {
	shared := spec.SharedSettings.DeepCopy()
	if err := cleanAndValidate(shared); err != nil {
		return nil, conditions.Stalled(common.ReasonInvalidSpec, "%v; the shared settings stay as they were", err)
	}
	shared.Proxy = effectiveProxy(shared.Proxy, managerProxy)
	return shared, conditions.State{}
}

// cleanAndValidate reduces the CA bundle to its certificates, and checks what the CRD's schema cannot check.
func cleanAndValidate(shared *platformv1.SharedSettings) error {
	bundle, err := clusterconfig.CleanBundle(shared.TrustedCABundle)
	if err != nil {
		return fmt.Errorf("spec.trustedCABundle: %w", err)
	}
	shared.TrustedCABundle = bundle

	if err := clusterconfig.CheckProxy(shared.Proxy.HTTPProxy); err != nil {
		return fmt.Errorf("spec.proxy.httpProxy: %w", err)
	}
	if err := clusterconfig.CheckProxy(shared.Proxy.HTTPSProxy); err != nil {
		return fmt.Errorf("spec.proxy.httpsProxy: %w", err)
	}
	if err := tracing.CheckEndpoint(shared.Monitoring.Tracing.Endpoint); err != nil {
		return fmt.Errorf("%s: %w", tracing.EndpointField, err)
	}
	labelsPath := field.NewPath("spec", "monitoring", "labels")
	if errs := metav1validation.ValidateLabels(shared.Monitoring.Labels, labelsPath); len(errs) > 0 {
		// The errors come in a map's random order. Always reporting the same one keeps the status stable.
		return slices.MinFunc(errs, func(a, b *field.Error) int { return cmp.Compare(a.Error(), b.Error()) })
	}
	return netpolicy.Check("spec.monitoring.from", shared.Monitoring.From)
}

// followTracing sends the manager's own spans where the Platform says, unless the shared settings are invalid.
func followTracing(p *platformv1.Platform) {
	if !exporter.Follows(&p.Spec.SharedSettings) && cleanAndValidate(p.Spec.SharedSettings.DeepCopy()) == nil {
		exporter.Follow(&p.Spec.SharedSettings)
	}
}

// effectiveProxy returns the Platform's proxy if that has a URL. Otherwise it returns the manager's proxy, with the
// Platform's noProxy added and the Platform's shareCredentials.
func effectiveProxy(fromSpec, fromManager platformv1.Proxy) platformv1.Proxy {
	if fromSpec.HTTPProxy != "" || fromSpec.HTTPSProxy != "" {
		return fromSpec
	}
	proxy := fromManager
	proxy.ShareCredentials = fromSpec.ShareCredentials
	if fromSpec.NoProxy != "" {
		proxy.NoProxy += "," + fromSpec.NoProxy
	}
	return proxy
}
