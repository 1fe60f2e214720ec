package component

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/workload"
)

// configureController puts the settings into the base's Deployment, which already holds the defaults. If there is a CA
// bundle, it inserts the bundle's ConfigMap before the Deployment.
func (r *renderer) configureController(
	base objects, inputs renderInputs, config clusterconfig.Config,
) (objects, error) {
	deployment, err := toDeployment(findDeployment(base))
	if err != nil {
		return nil, err
	}
	deployment.Spec.Replicas = cmp.Or(inputs.settings.Replicas, deployment.Spec.Replicas)

	pod := &deployment.Spec.Template.Spec
	setScheduling(pod, inputs.settings.Scheduling)
	pod.Volumes = append(pod.Volumes, inputs.volumes...)
	// The mirrors are left to mirrorImages, which runs after the patches.
	pullSecretsOnly := clusterconfig.Config{Images: platformv1.Images{PullSecrets: config.Images.PullSecrets}}
	pullSecretsOnly.ApplyImageSettings(pod)

	container := &pod.Containers[0]
	container.Image = r.release.Image
	container.Resources = workload.Resources(inputs.settings.Resources, container.Resources)
	container.Args = append(container.Args, r.controllerArgs(inputs, config)...)
	container.Env = slices.Concat(container.Env, config.ProxyEnv(), r.imageOverrideEnv(),
		r.release.Tracing.ControllerEnv(config.Monitoring.Tracing.Endpoint))
	container.VolumeMounts = append(container.VolumeMounts, inputs.mounts...)

	index := indexOfKind(base, "Deployment")
	bundle := config.MountCABundle(deployment.ObjectMeta)
	if bundle == nil {
		return replaceObject(base, index, deployment)
	}
	pod.Volumes = append(pod.Volumes, bundle.Volume)
	container.VolumeMounts = append(container.VolumeMounts, bundle.Mount)
	// Go trusts the certificates in this folder in addition to the image's own bundle.
	container.Env = append(container.Env, corev1.EnvVar{Name: "SSL_CERT_DIR", Value: clusterconfig.BundleFolder})
	return replaceObject(base, index, bundle.ConfigMap, deployment)
}

func setScheduling(pod *corev1.PodSpec, scheduling platformv1.Scheduling) {
	pod.NodeSelector = scheduling.NodeSelector
	pod.PriorityClassName = ptr.Deref(scheduling.PriorityClassName, "")

	// The base's tolerations shorten the wait on a dead node. Each stays unless the settings name the same taint.
	isOverridden := func(base corev1.Toleration) bool {
		return slices.ContainsFunc(scheduling.Tolerations, func(t corev1.Toleration) bool { return t.Key == base.Key })
	}
	pod.Tolerations = slices.Concat(scheduling.Tolerations, slices.DeleteFunc(pod.Tolerations, isOverridden))
}

// controllerArgs returns the arguments to append to those in the base.
func (r *renderer) controllerArgs(inputs renderInputs, config clusterconfig.Config) []string {
	var args []string
	if inputs.settings.LogLevel != "" {
		args = append(args, "--log-level="+inputs.settings.LogLevel)
	}
	args = append(args, inputs.args...)
	if r.component.RunsPods {
		args = append(args, config.Args()...)
	}
	if r.component.RunsSidecars {
		args = append(args, "--image="+r.release.Image)
	}
	return args
}

// imageOverrideEnv passes on the manager's RELATED_IMAGE_ variables that replace one of the component's default images.
func (r *renderer) imageOverrideEnv() []corev1.EnvVar {
	var env []corev1.EnvVar
	for _, image := range r.component.Images {
		if chosen := r.managerConfig.ImageFor(image); chosen != image.Default {
			env = append(env, corev1.EnvVar{Name: image.EnvVar(), Value: chosen})
		}
	}
	return env
}

// mirrorImages points every container of a patched Deployment at the mirrors. It does not decode the Deployment,
// because decoding would drop a misspelt field that the API server should refuse.
func mirrorImages(deployment *unstructured.Unstructured, config clusterconfig.Config) {
	for _, field := range []string{"initContainers", "containers"} {
		value, _, _ := unstructured.NestedFieldNoCopy(deployment.Object, "spec", "template", "spec", field)
		containers, _ := value.([]any)
		for _, item := range containers {
			container, _ := item.(map[string]any)
			if image, ok := container["image"].(string); ok {
				container["image"] = config.Mirrored(image)
			}
		}
	}
}

func setVersion(deployment *unstructured.Unstructured, version string) {
	annotations := deployment.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations[platformv1.VersionAnnotation] = version
	deployment.SetAnnotations(annotations)
}

// VersionOf returns the version of the release that rendered a controller's Deployment.
func VersionOf(deployment *appsv1.Deployment) string {
	return deployment.Annotations[platformv1.VersionAnnotation]
}
