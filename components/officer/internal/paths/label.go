package paths

import (
	"bytes"
	"unicode/utf8"

	"kingpost.io/kingpost/components/officer/internal/printable"
)

const (
	// MaxLabel is the length in bytes at which a label is cut.
	MaxLabel = 256
	// maxMatched is how many bytes of a path the expressions see.
	maxMatched = 4096
	// maxSearched is how many bytes of a path can reach a label. It bounds the memory of the search for secrets.
	maxSearched = 2 * maxMatched
	// keptDigits is the length of the longest segment of digits that is kept after a pattern has matched. It is enough
	// for a year or a status code.
	keptDigits = 5
)

// Labeller turns paths into labels, and reuses its buffers from one path to the next. It is not safe for concurrent
// use. Its zero value is ready to use.
type Labeller struct {
	// path is the path of the last draft, after mergePathsWithExtensions was applied.
	path []byte
	// rewritten means that a pattern produced the last draft, which is then already free of secrets.
	rewritten bool
	// merged and label are buffers.
	merged, label []byte
	// pathSecrets searches the whole path, and valueSecrets searches a parameter value that a pattern has picked.
	pathSecrets, valueSecrets redactor
}

// Draft returns a quick first version of the label for a path with its query. It returns false if the rules leave the
// request out.
//
// A draft may hold secrets, so it is only for looking up a known label. If a draft equals a label that Finish has
// returned before, that label is right for this path too. A known path therefore skips the search for secrets.
func (l *Labeller) Draft(r *Rules, path []byte) ([]byte, bool) {
	start := path[:min(len(path), maxMatched)]
	if len(r.ignored) > 0 && firstMatch(r.ignored, start) != nil ||
		len(r.allowed) > 0 && firstMatch(r.allowed, start) == nil {
		return nil, false
	}
	for _, prefix := range r.mergePrefixes {
		if bytes.HasPrefix(path, prefix) {
			l.merged = merge(l.merged[:0], path)
			path = l.merged
			break
		}
	}
	l.path = path[:min(len(path), maxSearched)]
	e := firstMatch(r.patterns, path[:min(len(path), maxMatched)])
	l.rewritten = e != nil
	if l.rewritten {
		l.rewrite(e)
	} else {
		l.label = fold(l.label[:0], path)
	}
	return l.label, true
}

// Finish returns the label for the last draft. The label is short and printable, and has no credentials or addresses.
func (l *Labeller) Finish() []byte {
	if !l.rewritten {
		l.pathSecrets.find(l.path, 1)
		l.label = l.pathSecrets.appendRedacted(l.label[:0], l.path, 0, len(l.path))
	}
	return fitLabel(l.label)
}

// rewrite replaces the matches of a pattern. It first finds the secrets in the whole path, because a pattern may cut a
// secret into pieces that each look harmless.
func (l *Labeller) rewrite(e *expression) {
	l.pathSecrets.find(l.path, keptDigits+1)
	path := l.path[:min(len(l.path), maxMatched)]
	copied := 0
	l.label = l.label[:0]
	for _, match := range e.FindAllSubmatchIndex(path, -1) {
		if len(l.label) > MaxLabel {
			return
		}
		l.label = l.pathSecrets.appendRedacted(l.label, path, copied, match[0])
		copied = match[1]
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
	l.label = l.pathSecrets.appendRedacted(l.label, path, copied, len(path))
}

// copyGroup appends the text of a pattern's group to the label, with its secrets replaced. Parameter values are
// normally hidden. But a group that takes a single value has picked it on purpose, so that value is kept unless it
// looks like a secret.
func (l *Labeller) copyGroup(start, end int) {
	text := l.path[start:end]
	spans := l.pathSecrets.spansAfter(start)
	inParameters := len(spans) > 0 && spans[0].byPosition() && spans[0].start <= start && end <= spans[0].end
	if inParameters && l.path[start-1] == '=' && !bytes.ContainsAny(text, "&;") {
		value := l.path[start:spans[0].end]
		if i := bytes.IndexAny(value, "&;"); i >= 0 {
			value = value[:i]
		}
		l.valueSecrets.find(value, keptDigits+1)
		l.label = l.valueSecrets.appendRedacted(l.label, value, 0, len(text))
		return
	}
	l.label = l.pathSecrets.appendRedacted(l.label, l.path, start, end)
}

// fitLabel makes a label printable and cuts it at MaxLabel. The result is valid UTF-8, which Prometheus requires.
func fitLabel(label []byte) []byte {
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
