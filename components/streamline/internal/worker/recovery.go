package worker

import (
	"context"
	"slices"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/clusteradmin"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// electSurvivors gives each partition of the duty's recoveries that still has no leader the survivor with most records.
func (r *round) electSurvivors(ctx context.Context) error {
	recoveries := slices.DeleteFunc(slices.Clone(r.given.Recoveries), func(recovery planner.Recovery) bool {
		t := r.seen.Topic(recovery.Topic)
		isDown := func(id int32) bool { _, ready := r.given.Survivors[id]; return !ready || !r.seen.IsUp(id) }
		return t == nil || int(recovery.Partition) >= len(t.Partitions) || t.Partitions[recovery.Partition].Leader >= 0 ||
			slices.ContainsFunc(recovery.Survivors, isDown)
	})
	ends, err := r.logEnds(ctx, recoveries)
	if err != nil || len(recoveries) == 0 {
		return err
	}
	var reorders []planner.Move
	elections := map[string][]int32{}
	for _, recovery := range recoveries {
		if len(recovery.Survivors) > 1 {
			order := recovery.Order(ends[clusteradmin.TopicPartition{Topic: recovery.Topic, Partition: recovery.Partition}])
			reorders = append(reorders, planner.Move{Topic: recovery.Topic, Partition: recovery.Partition, Replicas: order})
		}
		elections[recovery.Topic] = append(elections[recovery.Topic], recovery.Partition)
	}
	if len(reorders) > 0 {
		if err := (&clusteradmin.Client{Client: r.broker}).Move(ctx, reorders); err != nil {
			return err
		}
	}
	return (&clusteradmin.Client{Client: r.broker}).Elect(ctx, elections)
}

// logEnds asks the survivors of each partition that has several where their logs end.
func (r *round) logEnds(ctx context.Context, recoveries []planner.Recovery) (map[clusteradmin.TopicPartition]map[int32]planner.LogEnd, error) {
	ends := map[clusteradmin.TopicPartition]map[int32]planner.LogEnd{}
	asked := map[int32][]clusteradmin.TopicPartition{}
	for _, recovery := range recoveries {
		if len(recovery.Survivors) == 1 {
			continue
		}
		partition := clusteradmin.TopicPartition{Topic: recovery.Topic, Partition: recovery.Partition}
		ends[partition] = map[int32]planner.LogEnd{}
		for _, id := range recovery.Survivors {
			asked[id] = append(asked[id], partition)
		}
	}
	for id, partitions := range asked {
		broker, err := kafkaclient.New(r.given.Survivors[id].Endpoint, r.Asked)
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
