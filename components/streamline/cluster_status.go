package streamline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/losses"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	reasonUpgrading  = streamlinev1.ReasonUpgrading
	reasonOnDelete   = "WaitingForDeletion"
	reasonJoining    = "Joining"
	reasonVolumeFull = "VolumeFull"
	degraded         = "Degraded"
	available        = "Available"
)

// report fills in the status and the view, and returns the verdict. contact is nil if no pod is ready.
func (p *pass) report(contact *worker.Contact) conditions.State {
	usable := workload.Availability(0)
	switch {
	case contact != nil && contact.State.IsReady():
		usable = conditions.Ready(common.ReasonRunning, "the broker answers on port %d", p.brokers()[0].Policy.Port)
		if engine.IsKafka(p.cluster) {
			usable.Message = "the brokers answer, and their quorum has a leader"
		}
	case contact != nil:
		usable = contact.State
	case slices.Contains(p.view.running, nil):
		usable = conditions.Reconciling(streamlinev1.ReasonUnknownPod, "the Secret with which the pod %s started is missing or was edited", p.pods[slices.Index(p.view.running, nil)].Name)
	}
	p.describe(contact)
	p.noteStreamlineVolume(contact, time.Now())

	// Degraded tells of a shortfall at once; Ready tells of it when there is no more urgent cause to give.
	state, shortfall := p.fullVolume().Or(p.rollout()), joined(p.shortfalls)
	serving := usable.Or(p.view.writable)
	if usable.IsReady() && p.sight != nil {
		serving = usable.Or(p.sight.Writable())
	}
	if state.IsReady() || state.Reason == reasonJoining && !usable.IsReady() {
		if state = serving; serving.IsReady() {
			state = serving.Or(shortfall)
		}
	}
	state = p.withLosses(state)
	if state.IsStalled() && slices.ContainsFunc(p.view.running, func(running *access.Policy) bool {
		return running != nil && (p.Spec.Authentication.Enabled && !running.Authentication || p.Spec.TLS.MTLSEnabled && !running.IsMutual())
	}) {
		state.Message += ". Meanwhile the running broker lets in clients that the spec would refuse"
	}
	conditions.Flag(&p.Status.Status, p.Generation, degraded, shortfall.IsStalled(), shortfall)
	workload.Report(&p.Status.Status, p.Generation, serving, state)

	// The cause stays out of the view where it may change often: each change would be a write to every topic.
	if !usable.IsReady() {
		p.view.available = conditions.Reconciling(streamlinev1.ReasonClusterUnavailable, "the cluster %s is not available; its status says why", p.Name)
	}
	if usable.IsStalled() {
		p.view.available = usable.In("the cluster " + p.Name)
	}
	if common.IsPaused(p.cluster) {
		p.view.held = conditions.HeldByPause()
	} else if state.Reason == reasonOnDelete {
		p.view.held = state
	}
	return state
}

// reportSettings says who may connect, and which variables do nothing.
func (p *pass) reportSettings(seen apply.Result) {
	status := &p.Status.Status
	p.drawn.Ports.Report(status, p.Generation, resources.HasPolicy(p.cluster), seen.HasRender("NetworkPolicy"))
	if idle := p.idleSettings(); idle.IsReady() {
		meta.RemoveStatusCondition(&status.Conditions, streamlinev1.ConditionSettingsInEffect)
	} else {
		conditions.Flag(status, p.Generation, streamlinev1.ConditionSettingsInEffect, false, idle)
	}
}

func (p *pass) idleSettings() conditions.State {
	if len(p.drawn.Idle) == 0 {
		return conditions.State{}
	}
	return conditions.Reconciling(common.ReasonSettingsIdle, "%s", conditions.List(p.drawn.Idle))
}

// withLosses reports the losses that nobody has acknowledged, and returns the verdict with them.
func (p *pass) withLosses(state conditions.State) conditions.State {
	unacknowledged := p.Status.Losses
	lost := losses.Report(p.cluster, &p.Status.Status, &unacknowledged)
	if len(p.Status.EmptyBrokers) == 0 { // Until then the list says what is on record, and must not be added again.
		p.Status.Losses = unacknowledged
	}
	if lost.IsStalled() && state.Reason == streamlinev1.ReasonEmptyVolume {
		lost.Message = state.Message + ". Also, " + lost.Message
	}
	return state.Or(lost)
}

