package kafkaclient

import (
	"cmp"
	"context"
	"slices"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

// maxEntriesPerRequest keeps a request below what Kafka's controller accepts at once.
const maxEntriesPerRequest = 1000

// ReadUsers returns the ACLs, the password methods and the quotas of all users of a Kafka cluster, in three requests.
func (c *Client) ReadUsers(ctx context.Context) (access.ActualUsers, error) {
	users := access.ActualUsers{Quotas: map[string]access.Quotas{}}
	var err error
	users.Rules, err = c.ReadACLs(ctx)
	if err != nil {
		return users, err
	}
	users.Passwords, err = c.ReadPasswordMethods(ctx)
	if err != nil {
		return users, err
	}
	users.Quotas, err = c.readQuotas(ctx)
	return users, err
}

// ApplyUserChanges writes changes to ACLs, quotas and passwords. It carries on after a *Refusal and returns the first
// of them, but stops at any other error.
//
// It adds denials first and removes them last, so that no user can do more in between than before or after.
func (c *Client) ApplyUserChanges(ctx context.Context, changes access.UserChanges) error {
	addedGrants, addedDenials := toACLs(changes.AddedRules)
	removedGrants, removedDenials := toACLs(changes.RemovedRules)
	steps := []func() error{
		func() error { return inBatches(ctx, addedDenials, c.createACLs) },
		func() error { return inBatches(ctx, addedGrants, c.createACLs) },
		func() error { return inBatches(ctx, removedGrants, c.deleteACLs) },
		func() error { return inBatches(ctx, removedDenials, c.deleteACLs) },
		func() error { return inBatches(ctx, toQuotaEntries(changes.Quotas), c.alterQuotas) },
		func() error { return inBatches(ctx, toPasswordDeletions(changes.RevokedPasswords), c.deletePasswords) },
		func() error { return c.setPasswords(ctx, changes.Passwords, access.Method.Same) },
		func() error { return c.setPasswords(ctx, changes.PreviousPasswords, access.Method.OtherScram) },
	}
	var firstRefusal error
	for _, step := range steps {
		err := step()
		if err != nil && !IsRefusal(err) {
			return err
		}
		firstRefusal = cmp.Or(firstRefusal, err)
	}
	return firstRefusal
}

// inBatches sends all entries in batches, and returns the first error. It sends nothing if there are no entries.
func inBatches[T any](ctx context.Context, entries []T, send func(context.Context, []T) error) error {
	var firstErr error
	for batch := range slices.Chunk(entries, maxEntriesPerRequest) {
		firstErr = cmp.Or(firstErr, send(ctx, batch))
	}
	return firstErr
}
