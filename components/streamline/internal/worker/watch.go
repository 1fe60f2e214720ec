package worker

import (
	"context"
	"maps"
	"reflect"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/clusteradmin"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

const (
	// busySurvey is the time between two surveys of a cluster that is changing.
	busySurvey = time.Second
	// pollInterval bounds how long a replica can be out of sync before the disruption budget and status show it.
	pollInterval = 5 * time.Second
)

// Sight is the last survey of a Kafka cluster. It is never changed.
type Sight struct {
	*planner.ClusterState
	// Factors are those that the topics' resources ask for.
	Factors map[string]int32
	// Refusal is Kafka's answer to the work that followed the survey before, if that was no.
	Refusal string
	// Lineup is that of the brokers that were ready when the survey began, at the time Taken.
	Lineup string
	Taken  time.Time
}

// Sight returns the last one, or nil.
func (k *Keeper) Sight() *Sight {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.sight
}

// watch is the part of a round that looks after a Kafka cluster as a whole.
type watch struct {
	// seen is the last survey, for the duty that is given, and plan the work that followed from it.
	seen       *Sight
	given      Duty
	plan       planner.Actions
	nextSurvey time.Time
	nextPoll   time.Time
	// rate is the limit on moves that this round has set.
	rate    int64
	refusal string
}

// surveyIn brings the next survey forward.
func (w *watch) surveyIn(wait time.Duration) {
	if at := time.Now().Add(wait); at.Before(w.nextSurvey) {
		w.nextSurvey = at
	}
}

// isSurveyDue polls the cluster now and then, which costs it less than a survey.
func (r *round) isSurveyDue(ctx context.Context, duty Duty) (bool, error) {
	switch {
	case r.seen == nil || !time.Now().Before(r.nextSurvey) || duty.Lineup() != r.seen.Lineup:
		return true, nil
	case duty.Goal != r.given.Goal || duty.Held != r.given.Held || duty.Watch != r.given.Watch || len(duty.Recoveries) != len(r.given.Recoveries):
		return true, nil
	case time.Now().Before(r.nextPoll):
		return false, nil
	}
	polled, err := (&clusteradmin.Client{Client: r.broker}).Poll(ctx)
	if err != nil {
		return false, err
	}
	r.nextPoll = time.Now().Add(pollInterval)
	return !maps.Equal(polled.Voters, r.seen.Voters) || len(polled.ChangedSince(r.seen.ClusterState)) > 0, nil
}

// lookAround surveys the cluster if that is due, and does the work that follows.
func (r *round) lookAround(ctx context.Context, duty Duty) error {
	due, err := r.isSurveyDue(ctx, duty)
	if !due {
		return err
	}
	sight := &Sight{Factors: r.factors(), Refusal: r.refusal, Lineup: duty.Lineup(), Taken: time.Now()}
	if sight.ClusterState, err = (&clusteradmin.Client{Client: r.broker}).ReadState(ctx); err != nil {
		return err
	}
	old := r.Sight()
	if old != nil {
		sight.Follow(old.ClusterState)
		changed := sight.ChangedSince(old.ClusterState)
		r.topics.repeatNamed(func(name string) bool { return changed[name] })
	}
	brokers := r.plan.Brokers
	r.seen, r.given, r.plan = sight, duty, sight.Plan(duty.Goal, sight.Factors)
	r.mu.Lock()
	r.sight = sight
	r.mu.Unlock()
	if old == nil || duty.Watch || !reflect.DeepEqual(*old, Sight{sight.ClusterState, sight.Factors, sight.Refusal, sight.Lineup, old.Taken}) {
		r.RingCluster()
	}

	if r.refusal = ""; !duty.Held {
		if err = r.carryOut(ctx); kafkaclient.IsRefusal(err) {
			r.refusal, err = err.Error(), nil
		}
	}
	r.nextSurvey, r.nextPoll = time.Now().Add(idle), time.Now().Add(pollInterval)
	if duty.Watch || r.plan.Busy && !duty.Held || r.refusal != "" {
		r.surveyIn(busySurvey)
	}
	r.topics.repeat(func(last *TopicReport) bool { return last.Waiting != "" || brokers != r.plan.Brokers })
	return err
}

func (r *round) factors() map[string]int32 {
	factors := map[string]int32{}
	r.topics.each(func(name string, order TopicOrder, last *TopicReport) {
		if order.Action == Converge && order.Want.Factor > 0 && last != nil && last.Topic != nil && !order.Want.Shrinks(last.Topic) {
			factors[name] = order.Want.Factor
		}
	})
	return factors
}

// carryOut sets the limits before the moves start, so that none runs at full speed.
func (r *round) carryOut(ctx context.Context) error {
	w, goal, logger := r.plan, r.given.Goal, log.FromContext(ctx)
	rate := goal.Rate
	if !w.Throttled {
		rate = 0
	}
	for _, chore := range []struct {
		due  bool
		what string
		do   func() error
	}{
		{len(r.given.Recoveries) > 0, "Electing the replicas that have outlived a lost volume", func() error { return r.electSurvivors(ctx) }},
		{len(w.Elect) > 0, "Electing lone replicas", func() error { return (&clusteradmin.Client{Client: r.broker}).Elect(ctx, w.Elect) }},
		{rate != r.rate || rate == 0 && len(w.Unthrottle) > 0, "Setting the rate of moves", func() error { return r.setRate(ctx, rate) }},
		{len(w.Throttles)+len(w.Unthrottle) > 0, "Choosing the replicas to throttle", func() error {
			return (&clusteradmin.Client{Client: r.broker}).Throttle(ctx, r.seen.ClusterState, w.Throttles, w.Unthrottle)
		}},
		{len(w.Minimums) > 0, "Lowering min.insync.replicas for a move", func() error {
			return (&clusteradmin.Client{Client: r.broker}).LowerMinimums(ctx, r.seen.ClusterState, w.Minimums)
		}},
		{len(w.Restore) > 0, "Restoring min.insync.replicas after a move", func() error {
			return (&clusteradmin.Client{Client: r.broker}).RestoreMinimums(ctx, r.seen.ClusterState, w.Restore)
		}},
		{len(w.Raised) > 0, "Raising the min.insync.replicas of Kafka's own topics", func() error { return (&clusteradmin.Client{Client: r.broker}).SetMinimums(ctx, w.Raised) }},
		{len(w.Moves) > 0, "Moving partitions", func() error { return (&clusteradmin.Client{Client: r.broker}).Move(ctx, w.Moves) }},
		{len(w.Unregister) > 0, "Unregistering a broker", func() error { return (&clusteradmin.Client{Client: r.broker}).Unregister(ctx, w.Unregister[0]) }},
		{w.MinInSync > 0, "Setting the default min.insync.replicas", func() error { return (&clusteradmin.Client{Client: r.broker}).SetMinInSync(ctx, w.MinInSync) }},
		{w.MetadataVersion > 0, "Raising the metadata version", func() error { return (&clusteradmin.Client{Client: r.broker}).Raise(ctx, w.MetadataVersion) }},
	} {
		if chore.due {
			logger.Info(chore.what)
			if err := chore.do(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *round) setRate(ctx context.Context, rate int64) error {
	err := (&clusteradmin.Client{Client: r.broker}).SetRate(ctx, rate)
	if err == nil {
		r.rate = rate
	}
	return err
}
