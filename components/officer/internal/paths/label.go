package paths

import (
	"bytes"
	"unicode/utf8"

	"kingpost.io/kingpost/components/officer/internal/printable"
)

const (
	// MaxLabel is the length in bytes at which a label is cut.
	MaxLabel = 256
	// maxMatched is how much of a path the expressions see.
	maxMatched = 4096
	// maxSearched is how much of a path can reach a label. It bounds the memory of the search for secrets.
	maxSearched = 2 * maxMatched
	// keptDigits is the length of the longest segment of digits that a pattern leaves, such as a year or a status.
	keptDigits = 5
)

// Labeller turns paths into labels, in memory of its own. It is for one goroutine, and its zero value is ready.
type Labeller struct {
	// path is what the last draft was made from, unless a pattern wrote that.
	path          []byte
	rewritten     bool
	merged, label []byte
	whole, group  redactor
}

// Draft returns a first form of a path's label, and false if the request does not count. The path has its query.
//
// A draft may hold secrets, and is only for looking up. If it equals a label that Finish has returned, then that is the
// path's label too, so a known path is spared the search for secrets.
func (l *Labeller) Draft(r *Rules, path []byte) ([]byte, bool) {
	start := path[:min(len(path), maxMatched)]
	if len(r.ignored) > 0 && anyMatches(r.ignored, start) != nil ||
		len(r.allowed) > 0 && anyMatches(r.allowed, start) == nil {
		return nil, false
	}
	for _, prefix := range r.merged {
		if bytes.HasPrefix(path, prefix) {
			l.merged = merge(l.merged[:0], path)
			path = l.merged
			break
		}
	}
	l.path = path[:min(len(path), maxSearched)]
	e := anyMatches(r.patterns, path[:min(len(path), maxMatched)])
	if l.rewritten = e != nil; l.rewritten {
		l.rewrite(e)
	} else {
		l.label = fold(l.label[:0], path)
	}
	return l.label, true
}

// Finish returns the label for the last draft. It holds no credential and no address, and is short and printable.
func (l *Labeller) Finish() []byte {
	if !l.rewritten {
		l.whole.find(l.path, 1)
		l.label = l.whole.copy(l.label[:0], l.path, 0, len(l.path))
	}
	return fit(l.label)
}

// rewrite replaces a pattern's matches. The secrets are found first, in the whole path, since a pattern may cut one
// into pieces that would each pass for harmless.
func (l *Labeller) rewrite(e *expression) {
	l.whole.find(l.path, keptDigits+1)
	path, copied := l.path[:min(len(l.path), maxMatched)], 0
	l.label = l.label[:0]
	for _, match := range e.FindAllSubmatchIndex(path, -1) {
		if len(l.label) > MaxLabel {
			return
		}
		l.label, copied = l.whole.copy(l.label, path, copied, match[0]), match[1]
		for _, part := range e.parts {
			l.label = append(l.label, part.text...)
			for _, group := range part.groups {
				if start, end := match[2*group], match[2*group+1]; start >= 0 && len(l.label) <= MaxLabel {
					l.copyGroup(start, end)
					break
				}
			}
		}
	}
	l.label = l.whole.copy(l.label, path, copied, len(path))
}

// copyGroup lets a pattern pick one parameter's value on purpose, which then stays unless it looks like a secret.
func (l *Labeller) copyGroup(start, end int) {
	text, spans := l.path[start:end], l.whole.from(start)
	if len(spans) > 0 && spans[0].byPosition() && spans[0].start <= start && end <= spans[0].end &&
		l.path[start-1] == '=' && !bytes.ContainsAny(text, "&;") {
		value := l.path[start:spans[0].end]
		if i := bytes.IndexAny(value, "&;"); i >= 0 {
			value = value[:i]
		}
		l.group.find(value, keptDigits+1)
		l.label = l.group.copy(l.label, value, 0, len(text))
		return
	}
	l.label = l.whole.copy(l.label, l.path, start, end)
}

// fit makes a label short and printable. That makes it valid UTF-8 too, which Prometheus demands.
func fit(label []byte) []byte {
	label = label[:min(len(label), 2*MaxLabel)]
	for _, c := range label {
		if c < ' ' || c > '~' {
			label = []byte(printable.Text(string(label)))
			break
		}
	}
	if len(label) <= MaxLabel {
		return label
	}
	end := MaxLabel - len("…")
	for !utf8.RuneStart(label[end]) {
		end--
	}
	return append(label[:end], "…"...)
}
