// Package resources turns a SemanticRouter into Kubernetes objects. It is pure: it sends no requests, writes no
// status and changes none of its arguments. It reads other objects only through the lookup.Finder that it is given.
package resources

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/backends"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/digest"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// Inputs is everything that a router's objects depend on, beside the SemanticRouter itself.
type Inputs struct {
	// ClusterConfig holds the Platform's settings for all pods, such as mirrors, the proxy and the CA bundle.
	ClusterConfig clusterconfig.Config
	// IPv6 means that a pod's first address is an IPv6 address.
	IPv6 bool
	// Finder looks up the objects that the spec refers to.
	Finder lookup.Finder
	// Sources holds the pool and the routes that the spec names. FindSources looks them up.
	Sources routerconfig.Sources
	// KingpostImage is the image that the processor runs.
	KingpostImage string
	// GeneratedKeys holds, by client, the Secrets with the keys that Kingpost has generated.
	GeneratedKeys map[routerv1.Label]*corev1.Secret
	// HasKeylessPods means that some pod of the router still serves requests that have no key.
	HasKeylessPods bool
	// Deployment is the router's live Deployment, or nil.
	Deployment *appsv1.Deployment
	// Claim is the router's live claim for models, or nil.
	Claim *corev1.PersistentVolumeClaim
}

// Plan is the objects that a SemanticRouter should have, and the facts about them that its status reports.
type Plan struct {
	// Objects are in the order in which to apply them: each object comes after the objects that it needs.
	Objects []client.Object
	// Deployment is among the Objects.
	Deployment *appsv1.Deployment
	// InputsHash changes with all that the pods depend on, other than the Platform's settings and Kingpost's release.
	InputsHash string
	// Backends has an entry for each of spec.vllmEndpoints.
	Backends []backends.Backend
	// IdleSettings lists the settings that are valid but have no effect.
	IdleSettings []string
	// IdleBySource repeats those of IdleSettings that are in the pool or in a route.
	IdleBySource map[routerv1.RuleSource][]string
	// Remarks describe the bounds of settings that do have an effect.
	Remarks []string
	// KeySecrets names the Secrets for generated keys. Their data is not a part of the plan.
	KeySecrets []string
	// URL is the base URL for OpenAI clients inside the cluster.
	URL string
	// Ports says who may connect to each port, if the router has a NetworkPolicy.
	Ports netpolicy.Ports
	// Scale says how many pods may run.
	Scale Scale
	// OneNodeClaim names the claim for which a new pod must run on the old pod's node, or is "".
	OneNodeClaim string
}

// builder holds the state that the steps of Build share.
type builder struct {
	*routerv1.SemanticRouter
	Inputs

	// plan is filled in by all steps.
	plan Plan
	// readObjects holds the Secrets and ConfigMaps that any step has read for the spec, by "Kind/name".
	readObjects map[string]objectVersion

	// These are set before the first step.
	limitRanges workload.LimitRanges
	ports       ports
	scale       Scale // findExternalAutoscaler may widen it.

	// Each of these is set by the step that is named beside it.
	routerTLS        bool                   // checkArgs
	serviceAccount   string                 // addServiceAccount
	routerConfig     routerconfig.Output    // addRouterConfig
	routerFiles      corev1.VolumeSource    // addRouterConfig
	envoyFiles       corev1.VolumeSource    // addEnvoyConfig
	envoyProxySecret *corev1.Secret         // addEnvoyConfig
	processor        processorconfig.Config // addProcessorConfig
	processorFiles   corev1.VolumeSource    // addProcessorConfig
	models           modelVolume            // addStorage
}

// Build returns the plan for a SemanticRouter. An error names the field of the spec that is wrong, and means that
// nothing should be applied. The plan then holds only the backends, provided that they could be resolved.
func Build(r *routerv1.SemanticRouter, inputs Inputs) (Plan, error) {
	b := &builder{
		SemanticRouter: r,
		Inputs:         inputs,
		readObjects:    map[string]objectVersion{},
		limitRanges:    workload.LimitRangesIn(inputs.Finder, r.Namespace),
		ports:          portsOf(r.Spec),
		scale:          scaleOf(r.Spec),
	}
	resolved, err := backends.Resolve(r, inputs.Finder)
	if err != nil {
		return Plan{}, err
	}
	b.plan.Backends = resolved

	for _, step := range []func() error{
		b.checkArgs,
		b.checkEnv,
		b.findExternalAutoscaler,
		// The Service is the first object, as it is for a StreamlineCluster. If resources of both kinds have the same
		// name, the one that gets the Service then gets all the other objects too.
		b.addService,
		b.addServiceAccount,
		b.addRouterConfig,
		b.addEnvoyConfig,
		b.addProcessorConfig,
		b.addNetworkPolicy,
		b.noteNewerImage,
		b.addStorage,
		b.addDeployment,
		b.addAutoscaler,
		b.addDisruptionBudget,
		b.addServiceMonitor,
		b.addIngress,
		b.addRoute,
		b.addHTTPRoute,
		b.checkObjectSizes,
		b.hashOwnInputs,
	} {
		if err := step(); err != nil {
			return Plan{Backends: resolved}, b.scale.withAutoscalerHint(err)
		}
	}
	b.plan.Scale = b.scale
	return b.plan, nil
}

func (b *builder) checkObjectSizes() error { return workload.CheckObjectSizes(b.plan.Objects) }

// add appends an object to the plan.
func (b *builder) add(obj client.Object) { b.plan.Objects = append(b.plan.Objects, obj) }

// noteIdle records that a setting has no effect.
func (b *builder) noteIdle(message string) {
	b.plan.IdleSettings = append(b.plan.IdleSettings, message)
}

// Selector returns the labels that select a router's pods. They must never change, because Kubernetes refuses to
// change the selector of an existing Deployment.
func Selector(r *routerv1.SemanticRouter) map[string]string {
	return map[string]string{
		"app.kubernetes.io/name":      "semantic-router",
		"app.kubernetes.io/instance":  r.Name,
		"app.kubernetes.io/component": "router",
	}
}

func (b *builder) podSelector() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: Selector(b.SemanticRouter)}
}

// objectMeta returns the metadata for one of the router's objects.
func (b *builder) objectMeta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: b.Namespace, Name: name, Labels: Selector(b.SemanticRouter)}
}

func hashOf[T any](value T) (string, error) { return digest.Of(value, 5) }
