package resume

import (
	"cmp"
	"slices"
	"time"

	"kingpost.io/kingpost/components/officer/internal/lines"
)

const (
	// patience is the number of Ticks that a missing line is waited for.
	patience = 15
	// maxMissing bounds the ranges of missing lines that a stream holds, and those that it has reported as lost.
	maxMissing = 4096
	// maxStoredMissing bounds those in a Record.
	maxStoredMissing = 256
	// doubtLasts is how long after a gap a range that goes missing is still blamed on the gap. A request can start after
	// another and end before it, so the gap may have taken lines with higher numbers than the first line after it.
	doubtLasts = time.Second
)

// sequence follows Traefik's RequestCount, to find out how many lines were lost.
//
// Traefik numbers a request when it starts, and logs it when it ends. A number that is missing is therefore usually a
// request that is still running, or one that Traefik's filters left out. It counts as lost only if it went missing
// where lines can have been lost, and has not turned up after some patience.
type sequence struct {
	// Next is the number after the highest so far. It is 0 while it is not known where the numbers start.
	Next    int64  `json:"next,omitempty"`
	Missing ranges `json:"missing,omitempty"`
	// Doubted means that lines can have been lost since the last one.
	Doubted bool `json:"doubted,omitempty"`
	// doubtedUntil is the time of the last line that the latest doubt extends to.
	doubtedUntil time.Time
	// reported has the ranges that were counted as lost. overReported counts their lines that have turned up after all,
	// such as those of WebSockets. A counter cannot go down, so that many later losses are not counted.
	reported     ranges
	overReported uint64
}

// ranges are in the order of their numbers.
type ranges []missing

// missing is a range of numbers that have not been seen.
type missing struct {
	From  int64 `json:"from"`
	Count int64 `json:"count"`
	// Doubted means that the range counts as lost unless it turns up.
	Doubted bool `json:"doubted,omitempty"`
	// since is the time of the line that showed the range to be missing, and age counts the Ticks since then.
	since time.Time
	age   int
	// examined means that the range has been offered to Stream.Examine.
	examined bool
}

// add takes the number of a line that was written at the given time. It returns how many lines that proves lost.
func (s *sequence) add(r lines.Request, at time.Time) (lost uint64) {
	if s.Doubted {
		s.Doubted = false
		s.doubtedUntil = at.Add(doubtLasts)
	}
	if r.Count < s.Next {
		if s.Missing.remove(r.Count) {
			return 0
		}
		// A number that is not missing any more belongs to a request that outlasted the patience. If the request was
		// short, Traefik has restarted.
		if r.Count > s.Next/2 || isLong(r) {
			if s.reported.remove(r.Count) {
				s.overReported++
			}
			return 0
		}
		lost = s.giveUp(len(s.Missing))
		s.reported = nil
		s.Next = 1
	}
	if s.Next > 0 && r.Count > s.Next {
		gap := missing{From: s.Next, Count: r.Count - s.Next, since: at, Doubted: !at.After(s.doubtedUntil)}
		s.Missing = append(s.Missing, gap)
		lost += s.giveUp(max(0, len(s.Missing)-maxMissing))
	}
	s.Next = r.Count + 1
	return lost
}

// isLong reports whether a request may have outlasted the patience.
func isLong(r lines.Request) bool { return r.Duration > patience*TickInterval/2 }

// hasSeen reports whether a request's number has certainly come before.
func (s *sequence) hasSeen(r lines.Request) bool {
	_, isMissing := s.Missing.find(r.Count)
	return r.Count > 0 && r.Count < s.Next && !isMissing && !isLong(r)
}

// find returns the index of the range that has a number, and reports whether there is one.
func (r ranges) find(number int64) (int, bool) {
	i, _ := slices.BinarySearchFunc(r, number, func(m missing, number int64) int {
		return cmp.Compare(m.From+m.Count-1, number)
	})
	return i, i < len(r) && number >= r[i].From
}

// remove takes a number out of the ranges, and reports whether it was in them.
func (r *ranges) remove(number int64) bool {
	i, ok := r.find(number)
	if !ok {
		return false
	}
	before, after := (*r)[i], (*r)[i]
	before.Count = number - before.From
	after.From = number + 1
	after.Count -= before.Count + 1
	rest := slices.DeleteFunc(ranges{before, after}, func(m missing) bool { return m.Count == 0 })
	*r = slices.Replace(*r, i, i+1, rest...)
	return true
}

// doubt records that lines can have been lost here, which includes those of the requests that are running now.
func (s *sequence) doubt() {
	s.Doubted = true
	for i := range s.Missing {
		s.Missing[i].Doubted = true
	}
}

// tick ages the missing ranges, and returns how many lines now count as lost.
func (s *sequence) tick() (lost uint64) {
	expired := 0
	for i := range s.Missing {
		s.Missing[i].age++
		if s.Missing[i].age > patience {
			expired = i + 1
		}
	}
	return s.giveUp(expired)
}

// giveUp forgets the n oldest missing ranges, and returns how many lines the doubted ones have.
func (s *sequence) giveUp(n int) (lost uint64) {
	for _, m := range s.Missing[:n] {
		if m.Doubted {
			lost += uint64(m.Count)
			s.reported = append(s.reported, m)
		}
	}
	s.Missing = s.Missing[n:]
	s.reported = s.reported[max(0, len(s.reported)-maxMissing):]
	offset := min(lost, s.overReported)
	s.overReported -= offset
	return lost - offset
}

// stored returns a copy for a Record. It keeps at most that many missing ranges: the largest, and then the newest.
func (s *sequence) stored(most int) sequence {
	kept := slices.SortedFunc(slices.Values(s.Missing), func(a, b missing) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(b.From, a.From))
	})
	kept = slices.Clone(kept[:min(len(kept), most)])
	slices.SortFunc(kept, func(a, b missing) int { return cmp.Compare(a.From, b.From) })
	return sequence{Next: s.Next, Missing: kept, Doubted: s.Doubted}
}
