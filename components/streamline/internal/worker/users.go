package worker

import (
	"context"
	"slices"
	"sync"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

// CheckUsers calls check for all tasks at once, since a user's quota may hold up its login. The results are in the
// order of the tasks.
func CheckUsers(
	ctx context.Context, tasks []*UserTask, check func(context.Context, *UserTask) UserResult,
) ([]UserResult, error) {
	results := make([]UserResult, len(tasks))
	var logins sync.WaitGroup
	for i, task := range tasks {
		logins.Go(func() { results[i] = check(ctx, task) })
	}
	logins.Wait()
	return results, ctx.Err()
}

// RuleDifferences names each ACL that only the broker has, or that only the request has.
func RuleDifferences(actual, wanted []access.Rule) (differences []string) {
	actual = access.SortedRules(actual)
	for _, rule := range access.SortedRules(slices.Concat(actual, wanted)) {
		if !slices.Contains(actual, rule) {
			differences = append(differences, "the broker lacks "+rule.String())
		} else if !slices.Contains(wanted, rule) {
			differences = append(differences, "the broker also has "+rule.String())
		}
	}
	return differences
}
