package router

import (
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

// The functions in this file write a router's status.ruleSources, from which its pool and routes get their own status.

// reportAppliedSources records the generations from which a plan was built, and whether the pods have them.
func reportAppliedSources(
	r *routerv1.SemanticRouter, sources routerconfig.Sources, plan resources.Plan, applied apply.Result,
) {
	observeSources(r, sources)
	live := apply.Find[*appsv1.Deployment](applied)
	if len(live) == 0 {
		return
	}
	if hasPlannedPods(live[0], plan) {
		for i := range r.Status.RuleSources {
			status := &r.Status.RuleSources[i]
			status.AppliedGeneration = status.ObservedGeneration
			status.IdleSettings = shortened(conditions.JoinItems(plan.IdleBySource[status.RuleSource]))
		}
	}
	recordRollout(r, live[0])
}

// reportRefusedSources records which pool or routes, if any, are the cause of specErr. The last valid spec may still
// be rolling out meanwhile.
func reportRefusedSources(r *routerv1.SemanticRouter, inputs resources.Inputs, specErr error) {
	observeSources(r, inputs.Sources)
	refused, _ := errors.AsType[routerconfig.SourceErrors](specErr)
	for i := range r.Status.RuleSources {
		status := &r.Status.RuleSources[i]
		if err := refused[status.RuleSource]; err != nil {
			status.Problem = shortened(err.Error())
		}
	}
	if inputs.Deployment != nil {
		recordRollout(r, inputs.Deployment)
	}
}

// observeSources makes an entry for each pool and route that the spec names. What was applied of a resource is
// forgotten once another takes its name, since that one counts its generations anew.
func observeSources(r *routerv1.SemanticRouter, sources routerconfig.Sources) {
	var all []routerv1.RuleSourceStatus
	for _, source := range r.Spec.RuleSources() {
		status := routerv1.RuleSourceStatus{RuleSource: source}
		if metadata := metadataOf(sources, source); metadata != nil {
			status = statusIn(r, source, metadata)
			status.ObservedGeneration = metadata.Generation
			status.Problem = ""
		}
		all = append(all, status)
	}
	r.Status.RuleSources = all
}

// metadataOf returns the metadata of a pool or a route, or nil if it does not exist.
func metadataOf(sources routerconfig.Sources, source routerv1.RuleSource) *metav1.ObjectMeta {
	if source.Kind == routerv1.KindIntelligentPool && sources.Pool != nil {
		return &sources.Pool.ObjectMeta
	}
	if route := sources.Routes[source.Name]; source.Kind == routerv1.KindIntelligentRoute && route != nil {
		return &route.ObjectMeta
	}
	return nil
}

// statusIn returns what a router's status says of a pool or a route. That is no generation, if it has not seen it.
func statusIn(r *routerv1.SemanticRouter, source routerv1.RuleSource, obj metav1.Object) routerv1.RuleSourceStatus {
	for _, status := range r.Status.RuleSources {
		if status.RuleSource == source && status.UID == obj.GetUID() {
			return status
		}
	}
	return routerv1.RuleSourceStatus{RuleSource: source, UID: obj.GetUID()}
}

// hasPlannedPods reports whether a Deployment has the plan's pod template. It may not, if it is paused, if it
// waits for its turn, or if the change was refused.
func hasPlannedPods(live *appsv1.Deployment, plan resources.Plan) bool {
	const hash = routerv1.PodTemplateHashAnnotation
	return plan.Deployment.Annotations[hash] == live.Annotations[hash]
}

// recordRollout notes that the applied generations serve, once the Deployment has replaced all of its pods.
func recordRollout(r *routerv1.SemanticRouter, live *appsv1.Deployment) {
	if !health.Of(live, health.Evidence{}).IsReady() {
		return
	}
	for i := range r.Status.RuleSources {
		r.Status.RuleSources[i].ServingGeneration = r.Status.RuleSources[i].AppliedGeneration
	}
}

// shortened cuts a message, so that the entries for 64 routes leave room in a router's status.
func shortened(message string) string {
	const maxCharacters = 1024
	count := 0
	for offset := range message {
		if count++; count > maxCharacters {
			return message[:offset] + "..."
		}
	}
	return message
}
