package meter

import (
	"math"
	"net/http"
	"strconv"
	"time"
)

// methods are the values of the request_method label. Clients choose the method, so any other method counts as OTHER.
var methods = [...]string{
	http.MethodGet, http.MethodPost, http.MethodHead, http.MethodPut, http.MethodPatch,
	http.MethodDelete, http.MethodConnect, http.MethodOptions, http.MethodTrace, "OTHER",
}

const ms = time.Millisecond

// bucketBounds are the upper bounds of a histogram's buckets.
var bucketBounds = [...]time.Duration{
	5 * ms, 10 * ms, 25 * ms, 50 * ms, 100 * ms, 250 * ms, 500 * ms, 1000 * ms, 2500 * ms, 5000 * ms, 10000 * ms,
}

// requestKind packs a status and a method into one number: status*len(methods) plus the index of the method.
type requestKind uint16

func kindOf(method []byte, status int) requestKind {
	if string(method) == http.MethodGet { // Comparing with a constant needs no function call.
		return requestKind(status * len(methods))
	}
	i := 1
	for i < len(methods)-1 && methods[i] != string(method) {
		i++
	}
	return requestKind(status*len(methods) + i)
}

func (k requestKind) method() string { return methods[int(k)%len(methods)] }

// classOnly marks a coarse kind, which keeps only the class of a status. In a coarse kind, 5xx is stored as the status
// classOnly+5.
const classOnly = 1000

// coarse returns the kind that has only the class of k's status, and the method OTHER.
func (k requestKind) coarse() requestKind {
	const otherMethod = len(methods) - 1
	return requestKind((classOnly+k.status()/100)*len(methods) + otherMethod)
}

// status returns the status code. For a coarse kind, it returns the first code of the class, such as 500.
func (k requestKind) status() int {
	status := int(k) / len(methods)
	if status >= classOnly {
		return (status - classOnly) * 100
	}
	return status
}

// code returns the value of the response_code label, such as "404" or "4xx".
func (k requestKind) code() string {
	if k == k.coarse() {
		return strconv.Itoa(k.status()/100) + "xx"
	}
	return strconv.Itoa(k.status())
}

type request struct {
	kind     requestKind
	duration time.Duration
	// overhead is the time that Traefik itself took. It is negative if it was not logged.
	overhead time.Duration
}

// bucket returns the index of the request's histogram bucket, which is the number of bounds below its duration. It adds
// up sign bits instead of comparing, so that there is no branch for the processor to mispredict.
func (r request) bucket() (i int) {
	for _, bound := range &bucketBounds {
		i += int(uint64(bound-r.duration) >> 63)
	}
	return i
}

// histogram counts the requests of one kind. Its buckets are not cumulative.
type histogram struct {
	kind        requestKind
	nanoseconds float64
	buckets     [len(bucketBounds) + 1]uint64
}

func (h *histogram) count() (n uint64) {
	for _, inBucket := range h.buckets {
		n += inBucket
	}
	return n
}

// series holds a histogram for each kind of request that was seen.
type series struct {
	// hints holds, for a hash of each kind, the index at which its histogram was last found. There are few kinds, so that
	// is nearly always right, and faster than a map or a search.
	hints      [32]uint8
	histograms []histogram
}

// A target's owner chooses its status codes, so there could be 10,000 kinds. Once a path or a target has this many
// kinds, further requests are counted under coarse kinds.
const (
	maxPathKinds   = 32
	maxTargetKinds = 256
)

// add counts a request in the given bucket of its kind's histogram.
func (s *series) add(r request, bucket, exactKinds int) {
	hint := &s.hints[uint32(r.kind)*0x9e3779b1>>27]
	i := int(*hint)
	if i >= len(s.histograms) || s.histograms[i].kind != r.kind {
		i = s.indexOf(r.kind, exactKinds)
		*hint = uint8(i)
	}
	h := &s.histograms[i]
	h.buckets[bucket]++
	h.nanoseconds += float64(r.duration)
}

// indexOf returns the index of the histogram that counts a kind, and adds that histogram if it is new.
func (s *series) indexOf(kind requestKind, exactKinds int) int {
	for i := range s.histograms {
		if s.histograms[i].kind == kind {
			return i
		}
	}
	if len(s.histograms) >= exactKinds {
		return s.indexOf(kind.coarse(), math.MaxInt)
	}
	s.histograms = append(s.histograms, histogram{kind: kind})
	return len(s.histograms) - 1
}
