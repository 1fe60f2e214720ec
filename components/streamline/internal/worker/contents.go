package worker

import (
	"context"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// readContents asks every ready broker whether some topics have records. A broker's silence never counts as empty.
func (c *Connection) readContents(ctx context.Context, byName map[string]*topics.Topic) map[string]topics.Contents {
	if len(byName) == 0 {
		return nil
	}
	brokers := c.ReadyBrokers()
	logs, answered := c.readLogs(ctx, byName, brokers)
	if len(answered) < len(brokers) { // Records may have come during the wait for a silent broker.
		logs, _ = c.readLogs(ctx, byName, answered)
	}
	contents := map[string]topics.Contents{}
	for name, topic := range byName {
		contents[name] = topic.Contents(logs[name])
	}
	return contents
}

// readLogs returns the offsets that some brokers have of each topic, and the brokers that have answered.
func (c *Connection) readLogs(
	ctx context.Context, byName map[string]*topics.Topic, brokers []Broker,
) (logs map[string][]topics.Logs, answered []Broker) {
	var mu sync.Mutex
	var asking sync.WaitGroup
	logs = map[string][]topics.Logs{}
	for _, broker := range brokers {
		asking.Go(func() {
			var starts, ends map[string]topics.Offsets
			err := c.AskEach(ctx, []Broker{broker}, func(ctx context.Context, kafka *kafkaclient.Client) (err error) {
				if starts, err = kafka.StartOffsets(ctx, byName); err == nil {
					ends, err = kafka.EndOffsets(ctx, byName)
				}
				return err
			})
			mu.Lock()
			defer mu.Unlock()
			for name := range ends {
				logs[name] = append(logs[name], topics.Logs{Starts: starts[name], Ends: ends[name]})
			}
			if err == nil {
				answered = append(answered, broker)
			} else if ctx.Err() == nil {
				log.FromContext(ctx).Info("A broker has not said whether some topics are empty", "cause", err.Error())
			}
		})
	}
	asking.Wait()
	return logs, answered
}
