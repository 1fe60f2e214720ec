// Package streamline is the Streamline operator: brokers, their topics and their users.
//
// The cluster loop decides what a broker's pod is given, users included, and posts that on the board. A keeper for each
// cluster talks to the broker. The topic and user loops read the board, and leave orders with the keeper.
package streamline

import (
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/launcher"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/sidecar"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/component"
)

// Component returns the component's descriptor.
func Component() component.Component {
	return component.Component{
		Name:      "streamline",
		Manifests: manifests.FS,
		New:       func() component.Resource { return &componentsv1.Streamline{} },
		Desired: func(p *platformv1.PlatformSpec) component.Resource {
			if p.Components.Streamline == nil {
				return nil
			}
			return &componentsv1.Streamline{Spec: componentsv1.StreamlineSpec{ComponentSettings: *p.Components.Streamline.DeepCopy()}}
		},
		Summary:      func(s *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &s.Streamline },
		Commands:     commands,
		RunsPods:     true,
		RunsSidecars: true,
		Images:       engine.Images(),
		Finalized:    []schema.GroupVersionKind{streamlinev1.GroupVersion.WithKind("StreamlineTopic"), streamlinev1.GroupVersion.WithKind("StreamlineUser")},
		AddToScheme:  streamlinev1.AddToScheme,
		Controllers:  controllers,
		Alerts:       alerts,
		Preview:      previewClusters,
	}
}

// commands are run by a pod's sidecar image, which may be older than the controller that wrote the pod. So they and
// their flags never change.
func commands() []*cobra.Command {
	broker := &cobra.Command{Use: "broker", Short: "Run the parts of a broker's pod", Hidden: true}
	broker.AddCommand(launcher.CopyCommand(), launcher.Command(), launcher.StopCommand(), sidecar.Command())
	return []*cobra.Command{broker}
}
