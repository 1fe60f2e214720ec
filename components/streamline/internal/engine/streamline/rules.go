package streamline

import (
	"fmt"
	"slices"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

// brokerRules returns the ACLs to give the broker, so that it acts as Kafka would on the asked ones. It also names the
// asked ACLs that the broker will not enforce.
func brokerRules(asked []access.Rule) (given []access.Rule, unenforced []string) {
	given = slices.Clone(asked)
	managesTopics := slices.ContainsFunc(asked, func(r access.Rule) bool {
		return r.Resource == "cluster" && !r.Deny && slices.Contains([]string{"create", "delete", "all"}, r.Operation)
	})
	for _, rule := range asked {
		if why := whyUnenforced(rule, managesTopics); why != "" {
			unenforced = append(unenforced, fmt.Sprintf("%s (%s)", rule, why))
		}
		given = append(given, impliedBy(rule)...)
	}
	return access.SortedRules(given), unenforced
}

// whyUnenforced returns "" for a rule that the broker enforces. managesTopics means that another of the user's rules
// lets it create or delete any topic.
func whyUnenforced(rule access.Rule, managesTopics bool) string {
	switch {
	case rule.Resource == "transactionalid":
		return "the broker has no working transactions"
	case rule.Resource != "topic":
		return ""
	case rule.Operation == "create" || rule.Operation == "delete":
		return "the broker checks that only on the cluster"
	case rule.Operation == "all" && rule.Deny && managesTopics:
		return "the grant on the cluster still lets it create or delete the topic"
	case rule.Operation == "describe" && rule.Deny:
		return "the broker shows every user all topics"
	}
	return ""
}

// impliedBy returns the rules that Kafka takes as implied by a grant, and that this broker has to be given.
func impliedBy(rule access.Rule) (implied []access.Rule) {
	if rule.Deny {
		return nil
	}
	if slices.Contains([]string{"read", "write", "delete", "alter"}, rule.Operation) {
		implied = append(implied,
			access.Rule{Resource: rule.Resource, Name: rule.Name, Prefixed: rule.Prefixed, Operation: "describe"})
	}
	if rule.Resource == "topic" && (rule.Operation == "write" || rule.Operation == "all") {
		implied = append(implied, access.Rule{Resource: "cluster", Name: access.ClusterResourceName,
			Operation: "idempotentwrite"})
	}
	return implied
}
