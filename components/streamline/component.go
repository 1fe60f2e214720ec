// Package streamline is the Streamline operator: it turns each StreamlineCluster into a running broker.
package streamline

import (
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/descriptor"
)

// Component returns the component's descriptor.
func Component() descriptor.Component {
	return descriptor.Component{
		Name:      "streamline",
		Manifests: manifests.FS,
		New:       func() descriptor.Resource { return &componentsv1.Streamline{} },
		Desired: func(p *platformv1.PlatformSpec) descriptor.Resource {
			if p.Components.Streamline == nil {
				return nil
			}
			return &componentsv1.Streamline{Spec: componentsv1.StreamlineSpec{ComponentSettings: *p.Components.Streamline.DeepCopy()}}
		},
		Summary:     func(s *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &s.Streamline },
		RunsPods:    true,
		AddToScheme: streamlinev1.AddToScheme,
		Controllers: descriptor.WithSite(setup),
	}
}
