package access

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// ClusterResourceName is the name that Kafka gives to the only resource of the type "cluster".
const ClusterResourceName = "kafka-cluster"

// Rule is one ACL entry: it allows or denies one operation on a resource. Resource and Operation are Kafka's names, in
// lower case and without separators.
type Rule struct {
	Resource  string `json:"resource"`
	Name      string `json:"name"`
	Prefixed  bool   `json:"prefixed,omitempty"`
	Operation string `json:"operation"`
	Deny      bool   `json:"deny,omitempty"`
	// Host is empty if the rule applies to all hosts. Only rules that somebody else wrote to the broker have a host.
	Host string `json:"host,omitempty"`
}

// String describes the rule, such as: allow read on topic prefix "orders".
func (r Rule) String() string {
	effect := "allow"
	if r.Deny {
		effect = "deny"
	}
	pattern := ""
	if r.Prefixed {
		pattern = " prefix"
	}
	return fmt.Sprintf("%s %s on %s%s %q", effect, r.Operation, r.Resource, pattern, r.Name)
}

// SortedRules returns the rules in a fixed order, without duplicates.
func SortedRules(rules []Rule) []Rule {
	texts := make(map[Rule]string, len(rules))
	for _, rule := range rules {
		texts[rule] = rule.String()
	}
	byText := func(a, b Rule) int { return cmp.Compare(texts[a], texts[b]) }
	return slices.Compact(slices.SortedFunc(slices.Values(rules), byText))
}

var separatorRemover = strings.NewReplacer("-", "", "_", "")

// normalize gives all spellings of a word the same form: lower case, without dashes and underscores.
func normalize(word string) string {
	return strings.ToLower(separatorRemover.Replace(word))
}

// NewRule returns a rule. It accepts any spelling of the resource type, the pattern type, the operation and the effect.
func NewRule(resource, name, pattern, operation, effect string) Rule {
	return Rule{
		Resource:  normalize(resource),
		Name:      name,
		Prefixed:  normalize(pattern) == "prefixed",
		Operation: normalize(operation),
		Deny:      normalize(effect) == "deny",
	}
}

// operationsByResource lists the operations of each type of resource. Every type also has the operation "all".
var operationsByResource = map[string][]string{
	"topic":           {"read", "write", "create", "delete", "alter", "describe", "describeconfigs", "alterconfigs"},
	"group":           {"read", "delete", "describe", "describeconfigs", "alterconfigs"},
	"cluster":         {"create", "delete", "alter", "describe", "describeconfigs", "alterconfigs", "idempotentwrite"},
	"transactionalid": {"write", "describe"},
}

// ACL is one ACL of a user's spec.
type ACL struct {
	// Field is the ACL's path in the spec.
	Field string
	// Namespace is the namespace that the names in Rules are relative to, or "" for the user's own.
	Namespace string
	Rules     []Rule
}

// ParseACLs reads a user's spec.acls and spec.authorization.acls. An error names an ACL that could never match.
func ParseACLs(spec streamlinev1.StreamlineUserSpec) ([]ACL, error) {
	var all []ACL
	var firstErr error
	add := func(field string, acl streamlinev1.ACL) {
		rules, err := rulesOfACL(field, acl)
		all, firstErr = append(all, ACL{Field: field, Namespace: string(acl.Namespace), Rules: rules}), cmp.Or(firstErr, err)
	}
	for i, acl := range spec.ACLs {
		add(fmt.Sprintf("spec.acls[%d]", i), acl)
	}
	for i, acl := range spec.Authorization.ACLs {
		add(fmt.Sprintf("spec.authorization.acls[%d]", i), streamlinev1.ACL{
			Resource:    acl.ResourceType,
			Name:        acl.ResourceName,
			PatternType: acl.PatternType,
			Operations:  acl.Operations,
			Effect:      acl.Permission,
		})
	}
	return all, firstErr
}

// RulesOf returns the sorted rules of a user on a cluster that has no tenants.
func RulesOf(spec streamlinev1.StreamlineUserSpec) ([]Rule, error) {
	acls, err := ParseACLs(spec)
	if err != nil {
		return nil, err
	}
	var all []Rule
	for _, acl := range acls {
		if acl.Namespace != "" {
			return nil, fmt.Errorf("%s.namespace needs a cluster with the engine Kafka and spec.tenants", acl.Field)
		}
		all = append(all, acl.Rules...)
	}
	return SortedRules(all), nil
}

// rulesOfACL returns one rule for each operation of an ACL. field is the ACL's path in the spec, for errors.
func rulesOfACL(field string, acl streamlinev1.ACL) ([]Rule, error) {
	var rules []Rule
	for _, operation := range acl.Operations {
		rule := NewRule(
			string(acl.Resource), string(acl.Name), string(acl.PatternType), string(operation), string(acl.Effect))
		if rule.Resource == "cluster" {
			rule.Name = ClusterResourceName
			rule.Prefixed = false
		}
		switch {
		case rule.Name == "":
			return nil, fmt.Errorf(`%s: a %s needs a name, or "*" for all`, field, acl.Resource)
		case rule.misusesStar():
			return nil, fmt.Errorf("%s: a star stands only for a whole name; "+
				"for a prefix, leave it out and set patternType: prefixed", field)
		case strings.ContainsFunc(rule.Name, unicode.IsControl):
			return nil, fmt.Errorf("%s: the name has a control character", field)
		case rule.Operation != "all" && !slices.Contains(operationsByResource[rule.Resource], rule.Operation):
			return nil, fmt.Errorf("%s.operations: a %s has no operation %s", field, acl.Resource, operation)
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

// misusesStar reports whether the name has a star that is meant as a wildcard, but that Kafka would take literally.
// Groups and transactional IDs, unlike topics, can have a star in their names.
func (r Rule) misusesStar() bool {
	if !strings.Contains(r.Name, "*") {
		return false
	}
	return r.Prefixed || (r.Resource == "topic" && r.Name != "*")
}
