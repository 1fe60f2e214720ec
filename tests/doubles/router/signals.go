package router

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

type keywordSignal struct {
	Name, Operator, Method string
	Keywords               []string
	CaseSensitive          bool `json:"case_sensitive"`

	patterns []*regexp.Regexp
}

func (s *keywordSignal) compile() error {
	for _, keyword := range s.Keywords {
		pattern := keyword
		if s.Method != "regex" {
			pattern = wholeWord(keyword)
		}
		if !s.CaseSensitive {
			pattern = "(?i)" + pattern
		}
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return fmt.Errorf("the keyword signal %s: %w", s.Name, err)
		}
		s.patterns = append(s.patterns, compiled)
	}
	return nil
}

// wholeWord returns the pattern for a keyword. Punctuation alone, and Chinese, match anywhere.
func wholeWord(keyword string) string {
	isWordLetter := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	isChinese := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	if !strings.ContainsFunc(keyword, isWordLetter) || strings.ContainsFunc(keyword, isChinese) {
		return regexp.QuoteMeta(keyword)
	}
	return `\b` + regexp.QuoteMeta(keyword) + `\b`
}

func (s *keywordSignal) matches(text string) bool {
	found := func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) }
	switch s.Operator {
	case "AND":
		return all(s.patterns, found)
	case "NOR":
		return !slices.ContainsFunc(s.patterns, found)
	}
	return slices.ContainsFunc(s.patterns, found)
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

type roleBinding struct {
	Role     string
	Subjects []struct{ Kind, Name string }
}

func (b roleBinding) binds(user, groups string) bool {
	for _, subject := range b.Subjects {
		names := []string{user}
		if strings.EqualFold(subject.Kind, "group") {
			names = strings.Split(groups, ",")
		}
		if slices.ContainsFunc(names, func(name string) bool { return strings.TrimSpace(name) == subject.Name }) {
			return true
		}
	}
	return false
}

// signals holds the names of the signals that matched, by their type.
type signals map[string][]string

// rule is a signal's type and name, or an operator over other rules.
type rule struct {
	Type, Name, Operator string
	Conditions           []rule
}

func (s signals) meet(r rule) bool {
	switch {
	case r.Type != "":
		return slices.Contains(s[r.Type], r.Name)
	case r.Operator == "AND":
		return all(r.Conditions, s.meet)
	case r.Operator == "NOT":
		return len(r.Conditions) == 1 && !s.meet(r.Conditions[0])
	}
	return slices.ContainsFunc(r.Conditions, s.meet)
}

func (r rule) readsRoles() bool {
	return r.Type == "authz" || slices.ContainsFunc(r.Conditions, rule.readsRoles)
}

// matchSignals fails if a decision depends on roles and the request names no user.
func (c *config) matchSignals(text string, h headers) (signals, error) {
	structure, err := c.matchStructure(text)
	if err != nil {
		return nil, err
	}
	matched := signals{"structure": structure}
	for _, signal := range c.Routing.Signals.Keywords {
		if signal.matches(text) {
			matched["keyword"] = []string{signal.Name}
			break // The real router reads no further either.
		}
	}
	if !slices.ContainsFunc(c.Routing.Decisions, func(d *decision) bool { return d.Rules.readsRoles() }) {
		return matched, nil
	}
	for _, binding := range c.Routing.Signals.RoleBindings {
		if h[userHeader] == "" {
			return nil, errors.New("the user identity header is empty, and role_bindings need it")
		}
		if binding.binds(h[userHeader], h["x-authz-user-groups"]) && !slices.Contains(matched["authz"], binding.Role) {
			matched["authz"] = append(matched["authz"], binding.Role)
		}
	}
	return matched, nil
}

// decide returns the matching decision with the highest priority, or nil. Names break a tie.
func (c *config) decide(matched signals) *decision {
	var best *decision
	for _, d := range c.Routing.Decisions {
		if matched.meet(d.Rules) && (best == nil || cmp.Or(best.Priority-d.Priority, cmp.Compare(d.Name, best.Name)) < 0) {
			best = d
		}
	}
	return best
}
