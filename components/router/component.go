// Package router is the vLLM Semantic Router operator: it turns each SemanticRouter into running pods.
package router

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/processor"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
)

// Component returns the component's descriptor.
func Component() component.Component {
	return component.Component{
		Name:      "router",
		Manifests: manifests.FS,
		New:       func() component.Resource { return &componentsv1.Router{} },
		Desired: func(p *platformv1.PlatformSpec) component.Resource {
			if p.Components.Router == nil {
				return nil
			}
			settings := p.Components.Router.DeepCopy()
			return &componentsv1.Router{Spec: componentsv1.RouterSpec{
				ComponentSettings: settings.ComponentSettings, SharedRouter: settings.SharedRouter,
			}}
		},
		Summary:        func(s *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &s.Router },
		Commands:       func() []*cobra.Command { return []*cobra.Command{processor.Command()} },
		Shared:         sharedRouter,
		RiskConditions: []string{common.ConditionExposed},
		RunsPods:       true,
		RunsSidecars:   true,
		Images:         []clusterconfig.Image{resources.RouterImage, resources.EnvoyImage},
		AddToScheme:    routerv1.AddToScheme,
		Controllers:    func(*pflag.FlagSet) component.Setup { return setup },
		Rules:          alerts,
		Dashboard:      dashboard,
		Preview:        previewRouters,
		Warnings:       recordWarnings,
		// A router comes after its rules, so that its first pods have them.
		Backup: component.Backup{Kinds: []component.BackupKind{
			{Kind: routerv1.GroupVersion.WithKind("IntelligentPool")},
			{Kind: routerv1.GroupVersion.WithKind("IntelligentRoute")},
			{Kind: routerv1.GroupVersion.WithKind("SemanticRouter"), IsAwaited: true},
		}},
	}
}
