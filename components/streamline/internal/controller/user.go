package controller

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/tools/events"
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

// userController checks that a user can log in, and writes the user's connection Secret. It is the cluster controller
// that generates the credentials and gives them to the brokers.
type userController struct {
	api      engine.API
	registry *clusterRegistry
	objects  *apply.Engine
	// events is nil in a preview.
	events events.EventRecorder
}

func (r *userController) reconcile(ctx context.Context, u *user) (reconciler.Outcome, error) {
	if !finalizer.IsSet(u) {
		return undecided, finalizer.Set(ctx, r.api.Client, u, true)
	}

	// Observe: what the cluster controller has made of this user.
	p, err := r.registry.parentOf(ctx, names.RefOfUser(u))
	switch {
	case err != nil:
		return reconciler.Outcome{}, err
	case p.clusterInfo == nil:
		return undecided, nil
	case p.cluster == nil:
		return r.refuse(u, p.available), nil
	case p.wanted == nil:
		return noLogin(p.blocked.About("the cluster " + p.cluster.Name)).report(u), nil
	case !p.refusedUsers[client.ObjectKeyFromObject(u)].IsReady():
		u.Status.Username = ""
		return r.refuse(u, p.refusedUsers[client.ObjectKeyFromObject(u)]), nil
	}
	given := p.users[names.Username(u)]
	if given.UID != u.UID || given.Generation != u.Generation {
		return undecided, nil
	}
	key, requests := client.ObjectKeyFromObject(u), p.supervisor.Requests()
	if !given.Fault.IsReady() && !given.HasLogin {
		requests.WithdrawUser(key)
		reportUserPause(u)
		return noLogin(given.Fault).report(u), nil
	}

	// Decide: whether the brokers can have this user yet.
	isRolledOut := allBrokersStartedWith(u, p)
	obstacle := loginObstacle(p, isRolledOut)

	// Act: have the worker log in as the user, and write the connection Secret.
	login := noLogin(obstacle)
	if obstacle.IsReady() {
		login = judgeLogin(u, p, given, requests.SubmitUser(names.Username(u), key, loginRequest(given)))
	} else {
		requests.WithdrawUser(key)
	}
	// Where running brokers are given a password, only a login shows that they have it.
	brokersHaveIt := login.worked() || isRolledOut && !p.engine.ChangesUsersLive()
	secret, err := r.applyConnectionSecret(ctx, u, p, given.Login, brokersHaveIt)

	// Report.
	outcome := login.report(u)
	if err != nil && secret.State.IsReady() {
		return reconciler.Outcome{}, err
	}
	reportSecrets(u, given, secret)
	if brokersHaveIt && secret.State.IsReady() && len(secret.Live) > 0 && !common.IsPaused(u) {
		r.reportPassword(u, given, login.hasPreviousPassword)
	}
	reportRules(u, given, login)
	if fault := given.Fault.Worst(secret.State); !fault.IsReady() {
		outcome.State = fault.Worst(outcome.State)
	}
	outcome.RetryAfter = secret.RetryAfter
	return outcome, err
}

// refuse reports on a user that its cluster does not have.
func (r *userController) refuse(u *user, why conditions.State) reconciler.Outcome {
	r.registry.withdrawUser(client.ObjectKeyFromObject(u))
	u.Status.ACLs = nil
	return noLogin(why).report(u)
}

// allBrokersStartedWith reports whether every broker runs with the listener and the account that a user is to have.
func allBrokersStartedWith(u *user, p parent) bool {
	name := names.Username(u)
	return len(p.running) > 0 && !slices.ContainsFunc(p.running, func(running *access.Policy) bool {
		return !p.engine.SameForUsers(p.wanted, running) || p.lacksLoginOf(u, running) ||
			!equality.Semantic.DeepEqual(p.wanted.Account(name), running.Account(name))
	})
}

// loginObstacle is ready if a login is worth trying.
func loginObstacle(p parent, isRolledOut bool) conditions.State {
	if isRolledOut || p.available.IsStalled() {
		return p.available
	}
	return awaitingRestart(p, "with this user as specified")
}

func awaitingRestart(p parent, how string) conditions.State {
	state := conditions.Reconciling(streamlinev1.ReasonAwaitingRestart,
		"waiting for the broker of %s to start %s", p.cluster.Name, how)
	if !p.blocked.IsReady() {
		state.Level = p.blocked.Level
		state.Message += ", but on the cluster: " + p.blocked.Message
	}
	return state
}

func loginRequest(given credentials.User) worker.UserRequest {
	request := worker.UserRequest{
		Login: given.Login, OnEveryBroker: given.Rotation.AwaitsConnectionSecret(),
		HasOnePassword: given.Rotation.IsReplacement && given.Rotation.Previous == nil,
	}
	if given.Account != nil {
		request.Permissions = access.Permissions{Rules: given.Account.Rules, Quotas: given.Account.Quotas}
	}
	return request
}

