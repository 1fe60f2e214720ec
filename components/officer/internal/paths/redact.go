package paths

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
)

// span is a part of a path that a label must replace with a placeholder.
type span struct {
	start, end  int
	placeholder string
}

// byPosition reports whether the span is hidden because of its position in the path, whatever its content.
func (s span) byPosition() bool {
	switch s.placeholder {
	case valuePlaceholder, queryPlaceholder, fragmentPlaceholder:
		return true
	}
	return false
}

// redactor finds the credentials and addresses in a path. It reuses its buffers from one path to the next.
type redactor struct {
	// spans are the result of find. They are sorted, and do not overlap.
	spans []span
	// text is the path before its query, with its percent-encoding undone. decoded is the buffer for it.
	text, decoded []byte
	// offsets maps each offset in text, including its end, to an offset in the path. It is empty if nothing was
	// decoded.
	offsets []int32
	words   []word
	groups  []digitGroup
}

// find fills r.spans with the secrets of a path. A segment of digits counts as one if it has at least idDigits digits.
func (r *redactor) find(path []byte, idDigits int) {
	r.spans = r.spans[:0]
	if i := indexQuery(path); i >= 0 {
		placeholder := queryPlaceholder
		if path[i] == '#' {
			placeholder = fragmentPlaceholder
		}
		r.spans = append(r.spans, span{start: i + 1, end: len(path), placeholder: placeholder})
		path = path[:i]
	}
	r.findHost(path)
	r.decode(path)
	// One pass checks each segment, and finds out which of the costlier searches below can find anything.
	var seen byteClass
	var start, colons int
	punctuated := false
	for i, c := range r.text {
		seen |= classes[c]
		switch c {
		case '@', '=', '(':
			punctuated = true
		case ':':
			colons++
		case '/':
			if r.endsSegment(i) {
				r.checkSegment(start, i, idDigits, punctuated)
				start = i + 1
				punctuated = false
			}
		}
	}
	r.checkSegment(start, len(r.text), idDigits, punctuated)
	if colons >= 2 {
		r.findIPv6()
	}
	if seen&digit != 0 {
		r.findNumbers()
	}
	r.findTokens()
	r.joinSpans()
}

// indexQuery returns the offset of the ? or # that starts the query or the fragment, or -1.
func indexQuery(path []byte) int {
	query := bytes.IndexByte(path, '?')
	if fragment := bytes.IndexByte(path, '#'); fragment >= 0 && (query < 0 || fragment < query) {
		return fragment
	}
	return query
}

// findHost hides the host of a request in the absolute form, such as http://host/path.
func (r *redactor) findHost(path []byte) {
	if scheme := skipClass(path, 0, letter); scheme > 0 && bytes.HasPrefix(path[scheme:], []byte("://")) {
		start := scheme + len("://")
		end := skipClass(path, start, inSegment)
		r.spans = append(r.spans, span{start: start, end: end, placeholder: hostPlaceholder})
	}
}

// decode undoes percent-encoding, however many times it was applied.
func (r *redactor) decode(path []byte) {
	r.text = path
	r.offsets = r.offsets[:0]
	if bytes.IndexByte(path, '%') < 0 {
		return
	}
	text := r.decoded[:0]
	for i, c := range path {
		text = append(text, c)
		r.offsets = append(r.offsets, int32(i))
		// A decoded byte can complete another escape.
		for endsWithEscape(text) {
			n := len(text)
			text = append(text[:n-3], hexValue(text[n-2])<<4|hexValue(text[n-1]))
			r.offsets = r.offsets[:n-2]
		}
	}
	r.text = text
	r.decoded = text
	r.offsets = append(r.offsets, int32(len(path)))
}

// endsWithEscape reports whether text ends in a percent sign and two hex digits.
func endsWithEscape(text []byte) bool {
	n := len(text)
	return n >= 3 && text[n-3] == '%' && hasClass(text, n-2, hex) && hasClass(text, n-1, hex)
}

// hexValue returns the value of a hex digit. Only the letters have bit 6 set, and their low four bits are 9 too small.
func hexValue(c byte) byte { return c&0xf + c>>6*9 }

// pathOffset converts an offset in r.text to an offset in the path.
func (r *redactor) pathOffset(i int) int {
	if len(r.offsets) == 0 {
		return i
	}
	return int(r.offsets[i])
}

// endsSegment reports whether r.text has a slash at i that was not encoded.
func (r *redactor) endsSegment(i int) bool {
	return r.text[i] == '/' && r.pathOffset(i+1)-r.pathOffset(i) == 1
}

// hide adds a span for r.text[start:end].
func (r *redactor) hide(start, end int, placeholder string) {
	r.spans = append(r.spans, span{start: r.pathOffset(start), end: r.pathOffset(end), placeholder: placeholder})
}

// aspNetSession matches the segment in which ASP.NET keeps a session or a login when it uses no cookies, such as
// (S(...)) or (A(...)F(...)).
var aspNetSession = regexp.MustCompile(`^\([A-Za-z]\(.+\)\)$`)

// checkSegment hides a segment that is a number, a session or an address, and the value after an equals sign.
// punctuated says whether the segment contains @, = or an opening parenthesis.
func (r *redactor) checkSegment(start, end, idDigits int, punctuated bool) {
	segment := r.text[start:end]
	if len(segment) >= idDigits && skipClass(segment, 0, digit) == len(segment) {
		r.hide(start, end, idPlaceholder)
	}
	if !punctuated {
		return
	}
	if segment[0] == '(' && aspNetSession.Match(segment) {
		r.hide(start, end, tokenPlaceholder)
	}
	if placeholder := atSignPlaceholder(segment); placeholder != "" {
		r.hide(start, end, placeholder)
	}
	// A value may contain any separator, so it runs to the end of the segment. Equals signs at the very end are base64
	// padding, and start no value.
	if i := bytes.IndexByte(bytes.TrimRight(segment, "="), '='); i >= 0 {
		r.hide(start+i+1, end, valuePlaceholder)
	}
}

// joinSpans sorts the spans and merges the ones that overlap. A merged span keeps the placeholder of the first.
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

// spansAfter returns the spans that end after an offset.
func (r *redactor) spansAfter(offset int) []span {
	i, _ := slices.BinarySearchFunc(r.spans, offset+1, func(s span, end int) int { return s.end - end })
	return r.spans[i:]
}

// appendRedacted appends path[start:end] to out, with a placeholder for each span that overlaps that range.
func (r *redactor) appendRedacted(out, path []byte, start, end int) []byte {
	if start == end {
		return out
	}
	for _, s := range r.spansAfter(start) {
		if s.start > end || s.start == end && s.end > end {
			break
		}
		if s.start > start {
			out = append(out, path[start:s.start]...)
		} else if s.placeholder == queryPlaceholder && path[start] == '&' {
			out = append(out, '&')
		}
		if !bytes.HasSuffix(out, []byte(s.placeholder)) {
			out = append(out, s.placeholder...)
		}
		start = min(s.end, end)
	}
	return append(out, path[start:end]...)
}
