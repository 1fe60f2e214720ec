package paths

import (
	"bytes"
	"hash/maphash"
	"unicode/utf8"

	"kingpost.io/kingpost/components/officer/internal/automaton"
	"kingpost.io/kingpost/pkg/printable"
)

const (
	// MaxLabel is the length in bytes at which a label is cut.
	MaxLabel = 256
	// MaxMatched is how many bytes of a path the expressions see.
	MaxMatched = 4096
	// maxSearched is how many bytes of a path can reach a label. It bounds the memory of the search for secrets.
	maxSearched = 2 * MaxMatched
	// keptDigits is the length of the longest segment of digits that is kept after a pattern has matched. It is enough
	// for a year or a status code.
	keptDigits = 5
	// A Labeller remembers keptRewrites results of patterns, for paths of up to maxKeptPath bytes. Popular paths then
	// need neither the expression nor the search for secrets.
	keptRewrites = 4096
	maxKeptPath  = 256
	// maxReplacedParts ends a label that would take long to make, because groups that add nothing to it are repeated for
	// thousands of matches. Without groups, a path cannot have that many.
	maxReplacedParts = MaxMatched + 1
)

// Labeller turns paths into labels, and reuses its buffers from one path to the next. It is not safe for concurrent
// use. Its zero value is ready to use.
type Labeller struct {
	// path is the path of the last draft, after mergePathsWithExtensions was applied.
	path []byte
	// rewritten means that a pattern produced the last draft, which is then already free of secrets.
	rewritten bool
	// merged and label are buffers.
	merged, label []byte
	// pathSecrets searches the whole path, and valueSecrets searches a parameter value that a pattern has picked.
	pathSecrets, valueSecrets redactor
	// rewrites holds recent results of patterns, by a hash of the path. It is made when the first pattern matches.
	rewrites *[keptRewrites]rewritten
}

// rewritten is the label that a pattern has made of a path.
type rewritten struct {
	// pattern is the serial of the expression.
	pattern     uint64
	path, label []byte
}

var rewriteSeed = maphash.MakeSeed()

// Verdict is what the rules make of a request.
type Verdict uint8

// These are the verdicts.
const (
	// Kept means that the request counts.
	Kept Verdict = iota
	// LeftOut means that the rules leave the request out.
	LeftOut
	// OverBudget means that the rules need more time than the Budget has.
	OverBudget
)

// Draft is the result of the rules for a request that counts.
type Draft struct {
	// Label is a quick first version of the label. It may hold secrets, so it is only for looking up a known label. If
	// it equals a label that Finish has returned before, that label is right for this path too. A known path therefore
	// skips the search for secrets.
	Label      []byte
	Objectives ObjectiveSet
}

// Draft applies the rules to a path with its query.
func (l *Labeller) Draft(r *Rules, path []byte, budget *Budget) (Draft, Verdict) {
	m := applicable{path: path, pattern: automaton.None}
	if r.hasAny {
		if verdict := l.match(r, &m, budget); verdict != Kept {
			return Draft{}, verdict
		}
	}
	l.path = m.path[:min(len(m.path), maxSearched)]
	l.rewritten = m.pattern != automaton.None
	if !l.rewritten {
		l.label = fold(l.label[:0], m.path)
	} else if !l.rewrite(&r.patterns.expressions[m.pattern], budget) {
		return Draft{}, OverBudget
	}
	return Draft{Label: l.label, Objectives: m.objectives}, Kept
}

// applicable says which rules apply to a path.
type applicable struct {
	// path is the path after mergePathsWithExtensions.
	path []byte
	// pattern is an index of urlPatterns, or automaton.None.
	pattern    int
	objectives ObjectiveSet
}

// match fills in m, which starts with the path as it was logged.
func (l *Labeller) match(r *Rules, m *applicable, budget *Budget) Verdict {
	logged := m.path[:min(len(m.path), MaxMatched)]
	if r.ignoredOrPattern != nil {
		first := r.ignoredOrPattern.Match(logged)
		if first == 0 {
			return LeftOut
		}
		m.pattern = max(first-1, automaton.None)
	} else if verdict := verdictOf(r.ignored.match(logged, budget), LeftOut, Kept); verdict != Kept {
		return verdict
	}
	if !r.allowed.isEmpty() {
		if verdict := verdictOf(r.allowed.match(logged, budget), Kept, LeftOut); verdict != Kept {
			return verdict
		}
	}

	objectives, ok := r.matchObjectives(logged, budget)
	m.objectives = objectives
	if r.ignoredOrPattern == nil {
		m.path = l.merge(r, m.path)
		m.pattern = r.patterns.match(m.path[:min(len(m.path), MaxMatched)], budget)
	}
	if !ok || m.pattern == overBudget {
		return OverBudget
	}
	return Kept
}

// verdictOf turns the result of list.match into a Verdict.
func verdictOf(result int, ifMatched, otherwise Verdict) Verdict {
	switch result {
	case overBudget:
		return OverBudget
	case automaton.None:
		return otherwise
	}
	return ifMatched
}

