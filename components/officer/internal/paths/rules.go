// Package paths decides whether a request counts, and turns its path into a label.
package paths

import (
	"bytes"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"unicode/utf8"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
)

const (
	// MaxLabel is the length in bytes at which a label is cut.
	MaxLabel = 256
	// maxMatched and maxSteps bound the work and the memory of one resource's expressions, which all others wait for.
	// A step is about one character to match, with repeats written out.
	maxMatched = 4096
	maxSteps   = 10_000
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
	replacement []byte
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
	r := &Rules{}
	var err error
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
		if err := checkGroups(e.Regexp, p.Replacement); err != nil {
			return nil, fmt.Errorf("spec.urlPatterns[%d].replacement: %w", i, err)
		}
		e.replacement = []byte(p.Replacement)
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
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return e, err
	}
	if r.steps += len(program.Inst); r.steps > maxSteps {
		return e, fmt.Errorf("with this one, the expressions have over %d steps in all; a repeat such as {500} counts 500 times", maxSteps)
	}
	e.needs = needed(tree)
	e.Regexp, err = regexp.Compile(string(text))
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

var groupReference = regexp.MustCompile(`\$(?:\$|\{(\w+)\}|(\w+))`)

// checkGroups refuses what Go would replace with nothing, in silence: $1x is the group "1x", not group 1 and an x.
func checkGroups(pattern *regexp.Regexp, replacement string) error {
	for _, found := range groupReference.FindAllStringSubmatch(replacement, -1) {
		name := found[1] + found[2]
		if n, err := strconv.Atoi(name); name != "" && pattern.SubexpIndex(name) < 0 && (err != nil || n > pattern.NumSubexp()) {
			return fmt.Errorf("the pattern has no group %s; write ${1}x for group 1 before an x, and $$ for a dollar", name)
		}
	}
	return nil
}

// Label returns a path's label in buffer's memory, and false if the request does not count. The path has its query.
// The label has yet to go through Fit, which one that is known already can be spared.
func (r *Rules) Label(buffer *Buffer, path []byte) ([]byte, bool) {
	start := path[:min(len(path), maxMatched)]
	if len(r.ignored) > 0 && anyMatches(r.ignored, start) != nil || len(r.allowed) > 0 && anyMatches(r.allowed, start) == nil {
		return nil, false
	}
	for _, prefix := range r.merged {
		if bytes.HasPrefix(path, prefix) {
			buffer.merged = merge(buffer.merged[:0], path)
			path = buffer.merged
			break
		}
	}
	start = path[:min(len(path), maxMatched)]
	if e := anyMatches(r.patterns, start); e != nil {
		buffer.label = append(buffer.label[:0], e.ReplaceAll(start, e.replacement)...)
	} else {
		buffer.label = fold(buffer.label[:0], path)
	}
	return buffer.label, true
}

// Equal reports whether two sets of rules are written alike.
func (r *Rules) Equal(other *Rules) bool {
	same := func(a, b expression) bool {
		return a.String() == b.String() && bytes.Equal(a.replacement, b.replacement)
	}
	return slices.EqualFunc(r.ignored, other.ignored, same) && slices.EqualFunc(r.allowed, other.allowed, same) &&
		slices.EqualFunc(r.patterns, other.patterns, same) && slices.EqualFunc(r.merged, other.merged, bytes.Equal)
}

// Buffer is the memory that Label works in.
type Buffer struct{ merged, label []byte }

// Fit makes a label short, and valid UTF-8, which Prometheus demands.
func Fit(label []byte) []byte {
	if len(label) <= MaxLabel && utf8.Valid(label) {
		return label
	}
	label = []byte(string(bytes.Runes(label[:min(len(label), 2*MaxLabel)])))
	if len(label) <= MaxLabel {
		return label
	}
	end := MaxLabel - len("…")
	for !utf8.RuneStart(label[end]) {
		end--
	}
	return append(label[:end], "…"...)
}
