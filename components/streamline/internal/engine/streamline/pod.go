package streamline

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/launcher"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/sidecar"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	// brokerPort is where the broker itself listens, on loopback. Clients reach it through the sidecar.
	brokerPort = 19092
	// metricsPort is where the sidecar serves metrics and answers probes.
	metricsPort = 9404

	dataFolder = "/data"
	// launcherPath is the copy of Kingpost's program that the broker's container runs.
	launcherPath = dataFolder + "/" + launcher.ProgramPath
)

// reservedVariables matches the variables that follow from other fields, that would open a way round the sidecar, or
// that would keep the records off the volume.
var reservedVariables = regexp.MustCompile(
	`^STREAMLINE_((AUTH|ACL|TLS|OAUTH|SIMPLE)_.*|(LISTEN|HTTP|ADVERTISED)_ADDR|` +
		`DATA_DIR|NODE_ID|SEED_NODES|CONFIG|AUTO_CREATE_TOPICS|IN_MEMORY|EPHEMERAL|PLAYGROUND)$`)

// podSpec returns the broker's containers and volumes. An error names the field that is wrong.
func podSpec(b *resources.Builder) (corev1.PodSpec, error) {
	spec := b.Cluster.Spec
	clientPort, httpPort := names.Port(b.Cluster), int32(cmp.Or(spec.HTTPPort, 9094))
	switch {
	case clientPort == brokerPort || clientPort == metricsPort || clientPort == httpPort:
		return corev1.PodSpec{}, fmt.Errorf("spec.kafkaPort: the pod already uses %d", clientPort)
	case httpPort == brokerPort || httpPort == metricsPort:
		return corev1.PodSpec{}, fmt.Errorf("spec.httpPort: the pod already uses %d", httpPort)
	}
	env, err := brokerEnv(spec)
	if err != nil {
		return corev1.PodSpec{}, err
	}

	// Only the sidecar mounts the policy, so the broker gets no private key and no admin password.
	volumes := []corev1.Volume{b.ConfigVolume("policy", resources.PolicyFile)}
	broker := brokerContainer(b, httpPort, env)
	if spec.Authentication.Enabled {
		volumes = append(volumes, b.ConfigVolume("users", usersFile, aclsFile))
		broker.VolumeMounts = append(broker.VolumeMounts, configMount("users"))
	}
	tools := kingpostContainer(b, "tools", "copy", dataFolder)
	// An init container's resources cost nothing more, and these satisfy the same quota.
	tools.Resources = broker.Resources

	pod := workload.RestrictedPod(resources.UserID, broker, volumes...)
	pod.InitContainers = []corev1.Container{tools}
	pod.Containers = append(pod.Containers, sidecarContainer(b))
	pod.TerminationGracePeriodSeconds = new(int64(60))
	return pod, nil
}

func configMount(volume string) corev1.VolumeMount {
	return corev1.VolumeMount{Name: volume, MountPath: resources.ConfigFolder, ReadOnly: true}
}

func brokerEnv(spec streamlinev1.StreamlineClusterSpec) ([]corev1.EnvVar, error) {
	env := []corev1.EnvVar{
		// The image sets this variable, and it wins over the flag.
		{Name: "RUST_LOG", Value: cmp.Or(spec.LogLevel, "info")},
		// Replaying the write-ahead log after a crash corrupts the records.
		{Name: "STREAMLINE_WAL_ENABLED", Value: "false"},
		// This cache serves stale answers.
		{Name: "STREAMLINE_ZEROCOPY_RESPONSE_CACHE", Value: "false"},
		// The broker always waits this many seconds when it stops.
		{Name: "STREAMLINE_DRAIN_TIMEOUT", Value: "2"},
		{Name: "STREAMLINE_AUTO_CREATE_TOPICS", Value: fmt.Sprint(access.AutoCreatesTopics(spec))},
	}
	if spec.Authentication.Enabled {
		env = append(env, []corev1.EnvVar{
			{Name: "STREAMLINE_AUTH_ENABLED", Value: "true"},
			{Name: "STREAMLINE_AUTH_SASL_MECHANISMS", Value: string(access.Scram256 + "," + access.Scram512)},
			{Name: "STREAMLINE_AUTH_USERS_FILE", Value: resources.ConfigFolder + "/" + usersFile},
			{Name: "STREAMLINE_AUTH_ALLOW_ANONYMOUS", Value: "false"},
			{Name: "STREAMLINE_ACL_ENABLED", Value: "true"},
			{Name: "STREAMLINE_ACL_FILE", Value: resources.ConfigFolder + "/" + aclsFile},
			{Name: "STREAMLINE_ACL_SUPER_USERS", Value: "User:" + access.AdminUser},
			{Name: "STREAMLINE_ACL_ALLOW_IF_NO_ACLS", Value: "false"},
		}...)
	}
	for i, v := range spec.Env {
		if reservedVariables.MatchString(v.Name) {
			return nil, fmt.Errorf("spec.env[%d]: %s is Kingpost's to set", i, v.Name)
		}
		env = append(slices.DeleteFunc(env, func(usual corev1.EnvVar) bool { return usual.Name == v.Name }), v)
	}
	return env, nil
}

