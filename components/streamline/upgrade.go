package streamline

import (
	"regexp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

// unappliedReasons are those of a verdict under which the StatefulSet may not have been given the spec.
var unappliedReasons = []string{
	"InvalidSpec", "InvalidSecret", "Refused", "Immutable", "NotOurs", "Applying", "Retrying", "InternalError",
	conditions.Paused, common.ReasonContested,
}

// verdictAfterSet matches the messages with which release 0.1 stalled although the StatefulSet had been given the spec.
var verdictAfterSet = regexp.MustCompile(`^(PodDisruptionBudget|ServiceMonitor|HorizontalPodAutoscaler) |supports no metadata version after`)

// isFromFirstRelease reports whether a cluster's status was written by release 0.1, which recorded no engine.
func isFromFirstRelease(c *cluster) bool { return c.Status.Engine == "" && engine.Recorded(c) != "" }

// completeStatus works out the fields that release 0.1 did not write, before this release's verdict replaces its own.
func completeStatus(c *cluster) {
	if !isFromFirstRelease(c) || c.Status.AppliedGeneration != 0 {
		return
	}
	verdict := conditions.Read(&c.Status.Status, c.Status.ObservedGeneration)
	shortfall := meta.FindStatusCondition(c.Status.Conditions, degraded)
	c.Status.AppliedGeneration = -1
	afterSet := verdictAfterSet.MatchString(verdict.Message)
	if !slices.Contains(unappliedReasons, verdict.Reason) || afterSet || shortfall != nil && shortfall.Reason == verdict.Reason {
		c.Status.AppliedGeneration = c.Status.ObservedGeneration
	}
}

// reportTemplate records which spec and which release the StatefulSet's pod template is from, once it has the plan's.
func (p *pass) reportTemplate(plan resources.Plan) error {
	drawn := apply.Find[*appsv1.StatefulSet](apply.Result{Live: plan.Objects})[0]
	hash, err := apply.TemplateHash(&drawn.Spec.Template)
	if plan.Held {
		hash = drawn.Spec.Template.Annotations[health.TemplateAnnotation]
	}
	if err != nil || p.set == nil || p.set.Spec.Template.Annotations[health.TemplateAnnotation] != hash {
		return err
	}
	p.Status.AppliedGeneration, p.Status.SidecarImage = p.Generation, plan.SidecarImage
	why := conditions.Ready(streamlinev1.ReasonUpToDate, "the brokers' pod template is this release's")
	if plan.Held {
		why = conditions.Ready(streamlinev1.ReasonNewRelease, "this release of Kingpost, or a LimitRange, changes the brokers' pods, and neither restarts a broker; "+
			"the change comes with the next edit of the spec, which then restarts them, or with: kubectl rollout restart statefulset/%s -n %s", p.Name, p.Namespace)
	}
	conditions.Flag(&p.Status.Status, p.Generation, streamlinev1.ConditionRestartPending, plan.Held, why)
	return nil
}
