// Package health says whether an object is ready, and if not, why. It makes no request: callers bring the objects.
package health

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// TemplateAnnotation holds a hash of the pod template that a pod was made from.
const TemplateAnnotation = "kingpost.io/template"

// Evidence is where to look for a workload's root cause. Any part may be missing.
type Evidence struct {
	// Pods that were made from another template are not held against the current one.
	Pods   []corev1.Pod
	Claims []corev1.PersistentVolumeClaim
	// Warnings returns those about a workload, a pod or a claim.
	Warnings func(metav1.Object) Warnings
	// Since is when the trouble began. A warning that has not been repeated since then is about an earlier one.
	Since time.Time
}

// Of judges obj.
// An object of a kind that has no status is ready by existing.
func Of(obj metav1.Object, evidence Evidence) conditions.State {
	if obj.GetDeletionTimestamp() != nil {
		return conditions.Reconciling(common.ReasonTerminating, "is being deleted, and is held by the finalizers %v", obj.GetFinalizers())
	}
	switch obj := obj.(type) {
	case *appsv1.Deployment:
		return deployment(obj, evidence)
	case *appsv1.StatefulSet:
		return statefulSet(obj, evidence)
	case *apiextensionsv1.CustomResourceDefinition:
		return definition(obj)
	}
	return conditions.State{}
}

func unobserved() conditions.State {
	return conditions.Reconciling(common.ReasonRollingOut, "waiting for the rollout to start")
}

func deployment(d *appsv1.Deployment, evidence Evidence) conditions.State {
	if d.Status.ObservedGeneration < d.Generation {
		return unobserved()
	}
	state := rollout(ptr.Deref(d.Spec.Replicas, 1), d.Status.Replicas, d.Status.UpdatedReplicas, d.Status.AvailableReplicas)
	if state.IsReady() {
		return state
	}
	// Kubernetes leaves the conditions of an earlier template standing until the new one has made progress.
	overdue, edited := false, templateWritten(d)
	for _, c := range d.Status.Conditions {
		switch {
		case c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue:
			if state = refusal(c.Message); !c.LastUpdateTime.IsZero() && c.LastUpdateTime.Time.Before(edited) {
				state.Level = conditions.LevelReconciling
			}
		case c.Type == appsv1.DeploymentProgressing && c.Reason == "ProgressDeadlineExceeded":
			overdue = c.LastUpdateTime.IsZero() || c.LastUpdateTime.After(edited)
		}
	}
	// Only with Recreate does a new pod wait for an old one to go.
	if d.Spec.Strategy.Type != appsv1.RecreateDeploymentStrategyType {
		isStopping := func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil }
		evidence.Pods = slices.DeleteFunc(slices.Clone(evidence.Pods), isStopping)
	}
	state = blame(d.Spec.Template, evidence, state)
	if overdue {
		state.Level = conditions.LevelStalled
	}
	return state
}

// templateWritten returns when a workload was last changed by somebody who manages a part of its pod template.
func templateWritten(obj metav1.Object) (last time.Time) {
	for _, entry := range obj.GetManagedFields() {
		inTemplate := entry.FieldsV1 != nil && strings.Contains(entry.FieldsV1.String(), `"f:template"`)
		if inTemplate && entry.Time != nil && entry.Time.After(last) {
			last = entry.Time.Time
		}
	}
	return last
}

func statefulSet(s *appsv1.StatefulSet, evidence Evidence) conditions.State {
	if s.Status.ObservedGeneration < s.Generation {
		return unobserved()
	}
	state := rollout(ptr.Deref(s.Spec.Replicas, 1), s.Status.Replicas, s.Status.UpdatedReplicas, s.Status.ReadyReplicas)
	if state.IsReady() {
		return state
	}
	// Unlike a Deployment, it has no condition for a pod that quota or admission refuses.
	message := evidence.after(templateWritten(s).Add(clockSkew)).warning(s, "FailedCreate") // No node's clock is involved.
	if message != "" && s.Status.Replicas < ptr.Deref(s.Spec.Replicas, 1) {
		state = refusal(message)
	} else {
		state.Message += oldPodFault(s.Spec.Template, evidence)
	}
	return blame(s.Spec.Template, evidence, state)
}

