package planner

import (
	"slices"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// inSync counts the replicas that are in sync and whose brokers are up.
func (s *ClusterState) inSync(p Partition) (count int) {
	for _, id := range p.ISR {
		if s.IsUp(id) {
			count++
		}
	}
	return count
}

// topicsWith names the topics that have a certain kind of partition, or is empty if there are none.
func (s *ClusterState) topicsWith(matches func(Topic, Partition) bool) string {
	// A count of the rest would change with every new topic, and each change is a write.
	const most = 8
	var names []string
	for _, t := range s.Topics {
		if slices.ContainsFunc(t.Partitions, func(p Partition) bool { return matches(t, p) }) {
			names = append(names, t.Name)
		}
	}
	if len(names) > most {
		names = append(names[:most], "and others")
	}
	return strings.Join(names, ", ")
}

// TopicsStoppedWithout names the topics that have several replicas of a partition on some brokers, and too few elsewhere.
func (s *ClusterState) TopicsStoppedWithout(brokers []int32) string {
	return s.topicsWith(func(t Topic, p Partition) bool {
		elsewhere := len(without(p.Replicas, brokers...))
		return len(p.Replicas)-elsewhere > 1 && elsewhere < max(t.MinInSync, 1)
	})
}

// Writable is ready if every partition takes a write with acks=all.
func (s *ClusterState) Writable() conditions.State {
	if offline := s.Health().Offline; len(offline) > 0 {
		return conditions.Reconciling(streamlinev1.ReasonPartitionsOffline, "these partitions have no leader: %s", conditions.List(offline))
	}
	short := s.topicsWith(func(t Topic, p Partition) bool { return s.inSync(p) < min(t.MinInSync, len(p.Replicas)) })
	if short != "" {
		return conditions.Reconciling(streamlinev1.ReasonNotEnoughReplicas,
			"these topics have fewer replicas in sync than min.insync.replicas, and refuse writes with acks=all: %s", short)
	}
	return conditions.State{}
}

// Risk says what the loss of one more broker would cost, or is ready if it would cost nothing. It has the reason of the
// most urgent risk, and the messages of all.
func (s *ClusterState) Risk() conditions.State {
	risk := conditions.Ready(streamlinev1.ReasonReplicated, "every partition can spare a replica")
	add := func(reason, message string) {
		if risk.IsReady() {
			risk = conditions.Stalled(reason, "%s", message)
		} else {
			risk.Message += ". Also, " + message
		}
	}
	addTopics := func(reason, message string, matches func(Topic, Partition) bool) {
		if names := s.topicsWith(matches); names != "" {
			add(reason, message+": "+names)
		}
	}
	factor := func(p Partition) int { return len(p.Replicas) - len(p.Adding) }

	addTopics(streamlinev1.ReasonReplicasOutOfSync, "these topics have replicas out of sync, and none to spare",
		func(t Topic, p Partition) bool { return s.inSync(p) < factor(p) && s.inSync(p) <= max(t.MinInSync, 1) })
	if len(s.Voters) < Voters {
		add(streamlinev1.ReasonSmallQuorum, "with fewer than 3 brokers, the cluster is out of service while any of them restarts, and does not outlive a lost volume")
		return risk
	}
	for _, keepsUp := range s.Voters {
		if !keepsUp {
			add(streamlinev1.ReasonNoSpareVoter, "a voter is down or behind, so the quorum cannot spare another")
			break
		}
	}
	addTopics(streamlinev1.ReasonNoSpareReplica, "these topics have no more replicas than min.insync.replicas, so they refuse acks=all while a broker restarts",
		func(t Topic, p Partition) bool { return factor(p) <= t.MinInSync })
	addTopics(streamlinev1.ReasonSingleCopy, "these topics can acknowledge a record that only one broker has, and so need 3 replicas with 2 in sync",
		func(t Topic, p Partition) bool { return min(factor(p), t.MinInSync) < 2 })
	addTopics(streamlinev1.ReasonUncleanElection, "these topics have unclean.leader.election.enable, so a replica that lacks records can lead",
		func(t Topic, _ Partition) bool { return t.UncleanElection })
	return risk
}
