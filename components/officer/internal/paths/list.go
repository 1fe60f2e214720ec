package paths

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"kingpost.io/kingpost/components/officer/internal/automaton"
)

// expression is a compiled regular expression. Only an expression from urlPatterns has a replacement.
type expression struct {
	*regexp.Regexp
	// serial tells the expression from all others, without keeping it in memory as a pointer would.
	serial uint64
	steps  int
	// literal is text that every match contains. Looking for it first costs a tenth of running the expression.
	literal     []byte
	replacement string
	parts       []replacementPart
}

// list is a list of expressions that are matched together.
type list struct {
	expressions []expression
	// table matches all of them at once. It is nil if the list is empty, or needs a table that is too large.
	table *automaton.Table
}

// overBudget is the result of list.match if the Budget does not cover the expressions.
const overBudget = automaton.None - 1

func (l *list) isEmpty() bool { return len(l.expressions) == 0 }

// match returns automaton.None or overBudget, unless an expression matches the path. For urlPatterns, the result is
// then the index of the first one.
func (l *list) match(path []byte, budget *Budget) int {
	switch {
	case l.isEmpty():
		return automaton.None
	case l.table != nil && len(path) <= freeTableBytes:
		return l.table.Match(path)
	case budget.searches(1, path) == 0:
		return overBudget
	}
	defer budget.stop(budget.start())
	if l.table != nil {
		return l.table.Match(path)
	}
	return l.matchInTurn(path, budget)
}

// matchInTurn is match for a list without a table.
func (l *list) matchInTurn(path []byte, budget *Budget) int {
	steps := 0
	for i := range l.expressions {
		e := &l.expressions[i]
		if !bytes.Contains(path, e.literal) {
			continue
		}
		if steps += e.steps; budget.searches(steps, path) == 0 {
			return overBudget
		}
		if e.Match(path) {
			return i
		}
	}
	return automaton.None
}

func (l *list) equal(other *list) bool {
	return slices.EqualFunc(l.expressions, other.expressions, func(a, b expression) bool {
		return a.String() == b.String() && a.replacement == b.replacement
	})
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
