package paths

import (
	"fmt"
	"regexp/syntax"
	"unicode/utf8"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
)

// These bound the memory of one resource. The schema has the first four too, but it checks neither a file that is given
// to "kingpost analyze" nor status.appliedSpec.
const (
	// MaxTop is the most paths that a target ranks.
	MaxTop         = 1000
	maxItems       = 100
	maxLength      = 1024
	maxReplacement = 256
	// maxText is in bytes, over all rules.
	maxText = 64 << 10
	// A step is about one character to match, with repeats written out.
	maxSteps = 10_000
	// A search holds a copy of every group for each step.
	maxGroups = 32
)

// checkSize refuses a spec that is too large, before any work on it.
func checkSize(spec officerv1.UrlPerformanceSpec) error {
	if top := spec.CollectNTop; top != nil && (*top < 1 || *top > MaxTop) {
		return fmt.Errorf("spec.collectNTop: must be from 1 to %d", MaxTop)
	}
	var patterns, replacements []string
	for _, p := range spec.URLPatterns {
		patterns, replacements = append(patterns, string(p.Pattern)), append(replacements, p.Replacement)
	}
	total := 0
	for _, err := range []error{
		checkList("spec.ignoredPathsRegex", "", spec.IgnoredPathsRegex, maxLength, &total),
		checkList("spec.whitelistPathsRegex", "", spec.WhitelistPathsRegex, maxLength, &total),
		checkList("spec.mergePathsWithExtensions", "", spec.MergePathsWithExtensions, maxLength, &total),
		checkList("spec.urlPatterns", ".pattern", patterns, maxLength, &total),
		checkList("spec.urlPatterns", ".replacement", replacements, maxReplacement, &total),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

func checkList[T ~string](list, field string, texts []T, longest int, total *int) error {
	if len(texts) > maxItems {
		return fmt.Errorf("%s: has %d items, and the limit is %d", list, len(texts), maxItems)
	}
	for i, text := range texts {
		if n := utf8.RuneCountInString(string(text)); n > longest {
			return fmt.Errorf("%s[%d]%s: has %d characters, and the limit is %d", list, i, field, n, longest)
		}
		if *total += len(text); *total > maxText {
			return fmt.Errorf("%s[%d]%s: with this one, the rules have over %d KiB in all", list, i, field, maxText>>10)
		}
	}
	return nil
}

// admit adds an expression's steps to the count, without writing its repeats out.
func (r *Rules) admit(tree *syntax.Regexp) error {
	if groups := tree.MaxCap(); groups > maxGroups {
		return fmt.Errorf("has %d groups, and the limit is %d; (?:...) does not count", groups, maxGroups)
	}
	if r.steps += steps(tree) + classSteps(tree); r.steps > maxSteps {
		return fmt.Errorf(`with this one, the expressions have over %d steps in all; `+
			`a repeat such as {500} counts 500 times, and a class such as \pL counts about 170`, maxSteps)
	}
	return nil
}

// steps cannot overflow, since the parser lets nested repeats multiply to 1000 at most.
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

// classSteps counts four ranges of characters as a step, which has their size. The copies in a repeat share them.
func classSteps(tree *syntax.Regexp) (n int) {
	if tree.Op == syntax.OpCharClass {
		return len(tree.Rune) / 2 / 4
	}
	for _, part := range tree.Sub {
		n += classSteps(part)
	}
	return n
}
