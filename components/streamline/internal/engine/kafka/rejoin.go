package kafka

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/losses"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
)

// A broker with an empty volume exits, unless the quorum's ConfigMap lets it join. If it joined at once, it could
// become the leader of its old partitions, and the other replicas would then truncate their logs. So the steps are:
//  1. The controller sees the exit, and records the broker in status.emptyBrokers.
//  2. It records what is lost. Only once that is stored, it has Kafka elect the surviving replicas.
//  3. When each of the broker's partitions has another leader, the ConfigMap lets the broker join.

const (
	// emptyVolumeExit starts the termination message with which start.sh refuses an empty volume. The pods of earlier
	// releases write it too, so it must not change.
	emptyVolumeExit = "this disk is empty"
	// slowRestarts is the number of exits from which the kubelet waits longer than a new pod would take to start.
	slowRestarts = 2
)

// admission says which brokers may start on an empty volume.
type admission struct {
	// mayBootstrap lets the first broker start a new quorum, and mayJoin lists the brokers that may join the existing one.
	mayBootstrap bool
	mayJoin      []int32
	// rejoin says what has to happen before the brokers in status.emptyBrokers may join.
	rejoin planner.RejoinPlan
}

func (a admission) admits(id int32) bool { return a.mayBootstrap || slices.Contains(a.mayJoin, id) }

// decideAdmission admits a broker that has lost its volume only once the stored status tells of the loss.
func decideAdmission(o observed, size planner.Size, clusterID string) (a admission) {
	empty := o.Cluster.Status.EmptyBrokers
	if size.MayBootstrap { // A lone broker has no other replica to overwrite.
		return admission{mayBootstrap: !wasBootstrapped(o.Cluster, clusterID) || slices.Contains(empty, 0)}
	}
	if len(empty) > 0 {
		if o.current == nil {
			return a
		}
		a.rejoin = o.current.PlanRejoin(empty)
		a.rejoin.Recoveries = slices.DeleteFunc(a.rejoin.Recoveries, o.mayHaveRejoined)
		if !a.rejoin.State.IsReady() || len(unrecordedLosses(o.Cluster, a.rejoin)) > 0 {
			return a
		}
	}
	for id := range size.Pods {
		if o.mayJoinAsNew(id) || slices.Contains(empty, id) {
			a.mayJoin = append(a.mayJoin, id)
		}
	}
	return a
}

func wasBootstrapped(c *engine.Cluster, clusterID string) bool {
	return clusterID != "" || c.Status.MetadataVersion != ""
}

// exitedOnEmptyVolume reports whether a broker does not run because its volume is empty.
func (o observed) exitedOnEmptyVolume(id int32) bool {
	pod := o.pod(id)
	return pod != nil && pod.BrokerStatus().State.Running == nil &&
		strings.HasPrefix(pod.LastExitMessage(), emptyVolumeExit)
}

// mayJoinAsNew reports whether a broker has never been in the cluster, and may join now. A pod of release 0.1 takes the
// admission of any broker for its own. So while such pods may run, a new broker is admitted only while it waits for
// that.
func (o observed) mayJoinAsNew(id int32) bool {
	if o.snapshot == nil || o.snapshot.IsRegistered(id) {
		return false
	}
	hasOldPods := meta.IsStatusConditionTrue(o.Cluster.Status.Conditions, streamlinev1.ConditionRestartPending)
	return !hasOldPods || o.exitedOnEmptyVolume(id)
}

// mayHaveRejoined reports whether a replica that counts as lost may have records again. Its broker could have joined
// and gone down since, while no controller ran.
func (o observed) mayHaveRejoined(recovery planner.Recovery) bool {
	return slices.ContainsFunc(recovery.Replicas, func(id int32) bool {
		return !o.exitedOnEmptyVolume(id) && !slices.Contains(recovery.Survivors, id)
	})
}

// unrecordedLosses returns what a rejoin will lose, and the cluster's status does not tell of yet.
func unrecordedLosses(c *engine.Cluster, rejoin planner.RejoinPlan) (unrecorded []streamlinev1.Loss) {
	add := func(byTopic map[string][]int32, message string) {
		topics := slices.Sorted(maps.Keys(byTopic))
		if losses.RecordedSinceReplacement(c.Status.Losses, topics) {
			return
		}
		var partitions []string
		for _, topic := range topics {
			for _, number := range byTopic[topic] {
				partitions = append(partitions, fmt.Sprint(topic, "-", number))
			}
		}
		unrecorded = append(unrecorded, streamlinev1.Loss{
			Reason: streamlinev1.LossRecords, Message: message + conditions.JoinItems(partitions), Topics: topics,
		})
	}
	elected := map[string][]int32{}
	for _, recovery := range rejoin.Recoveries {
		elected[recovery.Topic] = append(elected[recovery.Topic], recovery.Partition)
	}
	add(rejoin.LostPartitions, "these partitions had no replica but on a lost volume, and have lost all their records: ")
	add(elected, "these partitions had no replica in sync but on a lost volume, "+
		"and have lost the records that no other replica had: ")
	return unrecorded
}

// rejoinStep is the next step for the brokers with empty volumes.
type rejoinStep struct {
	// emptyBrokers is the new status.emptyBrokers, and newLosses are to be added to status.losses.
	emptyBrokers []int32
	newLosses    []streamlinev1.Loss
	// emptyControllers is the new status.emptyControllers.
	emptyControllers []int32
	// recoveries are the elections whose losses are stored already.
	recoveries []planner.Recovery
	// backingOff are the admitted pods that the kubelet would be slow to start again.
	backingOff []engine.Pod
}

