// Package automaton matches a whole list of regular expressions with one table look-up for each character.
//
// Go's regexp tries one expression at a time, and takes time in proportion to the size of the expression. Here the
// time depends only on the length of the text. In return, the table cannot say where a match is, and a few expressions
// would need a table that is too large.
package automaton

import (
	"slices"
	"unicode/utf8"
)

// None is the result for a text that no expression matches.
const None = -1

// firstResult is the lowest table entry that is a result. It stands for None, and the next one for expression 0.
const firstResult = 1 << 15

// Table is a deterministic automaton. It is safe for concurrent use.
type Table struct {
	// next has a row for each state, with one column for each class of characters and a last one for the end of the
	// text. An entry is the offset of the next state's row, or a result. The first row is the state at the start.
	next []uint16
	// asciiClasses holds the column of each ASCII character.
	asciiClasses [utf8.RuneSelf]uint16
	// rangeStarts splits all characters into ranges, and rangeClasses holds the column of each range.
	rangeStarts  []rune
	rangeClasses []uint16
	endColumn    uint16
}

// Match returns the index of the first expression that matches somewhere in text, or None.
func (t *Table) Match(text []byte) int {
	var state uint
	next := t.next
	for i := 0; i < len(text); i++ {
		if c := text[i]; c < utf8.RuneSelf {
			state = uint(next[state+uint(t.asciiClasses[c])])
		} else {
			r, size := utf8.DecodeRune(text[i:])
			state = uint(next[state+uint(t.classOf(r))])
			i += size - 1
		}
		if state >= firstResult {
			return resultOf(state)
		}
	}
	return resultOf(uint(next[state+uint(t.endColumn)]))
}

func (t *Table) classOf(r rune) uint16 {
	i, isStart := slices.BinarySearch(t.rangeStarts, r)
	if !isStart {
		i--
	}
	return t.rangeClasses[i]
}

func resultOf(entry uint) int { return int(entry) - firstResult + None }

func entryOf(result int) uint16 { return uint16(result - None + firstResult) }
