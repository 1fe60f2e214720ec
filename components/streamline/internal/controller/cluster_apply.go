package controller

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/listeners"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/rollout"
)

// appliedCluster is the result of applying a cluster's objects.
type appliedCluster struct {
	engine.Applied
	retryAfter time.Duration
	members    members

	// The other fields are set only if the objects were built.
	built resources.Result
	// step is the cluster's place in the rollout of the Platform's settings.
	step rollout.Step
	// shortfalls say what running brokers would still not give.
	shortfalls []conditions.State
	listeners  listeners.Report
	// hasNetworkPolicy and hasTemplate mean that the live NetworkPolicy and pod template are the ones that were built.
	hasNetworkPolicy, hasTemplate bool
}

func (a appliedCluster) blockedBy(state conditions.State) appliedCluster {
	a.Objects, a.Validity = state, state
	return a
}

// apply writes a cluster's Secrets and objects. If the spec or a Secret is wrong it changes no object, so the last good
// pods keep serving.
func (r *clusterController) apply(
	ctx context.Context, seen observedCluster, plan engine.Plan, e *entry,
) (appliedCluster, error) {
	c := seen.Cluster
	result := appliedCluster{Applied: engine.Applied{Observed: seen.Observed}}
	found, err := r.findMembers(ctx, seen, plan, e)
	if err != nil {
		return result, err
	}
	result.members, result.HasWaitingTenant = found, len(found.tenants.In(tenancy.Waiting)) > 0
	if !seen.refusal.IsReady() {
		return result.blockedBy(seen.refusal), r.adoptClaim(ctx, seen, e)
	}

	if !found.fault.IsReady() {
		return result.blockedBy(found.fault), nil
	}
	provided := plan.EnsureCredentials(credentials.Inputs{
		Cluster: c, Users: found.users, Grants: found.grants, Secrets: seen.secrets,
		Domain: r.env.Config.ClusterDomain(), Applied: seen.TemplatePolicy, Now: seen.Now,
	})
	if err := errors.Join(seen.secrets.conflict, seen.finder.Err()); err != nil {
		return result, err
	}
	result.Credentials, result.retryAfter = provided, reconciler.Soonest(seen.secrets.retryAfter, found.retryAfter)
	if !provided.NextChange.IsZero() {
		result.retryAfter = reconciler.Soonest(result.retryAfter, provided.NextChange.Sub(seen.Now)+time.Second)
	}
	if provided.Policy == nil {
		return result.blockedBy(provided.State), nil
	}

	policy := provided.Policy
	wait := e.memory.userBatch.wait(policy, seen.TemplatePolicy, seen.Now)
	if wait > 0 && c.Status.ObservedGeneration == c.Generation && !r.isPreview {
		policy = seen.TemplatePolicy
		result.retryAfter = reconciler.Soonest(result.retryAfter, wait)
	}
	built, step, invalid := r.buildInTurn(ctx, seen, plan, policy, e)
	if err := seen.finder.Err(); err != nil {
		return result, err
	}
	if invalid != nil {
		return result.blockedBy(conditions.Stalled(common.ReasonInvalidSpec, "%v", invalid)), nil
	}

	e.memory.policies[built.ConfigSecret.Name] = policy
	e.memory.configSecrets = []*corev1.Secret{built.ConfigSecret}
	if built.Controllers != nil {
		e.memory.configSecrets = append(e.memory.configSecrets, built.Controllers.ConfigSecret)
	}
	synced, err := r.objects.Sync(ctx, c, objectsToApply(built))
	for _, set := range apply.Find[*appsv1.StatefulSet](synced) {
		if set.Name != c.Name {
			result.Controllers.StatefulSet = set
			continue
		}
		result.StatefulSet = set
		result.TemplatePolicy = e.memory.policies[set.Spec.Template.Annotations[streamlinev1.ConfigAnnotation]]
	}
	result.Objects, result.Now = synced.State, time.Now()
	result.retryAfter = reconciler.Soonest(result.retryAfter, synced.RetryAfter, step.RetryAfter)
	result.built, result.step = built, step
	result.listeners = judgeListeners(result, synced, seen.finder)
	result.Listeners = result.listeners.State()
	result.retryAfter = reconciler.Soonest(result.retryAfter, result.listeners.RetryAfter)
	result.shortfalls = slices.Concat(built.Shortfalls,
		[]conditions.State{provided.State, found.shortfall}, result.listeners.Faults)
	result.hasNetworkPolicy = synced.MatchesRender("NetworkPolicy")
	var hashErr error
	result.hasTemplate, hashErr = hasTemplate(result.StatefulSet, built)
	return result, errors.Join(err, hashErr)
}

