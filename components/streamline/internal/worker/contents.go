package worker

import (
	"context"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// contentsOf asks every ready broker whether some topics have records. One that does not answer shows nothing to be empty.
func (r *round) contentsOf(ctx context.Context, all map[string]*topics.Topic) map[string]topics.Contents {
	if len(all) == 0 {
		return nil
	}
	brokers := r.dutyNow().Brokers
	logs, answered := r.logsOf(ctx, all, brokers)
	if len(answered) < len(brokers) { // Records may have come during the wait for a broker that is silent.
		logs, _ = r.logsOf(ctx, all, answered)
	}
	contents := map[string]topics.Contents{}
	for name, topic := range all {
		contents[name] = topic.Contents(logs[name])
	}
	return contents
}

// logsOf returns what some brokers have of each topic, and the brokers that have answered.
func (r *round) logsOf(ctx context.Context, all map[string]*topics.Topic, brokers []Broker) (map[string][]topics.Logs, []Broker) {
	var mu sync.Mutex
	var answered []Broker
	var asking sync.WaitGroup
	logs := map[string][]topics.Logs{}
	for _, b := range brokers {
		asking.Go(func() {
			var starts, ends map[string]topics.Offsets
			err := r.askEach(ctx, []Broker{b}, func(ctx context.Context, broker *kafkaclient.Client) (err error) {
				if starts, err = broker.Starts(ctx, all); err == nil {
					ends, err = broker.Ends(ctx, all)
				}
				return err
			})
			mu.Lock()
			defer mu.Unlock()
			for name := range ends {
				logs[name] = append(logs[name], topics.Logs{Starts: starts[name], Ends: ends[name]})
			}
			if err == nil {
				answered = append(answered, b)
			} else if ctx.Err() == nil {
				log.FromContext(ctx).Info("A broker has not said whether some topics are empty", "cause", err.Error())
			}
		})
	}
	asking.Wait()
	return logs, answered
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