// nextRejoinStep goes by o, which is the cluster after the plan's objects were applied.
func (p plan) nextRejoinStep(o observed) (step rejoinStep) {
	stored := o.Cluster.Status.EmptyBrokers
	if unrecorded := unrecordedLosses(o.Cluster, p.admission.rejoin); len(unrecorded) == 0 {
		step.recoveries = p.admission.rejoin.Recoveries
	} else if !slices.ContainsFunc(stored, func(id int32) bool { return !o.exitedOnEmptyVolume(id) }) {
		// A broker that no longer says that it is empty may have been given its volume back, and then nothing is lost.
		step.newLosses = unrecorded
	}

	step.emptyBrokers = slices.DeleteFunc(slices.Clone(stored), o.hasJoinedOrLeft)
	for _, pod := range o.Pods {
		switch {
		case !o.exitedOnEmptyVolume(pod.ID) || pod.DeletionTimestamp != nil:
		case p.admission.admits(pod.ID):
			// With no other broker, the admission lasts only while every pod shows an empty volume, as a new pod does not.
			if pod.BrokerStatus().RestartCount >= slowRestarts && (len(stored) == 0 || !o.allBrokersAreEmpty()) {
				step.backingOff = append(step.backingOff, pod)
			}
		case !slices.Contains(step.emptyBrokers, pod.ID) && p.hadVolume(pod.ID):
			step.emptyBrokers = append(step.emptyBrokers, pod.ID)
			step.newLosses = append(step.newLosses, p.lossOfVolume(pod)...)
		}
	}
	if len(stored) == int(o.podCount()) && o.allBrokersAreEmpty() {
		step.newLosses = append(step.newLosses, lossOfAllBrokers(o.Cluster)...)
	}
	p.addControllerSteps(&step, o)
	return step
}

func (s rejoinStep) recordIn(o observed) {
	status := &o.Cluster.Status
	status.EmptyBrokers, status.EmptyControllers = s.emptyBrokers, s.emptyControllers
	for _, loss := range s.newLosses {
		losses.Add(&status.Losses, o.Now, loss)
	}
}

// hasJoinedOrLeft reports whether a broker serves again, or was removed from the StatefulSet.
func (o observed) hasJoinedOrLeft(id int32) bool {
	if o.StatefulSet != nil && id >= o.podCount() {
		return true
	}
	pod := o.pod(id)
	return pod != nil && pod.IsReady() && o.current != nil && o.current.IsUp(id)
}

// hadVolume tells a broker that has lost its volume from a new broker. A resource that was restored does not know its
// voters before the first snapshot, and only the first broker is then sure to have had a volume.
func (p plan) hadVolume(id int32) bool {
	if p.observed.snapshot != nil {
		return p.observed.snapshot.IsRegistered(id)
	}
	c := p.observed.Cluster
	if hasControllers(c) {
		return p.controllers.stage == answered && (id == 0 || p.observed.allBrokersAreEmpty())
	}
	return wasBootstrapped(c, p.clusterID) && id < max(c.Status.Voters, 1)
}

func (p plan) lossOfVolume(pod engine.Pod) []streamlinev1.Loss {
	found := []streamlinev1.Loss{{
		Reason: streamlinev1.LossVolumeReplaced,
		Message: fmt.Sprintf("the broker %s came back with an empty volume on the claim %s",
			pod.Name, names.Claim(p.observed.Cluster, pod.ID)),
	}}
	if p.size.MayBootstrap {
		found = append(found, streamlinev1.Loss{
			Reason:  streamlinev1.LossRecords,
			Message: "the only broker has lost its volume, and with it every topic, record and offset",
		})
	}
	return found
}

// rejoinState is ready unless a broker waits with an empty volume.
func rejoinState(o observed, rejoin planner.RejoinPlan) conditions.State {
	status := o.Cluster.Status
	var waiting []string
	for _, pod := range o.Pods {
		if slices.Contains(status.EmptyBrokers, pod.ID) && o.exitedOnEmptyVolume(pod.ID) {
			waiting = append(waiting, pod.Name)
		}
	}
	var lostVoters int32
	voters := cmp.Or(status.Voters, min(o.podCount(), planner.MaxVoters))
	for _, id := range status.EmptyBrokers {
		if id < voters {
			lostVoters++
		}
	}

	lacksQuorum := o.current == nil && o.podCount() > 1 && !hasControllers(o.Cluster)
	switch {
	case lacksQuorum && lostVoters > 0 && 2*lostVoters >= voters:
		return conditions.Stalled(streamlinev1.ReasonQuorumLost,
			"%d of the quorum's %d brokers have empty volumes, so it cannot elect a leader; restore their volumes, "+
				"or to start again with no records, delete this resource and all its claims", lostVoters, voters)
	case len(waiting) == 0:
		return conditions.State{}
	}
	state := rejoin.State.Worst(conditions.Reconciling(streamlinev1.ReasonEmptyVolume,
		"the broker is about to join again"))
	if lacksQuorum {
		state.Message = "waiting until the other brokers have a quorum"
	}
	if o.current == nil && hasControllers(o.Cluster) && !o.allBrokersAreEmpty() {
		state.Message = o.awaitedBrokerMessage()
	}
	return state.About(
		strings.Join(waiting, " and ") + " has an empty volume, and must not overwrite a replica that has records")
}
