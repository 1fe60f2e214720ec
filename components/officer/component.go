// Package officer is Traefik Officer: it reads Traefik's access log and counts the requests of each Ingress that a
// UrlPerformance names.
package officer

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/pflag"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/descriptor"
)

// Component returns the component's descriptor.
func Component() descriptor.Component {
	return descriptor.Component{
		Name:      "traefik-officer",
		Manifests: manifests.FS,
		New:       func() descriptor.Resource { return &componentsv1.TraefikOfficer{} },
		Desired: func(p *platformv1.PlatformSpec) descriptor.Resource {
			if p.Components.TraefikOfficer == nil {
				return nil
			}
			return &componentsv1.TraefikOfficer{Spec: componentsv1.TraefikOfficerSpec{TraefikOfficerSettings: *p.Components.TraefikOfficer.DeepCopy()}}
		},
		Summary:     func(s *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &s.TraefikOfficer },
		Extend:      extend,
		Reads:       []client.Object{namespaceMetadata()},
		AddToScheme: officerv1.AddToScheme,
		Controllers: controllers,
	}
}

func controllers(flags *pflag.FlagSet) descriptor.Setup {
	encoded := flags.String(sourcesFlag, "[]", "log sources, as the JSON of the Platform's traefikOfficer.sources")
	address := flags.String("traffic-metrics-bind-address", ":8084", "address for the traefik_officer_* metrics; 0 turns them off")
	return func(ctx context.Context, mgr manager.Manager) error {
		var listed []platformv1.LogSource
		if err := json.Unmarshal([]byte(*encoded), &listed); err != nil {
			return fmt.Errorf("--%s: %w", sourcesFlag, err)
		}
		sources, err := resolveSources(listed)
		if err != nil {
			return fmt.Errorf("--%w", err)
		}
		return setup(ctx, mgr, sources, *address)
	}
}