// rollout is the verdict on the objects, with a word for a pod that is still to be replaced.
func (p *pass) rollout() conditions.State {
	switch {
	case engine.IsKafka(p.cluster):
		return p.progress()
	case p.state.Reason != "RollingOut" || p.set == nil || len(p.pods) == 0:
	case p.pods[0].Annotations[health.TemplateAnnotation] == p.set.Spec.Template.Annotations[health.TemplateAnnotation]:
	case p.set.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType && p.pods[0].DeletionTimestamp == nil:
		return awaitingDeletion(p.pods[0].Name)
	default:
		return conditions.Reconciling(reasonUpgrading, "the broker is restarting to take a change")
	}
	return p.state
}

// fullVolumeSigns are what a broker says last on a full volume. Java's words are for a write to a file that it has mapped.
var fullVolumeSigns = []string{"No space left on device", "Disk quota exceeded", "unsafe memory access"}

// fullVolume is ready unless a broker has stopped for lack of space.
func (p *pass) fullVolume() conditions.State {
	for _, pod := range p.pods {
		c := pod.brokerContainer()
		exit := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated)
		if exit != nil && !c.Ready && slices.ContainsFunc(fullVolumeSigns, func(sign string) bool { return strings.Contains(exit.Message, sign) }) {
			return conditions.Stalled(reasonVolumeFull, "the disk of the broker %s is full; raise spec.storage.size, or make room on the claim %s",
				pod.Name, names.Claim(p.cluster, pod.id))
		}
	}
	return conditions.State{}
}

func awaitingDeletion(pod string) conditions.State {
	return conditions.Stalled(reasonOnDelete, "spec.updateStrategy.type is OnDelete, so a change waits until the pod %s is deleted", pod)
}

// joined returns the worst of some states, with the messages of all.
func joined(states []conditions.State) conditions.State {
	worst := conditions.Ready(streamlinev1.ReasonAsSpecified, "the broker can do all that the spec asks")
	var messages []string
	for _, state := range slices.DeleteFunc(states, conditions.State.IsReady) {
		worst, messages = worst.Or(state), append(messages, state.Message)
	}
	if len(messages) > 0 {
		worst.Message = strings.Join(messages, ". Also, ")
	}
	return worst
}

func (p *pass) describe(contact *worker.Contact) {
	status := &p.Status
	status.Replicas, status.ReadyReplicas, status.LeaderID, status.BootstrapServers, status.BrokerEndpoints, status.Certificate = int32(len(p.pods)), 0, nil, "", nil, nil
	if p.view.applied != nil {
		status.BootstrapServers = fmt.Sprintf("%s:%d", names.Host(p.cluster), p.view.applied.Port)
	}
	if engine.IsKafka(p.cluster) {
		p.describeKafka(contact)
		return
	}
	if contact == nil || !contact.State.IsReady() {
		return
	}
	status.ReadyReplicas, status.BrokerEndpoints = contact.Brokers, []string{fmt.Sprintf("%s:%d", names.PodHost(p.cluster, 0), p.view.running[0].Port)}
	if contact.Controller >= 0 {
		status.LeaderID = new(contact.Controller)
	}
	status.Certificate = certificateOf(p.view.running[0]) // The keeper accepts no other.
}

func certificateOf(policy *access.Policy) *streamlinev1.Certificate {
	if policy.TLS == nil {
		return nil
	}
	leaf := policy.TLS.Server.Leaf()
	return &streamlinev1.Certificate{SerialNumber: leaf.SerialNumber.Text(16), NotAfter: metav1.NewTime(leaf.NotAfter)}
}

// setClusterPhase says Running of a broker that serves, even if it gives less than was asked.
func setClusterPhase(c *cluster, state conditions.State) {
	switch phase, serves := &c.Status.Phase, c.Status.ReadyReplicas > 0; {
	case c.DeletionTimestamp != nil:
		*phase = streamlinev1.PhaseTerminating
	case state.Reason == streamlinev1.ReasonDraining || state.Reason == streamlinev1.ReasonSpreading:
		*phase = streamlinev1.PhaseScaling
	case slices.Contains([]string{reasonUpgrading, reasonOnDelete, streamlinev1.ReasonWaitingForReplicas, streamlinev1.ReasonWaitingForQuorum}, state.Reason),
		*phase == streamlinev1.PhaseUpgrading && !serves && !state.IsStalled():
		*phase = streamlinev1.PhaseUpgrading
	case serves:
		*phase = streamlinev1.PhaseRunning
	case state.IsStalled():
		*phase = streamlinev1.PhaseFailed
	default:
		*phase = streamlinev1.PhasePending
	}
}
