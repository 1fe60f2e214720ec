// Package cache is the smallest component: it turns each Shelf into a ConfigMap.
package cache

import (
	"github.com/spf13/pflag"

	cachev1 "kingpost.io/kingpost/apis/cache/v1alpha1"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/component"
)

// Component returns the component's descriptor.
func Component() component.Component {
	return component.Component{
		Name:      "cache",
		Manifests: manifests.FS,
		New:       func() component.Resource { return &componentsv1.Cache{} },
		Desired: func(p *platformv1.PlatformSpec) component.Resource {
			if p.Components.Cache == nil {
				return nil
			}
			return &componentsv1.Cache{Spec: componentsv1.CacheSpec{ComponentSettings: *p.Components.Cache.DeepCopy()}}
		},
		Summary:     func(s *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &s.Cache },
		AddToScheme: cachev1.AddToScheme,
		Controllers: func(*pflag.FlagSet) component.Setup { return setup },
	}
}
