package access

import (
	"bytes"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// certificatePrefix starts the principal of a user with a certificate. It keeps that principal apart from the principal
// of any user with a password, and from AdminUser.
const certificatePrefix = "CN="

// DesiredUsers holds the users that a Kafka cluster should have, by name. Any other user is removed from the cluster.
type DesiredUsers map[string]DesiredUser

// DesiredUser is what Kafka should store for one user.
type DesiredUser struct {
	Method Method
	// Password and Salt are set only for SCRAM.
	Password, Salt []byte
	// PreviousPassword is set during a rotation. It is for the SCRAM mechanism that Method is not.
	PreviousPassword []byte
	Permissions
	// Scope bounds the ACLs that KeepPermissions leaves. It is nil unless the user is a tenant's.
	Scope *Scope
	// KeepLogin leaves the user's password in Kafka as it is.
	KeepLogin bool
	// KeepPermissions leaves the user's ACLs and quotas in Kafka as they are.
	KeepPermissions bool
}

// PasswordFor returns the user's password for a mechanism, or nil.
func (u DesiredUser) PasswordFor(method Method) []byte {
	switch method {
	case u.Method:
		return u.Password
	case u.Method.OtherScram():
		return u.PreviousPassword
	}
	return nil
}

// Permissions holds the ACLs and the quotas of one principal.
type Permissions struct {
	Rules  []Rule
	Quotas Quotas
}

// Principal returns the name under which Kafka knows a user.
func Principal(name string, method Method) string {
	if method == Certificate {
		return certificatePrefix + name
	}
	return name
}

// ActualUsers is what a Kafka cluster stores about its users. Each map is by principal.
type ActualUsers struct {
	// Passwords lists the methods for which a user has a password. The passwords themselves cannot be read back.
	Passwords map[string][]Method
	Rules     map[string][]Rule
	Quotas    map[string]Quotas
	// MissingOnSomeBroker holds the users whose password at least one broker does not have.
	MissingOnSomeBroker map[string]bool
}

// HasUser reports whether the cluster stores a password, an ACL or a quota for the named user.
func (a ActualUsers) HasUser(name string) bool {
	return a.hasPrincipal(name) || a.hasPrincipal(certificatePrefix+name)
}

func (a ActualUsers) hasPrincipal(principal string) bool {
	return len(a.Passwords[principal]) > 0 || len(a.Rules[principal]) > 0 || a.Quotas[principal] != Quotas{}
}

// UserChanges holds the writes that turn ActualUsers into DesiredUsers. Each map is by principal.
type UserChanges struct {
	// Passwords holds the users whose password is to be set.
	Passwords DesiredUsers
	// PreviousPasswords holds the users whose previous password is to be set.
	PreviousPasswords DesiredUsers
	// RevokedPasswords holds the method of each password that is to be deleted.
	RevokedPasswords map[string]Method
	// AddedRules holds the ACLs that are to be created.
	AddedRules map[string][]Rule
	// RemovedRules holds the ACLs that are to be deleted.
	RemovedRules map[string][]Rule
	// Quotas holds the new quotas of each principal whose quotas change.
	Quotas map[string]Quotas
}

// IsEmpty reports whether there is nothing to write.
func (c UserChanges) IsEmpty() bool {
	passwords := len(c.Passwords) + len(c.PreviousPasswords) + len(c.RevokedPasswords)
	return passwords+len(c.AddedRules)+len(c.RemovedRules)+len(c.Quotas) == 0
}

// Diff returns the changes that give a cluster the desired users. A password cannot be read back from Kafka, so written
// holds the users whose passwords are known to be stored there.
func (d DesiredUsers) Diff(actual ActualUsers, written DesiredUsers) UserChanges {
	changes := UserChanges{
		Passwords:         d.passwordsToSet(actual, written, Method.Same),
		PreviousPasswords: d.passwordsToSet(actual, written, Method.OtherScram),
		RevokedPasswords:  d.passwordsToRevoke(actual),
		AddedRules:        map[string][]Rule{},
		RemovedRules:      map[string][]Rule{},
		Quotas:            map[string]Quotas{},
	}
	for principal, desired := range d.permissionsByPrincipal(actual) {
		if user := d[strings.TrimPrefix(principal, certificatePrefix)]; user.KeepPermissions {
			isOutside := func(rule Rule) bool { return !user.Scope.Allows(rule) }
			desired.Rules = slices.DeleteFunc(slices.Clone(actual.Rules[principal]), isOutside)
			desired.Quotas = actual.Quotas[principal]
		}
		if missing := rulesWithout(desired.Rules, actual.Rules[principal]); len(missing) > 0 {
			changes.AddedRules[principal] = missing
		}
		if extra := rulesWithout(actual.Rules[principal], desired.Rules); len(extra) > 0 {
			changes.RemovedRules[principal] = extra
		}
		if desired.Quotas != actual.Quotas[principal] {
			changes.Quotas[principal] = desired.Quotas
		}
	}
	return changes
}

// passwordsToSet looks at one password of each user. pick gives its mechanism, from the user's Method.
func (d DesiredUsers) passwordsToSet(actual ActualUsers, written DesiredUsers, pick func(Method) Method) DesiredUsers {
	toSet := DesiredUsers{}
	for name, user := range d {
		method := pick(user.Method)
		onAllBrokers := slices.Contains(actual.Passwords[name], method) && !actual.MissingOnSomeBroker[name]
		isUpToDate := onAllBrokers && bytes.Equal(written[name].PasswordFor(method), user.PasswordFor(method))
		if len(user.PasswordFor(method)) > 0 && !user.KeepLogin && !isUpToDate {
			toSet[name] = user
		}
	}
	return toSet
}

// passwordsToRevoke picks at most one password for each user, because a request can name a user only once. If a user
// has two unwanted passwords, the next Diff finds the second.
func (d DesiredUsers) passwordsToRevoke(actual ActualUsers) map[string]Method {
	toRevoke := map[string]Method{}
	for name, methods := range actual.Passwords {
		user := d[name]
		unwanted := slices.IndexFunc(methods, func(method Method) bool {
			return method != user.Method && len(user.PasswordFor(method)) == 0
		})
		if unwanted >= 0 && !user.KeepLogin {
			toRevoke[name] = methods[unwanted]
		}
	}
	return toRevoke
}

// permissionsByPrincipal returns the desired permissions. A principal that only the cluster has gets no permissions.
func (d DesiredUsers) permissionsByPrincipal(actual ActualUsers) map[string]Permissions {
	desired := map[string]Permissions{}
	for principal := range actual.Rules {
		desired[principal] = Permissions{}
	}
	for principal := range actual.Quotas {
		desired[principal] = Permissions{}
	}
	for name, user := range d {
		desired[Principal(name, user.Method)] = user.Permissions
	}
	return desired
}

func rulesWithout(rules, excluded []Rule) []Rule {
	return slices.DeleteFunc(slices.Clone(rules), sets.New(excluded...).Has)
}
