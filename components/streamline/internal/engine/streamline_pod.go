package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/launcher"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/sidecar"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	userID = 1000
	// innerPort is the broker's own, on loopback.
	innerPort = 19092

	configFolder = "/etc/kingpost/broker"
	dataFolder   = "/data"
	tool         = dataFolder + "/" + launcher.Program
)

// reserved matches the variables that follow from other fields, open a way round the sidecar, or give up the volume.
var reserved = regexp.MustCompile(`^STREAMLINE_((AUTH|ACL|TLS|OAUTH|SIMPLE)_.*|(LISTEN|HTTP|ADVERTISED)_ADDR|DATA_DIR|NODE_ID|SEED_NODES|CONFIG|AUTO_CREATE_TOPICS|IN_MEMORY|EPHEMERAL|PLAYGROUND)$`)

func (streamline) Pod(b Broker) (corev1.PodSpec, error) {
	httpPort := int32(cmp.Or(b.Spec.HTTPPort, 9094))
	switch {
	case b.Port.ContainerPort == innerPort || b.Port.ContainerPort == MetricsPort || b.Port.ContainerPort == httpPort:
		return corev1.PodSpec{}, fmt.Errorf("spec.kafkaPort: the pod already uses %d", b.Port.ContainerPort)
	case httpPort == innerPort || httpPort == MetricsPort:
		return corev1.PodSpec{}, fmt.Errorf("spec.httpPort: the pod already uses %d", httpPort)
	}
	env, err := brokerEnv(b.Spec)
	if err != nil {
		return corev1.PodSpec{}, err
	}
	// The broker gets no private key, and no admin password.
	volumes := []corev1.Volume{files("policy", b.Secret, PolicyFile)}
	broker := brokerContainer(b, httpPort, env)
	if b.Spec.Authentication.Enabled {
		volumes = append(volumes, files("users", b.Secret, usersFile, aclsFile))
		broker.VolumeMounts = append(broker.VolumeMounts, corev1.VolumeMount{Name: "users", MountPath: configFolder, ReadOnly: true})
	}
	pod := workload.Pod(userID, broker, volumes...)
	pod.InitContainers = []corev1.Container{ours(b, "tools", "copy", dataFolder)}
	pod.InitContainers[0].Resources = broker.Resources // They cost nothing more, and satisfy the same quota.
	pod.Containers = append(pod.Containers, sidecarContainer(b))
	pod.TerminationGracePeriodSeconds = new(int64(60))
	return pod, nil
}

func files(volume, secret string, keys ...string) corev1.Volume {
	source := &corev1.SecretVolumeSource{SecretName: secret}
	for _, key := range keys {
		source.Items = append(source.Items, corev1.KeyToPath{Key: key, Path: key})
	}
	return corev1.Volume{Name: volume, VolumeSource: corev1.VolumeSource{Secret: source}}
}

func brokerEnv(spec streamlinev1.StreamlineClusterSpec) ([]corev1.EnvVar, error) {
	env := []corev1.EnvVar{
		{Name: "RUST_LOG", Value: cmp.Or(spec.LogLevel, "info")},     // The image sets it, and it beats the flag.
		{Name: "STREAMLINE_WAL_ENABLED", Value: "false"},             // Replaying that log after a crash corrupts the records.
		{Name: "STREAMLINE_ZEROCOPY_RESPONSE_CACHE", Value: "false"}, // It serves stale answers.
		{Name: "STREAMLINE_DRAIN_TIMEOUT", Value: "2"},               // It always waits that long.
		{Name: "STREAMLINE_AUTO_CREATE_TOPICS", Value: fmt.Sprint(access.AutoCreatesTopics(spec))},
	}
	if spec.Authentication.Enabled {
		env = append(env, []corev1.EnvVar{
			{Name: "STREAMLINE_AUTH_ENABLED", Value: "true"},
			{Name: "STREAMLINE_AUTH_SASL_MECHANISMS", Value: string(access.Scram256 + "," + access.Scram512)},
			{Name: "STREAMLINE_AUTH_USERS_FILE", Value: configFolder + "/" + usersFile},
			{Name: "STREAMLINE_AUTH_ALLOW_ANONYMOUS", Value: "false"},
			{Name: "STREAMLINE_ACL_ENABLED", Value: "true"},
			{Name: "STREAMLINE_ACL_FILE", Value: configFolder + "/" + aclsFile},
			{Name: "STREAMLINE_ACL_SUPER_USERS", Value: "User:" + access.Admin},
			{Name: "STREAMLINE_ACL_ALLOW_IF_NO_ACLS", Value: "false"},
		}...)
	}
	for i, v := range spec.Env {
		if reserved.MatchString(v.Name) {
			return nil, fmt.Errorf("spec.env[%d]: %s is Kingpost's to set", i, v.Name)
		}
		env = append(slices.DeleteFunc(env, func(usual corev1.EnvVar) bool { return usual.Name == v.Name }), v)
	}
	return env, nil
}