// merge applies mergePathsWithExtensions.
func (l *Labeller) merge(r *Rules, path []byte) []byte {
	for _, prefix := range r.mergePrefixes {
		if bytes.HasPrefix(path, prefix) {
			l.merged = merge(l.merged[:0], path)
			return l.merged
		}
	}
	return path
}

// Finish returns the label for the last draft. The label is short and printable, and has no credentials or addresses.
func (l *Labeller) Finish() []byte {
	if !l.rewritten {
		l.pathSecrets.find(l.path, 1)
		l.label = l.pathSecrets.appendRedacted(l.label[:0], l.path, 0, len(l.path))
	}
	return fitLabel(l.label)
}

// rewrite makes the label from a pattern. It reports false if the budget does not suffice.
func (l *Labeller) rewrite(e *expression, budget *Budget) bool {
	if len(l.path) > maxKeptPath {
		return l.runPattern(e, budget)
	}
	if l.rewrites == nil {
		l.rewrites = &[keptRewrites]rewritten{}
	}
	kept := &l.rewrites[(maphash.Bytes(rewriteSeed, l.path)+e.serial)%keptRewrites]
	if kept.pattern == e.serial && bytes.Equal(kept.path, l.path) {
		l.label = append(l.label[:0], kept.label...)
		return true
	}
	ok := l.runPattern(e, budget)
	if ok {
		*kept = rewritten{
			pattern: e.serial,
			path:    append(kept.path[:0], l.path...),
			label:   append(kept.label[:0], l.label...),
		}
	}
	return ok
}

// runPattern finds the secrets in the whole path before it replaces the matches, because a pattern may cut a secret
// into pieces that each look harmless. That search is not charged, since a path needs it under any rules.
func (l *Labeller) runPattern(e *expression, budget *Budget) bool {
	path := l.path[:min(len(l.path), MaxMatched)]
	most := budget.searches(e.steps, path)
	began := budget.start()
	matches := e.FindAllSubmatchIndex(path, most)
	budget.stop(began)
	if len(matches) == most {
		return false // There may be more.
	}
	isAllReplaced := len(e.parts) == 1 && len(matches) == 1 && matches[0][0] == 0 && matches[0][1] == len(path)
	if !isAllReplaced {
		l.pathSecrets.find(l.path, keptDigits+1)
	}
	defer budget.stop(budget.start())
	l.replace(e, path, matches)
	return true
}

// replace makes the label from the matches of a pattern.
func (l *Labeller) replace(e *expression, path []byte, matches [][]int) {
	copied, parts := 0, 0
	l.label = l.label[:0]
	for _, match := range matches {
		if parts += len(e.parts); len(l.label) > MaxLabel || parts > maxReplacedParts {
			return
		}
		l.label = l.pathSecrets.appendRedacted(l.label, path, copied, match[0])
		copied = match[1]
		for _, part := range e.parts {
			l.label = append(l.label, part.text...)
			for _, group := range part.groups {
				if start, end := match[2*group], match[2*group+1]; start >= 0 && len(l.label) <= MaxLabel {
					l.copyGroup(start, end)
					break
				}
			}
		}
	}
	l.label = l.pathSecrets.appendRedacted(l.label, path, copied, len(path))
}

// copyGroup appends the text of a pattern's group to the label, with its secrets replaced. Parameter values are
// normally hidden. But a group that takes a single value has picked it on purpose, so that value is kept unless it
// looks like a secret.
func (l *Labeller) copyGroup(start, end int) {
	if start == end {
		return
	}
	if value := l.valueAt(start); len(value) >= end-start {
		l.valueSecrets.find(value, keptDigits+1)
		l.label = l.valueSecrets.appendRedacted(l.label, value, 0, end-start)
		return
	}
	l.label = l.pathSecrets.appendRedacted(l.label, l.path, start, end)
}

// valueAt returns the value of a parameter that starts at an offset, or nil. A value that is longer than a label is not
// worth keeping, and counts as none.
func (l *Labeller) valueAt(start int) []byte {
	spans := l.pathSecrets.spansAfter(start)
	if len(spans) == 0 || !spans[0].byPosition() || spans[0].start > start || l.path[start-1] != '=' {
		return nil
	}
	value := l.path[start:min(spans[0].end, start+MaxLabel+1)]
	if i := bytes.IndexAny(value, "&;"); i >= 0 {
		value = value[:i]
	}
	if len(value) > MaxLabel {
		return nil
	}
	return value
}

// fitLabel makes a label printable and cuts it at MaxLabel. The result is valid UTF-8, which Prometheus requires.
func fitLabel(label []byte) []byte {
	label = label[:min(len(label), 2*MaxLabel)]
	for _, c := range label {
		if c < ' ' || c > '~' {
			label = []byte(printable.Text(string(label)))
			break
		}
	}
	if len(label) <= MaxLabel {
		return label
	}
	end := MaxLabel - len("…")
	for !utf8.RuneStart(label[end]) {
		end--
	}
	return append(label[:end], "…"...)
}
