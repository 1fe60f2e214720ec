package keeper

import (
	"context"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

// UserOrder asks whether a login works, and whether the broker has exactly some rules for it.
type UserOrder struct {
	Login access.Login
	Rules []access.Rule
}

// UserReport answers it.
type UserReport struct {
	// Refusal says why the login failed, if it did.
	Refusal string
	// Differences names each rule that only one side has.
	Differences []string
}

// User returns the report on an order, or nil while that is on its way.
func (k *Keeper) User(resource client.ObjectKey, order UserOrder) *UserReport {
	return k.users.ask(resource.Name, resource, order)
}

// WithdrawUser ends a resource's order.
func (k *Keeper) WithdrawUser(resource client.ObjectKey) { k.users.withdraw(resource.Name, resource) }

func (r *round) check(ctx context.Context, name string, order UserOrder) (report UserReport) {
	if err := r.broker.TryLogin(ctx, order.Login); err != nil {
		report.Refusal = err.Error()
	}
	has := access.Sorted(r.rules["User:"+name])
	for _, rule := range access.Sorted(slices.Concat(has, order.Rules)) {
		if !slices.Contains(has, rule) {
			report.Differences = append(report.Differences, "it lacks "+rule.String())
		} else if !slices.Contains(order.Rules, rule) {
			report.Differences = append(report.Differences, "it has "+rule.String())
		}
	}
	return report
}
