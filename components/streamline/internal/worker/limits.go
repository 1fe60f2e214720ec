package worker

import (
	"context"

	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// limiter keeps tenants within their limits during one sync. Only the worker creates a tenant's topics and partitions,
// one sync at a time, so the broker's own list of topics is the count to go by.
type limiter struct {
	*Connection
	// usage is nil until a tenant's topic has asked for room.
	usage topics.Usage
}

// reserve says why a task's topic must not be created or grown, or returns "".
func (l *limiter) reserve(ctx context.Context, task *TopicTask, current TopicResult) (refusal string, err error) {
	request := task.Request
	growth := request.Want.Growth(current.Topic)
	isHeld := current.Topic == nil && (request.Hold || current.Waiting != "")
	if request.Limits == nil || request.Action != Converge || current.Unread || isHeld || growth == (topics.Size{}) {
		return "", nil
	}
	if l.usage == nil {
		partitions, err := l.Client.CountPartitions(ctx)
		if err != nil {
			return "", err
		}
		l.usage = topics.UsageOf(partitions)
	}
	return l.usage.Reserve(task.Name, growth, *request.Limits), nil
}
