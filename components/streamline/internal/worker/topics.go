package worker

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"

	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/tracing"
)

// TopicDriver is the engine's part in changing topics.
type TopicDriver interface {
	Quirks() topics.Quirks
	// BrokerCount returns the number of brokers that the cluster keeps.
	BrokerCount() int32
	// MaxMetadataRecords returns about how many metadata records one request may cause. With zero, each topic is sent
	// alone.
	MaxMetadataRecords() int
	// CompleteResults adds what only the engine knows to the results that were just read, which are by topic name.
	CompleteResults(ctx context.Context, tasks []*TopicTask, results map[string]TopicResult)
	// SettingsToChange returns the settings of an existing topic that are safe to send now.
	SettingsToChange(want topics.Want, current TopicResult) map[string]string
	// RefusesOneSetting reports whether a refusal of all of a topic's settings may be due to just one of them.
	RefusesOneSetting(refusal error) bool
	// IsPending reports whether a request that got this answer may still take effect, or succeed when it is sent
	// again. refusal is nil if the broker accepted the request.
	IsPending(refusal error) bool
	// AwaitTopicChanges waits for the changes so far to reach every broker.
	AwaitTopicChanges(ctx context.Context)
	// ReadBack calls read until it finds that the broker shows a change, or until the broker has had enough time.
	ReadBack(ctx context.Context, read func() (isShown bool, err error)) error
	// OnWaiting is called for each result that waits for something.
	OnWaiting()
}

// SyncTopics reads the tasks' topics, changes the ones that differ from their requests, and reads those again. Each
// result is what the broker then shows: its answer to a change is never taken as proof.
func (c *Connection) SyncTopics(ctx context.Context, driver TopicDriver, tasks []*TopicTask) error {
	s := topicSync{Connection: c, driver: driver}
	before, err := s.read(ctx, tasks)
	if err != nil {
		return err
	}
	if s.anyStoppedWaiting(tasks, before) { // The end of a move is a change too.
		driver.AwaitTopicChanges(ctx)
	}

	sent := &changes{topicSync: s}
	changed, err := s.change(ctx, sent, tasks, before)
	tracing.SetNames(ctx, "kingpost.changed_topics", changed, func(task *TopicTask) string { return task.Name })
	if err != nil || len(changed) == 0 {
		return err
	}

	driver.AwaitTopicChanges(ctx)
	var after map[string]TopicResult
	err = driver.ReadBack(ctx, func() (isShown bool, err error) {
		after, err = s.read(ctx, changed)
		isAwaited := func(task *TopicTask) bool { return sent.isAwaited(task, after[task.Name]) }
		return !slices.ContainsFunc(changed, isAwaited), err
	})
	if err != nil {
		return err
	}
	for _, task := range changed {
		s.setResult(task, sent.explain(task, after[task.Name]))
	}
	if sent.hasDeleted { // A deletion may have made room for another of the tenant's topics.
		c.Topics.Repeat(func(last *TopicResult) bool { return last.OverLimit != "" })
	}
	if len(sent.createdBare) > 0 { // Their settings follow at once.
		c.Topics.RepeatNamed(sent.createdBare)
	}
	return nil
}

type topicSync struct {
	*Connection
	driver TopicDriver
}

// read returns what the broker has of each task's topic, by name.
func (s topicSync) read(ctx context.Context, tasks []*TopicTask) (map[string]TopicResult, error) {
	var names []string
	for _, task := range tasks {
		names = append(names, task.Name)
	}
	found, refusals, err := s.Client.ReadTopics(ctx, names)
	if err != nil {
		return nil, err
	}
	results := map[string]TopicResult{}
	var described []*TopicTask
	for _, task := range tasks {
		if refusal := refusals[task.Name]; refusal != nil {
			results[task.Name] = s.unread(refusal)
			continue
		}
		topic := found[task.Name]
		if topic != nil { // All the other settings would be most of the controller's memory.
			topic.Settings = task.Request.Want.Shown(topic, s.driver.Quirks())
		}
		results[task.Name] = TopicResult{Topic: topic, Brokers: s.driver.BrokerCount()}
		described = append(described, task)
	}
	s.driver.CompleteResults(ctx, described, results)
	return results, nil
}

