package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/pkg/workload"
)

// RackAnnotation on a pod is its broker's rack. The controller copies it from the node, which a pod cannot read.
const RackAnnotation = "kingpost.io/rack"

// The keys of the quorum's ConfigMap. They matter only to a broker with an empty disk, so a change restarts nothing.
const (
	ClusterIDKey       = "KINGPOST_CLUSTER_ID"
	MayFoundKey        = "KINGPOST_MAY_FOUND"
	MayJoinKey         = "KINGPOST_MAY_JOIN"
	MetadataVersionKey = "KINGPOST_METADATA_VERSION"
)

// EmptyVolumeMessage starts the termination message of a broker that has an empty volume, and may not yet join.
const EmptyVolumeMessage = "this disk is empty"

const minInSyncVariable = "KAFKA_MIN_INSYNC_REPLICAS"

// KafkaPorts returns a broker's ports for clients.
func KafkaPorts(client corev1.ContainerPort, policy *access.Policy) []corev1.ContainerPort {
	if policy.CertificatePort == 0 {
		return []corev1.ContainerPort{client}
	}
	return []corev1.ContainerPort{client, {Name: "certificate", ContainerPort: policy.CertificatePort, Protocol: corev1.ProtocolTCP}}
}

// MinInSync returns the default min.insync.replicas for a number of brokers. Kafka reads the one in its file only once.
func MinInSync(spec streamlinev1.StreamlineClusterSpec, brokers int32) int {
	if i := slices.IndexFunc(spec.Env, func(v corev1.EnvVar) bool { return v.Name == minInSyncVariable }); i >= 0 {
		asked, _ := strconv.Atoi(spec.Env[i].Value)
		return asked
	}
	return int(max(min(brokers, planner.Voters)-1, 1))
}

func (kafka) Pod(b Broker) (corev1.PodSpec, error) {
	if port := b.Port.ContainerPort; port == access.PeerPort || port == QuorumPort || port == CertificatePort {
		return corev1.PodSpec{}, fmt.Errorf("spec.kafkaPort: the pod already uses %d", port)
	}
	asked, err := settingsIn(b.Spec)
	if err != nil {
		return corev1.PodSpec{}, err
	}
	resources := b.LimitRanges.Resources(b.Spec.Resources, workload.Requests("250m", "1Gi"))
	internal := corev1.ContainerPort{Name: "internal", ContainerPort: access.PeerPort, Protocol: corev1.ProtocolTCP}
	listeners := fmt.Sprintf("INTERNAL://:%d,CLIENT://:%d", access.PeerPort, b.Port.ContainerPort)
	if b.Policy.CertificatePort != 0 {
		listeners += fmt.Sprintf(",CERTIFICATE://:%d", b.Policy.CertificatePort)
	}
	env := []corev1.EnvVar{
		{Name: "KINGPOST_POD", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.name"}}},
		{Name: "KINGPOST_DOMAIN", Value: b.Domain},
		{Name: "KINGPOST_LISTENERS", Value: listeners},
		{Name: "KINGPOST_LOG_LEVEL", Value: cmp.Or(b.Spec.LogLevel, "info")},
		// Admission may give the pod another limit than the one that is asked for here.
		{Name: "KINGPOST_MEMORY_MIB", ValueFrom: &corev1.EnvVarSource{
			ResourceFieldRef: &corev1.ResourceFieldSelector{Resource: "limits.memory", Divisor: resource.MustParse("1Mi")},
		}},
	}
	// There is no liveness probe: the broker is the container's process, and recovering a log can take any time.
	broker := corev1.Container{
		Name: "broker", Image: b.Image, ImagePullPolicy: b.Spec.ImagePullPolicy,
		Command: []string{"sh", configFolder + "/start.sh"}, Args: append(kafkaSettings(b), asked...),
		Env:            append(env, b.Spec.Env...),
		EnvFrom:        []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: b.Quorum}}}},
		Ports:          append(KafkaPorts(b.Port, b.Policy), internal),
		Resources:      resources,
		ReadinessProbe: workload.Listening(internal, 2, 3), // It opens once the broker has caught up with the quorum.
		// The image declares a volume at this very path, which would cover a claim that was mounted above it.
		VolumeMounts: []corev1.VolumeMount{{Name: DataVolume, MountPath: "/var/lib/kafka/data"}, {Name: "config", MountPath: configFolder, ReadOnly: true}},
	}
	volumes := []corev1.Volume{files("config", b.Secret)}
	if b.Spec.RackAwareness.Enabled {
		rack := corev1.DownwardAPIVolumeFile{Path: "rack", FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.annotations['" + RackAnnotation + "']"}}
		volumes = append(volumes, corev1.Volume{Name: "pod", VolumeSource: corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{rack}}}})
		broker.VolumeMounts = append(broker.VolumeMounts, corev1.VolumeMount{Name: "pod", MountPath: "/etc/kingpost/pod", ReadOnly: true})
	}
	pod := workload.Pod(userID, broker, volumes...)
	pod.TerminationGracePeriodSeconds = new(int64(120)) // To hand over its partitions. A kill forces a recovery of the log.
	return pod, nil
}

// kafkaSettings returns those that are no secret. The later of two for one key wins.
func kafkaSettings(b Broker) []string {
	var voters []string
	for id := range planner.Voters { // All are always listed, so that scaling restarts nothing.
		voters = append(voters, fmt.Sprintf("%s-%d.%s:%d", b.Name, id, b.Domain, QuorumPort))
	}
	settings := []string{
		"controller.quorum.bootstrap.servers=" + strings.Join(voters, ","),
		"initial.broker.registration.timeout.ms=600000", // A broker that gives up takes its voter with it.
		"log.flush.interval.messages=1",                 // Replicas can lose power together, and nothing would show what that took.
		"leader.imbalance.check.interval.seconds=30",
		"connections.max.reauth.ms=3600000", // A connection would otherwise outlive its password for good.
	}
	for _, prefix := range []string{"default", "offsets.topic", "transaction.state.log", "share.coordinator.state.topic"} {
		settings = append(settings, fmt.Sprintf("%s.replication.factor=%d", prefix, min(b.Brokers, planner.Voters)))
	}
	for _, key := range []string{"min.insync.replicas", "transaction.state.log.min.isr", "share.coordinator.state.topic.min.isr"} {
		settings = append(settings, fmt.Sprintf("%s=%d", key, MinInSync(streamlinev1.StreamlineClusterSpec{}, b.Brokers)))
	}
	return settings
}
