package streamline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/losses"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// A Kafka broker with an empty volume exits, unless the quorum's ConfigMap lets it join. The steps from there are:
//  1. The controller sees the exit, and records the broker in status.emptyBrokers.
//  2. It records what is lost, and only once that is stored, has Kafka elect the surviving replicas.
//  3. When each of the broker's partitions has another leader, the ConfigMap lets the broker join.

const (
	reasonQuorumLost = "QuorumLost"
	// slowRestarts is the number of exits from which the kubelet waits longer than a new pod would take.
	slowRestarts = 2
)

// brokerContainer returns the zero status for a pod that has none yet.
func (pod brokerPod) brokerContainer() corev1.ContainerStatus {
	for _, c := range pod.Status.ContainerStatuses {
		if c.Name == "broker" {
			return c
		}
	}
	return corev1.ContainerStatus{}
}

// lastWords returns the termination message of a broker whose process does not run.
func (pod brokerPod) lastWords() string {
	c := pod.brokerContainer()
	if exit := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated); exit != nil && c.State.Running == nil {
		return exit.Message
	}
	return ""
}

func (pod brokerPod) reportsEmptyVolume() bool {
	return strings.HasPrefix(pod.lastWords(), engine.EmptyVolumeMessage)
}

// admitEmptyBrokers decides which brokers may start on an empty volume. It goes only by the stored status.
func (p *pass) admitEmptyBrokers() {
	empty := p.Status.EmptyBrokers
	if p.quorum.MayFound { // A lone broker has no other replica to overwrite, but its loss has to be on record first.
		p.quorum.MayFound = !p.wasFounded() || slices.Contains(empty, 0)
		return
	}
	if len(empty) > 0 {
		if p.current == nil {
			return
		}
		p.rejoin = p.current.PlanRejoin(empty)
		p.rejoin.Recoveries = slices.DeleteFunc(p.rejoin.Recoveries, p.mayHaveRejoined)
		if !p.rejoin.State.IsReady() || len(p.unrecordedLosses()) > 0 {
			return
		}
	}
	for id := range p.quorum.Pods {
		if p.admitsAsNew(id) || slices.Contains(empty, id) {
			p.quorum.MayJoin = append(p.quorum.MayJoin, id)
		}
	}
}

// admitsAsNew reports whether a broker has never been in the cluster, and may join now. A pod of release 0.1 takes the
// admission of any broker for its own. So while such pods may run, a new broker is admitted only while it waits for that.
func (p *pass) admitsAsNew(id int32) bool {
	if p.sight == nil || p.sight.IsRegistered(id) {
		return false
	}
	return !meta.IsStatusConditionTrue(p.Status.Conditions, streamlinev1.ConditionRestartPending) || p.reportsEmptyVolume(id)
}

func (p *pass) reportsEmptyVolume(id int32) bool {
	return slices.ContainsFunc(p.pods, func(pod brokerPod) bool { return pod.id == id && pod.reportsEmptyVolume() })
}

// mayHaveRejoined reports whether a replica that counts as lost may have records again. Its broker could have joined
// and gone down since, while no controller ran.
func (p *pass) mayHaveRejoined(recovery planner.Recovery) bool {
	return slices.ContainsFunc(recovery.Replicas, func(id int32) bool {
		return !p.reportsEmptyVolume(id) && !slices.Contains(recovery.Survivors, id)
	})
}

func (p *pass) wasFounded() bool {
	return p.quorum.ClusterID != "" || p.Status.MetadataVersion != ""
}

// unrecordedLosses returns what the rejoin will lose, and status does not yet tell of.
func (p *pass) unrecordedLosses() (unrecorded []streamlinev1.Loss) {
	elected := map[string][]int32{}
	for _, recovery := range p.rejoin.Recoveries {
		elected[recovery.Topic] = append(elected[recovery.Topic], recovery.Partition)
	}
	for _, kind := range []struct {
		partitions map[string][]int32
		message    string
	}{
		{p.rejoin.Destroyed, "these partitions had no replica but on a lost volume, and have lost all their records: "},
		{elected, "these partitions had no replica in sync but on a lost volume, and have lost the records that no other replica had: "},
	} {
		topics := slices.Sorted(maps.Keys(kind.partitions))
		var partitions []string
		for _, topic := range topics {
			for _, number := range kind.partitions[topic] {
				partitions = append(partitions, fmt.Sprint(topic, "-", number))
			}
		}
		if !losses.CoverSinceReplacement(p.Status.Losses, topics) {
			unrecorded = append(unrecorded, streamlinev1.Loss{Reason: streamlinev1.LossRecords, Message: kind.message + conditions.List(partitions), Topics: topics})
		}
	}
	return unrecorded
}