func (s topicSync) unread(refusal error) TopicResult {
	result := TopicResult{Unread: true, Refusal: refusal.Error()}
	if s.driver.IsPending(refusal) {
		result.Waiting = "waiting for the brokers to describe the topic"
	}
	return result
}

func (s topicSync) anyStoppedWaiting(tasks []*TopicTask, current map[string]TopicResult) bool {
	return slices.ContainsFunc(tasks, func(task *TopicTask) bool {
		last, _ := s.Topics.LastResult(task)
		return last != nil && last.Waiting != "" && current[task.Name].Waiting == ""
	})
}

// change sends the changes that the tasks need, and returns the tasks that needed any. The others get their result.
func (s topicSync) change(
	ctx context.Context, batch *changes, tasks []*TopicTask, before map[string]TopicResult,
) (changed []*TopicTask, err error) {
	limits := &limiter{Connection: s.Connection}
	for _, task := range tasks {
		current := before[task.Name]
		last, isCurrent := s.Topics.LastResult(task)
		if !isCurrent {
			continue
		}
		current.OverLimit, err = limits.reserve(ctx, task, current)
		if err != nil {
			return nil, err
		}
		switch {
		case current.OverLimit != "":
			s.setResult(task, current)
		case last != nil && last.ignored && reflect.DeepEqual(last.Topic, current.Topic):
			current.ignored = true
			s.setResult(task, current)
		case batch.add(task, current):
			changed = append(changed, task)
		default:
			s.setResult(task, current)
		}
		if batch.metadataRecords >= s.driver.MaxMetadataRecords() {
			if err := batch.send(ctx); err != nil {
				return nil, err
			}
		}
	}
	return changed, batch.send(ctx)
}

// needsChange reports whether a topic still differs from its request.
func (s topicSync) needsChange(task *TopicTask, current TopicResult) bool {
	return (&changes{topicSync: s}).add(task, current)
}

// isAwaited reports whether a change that was sent for a task has yet to show.
func (c *changes) isAwaited(task *TopicTask, current TopicResult) bool {
	if _, wasKept := c.kept[task.Name]; wasKept {
		return false
	}
	if c.createdBare[task.Name] {
		return current.Topic == nil
	}
	refusal := c.refused[task.Name]
	return (refusal == nil || errors.Is(refusal, kerr.TopicAlreadyExists)) && c.needsChange(task, current)
}

// explain adds to a result that was read back what became of the changes for its task.
func (c *changes) explain(task *TopicTask, result TopicResult) TopicResult {
	result.CreatedBare = c.createdBare[task.Name]
	contents, wasKept := c.kept[task.Name]
	refusal, want := c.refused[task.Name], task.Request.Want
	switch {
	case wasKept:
		result.Contents = contents
		if contents == topics.Unknown {
			result.Waiting = "waiting to learn whether the topic has records"
		}
	case c.driver.IsPending(refusal):
		if !c.needsChange(task, result) {
			break
		}
		result.Waiting = "waiting for the brokers to take a change"
		if refusal != nil {
			result.Waiting += " (" + refusal.Error() + ")"
		}
	case refusal != nil:
		result.Refusal = cmp.Or(result.Refusal, refusal.Error())
	case result.Topic != nil && task.Request.Action == Converge:
		result.ignored = len(want.Changes(result.Topic)) > 0 && want.Partitions <= result.Topic.Count()
	}
	return result
}

func (s topicSync) setResult(task *TopicTask, result TopicResult) {
	if last, _ := s.Topics.LastResult(task); last != nil && last.CreatedBare {
		result.CreatedBare = true // The controller may not have seen the last result yet.
	}
	s.Topics.SetResult(task, result)
	if result.Waiting != "" {
		s.driver.OnWaiting()
	}
}
