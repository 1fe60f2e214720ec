package resources

import (
	"cmp"
	_ "embed"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/defaults"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	routerRepository = "ghcr.io/vllm-project/semantic-router/extproc"
	// userID is the user that the pod runs as, since the router's image sets none.
	userID = 1000
	// startupSeconds is how long a pod may take to start. Downloading and loading models can take an hour.
	startupSeconds = 3600
	modelFolder    = workingFolder + "/models"
)

// RouterImage and EnvoyImage are the default images of the router's container and of Envoy's.
var (
	RouterImage = clusterconfig.Image{Name: "router", Default: routerRepository + ":" + routerconfig.Release}
	EnvoyImage  = clusterconfig.Image{Name: "envoy", Default: "docker.io/envoyproxy/envoy:v1.40.2"}
)

var (
	//go:embed drain.sh
	drainScript string
)

// logLevel keeps prompts out of the router's log, which has them at the level info.
var logLevel = corev1.EnvVar{Name: "SR_LOG_LEVEL", Value: "warn"}

// podSpec returns the router's pod, and adds the objects for the CA bundle and the proxy's password to the plan. The
// router is the pod's first container.
func (b *builder) podSpec() corev1.PodSpec {
	pod := workload.RestrictedPod(userID, b.routerContainer(),
		corev1.Volume{Name: "config", VolumeSource: b.routerFiles},
		corev1.Volume{Name: "envoy-config", VolumeSource: b.envoyFiles})
	// The sidecars keep the default security context, since spec.securityContext is for the router's container.
	sidecarSecurity := pod.Containers[0].SecurityContext
	b.setSecurityContexts(&pod)
	b.mountModels(&pod)
	b.mountTmp(&pod)
	b.addCABundle(&pod)
	b.addDownloadContainer(&pod) // This copies the mounts and the variables that the router has so far.
	pod.Containers[0].Env = b.withSpecEnv(pod.Containers[0].Env, b.routerProxyEnv(), []corev1.EnvVar{logLevel})
	b.addEnvoyContainer(&pod, sidecarSecurity)
	b.addProcessorContainer(&pod, sidecarSecurity)

	pod.ServiceAccountName = b.serviceAccount
	pod.ImagePullSecrets = b.Spec.ImagePullSecrets
	pod.NodeSelector = b.Spec.NodeSelector
	pod.Tolerations = b.Spec.Tolerations
	// This is only an upper limit. A pod stops as soon as it is idle.
	pod.TerminationGracePeriodSeconds = new(int64(b.timeoutSeconds()) + 10)
	b.ClusterConfig.ApplyImageSettings(&pod)
	return pod
}

// setSecurityContexts applies the spec's security settings, field by field, over the restricted defaults.
func (b *builder) setSecurityContexts(pod *corev1.PodSpec) {
	spec := ptr.Deref(b.Spec.SecurityContext, corev1.SecurityContext{})
	runsAsRoot := ptr.Deref(spec.RunAsUser, userID) == 0
	workload.SetSecurityContext(pod, b.Spec.PodSecurityContext, workload.AssignsUserIDs(b.Finder, b.Namespace), runsAsRoot)
	router := &pod.Containers[0]
	router.SecurityContext = new(defaults.Fill(*router.SecurityContext, spec))
}

func (b *builder) routerContainer() corev1.Container {
	startupPeriod := ptr.Deref(b.Spec.StartupProbe.PeriodSeconds, 2)
	startupFailures := max(1, startupSeconds/max(1, startupPeriod))
	return corev1.Container{
		Name:            "router",
		Image:           b.withRegistry(b.routerImage()),
		ImagePullPolicy: b.Spec.Image.PullPolicy,
		Args:            b.routerArgs(),
		Ports:           containerPorts(b.ports.grpc, b.ports.metrics, b.ports.api),
		Env:             scratchEnv(),
		Resources: b.limitRanges.Resources(b.Spec.Resources, corev1.ResourceRequirements{
			Requests: cpuAndMemory("1", "3Gi"),
			Limits:   cpuAndMemory("2", "7Gi"),
		}),
		VolumeMounts: []corev1.VolumeMount{
			// Mounting the whole folder would hide the knowledge bases that the image keeps there.
			{Name: "config", MountPath: "/app/config/" + configFile, SubPath: configFile, ReadOnly: true},
			{Name: "config", MountPath: "/app/" + routerconfig.ToolsPath, SubPath: toolsFile, ReadOnly: true},
		},
		StartupProbe:   b.routerProbe(b.Spec.StartupProbe, startupPeriod, startupFailures),
		ReadinessProbe: b.routerProbe(b.Spec.ReadinessProbe, 10, 3),
		LivenessProbe:  b.routerProbe(b.Spec.LivenessProbe, 30, 5),
		Lifecycle:      b.drainHook(),
	}
}

