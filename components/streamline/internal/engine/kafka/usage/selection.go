package usage

import (
	"cmp"
	"slices"
	"sort"
)

// maxSubjects is the most topics that have series in one cluster. It also limits the groups, and the pairs of a group
// and a topic.
const maxSubjects = 5000

// subject is what some series are about: a topic, a group, or a group's use of a topic.
type subject struct {
	group, topic string
}

// candidate is a subject that may get series, with their figures.
type candidate[T any] struct {
	subject
	// weight is higher for a subject that is more worth seeing.
	weight  float64
	figures T
}

// selection chooses the subjects that get series, in memory that does not grow with the number of candidates. If there
// are too many, each tenant gets an equal share, and what one tenant does not need goes to the others.
type selection[T any] struct {
	limit int
	// served has the subjects that had series after the last reading.
	served map[subject]bool
	// offered counts each tenant's candidates. kept has the best of them, and size is their number over all tenants.
	offered map[string]int
	kept    map[string][]candidate[T]
	size    int
}

func newSelection[T any](limit int, served map[subject]bool) *selection[T] {
	return &selection[T]{limit: limit, served: served, offered: map[string]int{}, kept: map[string][]candidate[T]{}}
}

// offer adds a candidate. A subject that has series gives way only to a clearly heavier one, so that series last.
func (s *selection[T]) offer(tenant string, key subject, weight float64, figures T) {
	if s.served[key] {
		weight = 2*weight + 100
	}
	s.offered[tenant]++
	s.kept[tenant] = append(s.kept[tenant], candidate[T]{subject: key, weight: weight, figures: figures})
	s.size++
	if s.size >= 2*s.limit {
		s.trim()
	}
}

// chosen returns the subjects that get series, by tenant.
func (s *selection[T]) chosen() map[string][]candidate[T] {
	s.trim()
	return s.kept
}

// omitted returns how many of a tenant's candidates are not among the chosen.
func (s *selection[T]) omitted(tenant string) int { return s.offered[tenant] - len(s.kept[tenant]) }

func (s *selection[T]) trim() {
	share := s.share()
	for tenant, candidates := range s.kept {
		if len(candidates) <= share {
			continue
		}
		slices.SortFunc(candidates, func(a, b candidate[T]) int {
			return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.group, b.group), cmp.Compare(a.topic, b.topic))
		})
		s.kept[tenant] = slices.Clone(candidates[:share])
		s.size -= len(candidates) - share
	}
}

// share returns the most subjects that any one tenant may have. More candidates can only lower it.
func (s *selection[T]) share() int {
	return sort.Search(s.limit, func(share int) bool {
		total := 0
		for _, count := range s.offered {
			total += min(count, share+1)
		}
		return total > s.limit
	})
}