func (r *clusterController) resourceInputs(seen observedCluster, e *entry) resources.Inputs {
	return resources.Inputs{
		Cluster: seen.Cluster, Config: r.env.Config, Finder: seen.finder, KingpostImage: r.env.Image,
		StatefulSet: seen.StatefulSet, Claims: seen.Claims, HoldsNoTemplate: r.holdsNoTemplate,
		ConfigSecret: func(name string) *corev1.Secret {
			for _, last := range e.memory.configSecrets {
				if last.Name == name {
					return last
				}
			}
			return seen.secrets.Get(name)
		},
	}
}

// podsToSuit returns the running pods that a cluster's NetworkPolicy has to suit, as well as the new template.
func (r *clusterController) podsToSuit(seen observedCluster) []engine.Pod {
	if r.isPreview && seen.Cluster.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType {
		return nil // A preview shows the end of the rollout, which replaces these pods.
	}
	return seen.Pods
}

// buildInputs returns the inputs for all of a cluster's objects.
func (r *clusterController) buildInputs(seen observedCluster, policy *access.Policy, e *entry) resources.Inputs {
	pods := r.podsToSuit(seen)
	isOpen := func(policy *access.Policy) bool { return policy != nil && !policy.RequiresCredentials() }
	in := r.resourceInputs(seen, e)
	in.Policy = policy
	in.RunningPolicies = append(engine.Observed{Pods: pods}.PodPolicies(), cmp.Or(seen.TemplatePolicy, policy))
	in.HasOpenBroker = isOpen(seen.TemplatePolicy) ||
		slices.ContainsFunc(pods, func(pod engine.Pod) bool { return isOpen(pod.Policy) })
	return in
}

// build returns a cluster's objects. Their NetworkPolicy opens to other namespaces only once no broker can be without
// a login.
func (r *clusterController) build(
	seen observedCluster, plan engine.Plan, in resources.Inputs,
) (resources.Result, error) {
	built, err := plan.Build(in)
	if err != nil || in.HasOpenBroker {
		return built, err
	}

	// A pod whose config Secret is lost may ask for no login, unless its Secret is the one that was just built.
	in.HasOpenBroker = slices.ContainsFunc(r.podsToSuit(seen), func(pod engine.Pod) bool {
		return pod.Policy == nil && pod.Annotations[streamlinev1.ConfigAnnotation] != built.ConfigSecret.Name
	})
	if in.HasOpenBroker {
		return plan.Build(in)
	}
	return built, nil
}

// hasTemplate reports whether a live StatefulSet has the pod template that was built. live may be nil.
func hasTemplate(live *appsv1.StatefulSet, built resources.Result) (bool, error) {
	template := &built.StatefulSet.Spec.Template
	hash, err := apply.TemplateHash(template)
	if built.HoldsTemplate {
		hash = template.Annotations[common.TemplateAnnotation]
	}
	return err == nil && live != nil && live.Spec.Template.Annotations[common.TemplateAnnotation] == hash, err
}

// adoptClaim takes over the restored claim of a cluster that waits for nothing but an image.
func (r *clusterController) adoptClaim(ctx context.Context, seen observedCluster, e *entry) error {
	c, claim := seen.Cluster, seen.Claims.Of(0)
	isUnmanaged := claim != nil && seen.Claims.Owned[0] == nil
	if seen.refusal.Reason != streamlinev1.ReasonNoImage || !isUnmanaged || !r.objects.CheckOwnership(c, claim).IsReady() {
		return seen.finder.Err()
	}
	objects, err := resources.FirstClaim(r.resourceInputs(seen, e), e.engine.Storage(c))
	if err = errors.Join(err, seen.finder.Err()); err == nil {
		_, err = r.objects.Sync(ctx, c, objects)
	}
	return err
}
