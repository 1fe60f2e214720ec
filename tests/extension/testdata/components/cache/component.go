// Package cache is an example component: it turns each Shelf into a ConfigMap. It needs neither its finalizer nor its
// image, which are here to show how they reach the roles, the chart and the bundle.
package cache

import (
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime/schema"

	cachev1 "kingpost.io/kingpost/apis/cache/v1alpha1"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/clusterconfig"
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
			settings := p.Components.Cache.DeepCopy()
			return &componentsv1.Cache{Spec: componentsv1.CacheSpec{ComponentSettings: *settings}}
		},
		Summary:     func(s *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &s.Cache },
		Images:      []clusterconfig.Image{{Name: "cache-server", Default: "example.test/cache-server:1"}},
		Finalized:   []schema.GroupVersionKind{cachev1.GroupVersion.WithKind("Shelf")},
		Backup:      component.Backup{Kinds: []component.BackupKind{{Kind: cachev1.GroupVersion.WithKind("Shelf")}}},
		AddToScheme: cachev1.AddToScheme,
		Controllers: func(*pflag.FlagSet) component.Setup { return setup },
	}
}
