package kafka

import (
	"context"
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/clusteradmin"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

// firstReadBack is how long Kafka gets to show a change before it is first asked for it.
const firstReadBack = 50 * time.Millisecond

// A change is in force on a broker once the broker is this many records past the end of the metadata log. A broker
// shows a record's topics at once. It takes the record's passwords, ACLs and quotas only before the next record, which
// even an idle quorum writes within half a second.
const (
	recordsPastForTopics = 0
	recordsPastForUsers  = 1
)

// session is the worker's work over one connection. Kafka's changes go through its quorum, which takes many at once,
// and show on each broker a moment later.
type session struct {
	*worker.Connection
	admin      *clusteradmin.Client
	supervisor *supervisor
	// desired returns what the cluster controller asks for now.
	desired func() desired

	cluster clusterSync
	users   userSync
	batch   topicBatch
}

func newSession(c *worker.Connection, s *supervisor, desired func() desired) *session {
	return &session{Connection: c, admin: &clusteradmin.Client{Client: c.Client}, supervisor: s, desired: desired}
}

func (s *session) Audit(context.Context) error {
	s.cluster.nextSnapshot = time.Time{}
	s.Topics.RepeatAll()
	s.scheduleUserSync()
	return nil
}

func (s *session) Step(ctx context.Context) (rest time.Duration, err error) {
	if !s.users.retryAt.IsZero() && time.Now().After(s.users.retryAt) {
		s.scheduleUserSync()
	}
	// The logins are taken before the goal is read, so that the users in the goal are no older than those logins.
	logins := s.Users.Take(worker.UserBatch)
	desired := s.desired()

	if err := s.syncCluster(ctx, desired); err != nil {
		return 0, err
	}
	if err := s.syncUsers(ctx, desired); err != nil {
		return 0, err
	}
	if rest, err = s.syncDueTopics(ctx); err != nil {
		return 0, err
	}
	if err := s.checkLogins(ctx, logins); err != nil {
		return 0, err
	}
	s.ReportUsable(kafkaclient.ClusterInfo{})

	if len(logins)+s.Users.Due() > 0 {
		return 0, nil
	}
	rest = min(rest, time.Until(s.cluster.nextSnapshot), time.Until(s.cluster.nextPoll))
	if !s.users.retryAt.IsZero() {
		rest = min(rest, time.Until(s.users.retryAt))
	}
	return rest, nil
}

// ReadBack implements worker.TopicDriver. It gives Kafka about three seconds in all.
func (*session) ReadBack(ctx context.Context, read func() (isShown bool, err error)) error {
	for backoff := (wait.Backoff{Duration: firstReadBack, Factor: 2, Steps: 6}); backoff.Steps > 0; {
		if err := worker.Sleep(ctx, backoff.Step()); err != nil {
			return err
		}
		if isShown, err := read(); isShown || err != nil {
			return err
		}
	}
	return nil
}

// awaitPropagation waits for the changes so far to reach each of the brokers, since a client may come to any of them
// next.
func (s *session) awaitPropagation(ctx context.Context, brokers []worker.Broker, recordsPast int64) {
	end, err := s.admin.CommittedMetadataOffset(ctx)
	if err == nil {
		err = s.AskEach(ctx, brokers, func(ctx context.Context, broker *kafkaclient.Client) error {
			return awaitOffset(ctx, &clusteradmin.Client{Client: broker}, end+recordsPast)
		})
	}
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Info("Not every broker has shown a change yet", "cause", err.Error())
	}
}

// awaitOffset waits until a broker has loaded the metadata log up to an offset, or until ctx ends.
func awaitOffset(ctx context.Context, broker *clusteradmin.Client, offset int64) error {
	backoff := wait.Backoff{Duration: firstReadBack, Factor: 2, Cap: 4 * firstReadBack, Steps: math.MaxInt}
	for {
		if err := worker.Sleep(ctx, backoff.Step()); err != nil {
			return err
		}
		if loaded, err := broker.LoadedMetadataOffset(ctx); err != nil || loaded >= offset {
			return err
		}
	}
}
