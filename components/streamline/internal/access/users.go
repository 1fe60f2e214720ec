package access

import (
	"bytes"
	"maps"
	"slices"
	"strings"
)

// certificatePrefix keeps the principal of a certificate apart from that of a password, and from Admin.
const certificatePrefix = "CN="

// DesiredUsers has an entry for each user of a Kafka cluster, by name. The brokers are to know no other.
type DesiredUsers map[string]DesiredUser

// DesiredUser is what Kafka should hold for one user.
type DesiredUser struct {
	Method Method
	// Password and Salt are for SCRAM.
	Password, Salt []byte
	Rights
	// KeepLogin and KeepRights leave that part as the brokers have it.
	KeepLogin, KeepRights bool
}

// Rights are a principal's.
type Rights struct {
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

// ActualUsers are what the brokers hold, by principal.
type ActualUsers struct {
	Passwords map[string][]Method
	Rules     map[string][]Rule
	Quotas    map[string]Quotas
	// MissingOnSomeBroker are the users whose password some broker lacks.
	MissingOnSomeBroker map[string]bool
}

// Knows reports whether the brokers hold anything for the user of a name.
func (b ActualUsers) Knows(name string) bool {
	return slices.ContainsFunc([]string{name, certificatePrefix + name}, func(principal string) bool {
		return len(b.Passwords[principal])+len(b.Rules[principal]) > 0 || b.Quotas[principal] != Quotas{}
	})
}

// UserChanges turn Books into what a Ledger asks for. Each is by principal.
type UserChanges struct {
	// Passwords are to be set, and Revoked ones removed.
	Passwords DesiredUsers
	Revoked   map[string]Method
	// Added and Removed are rules.
	Added, Removed map[string][]Rule
	Quotas         map[string]Quotas
}

// IsEmpty reports whether there is nothing to correct.
func (c UserChanges) IsEmpty() bool {
	return len(c.Passwords)+len(c.Revoked)+len(c.Added)+len(c.Removed)+len(c.Quotas) == 0
}

// Diff compares the books with the ledger. A password cannot be read back, so written has those that are known to
// be there. A request can name a user only once, so one with two passwords to lose needs a second round.
func (l DesiredUsers) Diff(books ActualUsers, written DesiredUsers) UserChanges {
	c := UserChanges{DesiredUsers{}, map[string]Method{}, map[string][]Rule{}, map[string][]Rule{}, map[string]Quotas{}}
	for name, methods := range books.Passwords {
		if i := slices.IndexFunc(methods, func(m Method) bool { return m != l[name].Method }); i >= 0 && !l[name].KeepLogin {
			c.Revoked[name] = methods[i]
		}
	}
	wanted := map[string]Rights{}
	for _, principal := range slices.Concat(slices.Collect(maps.Keys(books.Rules)), slices.Collect(maps.Keys(books.Quotas))) {
		wanted[principal] = Rights{}
	}
	for name, entry := range l {
		wanted[Principal(name, entry.Method)] = entry.Rights
		isThere := slices.Contains(books.Passwords[name], entry.Method) && !books.MissingOnSomeBroker[name] && bytes.Equal(written[name].Password, entry.Password)
		if len(entry.Password) > 0 && !entry.KeepLogin && !isThere {
			c.Passwords[name] = entry
		}
	}
	for principal, rights := range wanted {
		if l[strings.TrimPrefix(principal, certificatePrefix)].KeepRights {
			continue
		}
		if rules := without(rights.Rules, books.Rules[principal]); len(rules) > 0 {
			c.Added[principal] = rules
		}
		if rules := without(books.Rules[principal], rights.Rules); len(rules) > 0 {
			c.Removed[principal] = rules
		}
		if rights.Quotas != books.Quotas[principal] {
			c.Quotas[principal] = rights.Quotas
		}
	}
	return c
}

func without(rules, others []Rule) []Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return slices.Contains(others, r) })
}
