package meter

import "cmp"

// Refusal is a kind of refused batch. Source is "" if the batch had no source's token.
type Refusal struct{ Source, Reason string }

func (r Refusal) compare(other Refusal) int {
	return cmp.Or(cmp.Compare(r.Source, other.Source), cmp.Compare(r.Reason, other.Reason))
}

// AddRefused counts batches of pushed lines that were refused. With 0 batches, it only creates the series.
func (m *Meter) AddRefused(r Refusal, batches uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.refused[r] += batches
}
