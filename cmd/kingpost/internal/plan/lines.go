package plan

import "github.com/pmezard/go-difflib/difflib"

// mostAligned is how many lines of two texts are aligned, which takes time by the square of their number.
const mostAligned = 2000

// changedLines returns the lines that go and come, each with its sign, and a line of context around them.
func changedLines(from, to []string) (lines []string) {
	if len(from)+len(to) > mostAligned {
		from, to = withoutSameEnds(from, to)
	}
	if len(from)+len(to) > mostAligned {
		if lines = append(signed("-", lacking(from, to)), signed("+", lacking(to, from))...); len(lines) == 0 {
			return []string{"the same lines, in another order"}
		}
		return lines
	}
	for _, hunk := range difflib.NewMatcher(from, to).GetGroupedOpCodes(1) {
		for _, op := range hunk {
			if op.Tag == 'e' {
				lines = append(lines, signed(" ", from[op.I1:op.I2])...)
			} else {
				lines = append(append(lines, signed("-", from[op.I1:op.I2])...), signed("+", to[op.J1:op.J2])...)
			}
		}
	}
	return lines
}

// withoutSameEnds drops what two texts start and end with alike, but for one line of context at each end.
func withoutSameEnds(a, b []string) (_, _ []string) {
	for min(len(a), len(b)) > 1 && a[0] == b[0] && a[1] == b[1] {
		a, b = a[1:], b[1:]
	}
	for min(len(a), len(b)) > 1 && a[len(a)-1] == b[len(b)-1] && a[len(a)-2] == b[len(b)-2] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// lacking returns those of the lines that others has less often.
func lacking(lines, others []string) (rest []string) {
	counts := map[string]int{}
	for _, line := range others {
		counts[line]++
	}
	for _, line := range lines {
		if counts[line]--; counts[line] < 0 {
			rest = append(rest, line)
		}
	}
	return rest
}

func signed(sign string, pieces []string) (lines []string) {
	for _, piece := range pieces {
		lines = append(lines, sign+" "+piece)
	}
	return lines
}
