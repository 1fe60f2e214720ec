package kafka

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// Build puts the quorum's ConfigMap before the claims and the StatefulSet, so that the right to bootstrap a quorum is
// gone before a second voter starts.
func (p plan) Build(in resources.Inputs) (resources.Result, error) {
	b, storage := resources.NewBuilder(in), Engine{}.Storage(in.Cluster)
	storage.Annotations[streamlinev1.ClusterIDAnnotation] = p.clusterID
	b.AddShortfall(p.size.Refusal)
	return b.Build(
		func() error { return checkLayout(b) },
		func() error { return b.AddNetwork(peerPorts(b)) },
		func() error { return b.AddConfigSecret(configFiles) },
		func() error { return p.addQuorumConfig(b) },
		func() error { return b.AddClaims(p.size.Pods, storage) },
		func() error { return p.addStatefulSet(b, storage) },
		func() error { return p.addControllers(b) },
		b.AddTrustBundle,
		func() error { return p.addListeners(b) },
		func() error { return p.addDisruptionBudget(b) },
		func() error { return addAutoscaler(b) },
	)
}

// peerPorts opens the brokers' own ports to each other, and one of those to the controller. Both ports also ask for a
// certificate. They are published because a service mesh carries only the ports that a Service names.
func peerPorts(b *resources.Builder) resources.ExtraPorts {
	publish := func(name string, number int32) corev1.ServicePort {
		return corev1.ServicePort{
			Name: name, Protocol: corev1.ProtocolTCP, AppProtocol: new("tcp"),
			Port: number, TargetPort: intstr.FromInt32(number),
		}
	}
	brokers := netpolicy.Peers{{PodSelector: b.PodSelector()}}
	return resources.ExtraPorts{
		Published: []corev1.ServicePort{publish("internal", access.PeerPort), publish("quorum", quorumPort)},
		PeerRules: netpolicy.Ports{
			{Number: quorumPort, From: brokers},
			{Number: access.PeerPort, From: slices.Concat(brokers, netpolicy.Controllers(b.Config.Namespace))},
		}.Rules(nil),
	}
}

func (p plan) addQuorumConfig(b *resources.Builder) error {
	c := b.Cluster
	b.Add(admissionConfig(b, p.admission, cmp.Or(p.clusterID, p.controllers.clusterID), c.Spec.MetadataVersion))
	return planner.CheckVersions(c.Status.Image, c.Spec.MetadataVersion, p.metadataVersion)
}

// admissionConfig returns the variables that start.sh reads on an empty volume. A change to them restarts no pod.
func admissionConfig(b *resources.Builder, a admission, clusterID, metadataVersion string) *corev1.ConfigMap {
	// The start script of release 0.1 does not read the list of brokers. The lack of an ID keeps such a pod out.
	if !a.mayBootstrap && len(a.mayJoin) == 0 {
		clusterID = ""
	}
	return &corev1.ConfigMap{ObjectMeta: b.Metadata(names.Quorum(b.Cluster)), Data: map[string]string{
		"KINGPOST_CLUSTER_ID":       clusterID,
		"KINGPOST_MAY_FOUND":        fmt.Sprint(a.mayBootstrap),
		"KINGPOST_MAY_JOIN":         strings.Trim(fmt.Sprint(a.mayJoin), "[]"),
		"KINGPOST_METADATA_VERSION": metadataVersion,
	}}
}

func (p plan) addStatefulSet(b *resources.Builder, storage resources.Storage) error {
	replicas := min(p.keptBrokers(), planner.DefaultReplicas)
	pod, err := podSpec(b, replicas)
	if err != nil {
		return err
	}
	pods := resources.Pods{
		Count: p.size.Pods, Spec: pod, ReplicasInSettings: replicas, IdleSettings: idleVariables(b.Cluster.Spec),
		RestartedByEngine: true, Storage: storage,
	}
	if b.Cluster.Spec.RackAwareness.Enabled {
		pods.Annotations = map[string]string{streamlinev1.RackLabelAnnotation: resources.RackLabel(b.Cluster)}
	}
	return b.AddStatefulSet(pods)
}

// addDisruptionBudget adds none for a lone broker, whose budget could only do nothing or block a node's drain.
func (p plan) addDisruptionBudget(b *resources.Builder) error {
	if p.keptBrokers() > 1 {
		return p.eviction.addBudget(b)
	}
	return nil
}

// addBudget adds the disruption budget of the pods that b builds.
func (e eviction) addBudget(b *resources.Builder) error {
	b.Add(&policyv1.PodDisruptionBudget{ObjectMeta: b.Metadata(b.Cluster.Name), Spec: policyv1.PodDisruptionBudgetSpec{
		Selector: b.PodSelector(), MaxUnavailable: new(intstr.FromInt32(e.maxUnavailable)),
	}})
	return nil
}

// addAutoscaler scales the StreamlineCluster and not its StatefulSet, so that a broker's replicas move before it goes.
func addAutoscaler(b *resources.Builder) error {
	c := b.Cluster
	asked := c.Spec.Autoscaling
	if asked == nil || !asked.Enabled {
		return nil
	}
	metrics := []autoscalingv2.MetricSpec{
		workload.UtilizationMetric(corev1.ResourceCPU, cmp.Or(asked.TargetCPUUtilization, 70)),
	}
	if asked.TargetMemoryUtilization > 0 {
		metrics = append(metrics, workload.UtilizationMetric(corev1.ResourceMemory, asked.TargetMemoryUtilization))
	}
	for _, metric := range metrics {
		name := metric.Resource.Name
		_, isRequested := c.Spec.Resources.Requests[name]
		_, isLimited := c.Spec.Resources.Limits[name]
		if !isRequested && !isLimited {
			return fmt.Errorf("spec.autoscaling needs spec.resources.requests.%s, of which its target is a percentage", name)
		}
	}
	// Moving replicas is load too, which must not bring on the next step.
	slowly := &autoscalingv2.HPAScalingRules{
		StabilizationWindowSeconds: new(int32(300)),
		SelectPolicy:               new(autoscalingv2.MaxChangePolicySelect),
		Policies: []autoscalingv2.HPAScalingPolicy{
			{Type: autoscalingv2.PodsScalingPolicy, Value: 1, PeriodSeconds: 600},
		},
	}
	b.Add(&autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: b.Metadata(c.Name),
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{
				APIVersion: streamlinev1.GroupVersion.String(), Kind: "StreamlineCluster", Name: c.Name,
			},
			MinReplicas: new(max(asked.MinReplicas, planner.DefaultReplicas)),
			MaxReplicas: asked.MaxReplicas,
			Metrics:     metrics,
			Behavior:    &autoscalingv2.HorizontalPodAutoscalerBehavior{ScaleUp: slowly, ScaleDown: slowly},
		},
	})
	return nil
}
