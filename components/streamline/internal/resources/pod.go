package resources

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/workload"
)

// envAnnotation on a pod is a hash of the values that spec.env refers to, so that a change to one restarts it.
const envAnnotation = "kingpost.io/env"

func (d *drawing) statefulSet() error {
	if !engine.IsKafka(d.StreamlineCluster) {
		d.plan.SidecarImage = d.Kingpost
	}
	pod, err := d.engine.Pod(engine.Broker{
		Spec: d.Spec, Image: d.Status.Image, SidecarImage: d.plan.SidecarImage, Host: names.Host(d.StreamlineCluster), Port: d.port, Secret: d.plan.Config,
		Name: d.Name, Domain: names.Domain(d.StreamlineCluster), Quorum: names.Quorum(d.StreamlineCluster), Brokers: d.Quorum.Target, Policy: d.Policy,
		LimitRanges: d.limitRanges,
	})
	if err != nil {
		return err
	}
	d.Site.Pull(&pod) // The broker does not call out, so a new proxy or bundle is no reason to restart it.
	pod.ServiceAccountName = string(d.Spec.ServiceAccountName)
	workload.Secure(&pod, d.Spec.PodSecurityContext, workload.AssignsUsers(d.Finder, d.Namespace), false)
	annotations := map[string]string{ConfigAnnotation: d.plan.Config, "kubectl.kubernetes.io/default-container": "broker"}
	values, err := workload.ReferredEnv(d.Finder, d.Namespace, d.Spec.Env)
	if len(values) > 0 && err == nil {
		annotations[envAnnotation], err = hashOf(values)
	}
	set := &appsv1.StatefulSet{ObjectMeta: d.metadata(d.Name), Spec: appsv1.StatefulSetSpec{
		Replicas:    &d.pods,
		ServiceName: names.Headless(d.StreamlineCluster),
		Selector:    &metav1.LabelSelector{MatchLabels: d.selector()},
		// Under the default policy, a pod that never became ready is not replaced when its spec is corrected.
		PodManagementPolicy:  appsv1.ParallelPodManagement,
		UpdateStrategy:       appsv1.StatefulSetUpdateStrategy{Type: cmp.Or(d.Spec.UpdateStrategy.Type, appsv1.RollingUpdateStatefulSetStrategyType)},
		Template:             corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: d.selector(), Annotations: annotations}, Spec: pod},
		VolumeClaimTemplates: []corev1.PersistentVolumeClaim{d.claimTemplate()},
	}}
	if engine.IsKafka(d.StreamlineCluster) {
		d.takeOverRestarts(set)
	}
	if err := cmp.Or(err, d.customize(&set.Spec.Template)); err != nil {
		return err
	}
	d.add(set)
	return d.hold(set)
}

func (d *drawing) rackLabel() string {
	return cmp.Or(d.Spec.RackAwareness.TopologyKey, corev1.LabelTopologyZone)
}

// customize gives a template the spec's labels and annotations, and places its pods.
func (d *drawing) customize(template *corev1.PodTemplateSpec) error {
	for _, key := range slices.Sorted(maps.Keys(d.Spec.PodAnnotations)) {
		if strings.HasPrefix(key, "kingpost.io/") || key == restartAnnotation {
			return fmt.Errorf("spec.podAnnotations[%s]: restarts go by this annotation, so it cannot be set", key)
		}
	}
	err := workload.PodSettings{
		Labels: d.Spec.PodLabels, Annotations: d.Spec.PodAnnotations, Affinity: d.Spec.Affinity,
		TopologySpreadConstraints: d.Spec.TopologySpreadConstraints, PriorityClassName: string(d.Spec.PriorityClassName),
	}.Apply(template)
	d.place(&template.Spec)
	return err
}

// place adds to what the pod has from spec.affinity and spec.topologySpreadConstraints.
func (d *drawing) place(pod *corev1.PodSpec) {
	pod.NodeSelector, pod.Tolerations = d.Spec.NodeSelector, d.Spec.Tolerations
	peers := &metav1.LabelSelector{MatchLabels: d.selector()}
	if ptr.Deref(d.Spec.PodAntiAffinity, true) {
		pod.Affinity = cmp.Or(pod.Affinity, &corev1.Affinity{})
		pod.Affinity.PodAntiAffinity = cmp.Or(pod.Affinity.PodAntiAffinity, &corev1.PodAntiAffinity{})
		preferred := &pod.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution
		*preferred = append(*preferred, corev1.WeightedPodAffinityTerm{
			Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: peers},
		})
	}
	racks := corev1.TopologySpreadConstraint{
		MaxSkew: 1, TopologyKey: d.rackLabel(), WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: peers,
	}
	// Kubernetes allows only one constraint for each such pair.
	replaced := slices.ContainsFunc(pod.TopologySpreadConstraints, func(own corev1.TopologySpreadConstraint) bool {
		return own.TopologyKey == racks.TopologyKey && own.WhenUnsatisfiable == racks.WhenUnsatisfiable
	})
	if d.Spec.RackAwareness.Enabled && !replaced {
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, racks)
	}
}
