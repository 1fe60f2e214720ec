package tenancy

import (
	"fmt"
	"slices"
	"strings"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	// maxTenantRuleBytes bounds the ACLs of a tenant's user. Kafka describes all users' ACLs in one response, which has
	// to fit the controller's memory. There a rule takes its name, the user's name and about ruleOverhead bytes.
	maxTenantRuleBytes = 32 << 10
	ruleOverhead       = 24
	// maxRefusals is as many as a message names.
	maxRefusals = 8
)

// Rights are the ACLs to give a user, with their full names.
type Rights struct {
	Rules []access.Rule
	// Scope is nil unless the user is a tenant's.
	Scope *access.Scope
	// Refusal, unless it is ready, names the ACLs that Rules leaves out. The other ACLs apply.
	Refusal conditions.State
}

// RightsOf returns a user's rights. An error names an ACL that cannot be read. The user should then keep the rules that
// it has, as far as the Scope allows them, and the Scope is valid even with an error.
func (g Grants) RightsOf(u *streamlinev1.StreamlineUser) (Rights, error) {
	if g == nil {
		rules, err := access.RulesOf(u.Spec)
		return Rights{Rules: rules}, err
	}
	b := rightsBuilder{ref: names.RefOfUser(u), granted: g.of(u.Namespace), username: names.Username(u)}
	if b.ref.IsTenant() {
		b.rights.Scope = &b.granted.scope
	}
	acls, err := access.ParseACLs(u.Spec)
	for _, acl := range acls {
		if err == nil {
			err = b.add(acl)
		}
	}
	if err != nil {
		return Rights{Scope: b.rights.Scope}, err
	}
	b.rights.Rules = access.SortedRules(b.rights.Rules)
	if len(b.refusals) > 0 {
		b.rights.Refusal = conditions.Stalled(b.reason, "%s; the user has its other ACLs", conditions.JoinItems(b.refusals))
	}
	return b.rights, nil
}

// rightsBuilder collects one user's rights.
type rightsBuilder struct {
	ref     names.Ref
	granted *granted
	rights  Rights
	// refusals say why ACLs were left out, and reason is that of the first.
	refusals []string
	reason   string
	// username is the user's full name, and bytes is the size of its rules.
	username string
	bytes    int
}

func (b *rightsBuilder) refuse(reason, format string, args ...any) {
	if b.reason == "" {
		b.reason = reason
	}
	if len(b.refusals) < maxRefusals {
		b.refusals = slices.Compact(append(b.refusals, fmt.Sprintf(format, args...)))
	}
}

func (b *rightsBuilder) add(acl access.ACL) error {
	owner := b.ref
	if acl.Namespace != "" {
		owner.Namespace = acl.Namespace
	}
	isOwn := owner == b.ref
	for _, rule := range acl.Rules {
		switch {
		case !isOwn && rule.Resource == "cluster":
			return fmt.Errorf("%s.namespace: the cluster belongs to no namespace", acl.Field)
		case !b.ref.IsTenant():
			b.rights.Rules = append(b.rights.Rules, withPrefix(rule, owner.Prefix()))
		case rule.Resource == "cluster":
			b.refuse(common.ReasonInvalidSpec, "%s: a tenant gets no ACL on the cluster, and needs none to "+
				"produce, consume or use transactions", acl.Field)
		case isOwn:
			b.addOwn(acl.Field, withPrefix(rule, owner.Prefix()))
		case rule.Resource != "topic":
			b.refuse(common.ReasonInvalidSpec, "%s.namespace: only a topic can be shared between namespaces", acl.Field)
		default:
			b.addGranted(acl.Field, withPrefix(rule, owner.Prefix()), owner.Namespace)
		}
		if b.bytes > maxTenantRuleBytes {
			return fmt.Errorf("%s: the ACLs of a tenant's user can take at most %d KiB, which is about 500 pairs of a name "+
				"and an operation; use fewer, such as by prefixes", acl.Field, maxTenantRuleBytes>>10)
		}
	}
	return nil
}

// withPrefix turns a name that is relative to a prefix into a full name. The star then stands for that prefix.
func withPrefix(rule access.Rule, prefix string) access.Rule {
	switch {
	case prefix == "":
	case rule.Name == "*":
		rule.Name, rule.Prefixed = prefix, true
	default:
		rule.Name = prefix + rule.Name
	}
	return rule
}

// addAllowed adds a rule as far as the scope allows it, and reports whether that is anything.
func (b *rightsBuilder) addAllowed(rule access.Rule) (isAdded bool) {
	operations := []string{rule.Operation}
	if rule.Operation == "all" && !rule.Deny {
		operations = access.TenantOperations(rule.Resource)
	}
	for _, rule.Operation = range operations {
		if b.rights.Scope.Allows(rule) {
			b.rights.Rules, isAdded = append(b.rights.Rules, rule), true
			b.bytes += len(rule.Name) + len(b.username) + ruleOverhead
		}
	}
	return isAdded
}

func (b *rightsBuilder) addOwn(field string, rule access.Rule) {
	if !b.addAllowed(rule) {
		b.refuse(common.ReasonInvalidSpec, "%s.operations: a tenant gets no Create, Alter or AlterConfigs, "+
			"since it manages its topics as StreamlineTopics", field)
	}
}

// addGranted adds a rule for each granted topic that matches. Its refusal does not tell whether a topic exists.
func (b *rightsBuilder) addGranted(field string, pattern access.Rule, owner string) {
	var isAdded bool
	for _, name := range b.granted.byOwner[owner] {
		if pattern.Name == "*" || name == pattern.Name || pattern.Prefixed && strings.HasPrefix(name, pattern.Name) {
			rule := pattern
			rule.Name, rule.Prefixed = name, false
			isAdded = b.addAllowed(rule) || isAdded
		}
	}
	if !isAdded && !pattern.Deny {
		b.refuse(streamlinev1.ReasonNotGranted, "%s: no StreamlineTopic in the namespace %s has spec.grants that let %s %s",
			field, owner, b.ref.Namespace, strings.TrimPrefix(pattern.String(), "allow "))
	}
}
