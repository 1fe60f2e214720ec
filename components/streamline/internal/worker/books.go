package worker

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// loginsPerAudit bounds the cost of noticing a password that was changed on the broker, which only a login can show.
const loginsPerAudit = 48

// bookkeeping is the part of a round that gives Kafka its users.
type bookkeeping struct {
	// kept is the ledger that the books were last compared with, on the brokers of keptOn.
	kept     access.DesiredUsers
	keptOn   string
	booksDue bool
	// askAgain is when to take up a broker's silence or a failed login, or zero. It is apart from nextSurvey, which
	// comes each second during a restart.
	askAgain time.Time
}

func (b *bookkeeping) askAgainSoon() {
	if b.askAgain.IsZero() {
		b.askAgain = time.Now().Add(lastRetry)
	}
}

// reopenBooks makes the books due, every login that has failed, and the next of those whose password Kafka stores.
func (r *round) reopenBooks() {
	r.booksDue, r.askAgain = true, time.Time{}
	r.users.repeat((*UserReport).failed)
	if r.Quirks.Replicated {
		r.users.repeatOldest(loginsPerAudit, func(order UserOrder) bool {
			return order.Login.Method == access.Scram256 || order.Login.Method == access.Scram512
		})
	}
}

// noteLogin has a password written again if it does not work: someone may have changed it. A first failure
// does not wait for the audit, as it may be a slow broker's, and the user's connection Secret waits for a login.
func (r *round) noteLogin(u *errand[UserOrder, UserReport], report UserReport) {
	if !report.failed() || !r.Quirks.Replicated {
		return
	}
	delete(r.written, u.name)
	last, _ := r.users.last(u)
	if last == nil || !last.failed() {
		r.askAgainSoon()
	}
	if last != nil && !last.failed() { // Its applications are locked out now.
		r.booksDue = true
	}
}

// keepBooks makes Kafka hold the ledger's users and no others. With no ledger, it only reads.
func (r *round) keepBooks(ctx context.Context, duty Duty) error {
	ledger := duty.Ledger
	due := r.booksDue || duty.Lineup() != r.keptOn
	if !due && reflect.DeepEqual(ledger, r.kept) || ledger == nil && !r.broker.Policy.Authentication {
		return nil
	}
	before := r.books
	var corrections access.UserChanges
	var unheard bool
	read := func() (agree bool, err error) {
		if r.books, err = r.broker.ReadUsers(ctx); err == nil && ledger != nil {
			r.books.MissingOnSomeBroker, unheard = r.findPatchy(ctx, duty.Brokers)
			corrections = ledger.Diff(r.books, r.written)
		}
		return corrections.IsEmpty(), err
	}
	if _, err := read(); err != nil {
		return err
	}
	wrote := !corrections.IsEmpty()
	for tries := 2; tries > 0 && !corrections.IsEmpty(); tries-- {
		log.FromContext(ctx).Info("Changing users", "missingOnSomeBroker", len(r.books.MissingOnSomeBroker))
		if err := r.broker.ChangeUsers(ctx, corrections); kafkaclient.IsRefusal(err) {
			log.FromContext(ctx).Error(err, "Kafka refused a change to a user") // The check of that user shows what it lacks.
		} else if err != nil {
			return err
		}
		maps.Copy(r.written, corrections.Passwords)
		r.spread(ctx, duty.Brokers, pastUsers)
		if err := r.catchUp(ctx, read); err != nil {
			return err
		}
	}
	maps.DeleteFunc(r.written, func(name string, _ access.DesiredUser) bool { return len(r.books.Passwords[name]) == 0 })
	if unheard {
		r.askAgainSoon()
	}
	if r.kept, r.keptOn, r.booksDue = ledger, duty.Lineup(), false; wrote || !reflect.DeepEqual(before, r.books) {
		r.users.repeat(func(last *UserReport) bool { return ledger == nil || last.failed() || len(last.Differences) > 0 })
	}
	return nil
}

// findPatchy asks the other brokers for the passwords that this one has. Kafka 4.3 can drop all of a
// mechanism's passwords from one broker, if that reads a user's removal and the others' creation in one go, as it does
// when it starts. Writing them again mends it.
func (r *round) findPatchy(ctx context.Context, brokers []Broker) (patchy map[string]bool, unheard bool) {
	if len(r.books.Passwords) == 0 {
		return nil, false
	}
	var mu sync.Mutex
	others := slices.DeleteFunc(slices.Clone(brokers), func(b Broker) bool { return b.Incarnation == r.current })
	err := r.askEach(ctx, others, func(ctx context.Context, other *kafkaclient.Client) error {
		has, err := other.Passwords(ctx)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for name, methods := range r.books.Passwords {
			if slices.ContainsFunc(methods, func(m access.Method) bool { return !slices.Contains(has[name], m) }) {
				put(&patchy, name, true)
			}
		}
		return nil
	})
	return patchy, err != nil
}