// answers asks the sidecar, which keeps one connection to the broker. The broker leaks each that a probe would close.
func answers(periodSeconds, failures int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: sidecar.ReadyPath, Port: intstr.FromInt32(MetricsPort)}},
		PeriodSeconds: periodSeconds, TimeoutSeconds: 5, FailureThreshold: failures,
	}
}

func brokerContainer(b Broker, httpPort int32, env []corev1.EnvVar) corev1.Container {
	return corev1.Container{
		Name: "broker", Image: b.Image, ImagePullPolicy: b.Spec.ImagePullPolicy,
		Command: []string{tool, "broker", "launch", dataFolder, "--"},
		Args: []string{
			fmt.Sprintf("--listen-addr=127.0.0.1:%d", innerPort),
			// The HTTP port can read and delete topics with no authentication.
			fmt.Sprintf("--http-addr=127.0.0.1:%d", httpPort),
			"--log-level=" + cmp.Or(b.Spec.LogLevel, "info"),
		},
		Env:           env,
		Resources:     b.LimitRanges.Resources(b.Spec.Resources, workload.Requests("100m", "128Mi")),
		VolumeMounts:  []corev1.VolumeMount{{Name: DataVolume, MountPath: dataFolder}},
		StartupProbe:  answers(2, 900),
		LivenessProbe: answers(10, 18),
		Lifecycle:     &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{tool, "broker", "stop"}}}},
	}
}

// ours returns a container that runs "kingpost broker" on the data volume.
func ours(b Broker, name string, args ...string) corev1.Container {
	return workload.Restricted(corev1.Container{
		Name: name, Image: b.SidecarImage, Args: append([]string{"broker"}, args...),
		VolumeMounts: []corev1.VolumeMount{{Name: DataVolume, MountPath: dataFolder}},
	})
}

func sidecarContainer(b Broker) corev1.Container {
	c := ours(b, "sidecar",
		"sidecar", "--policy="+configFolder+"/"+PolicyFile, "--data="+dataFolder, "--host="+b.Host,
		fmt.Sprintf("--broker=127.0.0.1:%d", innerPort), fmt.Sprintf("--listen=:%d", b.Port.ContainerPort),
		fmt.Sprintf("--status=:%d", MetricsPort), fmt.Sprintf("--metrics=%t", ptr.Deref(b.Spec.MetricsEnabled, true)))
	c.VolumeMounts = append(c.VolumeMounts, corev1.VolumeMount{Name: "policy", MountPath: configFolder, ReadOnly: true})
	c.Ports = []corev1.ContainerPort{b.Port, {Name: "metrics", ContainerPort: MetricsPort, Protocol: corev1.ProtocolTCP}}
	c.Resources = b.LimitRanges.Resources(b.Spec.Sidecar.Resources, workload.Requests("10m", "32Mi"))
	c.ReadinessProbe = answers(3, 5)
	return c
}
