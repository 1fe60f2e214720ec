package plan

import (
	"slices"

	"github.com/pmezard/go-difflib/difflib"
)

// maxAlignedLines is the most lines that two texts may have together for a real diff, which takes quadratic time.
const maxAlignedLines = 2000

// changedLines returns the removed and added lines, marked with - and +, and one line of context around them. For texts
// that are too long to align, it returns the lines with no context.
func changedLines(from, to []string) (lines []string) {
	if len(from)+len(to) > maxAlignedLines {
		from, to = trimCommonEnds(from, to)
	}
	if len(from)+len(to) > maxAlignedLines {
		lines = slices.Concat(withSign("-", subtract(from, to)), withSign("+", subtract(to, from)))
		if len(lines) == 0 {
			return []string{"the same lines, in another order"}
		}
		return lines
	}
	for _, hunk := range difflib.NewMatcher(from, to).GetGroupedOpCodes(1) {
		for _, op := range hunk {
			if op.Tag == 'e' { // The lines are equal.
				lines = append(lines, withSign(" ", from[op.I1:op.I2])...)
			} else {
				lines = append(lines, withSign("-", from[op.I1:op.I2])...)
				lines = append(lines, withSign("+", to[op.J1:op.J2])...)
			}
		}
	}
	return lines
}

// trimCommonEnds drops the lines that two texts share at their start and end, but keeps one as context at each end.
func trimCommonEnds(a, b []string) ([]string, []string) {
	for min(len(a), len(b)) > 1 && a[0] == b[0] && a[1] == b[1] {
		a, b = a[1:], b[1:]
	}
	for min(len(a), len(b)) > 1 && a[len(a)-1] == b[len(b)-1] && a[len(a)-2] == b[len(b)-2] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// subtract returns the lines that are left when each line of others has been taken away once.
func subtract(lines, others []string) (rest []string) {
	counts := map[string]int{}
	for _, line := range others {
		counts[line]++
	}
	for _, line := range lines {
		counts[line]--
		if counts[line] < 0 {
			rest = append(rest, line)
		}
	}
	return rest
}

func withSign(sign string, lines []string) (marked []string) {
	for _, line := range lines {
		marked = append(marked, sign+" "+line)
	}
	return marked
}
