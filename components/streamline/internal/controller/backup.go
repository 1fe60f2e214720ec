package controller

import (
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
)

// Backup restores a cluster last, because a cluster removes each login that no StreamlineUser describes.
var Backup = component.Backup{
	Kinds: []component.BackupKind{
		{
			Kind: streamlinev1.GroupVersion.WithKind("StreamlineUser"), IsAwaited: true,
			LastingStatus: onTyped(lastingUserStatus),
			Host:          onTyped(func(u *user) client.ObjectKey { return names.RefOfUser(u).Cluster }),
		},
		{
			Kind: streamlinev1.GroupVersion.WithKind("StreamlineTopic"), IsAwaited: true,
			LastingStatus: onTyped(lastingTopicStatus),
			Host:          onTyped(func(t *topic) client.ObjectKey { return names.RefOfTopic(t).Cluster }),
		},
		{
			Kind: clusterKind, IsAwaited: true,
			LastingStatus: onTyped(lastingClusterStatus),
			Change:        onTyped(changeInCluster),
		},
	},
	TenantsIn:    tenantsIn,
	RenewTenants: renewTenants,
}

// onTyped makes a function take an untyped resource. The result is zero for a resource that cannot be decoded, which
// the API server would not accept either.
func onTyped[T, Result any](f func(*T) Result) func(*unstructured.Unstructured) Result {
	return func(obj *unstructured.Unstructured) (result Result) {
		if typed := lookup.Decode[T](obj); typed != nil {
			result = f(typed)
		}
		return result
	}
}

func lastingUserStatus(u *user) any {
	if u.Status.CredentialsSource == "" {
		return nil
	}
	return streamlinev1.StreamlineUserStatus{
		CredentialsSource: u.Status.CredentialsSource, CredentialsSecret: u.Status.CredentialsSecret,
	}
}

// lastingTopicStatus keeps the topic's identity, so that a volume which comes back without the topic shows as a loss.
func lastingTopicStatus(t *topic) any {
	s := t.Status
	return streamlinev1.StreamlineTopicStatus{
		TopicName: s.TopicName, TopicID: s.TopicID, RecordsWritten: s.RecordsWritten,
		Losses: s.Losses, PendingDefaults: s.PendingDefaults,
	}
}

func lastingClusterStatus(c *cluster) any {
	s := c.Status
	if s.Volume != nil {
		s.Volume.Name = "" // The restored PersistentVolume has a new name, and the same ID.
	}
	return streamlinev1.StreamlineClusterStatus{
		Engine: s.Engine, Image: s.Image, DefaultImage: s.DefaultImage, MetadataVersion: s.MetadataVersion,
		Voters: s.Voters, SpreadOver: s.SpreadOver, EmptyBrokers: s.EmptyBrokers, EmptyControllers: s.EmptyControllers,
		Volume: s.Volume, KeptTopics: s.KeptTopics, Losses: s.Losses,
	}
}

// changeInCluster also looks at the phase, because a cluster that is Stalled for another cause may still move replicas.
func changeInCluster(c *cluster) string {
	if state := conditions.Read(&c.Status.Status, c.Generation); state.Level == conditions.LevelReconciling {
		return state.Message
	}
	if c.Status.Phase == streamlinev1.PhaseScaling || c.Status.Phase == streamlinev1.PhaseUpgrading {
		return fmt.Sprintf("its phase is %s", c.Status.Phase)
	}
	return ""
}

// ownersIn returns nil unless a Secret is a cluster's record of its tenants.
func ownersIn(secret *corev1.Secret) (owners tenancy.Owners) {
	kind, key := apply.OwnerOf(secret)
	c := &cluster{}
	c.Name = key.Name
	if kind != clusterKind.Kind || secret.Name != names.Tenants(c) ||
		json.Unmarshal(secret.Data[ownersKey], &owners) != nil {
		return nil
	}
	return owners
}

func tenantsIn(secret *corev1.Secret) map[string]types.UID {
	tenants := map[string]types.UID{}
	for namespace, owner := range ownersIn(secret) {
		tenants[namespace] = types.UID(owner.UID)
	}
	return tenants
}

func renewTenants(secret *corev1.Secret, renewed map[types.UID]types.UID) (err error) {
	owners := ownersIn(secret)
	if owners == nil {
		return nil
	}
	for namespace, owner := range owners {
		if uid, found := renewed[types.UID(owner.UID)]; found {
			owner.UID = string(uid)
			owners[namespace] = owner
		}
	}
	secret.Data[ownersKey], err = json.Marshal(owners)
	return err
}
