package streamline

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/reconciler"
)

const reasonAwaitingRestart = "AwaitingRestart"

type userLoop struct {
	*board
	objects *apply.Engine
	server  client.Reader
}

// gone makes every keeper forget a user's password.
func (l userLoop) gone(key client.ObjectKey) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.posts {
		p.keeper.WithdrawUser(key)
	}
}

func (l userLoop) converge(ctx context.Context, u *user) (reconciler.Outcome, error) {
	if !finalizer.Holds(u) {
		return undecided, finalizer.Set(ctx, l.client, u, true)
	}
	p, err := l.parentOf(ctx, u.Namespace, u.Spec.ClusterRef)
	switch {
	case err != nil:
		return reconciler.Outcome{}, err
	case p.view == nil:
		return undecided, nil
	case p.cluster == nil:
		return untried(u, p.available), nil
	case p.wanted == nil:
		return untried(u, p.held.In("the cluster "+p.cluster.Name)), nil
	}
	s := p.users[u.Name]
	if s.UID != u.UID || s.Generation != u.Generation {
		return undecided, nil
	}
	if !s.Fault.IsReady() && !s.HasLogin {
		p.keeper.WithdrawUser(client.ObjectKeyFromObject(u))
		conditions.SetPaused(&u.Status.Status, u.Generation, map[bool]string{true: "nothing is changed"}[common.IsPaused(u)])
		return untried(u, s.Fault), nil
	}

	inForce := p.inForce(u)
	outcome, loggedIn := try(u, p, s, inForce)
	// Kafka gets a password while it runs, so only a login shows that it has it.
	seen, err := l.connect(ctx, u, p, s, loggedIn || inForce && !engine.IsKafka(p.cluster))
	if err != nil && seen.State.IsReady() {
		return reconciler.Outcome{}, err
	}
	u.Status.Username, u.Status.CredentialsSecret, u.Status.CredentialsSource, u.Status.ConnectionSecret = u.Name, s.Secret, s.Source, ""
	if len(seen.Live) > 0 {
		u.Status.ConnectionSecret = names.Connection(u)
	}
	if fault := s.Fault.Or(seen.State); !fault.IsReady() {
		outcome.State = fault.Or(outcome.State)
	}
	outcome.RetryAfter = seen.RetryAfter
	return outcome, err
}

// inForce reports whether every broker has started with what a user needs, as it is wanted.
func (p parent) inForce(u *user) bool {
	same := access.SameListener
	if engine.IsKafka(p.cluster) { // Its users stay Ready through a rolling restart that they cannot notice.
		same = access.SameForClients
	}
	return len(p.running) > 0 && !slices.ContainsFunc(p.running, func(running *access.Policy) bool {
		return !same(p.wanted, running) || !equality.Semantic.DeepEqual(p.wanted.Account(u.Name), running.Account(u.Name))
	})
}

// connect writes the connection Secret. One that exists changes only once the broker takes what it would hold.
func (l userLoop) connect(ctx context.Context, u *user, p parent, s credentials.Standing, taken bool) (apply.Result, error) {
	secret := resources.Connection(p.cluster, u, p.wanted, s.Login)
	if !taken && !common.IsPaused(u) {
		if seen, err := l.objects.Observe(ctx, u, []client.Object{secret}); err != nil || len(seen.Live) > 0 {
			return seen, err
		}
	}
	return l.objects.Sync(ctx, u, []client.Object{secret})
}

// untried is the outcome for a user whose login has not been seen to work.
func untried(u *user, why conditions.State) reconciler.Outcome {
	conditions.Flag(&u.Status.Status, u.Generation, available, false, why)
	return reconciler.Outcome{State: why}
}

