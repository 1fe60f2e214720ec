package kafka

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

const (
	// loginsPerAudit bounds the cost of noticing a password that was changed on the broker. Only a login can show that.
	loginsPerAudit = 48
	// userRetry is the time until a failed login, or a broker that did not answer, is tried again.
	userRetry = 10 * time.Second
	// writesPerSync is how often one sync sends the changes that Kafka still lacks.
	writesPerSync = 2
)

// userSync is a session's state for Kafka's users.
type userSync struct {
	// actual is what Kafka last said of its users.
	actual access.ActualUsers
	// synced are the users that actual was last compared with, on the brokers that brokerSetID identifies.
	synced      access.DesiredUsers
	brokerSetID string
	// isDue asks for a sync even if neither of those has changed.
	isDue bool
	// retryAt is when to call scheduleUserSync, or zero. It is apart from the next snapshot, which comes each second
	// during a restart.
	retryAt time.Time
}

func (u *userSync) retrySoon() {
	if u.retryAt.IsZero() {
		u.retryAt = time.Now().Add(userRetry)
	}
}

// scheduleUserSync schedules a new read of Kafka's users and retries the failed logins. It also tries the next few
// logins whose password Kafka stores.
func (s *session) scheduleUserSync() {
	s.users.isDue, s.users.retryAt = true, time.Time{}
	s.Users.Repeat((*worker.UserResult).Failed)
	s.Users.RepeatOldest(loginsPerAudit, func(request worker.UserRequest) bool { return request.Login.Method.IsScram() })
}

// syncUsers makes Kafka hold the goal's users and no others. If the goal has no users, it only reads.
func (s *session) syncUsers(ctx context.Context, desired desired) error {
	u, wanted, brokerSetID := &s.users, desired.Goal.users, worker.BrokerSetID(desired.Brokers)
	isUpToDate := !u.isDue && brokerSetID == u.brokerSetID && reflect.DeepEqual(wanted, u.synced)
	if isUpToDate || wanted == nil && !s.Client.Policy.HasLogins() {
		return nil
	}

	before := u.actual
	diff, err := s.readUsers(ctx, desired)
	needsWrite := !diff.changes.IsEmpty()
	for writes := 0; err == nil && writes < writesPerSync && !diff.changes.IsEmpty(); writes++ {
		diff, err = s.writeUsers(ctx, desired, diff.changes)
	}
	if err != nil {
		return err
	}

	maps.DeleteFunc(s.supervisor.writtenPasswords, func(name string, _ access.DesiredUser) bool {
		return len(u.actual.Passwords[name]) == 0
	})
	if diff.hasSilentBroker {
		u.retrySoon()
	}
	u.synced, u.brokerSetID, u.isDue = wanted, brokerSetID, false
	if needsWrite || !reflect.DeepEqual(before, u.actual) {
		s.Users.Repeat(func(last *worker.UserResult) bool {
			return wanted == nil || last.Failed() || len(last.Differences) > 0
		})
	}
	return nil
}

// userDiff is how Kafka's users differ from the goal's.
type userDiff struct {
	changes access.UserChanges
	// hasSilentBroker means that some broker did not say which passwords it has.
	hasSilentBroker bool
}

func (s *session) readUsers(ctx context.Context, desired desired) (diff userDiff, err error) {
	s.users.actual, err = s.Client.ReadUsers(ctx)
	if err != nil || desired.Goal.users == nil {
		return userDiff{}, err
	}
	s.users.actual.MissingOnSomeBroker, diff.hasSilentBroker = s.findMissingPasswords(ctx, desired.Brokers)
	diff.changes = desired.Goal.users.Diff(s.users.actual, s.supervisor.writtenPasswords)
	return diff, nil
}

// writeUsers sends some changes, and returns what still differs once the brokers have had time to show them.
func (s *session) writeUsers(
	ctx context.Context, desired desired, changes access.UserChanges,
) (diff userDiff, err error) {
	log.FromContext(ctx).Info("Changing users", "missingOnSomeBroker", len(s.users.actual.MissingOnSomeBroker))
	if err := s.Client.ApplyUserChanges(ctx, changes); kafkaclient.IsRefusal(err) {
		// The check of that user's login will show what the user lacks.
		log.FromContext(ctx).Error(err, "Kafka refused a change to a user")
	} else if err != nil {
		return userDiff{}, err
	}
	maps.Copy(s.supervisor.writtenPasswords, changes.Passwords)
	maps.Copy(s.supervisor.writtenPasswords, changes.PreviousPasswords)
	s.awaitPropagation(ctx, desired.Brokers, recordsPastForUsers)
	err = s.ReadBack(ctx, func() (isShown bool, err error) {
		diff, err = s.readUsers(ctx, desired)
		return diff.changes.IsEmpty(), err
	})
	return diff, err
}

