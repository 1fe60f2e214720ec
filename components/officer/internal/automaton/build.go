package automaton

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
)

// thread is a position in one expression's program.
type thread struct{ expression, pc int }

// state is what the automaton knows between two characters.
type state struct {
	threads []thread
	// previous stands for the last character, as far as ^, $ and \b can tell. It is -1 at the start.
	previous rune
	// matched is the lowest index that has matched so far, or None.
	matched int
}

type builder struct {
	programs []*syntax.Prog
	// anchored says of each program whether it can match only at the start of the text.
	anchored []bool
	// looksBack means that some program tests for a word boundary or the start of a line.
	looksBack bool
	work      *int

	table *Table
	// samples holds one character of each class.
	samples []rune
	states  []state
	rows    map[string]uint16
	// visited holds, for each instruction of each program, the number of the last expansion that reached it.
	visited    [][]int
	expansions int
}

// AnyOf joins expressions into one. That needs a far smaller table than the list, if it does not matter which matches.
func AnyOf(expressions []*syntax.Regexp) *syntax.Regexp {
	if len(expressions) == 1 {
		return expressions[0]
	}
	return &syntax.Regexp{Op: syntax.OpAlternate, Sub: expressions}
}

// Build returns the table for a list of expressions. It subtracts its work from work, in units of one instruction
// tested on one character. It returns nil if that work runs out, or if the table would take more than 64 KiB.
func Build(expressions []*syntax.Regexp, work *int) *Table {
	b := &builder{work: work, table: &Table{}, rows: map[string]uint16{}}
	for _, e := range expressions {
		program, err := syntax.Compile(e.Simplify())
		if err != nil {
			return nil
		}
		b.addProgram(program)
	}
	if !b.findClasses() {
		return nil
	}
	b.states = []state{{previous: -1, matched: None}}
	for i := 0; i < len(b.states); i++ {
		b.addRow(b.states[i])
		if *work < 0 || len(b.states)*b.columns() > firstResult {
			return nil
		}
	}
	b.table.next = slices.Clone(b.table.next)
	return b.table
}

func (b *builder) addProgram(program *syntax.Prog) {
	const lookingBack = syntax.EmptyWordBoundary | syntax.EmptyNoWordBoundary | syntax.EmptyBeginLine
	b.programs = append(b.programs, program)
	b.anchored = append(b.anchored, program.StartCond()&syntax.EmptyBeginText != 0)
	b.visited = append(b.visited, make([]int, len(program.Inst)))
	b.looksBack = b.looksBack || slices.ContainsFunc(program.Inst, func(inst syntax.Inst) bool {
		return inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&lookingBack != 0
	})
}

func (b *builder) columns() int { return len(b.samples) + 1 }

// expansion is a state after every step that needs no character.
type expansion struct {
	// waiting are the threads that need a character next.
	waiting []thread
	matched int
}

// addRow appends the row of a state to the table, and adds the new states that it leads to.
func (b *builder) addRow(s state) {
	byContext := map[syntax.EmptyOp]expansion{}
	for _, r := range b.samples {
		context := syntax.EmptyOpContext(s.previous, r)
		e, ok := byContext[context]
		if !ok {
			e = b.expand(s, context)
			byContext[context] = e
		}
		b.table.next = append(b.table.next, b.entryFor(b.consume(e, r)))
	}
	atEnd := b.expand(s, syntax.EmptyOpContext(s.previous, -1))
	b.table.next = append(b.table.next, entryOf(atEnd.matched))
}

// contenders returns how many expressions, from the first on, can still change the result.
func (b *builder) contenders(matched int) int {
	if matched == None {
		return len(b.programs)
	}
	return matched
}

// expand follows the threads of a state, and a new one for each expression, up to the next character.
func (b *builder) expand(s state, context syntax.EmptyOp) expansion {
	b.expansions++
	e := expansion{matched: s.matched}
	open := slices.Clone(s.threads)
	for i := range b.contenders(s.matched) {
		open = append(open, thread{expression: i, pc: b.programs[i].Start})
	}
	for len(open) > 0 {
		t := open[len(open)-1]
		open = open[:len(open)-1]
		if b.visited[t.expression][t.pc] == b.expansions || t.expression >= b.contenders(e.matched) {
			continue
		}
		b.visited[t.expression][t.pc] = b.expansions
		*b.work--
		inst := &b.programs[t.expression].Inst[t.pc]
		next := thread{expression: t.expression, pc: int(inst.Out)}
		switch inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			open = append(open, next, thread{expression: t.expression, pc: int(inst.Arg)})
		case syntax.InstNop, syntax.InstCapture:
			open = append(open, next)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				open = append(open, next)
			}
		case syntax.InstMatch:
			e.matched = t.expression
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			e.waiting = append(e.waiting, t)
		}
	}
	return e
}

// consume returns the state after the character r.
func (b *builder) consume(e expansion, r rune) state {
	next := state{matched: e.matched, previous: ' '}
	if b.looksBack {
		next.previous = contextSample(r)
	}
	*b.work -= len(e.waiting)
	for _, t := range e.waiting {
		if inst := &b.programs[t.expression].Inst[t.pc]; t.expression < b.contenders(e.matched) && inst.MatchRune(r) {
			next.threads = append(next.threads, thread{expression: t.expression, pc: int(inst.Out)})
		}
	}
	return next
}

// entryFor returns the table entry that leads to a state. That is a result, if no further text can change it.
func (b *builder) entryFor(s state) uint16 {
	if len(s.threads) == 0 && !slices.Contains(b.anchored[:b.contenders(s.matched)], false) {
		return entryOf(s.matched)
	}
	const sortingWork = 8
	*b.work -= sortingWork * (1 + len(s.threads))
	slices.SortFunc(s.threads, func(x, y thread) int { return x.number() - y.number() })
	s.threads = slices.Compact(s.threads)
	key := binary.AppendVarint([]byte{byte(s.previous)}, int64(s.matched))
	for _, t := range s.threads {
		key = binary.AppendVarint(key, int64(t.number()))
	}
	row, ok := b.rows[string(key)]
	if !ok {
		row = uint16(len(b.states) * b.columns()) // If this overflows, Build gives up.
		b.rows[string(key)] = row
		b.states = append(b.states, s)
	}
	return row
}

// number is different for each thread.
func (t thread) number() int { return t.pc<<10 | t.expression }
