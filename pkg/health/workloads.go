package health

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

func rolloutNotStarted() conditions.State {
	return conditions.Reconciling(common.ReasonRollingOut, "waiting for the rollout to start")
}

func deploymentState(d *appsv1.Deployment, evidence Evidence) conditions.State {
	if d.Status.ObservedGeneration < d.Generation {
		return rolloutNotStarted()
	}
	desired := ptr.Deref(d.Spec.Replicas, 1)
	state := rolloutState(desired, d.Status.Replicas, d.Status.UpdatedReplicas, d.Status.AvailableReplicas)
	if state.IsReady() {
		return state
	}
	// Kubernetes keeps the conditions of an earlier template until the new template has made progress.
	editedAt := templateEditTime(d)
	overdue := false
	for _, c := range d.Status.Conditions {
		switch {
		case c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue:
			state = podRefused(c.Message)
			if !c.LastUpdateTime.IsZero() && c.LastUpdateTime.Time.Before(editedAt) {
				state.Level = conditions.LevelReconciling
			}
		case c.Type == appsv1.DeploymentProgressing && c.Reason == deploymentDeadlineExceeded:
			overdue = c.LastUpdateTime.IsZero() || c.LastUpdateTime.After(editedAt)
		}
	}
	// A terminating pod matters only with the strategy Recreate, where a new pod waits for the old one to go.
	if d.Spec.Strategy.Type != appsv1.RecreateDeploymentStrategyType {
		isTerminating := func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil }
		evidence.Pods = slices.DeleteFunc(slices.Clone(evidence.Pods), isTerminating)
	}
	state = worstPodFault(d.Spec.Template, evidence, state)
	if overdue {
		state.Level = conditions.LevelStalled
	}
	return state
}

func statefulSetState(s *appsv1.StatefulSet, evidence Evidence) conditions.State {
	if s.Status.ObservedGeneration < s.Generation {
		return rolloutNotStarted()
	}
	desired := ptr.Deref(s.Spec.Replicas, 1)
	state := rolloutState(desired, s.Status.Replicas, s.Status.UpdatedReplicas, s.Status.ReadyReplicas)
	if state.IsReady() {
		return state
	}
	// Unlike a Deployment, a StatefulSet reports a pod that quota or admission refuses only in an Event. No node's clock
	// is involved in that Event, so adding clockSkew cancels the usual allowance for it.
	sinceEdit := evidence.since(templateEditTime(s).Add(clockSkew))
	if refusal := sinceEdit.warningMessage(s, statefulSetFailedCreate); refusal != "" && s.Status.Replicas < desired {
		state = podRefused(refusal)
	} else {
		state.Message += describeOldPodFault(s.Spec.Template, evidence)
	}
	return worstPodFault(s.Spec.Template, evidence, state)
}

// rolloutState is ready only when every pod is new. Old pods count as ready too, so they would pass a simpler test.
func rolloutState(desired, existing, updated, ready int32) conditions.State {
	switch {
	case updated < desired:
		return conditions.Reconciling(common.ReasonRollingOut, "%d of %d pods have the current spec", updated, desired)
	case existing > desired:
		return conditions.Reconciling(common.ReasonRollingOut, "waiting for new pods to replace old ones")
	case ready < desired:
		return conditions.Reconciling(common.ReasonRollingOut, "%d of %d pods are ready", ready, desired)
	case desired == 0:
		return conditions.Ready(common.ReasonScaledToZero, "scaled to zero")
	}
	return conditions.Ready(common.ReasonRolledOut, "%d of %d pods are ready", ready, desired)
}

// templateEditTime returns when a workload was last changed by a manager that owns a part of its pod template.
func templateEditTime(workload metav1.Object) time.Time {
	var last time.Time
	for _, entry := range workload.GetManagedFields() {
		inTemplate := entry.FieldsV1 != nil && strings.Contains(entry.FieldsV1.String(), `"f:template"`)
		if inTemplate && entry.Time != nil && entry.Time.After(last) {
			last = entry.Time.Time
		}
	}
	return last
}

// permanentRefusal matches the refusals of a pod that a retry cannot overcome.
var permanentRefusal = regexp.MustCompile(`violates PodSecurity|security context constraint|denied (the )?request|` +
	`no PriorityClass|must specify|is invalid|usage per (Container|Pod) is`)

// podRefused returns the state for the API server's refusal of a pod or its claim. Quota may come free, as during a
// rollout, and an unreachable webhook may return. A policy's refusal stalls the workload.
func podRefused(message string) conditions.State {
	state := conditions.Reconciling(common.ReasonPodRefused, "%s", stripVolatile(message))
	if permanentRefusal.MatchString(message) {
		state.Level = conditions.LevelStalled
	}
	return state
}

// worstPodFault returns the worst problem among a workload's pods, or fallback if they have none. A lost node counts
// for any pod. Other faults count only for pods that were made from template.
func worstPodFault(template corev1.PodTemplateSpec, evidence Evidence, fallback conditions.State) conditions.State {
	var nodeFault, otherFault conditions.State
	for _, pod := range sortedByName(evidence.Pods) {
		if state := lostNode(&pod); !state.IsReady() {
			nodeFault = nodeFault.Worst(state)
		} else if pod.DeletionTimestamp == nil && isMadeFrom(template, &pod) {
			otherFault = otherFault.Worst(podFault(&pod, evidence))
		}
	}
	if worst := nodeFault.Worst(otherFault); !worst.IsReady() {
		return worst
	}
	return fallback
}

// describeOldPodFault returns a clause about a faulty pod from an earlier template, which a StatefulSet may be waiting
// for. That fault does not decide the level, because the current template may fix it.
func describeOldPodFault(template corev1.PodTemplateSpec, evidence Evidence) string {
	for _, pod := range sortedByName(evidence.Pods) {
		if pod.DeletionTimestamp != nil || isMadeFrom(template, &pod) {
			continue
		}
		if state := podFault(&pod, evidence); !state.IsReady() {
			return "; the pod " + pod.Name + " still has an earlier spec: " + state.Message
		}
	}
	return ""
}

// sortedByName returns a sorted copy. A cache lists pods in any order, and a message must not change from pass to pass.
func sortedByName(pods []corev1.Pod) []corev1.Pod {
	return slices.SortedFunc(slices.Values(pods), func(a, b corev1.Pod) int { return cmp.Compare(a.Name, b.Name) })
}

func isMadeFrom(template corev1.PodTemplateSpec, pod *corev1.Pod) bool {
	return pod.Annotations[common.TemplateAnnotation] == template.Annotations[common.TemplateAnnotation]
}
