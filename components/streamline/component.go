// Package streamline is the Streamline operator: brokers, their topics and their users.
//
// This package has only the descriptor and the flags. Start reading at internal/controller.
package streamline

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/controller"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/warnings"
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
			settings := p.Components.Streamline.DeepCopy()
			return &componentsv1.Streamline{Spec: componentsv1.StreamlineSpec{
				ComponentSettings: settings.ComponentSettings, SharedCluster: settings.SharedCluster,
			}}
		},
		Summary:  func(s *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &s.Streamline },
		Commands: enginechoice.Commands,
		Shared:   sharedCluster,
		RiskConditions: []string{
			streamlinev1.ConditionAtRisk, streamlinev1.ConditionBrokersShareNode, common.ConditionExposed,
		},
		NoticeConditions: []string{
			streamlinev1.ConditionDataLost, streamlinev1.ConditionVolumeReplaced, streamlinev1.ConditionDegraded,
			streamlinev1.ConditionDrainBlocked, streamlinev1.ConditionPrefixInUse, streamlinev1.ConditionRestartPending,
		},
		ServedBy: clusterOf,
		PublicSecretKeys: map[string][]string{
			"StreamlineUser": {"username", "bootstrap.servers", "security.protocol", "sasl.mechanism", "prefix"},
		},
		RunsPods:     true,
		RunsSidecars: true,
		Images:       enginechoice.Images(),
		Finalized: []schema.GroupVersionKind{
			streamlinev1.GroupVersion.WithKind("StreamlineTopic"),
			streamlinev1.GroupVersion.WithKind("StreamlineUser"),
		},
		AddToScheme: streamlinev1.AddToScheme,
		Controllers: controllers,
		Rules:       slices.Concat(controller.Alerts, controller.UsageAlerts),
		Dashboard:   dashboard,
		Backup:      controller.Backup,
		Preview:     controller.Preview,
		Warnings:    warnings.Record,
	}
}

// clusterOf names the cluster of a topic or a user.
func clusterOf(resource client.Object) client.Object {
	var key client.ObjectKey
	switch resource := resource.(type) {
	case *streamlinev1.StreamlineTopic:
		key = names.RefOfTopic(resource).Cluster
	case *streamlinev1.StreamlineUser:
		key = names.RefOfUser(resource).Cluster
	default:
		return nil
	}
	return &streamlinev1.StreamlineCluster{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
}
