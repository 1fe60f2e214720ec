package warnings

import (
	"bytes"
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
)

type user = streamlinev1.StreamlineUser

// warnOfUser warns of an edit of a user or of its Secret.
func (w warner) warnOfUser(edit dryrun.Edit[user], warn dryrun.Warn) {
	before, after := edit.Before, edit.After
	switch {
	case before == nil:
		return
	case after == nil:
		warn(dryrun.CutsClientsOff, "ends the login of the user %s", names.Username(before))
		return
	}
	request := after.Annotations[streamlinev1.RevokePasswordAnnotation]
	switch hasPassword := methodOf(before) != access.Certificate; {
	case methodOf(before) != methodOf(after) && !keepsMechanism(before, after):
		warn(dryrun.CutsClientsOff, "spec.authentication.type: clients that log in with %s have to change to %s",
			before.Spec.Authentication.Type, after.Spec.Authentication.Type)
	case hasPassword && w.losesPassword(before, after):
		warn(dryrun.CutsClientsOff, "the password that the Secret %s holds now stops working", names.Credentials(before))
	case !hasPassword && names.Credentials(before) != names.Credentials(after):
		warn(dryrun.CutsClientsOff, "spec.authentication.credentials: the present certificate may stop working")
	case request != "" && request != before.Annotations[streamlinev1.RevokePasswordAnnotation]:
		warn(dryrun.CutsClientsOff, "%s: the present password stops working at once",
			streamlinev1.RevokePasswordAnnotation)
	}
	warnOfACLs(before, after, warn)
}

// keepsMechanism reports whether a user's password is rotated. Its mechanism then changes only with an overlap,
// whichever SCRAM type the spec names.
func keepsMechanism(before, after *user) bool {
	return before.Spec.Authentication.Rotation != nil && before.Status.Password != nil && methodOf(after).IsScram() &&
		after.Spec.Authentication.Credentials.SecretRef == ""
}

// losesPassword compares a user's passwords byte for byte, as the brokers do.
func (w warner) losesPassword(before, after *user) bool {
	old, _ := w.secretData(before, names.Credentials(before))
	_, next := w.secretData(after, names.Credentials(after))
	password := old[credentials.PasswordKey(before)]
	return len(password) > 0 && !bytes.Equal(password, next[credentials.PasswordKey(after)])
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
