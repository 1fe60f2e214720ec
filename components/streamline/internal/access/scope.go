package access

import (
	"slices"
	"strings"
)

// tenantOperations lists what a tenant may do under its own prefix. Create, Alter and AlterConfigs are missing, since
// they would get round the tenant's limits.
var tenantOperations = map[string][]string{
	"topic":           {"read", "write", "delete", "describe", "describeconfigs"},
	"group":           {"read", "delete", "describe", "describeconfigs"},
	"transactionalid": {"write", "describe"},
}

// TenantOperations returns the operations that a tenant may have on a type of resource. The caller must not change
// them.
func TenantOperations(resource string) []string { return tenantOperations[resource] }

// Scope bounds what one tenant's users may be allowed.
type Scope struct {
	Prefix string
	// Granted has the operations that others have granted the tenant, by the topic's full name.
	Granted map[string][]string
}

// Allows reports whether a rule gives nothing outside the scope. s is nil for a user who is no tenant's.
func (s *Scope) Allows(rule Rule) bool {
	switch {
	case s == nil || rule.Deny:
		return true
	case strings.HasPrefix(rule.Name, s.Prefix):
		return slices.Contains(tenantOperations[rule.Resource], rule.Operation)
	}
	return rule.Resource == "topic" && !rule.Prefixed && slices.Contains(s.Granted[rule.Name], rule.Operation)
}
