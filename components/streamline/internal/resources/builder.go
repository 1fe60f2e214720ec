// Package resources builds the Kubernetes objects that the clusters of both engines have. An engine calls a Builder's
// steps in its own order, and adds its own objects between them. Nothing here writes to the API server or to a status.
package resources

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// Inputs are all that a cluster's objects depend on.
type Inputs struct {
	// Cluster has its engine and its image in its status already.
	Cluster *streamlinev1.StreamlineCluster
	Config  clusterconfig.Config
	Finder  lookup.Finder
	// Policy is the listener and the users that the next pod is to get.
	Policy *access.Policy
	// HasOpenBroker means that a broker asks for no login, or could start so before the new objects are applied.
	HasOpenBroker bool
	// RunningPolicies has the policies of the pods and of the live template. That of a pod is nil if it is not known.
	RunningPolicies []*access.Policy
	// KingpostImage is this release's image, for a sidecar.
	KingpostImage string
	// MayKeepImages means that other images or pull secrets alone are not to restart the pods.
	MayKeepImages bool
	// HoldsNoTemplate means that the pod template is the one that is built, whichever release built the running one.
	HoldsNoTemplate bool

	// StatefulSet is the cluster's live one, or nil.
	StatefulSet *appsv1.StatefulSet
	Claims      Claims
	// ConfigSecret returns the config Secret of a name, or nil. It is needed only if there is a StatefulSet.
	ConfigSecret func(name string) *corev1.Secret
}

// Result is what a Builder has built.
type Result struct {
	// Objects are in the order in which to apply them.
	Objects []client.Object
	// StatefulSet and ConfigSecret, which the pods start with, are among the Objects.
	StatefulSet  *appsv1.StatefulSet
	ConfigSecret *corev1.Secret
	// ListenerObjects are the Services and routes of spec.listeners, for BrokersWithListeners brokers. They are not
	// among the Objects, since nothing may wait for them.
	ListenerObjects      []client.Object
	BrokersWithListeners int32
	// HoldsTemplate means that the pod template and that Secret are the running ones, which this release or the
	// Platform's settings would change.
	HoldsTemplate bool
	// Controllers has the part of the Objects that is for spec.controllers, or is nil.
	Controllers *Result
	// SidecarImage is the image of the pod's sidecar before any mirror, or "" if there is no sidecar.
	SidecarImage string
	// Shortfalls say what the spec asks for and the objects do not give.
	Shortfalls []conditions.State
	// IdleSettings lists the settings that are valid and yet do nothing.
	IdleSettings []string
	// Ports says who may connect under the NetworkPolicy. It leaves out the ports that only brokers use.
	Ports netpolicy.Ports
}

// Builder collects a cluster's objects. An error from one of its steps names the field that is wrong, and means that
// no object may be changed.
type Builder struct {
	Inputs
	LimitRanges workload.LimitRanges

	role   role
	result Result
}

// NewBuilder returns a Builder with no objects.
func NewBuilder(in Inputs) *Builder {
	return &Builder{
		Inputs: in, LimitRanges: workload.LimitRangesIn(in.Finder, in.Cluster.Namespace), role: brokerRole(in.Cluster),
	}
}

// Build runs the steps in order, up to the first that fails.
func (b *Builder) Build(steps ...func() error) (Result, error) {
	for _, step := range steps {
		if err := step(); err != nil {
			return Result{}, err
		}
	}
	return b.result, workload.CheckObjectSizes(b.result.Objects)
}

// Add appends an object.
func (b *Builder) Add(obj client.Object) { b.result.Objects = append(b.result.Objects, obj) }

// AddShortfall records a state, unless it is ready.
func (b *Builder) AddShortfall(state conditions.State) {
	if !state.IsReady() {
		b.result.Shortfalls = append(b.result.Shortfalls, state)
	}
}

// Metadata returns the metadata for one of the cluster's objects.
func (b *Builder) Metadata(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: b.Cluster.Namespace, Name: name, Labels: maps.Clone(b.role.labels)}
}

// PodSelector selects the cluster's pods.
func (b *Builder) PodSelector() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: maps.Clone(b.role.labels)}
}

// AddTrustBundle publishes the authorities with which a client that has no StreamlineUser checks the brokers.
func (b *Builder) AddTrustBundle() error {
	if files := trustedAuthorities(b.Policy); len(files) > 0 {
		b.Add(&corev1.ConfigMap{
			ObjectMeta: b.Metadata(names.Trust(b.Cluster)),
			Data:       files,
		})
	}
	return nil
}

// HasMetrics reports whether a cluster asks for metrics.
func HasMetrics(c *streamlinev1.StreamlineCluster) bool {
	return ptr.Deref(c.Spec.MetricsEnabled, true)
}