// try has the keeper log in as the user, once the broker runs with its account.
func try(u *user, p parent, s credentials.Standing, inForce bool) (outcome reconciler.Outcome, loggedIn bool) {
	key := client.ObjectKeyFromObject(u)
	if !inForce || !p.available.IsReady() {
		p.keeper.WithdrawUser(key)
		if inForce || p.available.IsStalled() {
			return untried(u, p.available), false
		}
		return untried(u, awaitingRestart(p, "with this user as specified")), false
	}
	order := worker.UserOrder{Login: s.Login}
	if s.Account != nil {
		order.Rights = access.Rights{Rules: s.Account.Rules, Quotas: s.Account.Quotas}
	}
	report := p.keeper.User(key, order)
	switch {
	case report == nil:
		return undecided, false
	case (report.Refusal != "" || len(report.Differences) > 0) && engine.IsKafka(p.cluster) && (common.IsPaused(u) || common.IsPaused(p.cluster)):
		return untried(u, conditions.HeldByPause()), false
	case report.Refusal != "":
		return untried(u, conditions.Reconciling(streamlinev1.ReasonLoginFailed, "a login as this user failed: %s", report.Refusal)), false
	}
	worked := conditions.Ready(streamlinev1.ReasonLoggedIn, "a login as this user worked, and the broker has its ACLs")
	if !p.wanted.Authentication {
		worked = conditions.Ready(streamlinev1.ReasonConnected, "a connection with this user's Secret worked")
	}
	conditions.Flag(&u.Status.Status, u.Generation, available, true, worked)
	if len(report.Differences) > 0 {
		return reconciler.Outcome{State: conditions.Stalled(streamlinev1.ReasonRulesDiffer, "the broker's ACLs are not those that it was given: %s", conditions.List(report.Differences))}, true
	}
	return reconciler.Outcome{State: worked.Or(s.Shortfall)}, true
}

func awaitingRestart(p parent, how string) conditions.State {
	state := conditions.Reconciling(reasonAwaitingRestart, "waiting for the broker of %s to start %s", p.cluster.Name, how)
	if !p.held.IsReady() {
		state.Level, state.Message = p.held.Level, state.Message+", but on the cluster: "+p.held.Message
	}
	return state
}

// finalize holds a user until no broker has its account, or could get it. Then it deletes the generated Secrets.
func (l userLoop) finalize(ctx context.Context, u *user) (reconciler.Outcome, error) {
	p, err := l.parentOf(ctx, u.Namespace, u.Spec.ClusterRef)
	switch {
	case err != nil:
		return reconciler.Outcome{}, err
	case p.cluster == nil:
	case p.view == nil || p.users[u.Name].UID == u.UID:
		return undecided, nil
	case p.applied.Account(u.Name) != nil || slices.ContainsFunc(p.running, func(policy *access.Policy) bool { return policy == nil || policy.Account(u.Name) != nil }):
		return reconciler.Outcome{State: awaitingRestart(p, "without this user")}, nil
	case engine.IsKafka(p.cluster) && p.authenticates():
		if outcome := revoke(u, p); outcome != (reconciler.Outcome{}) {
			return outcome, nil
		}
	}
	if err := l.deleteGenerated(ctx, u); err != nil {
		return reconciler.Outcome{}, err
	}
	return undecided, finalizer.Set(ctx, l.client, u, false)
}

// revoke returns the zero Outcome once Kafka has forgotten a user.
func revoke(u *user, p parent) reconciler.Outcome {
	if !p.available.IsReady() {
		return reconciler.Outcome{State: conditions.Reconciling(p.available.Reason, "the user cannot be removed while the cluster %s is not available", p.cluster.Name)}
	}
	switch report := p.keeper.User(client.ObjectKeyFromObject(u), worker.UserOrder{Gone: true}); {
	case report == nil:
		return undecided
	case len(report.Differences) > 0:
		return reconciler.Outcome{State: p.held.In("the cluster " + p.cluster.Name).Or(conditions.Reconciling(streamlinev1.ReasonRevoking, "the brokers still have this user"))}
	}
	return reconciler.Outcome{}
}

func setUserPhase(u *user, state conditions.State) {
	last := u.Status.Phase
	summarise(&u.Status.Summary, u, state, state.Reason == reasonAwaitingRestart && last != "" && last != streamlinev1.PhasePending)
}
