package paths

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
)

// span is a part of a path that no label may show.
type span struct {
	start, end int
	mark       string
}

// byPosition reports whether the span is hidden for where it stands, whatever it holds.
func (s span) byPosition() bool {
	return s.mark == valueMark || s.mark == queryMark || s.mark == fragmentMark
}

// redactor finds the credentials and addresses in a path. It keeps its memory from one path to the next.
type redactor struct {
	// spans are in order, and do not overlap.
	spans []span
	// text is the path before its query, with its percent-encoding undone.
	text, decoded []byte
	// offsets has the place in the path of each byte of text, and of its end. It is empty if the two are the same.
	offsets []int32
	words   []word
	groups  []group
}

// find fills r.spans. A segment of digits is one of them if it has at least idDigits.
func (r *redactor) find(path []byte, idDigits int) {
	r.spans = r.spans[:0]
	if i := indexQuery(path); i >= 0 {
		mark := queryMark
		if path[i] == '#' {
			mark = fragmentMark
		}
		r.spans, path = append(r.spans, span{i + 1, len(path), mark}), path[:i]
	}
	r.findHost(path)
	r.decode(path)
	var seen class
	start, punctuated, colons := 0, false, 0
	for i, c := range r.text {
		switch seen |= classes[c]; c {
		case '@', '=', '(':
			punctuated = true
		case ':':
			colons++
		case '/':
			if r.endsSegment(i) {
				r.judgeSegment(start, i, idDigits, punctuated)
				start, punctuated = i+1, false
			}
		}
	}
	r.judgeSegment(start, len(r.text), idDigits, punctuated)
	if colons >= 2 {
		r.findIPv6()
	}
	if seen&digit != 0 {
		r.findNumbers()
	}
	r.findTokens()
	r.joinSpans()
}

func indexQuery(path []byte) int {
	query := bytes.IndexByte(path, '?')
	if fragment := bytes.IndexByte(path, '#'); fragment >= 0 && (query < 0 || fragment < query) {
		return fragment
	}
	return query
}

// findHost hides what stands between the scheme and the path of a request in the absolute form.
func (r *redactor) findHost(path []byte) {
	if scheme := skip(path, 0, letter); scheme > 0 && bytes.HasPrefix(path[scheme:], []byte("://")) {
		start := scheme + len("://")
		r.spans = append(r.spans, span{start, skip(path, start, inSegment), hostMark})
	}
}

// decode undoes percent-encoding, however many times it was applied.
func (r *redactor) decode(path []byte) {
	if r.text, r.offsets = path, r.offsets[:0]; bytes.IndexByte(path, '%') < 0 {
		return
	}
	text := r.decoded[:0]
	for i, c := range path {
		text, r.offsets = append(text, c), append(r.offsets, int32(i))
		for n := len(text); n >= 3 && text[n-3] == '%' && is(text, n-2, hex) && is(text, n-1, hex); n = len(text) {
			text, r.offsets = append(text[:n-3], hexValue(text[n-2])<<4|hexValue(text[n-1])), r.offsets[:n-2]
		}
	}
	r.text, r.decoded, r.offsets = text, text, append(r.offsets, int32(len(path)))
}

func hexValue(c byte) byte { return c&0xf + c>>6*9 }

func (r *redactor) offset(i int) int {
	if len(r.offsets) == 0 {
		return i
	}
	return int(r.offsets[i])
}

// endsSegment reports whether r.text has a slash at i that was not encoded.
func (r *redactor) endsSegment(i int) bool { return r.text[i] == '/' && r.offset(i+1)-r.offset(i) == 1 }

// hide takes offsets in r.text.
func (r *redactor) hide(start, end int, mark string) {
	r.spans = append(r.spans, span{r.offset(start), r.offset(end), mark})
}

// aspNetSession matches the segment of a session or a login without cookies, such as (S(...)) or (A(...)F(...)).
var aspNetSession = regexp.MustCompile(`^\([A-Za-z]\(.+\)\)$`)

func (r *redactor) judgeSegment(start, end, idDigits int, punctuated bool) {
	segment := r.text[start:end]
	if len(segment) >= idDigits && skip(segment, 0, digit) == len(segment) {
		r.hide(start, end, idMark)
	}
	if !punctuated {
		return
	}
	if segment[0] == '(' && aspNetSession.Match(segment) {
		r.hide(start, end, tokenMark)
	}
	if mark := markOfAt(segment); mark != "" {
		r.hide(start, end, mark)
	}
	// A value may hold any separator, so it runs to the segment's end. Equals signs at that end are base64's padding.
	if i := bytes.IndexByte(bytes.TrimRight(segment, "="), '='); i >= 0 {
		r.hide(start+i+1, end, valueMark)
	}
}

// joinSpans orders the spans, and makes one of those that overlap. It has the mark of the first.
func (r *redactor) joinSpans() {
	if len(r.spans) < 2 {
		return
	}
	slices.SortStableFunc(r.spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	joined := r.spans[:1]
	for _, next := range r.spans[1:] {
		if last := &joined[len(joined)-1]; next.start < last.end {
			last.end = max(last.end, next.end)
		} else {
			joined = append(joined, next)
		}
	}
	r.spans = joined
}

// from returns the spans that end after an offset.
func (r *redactor) from(offset int) []span {
	i, _ := slices.BinarySearchFunc(r.spans, offset+1, func(s span, end int) int { return s.end - end })
	return r.spans[i:]
}

// copy appends path[start:end], with its mark for each span that reaches into that.
func (r *redactor) copy(out, path []byte, start, end int) []byte {
	if start == end {
		return out
	}
	for _, s := range r.from(start) {
		if s.start > end || s.start == end && s.end > end {
			break
		}
		if s.start > start {
			out = append(out, path[start:s.start]...)
		} else if s.mark == queryMark && path[start] == '&' {
			out = append(out, '&')
		}
		if !bytes.HasSuffix(out, []byte(s.mark)) {
			out = append(out, s.mark...)
		}
		start = min(s.end, end)
	}
	return append(out, path[start:end]...)
}