// findMissingPasswords returns the users whose password this broker has and another broker lacks. Kafka can drop
// passwords from a broker that starts, if the cluster is older than the users of access.DesiredUsers.AddPlaceholders.
// Writing the passwords again repairs that.
func (s *session) findMissingPasswords(
	ctx context.Context, brokers []worker.Broker,
) (missing map[string]bool, hasSilentBroker bool) {
	here := s.users.actual.Passwords
	if len(here) == 0 {
		return nil, false
	}
	others := slices.DeleteFunc(slices.Clone(brokers), func(b worker.Broker) bool {
		return b.Incarnation == s.Broker.Incarnation
	})
	var mu sync.Mutex
	missing = map[string]bool{}
	err := s.AskEach(ctx, others, func(ctx context.Context, other *kafkaclient.Client) error {
		there, err := other.ReadPasswordMethods(ctx)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for name, methods := range here {
			if slices.ContainsFunc(methods, func(m access.Method) bool { return !slices.Contains(there[name], m) }) {
				missing[name] = true
			}
		}
		return nil
	})
	if len(missing) == 0 {
		return nil, err != nil
	}
	return missing, err != nil
}

func (s *session) checkLogins(ctx context.Context, tasks []*worker.UserTask) error {
	results, err := worker.CheckUsers(ctx, tasks, s.checkUser)
	if err != nil {
		return err
	}
	for i, task := range tasks {
		s.setUserResult(task, results[i])
	}
	return nil
}

// checkUser logs in as a user, and compares the user's rights with the request.
func (s *session) checkUser(ctx context.Context, task *worker.UserTask) (result worker.UserResult) {
	request, actual := task.Request, s.users.actual
	if request.Gone {
		if actual.HasUser(task.Name) {
			result.Differences = []string{"the brokers still have the user"}
		}
		return result
	}

	if err := s.tryLogin(ctx, task); err != nil {
		last := s.Users.ResultFor(task.Name)
		result.Unconfirmed = last != nil && !last.Failed() && !errors.Is(err, kerr.SaslAuthenticationFailed)
		if !result.Unconfirmed {
			result.Refusal = err.Error()
		}
	}
	if !s.Client.Policy.AuthenticatesUsersOf(request.Login.Method) {
		return result
	}
	principal := access.Principal(task.Name, request.Login.Method)
	if actual.Quotas[principal] != request.Quotas {
		result.Differences = []string{"the broker has other quotas"}
	}
	if request.HasOnePassword && slices.Contains(actual.Passwords[task.Name], request.Login.Method.OtherScram()) {
		result.HasPreviousPassword = true
		result.Differences = append(result.Differences, "the broker still has the previous password")
	}
	result.Differences = append(result.Differences, worker.RuleDifferences(actual.Rules[principal], request.Rules)...)
	return result
}

// tryLogin tries again for a moment, since the broker may not have a new password yet. A login that is known to fail
// gets no such wait, which would hold up everybody's work.
func (s *session) tryLogin(ctx context.Context, task *worker.UserTask) error {
	request := task.Request
	try := func() error {
		if !request.OnEveryBroker {
			return s.Client.TryLogin(ctx, request.Login)
		}
		return s.AskEach(ctx, s.ReadyBrokers(), func(ctx context.Context, broker *kafkaclient.Client) error {
			return broker.TryLogin(ctx, request.Login)
		})
	}
	err := try()
	last, _ := s.Users.LastResult(task)
	if err != nil && (last == nil || !last.Failed()) && !s.users.synced[task.Name].KeepLogin {
		_ = s.ReadBack(ctx, func() (bool, error) { // Its only error is the end of ctx, which CheckUsers returns.
			err = try()
			return err == nil, nil
		})
	}
	return err
}

// setUserResult has the password of a failed login written again, since someone may have changed it on the broker. The
// first failure does not wait for the next audit: a slow broker may be its cause, and the user's connection Secret
// waits for a login that works.
func (s *session) setUserResult(task *worker.UserTask, result worker.UserResult) {
	if result.Failed() {
		delete(s.supervisor.writtenPasswords, task.Name)
		switch last, _ := s.Users.LastResult(task); {
		case last == nil:
			s.users.retrySoon()
		case !last.Failed(): // The user's applications are locked out now.
			s.users.retrySoon()
			s.users.isDue = true
		}
	}
	s.Users.SetResult(task, result)
}