// followEmptyBrokers takes the next step for each broker with an empty volume, and adds any elections to the duty.
func (l clusterLoop) followEmptyBrokers(ctx context.Context, p *pass, duty *worker.Duty) error {
	unrecorded := p.unrecordedLosses()
	// A broker that no longer says that it is empty may have been given its volume back, and then nothing is lost.
	if !slices.ContainsFunc(p.Status.EmptyBrokers, func(id int32) bool { return !p.reportsEmptyVolume(id) }) {
		for _, loss := range unrecorded {
			losses.Add(&p.Status.Losses, time.Now(), loss)
		}
	}
	if len(unrecorded) == 0 && len(p.rejoin.Recoveries) > 0 {
		duty.Recoveries, duty.Survivors = p.rejoin.Recoveries, p.brokersByID()
	}
	p.Status.EmptyBrokers = slices.DeleteFunc(slices.Clone(p.Status.EmptyBrokers), func(id int32) bool {
		serves := slices.ContainsFunc(p.pods, func(pod brokerPod) bool { return pod.id == id && pod.serves() })
		return id >= p.setSize() && p.set != nil || serves && p.current != nil && p.current.IsUp(id)
	})
	var errs []error
	for _, pod := range p.pods {
		switch admitted := p.quorum.MayFound || slices.Contains(p.quorum.MayJoin, pod.id); {
		case !pod.reportsEmptyVolume() || pod.DeletionTimestamp != nil:
		case admitted && p.mayDeletePods() && pod.brokerContainer().RestartCount >= slowRestarts:
			errs = append(errs, l.restart(ctx, p, pod))
		case !admitted && !slices.Contains(p.Status.EmptyBrokers, pod.id) && p.hadVolume(pod.id):
			p.noteEmptyBroker(pod)
		}
	}
	duty.Watch = duty.Watch || len(duty.Recoveries) > 0
	return errors.Join(errs...)
}

func (p *pass) mayDeletePods() bool {
	return !p.isHeld() && !common.IsPaused(p.set) && p.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType
}

// hadVolume tells a broker that has lost its volume from one that is new. A resource that was restored does not know
// its voters before the first survey, and only the founder is then sure to have had one.
func (p *pass) hadVolume(id int32) bool {
	if p.sight != nil {
		return p.sight.IsRegistered(id)
	}
	return p.wasFounded() && id < max(p.Status.Voters, 1)
}

func (p *pass) noteEmptyBroker(pod brokerPod) {
	p.Status.EmptyBrokers = append(p.Status.EmptyBrokers, pod.id)
	losses.Add(&p.Status.Losses, time.Now(), streamlinev1.Loss{
		Reason:  streamlinev1.LossVolumeReplaced,
		Message: fmt.Sprintf("the broker %s came back with an empty volume on the claim %s", pod.Name, names.Claim(p.cluster, pod.id)),
	})
	if p.quorum.Pods == 1 {
		losses.Add(&p.Status.Losses, time.Now(), streamlinev1.Loss{
			Reason: streamlinev1.LossRecords, Message: "the only broker has lost its volume, and with it every topic, record and offset",
		})
	}
}

func (p *pass) brokersByID() map[int32]worker.Broker {
	byID := map[int32]worker.Broker{}
	for _, broker := range p.brokers() {
		for _, pod := range p.pods {
			if pod.serves() && pod.Status.PodIP == broker.IP {
				byID[pod.id] = broker
			}
		}
	}
	return byID
}

// rejoining is ready if no broker waits with an empty volume.
func (p *pass) rejoining() conditions.State {
	var waiting []string
	var lostVoters int32
	voters := cmp.Or(p.Status.Voters, min(p.setSize(), planner.Voters))
	for _, pod := range p.pods {
		if slices.Contains(p.Status.EmptyBrokers, pod.id) && pod.reportsEmptyVolume() {
			waiting = append(waiting, pod.Name)
		}
	}
	for _, id := range p.Status.EmptyBrokers {
		if id < voters {
			lostVoters++
		}
	}
	switch {
	case p.current == nil && p.setSize() > 1 && lostVoters > 0 && 2*lostVoters >= voters:
		return conditions.Stalled(reasonQuorumLost, "%d of the quorum's %d brokers have empty volumes, so it cannot elect a leader; "+
			"restore their volumes, or to start again with no records, delete this resource and all its claims", lostVoters, voters)
	case len(waiting) == 0:
		return conditions.State{}
	}
	state := p.rejoin.State.Or(conditions.Reconciling(streamlinev1.ReasonEmptyVolume, "it is about to join again"))
	if p.current == nil && p.setSize() > 1 {
		state.Message = "it waits until the other brokers have a quorum"
	}
	return state.In(strings.Join(waiting, " and ") + " has an empty volume, and must not overwrite a replica that has records")
}
