package keeper

import (
	"context"
	"slices"

	"kingpost.io/kingpost/components/streamline/internal/admin"
	"kingpost.io/kingpost/components/streamline/internal/crew"
)

// electSurvivors gives each partition of the duty's recoveries that still has no leader the survivor with most records.
func (r *round) electSurvivors(ctx context.Context) error {
	recoveries := slices.DeleteFunc(slices.Clone(r.given.Recoveries), func(recovery crew.Recovery) bool {
		t := r.seen.Topic(recovery.Topic)
		isDown := func(id int32) bool { _, ready := r.given.Survivors[id]; return !ready || !r.seen.IsUp(id) }
		return t == nil || int(recovery.Partition) >= len(t.Partitions) || t.Partitions[recovery.Partition].Leader >= 0 ||
			slices.ContainsFunc(recovery.Survivors, isDown)
	})
	ends, err := r.logEnds(ctx, recoveries)
	if err != nil || len(recoveries) == 0 {
		return err
	}
	var reorders []crew.Move
	elections := map[string][]int32{}
	for _, recovery := range recoveries {
		if len(recovery.Survivors) > 1 {
			order := recovery.Order(ends[admin.TopicPartition{Topic: recovery.Topic, Partition: recovery.Partition}])
			reorders = append(reorders, crew.Move{Topic: recovery.Topic, Partition: recovery.Partition, Replicas: order})
		}
		elections[recovery.Topic] = append(elections[recovery.Topic], recovery.Partition)
	}
	if len(reorders) > 0 {
		if err := r.broker.Move(ctx, reorders); err != nil {
			return err
		}
	}
	return r.broker.Elect(ctx, elections)
}

// logEnds asks the survivors of each partition that has several where their logs end.
func (r *round) logEnds(ctx context.Context, recoveries []crew.Recovery) (map[admin.TopicPartition]map[int32]crew.LogEnd, error) {
	ends := map[admin.TopicPartition]map[int32]crew.LogEnd{}
	asked := map[int32][]admin.TopicPartition{}
	for _, recovery := range recoveries {
		if len(recovery.Survivors) == 1 {
			continue
		}
		partition := admin.TopicPartition{Topic: recovery.Topic, Partition: recovery.Partition}
		ends[partition] = map[int32]crew.LogEnd{}
		for _, id := range recovery.Survivors {
			asked[id] = append(asked[id], partition)
		}
	}
	for id, partitions := range asked {
		broker, err := admin.New(r.given.Survivors[id].Endpoint, r.Asked)
		if err != nil {
			return nil, err
		}
		found, err := broker.LogEnds(ctx, partitions)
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
