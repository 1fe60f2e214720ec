package kafka

import (
	"context"
	"maps"
	"reflect"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

const (
	// busyInterval is the time between two snapshots of a cluster that is changing.
	busyInterval = time.Second
	// pollInterval bounds how long a replica can be out of sync before the disruption budget and the status show it.
	pollInterval = 5 * time.Second
)

// clusterSync is a session's state for the cluster as a whole.
type clusterSync struct {
	// snapshot is the last that this session took. desired is what was asked at that time, and actions are what
	// followed from the two.
	snapshot *snapshot
	desired  desired
	actions  planner.Actions
	// refusal is Kafka's answer to those actions, if it refused one.
	refusal string

	nextSnapshot, nextPoll time.Time
	// moveRate is the limit on moves that this session has set.
	moveRate int64
}

// snapshotSoon brings the next snapshot forward.
func (c *clusterSync) snapshotSoon() {
	if at := time.Now().Add(busyInterval); at.Before(c.nextSnapshot) {
		c.nextSnapshot = at
	}
}

// syncCluster takes a snapshot if one is due, and carries out the planner's actions for it.
func (s *session) syncCluster(ctx context.Context, desired desired) error {
	if isDue, err := s.isSnapshotDue(ctx, desired); !isDue {
		return err
	}
	taken, err := s.takeSnapshot(ctx, desired)
	if err != nil {
		return err
	}
	c, goal := &s.cluster, desired.Goal
	brokersBefore := c.actions.Brokers
	c.snapshot, c.desired, c.actions = taken, desired, taken.Plan(goal.cluster, taken.factors)

	c.refusal = ""
	if !goal.readOnly {
		if err = s.carryOutActions(ctx); kafkaclient.IsRefusal(err) {
			c.refusal, err = err.Error(), nil
		}
	}
	c.nextSnapshot, c.nextPoll = time.Now().Add(worker.Idle), time.Now().Add(pollInterval)
	if goal.followsClosely || c.actions.HasMoreWork && !goal.readOnly || c.refusal != "" {
		c.snapshotSoon()
	}
	s.Topics.Repeat(func(last *worker.TopicResult) bool {
		return last.Waiting != "" || brokersBefore != c.actions.Brokers
	})
	return err
}

// isSnapshotDue also polls the cluster for changes now and then. A poll costs Kafka less than a snapshot.
func (s *session) isSnapshotDue(ctx context.Context, desired desired) (bool, error) {
	c := &s.cluster
	switch goal, last := desired.Goal, c.desired.Goal; {
	case c.snapshot == nil || !time.Now().Before(c.nextSnapshot):
		return true, nil
	case worker.BrokerSetID(desired.Brokers) != c.snapshot.brokerSetID:
		return true, nil
	case goal.cluster != last.cluster || goal.readOnly != last.readOnly || goal.controllerSetID != last.controllerSetID:
		return true, nil
	case goal.followsClosely != last.followsClosely || len(goal.recoveries) != len(last.recoveries):
		return true, nil
	case time.Now().Before(c.nextPoll):
		return false, nil
	}
	polled, err := s.admin.ReadQuorumAndPartitions(ctx)
	if err != nil {
		return false, err
	}
	c.nextPoll = time.Now().Add(pollInterval)
	return !maps.Equal(polled.Voters, c.snapshot.Voters) || len(polled.ChangedSince(c.snapshot.ClusterState)) > 0, nil
}

// takeSnapshot reads Kafka's state, and tells the controllers what has changed.
func (s *session) takeSnapshot(ctx context.Context, desired desired) (*snapshot, error) {
	taken := &snapshot{
		factors: s.wantedFactors(), refusal: s.cluster.refusal, controllerSetID: desired.Goal.controllerSetID,
		brokerSetID: worker.BrokerSetID(desired.Brokers), takenAt: time.Now(),
	}
	state, err := s.admin.ReadState(ctx)
	if err != nil {
		return nil, err
	}
	taken.ClusterState = state

	previous := s.supervisor.snapshot.Load()
	if previous != nil {
		taken.MarkUnsettled(previous.ClusterState)
		s.Topics.RepeatNamed(taken.ChangedSince(previous.ClusterState))
	}
	s.supervisor.snapshot.Store(taken)
	if previous == nil || desired.Goal.followsClosely || !isSameButForTime(*previous, *taken) {
		s.supervisor.enqueueCluster()
	}
	return taken, nil
}

func isSameButForTime(a, b snapshot) bool {
	a.takenAt = b.takenAt
	return reflect.DeepEqual(a, b)
}

// wantedFactors returns the replication factor of each existing topic whose resource asks for one.
func (s *session) wantedFactors() map[string]int32 {
	factors := map[string]int32{}
	s.Topics.Each(func(name string, request worker.TopicRequest, last *worker.TopicResult) {
		exists := last != nil && last.Topic != nil && last.OverLimit == ""
		if request.Action == worker.Converge && request.Want.Factor > 0 && exists && !request.Want.Shrinks(last.Topic) {
			factors[name] = request.Want.Factor
		}
	})
	return factors
}

// carryOutActions stops at the first error. It sets the limits before it starts a move, so that none runs at full
// speed.
func (s *session) carryOutActions(ctx context.Context) (err error) {
	c, admin := &s.cluster, s.admin
	a, state := c.actions, c.snapshot.ClusterState
	do := func(isDue bool, logMessage string, action func() error) {
		if isDue && err == nil {
			log.FromContext(ctx).Info(logMessage)
			err = action()
		}
	}
	var rate int64
	if a.NeedsThrottleRate {
		rate = c.desired.Goal.cluster.BytesPerSecond
	}

	do(len(c.desired.Goal.recoveries) > 0, "Electing the replicas that have outlived a lost volume",
		func() error { return s.electSurvivors(ctx) })
	do(len(a.Elect) > 0, "Electing lone replicas",
		func() error { return admin.ElectUncleanLeaders(ctx, a.Elect) })
	do(rate != c.moveRate || rate == 0 && len(a.Unthrottle) > 0, "Setting the rate of moves",
		func() error { return s.setMoveRate(ctx, rate) })
	do(len(a.Throttles)+len(a.Unthrottle) > 0, "Choosing the replicas to throttle",
		func() error { return admin.SetThrottledReplicas(ctx, state, a.Throttles, a.Unthrottle) })
	do(len(a.LowerMinInSync) > 0, "Lowering min.insync.replicas for a move",
		func() error { return admin.LowerMinInSync(ctx, state, a.LowerMinInSync) })
	do(len(a.RestoreMinInSync) > 0, "Restoring min.insync.replicas after a move",
		func() error { return admin.RestoreMinInSync(ctx, state, a.RestoreMinInSync) })
	do(len(a.RaiseMinInSync) > 0, "Raising the min.insync.replicas of Kafka's own topics",
		func() error { return admin.SetTopicMinInSync(ctx, a.RaiseMinInSync) })
	do(len(a.Moves) > 0, "Moving partitions",
		func() error { return admin.ReassignPartitions(ctx, a.Moves) })
	do(len(a.Unregister) > 0, "Unregistering a broker",
		func() error { return admin.UnregisterBroker(ctx, a.Unregister[0]) })
	do(a.DefaultMinInSync > 0, "Setting the default min.insync.replicas",
		func() error { return admin.SetDefaultMinInSync(ctx, a.DefaultMinInSync) })
	do(a.MetadataVersion > 0, "Raising the metadata version",
		func() error { return admin.UpgradeMetadataVersion(ctx, a.MetadataVersion) })
	return err
}

func (s *session) setMoveRate(ctx context.Context, rate int64) error {
	err := s.admin.SetThrottleRate(ctx, rate)
	if err == nil {
		s.cluster.moveRate = rate
	}
	return err
}
