package component

import (
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
)

// crdGracePeriod is how long a new CRD may go unserved before status reports it. A cluster with several API servers
// waits five seconds before it serves a CRD.
const crdGracePeriod = 10 * time.Second

// waitForNewCRDs returns how long to delay the first status of a new spec, because new CRDs are not served yet. They
// are usually served within milliseconds, and reporting that wait would cost two status writes and two Events.
func waitForNewCRDs(internal component.Resource, result apply.Result) time.Duration {
	alreadyReported := internal.CommonStatus().ObservedGeneration == internal.GetGeneration()
	if result.State.Reason != common.ReasonNotEstablished || alreadyReported {
		return 0
	}
	var wait time.Duration
	for _, crd := range apply.Find[*apiextensionsv1.CustomResourceDefinition](result) {
		wait = max(wait, time.Until(crd.CreationTimestamp.Add(crdGracePeriod)))
	}
	return wait
}

// setInstallation records what runs, and where. It reads the live objects, not the rendered ones. The version changes
// only when a rollout is complete.
func setInstallation(internal component.Resource, result apply.Result) {
	status := internal.ComponentStatus()
	status.Installation = platformv1.Installation{Version: status.Version}
	status.ControllerGeneration = 0
	if result.State.IsReady() {
		status.ControllerGeneration = internal.GetGeneration()
	}
	for _, deployment := range apply.Find[*appsv1.Deployment](result) {
		status.Namespace = deployment.Namespace
		if result.State.IsReady() && deployment.Status.AvailableReplicas > 0 {
			status.Version = VersionOf(deployment)
		}
	}
	for _, service := range apply.Find[*corev1.Service](result) {
		status.Services = append(status.Services, service.Name)
		for _, port := range service.Spec.Ports {
			if ptr.Deref(port.AppProtocol, "") == "http" {
				url := fmt.Sprintf("http://%s.%s.svc:%d", service.Name, service.Namespace, port.Port)
				status.Routes = append(status.Routes, url)
			}
		}
	}
}

// setExtraConditions sets one condition for each note, and removes the conditions of earlier notes.
func setExtraConditions(internal component.Resource, notes []component.ExtraCondition) {
	status := internal.CommonStatus()
	status.Conditions = slices.DeleteFunc(status.Conditions, func(c metav1.Condition) bool {
		if conditions.IsStandard(c.Type) || c.Type == common.ConditionPaused {
			return false
		}
		return !slices.ContainsFunc(notes, func(note component.ExtraCondition) bool { return note.Type == c.Type })
	})
	for _, note := range notes {
		conditions.SetBool(status, internal.GetGeneration(), note.Type, note.State.IsReady(), note.State)
	}
}

// monitoredCondition says whether the cluster serves the kinds of the component's ServiceMonitors and PrometheusRule.
func monitoredCondition(result apply.Result) component.ExtraCondition {
	state := conditions.Ready(platformv1.ReasonKindsServed, "the cluster has the Prometheus operator's kinds")
	if len(result.MissingKinds) > 0 {
		state = conditions.Reconciling(common.ReasonKindMissing,
			"monitoring waits for the cluster to serve %s", strings.Join(result.MissingKinds, " and "))
	}
	return component.ExtraCondition{Type: platformv1.ConditionMonitored, State: state}
}

// componentState returns the state of the component's worst object or, if all are ready, says how its controller runs.
func componentState(result apply.Result) conditions.State {
	deployments := apply.Find[*appsv1.Deployment](result)
	if !result.State.IsReady() || len(deployments) == 0 {
		return result.State
	}
	controller := deployments[len(deployments)-1]
	if ptr.Deref(controller.Spec.Replicas, 1) == 0 {
		return conditions.Ready(common.ReasonScaledToZero, "its controller is scaled to zero")
	}
	return conditions.Ready(common.ReasonRolledOut, "its controller is running")
}

// setPhase records the phase and the release's image in status, and the component's readiness in its metric.
func (i *installer) setPhase(internal component.Resource, state conditions.State) {
	status := internal.ComponentStatus()
	status.ObservedImage = i.release.Image
	status.Phase = phaseOf(internal, state)
	i.metrics.setReady(state.IsReady())
}

func phaseOf(internal component.Resource, state conditions.State) platformv1.Phase {
	switch {
	case state.IsStalled():
		return platformv1.PhaseFailed
	case internal.GetDeletionTimestamp() != nil || internal.Settings().ManagementState == platformv1.Removed:
		return platformv1.PhaseTerminating
	case state.IsReady():
		return platformv1.PhaseReady
	case internal.ComponentStatus().Version == "", internal.ComponentStatus().Phase == platformv1.PhaseInstalling:
		// The version is known before the shared service is ready.
		return platformv1.PhaseInstalling
	default:
		return platformv1.PhaseUpdating
	}
}
