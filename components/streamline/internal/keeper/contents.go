package keeper

import (
	"context"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/admin"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// contentsOf asks every ready broker whether some topics have records. One that does not answer shows nothing to be empty.
func (r *round) contentsOf(ctx context.Context, all map[string]*topics.Topic) map[string]topics.Contents {
	if len(all) == 0 {
		return nil
	}
	var mu sync.Mutex
	logs := map[string][]topics.Logs{}
	err := r.askEach(ctx, r.dutyNow().Brokers, func(ctx context.Context, broker *admin.Client) error {
		starts, err := broker.Starts(ctx, all)
		if err != nil {
			return err
		}
		ends, err := broker.Ends(ctx, all)
		mu.Lock()
		defer mu.Unlock()
		for name := range ends {
			logs[name] = append(logs[name], topics.Logs{Starts: starts[name], Ends: ends[name]})
		}
		return err
	})
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Info("Not every broker has said whether some topics are empty", "cause", err.Error())
	}
	contents := map[string]topics.Contents{}
	for name, topic := range all {
		contents[name] = topic.Contents(logs[name])
	}
	return contents
}

// countWritten returns topics.Written for the topics of a lone broker, as far as it answers.
func (r *round) countWritten(ctx context.Context, all map[string]*topics.Topic) map[string]*int64 {
	ends, err := r.broker.Ends(ctx, all)
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Info("The broker has not given its topics' offsets", "cause", err.Error())
	}
	written := map[string]*int64{}
	for name, topic := range all {
		written[name] = topic.Written(ends[name])
	}
	return written
}
