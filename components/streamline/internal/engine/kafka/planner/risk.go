package planner

import (
	"slices"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// maxListedTopics limits the topics that a message names. The message does not count the rest, because that count would
// change with every new topic, and each change is a write of the status.
const maxListedTopics = 8

// listTopicsWith lists, for a message, the topics that have a matching partition. It returns "" if there are none.
func (s *ClusterState) listTopicsWith(matches func(Topic, Partition) bool) string {
	var names []string
	for _, topic := range s.Topics {
		if slices.ContainsFunc(topic.Partitions, func(p Partition) bool { return matches(topic, p) }) {
			names = append(names, topic.Name)
		}
	}
	if len(names) > maxListedTopics {
		names = append(names[:maxListedTopics], "and others")
	}
	return strings.Join(names, ", ")
}

// TopicsUnavailableWithout lists, for a message, the topics that would stop if the given brokers failed together. Such
// a topic has a partition with several replicas on those brokers, and too few replicas elsewhere.
func (s *ClusterState) TopicsUnavailableWithout(brokers []int32) string {
	return s.listTopicsWith(func(topic Topic, p Partition) bool {
		elsewhere := len(without(p.Replicas, brokers...))
		onBrokers := len(p.Replicas) - elsewhere
		return onBrokers > 1 && elsewhere < max(topic.MinInSync, 1)
	})
}

// CheckWritable checks that every partition accepts writes with acks=all.
func (s *ClusterState) CheckWritable() conditions.State {
	if offline := s.PartitionHealth().Offline; len(offline) > 0 {
		return conditions.Reconciling(streamlinev1.ReasonPartitionsOffline,
			"these partitions have no leader: %s", conditions.JoinItems(offline))
	}
	refusing := s.listTopicsWith(func(topic Topic, p Partition) bool {
		return s.countUp(p.ISR) < min(topic.MinInSync, len(p.Replicas))
	})
	if refusing != "" {
		return conditions.Reconciling(streamlinev1.ReasonNotEnoughReplicas,
			"these topics have fewer replicas in sync than min.insync.replicas, and refuse writes with acks=all: %s",
			refusing)
	}
	return conditions.State{}
}

// CheckRisks checks that the cluster could lose one more broker without losing records or refusing writes. If it could
// not, the result has the reason of the most urgent risk and the messages of all risks.
func (s *ClusterState) CheckRisks() conditions.State {
	result := conditions.Ready(streamlinev1.ReasonReplicated, "every partition can spare a replica")
	addRisk := func(reason, message string) {
		if result.IsReady() {
			result = conditions.Stalled(reason, "%s", message)
		} else {
			result.Message += ". Also, " + message
		}
	}

	if names := s.listTopicsWith(s.hasNoSpareInSync); names != "" {
		addRisk(streamlinev1.ReasonReplicasOutOfSync,
			"these topics have replicas out of sync, and none to spare: "+names)
	}
	// A larger cluster also has too few voters while a broker with a new disk has yet to rejoin the quorum.
	if len(s.Voters) < MaxVoters && len(s.Brokers) < MaxVoters && !s.hasControllers() {
		addRisk(streamlinev1.ReasonSmallQuorum, "with fewer than 3 brokers, the cluster is out of service while any "+
			"of them restarts, and does not outlive a lost volume")
		return result
	}
	if !s.canSpareVoter() {
		addRisk(streamlinev1.ReasonNoSpareVoter, "a voter is down, behind or yet to join, so the quorum cannot spare another")
	}
	if names := s.listTopicsWith(hasNoSpareReplica); names != "" {
		addRisk(streamlinev1.ReasonNoSpareReplica, "these topics have no more replicas than min.insync.replicas, "+
			"so they refuse acks=all while a broker restarts: "+names)
	}
	if names := s.listTopicsWith(acknowledgesSingleCopy); names != "" {
		addRisk(streamlinev1.ReasonSingleCopy, "these topics can acknowledge a record that only one broker has, "+
			"and so need 3 replicas with 2 in sync: "+names)
	}
	if names := s.listTopicsWith(allowsUncleanElection); names != "" {
		addRisk(streamlinev1.ReasonUncleanElection, "these topics have unclean.leader.election.enable, "+
			"so a replica that lacks records can lead: "+names)
	}
	return result
}

// canSpareVoter reports whether a majority would be left if one more of the voters that keep up were lost.
func (s *ClusterState) canSpareVoter() bool {
	left := -1
	for _, caughtUp := range s.Voters {
		if caughtUp {
			left++
		}
	}
	return 2*left > len(s.Voters)
}

// hasNoSpareInSync reports whether some replicas are out of sync, and the partition needs all the others.
func (s *ClusterState) hasNoSpareInSync(topic Topic, p Partition) bool {
	inSync := s.countUp(p.ISR)
	return inSync < p.replicationFactor() && inSync <= max(topic.MinInSync, 1)
}

func hasNoSpareReplica(topic Topic, p Partition) bool {
	return p.replicationFactor() <= topic.MinInSync
}

func acknowledgesSingleCopy(topic Topic, p Partition) bool {
	return min(p.replicationFactor(), topic.MinInSync) < 2
}

func allowsUncleanElection(topic Topic, _ Partition) bool { return topic.UncleanElection }
