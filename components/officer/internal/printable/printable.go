// Package printable keeps users' text from steering the terminal or the page that shows it.
package printable

import (
	"strings"
	"unicode"
)

// Text puts the replacement character for each byte that is not UTF-8, and for each character that does not print:
// control characters, line separators, and marks that change the direction of writing.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		// The two joiners are a part of Persian and Indic spelling, and of emoji.
		if unicode.IsGraphic(r) || r == '\u200c' || r == '\u200d' {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
