package router

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/site"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	defaultRepository = "ghcr.io/vllm-project/semantic-router/extproc"
	defaultTag        = "v0.3.0"
	// The image sets no user.
	userID = 1000
	// A first start downloads models, which can take an hour.
	startupSeconds = 3600
	configFile     = "config.yaml"
)

// The router also listens on 8080, which is left unpublished: it has no authentication and serves the whole configuration.
var (
	grpcPort    = corev1.ContainerPort{Name: "grpc", ContainerPort: 50051, Protocol: corev1.ProtocolTCP}
	metricsPort = corev1.ContainerPort{Name: "metrics", ContainerPort: 9190, Protocol: corev1.ProtocolTCP}
)

// objectsFor returns everything that a SemanticRouter yields, each object after those that it needs.
func objectsFor(r *routerv1.SemanticRouter, s site.Site, movingToClaim bool) ([]client.Object, error) {
	config, err := configMap(r)
	if err != nil {
		return nil, err
	}
	scale := scaleOf(r.Spec)
	models, claim, err := modelVolume(r, scale)
	if err != nil {
		return nil, err
	}

	objects := []client.Object{
		&corev1.ServiceAccount{ObjectMeta: metadata(r, r.Name), AutomountServiceAccountToken: ptr.To(false)},
		config,
		&corev1.Service{ObjectMeta: metadata(r, r.Name), Spec: corev1.ServiceSpec{
			Selector: selector(r), Ports: workload.ServicePorts(grpcPort, metricsPort),
		}},
	}
	if claim != nil {
		objects = append(objects, claim)
	}
	d := deployment(r, scale, config.Name, models)
	if models.PersistentVolumeClaim != nil && !movingToClaim {
		d.Spec.Strategy = appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType} // never two writers on one volume
	}
	// The router calls out to download its models.
	pod := &d.Spec.Template.Spec
	pod.Containers[0].Env = append(pod.Containers[0].Env, s.ProxyEnv()...)
	if trust := s.Trust(metadata(r, r.Name)); trust != nil {
		trust.MergeInto(pod)
		objects = append(objects, trust.ConfigMap)
	}
	s.Pull(pod)
	objects = append(objects, d)
	if scale.autoscaled {
		objects = append(objects, autoscaler(r, scale))
	}
	return objects, nil
}

// selector is frozen: Kubernetes refuses to change it on an existing Deployment.
func selector(r *routerv1.SemanticRouter) map[string]string {
	return map[string]string{
		"app.kubernetes.io/name":      "semantic-router",
		"app.kubernetes.io/instance":  r.Name,
		"app.kubernetes.io/component": "router",
	}
}

func metadata(r *routerv1.SemanticRouter, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: r.Namespace, Name: name, Labels: selector(r)}
}

// configMap is named after its content. A change then rolls the pods, and an old pod can still restart on its old file.
func configMap(r *routerv1.SemanticRouter) (*corev1.ConfigMap, error) {
	content, err := routerconfig.Render(r.Name, r.Spec.Config)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(content)
	return &corev1.ConfigMap{
		ObjectMeta: metadata(r, fmt.Sprintf("%s-config-%x", r.Name, sum[:4])),
		Data:       map[string]string{configFile: string(content)},
	}, nil
}

func deployment(r *routerv1.SemanticRouter, scale scale, configName string, models corev1.VolumeSource) *appsv1.Deployment {
	strategy := appsv1.DeploymentStrategy{
		Type:          appsv1.RollingUpdateDeploymentStrategyType,
		RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: ptr.To(intstr.FromInt32(0)), MaxSurge: ptr.To(intstr.FromString("25%"))},
	}
	pod := workload.Pod(userID, container(r.Spec),
		corev1.Volume{Name: "models", VolumeSource: models},
		corev1.Volume{Name: "config", VolumeSource: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: configName}},
		}})
	pod.ServiceAccountName = r.Name
	pod.ImagePullSecrets = r.Spec.ImagePullSecrets
	return &appsv1.Deployment{ObjectMeta: metadata(r, r.Name), Spec: appsv1.DeploymentSpec{
		Replicas:                &scale.start,
		Selector:                &metav1.LabelSelector{MatchLabels: selector(r)},
		Strategy:                strategy,
		ProgressDeadlineSeconds: ptr.To[int32](startupSeconds),
		Template:                corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: selector(r)}, Spec: pod},
	}}
}

func container(spec routerv1.SemanticRouterSpec) corev1.Container {
	return corev1.Container{
		Name:            "router",
		Image:           cmp.Or(spec.Image.Repository, defaultRepository) + ":" + cmp.Or(spec.Image.Tag, defaultTag),
		ImagePullPolicy: spec.Image.PullPolicy,
		Ports:           []corev1.ContainerPort{grpcPort, metricsPort},
		Env:             []corev1.EnvVar{{Name: "HOME", Value: "/tmp"}, {Name: "HF_HOME", Value: "/tmp/huggingface"}},
		Resources: workload.Resources(spec.Resources, corev1.ResourceRequirements{
			Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1"), corev1.ResourceMemory: resource.MustParse("3Gi")},
			Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("2"), corev1.ResourceMemory: resource.MustParse("7Gi")},
		}),
		VolumeMounts: []corev1.VolumeMount{
			{Name: "models", MountPath: "/app/models"},
			// Mounting the whole folder would hide the knowledge bases that the image keeps there.
			{Name: "config", MountPath: "/app/config/" + configFile, SubPath: configFile, ReadOnly: true},
		},
		// The gRPC port opens last, once the models are loaded.
		StartupProbe:   workload.Listening(grpcPort, 5, startupSeconds/5),
		ReadinessProbe: workload.Listening(grpcPort, 10, 3),
		LivenessProbe:  workload.Listening(grpcPort, 30, 5),
	}
}
