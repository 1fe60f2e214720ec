// Package resources turns a SemanticRouter into Kubernetes objects. It is pure: callers bring what it refers to.
package resources

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/backends"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/digest"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// Surroundings is all that the objects depend on, beside the resource.
type Surroundings struct {
	Site clusterconfig.Config
	// IPv6 means that a pod's first address is of that family.
	IPv6   bool
	Finder lookup.Finder
	// Deployment and Claim are the router's own, if they exist.
	Deployment *appsv1.Deployment
	Claim      *corev1.PersistentVolumeClaim
}

// Plan is what a SemanticRouter yields.
type Plan struct {
	// Objects come each after those that it needs.
	Objects  []client.Object
	Backends []backends.Backend
	// Idle lists the settings that are valid and yet do nothing.
	Idle []string
	// URL is the base for OpenAI clients.
	URL string
	// Ports says who may connect, where there is a NetworkPolicy.
	Ports netpolicy.Ports
	// Scale is how many pods may run.
	Scale Scale
}

// drawing is the state that the steps of Draw share.
type drawing struct {
	*routerv1.SemanticRouter
	Surroundings
	plan        Plan
	limitRanges workload.LimitRanges
	scale       Scale
	ports       ports

	account                 string
	router                  routerconfig.Output
	routerFiles, envoyFiles corev1.VolumeSource
	models                  storage
	routerTLS               bool
}

// Draw returns the plan for r. An error names the field that is wrong, and means that nothing should be changed.
func Draw(r *routerv1.SemanticRouter, s Surroundings) (Plan, error) {
	d := &drawing{SemanticRouter: r, Surroundings: s, scale: scaleOf(r.Spec), ports: portsOf(r.Spec)}
	d.limitRanges = workload.LimitRangesIn(s.Finder, r.Namespace)
	var err error
	if d.plan.Backends, err = backends.Resolve(r, s.Finder); err != nil {
		return Plan{}, err
	}
	for _, step := range []func() error{
		// The Service comes first, as it does for a StreamlineCluster. Whichever of two namesakes gets it gets the rest too.
		d.checkArgs, d.checkEnv, d.findAutoscaler, d.service, d.serviceAccount, d.routerConfig, d.envoyConfig,
		d.networkPolicy, d.storage, d.deployment, d.autoscaler, d.disruptionBudget, d.serviceMonitor,
		d.ingress, d.route, d.httpRoute, d.checkSizes,
	} {
		if err := step(); err != nil {
			return Plan{Backends: d.plan.Backends}, d.scale.explain(err)
		}
	}
	d.plan.Scale = d.scale
	return d.plan, nil
}

func (d *drawing) checkSizes() error { return workload.CheckObjects(d.plan.Objects) }

func (d *drawing) idle(setting string) { d.plan.Idle = append(d.plan.Idle, setting) }

func (d *drawing) add(obj client.Object) { d.plan.Objects = append(d.plan.Objects, obj) }

// Selector selects a router's pods. It is frozen: Kubernetes refuses to change it on an existing Deployment.
func Selector(r *routerv1.SemanticRouter) map[string]string {
	return map[string]string{
		"app.kubernetes.io/name":      "semantic-router",
		"app.kubernetes.io/instance":  r.Name,
		"app.kubernetes.io/component": "router",
	}
}

func (d *drawing) metadata(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: d.Namespace, Name: name, Labels: Selector(d.SemanticRouter)}
}

func (d *drawing) pods() metav1.LabelSelector {
	return metav1.LabelSelector{MatchLabels: Selector(d.SemanticRouter)}
}

func hashOf[T any](value T) (string, error) { return digest.Of(value, 5) }

// addFiles names an object after its content. A change then rolls the pods, and an old pod can still restart on its
// old files.
func (d *drawing) addFiles(suffix string, files map[string]string, confidential bool) (corev1.VolumeSource, error) {
	if err := workload.CheckFiles(files); err != nil {
		return corev1.VolumeSource{}, fmt.Errorf("the files in %s-%s %w; spread the rules and models over several routers",
			d.Name, suffix, err)
	}
	hash, err := hashOf(files)
	metadata := d.metadata(d.Name + "-" + suffix + "-" + hash)
	if !confidential {
		d.add(&corev1.ConfigMap{ObjectMeta: metadata, Data: files})
		return corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: metadata.Name}}}, err
	}
	secret := &corev1.Secret{ObjectMeta: metadata, Data: map[string][]byte{}}
	for name, content := range files {
		secret.Data[name] = []byte(content)
	}
	d.add(secret)
	return corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: metadata.Name}}, err
}
