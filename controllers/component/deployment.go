package component

import (
	"cmp"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/workload"
)

const versionAnnotation = "kingpost.io/version"

// configure puts the settings into the base's Deployment, and the bundle's ConfigMap before it. The defaults are in the base.
func configure(base objects, image string, s clusterconfig.Config, in inputs, env []corev1.EnvVar) (objects, error) {
	plain := controllerIn(base)
	d, err := toDeployment(plain)
	if err != nil {
		return nil, err
	}
	d.Spec.Replicas = cmp.Or(in.settings.Replicas, d.Spec.Replicas)

	pod, scheduling := &d.Spec.Template.Spec, in.settings.Scheduling
	pod.NodeSelector, pod.PriorityClassName = scheduling.NodeSelector, ptr.Deref(scheduling.PriorityClassName, "")
	// The base's tolerations shorten the wait on a dead node. Each stays unless the settings name the same taint.
	pod.Tolerations = slices.Concat(scheduling.Tolerations, slices.DeleteFunc(pod.Tolerations, func(ours corev1.Toleration) bool {
		return slices.ContainsFunc(scheduling.Tolerations, func(theirs corev1.Toleration) bool { return theirs.Key == ours.Key })
	}))
	clusterconfig.Config{Images: platformv1.Images{PullSecrets: s.Images.PullSecrets}}.Pull(pod) // The mirrors wait for finish.

	container := &pod.Containers[0]
	container.Image = image
	container.Resources = workload.Resources(in.settings.Resources, container.Resources)
	if in.settings.LogLevel != "" {
		container.Args = append(container.Args, "--log-level="+in.settings.LogLevel)
	}
	container.Args = append(container.Args, in.args...)
	container.Env = slices.Concat(container.Env, s.ProxyEnv(), env)
	pod.Volumes, container.VolumeMounts = append(pod.Volumes, in.volumes...), append(container.VolumeMounts, in.mounts...)

	typed := []runtime.Object{d}
	if trust := s.Trust(d.ObjectMeta); trust != nil {
		pod.Volumes = append(pod.Volumes, trust.Volume)
		container.VolumeMounts = append(container.VolumeMounts, trust.Mount)
		// Go reads this folder beside the image's own bundle.
		container.Env = append(container.Env, corev1.EnvVar{Name: "SSL_CERT_DIR", Value: clusterconfig.BundleFolder})
		typed = []runtime.Object{trust.ConfigMap, d}
	}
	configured := make(objects, len(typed))
	for i, obj := range typed {
		if configured[i], err = toUnstructured(obj); err != nil {
			return nil, err
		}
	}
	at := slices.Index(base, plain)
	return slices.Replace(base, at, at+1, configured...), nil
}

// finish does what has to follow the patches: it mirrors the images of the containers that they added too, and notes
// the release. The Deployment is not decoded for that, which would drop a misspelt field that the server should refuse.
func finish(d *unstructured.Unstructured, s clusterconfig.Config, version string) {
	for _, list := range []string{"initContainers", "containers"} {
		value, _, _ := unstructured.NestedFieldNoCopy(d.Object, "spec", "template", "spec", list)
		containers, _ := value.([]any)
		for _, item := range containers {
			container, _ := item.(map[string]any)
			if image, ok := container["image"].(string); ok {
				container["image"] = s.Mirrored(image)
			}
		}
	}
	annotations := d.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations[versionAnnotation] = version
	d.SetAnnotations(annotations)
}

func toUnstructured(obj runtime.Object) (*unstructured.Unstructured, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	delete(content, "status")
	return &unstructured.Unstructured{Object: content}, err
}

func toDeployment(obj *unstructured.Unstructured) (*appsv1.Deployment, error) {
	if obj == nil {
		return nil, errors.New("the base has no Deployment")
	}
	d := &appsv1.Deployment{}
	return d, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(obj.Object, d, true)
}
