package kafka

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

const (
	// Topics wait until no more have come for batchQuietTime, but at most maxBatchWait, so that many share a request.
	batchQuietTime = 250 * time.Millisecond
	maxBatchWait   = 5 * time.Second
	// maxMetadataRecords keeps a request to half of what Kafka's controller writes in one go.
	maxMetadataRecords = 5000
)

// topicBatch is the topics that wait for a shared request.
type topicBatch struct {
	// size topics came between the times first and last.
	size        int
	first, last time.Time
}

// wait returns how long the topics that are due should still wait for more.
func (b *topicBatch) wait(due int, now time.Time) time.Duration {
	if b.size == 0 {
		b.first = now
	}
	if due != b.size {
		b.size, b.last = due, now
	}
	wait := min(b.last.Add(batchQuietTime).Sub(now), b.first.Add(maxBatchWait).Sub(now))
	if due == 0 || due >= worker.TopicBatch || wait <= 0 {
		b.size = 0
		return 0
	}
	return wait
}

// syncDueTopics syncs the next batch of topics, and returns how long there is nothing more to do for topics.
func (s *session) syncDueTopics(ctx context.Context) (rest time.Duration, err error) {
	if wait := s.batch.wait(s.Topics.Due(), time.Now()); wait > 0 {
		return wait, nil
	}
	if tasks := s.Topics.Take(worker.TopicBatch); len(tasks) > 0 {
		return 0, s.SyncTopics(ctx, s, tasks)
	}
	return worker.Idle, nil
}

// The methods below implement worker.TopicDriver.

func (*session) Quirks() topics.Quirks   { return Engine{}.TopicQuirks() }
func (*session) MaxMetadataRecords() int { return maxMetadataRecords }
func (s *session) BrokerCount() int32    { return s.cluster.actions.Brokers }
func (s *session) OnWaiting()            { s.cluster.snapshotSoon() }

func (*session) RefusesOneSetting(refusal error) bool { return errors.Is(refusal, kerr.InvalidConfig) }

// IsPending is also true for too high a replication factor. No more replicas are ever asked for than the cluster has
// brokers, so that refusal means that some brokers are down or on their way.
func (*session) IsPending(refusal error) bool {
	return refusal == nil || kerr.IsRetriable(refusal) || errors.Is(refusal, kerr.InvalidReplicationFactor)
}

func (s *session) AwaitTopicChanges(ctx context.Context) {
	s.awaitPropagation(ctx, s.cluster.desired.Brokers, recordsPastForTopics)
}

func (s *session) SettingsToChange(want topics.Want, current worker.TopicResult) map[string]string {
	settings, topic := want.Changes(current.Topic), current.Topic
	switch {
	case current.Waiting != "" && (want.MinInSync() > topic.Factor() || topic.IsOffline()):
		// Kafka would count the replicas that are still being copied, and refuse writes. For a partition with no leader,
		// it would forget which replicas may lead.
		delete(settings, topics.MinInSync)
	case current.Waiting == "" && !topic.IsOffline():
		defaults := want.DueDefaults(topic, s.cluster.snapshot.MinInSync)
		maps.Copy(defaults, settings) // The two have no key in common.
		return defaults
	}
	return settings
}

// CompleteResults leaves out the replicas that are still being copied, and says what each topic waits for.
func (s *session) CompleteResults(_ context.Context, tasks []*worker.TopicTask, results map[string]worker.TopicResult) {
	for _, task := range tasks {
		result := results[task.Name]
		if result.Topic != nil {
			for i := range result.Topic.Partitions {
				p := &result.Topic.Partitions[i]
				p.Replicas = slices.DeleteFunc(p.Replicas, func(id int32) bool { return s.isCopying(task.Name, *p, id) })
			}
		}
		if task.Request.Action == worker.Converge {
			result.Waiting, result.Moving = s.waitingFor(task, result)
		}
		results[task.Name] = result
	}
}

// waitingFor says what has to happen before a topic can be as requested, or returns "".
func (s *session) waitingFor(task *worker.TopicTask, result worker.TopicResult) (what string, isMoving bool) {
	want, has := task.Request.Want, result.Topic
	switch {
	case has == nil:
		factor := want.Create(result.Brokers, s.Quirks()).Factor
		if !task.Request.Hold && int(factor) > len(s.cluster.snapshot.Brokers) {
			return fmt.Sprintf("waiting for the cluster to have %d brokers", factor), false
		}
	case want.Shrinks(has):
	case has.IsOffline() && want.Changes(has)[topics.MinInSync] != "":
		return "min.insync.replicas is changed once every partition has a leader", false
	case want.Factor != 0 && want.Factor <= result.Brokers &&
		(want.Factor != has.Factor() || s.cluster.actions.ChangingFactor[task.Name]):
		if s.cluster.desired.Goal.readOnly && !s.isMoveUnderWay(task.Name) {
			return "the replicas move once the cluster takes changes again; its status says why it does not", false
		}
		return fmt.Sprintf("moving replicas until each partition has %d", want.Factor), true
	case want.MinInSync() > has.Factor() && s.isMoving(task.Name):
		return "min.insync.replicas is above the number of replicas, and is held at that number while they move", true
	}
	return "", false
}

// isMoving reports whether a move of a topic's replicas is under way, or is about to start.
func (s *session) isMoving(name string) bool {
	isPlanned := slices.ContainsFunc(s.cluster.actions.Moves, func(m planner.Move) bool { return m.Topic == name })
	return s.isMoveUnderWay(name) || isPlanned
}

func (s *session) isMoveUnderWay(name string) bool {
	t := s.cluster.snapshot.Topic(name)
	return t != nil && slices.ContainsFunc(t.Partitions, planner.Partition.IsMoving)
}

// isCopying reports whether a broker's replica of a partition is new, and not in sync yet.
func (s *session) isCopying(topic string, p streamlinev1.PartitionAssignment, broker int32) bool {
	t := s.cluster.snapshot.Topic(topic)
	if t == nil || int(p.Partition) >= len(t.Partitions) || slices.Contains(p.ISR, broker) {
		return false
	}
	inSnapshot := t.Partitions[p.Partition] // The partition's move may have started since the snapshot.
	return slices.Contains(inSnapshot.Adding, broker) || !slices.Contains(inSnapshot.Replicas, broker)
}
