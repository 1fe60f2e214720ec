package streamline

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/pkg/component"
)

// sharedCluster describes the StreamlineCluster that the Platform's block sharedCluster asks for.
var sharedCluster = &component.SharedService{
	Field:   "sharedCluster",
	Kind:    streamlinev1.GroupVersion.WithKind("StreamlineCluster"),
	Name:    platformv1.SharedClusterName,
	HasData: true,
	Build:   buildSharedCluster,
	SetAddress: func(status *platformv1.SharedService, live *unstructured.Unstructured) {
		status.Address, _, _ = unstructured.NestedString(live.Object, "status", "bootstrapServers")
	},
	Conditions: []string{streamlinev1.ConditionPrefixInUse},
}

// buildSharedCluster leaves it to the cluster's own controller to refuse a spec that would lose data.
func buildSharedCluster(internal component.Resource) client.Object {
	settings, ok := internal.(*componentsv1.Streamline)
	if !ok || settings.Spec.SharedCluster == nil {
		return nil
	}
	block := settings.Spec.SharedCluster.DeepCopy()
	c := &streamlinev1.StreamlineCluster{Spec: streamlinev1.StreamlineClusterSpec{
		Engine:         enginechoice.ForTenants,
		Replicas:       block.Replicas,
		Storage:        streamlinev1.Storage{Size: block.Storage.Size, StorageClassName: block.Storage.StorageClassName},
		Resources:      block.Resources,
		TLS:            streamlinev1.TLS{Enabled: true},
		Authentication: streamlinev1.ClusterAuthentication{Enabled: true},
		Tenants:        &streamlinev1.Tenants{NamespaceSelector: block.TenantSelector},
	}}
	c.Namespace = string(block.Namespace)
	return c
}
