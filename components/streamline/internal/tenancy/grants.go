package tenancy

import (
	"slices"
	"strings"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// Grants holds what the topics of one cluster grant, by the namespace that gets it. It is nil for a cluster that has no
// spec.tenants.
type Grants map[string]*granted

// granted is what one namespace has been granted.
type granted struct {
	scope access.Scope
	// byOwner has the topics' full names, by the namespace of their resources.
	byOwner map[string][]string
}

// NewGrants collects the grants of some topics, whose namespaces all have to be admitted.
func NewGrants(resources []*streamlinev1.StreamlineTopic) Grants {
	grants := Grants{}
	for _, t := range resources {
		if t.DeletionTimestamp != nil {
			continue
		}
		name := topics.NameOf(t)
		for _, grant := range t.Spec.Grants {
			to := grants.of(string(grant.Namespace))
			grants[string(grant.Namespace)] = to
			to.byOwner[t.Namespace] = append(to.byOwner[t.Namespace], name)
			all := slices.Concat(to.scope.Granted[name], GrantedOperations(grant))
			slices.Sort(all)
			to.scope.Granted[name] = slices.Compact(all)
		}
	}
	return grants
}

func (g Grants) of(namespace string) *granted {
	if found := g[namespace]; found != nil {
		return found
	}
	return &granted{
		scope:   access.Scope{Prefix: names.Prefix(namespace), Granted: map[string][]string{}},
		byOwner: map[string][]string{},
	}
}

// GrantedOperations returns the operations of a grant, in lower case. They include Describe wherever Kafka does.
func GrantedOperations(grant streamlinev1.Grant) (operations []string) {
	for _, operation := range grant.Operations {
		switch operation = strings.ToLower(operation); operation {
		case "all":
			return access.TenantOperations("topic")
		case "read", "write", "delete":
			operations = append(operations, "describe")
		}
		operations = append(operations, operation)
	}
	return operations
}
