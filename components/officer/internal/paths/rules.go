// Package paths decides whether a request counts and for which objectives, and turns its path into a metric label that
// holds no secrets.
//
// Compile builds the Rules of a UrlPerformance. A Labeller applies them to a path, and uses a redactor to replace
// credentials and addresses with placeholders such as {token}.
package paths

import (
	"bytes"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/automaton"
)

// Rules are the compiled rules of one UrlPerformance. The zero value keeps every request, and applies only the built-in
// replacements. Rules never change, so they are safe for concurrent use.
type Rules struct {
	ignored, allowed, patterns list
	// ignoredOrPattern matches ignored and patterns in one pass, or is nil. Its first expression
	// stands for all of ignored.
	ignoredOrPattern *automaton.Table
	mergePrefixes    [][]byte
	// hasAny is false if there is no rule and no objective.
	hasAny bool
	// Objectives are in the order of the spec.
	Objectives []Objective
}

// replacementPart is a piece of a replacement: literal text, followed by the first of groups that has matched. There
// can be several groups, because groups can share a name.
type replacementPart struct {
	text   string
	groups []int
}

// RegexError is the error for an invalid expression or replacement, or for rules that exceed a size limit.
type RegexError struct{ error }

// compiler holds the totals that are limited for all rules together.
type compiler struct {
	// steps is the size of all expressions so far, which maxSteps limits.
	steps int
	// tableWork is what is left of maxTableWork.
	tableWork int
}

func compile(spec officerv1.UrlPerformanceSpec, tableWork int) (_ *Rules, err error) {
	c := &compiler{tableWork: tableWork}
	r := &Rules{}
	var ignored, patterns []*syntax.Regexp
	r.ignored, ignored, err = c.list(spec.IgnoredPathsRegex, itemOf("spec.ignoredPathsRegex", ""))
	if err != nil {
		return nil, err
	}
	r.allowed, err = c.anyOf(spec.WhitelistPathsRegex, itemOf("spec.whitelistPathsRegex", ""))
	if err != nil {
		return nil, err
	}
	for _, prefix := range spec.MergePathsWithExtensions {
		r.mergePrefixes = append(r.mergePrefixes, []byte(prefix))
	}
	r.patterns, patterns, err = c.patterns(spec.URLPatterns)
	if err != nil {
		return nil, err
	}
	r.Objectives, err = c.objectives(spec.Objectives)
	if err != nil {
		return nil, err
	}
	r.hasAny = len(ignored)+len(r.allowed.expressions)+len(r.mergePrefixes)+len(patterns)+len(r.Objectives) > 0
	c.addTables(r, ignored, patterns)
	return r, nil
}

// addTables builds one table for ignoredPathsRegex and urlPatterns if both see the same text, and else one for each.
// It does not try that for large rules, where a failure would use up the work that the two tables need.
func (c *compiler) addTables(r *Rules, ignored, patterns []*syntax.Regexp) {
	if len(ignored) > 0 {
		ignored = []*syntax.Regexp{automaton.AnyOf(ignored)}
	}
	if len(ignored) > 0 && len(patterns) > 0 && len(r.mergePrefixes) == 0 && c.steps <= maxJoinedSteps {
		r.ignoredOrPattern = c.table(slices.Concat(ignored, patterns)...)
	}
	if r.ignoredOrPattern == nil {
		r.ignored.table = c.table(ignored...)
		r.patterns.table = c.table(patterns...)
	}
}

// itemOf returns a function that names a field of a list's item.
func itemOf(list, field string) func(int) string {
	return func(i int) string { return fmt.Sprintf("%s[%d]%s", list, i, field) }
}

