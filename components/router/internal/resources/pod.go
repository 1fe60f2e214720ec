package resources

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	// DownloadStep is the init container that fetches the models.
	DownloadStep = "download-models"

	routerRepository = "ghcr.io/vllm-project/semantic-router/extproc"
	// The router's image sets no user.
	userID = 1000
	// Downloading and loading models can take an hour.
	startupSeconds = 3600
	modelFolder    = workingFolder + "/models"
)

// The default images.
var (
	RouterImage = clusterconfig.Image{Name: "router", Default: routerRepository + ":" + routerconfig.Release}
	EnvoyImage  = clusterconfig.Image{Name: "envoy", Default: "docker.io/envoyproxy/envoy:v1.40.2"}
)

var (
	//go:embed download.sh
	downloadScript string
	//go:embed drain.sh
	drainScript string
)

func (d *drawing) deployment() error {
	pod := workload.Pod(userID, d.routerContainer(),
		corev1.Volume{Name: "config", VolumeSource: d.routerFiles},
		corev1.Volume{Name: "envoy-config", VolumeSource: d.envoyFiles})
	restricted := pod.Containers[0].SecurityContext
	d.secure(&pod)
	d.addModels(&pod)
	d.addTmp(&pod)
	d.addTrust(&pod)
	d.addDownloadStep(&pod)
	pod.Containers[0].Env = d.withOwnEnv(slices.Concat(pod.Containers[0].Env, d.routerProxy()))
	d.addEnvoy(&pod, restricted)

	pod.ServiceAccountName, pod.ImagePullSecrets = d.account, d.Spec.ImagePullSecrets
	pod.NodeSelector, pod.Tolerations = d.Spec.NodeSelector, d.Spec.Tolerations
	pod.TerminationGracePeriodSeconds = new(int64(d.timeout()) + 10) // A pod goes as soon as it is idle.
	d.Site.Pull(&pod)

	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: Selector(d.SemanticRouter)}, Spec: pod}
	settings := workload.PodSettings{
		Labels: d.Spec.PodLabels, Annotations: d.Spec.PodAnnotations, Affinity: d.Spec.Affinity,
		TopologySpreadConstraints: d.Spec.TopologySpreadConstraints, PriorityClassName: string(d.Spec.PriorityClassName),
	}
	if err := settings.Apply(&template); err != nil {
		return err
	}
	hash, err := hashOf(template)
	metadata := d.metadata(d.Name)
	metadata.Annotations = map[string]string{podsAnnotation: hash}
	d.add(&appsv1.Deployment{ObjectMeta: metadata, Spec: appsv1.DeploymentSpec{
		Replicas: &d.scale.start, Selector: new(d.pods()), Template: template, Strategy: d.strategy(hash), ProgressDeadlineSeconds: new(int32(startupSeconds)),
	}})
	return err
}

// withOwnEnv lets the spec's variables take the place of ours. One for a proxy does so in either case of letters.
func (d *drawing) withOwnEnv(ours []corev1.EnvVar) []corev1.EnvVar {
	return append(slices.DeleteFunc(ours, func(v corev1.EnvVar) bool { return d.setsVariable(v.Name) }), d.Spec.Env...)
}

func (d *drawing) setsVariable(name string) bool {
	forProxy := strings.HasSuffix(strings.ToUpper(name), "_PROXY")
	return slices.ContainsFunc(d.Spec.Env, func(v corev1.EnvVar) bool {
		return v.Name == name || forProxy && strings.EqualFold(v.Name, name)
	})
}

// secure lays the user's security settings over the restricted ones.
func (d *drawing) secure(pod *corev1.PodSpec) {
	own := ptr.Deref(d.Spec.SecurityContext, corev1.SecurityContext{})
	root := ptr.Deref(own.RunAsUser, userID) == 0
	workload.Secure(pod, d.Spec.PodSecurityContext, workload.AssignsUsers(d.Finder, d.Namespace), root)
	pod.Containers[0].SecurityContext = new(defaults.On(*pod.Containers[0].SecurityContext, own))
}

func (d *drawing) image(name string) string {
	if registry := strings.TrimSuffix(d.Spec.Image.ImageRegistry, "/"); registry != "" {
		return registry + "/" + name
	}
	return name
}

// routerImage completes a spec's repository or tag from the release, since a replacement may be named by its digest.
func (d *drawing) routerImage() string {
	asked := d.Spec.Image
	image := cmp.Or(asked.Repository, routerRepository) + ":" + cmp.Or(asked.Tag, routerconfig.Release)
	if image == RouterImage.Default {
		return d.Site.Chosen(RouterImage)
	}
	return image
}

func sized(cpu, memory, cpuLimit, memoryLimit string) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{
		Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory)},
		Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpuLimit), corev1.ResourceMemory: resource.MustParse(memoryLimit)},
	}
}

func drain(program string) *corev1.Lifecycle {
	command := []string{"bash", "-c", drainScript, "drain", strconv.Itoa(envoyconfig.AdminPort), program}
	return &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: command}}}
}

