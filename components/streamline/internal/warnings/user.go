package warnings

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
)

type user = streamlinev1.StreamlineUser

// warnOfUser warns of an edit of a user.
func warnOfUser(edit dryrun.Edit[user], warn dryrun.Warn) {
	before, after := edit.Before, edit.After
	switch {
	case before == nil:
		return
	case after == nil:
		warn(dryrun.CutsClientsOff, "ends the login of the user %s", names.Username(before))
		return
	}
	from, to := methodOf(before), methodOf(after)
	request := after.Annotations[streamlinev1.RevokePasswordAnnotation]
	switch {
	case from != to:
		warn(dryrun.CutsClientsOff, "spec.authentication.type: clients that log in with %s have to change to %s",
			before.Spec.Authentication.Type, after.Spec.Authentication.Type)
	case names.Credentials(before) != names.Credentials(after) ||
		credentials.PasswordKey(before) != credentials.PasswordKey(after):
		warn(dryrun.CutsClientsOff, "spec.authentication.credentials: the present credentials stop working, "+
			"unless the new Secret or key holds the same")
	case request != "" && request != before.Annotations[streamlinev1.RevokePasswordAnnotation]:
		warn(dryrun.CutsClientsOff, "%s: the present password stops working at once",
			streamlinev1.RevokePasswordAnnotation)
	}
	warnOfACLs(before, after, warn)
}

// warnOfPassword warns if the edits replace or delete a user's password. A user with a certificate has no password.
func warnOfPassword(u *user, secrets dryrun.SecretEdits, warn dryrun.Warn) {
	name := client.ObjectKey{Namespace: u.Namespace, Name: names.Credentials(u)}
	if methodOf(u) != access.Certificate && secrets.LosesValue(name, credentials.PasswordKey(u)) {
		warn(dryrun.CutsClientsOff, "the Secret %s no longer holds the password with which its clients log in", name.Name)
	}
}

func methodOf(u *user) access.Method { return access.MethodOf(u.Spec.Authentication.Type) }

// namespacedRule is a rule, with the namespace that its name is relative to.
type namespacedRule struct {
	access.Rule
	namespace string
}

func warnOfACLs(before, after *user, warn dryrun.Warn) {
	from, fromErr := rulesOf(before)
	to, toErr := rulesOf(after)
	if fromErr != nil || toErr != nil { // The controller reports a wrong ACL.
		return
	}
	describe := func(rules, others []namespacedRule, deny bool) string {
		var uncovered []string
		index := sets.New(others...)
		for _, rule := range rules {
			if rule.Deny == deny && !isCovered(rule, index) {
				uncovered = append(uncovered, rule.String())
			}
		}
		return conditions.JoinItems(uncovered)
	}
	if lost := describe(from, to, false); lost != "" {
		warn(dryrun.CutsClientsOff, "the user loses these ACLs: %s", lost)
	}
	if added := describe(to, from, true); added != "" {
		warn(dryrun.CutsClientsOff, "the user gets these ACLs: %s", added)
	}
}

func rulesOf(u *user) (rules []namespacedRule, err error) {
	acls, err := access.ParseACLs(u.Spec)
	for _, acl := range acls {
		for _, rule := range acl.Rules {
			rules = append(rules, namespacedRule{Rule: rule, namespace: cmp.Or(acl.Namespace, u.Namespace)})
		}
	}
	return rules, err
}

// impliedBy lists, for an operation, the others that allow it too.
var impliedBy = map[string][]string{
	"describe":        {"read", "write", "delete", "alter"},
	"describeconfigs": {"alterconfigs"},
}

// isCovered reports whether one of some rules has the same effect on all that a rule applies to.
func isCovered(rule namespacedRule, rules sets.Set[namespacedRule]) bool {
	operations := []string{rule.Operation, "all"}
	if !rule.Deny {
		operations = append(operations, impliedBy[rule.Operation]...)
	}
	has := func(name string, isPrefix bool) bool {
		return slices.ContainsFunc(operations, func(operation string) bool {
			wider := rule
			wider.Name, wider.Prefixed, wider.Operation = name, isPrefix, operation
			return rules.Has(wider)
		})
	}
	for end := range len(rule.Name) {
		if has(rule.Name[:end+1], true) {
			return true
		}
	}
	return has(rule.Name, rule.Prefixed) || has("*", false)
}
