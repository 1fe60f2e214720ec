package resources

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	// BrokerContainer is the name of the container that runs the broker.
	BrokerContainer = "broker"
	// SidecarContainer is the name of the container that runs Kingpost's sidecar, if the engine has one.
	SidecarContainer = "sidecar"
	// ConfigFolder is where a container finds files of the config Secret.
	ConfigFolder = "/etc/kingpost/broker"
	// UserID is the user that a broker runs as, unless the spec or the namespace chooses another.
	UserID = 1000
)

// Pods is the engine's part of the StatefulSet.
type Pods struct {
	// Count is the number of pods to run now.
	Count int32
	// Spec has the containers and the volumes.
	Spec        corev1.PodSpec
	Annotations map[string]string
	// SidecarImage is the image of the SidecarContainer before any mirror, or "".
	SidecarImage string
	// ReplicasInSettings is the number of brokers that Spec depends on, or zero if it depends on none.
	ReplicasInSettings int32
	// IdleSettings lists the settings in the cluster's spec that are valid, and do nothing in these pods.
	IdleSettings []string
	// RestartedByEngine stops Kubernetes from replacing the pods, so that the engine can do so when it is safe.
	RestartedByEngine bool
	Storage           Storage
}

// AddStatefulSet adds the brokers' StatefulSet. It needs AddConfigSecret to have run.
func (b *Builder) AddStatefulSet(pods Pods) error {
	c := b.Cluster
	template, err := b.podTemplate(pods)
	if err != nil {
		return err
	}
	claim, err := b.claimTemplate(pods.Storage)
	if err != nil {
		return err
	}
	strategy := cmp.Or(c.Spec.UpdateStrategy.Type, appsv1.RollingUpdateStatefulSetStrategyType)
	set := &appsv1.StatefulSet{ObjectMeta: b.Metadata(c.Name), Spec: appsv1.StatefulSetSpec{
		Replicas:    &pods.Count,
		ServiceName: names.Headless(c),
		Selector:    b.PodSelector(),
		// Under the default policy, a pod that never became ready is not replaced when its spec is corrected.
		PodManagementPolicy:  appsv1.ParallelPodManagement,
		UpdateStrategy:       appsv1.StatefulSetUpdateStrategy{Type: strategy},
		Template:             template,
		VolumeClaimTemplates: []corev1.PersistentVolumeClaim{claim},
	}}
	if pods.RestartedByEngine {
		set.Annotations = map[string]string{common.UpdateStrategyAnnotation: string(strategy)}
		set.Spec.UpdateStrategy.Type = appsv1.OnDeleteStatefulSetStrategyType
	}
	b.Add(set)
	b.result.StatefulSet = set
	b.result.SidecarImage = pods.SidecarImage
	b.result.IdleSettings = pods.IdleSettings
	return b.holdRunningTemplate(set, pods.ReplicasInSettings)
}

func (b *Builder) podTemplate(pods Pods) (corev1.PodTemplateSpec, error) {
	c := b.Cluster
	template := corev1.PodTemplateSpec{Spec: pods.Spec}
	template.Labels = maps.Clone(b.role.labels)
	template.Annotations = map[string]string{
		streamlinev1.ConfigAnnotation:             b.result.ConfigSecret.Name,
		"kubectl.kubernetes.io/default-container": b.role.container,
	}
	maps.Copy(template.Annotations, pods.Annotations)
	var running map[string]string
	if b.StatefulSet != nil {
		running = b.StatefulSet.Spec.Template.Annotations
	}
	workload.SetRestartRequest(&template, workload.RestartRequest(c, running))

	// A broker does not call out, so it gets no proxy and no trust bundle. A change to those then restarts no broker.
	b.Config.ApplyImageSettings(&template.Spec)
	template.Spec.ServiceAccountName = string(c.Spec.ServiceAccountName)
	workload.SetSecurityContext(&template.Spec, c.Spec.PodSecurityContext, workload.AssignsUserIDs(b.Finder, c.Namespace),
		false)

	values, err := workload.ReferencedEnvValues(b.Finder, c.Namespace, c.Spec.Env)
	if len(values) > 0 && err == nil {
		template.Annotations[streamlinev1.EnvAnnotation], err = hashOf(values)
	}
	if err != nil {
		return template, err
	}
	err = b.customize(&template)
	return template, err
}

// RackLabel returns the label of a node that holds its rack.
func RackLabel(c *streamlinev1.StreamlineCluster) string {
	return cmp.Or(c.Spec.RackAwareness.TopologyKey, corev1.LabelTopologyZone)
}

// ImageOf returns the image of a template's container, or "" if it has no such container.
func ImageOf(template *corev1.PodTemplateSpec, container string) string {
	for _, c := range template.Spec.Containers {
		if c.Name == container {
			return c.Image
		}
	}
	return ""
}

// customize gives a template the spec's labels and annotations, and places its pods.
func (b *Builder) customize(template *corev1.PodTemplateSpec) error {
	spec := b.Cluster.Spec
	for _, key := range slices.Sorted(maps.Keys(spec.PodAnnotations)) {
		if strings.HasPrefix(key, "kingpost.io/") || key == restartAnnotation {
			return fmt.Errorf("spec.podAnnotations[%s]: restarts go by this annotation, so it cannot be set", key)
		}
	}
	err := workload.PodSettings{
		Labels: spec.PodLabels, Annotations: spec.PodAnnotations, Affinity: spec.Affinity,
		TopologySpreadConstraints: spec.TopologySpreadConstraints, PriorityClassName: string(spec.PriorityClassName),
	}.Apply(template)
	b.place(&template.Spec)
	return err
}

// place keeps the brokers apart. It adds to what the pod has from spec.affinity and spec.topologySpreadConstraints.
func (b *Builder) place(pod *corev1.PodSpec) {
	spec := b.Cluster.Spec
	pod.NodeSelector, pod.Tolerations = spec.NodeSelector, spec.Tolerations
	peers := b.PodSelector()
	if ptr.Deref(spec.PodAntiAffinity, true) {
		pod.Affinity = cmp.Or(pod.Affinity, &corev1.Affinity{})
		pod.Affinity.PodAntiAffinity = cmp.Or(pod.Affinity.PodAntiAffinity, &corev1.PodAntiAffinity{})
		preferred := &pod.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution
		*preferred = append(*preferred, corev1.WeightedPodAffinityTerm{
			Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: peers},
		})
	}
	racks := corev1.TopologySpreadConstraint{
		MaxSkew: 1, TopologyKey: RackLabel(b.Cluster), WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: peers,
	}
	// Kubernetes allows only one constraint for each pair of a key and a policy.
	replaced := slices.ContainsFunc(pod.TopologySpreadConstraints, func(own corev1.TopologySpreadConstraint) bool {
		return own.TopologyKey == racks.TopologyKey && own.WhenUnsatisfiable == racks.WhenUnsatisfiable
	})
	if spec.RackAwareness.Enabled && !replaced {
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, racks)
	}
}