func (d *drawing) routerContainer() corev1.Container {
	// The management API shows the whole file to anyone, and not every cluster enforces a NetworkPolicy.
	api := "--enable-api=false"
	if d.ports.api != nil {
		api = fmt.Sprint("--api-port=", d.ports.api.target)
	}
	args := []string{fmt.Sprint("--port=", d.ports.grpc.target), fmt.Sprint("--metrics-port=", ptr.Deref(d.ports.metrics, port{}).target), api}
	startupPeriod := ptr.Deref(d.Spec.StartupProbe.PeriodSeconds, 2)
	return corev1.Container{
		Name:            "router",
		Image:           d.image(d.routerImage()),
		ImagePullPolicy: d.Spec.Image.PullPolicy,
		Args:            append(args, d.Spec.Args...),
		Ports:           containerPorts(d.ports.grpc, d.ports.metrics, d.ports.api),
		Env:             scratchEnv(),
		Resources:       d.limitRanges.Resources(d.Spec.Resources, sized("1", "3Gi", "2", "7Gi")),
		VolumeMounts: []corev1.VolumeMount{
			// Mounting the whole folder would hide the knowledge bases that the image keeps there.
			{Name: "config", MountPath: "/app/config/" + configFile, SubPath: configFile, ReadOnly: true},
			{Name: "config", MountPath: "/app/" + routerconfig.ToolsPath, SubPath: toolsFile, ReadOnly: true},
		},
		StartupProbe:   d.probe(d.Spec.StartupProbe, startupPeriod, max(1, startupSeconds/max(1, startupPeriod))),
		ReadinessProbe: d.probe(d.Spec.ReadinessProbe, 10, 3),
		LivenessProbe:  d.probe(d.Spec.LivenessProbe, 30, 5),
		Lifecycle:      drain("router"),
	}
}

func (d *drawing) probe(asked routerv1.Probe, periodSeconds, failures int32) *corev1.Probe {
	if !ptr.Deref(asked.Enabled, true) {
		return nil
	}
	p := workload.Listening(containerPorts(d.ports.grpc)[0], ptr.Deref(asked.PeriodSeconds, periodSeconds), ptr.Deref(asked.FailureThreshold, failures))
	p.InitialDelaySeconds, p.TimeoutSeconds = ptr.Deref(asked.InitialDelaySeconds, 0), ptr.Deref(asked.TimeoutSeconds, p.TimeoutSeconds)
	return p
}

// addModels mounts the volume for models, if there is one, as the router's first.
func (d *drawing) addModels(pod *corev1.PodSpec) {
	if d.models == (storage{}) {
		return
	}
	router := &pod.Containers[0]
	mount := corev1.VolumeMount{Name: "models", MountPath: modelFolder, ReadOnly: d.models.shared}
	router.VolumeMounts = slices.Insert(router.VolumeMounts, 0, mount)
	pod.Volumes = slices.Insert(pod.Volumes, 0, corev1.Volume{Name: "models", VolumeSource: d.models.VolumeSource})
}

// addDownloadStep runs the router's own downloader first, with the router's memory, environment and files.
func (d *drawing) addDownloadStep(pod *corev1.PodSpec) {
	revision, claim := d.Spec.Persistence.Revision, d.models.PersistentVolumeClaim
	if !d.router.LoadsModels && revision == 0 || claim != nil && claim.ReadOnly {
		return
	}
	router := pod.Containers[0]
	step := corev1.Container{
		Name: DownloadStep, Image: router.Image, ImagePullPolicy: router.ImagePullPolicy,
		Command: []string{
			"bash", "-c", downloadScript, DownloadStep, modelFolder, strconv.Itoa(int(revision)), strconv.FormatBool(d.models.shared),
			"/app/entrypoint.sh", "--enable-api=false",
		},
		Env:       d.withOwnEnv(slices.Concat(router.Env, d.downloadProxy())),
		Resources: router.Resources, VolumeMounts: slices.Clone(router.VolumeMounts),
		SecurityContext: router.SecurityContext, TerminationMessagePolicy: router.TerminationMessagePolicy,
	}
	// Only this step, which takes a lock, may write models.
	step.VolumeMounts[0].ReadOnly, router.VolumeMounts[0].ReadOnly = false, true
	pod.InitContainers = append(pod.InitContainers, step)
}

func (d *drawing) addEnvoy(pod *corev1.PodSpec, security *corev1.SecurityContext) {
	ready := corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/ready", Port: intstr.FromString(d.ports.status.name)}}
	envoy := corev1.Container{
		Name: "envoy", Image: d.image(cmp.Or(d.Spec.Envoy.Image, d.Site.Chosen(EnvoyImage))), ImagePullPolicy: pod.Containers[0].ImagePullPolicy,
		// Left alone, it would start a thread for each of the node's cores.
		Command:         []string{"envoy", "--config-path", envoyFolder + "/" + envoyconfig.File, "--concurrency", "2", "--disable-hot-restart", "--log-level", "warn"},
		Ports:           containerPorts(d.ports.http, d.ports.https, d.ports.status),
		Resources:       d.limitRanges.Resources(d.Spec.Envoy.Resources, sized("250m", "256Mi", "500m", "512Mi")),
		VolumeMounts:    []corev1.VolumeMount{{Name: "envoy-config", MountPath: envoyFolder, ReadOnly: true}},
		StartupProbe:    &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 1, TimeoutSeconds: 5, FailureThreshold: 120},
		ReadinessProbe:  &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 10, TimeoutSeconds: 5, FailureThreshold: 3},
		Lifecycle:       drain("envoy"),
		SecurityContext: security, TerminationMessagePolicy: pod.Containers[0].TerminationMessagePolicy,
	}
	if d.ports.https != nil {
		envoy.VolumeMounts = append(envoy.VolumeMounts, corev1.VolumeMount{Name: "certificate", MountPath: certificateFolder, ReadOnly: true})
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "certificate", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: d.certificate()}}})
	}
	pod.Containers = append(pod.Containers, envoy)
}
