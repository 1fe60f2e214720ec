// Package paths decides whether a request counts, and turns its path into a label.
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

// Rules are those of one UrlPerformance. The zero Rules keep every request, and only fold.
type Rules struct {
	ignored, allowed, patterns []expression
	merged                     [][]byte
	steps                      int
}

type expression struct {
	*regexp.Regexp
	// needs is text that every match holds. Looking for it costs a tenth of a search.
	needs       []byte
	replacement string
	parts       []part
}

// part is a piece of a replacement: text, and then the first of some groups that has matched. Groups can share a name.
type part struct {
	text   string
	groups []int
}

func (e *expression) matches(path []byte) bool { return bytes.Contains(path, e.needs) && e.Match(path) }

func anyMatches(list []expression, path []byte) *expression {
	for i := range list {
		if list[i].matches(path) {
			return &list[i]
		}
	}
	return nil
}

// Compile returns a spec's rules. An error starts with the path of the field at fault.
func Compile(spec officerv1.UrlPerformanceSpec) (*Rules, error) {
	r, err := &Rules{}, checkSize(spec)
	if err != nil {
		return nil, err
	}
	if r.ignored, err = r.compileAll("spec.ignoredPathsRegex", spec.IgnoredPathsRegex); err != nil {
		return nil, err
	}
	if r.allowed, err = r.compileAll("spec.whitelistPathsRegex", spec.WhitelistPathsRegex); err != nil {
		return nil, err
	}
	for _, prefix := range spec.MergePathsWithExtensions {
		r.merged = append(r.merged, []byte(prefix))
	}
	for i, p := range spec.URLPatterns {
		e, err := r.compile(p.Pattern)
		if err != nil {
			return nil, fmt.Errorf("spec.urlPatterns[%d].pattern: %w", i, err)
		}
		if e.parts, err = splitReplacement(e.Regexp, p.Replacement); err != nil {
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
	if err := r.admit(tree); err != nil {
		return e, err
	}
	e.needs = needed(tree)
	// For an expression that starts with ^, Go would build a second program, with a copy of a class for each step. That
	// can take a hundred times the memory. This start matches nothing, and prevents it.
	e.Regexp, err = regexp.Compile("x{0}" + string(text))
	return e, err
}

// needed returns the longest text that it can tell every match to hold.
func needed(tree *syntax.Regexp) (text []byte) {
	switch tree.Op {
	case syntax.OpLiteral:
		// The replacement character also matches any byte that is not UTF-8.
		if tree.Flags&syntax.FoldCase == 0 && !slices.Contains(tree.Rune, utf8.RuneError) {
			return []byte(string(tree.Rune))
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range tree.Sub {
			if inner := needed(part); len(inner) > len(text) {
				text = inner
			}
		}
	}
	return text
}

var groupReference = regexp.MustCompile(`\$(?:\$|\{\w+\}|\w+)`)

// splitReplacement refuses what Go would replace with nothing, in silence: $1x is the group "1x", not group 1 and an x.
func splitReplacement(pattern *regexp.Regexp, replacement string) (parts []part, _ error) {
	copied := 0
	for _, found := range groupReference.FindAllStringIndex(replacement, -1) {
		next, name := part{text: replacement[copied:found[0]]}, strings.Trim(replacement[found[0]:found[1]], "${}")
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
		parts, copied = append(parts, next), found[1]
	}
	return append(parts, part{text: replacement[copied:]}), nil
}

// Equal reports whether two sets of rules are written alike.
func (r *Rules) Equal(other *Rules) bool {
	same := func(a, b expression) bool {
		return a.String() == b.String() && a.replacement == b.replacement
	}
	return slices.EqualFunc(r.ignored, other.ignored, same) && slices.EqualFunc(r.allowed, other.allowed, same) &&
		slices.EqualFunc(r.patterns, other.patterns, same) && slices.EqualFunc(r.merged, other.merged, bytes.Equal)
}
