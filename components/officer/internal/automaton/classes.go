package automaton

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"
)

// findClasses groups the characters that no expression tells apart, so that each group needs only one column. It
// reports false if the work runs out.
func (b *builder) findClasses() bool {
	tests := b.characterTests()
	starts := rangeStarts(tests)
	*b.work -= len(starts) * len(tests)
	if *b.work < 0 {
		return false
	}
	t := b.table
	classes := map[string]uint16{}
	for _, r := range starts {
		answers := []byte{byte(contextSample(r))}
		for _, test := range tests {
			answer := byte(0)
			if test.MatchRune(r) {
				answer = 1
			}
			answers = append(answers, answer)
		}
		class, ok := classes[string(answers)]
		if !ok {
			class = uint16(len(b.samples))
			classes[string(answers)] = class
			b.samples = append(b.samples, r)
		}
		t.rangeClasses = append(t.rangeClasses, class)
	}
	t.rangeStarts = slices.Clone(starts)
	for c := range t.asciiClasses {
		t.asciiClasses[c] = t.classOf(rune(c))
	}
	t.endColumn = uint16(len(b.samples))
	return true
}

// characterTests returns the distinct instructions that test a character.
func (b *builder) characterTests() (tests []*syntax.Inst) {
	// The copies of a repeated class share their memory, which finds most duplicates without reading the class.
	seenMemory := map[*rune]bool{}
	seen := map[string]bool{}
	for _, program := range b.programs {
		for i := range program.Inst {
			inst := &program.Inst[i]
			if len(inst.Rune) == 0 || len(inst.Rune) > 1 && seenMemory[&inst.Rune[0]] {
				continue
			}
			seenMemory[&inst.Rune[0]] = true
			if key := fmt.Sprint(inst.Arg, inst.Rune); !seen[key] {
				seen[key] = true
				tests = append(tests, inst)
			}
		}
	}
	return tests
}

// rangeStarts returns, in order, each character on which some test may answer otherwise than on the one before.
func rangeStarts(tests []*syntax.Inst) []rune {
	starts := []rune{0, '\n', '\n' + 1, '0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1}
	for _, test := range tests {
		if len(test.Rune) > 1 { // The instruction has pairs of a first and a last character.
			for i := 0; i < len(test.Rune); i += 2 {
				starts = append(starts, test.Rune[i], test.Rune[i+1]+1)
			}
			continue
		}
		// The instruction has one character, and may also match its other cases.
		first := test.Rune[0]
		starts = append(starts, first, first+1)
		for r := unicode.SimpleFold(first); r != first; r = unicode.SimpleFold(r) {
			starts = append(starts, r, r+1)
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// contextSample returns a character that ^, $ and \b treat as they treat r.
func contextSample(r rune) rune {
	switch {
	case r == '\n':
		return r
	case syntax.IsWordChar(r):
		return 'a'
	}
	return ' '
}
