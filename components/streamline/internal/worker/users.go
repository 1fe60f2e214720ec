package worker

import (
	"context"
	"errors"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

// UserOrder asks whether a login works, and whether the broker has exactly some rights for it.
type UserOrder struct {
	Login access.Login
	access.Rights
	// Gone asks instead whether Kafka has forgotten the user.
	Gone bool
}

// UserReport answers it.
type UserReport struct {
	// Refusal says why the login failed, if it did.
	Refusal string
	// Differences names each thing that only one side has.
	Differences []string
	// doubted means that a login which used to work has failed once, for a cause that may be a broker that is stopping.
	doubted bool
}

func (r *UserReport) failed() bool { return r.Refusal != "" || r.doubted }

// User returns the report on an order, or nil while that is on its way.
func (k *Keeper) User(resource client.ObjectKey, order UserOrder) *UserReport {
	return k.users.ask(resource.Name, resource, order)
}

// WithdrawUser ends a resource's order.
func (k *Keeper) WithdrawUser(resource client.ObjectKey) { k.users.withdraw(resource.Name, resource) }

func (r *round) check(ctx context.Context, name string, order UserOrder) (report UserReport) {
	differ := func(how string) { report.Differences = append(report.Differences, how) }
	if order.Gone {
		if r.books.Knows(name) {
			differ("it still has the user")
		}
		return report
	}
	err := r.broker.TryLogin(ctx, order.Login)
	if err != nil && r.Quirks.Replicated {
		_ = r.catchUp(ctx, func() (bool, error) { err = r.broker.TryLogin(ctx, order.Login); return err == nil, nil }) // The caller sees to ctx.
	}
	if err != nil {
		last := r.users.reportOn(name)
		report.doubted = r.Quirks.Replicated && last != nil && !last.failed() && !errors.Is(err, kerr.SaslAuthenticationFailed)
		if !report.doubted {
			report.Refusal = err.Error()
		}
	}
	if !r.broker.Policy.Authentication {
		return report
	}
	if r.Quirks.Replicated {
		if name = access.Principal(name, order.Login.Method); r.books.Quotas[name] != order.Quotas {
			differ("it has other quotas")
		}
	}
	has := access.Sorted(r.books.Rules[name])
	for _, rule := range access.Sorted(slices.Concat(has, order.Rules)) {
		if !slices.Contains(has, rule) {
			differ("it lacks " + rule.String())
		} else if !slices.Contains(order.Rules, rule) {
			differ("it has " + rule.String())
		}
	}
	return report
}