// routerImage returns the router's image. If the spec gives only a repository or a tag, the other half comes from the
// release and not from the Platform's replacement for the default image, which may be named by a digest.
func (b *builder) routerImage() string {
	spec := b.Spec.Image
	image := cmp.Or(spec.Repository, routerRepository) + ":" + cmp.Or(spec.Tag, routerconfig.Release)
	if image == RouterImage.Default {
		return b.ClusterConfig.ImageFor(RouterImage)
	}
	return image
}

// withRegistry puts spec.image.imageRegistry in front of an image's name.
func (b *builder) withRegistry(image string) string {
	if registry := strings.TrimSuffix(b.Spec.Image.ImageRegistry, "/"); registry != "" {
		return registry + "/" + image
	}
	return image
}

// routerProbe returns a check of the router's gRPC port, or nil if the spec switches the probe off.
func (b *builder) routerProbe(spec routerv1.Probe, defaultPeriodSeconds, defaultFailures int32) *corev1.Probe {
	if !ptr.Deref(spec.Enabled, true) {
		return nil
	}
	periodSeconds := ptr.Deref(spec.PeriodSeconds, defaultPeriodSeconds)
	failures := ptr.Deref(spec.FailureThreshold, defaultFailures)
	probe := workload.TCPProbe(containerPorts(b.ports.grpc)[0], periodSeconds, failures)
	probe.InitialDelaySeconds = ptr.Deref(spec.InitialDelaySeconds, 0)
	probe.TimeoutSeconds = ptr.Deref(spec.TimeoutSeconds, probe.TimeoutSeconds)
	return probe
}

func (b *builder) addEnvoyContainer(pod *corev1.PodSpec, security *corev1.SecurityContext) {
	router := pod.Containers[0]
	isReady := corev1.ProbeHandler{
		HTTPGet: &corev1.HTTPGetAction{Path: "/ready", Port: intstr.FromString(b.ports.status.name)},
	}
	envoy := corev1.Container{
		Name:            "envoy",
		Image:           b.withRegistry(cmp.Or(b.Spec.Envoy.Image, b.ClusterConfig.ImageFor(EnvoyImage))),
		ImagePullPolicy: router.ImagePullPolicy,
		Command: []string{
			"envoy",
			"--config-path", envoyFolder + "/" + envoyconfig.File,
			"--concurrency", "2", // By default, Envoy starts a thread for each of the node's cores.
			"--disable-hot-restart",
			"--log-level", "warn",
		},
		EnvFrom: b.envoyEnv(),
		Ports:   containerPorts(b.ports.status),
		Resources: b.limitRanges.Resources(b.Spec.Envoy.Resources, corev1.ResourceRequirements{
			Requests: cpuAndMemory("250m", "256Mi"),
			Limits:   cpuAndMemory("1", "512Mi"),
		}),
		VolumeMounts:   []corev1.VolumeMount{{Name: "envoy-config", MountPath: envoyFolder, ReadOnly: true}},
		StartupProbe:   &corev1.Probe{ProbeHandler: isReady, PeriodSeconds: 1, TimeoutSeconds: 5, FailureThreshold: 120},
		ReadinessProbe: &corev1.Probe{ProbeHandler: isReady, PeriodSeconds: 10, TimeoutSeconds: 5, FailureThreshold: 3},
		Lifecycle:      b.drainHook(),

		SecurityContext:          security,
		TerminationMessagePolicy: router.TerminationMessagePolicy,
	}
	pod.Containers = append(pod.Containers, envoy)
}

// drainHook returns the preStop hook that keeps a container running until the pod's open requests have ended.
func (b *builder) drainHook() *corev1.Lifecycle {
	command := []string{"bash", "-c", drainScript, "drain", strconv.Itoa(int(b.ports.usage.target))}
	return &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: command}}}
}

func cpuAndMemory(cpu, memory string) corev1.ResourceList {
	return corev1.ResourceList{
		corev1.ResourceCPU:    resource.MustParse(cpu),
		corev1.ResourceMemory: resource.MustParse(memory),
	}
}
