package kafka

import (
	"context"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/usage"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// electionTime is how long a cluster may fail to answer before that is reported.
const electionTime = 15 * time.Second

// goal is what the cluster controller asks of the worker.
type goal struct {
	// cluster is the size, the spread of replicas and the metadata version to reach.
	cluster planner.Goal
	// controllerSetID identifies the pods of spec.controllers that are ready. A change to it asks for a snapshot.
	controllerSetID string
	// readOnly means that the worker only reads the cluster's state, and does nothing toward that goal.
	readOnly bool
	// users is nil if Kafka's users are to stay as they are.
	users access.DesiredUsers
	// recoveries are the partitions to give a leader. While there are any, survivors has the ready brokers by ID.
	recoveries []planner.Recovery
	survivors  map[int32]worker.Broker
	// followsClosely asks for a snapshot each second, and for a reconcile after each snapshot.
	followsClosely bool
}

type desired = worker.Desired[goal]

// snapshot is one reading of Kafka's state by the worker. It is never changed.
type snapshot struct {
	*planner.ClusterState
	// factors has the replication factor of each topic whose resource asks for one.
	factors map[string]int32
	// controllerSetID is that of the goal at the time takenAt.
	controllerSetID string
	// refusal is Kafka's answer to the actions that followed the previous snapshot, if it refused one.
	refusal string
	// brokerSetID identifies the brokers that were ready at the time takenAt, when the reading began.
	brokerSetID string
	takenAt     time.Time
}

// supervisor implements engine.Supervisor. The groups of its fields belong to different goroutines.
type supervisor struct {
	cluster        client.ObjectKey
	worker         *worker.Worker[goal]
	enqueueCluster func()
	usage          usage.Monitor

	// snapshot is written by the worker. It is nil until the brokers have answered.
	snapshot atomic.Pointer[snapshot]
	// writtenPasswords belongs to the worker. It has the passwords that Kafka was given, which cannot be read back.
	writtenPasswords access.DesiredUsers

	// lastRestarted and maxUnavailable belong to the cluster controller. They are the pod that it deleted last, and the
	// value that it last gave each disruption budget, by name.
	lastRestarted  types.UID
	maxUnavailable map[string]int32

	// joining belongs to the topic controller.
	joining joiningBrokers
}

// Supervise implements engine.Engine.
func (Engine) Supervise(ctx context.Context, cluster client.ObjectKey, settings worker.Settings) engine.Supervisor {
	s := &supervisor{cluster: cluster, enqueueCluster: settings.EnqueueCluster, writtenPasswords: access.DesiredUsers{}}
	s.worker = worker.New[goal](ctx, settings, worker.Driver{
		NewSession:  func(c *worker.Connection) worker.Session { return newSession(c, s, s.worker.Desired) },
		OutageGrace: electionTime,
		OnReset:     func() { s.snapshot.Store(nil) },
		OnRequest:   requestCounter.With(seriesOf(cluster)).Inc,
	})
	s.usage.Start(ctx, cluster, requestCounter.With(seriesOf(cluster)).Inc)
	return s
}

func (s *supervisor) Requests() *worker.Requests { return s.worker.Requests }

func (s *supervisor) Plan(o engine.Observed) engine.Plan {
	p := newPlan(observe(o, s.snapshot.Load()))
	p.supervisor = s
	return p
}

func (s *supervisor) AwaitBrokers(c *engine.Cluster, everReady int32, now time.Time) conditions.State {
	if last := s.snapshot.Load(); last != nil {
		return s.joining.await(c, last.ClusterState, everReady, now)
	}
	return conditions.State{}
}

func (s *supervisor) Close() {
	dropGauges(s.cluster)
	s.usage.Close()
	requestCounter.Delete(seriesOf(s.cluster))
}
