// Package kafka is the engine Apache Kafka, in KRaft mode. The first three brokers are also the quorum's controllers,
// unless spec.controllers gives those pods of their own, which is the subject of the files controllers*.go.
//
// Kubernetes replaces none of the pods, because readiness says nothing about replicas. This package deletes a pod when
// package planner finds that safe. The files follow one reconcile:
//
//	plan.go        decides the number of pods, and calls the next two files
//	rejoin.go      decides which broker may join with an empty volume
//	eviction.go    decides whether a node's drain may evict a broker
//	resources.go   builds the objects
//	operations.go  decides the next restart and the worker's goal, and carries that out
//	status.go      reports
//
// The files session*.go run on the worker's goroutine. They read Kafka's state, and change its topics, users and
// replicas.
package kafka

import (
	"cmp"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
)

// Image is the brokers' default image.
var Image = clusterconfig.Image{Name: "kafka", Default: "docker.io/apache/kafka:4.3.1"}

// Engine implements engine.Engine.
type Engine struct{}

// Brokers stays within the limit even for a spec that is refused for passing it.
func (Engine) Brokers(replicas *int32) (int32, conditions.State) {
	return askedBrokers(replicas), conditions.State{}
}

func askedBrokers(replicas *int32) int32 {
	return min(ptr.Deref(replicas, planner.DefaultReplicas), planner.MaxBrokers)
}

// podCount returns the number of pods that a StatefulSet asks for. set may be nil.
func podCount(set *appsv1.StatefulSet) int32 {
	if set == nil {
		return 0
	}
	return min(ptr.Deref(set.Spec.Replicas, 1), planner.MaxBrokers)
}

// BrokersToObserve follows the claims, since a broker that is leaving or has left still has its claim.
func (Engine) BrokersToObserve(c *engine.Cluster, set *appsv1.StatefulSet) (count int32, followsClaims bool) {
	return max(askedBrokers(c.Spec.Replicas), planner.MaxVoters, podCount(set)), true
}

// Storage gives no ResizeAdvice: the controller itself restarts a broker whose file system needs that to grow.
func (Engine) Storage(c *engine.Cluster) resources.Storage {
	storage := resources.Storage{
		Annotations: map[string]string{
			streamlinev1.EngineAnnotation:       streamlinev1.EngineKafka,
			streamlinev1.DefaultImageAnnotation: c.Status.DefaultImage,
		},
		TemplateAnnotations: map[string]string{streamlinev1.EngineAnnotation: streamlinev1.EngineKafka},
		Check: func(claim *corev1.PersistentVolumeClaim) error {
			if err := engine.CheckClaim(claim, streamlinev1.EngineKafka); err != nil {
				return err
			}
			return cmp.Or(CheckClaimOwner(c, claim), checkClaimLayout(c, claim))
		},
		ImmutableAdvice: "a claim cannot change that",
	}
	if hasControllers(c) {
		storage.Annotations[streamlinev1.ControllersAnnotation] = layoutOf(c)
		storage.TemplateAnnotations[streamlinev1.ControllersAnnotation] = layoutOf(c)
	}
	return storage
}

// CheckClaimOwner returns an error for a claim that Kafka wrote under another name, or in another namespace.
func CheckClaimOwner(c *engine.Cluster, claim *corev1.PersistentVolumeClaim) error {
	kind, former := apply.AnnotatedOwner(claim)
	if kind == "" || engine.OfClaim(claim) != streamlinev1.EngineKafka || former == client.ObjectKeyFromObject(c) {
		return nil
	}
	other := &engine.Cluster{ObjectMeta: metav1.ObjectMeta{Name: former.Name}}
	if former.Namespace == c.Namespace && (former.Name == names.Controllers(c) || c.Name == names.Controllers(other)) {
		return fmt.Errorf("metadata.name: the claim %s belongs to the cluster %s, since one cluster's controllers would "+
			"have the name of the other; give this cluster another name", claim.Name, former.Name)
	}
	return fmt.Errorf("the claim %s was written by the Kafka cluster %s, and its log holds the addresses of that "+
		"cluster's voters, so no quorum can form under another name or in another namespace; "+
		"restore it as %[2]s, or delete the claims to start empty", claim.Name, former)
}

// TopicQuirks implements engine.Engine.
func (Engine) TopicQuirks() topics.Quirks { return topics.Quirks{HasReplicas: true} }

// ChangesUsersLive implements engine.Engine. Only the passwords of PLAIN need a restart.
func (Engine) ChangesUsersLive() bool { return true }

// SameForUsers keeps users Ready through a rolling restart that their clients cannot notice.
func (Engine) SameForUsers(a, b *access.Policy) bool { return access.SameForClients(a, b) }

// RestartNote implements engine.UpgradeNotes.
func (Engine) RestartNote() string {
	return "from then on Kafka syncs each write, which makes records survive the power cut of all replicas " +
		"and writes slower"
}

// ClusterNotes implements engine.UpgradeNotes.
func (Engine) ClusterNotes(*engine.Cluster, clusterconfig.Config) []string { return nil }

// TopicNotes implements engine.UpgradeNotes.
func (Engine) TopicNotes(c *engine.Cluster, t *streamlinev1.StreamlineTopic) []string {
	brokers := askedBrokers(c.Spec.Replicas)
	switch has := t.Status.ReplicationFactor; {
	case has == 0 && t.Spec.ReplicationFactor == 0 && brokers >= planner.DefaultReplicas:
		return []string{"is to be created with 3 replicas, and not 2"}
	case has > 0 && has < planner.DefaultReplicas && t.Spec.ReplicationFactor < planner.DefaultReplicas:
		remedy := "set spec.replicationFactor to 3"
		if brokers < planner.DefaultReplicas {
			remedy = "give the cluster 3 brokers, and " + remedy
		}
		return []string{
			fmt.Sprintf("keeps its replication factor of %d and is not moved, so it is reported as AtRisk; %s", has, remedy),
		}
	}
	return nil
}
