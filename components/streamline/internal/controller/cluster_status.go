package controller

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/losses"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/workload"
)

// reportObjects records what the applied objects show: who may connect, which settings do nothing, and which spec and
// which release the pod template is from.
func reportObjects(a appliedCluster) {
	c, status := a.Cluster, &a.Cluster.Status.Status
	if a.built.StatefulSet == nil {
		return
	}
	a.built.Ports.SetExposed(status, c.Generation, resources.HasNetworkPolicy(c), a.hasNetworkPolicy)
	a.listeners.RecordIn(c)
	if idle := idleSettings(a.built); idle.IsReady() {
		meta.RemoveStatusCondition(&status.Conditions, streamlinev1.ConditionSettingsInEffect)
	} else {
		conditions.SetBool(status, c.Generation, streamlinev1.ConditionSettingsInEffect, false, idle)
	}
	if !a.hasTemplate {
		return
	}
	c.Status.AppliedGeneration, c.Status.SidecarImage = c.Generation, a.built.SidecarImage
	why := conditions.Ready(streamlinev1.ReasonUpToDate, "the brokers have this release's pod template")
	held := heldStatefulSets(a.built)
	if len(held) > 0 && a.step.Waits() {
		why = conditions.Ready(common.ReasonWaitingForTurn, "the pods keep their template until it is their turn to restart")
	} else if len(held) > 0 {
		why = conditions.Ready(streamlinev1.ReasonNewRelease,
			"this release of Kingpost, or a LimitRange, changes the cluster's pods, and neither restarts a pod; "+
				"the change comes with the next edit of the spec, which then restarts them, "+
				"or with: kubectl rollout restart %s -n %s", strings.Join(held, " "), c.Namespace)
	}
	conditions.SetBool(status, c.Generation, streamlinev1.ConditionRestartPending, len(held) > 0, why)
}

func idleSettings(built resources.Result) conditions.State {
	if len(built.IdleSettings) == 0 {
		return conditions.State{}
	}
	return conditions.Reconciling(common.ReasonSettingsIdle, "%s", conditions.JoinItems(built.IdleSettings))
}

// reportCluster fills in the rest of a cluster's status. It returns the state for the standard conditions, and what the
// cluster's topics and users are told.
func reportCluster(a appliedCluster, outcome engine.Outcome) (conditions.State, clusterInfo) {
	c := a.Cluster
	resetBrokerFields(a.Observed)
	health := outcome.Report()

	usable := usability(a.Observed, health)
	serving := usable.Worst(health.Writable)
	shortfall := joinShortfalls(a.shortfalls)
	// The condition Degraded tells of a shortfall at once. Ready does so only when there is no more urgent cause.
	state := fullVolume(a.Observed).Worst(health.Rollout)
	if state.IsReady() || state.Reason == streamlinev1.ReasonJoining && !usable.IsReady() {
		state = serving
		if serving.IsReady() {
			state = serving.Worst(shortfall)
		}
	}
	state = reportLossesOfCluster(c, state)
	if state.IsStalled() && admitsMoreThanSpec(a.Observed) {
		state.Message += ". Meanwhile the running broker lets in clients that the spec would refuse"
	}
	conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionDegraded, shortfall.IsStalled(), shortfall)
	workload.SetConditions(&c.Status.Status, c.Generation, serving, state)

	reportTenants(c, a.members)
	info := policyInfo(a)
	info.available, info.writable = availabilityForOthers(c, usable), health.TopicsWritable
	if common.IsPaused(c) {
		info.blocked = conditions.HeldByPause()
	} else if state.Reason == streamlinev1.ReasonWaitingForDeletion {
		info.blocked = state
	}
	return state, info
}

// policyInfo returns the part of a clusterInfo that needs no answer from a broker.
func policyInfo(a appliedCluster) clusterInfo {
	return clusterInfo{
		wanted: a.Credentials.Policy, applied: a.TemplatePolicy, running: a.PodPolicies(),
		authenticates: a.Authenticates(), users: a.Credentials.Users, blocked: a.Validity,
		refusedUsers: a.members.refusedUsers, tenants: a.members.tenants,
	}
}

// resetBrokerFields sets the status fields that Kubernetes shows, and clears the ones that the engine fills in.
func resetBrokerFields(o engine.Observed) {
	status := &o.Cluster.Status
	status.Replicas, status.ReadyReplicas = int32(len(o.Pods)), 0
	status.LeaderID, status.BrokerEndpoints, status.Certificate = nil, nil, nil
	status.BootstrapServers = ""
	if o.TemplatePolicy != nil {
		status.BootstrapServers = fmt.Sprintf("%s:%d", names.Host(o.Cluster), o.TemplatePolicy.Port)
	}
}

