package streamline

import (
	"cmp"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/site"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	defaultImage = "ghcr.io/streamlinelabs/streamline:0.2.0"
	userID       = 1000
	// brokers is fixed because the broker cannot cluster: more pods would be unrelated servers behind one Service.
	brokers = 1
)

var kafkaPort = corev1.ContainerPort{Name: "kafka", ContainerPort: 9092, Protocol: corev1.ProtocolTCP}

// imageFor keeps the default that was chosen for this spec, so that a new default in a Kingpost upgrade restarts no broker.
func imageFor(c *streamlinev1.StreamlineCluster) string {
	if c.Status.ObservedGeneration == c.Generation {
		return cmp.Or(c.Spec.Image, c.Status.Image, defaultImage)
	}
	return cmp.Or(c.Spec.Image, defaultImage)
}

// objectsFor returns everything that a StreamlineCluster yields, each object after those that it needs.
func objectsFor(c *streamlinev1.StreamlineCluster, s site.Site, image string) ([]client.Object, error) {
	claim, err := claimSpec(c)
	if err != nil {
		return nil, fmt.Errorf("spec.storage: %w", err)
	}
	return []client.Object{
		&corev1.Service{ObjectMeta: metadata(c, headlessName(c)), Spec: corev1.ServiceSpec{
			ClusterIP: corev1.ClusterIPNone, PublishNotReadyAddresses: true, Selector: selector(c), Ports: workload.ServicePorts(kafkaPort),
		}},
		&corev1.Service{ObjectMeta: metadata(c, c.Name), Spec: corev1.ServiceSpec{
			Selector: selector(c), Ports: workload.ServicePorts(kafkaPort),
		}},
		&appsv1.StatefulSet{ObjectMeta: metadata(c, c.Name), Spec: appsv1.StatefulSetSpec{
			Replicas:    ptr.To[int32](brokers),
			ServiceName: headlessName(c),
			Selector:    &metav1.LabelSelector{MatchLabels: selector(c)},
			// Under the default policy, a pod that never became ready is not replaced when its spec is corrected.
			PodManagementPolicy: appsv1.ParallelPodManagement,
			Template:            corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: selector(c)}, Spec: pod(c, s, image)},
			VolumeClaimTemplates: []corev1.PersistentVolumeClaim{{
				ObjectMeta: metav1.ObjectMeta{Name: "data", Annotations: workload.KeepAnnotations()}, Spec: claim,
			}},
		}},
	}, nil
}

func claimSpec(c *streamlinev1.StreamlineCluster) (corev1.PersistentVolumeClaimSpec, error) {
	return workload.Claim(cmp.Or(c.Spec.Storage.Size, "10Gi"), c.Spec.Storage.StorageClassName)
}

// claimName is the name that the StatefulSet gives the broker's claim.
func claimName(c *streamlinev1.StreamlineCluster) string { return "data-" + c.Name + "-0" }

func headlessName(c *streamlinev1.StreamlineCluster) string { return c.Name + "-headless" }

// selector is frozen: Kubernetes refuses to change it on an existing StatefulSet.
func selector(c *streamlinev1.StreamlineCluster) map[string]string {
	return map[string]string{
		"app.kubernetes.io/name":      "streamline",
		"app.kubernetes.io/instance":  c.Name,
		"app.kubernetes.io/component": "broker",
	}
}

func metadata(c *streamlinev1.StreamlineCluster, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.Namespace, Name: name, Labels: selector(c)}
}

func pod(c *streamlinev1.StreamlineCluster, s site.Site, image string) corev1.PodSpec {
	spec := workload.Pod(userID, container(c.Spec, image))
	s.Pull(&spec) // The broker does not call out, so a new proxy or bundle is no reason to restart it.
	spec.TerminationGracePeriodSeconds = ptr.To[int64](60)
	if ptr.Deref(c.Spec.PodAntiAffinity, true) {
		spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{
				Weight: 100,
				PodAffinityTerm: corev1.PodAffinityTerm{
					TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: selector(c)},
				},
			}},
		}}
	}
	return spec
}

func container(spec streamlinev1.StreamlineClusterSpec, image string) corev1.Container {
	logLevel := cmp.Or(spec.LogLevel, "info")
	return corev1.Container{
		Name:            "broker",
		Image:           image,
		ImagePullPolicy: spec.ImagePullPolicy,
		Args: []string{
			fmt.Sprintf("--listen-addr=0.0.0.0:%d", kafkaPort.ContainerPort),
			// The HTTP port can read and delete topics with no authentication, so it stays inside the pod.
			"--http-addr=127.0.0.1:9094",
			"--data-dir=/data",
			"--log-level=" + logLevel,
		},
		Env:          []corev1.EnvVar{{Name: "RUST_LOG", Value: logLevel}}, // The image sets it, and it beats the flag.
		Ports:        []corev1.ContainerPort{kafkaPort},
		Resources:    workload.Resources(spec.Resources, corev1.ResourceRequirements{}),
		VolumeMounts: []corev1.VolumeMount{{Name: "data", MountPath: "/data"}},
		// The broker leaks a descriptor for each closed connection, so after start-up the probe only looks for the
		// listening socket (state 0A).
		StartupProbe: workload.Listening(kafkaPort, 3, 200),
		ReadinessProbe: &corev1.Probe{
			ProbeHandler:  corev1.ProbeHandler{Exec: shell(fmt.Sprintf("grep -q ':%04X 00000000:0000 0A' /proc/net/tcp", kafkaPort.ContainerPort))},
			PeriodSeconds: 10, TimeoutSeconds: 5,
		},
		// Only SIGINT stops the broker cleanly. After a kill, it replays its log and duplicates records.
		Lifecycle: &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: shell("kill -INT 1")}},
	}
}

func shell(script string) *corev1.ExecAction {
	return &corev1.ExecAction{Command: []string{"sh", "-c", script}}
}
