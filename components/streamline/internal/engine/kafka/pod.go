package kafka

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/workload"
)

// Kafka has these ports beside the one for clients and access.PeerPort.
const (
	// certificatePort is for clients that log in with a certificate. Kafka cannot take those and passwords on one port.
	certificatePort = 9093
	quorumPort      = 9095
)

// podSpec returns a broker's container and volumes. replicas is the default replication factor. An error names the
// field that is wrong.
func podSpec(b *resources.Builder, replicas int32) (corev1.PodSpec, error) {
	c := b.Cluster
	if port := names.Port(c); port == access.PeerPort || port == quorumPort || port == certificatePort {
		return corev1.PodSpec{}, fmt.Errorf("spec.kafkaPort: the pod already uses %d", port)
	}
	askedSettings, err := settingsIn(c.Spec)
	if err != nil {
		return corev1.PodSpec{}, err
	}

	internal := resources.TCPPort("internal", access.PeerPort)
	quorumConfig := &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: names.Quorum(c)}}
	// There is no liveness probe: the broker is the container's process, and recovering a log can take any time.
	broker := corev1.Container{
		Name: resources.BrokerContainer, Image: c.Status.Image, ImagePullPolicy: c.Spec.ImagePullPolicy,
		Command:   []string{"sh", resources.ConfigFolder + "/start.sh"},
		Args:      append(defaultSettings(c, replicas), askedSettings...),
		Env:       slices.Concat(brokerRoleEnv(c), startScriptEnv(b), listenerEnv(b.Policy), c.Spec.Env),
		EnvFrom:   []corev1.EnvFromSource{{ConfigMapRef: quorumConfig}},
		Ports:     append(append(b.ClientPorts(), internal), b.ListenerPorts()...),
		Resources: b.LimitRanges.Resources(c.Spec.Resources, workload.Requests("250m", "1Gi")),
		// This port opens once the broker has caught up with the quorum.
		ReadinessProbe: workload.TCPProbe(internal, 2, 3),
		VolumeMounts: []corev1.VolumeMount{
			// The image declares a volume at this very path, which would cover a claim that was mounted above it.
			{Name: resources.DataVolume, MountPath: "/var/lib/kafka/data"},
			{Name: "config", MountPath: resources.ConfigFolder, ReadOnly: true},
		},
	}
	volumes := []corev1.Volume{b.ConfigVolume("config")}
	if c.Spec.RackAwareness.Enabled {
		volumes = append(volumes, rackVolume("pod"))
		broker.VolumeMounts = append(broker.VolumeMounts,
			corev1.VolumeMount{Name: "pod", MountPath: "/etc/kingpost/pod", ReadOnly: true})
	}
	pod := workload.RestrictedPod(resources.UserID, broker, volumes...)
	// The broker needs time to hand over its partitions. A kill would force a recovery of its log.
	pod.TerminationGracePeriodSeconds = new(int64(120))
	return pod, nil
}

func startScriptEnv(b *resources.Builder) []corev1.EnvVar {
	listeners := fmt.Sprintf("INTERNAL://:%d,CLIENT://:%d", access.PeerPort, names.Port(b.Cluster))
	if b.Policy.CertificatePort != 0 {
		listeners += fmt.Sprintf(",CERTIFICATE://:%d", b.Policy.CertificatePort)
	}
	return []corev1.EnvVar{
		{Name: "KINGPOST_POD", ValueFrom: &corev1.EnvVarSource{FieldRef: podField("metadata.name")}},
		{Name: "KINGPOST_DOMAIN", Value: names.Domain(b.Cluster)},
		{Name: "KINGPOST_LISTENERS", Value: listeners},
		{Name: "KINGPOST_LOG_LEVEL", Value: cmp.Or(b.Cluster.Spec.LogLevel, "info")},
		// Admission may give the pod another limit than the spec's, so the script reads the real one.
		{Name: "KINGPOST_MEMORY_MIB", ValueFrom: &corev1.EnvVarSource{
			ResourceFieldRef: &corev1.ResourceFieldSelector{Resource: "limits.memory", Divisor: resource.MustParse("1Mi")},
		}},
	}
}

func podField(path string) *corev1.ObjectFieldSelector {
	return &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: path}
}

// rackVolume shows the pod its RackAnnotation as a file, which the start script waits for.
func rackVolume(name string) corev1.Volume {
	rack := corev1.DownwardAPIVolumeFile{
		Path: "rack", FieldRef: podField("metadata.annotations['" + streamlinev1.RackAnnotation + "']"),
	}
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{rack}},
	}}
}

// defaultSettings returns the broker settings that hold no secret. A later setting of the same key wins over these.
func defaultSettings(c *engine.Cluster, replicas int32) []string {
	settings := []string{
		"controller.quorum.bootstrap.servers=" + strings.Join(voterAddresses(c), ","),
		// A broker that gives up registering takes its voter down with it.
		"initial.broker.registration.timeout.ms=600000",
		// All replicas can lose power together, and nothing would show which records that took.
		"log.flush.interval.messages=1",
		"leader.imbalance.check.interval.seconds=30",
		// A connection would otherwise outlive its password for good.
		"connections.max.reauth.ms=3600000",
	}
	for _, prefix := range []string{"default", "offsets.topic", "transaction.state.log", "share.coordinator.state.topic"} {
		settings = append(settings, fmt.Sprintf("%s.replication.factor=%d", prefix, replicas))
	}
	for _, key := range []string{
		"min.insync.replicas", "transaction.state.log.min.isr", "share.coordinator.state.topic.min.isr",
	} {
		settings = append(settings, fmt.Sprintf("%s=%d", key, safeMinInSync(replicas)))
	}
	return settings
}
