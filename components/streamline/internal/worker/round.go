package worker

import (
	"context"
	"sync"
	"time"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

const (
	// A step reads this many topics in one request, which keeps that below the broker's limit, and tries this many logins.
	topicBatch, userBatch = 500, 16
	// Orders for Kafka wait until no more come, so that many share a request.
	quietSpell, longestGathering = 250 * time.Millisecond, 5 * time.Second
	// firstLook is how long Kafka gets to show a change before it is first asked.
	firstLook = 50 * time.Millisecond
	// idle is the pause with nothing to do. An order or an audit ends it.
	idle = time.Hour
)

// round is the work over one connection.
type round struct {
	*Keeper
	broker   *kafkaclient.Client
	greeting kafkaclient.Description
	// patience is how long askEach waits.
	patience time.Duration
	// books are what the broker last said of its users. The Streamline broker's cannot change while it runs.
	books access.ActualUsers

	// gathered orders came from earliest to latest.
	gathered         int
	earliest, latest time.Time
	watch
	bookkeeping
}

// audit makes every topic due, and every login that has failed.
func (r *round) audit(ctx context.Context) (err error) {
	if r.Quirks.Replicated {
		r.nextSurvey = time.Time{}
	} else if r.greeting, err = r.broker.Describe(ctx); err == nil && r.books.Rules == nil && r.broker.Policy.Authentication {
		r.books.Rules, err = r.broker.Rules(ctx)
	}
	r.topics.repeat(func(*TopicReport) bool { return true })
	r.reopenBooks()
	return err
}

// step does one batch of each kind, and returns how long there is nothing more to do.
func (r *round) step(ctx context.Context) (pause time.Duration, err error) {
	if !r.askAgain.IsZero() && time.Now().After(r.askAgain) {
		r.reopenBooks()
	}
	users := r.users.take(userBatch) // Before the duty is read, so that the ledger is no older than they are.
	pause = idle
	if r.Quirks.Replicated {
		duty := r.dutyNow()
		if err := r.lookAround(ctx, duty); err != nil {
			return 0, err
		}
		if err := r.keepBooks(ctx, duty); err != nil {
			return 0, err
		}
	}
	if wait := r.gather(time.Now()); wait > 0 {
		pause = wait
	} else if topics := r.topics.take(topicBatch); len(topics) > 0 {
		if err := r.tend(ctx, topics); err != nil {
			return 0, err
		}
		pause = 0
	}

	reports := make([]UserReport, len(users))
	var logins sync.WaitGroup // A user's quota may hold one up.
	for i, u := range users {
		logins.Go(func() { reports[i] = r.check(ctx, u.name, u.order) })
	}
	if logins.Wait(); ctx.Err() != nil {
		return 0, ctx.Err()
	}
	for i, u := range users {
		r.noteLogin(u, reports[i])
		r.users.file(u, reports[i])
	}
	if len(users)+r.users.waiting() > 0 {
		return 0, nil
	}
	if r.Quirks.Replicated {
		pause = min(pause, time.Until(r.nextSurvey), time.Until(r.nextPoll))
	}
	if !r.askAgain.IsZero() {
		pause = min(pause, time.Until(r.askAgain))
	}
	return pause, nil
}

// gather returns how long the topics that are due should still wait for company.
func (r *round) gather(now time.Time) time.Duration {
	due := r.topics.waiting()
	if r.gathered == 0 {
		r.earliest = now
	}
	if due != r.gathered {
		r.gathered, r.latest = due, now
	}
	wait := min(r.latest.Add(quietSpell).Sub(now), r.earliest.Add(longestGathering).Sub(now))
	if !r.Quirks.Replicated || due == 0 || due >= topicBatch || wait <= 0 {
		r.gathered = 0
		return 0
	}
	return wait
}

// catchUp calls read until it finds that the broker shows a change, or has had time enough to.
func (r *round) catchUp(ctx context.Context, read func() (shown bool, err error)) error {
	for wait := firstLook; ; wait *= 2 {
		if r.Quirks.Replicated {
			if err := sleep(ctx, wait); err != nil {
				return err
			}
		}
		if shown, err := read(); shown || err != nil || !r.Quirks.Replicated || wait > time.Second {
			return err
		}
	}
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}
