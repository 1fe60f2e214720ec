package kafka

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/conditions"
)

// A controller with an empty volume exits as a broker does, until its ConfigMap lets it join. Kafka knows a voter by
// its node ID and the ID of its volume, so the controller then starts with no vote. It copies the log, and only the
// leader can put it in the place of its former self. The steps are:
//  1. Kingpost sees the exit, and records the controller in status.emptyControllers and its volume in status.losses.
//  2. Once that is stored and the other controllers have a leader, the ConfigMap lets the controller join.

// admittedControllers returns the ordinals of the controllers that may join on an empty volume.
func (o observed) admittedControllers() (ordinals []int32) {
	if o.snapshot == nil {
		return nil
	}
	for ordinal := range resources.ControllerCount(o.Cluster) {
		id := planner.ControllerID(ordinal)
		isAdmitted := !o.wasVoter(id)
		if slices.Contains(o.Cluster.Status.EmptyControllers, id) {
			isAdmitted = o.majorityKeepsUp()
		}
		if isAdmitted {
			ordinals = append(ordinals, ordinal)
		}
	}
	return ordinals
}

// wasVoter tells a controller that has lost its volume from a new one, once the quorum has been founded.
func (o observed) wasVoter(id int32) bool {
	if id == planner.ControllerID(0) || o.Cluster.Status.Voters >= resources.ControllerCount(o.Cluster) {
		return true
	}
	if o.snapshot == nil {
		return false
	}
	_, votes := o.snapshot.Voters[id]
	return votes
}

// addControllerSteps adds the next step for the controllers with empty volumes.
func (p plan) addControllerSteps(step *rejoinStep, o observed) {
	step.emptyControllers = slices.DeleteFunc(slices.Clone(o.Cluster.Status.EmptyControllers), o.keepsUpWithQuorum)
	controllers := o.controllers()
	for _, pod := range controllers.Pods {
		id := planner.ControllerID(pod.ID)
		switch {
		case !controllers.exitedOnEmptyVolume(pod.ID) || pod.DeletionTimestamp != nil:
		case p.controllers.admission.admits(pod.ID):
			if pod.BrokerStatus().RestartCount >= slowRestarts {
				step.backingOff = append(step.backingOff, pod)
			}
		case !slices.Contains(step.emptyControllers, id) && o.wasVoter(id):
			step.emptyControllers = append(step.emptyControllers, id)
			step.newLosses = append(step.newLosses, streamlinev1.Loss{
				Reason: streamlinev1.LossVolumeReplaced,
				Message: fmt.Sprintf("the controller %s came back with an empty volume on the claim %s",
					pod.Name, names.Claim(controllers.Claims.Cluster, pod.ID)),
			})
		}
	}
}

// keepsUpWithQuorum reports whether a controller runs, and the leader counts it as a voter that has caught up.
func (o observed) keepsUpWithQuorum(id int32) bool {
	pod := o.nodePod(id)
	return pod != nil && pod.IsReady() && o.quorum != nil && o.quorum.Voters[id]
}

// majorityKeepsUp reports whether most of the voters run and have caught up. An answer from the quorum does not show
// that, since a leader goes on answering for some seconds after it has lost its followers.
func (o observed) majorityKeepsUp() bool {
	if o.quorum == nil {
		return false
	}
	count := 0
	for id := range o.quorum.Voters {
		if o.keepsUpWithQuorum(id) {
			count++
		}
	}
	return 2*count > len(o.quorum.Voters)
}

