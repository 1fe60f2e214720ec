package keeper

import (
	"context"
	"sync"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/admin"
)

// A step reads this many topics in one request, which keeps that below the broker's limit, and tries this many logins.
const topicBatch, userBatch = 500, 16

// round is the work over one connection.
type round struct {
	*Keeper
	broker   *admin.Client
	greeting admin.Greeting
	// rules are read once: they come from a file, and the sidecar lets no client change them.
	rules map[string][]access.Rule
}

// audit makes every topic due, and every login that has failed.
func (r *round) audit(ctx context.Context) (err error) {
	if r.greeting, err = r.broker.Greet(ctx); err == nil && r.rules == nil && r.broker.Policy.Authentication {
		r.rules, err = r.broker.Rules(ctx)
	}
	r.topics.repeat(func(*TopicReport) bool { return true })
	r.users.repeat(func(last *UserReport) bool { return last.Refusal != "" })
	return err
}

// step does one batch of each kind, and reports whether there was any.
func (r *round) step(ctx context.Context) (busy bool, err error) {
	topics := r.topics.take(topicBatch)
	if len(topics) > 0 {
		if err := r.tend(ctx, topics); err != nil {
			return true, err
		}
	}
	users := r.users.take(userBatch)
	var logins sync.WaitGroup // A user's quota may hold one up.
	for _, u := range users {
		logins.Go(func() { r.users.file(u, r.check(ctx, u.name, u.order)) })
	}
	logins.Wait()
	return len(topics)+len(users) > 0, ctx.Err()
}
