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

// establishTime is how long a new CRD may go unserved before that is news. Replicated API servers wait five seconds.
const establishTime = 10 * time.Second

// establishing returns how long the first verdict on a spec should wait for new CRDs. They are usually served within
// milliseconds, and telling of that would cost two status writes and two Events.
func establishing(r component.Resource, seen apply.Result) (wait time.Duration) {
	if seen.State.Reason != "NotEstablished" || r.CommonStatus().ObservedGeneration == r.GetGeneration() {
		return 0
	}
	for _, crd := range apply.Find[*apiextensionsv1.CustomResourceDefinition](seen) {
		wait = max(wait, time.Until(crd.CreationTimestamp.Add(establishTime)))
	}
	return wait
}

// report fills in the status from the objects that were seen, not from those that were rendered.
func report(r component.Resource, seen apply.Result, notes []component.Note) {
	status := r.ComponentStatus()
	status.Installation = platformv1.Installation{Version: status.Version}
	for _, deployment := range apply.Find[*appsv1.Deployment](seen) {
		status.Namespace = deployment.Namespace
		if seen.State.IsReady() && deployment.Status.AvailableReplicas > 0 {
			status.Version = deployment.Annotations[versionAnnotation]
		}
	}
	for _, service := range apply.Find[*corev1.Service](seen) {
		status.Services = append(status.Services, service.Name)
		for _, port := range service.Spec.Ports {
			if ptr.Deref(port.AppProtocol, "") == "http" {
				status.Routes = append(status.Routes, fmt.Sprintf("http://%s.%s.svc:%d", service.Name, service.Namespace, port.Port))
			}
		}
	}
	status.Conditions = slices.DeleteFunc(status.Conditions, func(c metav1.Condition) bool {
		return !conditions.IsStandard(c.Type) && c.Type != conditions.Paused && !slices.ContainsFunc(notes, func(n component.Note) bool { return n.Type == c.Type })
	})
	for _, note := range notes {
		conditions.Flag(&status.Status, r.GetGeneration(), note.Type, note.State.IsReady(), note.State)
	}
}

// monitored says whether the Prometheus operator can take a component's monitors.
func monitored(seen apply.Result) component.Note {
	state := conditions.Ready(platformv1.ReasonKindsServed, "the cluster has the Prometheus operator's kinds")
	if len(seen.Lacking) > 0 {
		state = conditions.Reconciling(common.ReasonKindMissing, "monitoring waits for the cluster to serve %s", strings.Join(seen.Lacking, " and "))
	}
	return component.Note{Type: "Monitored", State: state}
}

// verdict words the state of a component's objects as the state of the component.
func verdict(seen apply.Result) conditions.State {
	state := seen.State
	for _, deployment := range apply.Find[*appsv1.Deployment](seen) {
		switch {
		case !seen.State.IsReady():
		case ptr.Deref(deployment.Spec.Replicas, 1) == 0:
			state = conditions.Ready(common.ReasonScaledToZero, "its controller is scaled to zero")
		default:
			state = conditions.Ready(common.ReasonRolledOut, "its controller is running")
		}
	}
	return state
}

func (i *installer) setPhase(r component.Resource, state conditions.State) {
	status := r.ComponentStatus()
	status.ObservedImage = i.renderer.release.Image
	i.meter.setReady(state.IsReady())
	switch {
	case state.IsStalled():
		status.Phase = platformv1.PhaseFailed
	case r.GetDeletionTimestamp() != nil || r.Settings().ManagementState == platformv1.Removed:
		status.Phase = platformv1.PhaseTerminating
	case state.IsReady():
		status.Phase = platformv1.PhaseReady
	case status.Version == "":
		status.Phase = platformv1.PhaseInstalling
	default:
		status.Phase = platformv1.PhaseUpdating
	}
}
