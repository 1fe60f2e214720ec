package controller

import (
	"cmp"
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
)

// observedCluster is what a reconcile has read, with the means to read more.
type observedCluster struct {
	engine.Observed
	// refusal, unless it is ready, says why the spec's engine or image cannot be used.
	refusal conditions.State
	finder  lookup.FallibleFinder
	secrets *secretStore
}

// chooseEngine records a cluster's engine and images in its status. Unless the refusal is ready, the spec does not suit
// that engine.
func (r *clusterController) chooseEngine(
	ctx context.Context, c *cluster, finder lookup.FallibleFinder,
) (refusal conditions.State, err error) {
	migrateStatus(c)
	in := enginechoice.Inputs{Config: r.env.Config, Claims: noClaims(c, finder)}
	if !enginechoice.IsFixed(c) {
		in.StatefulSet, err = r.getStatefulSet(ctx, c)
		for id := range int32(enginechoice.ClaimsToRead) {
			claim, claimErr := r.getClaim(ctx, c, id)
			in.Claims.Owned[id] = claim
			err = errors.Join(err, claimErr)
		}
	}
	choice, refusal := enginechoice.Choose(c, in)
	if err := errors.Join(err, finder.Err()); err != nil {
		return conditions.State{}, err // A choice that rests on a failed read must not be recorded.
	}
	choice.RecordIn(&c.Status)
	return refusal, nil
}

// observe reads a cluster's StatefulSet, pods and claims, and the policy that each pod was started with.
func (r *clusterController) observe(
	ctx context.Context, c *cluster, finder lookup.FallibleFinder, e *entry, refusal conditions.State,
) (observedCluster, error) {
	set, err := r.getStatefulSet(ctx, c)
	seen := observedCluster{
		Observed: engine.Observed{Cluster: c, StatefulSet: set, Claims: noClaims(c, finder)},
		refusal:  refusal, finder: finder, secrets: r.newSecretStore(ctx, c, finder),
	}

	policies := map[string]*access.Policy{}
	policyOf := func(annotations map[string]string) *access.Policy {
		name := annotations[streamlinev1.ConfigAnnotation]
		policies[name] = cmp.Or(policies[name], e.memory.policies[name])
		if policies[name] == nil && name != "" {
			policies[name] = resources.PolicyIn(seen.secrets.Get(name))
		}
		return policies[name]
	}
	if set != nil {
		seen.TemplatePolicy = policyOf(set.Spec.Template.Annotations)
	}
	count, followsClaims := e.engine.BrokersToObserve(c, set)
	for id, hasMore := int32(0), false; id < count || hasMore; id++ {
		pod, podErr := apply.Get(ctx, r.objects, c, &corev1.Pod{ObjectMeta: named(c, names.Pod(c, id))})
		claim, claimErr := r.getClaim(ctx, c, id)
		err = errors.Join(err, podErr, claimErr)
		seen.Claims.Owned[id] = claim
		if pod != nil {
			seen.Pods = append(seen.Pods, engine.Pod{Pod: pod, ID: id, Policy: policyOf(pod.Annotations)})
		}
		hasMore = followsClaims && claim != nil
	}
	controllers, controllersErr := r.observeControllers(ctx, c, finder, policyOf)
	seen.Controllers = controllers
	e.memory.policies = policies
	if err := errors.Join(err, controllersErr, finder.Err()); err != nil {
		return observedCluster{}, err
	}

	if refusal.IsReady() && c.Spec.Controllers != nil {
		enginechoice.RecallImage(c, controllers.Claims).RecordIn(&c.Status)
	}
	if refusal.IsReady() {
		enginechoice.RecallImage(c, seen.Claims).RecordIn(&c.Status)
	}
	seen.Now = time.Now()
	return seen, nil
}

func noClaims(c *cluster, finder lookup.Finder) resources.Claims {
	return resources.Claims{Cluster: c, Finder: finder, Owned: map[int32]*corev1.PersistentVolumeClaim{}}
}

func named(c *cluster, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.Namespace, Name: name}
}

func (r *clusterController) getStatefulSet(ctx context.Context, c *cluster) (*appsv1.StatefulSet, error) {
	return apply.Get(ctx, r.objects, c, &appsv1.StatefulSet{ObjectMeta: named(c, c.Name)})
}

func (r *clusterController) getClaim(ctx context.Context, c *cluster, id int32) (*corev1.PersistentVolumeClaim, error) {
	return apply.Get(ctx, r.objects, c, &corev1.PersistentVolumeClaim{ObjectMeta: named(c, names.Claim(c, id))})
}