// applyConnectionSecret changes an existing Secret only once the brokers have the credentials that it would hold.
func (r *userController) applyConnectionSecret(
	ctx context.Context, u *user, p parent, login access.Login, brokersHaveIt bool,
) (apply.Result, error) {
	objects := []client.Object{resources.ConnectionSecret(p.cluster, u, p.policyForClients(), login)}
	if !brokersHaveIt && !common.IsPaused(u) {
		if seen, err := r.objects.Observe(ctx, u, objects); err != nil || len(seen.Live) > 0 {
			return seen, err
		}
	}
	return r.objects.Sync(ctx, u, objects)
}

// loginState is what is known of a user's login.
type loginState struct {
	// isPending means that the worker has not tried the login yet. The other fields are then not set.
	isPending bool
	// available is ready if the login worked. overall is ready if the brokers also have the user as specified.
	available, overall conditions.State
	// isInSync means that the login worked, and that the brokers have the rights and passwords that they were given.
	isInSync bool
	// hasPreviousPassword means that the brokers still have the old password of a rotation that has ended.
	hasPreviousPassword bool
}

func noLogin(why conditions.State) loginState { return loginState{available: why, overall: why} }

func (l loginState) worked() bool { return !l.isPending && l.available.IsReady() }

// judgeLogin turns the worker's result, which may be nil, into a loginState.
func judgeLogin(u *user, p parent, given credentials.User, result *worker.UserResult) loginState {
	isStoppedByPause := p.engine.ChangesUsersLive() && (common.IsPaused(u) || common.IsPaused(p.cluster))
	switch {
	case result == nil:
		return loginState{isPending: true}
	case isStoppedByPause && (result.Refusal != "" || len(result.Differences) > 0):
		return noLogin(conditions.HeldByPause())
	case result.Refusal != "":
		return noLogin(
			conditions.Reconciling(streamlinev1.ReasonLoginFailed, "a login as this user failed: %s", result.Refusal))
	}
	worked := conditions.Ready(streamlinev1.ReasonLoggedIn, "a login as this user worked, and the broker has its ACLs")
	if !p.wanted.AuthenticatesUsersOf(given.Login.Method) {
		worked = conditions.Ready(streamlinev1.ReasonConnected, "a connection with this user's Secret worked")
	}
	if len(result.Differences) > 0 {
		differ := conditions.Stalled(streamlinev1.ReasonRulesDiffer,
			"the user's rights on the broker differ from the spec: %s", conditions.JoinItems(result.Differences))
		return loginState{available: worked, overall: differ, hasPreviousPassword: result.HasPreviousPassword}
	}
	return loginState{available: worked, overall: worked.Worst(given.Shortfall), isInSync: true}
}

// report sets a user's condition Available, and returns the outcome of its reconcile.
func (l loginState) report(u *user) reconciler.Outcome {
	if l.isPending {
		return undecided
	}
	conditions.SetBool(&u.Status.Status, u.Generation, common.ConditionAvailable, l.worked(), l.available)
	return reconciler.Outcome{State: l.overall}
}

// reportUserPause sets the condition Paused where the apply engine, which usually does that, is not called.
func reportUserPause(u *user) {
	var note string
	if common.IsPaused(u) {
		note = "nothing is changed"
	}
	conditions.SetPaused(&u.Status.Status, u.Generation, note)
}

func reportSecrets(u *user, given credentials.User, connection apply.Result) {
	u.Status.Username, u.Status.Prefix = names.Username(u), names.RefOfUser(u).Prefix()
	u.Status.CredentialsSecret, u.Status.CredentialsSource = given.Secret, given.Source
	u.Status.ConnectionSecret = ""
	if len(connection.Live) > 0 {
		u.Status.ConnectionSecret = names.Connection(u)
	}
}

// maxShownRules bounds status.acls.
const maxShownRules = 50

// reportRules lists the rules of a tenant's user, whose spec has only the relative names.
func reportRules(u *user, given credentials.User, login loginState) {
	if login.isPending {
		return
	}
	u.Status.ACLs = nil
	if login.isInSync && given.Account != nil && names.RefOfUser(u).IsTenant() {
		for _, rule := range given.Account.Rules[:min(len(given.Account.Rules), maxShownRules)] {
			u.Status.ACLs = append(u.Status.ACLs, rule.String())
		}
	}
}

func setUserPhase(u *user, state conditions.State) {
	wasInForce := u.Status.Phase != "" && u.Status.Phase != streamlinev1.PhasePending
	u.Status.Summary = summarize(u, state, wasInForce && state.Reason == streamlinev1.ReasonAwaitingRestart)
}
