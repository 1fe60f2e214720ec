package meter

import (
	"cmp"
	"maps"
	"slices"

	"kingpost.io/kingpost/components/officer/internal/attribution"
)

// Clients choose the paths, so the memory for paths has a budget, which all targets share. The budget is counted in
// cells of about 130 bytes. Each classic histogram takes one cell.
const (
	// pathCells is the size of a path with a long label, without its histograms.
	pathCells = 7
	// bucketsPerCell is the number of a native histogram's buckets that take one cell.
	bucketsPerCell = 16
	cellBudget     = 160_000
	// namespaceCells limits the paths of one namespace, whatever its collectNTop. It is needed because ranked paths are
	// kept even beyond cellBudget.
	namespaceCells = 240_000
	// sharedCells limits the paths of all namespaces together, in a Meter that is shared.
	sharedCells = 800_000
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
	t.tenant.cells += cells
	m.budget.used += cells
}

// newPath returns an empty path, taken from the free list if possible.
func (m *Meter) newPath(label []byte) *path {
	if last := len(m.budget.freeList) - 1; last >= 0 {
		p := m.budget.freeList[last]
		m.budget.freeList = m.budget.freeList[:last]
		*p = path{label: string(label), lastSlot: m.slot, series: series{histograms: p.histograms[:0]}}
		return p
	}
	return &path{label: string(label), lastSlot: m.slot}
}

// makeRoom drops paths of the largest targets until a quarter of the budget is free. That way, a scanner that requests
// many paths of one target does not cost the other targets their paths.
func (m *Meter) makeRoom() {
	for _, t := range largestFirst(m.targets) {
		if m.budget.used <= cellBudget*3/4 {
			break
		}
		m.dropRarePaths(t)
	}
	most := m.cellsPerNamespace()
	for _, tenant := range m.tenants {
		for tenant.cells > most {
			m.dropLowRanks(tenant, most)
		}
	}
	// The ranked paths alone may exceed the budget. The limit is then raised by as much as they exceed it, so that the
	// time spent here stays in proportion to the number of new paths.
	room := max(cellBudget/4, m.budget.used-cellBudget)
	if m.options.Shared {
		room = min(room, sharedCells/4)
	}
	m.budget.limit = max(cellBudget, m.budget.used+room)
}

// cellsPerNamespace returns the most cells that one namespace may keep. If all together exceed sharedCells, the largest
// get equal shares of what the others leave.
func (m *Meter) cellsPerNamespace() int {
	if !m.options.Shared || m.budget.used <= sharedCells {
		return namespaceCells
	}
	left := sharedCells
	smallestFirst := slices.SortedFunc(maps.Values(m.tenants), func(a, b *tenant) int { return a.cells - b.cells })
	for i, t := range smallestFirst {
		if share := left / (len(smallestFirst) - i); t.cells > share {
			return min(share, namespaceCells)
		}
		left -= t.cells
	}
	return namespaceCells
}

// dropLowRanks cuts the rankings of a namespace's largest targets, until the namespace has no more than most cells or
// each target has had its turn. A target loses at least a quarter of its paths.
func (m *Meter) dropLowRanks(tenant *tenant, most int) {
	for _, t := range largestFirst(tenant.targets) {
		if tenant.cells <= most {
			return
		}
		m.keepOnly(t, inAnyRanking(t.pathWindows(m.slot), len(t.paths)/(len(scores)+1)))
		t.rank(m.slot)
	}
}

func largestFirst(targets map[attribution.Ref]*target) []*target {
	return slices.SortedFunc(maps.Values(targets), func(a, b *target) int {
		if a.cells != b.cells {
			return b.cells - a.cells
		}
		return a.ref.Compare(b.ref)
	})
}

// dropRarePaths forgets about half of a target's paths. It keeps the paths that are ranked, were recently or would be
// now, and the busiest of the rest.
func (m *Meter) dropRarePaths(t *target) {
	all := t.pathWindows(m.slot)
	if len(all) <= t.top && !slices.ContainsFunc(all, func(w pathWindow) bool { return w.requests == 0 }) {
		return // Every path is among the busiest.
	}
	kept := inAnyRanking(all, t.top)
	for _, p := range t.ranked {
		kept[p] = true
	}
	var busy []*pathWindow
	for i := range all {
		// In a flood of ever slower paths, each would be ranked for a moment. So only a limited number of recently
		// ranked paths are kept.
		if w := &all[i]; w.shownUntil > m.slot && len(kept) < 8*t.top {
			kept[w.path] = true
		} else if w.requests > 1 && !kept[w.path] {
			// Every other path with at most one request in the window is dropped. That saves sorting those paths, and
			// gives the same result in every run.
			busy = append(busy, w)
		}
	}
	slices.SortFunc(busy, func(a, b *pathWindow) int {
		return cmp.Or(cmp.Compare(b.requests, a.requests), cmp.Compare(a.label, b.label))
	})
	room := t.cells / 2
	for _, w := range busy {
		if room -= w.cells(); room >= 0 {
			kept[w.path] = true
		}
	}
	m.keepOnly(t, kept)
}

// keepOnly forgets the target's other paths.
func (m *Meter) keepOnly(t *target, kept map[*path]bool) {
	if len(kept) == len(t.paths) {
		return
	}
	remaining := make(map[string]*path, len(kept)) // A new map frees memory, because a Go map never shrinks.
	for label, p := range t.paths {
		if kept[p] {
			remaining[label] = p
		} else {
			m.forget(t, p)
		}
	}
	t.paths = remaining
}

func (p *path) cells() int {
	if p.latencies == nil {
		return pathCells + len(p.histograms)
	}
	return pathCells + len(p.histograms) + len(p.latencies.Counts)/bucketsPerCell
}

// forget releases the cells of a path. The path goes on the free list if it is small and the budget has room for it.
func (m *Meter) forget(t *target, p *path) {
	m.addCells(t, -p.cells())
	m.budget.forgotten++
	if cap(p.histograms) == 1 && p.latencies == nil && len(m.budget.freeList)*pathCells < cellBudget-m.budget.used {
		m.budget.freeList = append(m.budget.freeList, p)
	}
}