// refusal words the API server's refusal of a pod or its claim. Quota may come free, as during a rollout, and an
// unreachable webhook may return, but a policy does not change its mind.
func refusal(message string) conditions.State {
	state := conditions.Reconciling(common.ReasonPodRefused, "%s", steady(message))
	if verdicts.MatchString(message) {
		state.Level = conditions.LevelStalled
	}
	return state
}

var verdicts = regexp.MustCompile(`violates PodSecurity|security context constraint|denied (the )?request|no PriorityClass|must specify|is invalid|usage per (Container|Pod) is`)

// rollout is ready only when every pod is new. Old pods count as ready too, and would pass a simpler test.
func rollout(want, exist, updated, ready int32) conditions.State {
	switch {
	case updated < want:
		return conditions.Reconciling(common.ReasonRollingOut, "%d of %d pods have the current spec", updated, want)
	case exist > want:
		return conditions.Reconciling(common.ReasonRollingOut, "waiting for new pods to replace old ones")
	case ready < want:
		return conditions.Reconciling(common.ReasonRollingOut, "%d of %d pods are ready", ready, want)
	case want == 0:
		return conditions.Ready(common.ReasonScaledToZero, "scaled to zero")
	}
	return conditions.Ready(common.ReasonRolledOut, "%d of %d pods are ready", ready, want)
}

// blame returns the worst among the lost nodes of any pods and the faults of the pods made from template, or fallback
// if there is none.
func blame(template corev1.PodTemplateSpec, evidence Evidence, fallback conditions.State) conditions.State {
	var nodes, faults conditions.State
	for _, pod := range byName(evidence.Pods) {
		if state := lostNode(&pod); !state.IsReady() {
			nodes = nodes.Or(state)
		} else if pod.DeletionTimestamp == nil && isMadeFrom(template, &pod) {
			faults = faults.Or(fault(&pod, evidence))
		}
	}
	if worst := nodes.Or(faults); !worst.IsReady() {
		return worst
	}
	return fallback
}

// oldPodFault words the fault of a pod from an earlier template, which a StatefulSet may be waiting for. It does not
// decide the level, because the current template may be the cure.
func oldPodFault(template corev1.PodTemplateSpec, evidence Evidence) string {
	for _, pod := range byName(evidence.Pods) {
		if state := fault(&pod, evidence); !state.IsReady() && pod.DeletionTimestamp == nil && !isMadeFrom(template, &pod) {
			return "; the pod " + pod.Name + " still has an earlier spec: " + state.Message
		}
	}
	return ""
}

// byName sorts pods. A cache lists them in any order, and a message must not change from pass to pass.
func byName(pods []corev1.Pod) []corev1.Pod {
	return slices.SortedFunc(slices.Values(pods), func(a, b corev1.Pod) int { return cmp.Compare(a.Name, b.Name) })
}

func isMadeFrom(template corev1.PodTemplateSpec, pod *corev1.Pod) bool {
	return pod.Annotations[TemplateAnnotation] == template.Annotations[TemplateAnnotation]
}

func definition(crd *apiextensionsv1.CustomResourceDefinition) conditions.State {
	state := conditions.Reconciling(common.ReasonNotEstablished, "waiting for the API server to serve it")
	for _, c := range crd.Status.Conditions {
		switch {
		case c.Type == apiextensionsv1.NamesAccepted && c.Status == apiextensionsv1.ConditionFalse:
			return conditions.Stalled(common.ReasonNamesRefused, "%s", c.Message)
		case c.Type == apiextensionsv1.Established && c.Status == apiextensionsv1.ConditionTrue:
			state = conditions.State{}
		}
	}
	return state
}