// sidecarProbe asks the sidecar whether the broker answers. The sidecar keeps one connection for that, since the broker
// leaks each connection that a probe would close.
func sidecarProbe(periodSeconds, failures int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler: corev1.ProbeHandler{
			HTTPGet: &corev1.HTTPGetAction{Path: sidecar.ReadyPath, Port: intstr.FromInt32(metricsPort)},
		},
		PeriodSeconds: periodSeconds, TimeoutSeconds: 5, FailureThreshold: failures,
	}
}

func brokerContainer(b *resources.Builder, httpPort int32, env []corev1.EnvVar) corev1.Container {
	spec := b.Cluster.Spec
	return corev1.Container{
		Name: resources.BrokerContainer, Image: b.Cluster.Status.Image, ImagePullPolicy: spec.ImagePullPolicy,
		Command: []string{launcherPath, "broker", "launch", dataFolder, "--"},
		Args: []string{
			fmt.Sprintf("--listen-addr=127.0.0.1:%d", brokerPort),
			// The HTTP port stays on loopback, since it can read and delete topics with no authentication.
			fmt.Sprintf("--http-addr=127.0.0.1:%d", httpPort),
			"--log-level=" + cmp.Or(spec.LogLevel, "info"),
		},
		Env:           env,
		Resources:     b.LimitRanges.Resources(spec.Resources, workload.Requests("100m", "128Mi")),
		VolumeMounts:  []corev1.VolumeMount{{Name: resources.DataVolume, MountPath: dataFolder}},
		StartupProbe:  sidecarProbe(2, 900),
		LivenessProbe: sidecarProbe(10, 18),
		Lifecycle: &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{
			Exec: &corev1.ExecAction{Command: []string{launcherPath, "broker", "stop"}},
		}},
	}
}

// kingpostContainer returns a container that runs "kingpost broker" on the data volume.
func kingpostContainer(b *resources.Builder, name string, args ...string) corev1.Container {
	return workload.RestrictedContainer(corev1.Container{
		Name: name, Image: b.KingpostImage, Args: append([]string{"broker"}, args...),
		VolumeMounts: []corev1.VolumeMount{{Name: resources.DataVolume, MountPath: dataFolder}},
	})
}

func sidecarContainer(b *resources.Builder) corev1.Container {
	c := kingpostContainer(b, resources.SidecarContainer,
		"sidecar",
		"--policy="+resources.ConfigFolder+"/"+resources.PolicyFile,
		"--data="+dataFolder,
		"--host="+names.Host(b.Cluster),
		fmt.Sprintf("--broker=127.0.0.1:%d", brokerPort),
		fmt.Sprintf("--listen=:%d", names.Port(b.Cluster)),
		fmt.Sprintf("--status=:%d", metricsPort),
		fmt.Sprintf("--metrics=%t", resources.HasMetrics(b.Cluster)))
	c.VolumeMounts = append(c.VolumeMounts, configMount("policy"))
	c.Ports = []corev1.ContainerPort{b.ClientPorts()[0], metricsContainerPort()}
	c.Resources = b.LimitRanges.Resources(b.Cluster.Spec.Sidecar.Resources, workload.Requests("10m", "32Mi"))
	c.ReadinessProbe = sidecarProbe(3, 5)
	return c
}
