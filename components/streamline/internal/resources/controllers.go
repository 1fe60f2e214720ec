package resources

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
)

// ControllerContainer is the name of the container in a pod of spec.controllers.
const ControllerContainer = "controller"

// role is what differs between the Builder of a cluster's brokers and that of its controllers.
type role struct {
	labels    map[string]string
	container string
	// storageField is the path of the field that configures the volumes.
	storageField string
}

func brokerRole(c *streamlinev1.StreamlineCluster) role {
	return role{labels: names.Selector(c), container: BrokerContainer, storageField: "spec.storage"}
}

// ControllerCount returns the number of pods that spec.controllers asks for, or zero if the cluster has none.
func ControllerCount(c *streamlinev1.StreamlineCluster) int32 {
	if c.Spec.Controllers == nil {
		return 0
	}
	return cmp.Or(c.Spec.Controllers.Replicas, 3)
}

// ControllersOf describes the pods of a cluster's spec.controllers as a cluster of their own, so that package names and
// a Builder serve them as they serve the brokers. The result has only the fields that concern those pods, so no other
// field can restart them. It is not a resource, and must not be written to or own an object.
func ControllersOf(c *streamlinev1.StreamlineCluster) *streamlinev1.StreamlineCluster {
	spec, own := c.Spec, c.Spec.Controllers
	return &streamlinev1.StreamlineCluster{
		ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: names.Controllers(c), Annotations: c.Annotations},
		Spec: streamlinev1.StreamlineClusterSpec{
			Resources: own.Resources,
			Storage: streamlinev1.Storage{
				Size: own.Storage.Size, StorageClassName: cmp.Or(own.Storage.StorageClassName, spec.Storage.StorageClassName),
			},
			ImagePullPolicy: spec.ImagePullPolicy, Env: spec.Env, LogLevel: spec.LogLevel,
			PodLabels: spec.PodLabels, PodAnnotations: spec.PodAnnotations, PodSecurityContext: spec.PodSecurityContext,
			ServiceAccountName: spec.ServiceAccountName, PriorityClassName: spec.PriorityClassName,
			Affinity: controllersAffinity(c), NodeSelector: spec.NodeSelector, Tolerations: spec.Tolerations,
			PodAntiAffinity: spec.PodAntiAffinity, RackAwareness: spec.RackAwareness,
			TopologySpreadConstraints: controllersSpread(spec), UpdateStrategy: spec.UpdateStrategy,
		},
		Status: streamlinev1.StreamlineClusterStatus{Image: c.Status.Image},
	}
}

// controllersAffinity turns each required rule that keeps a pod away from the brokers into one that keeps the
// controllers apart. Otherwise the controllers would take the nodes that the brokers need.
func controllersAffinity(c *streamlinev1.StreamlineCluster) *corev1.Affinity {
	affinity := c.Spec.Affinity.DeepCopy()
	if affinity == nil || affinity.PodAntiAffinity == nil {
		return affinity
	}
	terms := affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	for i, term := range terms {
		selector, err := metav1.LabelSelectorAsSelector(term.LabelSelector)
		if err == nil && selector.Matches(labels.Set(names.Selector(c))) {
			terms[i].LabelSelector = &metav1.LabelSelector{MatchLabels: names.ControllerSelector(c)}
		}
	}
	return affinity
}

// controllersSpread returns the spec's constraints, each counting the controllers. Unless something else spreads the
// controllers over zones, it adds a wish for that: the loss of a zone with most of them would stop the whole cluster.
func controllersSpread(spec streamlinev1.StreamlineClusterSpec) []corev1.TopologySpreadConstraint {
	constraints, hasZones := slices.Clone(spec.TopologySpreadConstraints), spec.RackAwareness.Enabled
	for i := range constraints {
		constraints[i].LabelSelector = nil
		hasZones = hasZones || constraints[i].TopologyKey == corev1.LabelTopologyZone
	}
	if hasZones || !ptr.Deref(spec.PodAntiAffinity, true) {
		return constraints
	}
	return append(constraints, corev1.TopologySpreadConstraint{
		MaxSkew: 1, TopologyKey: corev1.LabelTopologyZone, WhenUnsatisfiable: corev1.ScheduleAnyway,
	})
}

// ForControllers returns a Builder for the objects of spec.controllers, whose live StatefulSet may be nil. Its policy
// has only the peers' certificates, since no client connects to those pods.
func (b *Builder) ForControllers(live *appsv1.StatefulSet, claims Claims) *Builder {
	in := b.Inputs
	in.Cluster, in.StatefulSet, in.Claims = ControllersOf(b.Cluster), live, claims
	in.Policy = &access.Policy{Peers: b.Policy.Peers}
	return &Builder{Inputs: in, LimitRanges: b.LimitRanges, role: role{
		labels: names.ControllerSelector(b.Cluster), container: ControllerContainer,
		storageField: "spec.controllers.storage",
	}}
}

// AddControllers puts what the Builder of ForControllers has built before the brokers' StatefulSet. It needs
// AddStatefulSet to have run.
func (b *Builder) AddControllers(built Result) {
	at := slices.Index(b.result.Objects, client.Object(b.result.StatefulSet))
	b.result.Objects = slices.Insert(b.result.Objects, at, built.Objects...)
	b.result.Shortfalls = append(b.result.Shortfalls, built.Shortfalls...)
	b.result.Controllers = &built
}