// usability is ready if the controller can talk to a broker.
func usability(o engine.Observed, health engine.Health) conditions.State {
	if health.Contact.IsUsable() {
		return conditions.Ready(common.ReasonRunning, "%s", health.RunningMessage)
	}
	if health.Contact != nil {
		return health.Contact.State
	}
	for _, pod := range o.Pods {
		if pod.Policy == nil {
			return conditions.Reconciling(streamlinev1.ReasonUnknownPod,
				"the Secret with which the pod %s started is missing or was edited", pod.Name)
		}
	}
	return workload.Availability(0)
}

// availabilityForOthers leaves out a cause that may change often, since each change would be a write to every topic.
func availabilityForOthers(c *cluster, usable conditions.State) conditions.State {
	switch {
	case usable.IsStalled():
		return usable.About("the cluster " + c.Name)
	case !usable.IsReady():
		return conditions.Reconciling(streamlinev1.ReasonClusterUnavailable,
			"the cluster %s is not available; its status says why", c.Name)
	}
	return conditions.State{}
}

// admitsMoreThanSpec reports whether a running broker lacks the login or the client certificate that the spec asks for.
func admitsMoreThanSpec(o engine.Observed) bool {
	spec := o.Cluster.Spec
	return slices.ContainsFunc(o.PodPolicies(), func(running *access.Policy) bool {
		return running != nil &&
			(spec.Authentication.Enabled && !running.Authentication || spec.TLS.MTLSEnabled && !running.IsMutual())
	})
}

// reportLossesOfCluster reports the losses that nobody has acknowledged, and adds them to a state.
func reportLossesOfCluster(c *cluster, state conditions.State) conditions.State {
	unacknowledged := c.Status.Losses
	lost := losses.Report(c, &c.Status.Status, &unacknowledged)
	// While a broker waits with an empty volume, an acknowledged loss stays in the list, or it would be recorded again.
	if len(c.Status.EmptyBrokers) == 0 {
		c.Status.Losses = unacknowledged
	}
	if lost.IsStalled() && state.Reason == streamlinev1.ReasonEmptyVolume {
		lost.Message = state.Message + ". Also, " + lost.Message
	}
	return state.Worst(lost)
}

// fullVolumeSigns are what a broker says as it exits on a full volume. The last is Java's error for a write to a file
// that it has mapped.
var fullVolumeSigns = []string{"No space left on device", "Disk quota exceeded", "unsafe memory access"}

// fullVolume is ready unless a broker or a controller has stopped for lack of space.
func fullVolume(o engine.Observed) conditions.State {
	for _, pod := range o.Pods {
		if hasFullVolume(pod) {
			return conditions.Stalled(streamlinev1.ReasonVolumeFull,
				"the disk of the broker %s is full; raise spec.storage.size, or make room on the claim %s",
				pod.Name, names.Claim(o.Cluster, pod.ID))
		}
	}
	return fullControllerVolume(o)
}

func hasFullVolume(pod engine.Pod) bool {
	saysSo := func(sign string) bool { return strings.Contains(pod.LastExitMessage(), sign) }
	return !pod.BrokerStatus().Ready && slices.ContainsFunc(fullVolumeSigns, saysSo)
}

// joinShortfalls returns the worst of some states, with the messages of all that are not ready.
func joinShortfalls(states []conditions.State) conditions.State {
	worst := conditions.Ready(streamlinev1.ReasonAsSpecified, "the broker can do all that the spec asks")
	var messages []string
	for _, state := range states {
		if !state.IsReady() {
			worst = worst.Worst(state)
			messages = append(messages, state.Message)
		}
	}
	if len(messages) > 0 {
		worst.Message = strings.Join(messages, ". Also, ")
	}
	return worst
}

func setClusterPhase(c *cluster, state conditions.State) { c.Status.Phase = clusterPhase(c, state) }

// clusterPhase is Running for a cluster that serves, even if it gives less than its spec asks for.
func clusterPhase(c *cluster, state conditions.State) streamlinev1.Phase {
	if c.DeletionTimestamp != nil {
		return streamlinev1.PhaseTerminating
	}
	switch state.Reason {
	case streamlinev1.ReasonDraining, streamlinev1.ReasonSpreading:
		return streamlinev1.PhaseScaling
	case streamlinev1.ReasonUpgrading, streamlinev1.ReasonWaitingForDeletion,
		streamlinev1.ReasonWaitingForReplicas, streamlinev1.ReasonWaitingForQuorum:
		return streamlinev1.PhaseUpgrading
	}
	switch {
	case c.Status.ReadyReplicas > 0:
		return streamlinev1.PhaseRunning
	case state.IsStalled():
		return streamlinev1.PhaseFailed
	case c.Status.Phase == streamlinev1.PhaseUpgrading: // The only broker is down for its restart.
		return streamlinev1.PhaseUpgrading
	}
	return streamlinev1.PhasePending
}