// controllersRejoinState is ready unless a controller has lost its volume, and has not joined the quorum again.
func controllersRejoinState(o observed) conditions.State {
	status, controllers := o.Cluster.Status, o.controllers()
	// A resource that was restored has not seen its quorum, and takes each pod that it runs for a voter.
	isUnseen := status.Voters == 0 && controllers.podCount() > 1 && o.snapshot == nil
	var lost, waiting []string
	for ordinal := range controllers.podCount() {
		name, isEmpty := names.Pod(controllers.Claims.Cluster, ordinal), controllers.exitedOnEmptyVolume(ordinal)
		if isUnseen && isEmpty || slices.Contains(status.EmptyControllers, planner.ControllerID(ordinal)) {
			lost = append(lost, name)
			if isEmpty {
				waiting = append(waiting, name)
			}
		}
	}
	step := "it is about to copy the log from the quorum's leader"
	if !o.majorityKeepsUp() {
		step = "waiting until a broker says that the other controllers have a leader"
		if voters := cmp.Or(status.Voters, controllers.podCount()); len(lost) > 0 && 2*len(lost) >= int(voters) {
			return conditions.Stalled(streamlinev1.ReasonQuorumLost,
				"%d of the quorum's %d controllers have lost their volumes, so it cannot elect a leader; restore the "+
					"volumes of %s, or to start again with no records, delete this resource and all its claims",
				len(lost), voters, strings.Join(lost, " and "))
		}
	}
	if len(waiting) == 0 {
		return conditions.State{}
	}
	return conditions.Reconciling(streamlinev1.ReasonEmptyVolume,
		"the volume of %s is empty; %s", strings.Join(waiting, " and of "), step)
}

// Beside controllers, the quorum can outlive the volumes of all brokers. No broker can then say which replicas are
// lost, and none has to: there is no record left that an empty broker could overwrite.

// allBrokersAreEmpty reports whether every broker beside the controllers waits with an empty volume. A claim that no
// pod uses could hold records, if the resource was created again with fewer replicas.
func (o observed) allBrokersAreEmpty() bool {
	if !hasControllers(o.Cluster) || o.podCount() == 0 {
		return false
	}
	for id := range o.podCount() {
		if !o.exitedOnEmptyVolume(id) {
			return false
		}
	}
	return o.unusedClaim() == nil
}

// unusedClaim returns the first claim of a broker that the StatefulSet does not run, or nil. It also looks for
// restored claims that the cluster does not manage, but only among the next few, since each costs a watch.
func (o observed) unusedClaim() *corev1.PersistentVolumeClaim {
	const unmanagedToTry = 10
	for id := o.podCount(); id < planner.MaxBrokers; id++ {
		claim := o.Claims.Owned[id]
		if id < o.podCount()+unmanagedToTry {
			claim = o.Claims.Of(id)
		}
		if claim != nil {
			return claim
		}
	}
	return nil
}

// lossOfAllBrokers returns the loss that the status has to tell of before such brokers join, or nothing if it does.
func lossOfAllBrokers(c *streamlinev1.StreamlineCluster) []streamlinev1.Loss {
	// Each empty broker has added a replaced volume, and no loss leaves the list while one of them waits.
	if told := c.Status.Losses; len(told) > 0 {
		if last := told[len(told)-1]; last.Reason == streamlinev1.LossRecords && len(last.Topics) == 0 {
			return nil
		}
	}
	return []streamlinev1.Loss{{
		Reason:  streamlinev1.LossRecords,
		Message: "every broker has lost its volume, and with it every record and offset; the topics start empty",
	}}
}

// admitWithoutSnapshot returns the brokers that may join a quorum of controllers although no broker can be asked: the
// first broker of a new cluster, or all brokers once they are on record as empty.
func (p plan) admitWithoutSnapshot() []int32 {
	o := p.observed
	empty := o.Cluster.Status.EmptyBrokers
	switch {
	case p.controllers.stage == founded:
		return []int32{0}
	case o.allBrokersAreEmpty() && len(empty) == int(o.podCount()) && len(lossOfAllBrokers(o.Cluster)) == 0:
		return empty
	}
	return nil
}

// awaitedBrokerMessage says what an empty broker beside controllers waits for while no broker answers.
func (o observed) awaitedBrokerMessage() string {
	message := "waiting until another broker answers"
	if claim := o.unusedClaim(); claim != nil {
		message += fmt.Sprintf("; the claim %s has no pod and may have records, "+
			"so raise spec.replicas to run its broker, or delete it", claim.Name)
	}
	return message
}
