package streamline

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

// session is the worker's work over one connection. The broker has made a change by the time it answers, so nothing
// here waits or tries again.
type session struct {
	*worker.Connection
	description kafkaclient.ClusterInfo
	// rules has the broker's ACLs by user. They cannot change while the broker runs.
	rules map[string][]access.Rule
}

func (s *session) Audit(ctx context.Context) (err error) {
	s.description, err = s.Client.DescribeCluster(ctx)
	if err == nil && s.rules == nil && s.Client.Policy.Authentication {
		s.rules, err = s.Client.ReadACLs(ctx)
	}
	s.Topics.RepeatAll()
	s.Users.Repeat((*worker.UserResult).Failed)
	return err
}

func (s *session) Step(ctx context.Context) (rest time.Duration, err error) {
	users, topicTasks := s.Users.Take(worker.UserBatch), s.Topics.Take(worker.TopicBatch)
	if len(topicTasks) > 0 {
		if err := s.SyncTopics(ctx, s, topicTasks); err != nil {
			return 0, err
		}
	}
	results, err := worker.CheckUsers(ctx, users, s.checkUser)
	if err != nil {
		return 0, err
	}
	for i, task := range users {
		s.Users.SetResult(task, results[i])
	}
	if len(topicTasks)+len(users)+s.Users.Due() > 0 {
		return 0, nil
	}
	s.ReportUsable(s.description)
	return worker.Idle, nil
}

func (s *session) checkUser(ctx context.Context, task *worker.UserTask) (result worker.UserResult) {
	if err := s.Client.TryLogin(ctx, task.Request.Login); err != nil {
		result.Refusal = err.Error()
	}
	if s.Client.Policy.Authentication {
		result.Differences = worker.RuleDifferences(s.rules[task.Name], task.Request.Rules)
	}
	return result
}

// CompleteResults counts each topic's records, which is the only sign that a topic was deleted and created again. The
// broker's topic ID is just a hash of the name.
func (s *session) CompleteResults(
	ctx context.Context, tasks []*worker.TopicTask, results map[string]worker.TopicResult,
) {
	found := map[string]*topics.Topic{}
	for _, task := range tasks {
		if topic := results[task.Name].Topic; topic != nil {
			found[task.Name] = topic
		}
	}
	ends, err := s.Client.EndOffsets(ctx, found)
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Info("The broker has not given its topics' offsets", "cause", err.Error())
	}
	for name, topic := range found {
		topic.ID = ""
		result := results[name]
		result.Written = topic.Written(ends[name])
		results[name] = result
	}
}

func (*session) SettingsToChange(want topics.Want, current worker.TopicResult) map[string]string {
	return want.Changes(current.Topic)
}

func (*session) ReadBack(_ context.Context, read func() (bool, error)) error {
	_, err := read()
	return err
}

func (*session) Quirks() topics.Quirks             { return Engine{}.TopicQuirks() }
func (s *session) BrokerCount() int32              { return s.description.BrokerCount }
func (*session) MaxMetadataRecords() int           { return 0 }
func (*session) RefusesOneSetting(error) bool      { return false }
func (*session) IsPending(error) bool              { return false }
func (*session) AwaitTopicChanges(context.Context) {}
func (*session) OnWaiting()                        {}
