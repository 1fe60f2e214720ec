// Package redact hides passwords and keys in what the commands print. It knows a credential by its form, by the name
// that it stands under, or by having seen its value in a Secret or a spec.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"kingpost.io/kingpost/pkg/dryrun"
)

// Hidden stands in place of whatever is hidden.
const Hidden = dryrun.Hidden

// span is the part text[start:end] of a text.
type span struct{ start, end int }

// Text hides whatever has the form of a credential in a text.
func Text(text string) string { return hide(text, credentialsIn(text)) }

// hide replaces the spans of a text with Hidden.
func hide(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, s := range merged(spans) {
		out.WriteString(text[done:s.start])
		out.WriteString(Hidden)
		done = s.end
	}
	return out.String() + text[done:]
}

// merged sorts spans, and joins those that overlap or touch.
func merged(spans []span) (joined []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, s := range spans {
		joined = appendSpan(joined, s)
	}
	return joined
}

// appendSpan adds a span that starts no earlier than the last one.
func appendSpan(spans []span, s span) []span {
	if last := len(spans) - 1; last >= 0 && s.start <= spans[last].end {
		spans[last].end = max(spans[last].end, s.end)
		return spans
	}
	return append(spans, s)
}

// occurrences returns the index of each occurrence of a word in a text.
func occurrences(text, word string) (indexes []int) {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return indexes
		}
		indexes = append(indexes, from+i)
		from += i + len(word)
	}
}

// indexOfAny returns the index of the first of some characters in text[from:], or the length of the text.
func indexOfAny(text string, from int, characters string) int {
	if i := strings.IndexAny(text[from:], characters); i >= 0 {
		return from + i
	}
	return len(text)
}

// runEnd returns where the run of bytes that starts at text[from] ends.
func runEnd(text string, from int, belongs func(byte) bool) int {
	for from < len(text) && belongs(text[from]) {
		from++
	}
	return from
}

// runStart returns where the run of bytes that ends before text[to] starts.
func runStart(text string, to int, belongs func(byte) bool) int {
	for to > 0 && belongs(text[to-1]) {
		to--
	}
	return to
}

// consistsOf reports whether every byte of a text belongs to a class.
func consistsOf(text string, belongs func(byte) bool) bool {
	return runEnd(text, 0, belongs) == len(text)
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool       { return isLower(c) || isUpper(c) }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isBlank(c byte) bool        { return c == ' ' || c == '\t' }
func isNameByte(c byte) bool     { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' }
func isTokenByte(c byte) bool    { return isNameByte(c) || c == '+' || c == '/' || c == '=' || c == '~' }

// startsWord reports whether no letter or digit comes just before text[i], apart from an escape such as \n or %20.
func startsWord(text string, i int) bool {
	return i == 0 || !isAlphanumeric(text[i-1]) || i >= 2 && text[i-2] == '\\' || i >= 3 && text[i-3] == '%'
}
