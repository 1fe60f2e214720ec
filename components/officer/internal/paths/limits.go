package paths

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"unicode/utf8"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
)

// These limits bound the memory that one UrlPerformance can take. The CRD's schema enforces the first four too, but it
// does not check status.appliedSpec, or a file that is given to "kingpost analyze".
const (
	// MaxTop is the highest number of paths that a target can rank.
	MaxTop         = 1000
	maxItems       = 100
	maxLength      = 1024
	maxReplacement = 256
	// maxText is the total size of all rules, in bytes.
	maxText = 64 << 10
	// maxSteps is the total size of all expressions. A step is about one character to match, with repeats written out.
	maxSteps = 10_000
	// maxGroups limits the capturing groups of one expression, because a search holds a copy of them for each step.
	maxGroups = 32
	// maxTableWork limits the time for building the tables of package automaton, to about a tenth of a second.
	maxTableWork = 10_000_000
	// maxJoinedSteps is the size of the largest rules whose lists may share a table.
	maxJoinedSteps = 500
)

// checkSize refuses a spec that is too large, before any of it is compiled.
func checkSize(spec officerv1.UrlPerformanceSpec) error {
	if top := spec.CollectNTop; top != nil && (*top < 1 || *top > MaxTop) {
		return fmt.Errorf("spec.collectNTop: must be from 1 to %d", MaxTop)
	}
	var patterns, replacements []string
	for _, p := range spec.URLPatterns {
		patterns = append(patterns, string(p.Pattern))
		replacements = append(replacements, p.Replacement)
	}
	if n := len(spec.Objectives); n > maxObjectives {
		return fmt.Errorf("spec.objectives: has %d items, and the limit is %d", n, maxObjectives)
	}
	var objectivePaths []officerv1.Regex
	for _, o := range spec.Objectives {
		objectivePaths = append(objectivePaths, o.PathRegex)
	}
	total := 0
	return cmp.Or(
		checkList("spec.ignoredPathsRegex", "", spec.IgnoredPathsRegex, maxLength, &total),
		checkList("spec.whitelistPathsRegex", "", spec.WhitelistPathsRegex, maxLength, &total),
		checkList("spec.mergePathsWithExtensions", "", spec.MergePathsWithExtensions, maxLength, &total),
		checkList("spec.urlPatterns", ".pattern", patterns, maxLength, &total),
		checkList("spec.urlPatterns", ".replacement", replacements, maxReplacement, &total),
		checkList("spec.objectives", ".pathRegex", objectivePaths, maxLength, &total),
	)
}

// checkList checks the number and the length of a list's items, and adds their size in bytes to total.
func checkList[T ~string](list, field string, texts []T, longest int, total *int) error {
	if len(texts) > maxItems {
		return fmt.Errorf("%s: has %d items, and the limit is %d", list, len(texts), maxItems)
	}
	for i, text := range texts {
		if n := utf8.RuneCountInString(string(text)); n > longest {
			return fmt.Errorf("%s[%d]%s: has %d characters, and the limit is %d", list, i, field, n, longest)
		}
		*total += len(text)
		if *total > maxText {
			return fmt.Errorf("%s[%d]%s: with this one, the rules have over %d KiB in all", list, i, field, maxText>>10)
		}
	}
	return nil
}

// addSteps adds the size of an expression to c.steps, and refuses an expression that exceeds a limit. It works on the
// syntax tree, so the expression's repeats are not written out.
func (c *compiler) addSteps(tree *syntax.Regexp) error {
	if groups := tree.MaxCap(); groups > maxGroups {
		return fmt.Errorf("has %d groups, and the limit is %d; (?:...) does not count", groups, maxGroups)
	}
	c.steps += steps(tree) + classSteps(tree)
	if c.steps > maxSteps {
		return fmt.Errorf(`with this one, the expressions have over %d steps in all; `+
			`a repeat such as {500} counts 500 times, and a class such as \pL counts about 170`, maxSteps)
	}
	return nil
}

// steps returns the size of an expression with its repeats written out. The result cannot overflow, because Go's parser
// limits the product of nested repeats to 1000.
func steps(tree *syntax.Regexp) (n int) {
	for _, part := range tree.Sub {
		n += steps(part)
	}
	switch tree.Op {
	case syntax.OpLiteral:
		return len(tree.Rune)
	case syntax.OpConcat:
		return n
	case syntax.OpAlternate:
		return n + len(tree.Sub) - 1
	case syntax.OpCapture:
		return n + 2
	case syntax.OpRepeat:
		if tree.Max < 0 {
			return n*max(tree.Min, 1) + 1
		}
		return max(n*tree.Max+tree.Max-tree.Min, 1)
	}
	return n + 1
}

// classSteps returns the size of an expression's character classes. Four ranges of characters take as much memory as
// one step. A class counts only once in a repeat, because the copies share their ranges.
func classSteps(tree *syntax.Regexp) (n int) {
	if tree.Op == syntax.OpCharClass {
		return len(tree.Rune) / 2 / 4
	}
	for _, part := range tree.Sub {
		n += classSteps(part)
	}
	return n
}
