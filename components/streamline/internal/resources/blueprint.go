// Package resources turns a StreamlineCluster into Kubernetes objects. It is pure: callers bring what it refers to.
package resources

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/monitor"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// ConfigAnnotation on a pod names the Secret that it was started with.
const ConfigAnnotation = "kingpost.io/config"

// Surroundings is all that the objects depend on, beside the resource.
type Surroundings struct {
	Site   clusterconfig.Config
	Finder lookup.Finder
	Policy *access.Policy
	// LetsStrangersIn means that a broker which runs, or could start before the plan is applied, asks for no login.
	LetsStrangersIn bool
	// Kingpost is this release's image, which a Streamline broker's sidecar runs.
	Kingpost string
	// Secret returns the one of a name that pods are started with, or nil. It is needed if there is a Set.
	Secret func(name string) *corev1.Secret
	// Set and Claims, by broker, are the cluster's own, if they exist.
	Set    *appsv1.StatefulSet
	Claims map[int32]*corev1.PersistentVolumeClaim
	// Quorum is for Kafka.
	Quorum Quorum
}

// Plan is what a StreamlineCluster yields.
type Plan struct {
	// Objects come each after those that it needs.
	Objects []client.Object
	// Secret is the one among them that pods are started with, and Config its name.
	Secret *corev1.Secret
	Config string
	// Held means that the pod template and that Secret are another release's, and that this one would change them.
	Held bool
	// SidecarImage is the one in the pod template, before any mirror. Kafka has none.
	SidecarImage string
	// Shortfalls say what the spec asks for and the objects do not give.
	Shortfalls []conditions.State
	// Idle lists the settings that are valid and yet do nothing.
	Idle []string
	// Ports says who may connect, where there is a NetworkPolicy. The brokers' ports for each other are left out.
	Ports netpolicy.Ports
}

// drawing is the state that the steps of Draw share.
type drawing struct {
	*streamlinev1.StreamlineCluster
	Surroundings
	plan        Plan
	engine      engine.Engine
	port        corev1.ContainerPort
	claim       corev1.PersistentVolumeClaimSpec
	limitRanges workload.LimitRanges
	// pods is the number to run now.
	pods int32
}

// Draw returns the plan for c, after Choose. An error names the field that is wrong, and means that nothing
// should be changed.
func Draw(c *streamlinev1.StreamlineCluster, s Surroundings) (Plan, error) {
	d := &drawing{StreamlineCluster: c, Surroundings: s, engine: engine.Of(c)}
	d.port = corev1.ContainerPort{Name: "kafka", ContainerPort: names.Port(c), Protocol: corev1.ProtocolTCP}
	brokers, shortfall := d.engine.Brokers(c.Spec.Replicas)
	d.pods, d.limitRanges = brokers, workload.LimitRangesIn(s.Finder, c.Namespace)
	d.fallShort(shortfall)
	steps := []func() error{d.network, d.config, d.storage, d.statefulSet, d.trust, d.serviceMonitor}
	if engine.IsKafka(c) {
		d.pods, steps = s.Quorum.Pods, []func() error{d.network, d.config, d.quorum, d.storage, d.statefulSet, d.trust, d.disruptionBudget, d.autoscaler}
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return Plan{}, err
		}
	}
	d.plan.Idle = d.engine.IdleVariables(c.Spec)
	return d.plan, workload.CheckObjects(d.plan.Objects)
}

// DrawClaims returns only the claims of a Streamline cluster.
func DrawClaims(c *streamlinev1.StreamlineCluster, s Surroundings) ([]client.Object, error) {
	d := &drawing{StreamlineCluster: c, Surroundings: s, pods: 1}
	err := d.storage()
	return d.plan.Objects, err
}

func (d *drawing) add(obj client.Object) { d.plan.Objects = append(d.plan.Objects, obj) }

func (d *drawing) fallShort(state conditions.State) {
	if !state.IsReady() {
		d.plan.Shortfalls = append(d.plan.Shortfalls, state)
	}
}

// Selector selects a cluster's pods. It is frozen: Kubernetes refuses to change it on an existing StatefulSet.
func Selector(c *streamlinev1.StreamlineCluster) map[string]string {
	return names.Labels(c.Name, "broker")
}

func (d *drawing) selector() map[string]string { return Selector(d.StreamlineCluster) }

func (d *drawing) metadata(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: d.Namespace, Name: name, Labels: d.selector()}
}

func (d *drawing) hasMetrics() bool { return ptr.Deref(d.Spec.MetricsEnabled, true) }

// trust publishes what a client with no StreamlineUser needs in order to check the broker.
func (d *drawing) trust() error {
	if listener := d.Policy.TLS; listener != nil && len(listener.Authorities) > 0 {
		d.add(&corev1.ConfigMap{ObjectMeta: d.metadata(names.Trust(d.StreamlineCluster)), Data: map[string]string{"ca.crt": string(listener.Authorities)}})
	}
	return nil
}

func (d *drawing) serviceMonitor() error {
	if !d.hasMetrics() {
		return nil
	}
	obj, err := monitor.ForOperand(d.Site.Monitoring, d.metadata(d.Name), "metrics")
	if obj != nil {
		d.add(obj)
	}
	return err
}
