// Package paths decides whether a request counts, and turns its path into a metric label that holds no secrets.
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
	"unicode/utf8"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
)

// Rules are the compiled rules of one UrlPerformance. The zero value keeps every request, and applies only the built-in
// replacements.
type Rules struct {
	ignored, allowed, patterns []expression
	mergePrefixes              [][]byte
	// steps is the size of all expressions so far, which maxSteps limits.
	steps int
}

// expression is a compiled regular expression. Only an expression from urlPatterns has a replacement.
type expression struct {
	*regexp.Regexp
	// literal is text that every match contains. Looking for it first costs a tenth of running the expression.
	literal     []byte
	replacement string
	parts       []replacementPart
}

// replacementPart is a piece of a replacement: literal text, followed by the first of groups that has matched. There
// can be several groups, because groups can share a name.
type replacementPart struct {
	text   string
	groups []int
}

func (e *expression) matches(path []byte) bool {
	return bytes.Contains(path, e.literal) && e.Match(path)
}

// firstMatch returns the first expression that matches the path, or nil.
func firstMatch(list []expression, path []byte) *expression {
	for i := range list {
		if list[i].matches(path) {
			return &list[i]
		}
	}
	return nil
}

// Compile validates and compiles the rules of a spec. An error starts with the path of the invalid field.
func Compile(spec officerv1.UrlPerformanceSpec) (*Rules, error) {
	err := checkSize(spec)
	if err != nil {
		return nil, err
	}
	r := &Rules{}
	r.ignored, err = r.compileAll("spec.ignoredPathsRegex", spec.IgnoredPathsRegex)
	if err != nil {
		return nil, err
	}
	r.allowed, err = r.compileAll("spec.whitelistPathsRegex", spec.WhitelistPathsRegex)
	if err != nil {
		return nil, err
	}
	for _, prefix := range spec.MergePathsWithExtensions {
		r.mergePrefixes = append(r.mergePrefixes, []byte(prefix))
	}
	for i, p := range spec.URLPatterns {
		e, err := r.compile(p.Pattern)
		if err != nil {
			return nil, fmt.Errorf("spec.urlPatterns[%d].pattern: %w", i, err)
		}
		e.parts, err = splitReplacement(e.Regexp, p.Replacement)
		if err != nil {
			return nil, fmt.Errorf("spec.urlPatterns[%d].replacement: %w", i, err)
		}
		e.replacement = p.Replacement
		r.patterns = append(r.patterns, e)
	}
	return r, nil
}

func (r *Rules) compileAll(field string, texts []officerv1.Regex) (list []expression, _ error) {
	for i, text := range texts {
		e, err := r.compile(text)
		if err != nil {
			return nil, fmt.Errorf("%s[%d]: %w", field, i, err)
		}
		list = append(list, e)
	}
	return list, nil
}

func (r *Rules) compile(text officerv1.Regex) (e expression, err error) {
	tree, err := syntax.Parse(string(text), syntax.Perl)
	if err != nil {
		return e, err
	}
	if err := r.addSteps(tree); err != nil {
		return e, err
	}
	e.literal = requiredLiteral(tree)
	// For an expression that starts with ^, Go builds a second, one-pass program that has a copy of a character class
	// for each step. That can take a hundred times the memory. The prefix x{0} matches the empty string, and prevents
	// the second program.
	e.Regexp, err = regexp.Compile("x{0}" + string(text))
	return e, err
}

// requiredLiteral returns the longest text that every match is known to contain.
func requiredLiteral(tree *syntax.Regexp) (text []byte) {
	switch tree.Op {
	case syntax.OpLiteral:
		// U+FFFD is not a literal, because in an expression it also matches any byte that is not UTF-8.
		if tree.Flags&syntax.FoldCase == 0 && !slices.Contains(tree.Rune, utf8.RuneError) {
			return []byte(string(tree.Rune))
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range tree.Sub {
			if inner := requiredLiteral(part); len(inner) > len(text) {
				text = inner
			}
		}
	}
	return text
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

// Equal reports whether two sets of rules have the same text.
func (r *Rules) Equal(other *Rules) bool {
	same := func(a, b expression) bool {
		return a.String() == b.String() && a.replacement == b.replacement
	}
	return slices.EqualFunc(r.ignored, other.ignored, same) &&
		slices.EqualFunc(r.allowed, other.allowed, same) &&
		slices.EqualFunc(r.patterns, other.patterns, same) &&
		slices.EqualFunc(r.mergePrefixes, other.mergePrefixes, bytes.Equal)
}
