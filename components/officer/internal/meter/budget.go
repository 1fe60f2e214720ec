package meter

import (
	"cmp"
	"maps"
	"slices"
)

// Clients choose paths, so their memory has a budget, which all targets share. It is in cells of about 130 bytes: one
// for each histogram, and pathCells for the rest of a path with a long label.
const (
	pathCells  = 7
	cellBudget = 160_000
	// Ranked paths are kept beyond the budget, but no namespace has more than this, whatever its collectNTop.
	namespaceCells = 240_000
)

type budget struct {
	used, limit int
	forgotten   uint64
	// spare holds forgotten paths, for their memory.
	spare []*path
}

func (m *Meter) newPath(label []byte) *path {
	if last := len(m.budget.spare) - 1; last >= 0 {
		p := m.budget.spare[last]
		m.budget.spare = m.budget.spare[:last]
		clear(p.slots)
		*p = path{label: string(label), slots: p.slots, last: m.slot, series: series{histograms: p.histograms[:0]}}
		return p
	}
	slots := windowSlots
	if m.window == 0 {
		slots = 1
	}
	return &path{label: string(label), slots: make([]tally, slots), last: m.slot}
}

// makeRoom thins out the largest targets until a quarter of the budget is free. A scan of one site so costs the others
// nothing.
func (m *Meter) makeRoom() {
	for _, t := range m.largestFirst() {
		if m.budget.used <= cellBudget*3/4 {
			break
		}
		m.thin(t)
	}
	m.capNamespaces()
	// The rankings themselves may take more than the budget.
	m.budget.limit = max(cellBudget, m.budget.used+cellBudget/4)
}

// capNamespaces halves the paths of the largest targets in each namespace that has too many, ranked or not. The
// slowest stay.
func (m *Meter) capNamespaces() {
	for over := m.budget.used > namespaceCells; over; {
		cells := map[string]int{}
		for ref, t := range m.targets {
			cells[ref.Namespace] += t.cells
		}
		over = false
		for _, t := range m.largestFirst() {
			if cells[t.ref.Namespace] > namespaceCells {
				before := t.cells
				m.halve(t)
				cells[t.ref.Namespace], over = cells[t.ref.Namespace]-before+t.cells, true
			}
		}
	}
}

func (m *Meter) halve(t *target) {
	all, kept := t.standings(m.slot), map[string]*path{}
	if half := len(all) / 2; half > 0 {
		for _, s := range best(all, half, slowness) {
			kept[s.label] = s.path
		}
	}
	for _, s := range all {
		if kept[s.label] == nil {
			m.forget(t, s.path)
		}
	}
	t.paths = kept
	t.rank(m.slot)
}

func (m *Meter) largestFirst() []*target {
	return slices.SortedFunc(maps.Values(m.targets), func(a, b *target) int {
		return cmp.Or(b.cells-a.cells, a.ref.Compare(b.ref))
	})
}

// thin forgets about half of a target's paths. It keeps those that were ranked of late, the slowest and the most
// failing, and of the rest the busiest.
func (m *Meter) thin(t *target) {
	all, kept := t.standings(m.slot), map[*path]bool{}
	for _, s := range slices.Concat(best(all, 2*t.top, slowness), best(all, t.top, failures)) {
		kept[s.path] = true
	}
	for _, p := range t.ranked {
		kept[p] = true
	}
	type candidate struct {
		*path
		requests uint64
	}
	var rest []candidate
	for _, s := range all {
		// A flood of ever slower paths would each be ranked for a moment, so that protection has its limit too.
		if s.shownUntil > m.slot && len(kept) < 8*t.top {
			kept[s.path] = true
		}
		if !kept[s.path] {
			rest = append(rest, candidate{s.path, s.requests})
		}
	}
	// Those that were asked for once all go, which spares sorting them, and makes the outcome the same in every run.
	busy := slices.DeleteFunc(slices.Clone(rest), func(c candidate) bool { return c.requests <= 1 })
	slices.SortFunc(busy, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.requests, a.requests), cmp.Compare(a.label, b.label))
	})
	room := t.cells / 2
	for _, c := range busy {
		if room -= c.cells(); room >= 0 {
			kept[c.path] = true
		}
	}
	for _, c := range rest {
		if !kept[c.path] {
			m.forget(t, c.path)
		}
	}
	t.paths = maps.Collect(maps.All(t.paths)) // A map never shrinks by itself.
}

func (p *path) cells() int { return pathCells + len(p.kinds) }

func (m *Meter) forget(t *target, p *path) {
	delete(t.paths, p.label)
	t.cells, m.budget.used = t.cells-p.cells(), m.budget.used-p.cells()
	m.budget.forgotten++
	if cap(p.histograms) == 1 && len(m.budget.spare)*pathCells < cellBudget-m.budget.used {
		m.budget.spare = append(m.budget.spare, p)
	}
}
