package meter

import (
	"cmp"
	"maps"
	"slices"
)

// Clients choose the paths, so the memory for paths has a budget, which all targets share. The budget is counted in
// cells of about 130 bytes. Each histogram takes one cell.
const (
	// pathCells is the size of a path with a long label, without its histograms.
	pathCells  = 7
	cellBudget = 160_000
	// namespaceCells limits the paths of one namespace, whatever its collectNTop. It is needed because ranked paths are
	// kept even beyond cellBudget.
	namespaceCells = 240_000
)

type budget struct {
	// used and limit are in cells. makeRoom runs when used exceeds limit.
	used, limit int
	// forgotten counts the paths that were dropped.
	forgotten uint64
	// freeList holds dropped paths, so that their memory can be reused.
	freeList []*path
}

// addCells charges cells to a target and to the budget. A negative number releases them.
func (m *Meter) addCells(t *target, cells int) {
	t.cells += cells
	m.budget.used += cells
}

// newPath returns an empty path, taken from the free list if possible.
func (m *Meter) newPath(label []byte) *path {
	if last := len(m.budget.freeList) - 1; last >= 0 {
		p := m.budget.freeList[last]
		m.budget.freeList = m.budget.freeList[:last]
		clear(p.slots)
		*p = path{label: string(label), slots: p.slots, lastSlot: m.slot, series: series{histograms: p.histograms[:0]}}
		return p
	}
	slots := windowSlots
	if m.window == 0 {
		slots = 1
	}
	return &path{label: string(label), slots: make([]tally, slots), lastSlot: m.slot}
}

// makeRoom drops paths of the largest targets until a quarter of the budget is free. That way, a scanner that requests
// many paths of one target does not cost the other targets their paths.
func (m *Meter) makeRoom() {
	for _, t := range m.largestFirst() {
		if m.budget.used <= cellBudget*3/4 {
			break
		}
		m.dropRarePaths(t)
	}
	m.capNamespaces()
	// The ranked paths alone may exceed the budget. The limit is then raised, so that this does not run for every line.
	m.budget.limit = max(cellBudget, m.budget.used+cellBudget/4)
}

// capNamespaces halves the paths of the largest targets in each namespace that exceeds namespaceCells. It drops ranked
// paths too.
func (m *Meter) capNamespaces() {
	mayExceed := m.budget.used > namespaceCells
	for mayExceed {
		cells := map[string]int{}
		for ref, t := range m.targets {
			cells[ref.Namespace] += t.cells
		}
		mayExceed = false
		for _, t := range m.largestFirst() {
			if cells[t.ref.Namespace] > namespaceCells {
				before := t.cells
				m.keepSlowestHalf(t)
				cells[t.ref.Namespace] -= before - t.cells
				mayExceed = true
			}
		}
	}
}

func (m *Meter) keepSlowestHalf(t *target) {
	all := t.pathWindows(m.slot)
	kept := map[string]*path{}
	if half := len(all) / 2; half > 0 {
		for _, s := range topPaths(all, half, slowness) {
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

// dropRarePaths forgets about half of a target's paths. It keeps the recently ranked, the slowest and the most failing
// paths, and the busiest of the rest.
func (m *Meter) dropRarePaths(t *target) {
	all := t.pathWindows(m.slot)
	kept := map[*path]bool{}
	for _, s := range slices.Concat(topPaths(all, 2*t.top, slowness), topPaths(all, t.top, failures)) {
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
		// In a flood of ever slower paths, each would be ranked for a moment. So only a limited number of recently
		// ranked paths are kept.
		if s.shownUntil > m.slot && len(kept) < 8*t.top {
			kept[s.path] = true
		}
		if !kept[s.path] {
			rest = append(rest, candidate{path: s.path, requests: s.requests})
		}
	}
	// Every path with at most one request in the window is dropped. That saves sorting those paths, and gives the same
	// result in every run.
	busy := slices.DeleteFunc(slices.Clone(rest), func(c candidate) bool { return c.requests <= 1 })
	slices.SortFunc(busy, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.requests, a.requests), cmp.Compare(a.label, b.label))
	})
	room := t.cells / 2
	for _, c := range busy {
		room -= c.cells()
		if room >= 0 {
			kept[c.path] = true
		}
	}
	for _, c := range rest {
		if !kept[c.path] {
			m.forget(t, c.path)
		}
	}
	t.paths = maps.Collect(maps.All(t.paths)) // Copying frees memory, because a Go map never shrinks.
}

func (p *path) cells() int { return pathCells + len(p.kinds) }

// forget drops a path. The path goes on the free list if it is small and the budget has room for it.
func (m *Meter) forget(t *target, p *path) {
	delete(t.paths, p.label)
	m.addCells(t, -p.cells())
	m.budget.forgotten++
	if cap(p.histograms) == 1 && len(m.budget.freeList)*pathCells < cellBudget-m.budget.used {
		m.budget.freeList = append(m.budget.freeList, p)
	}
}
