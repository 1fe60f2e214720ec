package kafka

import (
	"context"
	"slices"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/clusteradmin"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// logEnds says where each surviving replica of a partition ends, by broker.
type logEnds map[clusteradmin.TopicPartition]map[int32]planner.LogEnd

func partitionOf(recovery planner.Recovery) clusteradmin.TopicPartition {
	return clusteradmin.TopicPartition{Topic: recovery.Topic, Partition: recovery.Partition}
}

// electSurvivors gives a leader to each partition in the goal's recoveries. It picks the survivor with most records.
func (s *session) electSurvivors(ctx context.Context) error {
	recoveries := slices.DeleteFunc(slices.Clone(s.cluster.desired.Goal.recoveries), func(r planner.Recovery) bool {
		return !s.mayElect(r)
	})
	ends, err := s.readLogEnds(ctx, recoveries)
	if err != nil || len(recoveries) == 0 {
		return err
	}
	var reorders []planner.Move
	elections := map[string][]int32{}
	for _, r := range recoveries {
		if len(r.Survivors) > 1 {
			order := r.ElectionOrder(ends[partitionOf(r)])
			reorders = append(reorders, planner.Move{Topic: r.Topic, Partition: r.Partition, Replicas: order})
		}
		elections[r.Topic] = append(elections[r.Topic], r.Partition)
	}
	if len(reorders) > 0 {
		if err := s.admin.ReassignPartitions(ctx, reorders); err != nil {
			return err
		}
	}
	return s.admin.ElectUncleanLeaders(ctx, elections)
}

// mayElect reports whether a partition still has no leader, and each of its survivors is up.
func (s *session) mayElect(r planner.Recovery) bool {
	t := s.cluster.snapshot.Topic(r.Topic)
	if t == nil || int(r.Partition) >= len(t.Partitions) || t.Partitions[r.Partition].Leader >= 0 {
		return false
	}
	return !slices.ContainsFunc(r.Survivors, func(id int32) bool {
		_, isReady := s.cluster.desired.Goal.survivors[id]
		return !isReady || !s.cluster.snapshot.IsUp(id)
	})
}

// readLogEnds asks the survivors of each partition that has several of them.
func (s *session) readLogEnds(ctx context.Context, recoveries []planner.Recovery) (logEnds, error) {
	ends := logEnds{}
	partitionsOn := map[int32][]clusteradmin.TopicPartition{}
	for _, r := range recoveries {
		if len(r.Survivors) == 1 {
			continue
		}
		ends[partitionOf(r)] = map[int32]planner.LogEnd{}
		for _, id := range r.Survivors {
			partitionsOn[id] = append(partitionsOn[id], partitionOf(r))
		}
	}
	for id, partitions := range partitionsOn {
		broker, err := kafkaclient.New(s.cluster.desired.Goal.survivors[id].Endpoint, s.OnRequest)
		if err != nil {
			return nil, err
		}
		found, err := (&clusteradmin.Client{Client: broker}).LogEnds(ctx, partitions)
		broker.Close()
		if err != nil {
			return nil, err
		}
		for partition, end := range found {
			ends[partition][id] = end
		}
	}
	return ends, nil
}
