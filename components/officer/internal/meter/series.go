package meter

import (
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Clients choose the method, so any but these is counted as the last.
var methods = [...]string{
	http.MethodGet, http.MethodPost, http.MethodHead, http.MethodPut, http.MethodPatch,
	http.MethodDelete, http.MethodConnect, http.MethodOptions, http.MethodTrace, "OTHER",
}

const ms = time.Millisecond

var bounds = [...]time.Duration{5 * ms, 10 * ms, 25 * ms, 50 * ms, 100 * ms, 250 * ms, 500 * ms, 1000 * ms, 2500 * ms, 5000 * ms, 10000 * ms}

// kind is a method and a status.
type kind uint16

func kindOf(method []byte, status int) kind {
	if string(method) == http.MethodGet { // A constant is compared with no call.
		return kind(status * len(methods))
	}
	i := 1
	for i < len(methods)-1 && methods[i] != string(method) {
		i++
	}
	return kind(status*len(methods) + i)
}

func (k kind) method() string { return methods[int(k)%len(methods)] }

// classOnly is added to the first digit of a status, for a kind that keeps no more of it.
const classOnly = 1000

// coarse returns the kind that has only the class of the status, and no method.
func (k kind) coarse() kind { return kind((classOnly+k.status()/100+1)*len(methods) - 1) }

// status is the first of its class for a coarse kind.
func (k kind) status() int {
	status := int(k) / len(methods)
	if status >= classOnly {
		return (status - classOnly) * 100
	}
	return status
}

// code is the status as a label has it.
func (k kind) code() string {
	if k == k.coarse() {
		return strconv.Itoa(k.status()/100) + "xx"
	}
	return strconv.Itoa(k.status())
}

type request struct {
	kind     kind
	duration time.Duration
}

// bucket counts the bounds below the duration, with no branch to mispredict.
func (r request) bucket() (i int) {
	for _, bound := range &bounds {
		i += int(uint64(bound-r.duration) >> 63)
	}
	return i
}

// histogram counts the requests of one kind. Its buckets are not cumulative.
type histogram struct {
	nanoseconds float64
	buckets     [len(bounds) + 1]uint64
}

func (h *histogram) count() (n uint64) {
	for _, inBucket := range h.buckets {
		n += inBucket
	}
	return n
}

// series holds a histogram for each kind of request that was seen. There are few, so a search beats a map. It must
// not be copied.
type series struct {
	// first is the memory of kinds for as long as they fit, which spares a miss in the processor's cache.
	first      [12]kind
	kinds      []kind
	histograms []histogram
}

// A target's owner chooses its statuses, so there could be 10,000 kinds. Those past these counts are coarse.
const (
	pathKinds   = 32
	targetKinds = 256
)

// add reports whether the request was the first of its kind.
func (s *series) add(r request, bucket, exactKinds int) (isNew bool) {
	i := slices.Index(s.kinds, r.kind)
	if i < 0 && len(s.kinds) >= exactKinds {
		r.kind = r.kind.coarse()
		i = slices.Index(s.kinds, r.kind)
	}
	if isNew = i < 0; isNew {
		if i = len(s.kinds); i == 0 {
			s.kinds = s.first[:0]
		}
		s.kinds, s.histograms = append(s.kinds, r.kind), append(s.histograms, histogram{})
	}
	h := &s.histograms[i]
	h.buckets[bucket]++
	h.nanoseconds += float64(r.duration)
	return isNew
}
