package controller

import (
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/pkg/conditions"
)

// unappliedReasons are the reasons under which release 0.1 may not have given the StatefulSet the spec.
var unappliedReasons = []string{
	common.ReasonInvalidSpec, streamlinev1.ReasonInvalidSecret, common.ReasonRefused, common.ReasonImmutable,
	common.ReasonNotOurs, common.ReasonApplying, common.ReasonRetrying, common.ReasonInternalError,
	common.ReasonPaused, common.ReasonContested,
}

// storedAfterStatefulSet matches the messages that release 0.1 stored when it stalled after it had given the
// StatefulSet the spec. They are a stored form: no message of a later release is ever matched against this pattern.
var storedAfterStatefulSet = regexp.MustCompile(
	`^(PodDisruptionBudget|ServiceMonitor|HorizontalPodAutoscaler) |supports no metadata version after`)

// migrateStatus works out status.appliedGeneration, which release 0.1 did not write. It has to run before this release
// replaces the conditions.
func migrateStatus(c *cluster) {
	if !enginechoice.IsFromFirstRelease(c) || c.Status.AppliedGeneration != 0 {
		return
	}
	stored := conditions.Read(&c.Status.Status, c.Status.ObservedGeneration)
	degraded := meta.FindStatusCondition(c.Status.Conditions, streamlinev1.ConditionDegraded)
	wasApplied := !slices.Contains(unappliedReasons, stored.Reason) ||
		storedAfterStatefulSet.MatchString(stored.Message) ||
		degraded != nil && degraded.Reason == stored.Reason
	c.Status.AppliedGeneration = -1
	if wasApplied {
		c.Status.AppliedGeneration = c.Status.ObservedGeneration
	}
}
