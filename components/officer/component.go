// Package officer is Traefik Officer: it reads Traefik's access log and measures the requests of each routing object
// that a UrlPerformance names or selects.
package officer

import (
	"slices"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/analyze"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/component"
)

// officerName is the name of the officer's Deployment, Service and ServiceAccount.
const officerName = "kingpost-traefik-officer"

// Component returns the component's descriptor.
func Component() component.Component {
	return component.Component{
		Name:      "traefik-officer",
		Manifests: manifests.FS,
		New:       func() component.Resource { return &componentsv1.TraefikOfficer{} },
		Desired: func(p *platformv1.PlatformSpec) component.Resource {
			if p.Components.TraefikOfficer == nil {
				return nil
			}
			settings := p.Components.TraefikOfficer.DeepCopy()
			spec := componentsv1.TraefikOfficerSpec{TraefikOfficerSettings: *settings}
			return &componentsv1.TraefikOfficer{Spec: spec}
		},
		Summary:     func(s *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &s.TraefikOfficer },
		Shared:      sharedMetrics,
		Extend:      extend,
		ExtendReads: []client.Object{namespaceMetadata()},
		Rules:       slices.Concat(alerts, recordings),
		Dashboard:   dashboard,
		Commands:    func() []*cobra.Command { return []*cobra.Command{analyze.Command()} },
		AddToScheme: officerv1.AddToScheme,
		Controllers: controllers,
		Preview:     previewTargets,
		Warnings:    recordWarnings,
		Backup: component.Backup{Kinds: []component.BackupKind{
			{Kind: officerv1.GroupVersion.WithKind("UrlPerformance")},
		}},
	}
}