func (c *compiler) patterns(specs []officerv1.URLPattern) (list, []*syntax.Regexp, error) {
	var texts []officerv1.Regex
	for _, p := range specs {
		texts = append(texts, p.Pattern)
	}
	l, trees, err := c.list(texts, itemOf("spec.urlPatterns", ".pattern"))
	if err != nil {
		return l, nil, err
	}
	for i, p := range specs {
		e := &l.expressions[i]
		e.replacement = p.Replacement
		e.parts, err = splitReplacement(e.Regexp, p.Replacement)
		if err != nil {
			return l, nil, RegexError{fmt.Errorf("spec.urlPatterns[%d].replacement: %w", i, err)}
		}
	}
	return l, trees, nil
}

// list compiles a list of expressions, without a table. field names the field of the expression with an index.
func (c *compiler) list(texts []officerv1.Regex, field func(int) string) (l list, trees []*syntax.Regexp, _ error) {
	for i, text := range texts {
		e, tree, err := c.expression(text)
		if err != nil {
			return l, nil, RegexError{fmt.Errorf("%s: %w", field(i), err)}
		}
		l.expressions = append(l.expressions, e)
		trees = append(trees, tree)
	}
	return l, trees, nil
}

// anyOf compiles a list in which it does not matter which expression matches.
func (c *compiler) anyOf(texts []officerv1.Regex, field func(int) string) (list, error) {
	l, trees, err := c.list(texts, field)
	if len(trees) > 0 {
		l.table = c.table(automaton.AnyOf(trees))
	}
	return l, err
}

// table returns the table for some expressions, or nil. One that needs too much leaves half of the work to the others.
func (c *compiler) table(trees ...*syntax.Regexp) *automaton.Table {
	if len(trees) == 0 || c.tableWork == 0 {
		return nil
	}
	work := c.tableWork / 2
	c.tableWork -= work
	table := automaton.Build(trees, &work)
	c.tableWork += max(work, 0)
	return table
}

var lastSerial atomic.Uint64

func (c *compiler) expression(text officerv1.Regex) (e expression, tree *syntax.Regexp, err error) {
	if tree, err = syntax.Parse(string(text), syntax.Perl); err != nil {
		return e, nil, err
	}
	if err := c.addSteps(tree); err != nil {
		return e, nil, err
	}
	e.serial = lastSerial.Add(1)
	e.steps = steps(tree)
	e.literal = requiredLiteral(tree)
	// For an expression that starts with ^, Go builds a second, one-pass program that has a copy of a character class
	// for each step. That can take a hundred times the memory. The prefix x{0} matches the empty string, and prevents
	// the second program.
	e.Regexp, err = regexp.Compile("x{0}" + string(text))
	return e, tree, err
}

var groupReference = regexp.MustCompile(`\$(?:\$|\{\w+\}|\w+)`)

// splitReplacement parses a replacement into its parts. It refuses a reference to a group that does not exist, which Go
// would silently replace with nothing: $1x means the group "1x", not group 1 followed by an x.
func splitReplacement(pattern *regexp.Regexp, replacement string) (parts []replacementPart, _ error) {
	copied := 0
	for _, found := range groupReference.FindAllStringIndex(replacement, -1) {
		next := replacementPart{text: replacement[copied:found[0]]}
		name := strings.Trim(replacement[found[0]:found[1]], "${}")
		for i, named := range pattern.SubexpNames() {
			if name != "" && (name == named || name == strconv.Itoa(i)) {
				next.groups = append(next.groups, i)
			}
		}
		if name == "" {
			next.text += "$"
		} else if next.groups == nil {
			return nil, fmt.Errorf("the pattern has no group %s; "+
				"write ${1}x for group 1 before an x, and $$ for a dollar", name)
		}
		parts = append(parts, next)
		copied = found[1]
	}
	return append(parts, replacementPart{text: replacement[copied:]}), nil
}

// SameLabels reports whether two sets of rules leave out the same requests, and give the others the same labels.
func (r *Rules) SameLabels(other *Rules) bool {
	return r.ignored.equal(&other.ignored) && r.allowed.equal(&other.allowed) && r.patterns.equal(&other.patterns) &&
		slices.EqualFunc(r.mergePrefixes, other.mergePrefixes, bytes.Equal)
}
