// Package engine holds all that differs between broker programs. It is pure.
package engine

import (
	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	// MetricsPort is where a broker's pod serves metrics.
	MetricsPort = 9404
	// DataVolume is the volume that a pod's claim provides.
	DataVolume = "data"
	// PolicyFile is the key of the access.Policy in a pod's Secret.
	PolicyFile = "policy.json"
)

// Engine is a broker program.
type Engine interface {
	// Brokers returns how many to run when a number is asked for, and why not as many.
	Brokers(asked *int32) (int32, conditions.State)
	// DefaultImage is the image for a spec that names none. Its Default is empty if only the site can give one.
	DefaultImage() clusterconfig.Image
	// Files returns what the broker needs in its Secret, beside PolicyFile.
	Files(*access.Policy) (map[string][]byte, error)
	// Pod returns a broker's containers and volumes. An error names the field that is wrong.
	Pod(Broker) (corev1.PodSpec, error)
	// IdleVariables names those of a spec's variables that are valid and yet do nothing, each with its path and the cause.
	IdleVariables(streamlinev1.StreamlineClusterSpec) []string
	// Rules returns those to give the broker, for it to act as Kafka would on the asked ones, and says where it will not.
	Rules(asked []access.Rule) (given []access.Rule, unenforced []string)
	// Quirks are those of its topics.
	Quirks() topics.Quirks
}

// Broker is all that a pod depends on.
type Broker struct {
	Spec                streamlinev1.StreamlineClusterSpec
	Image, SidecarImage string
	// Host is the name under which clients reach the cluster, and Port their port.
	Host string
	Port corev1.ContainerPort
	// Secret holds PolicyFile and the engine's files.
	Secret string
	// LimitRanges are the namespace's.
	LimitRanges workload.LimitRanges

	// The rest is for Kafka. Name is the cluster's, Domain its pods', and Quorum that of its ConfigMap.
	Name, Domain, Quorum string
	// Brokers is the number that the cluster is to have.
	Brokers int32
	Policy  *access.Policy
}

// IsKafka reports whether a cluster's engine is Apache Kafka.
func IsKafka(c *streamlinev1.StreamlineCluster) bool {
	return NameOf(c) == streamlinev1.EngineKafka
}

// Of returns a cluster's engine.
func Of(c *streamlinev1.StreamlineCluster) Engine {
	if IsKafka(c) {
		return kafka{}
	}
	return streamline{}
}

// KafkaImage returns Kafka's default image.
func KafkaImage() clusterconfig.Image { return kafka{}.DefaultImage() }

// Images returns every engine's default image.
func Images() []clusterconfig.Image {
	return []clusterconfig.Image{streamline{}.DefaultImage(), kafka{}.DefaultImage()}
}
