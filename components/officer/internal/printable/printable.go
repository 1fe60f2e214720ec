// Package printable makes untrusted text safe to show, so that it cannot control a terminal or a web page.
package printable

import (
	"strings"
	"unicode"
)

// Text replaces each byte that is not UTF-8, and each character that does not print, with U+FFFD. That covers control
// characters, line separators, and the marks that change the direction of writing.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		// The two zero-width joiners are kept, because Persian and Indic spelling and emoji need them.
		if unicode.IsGraphic(r) || r == '\u200c' || r == '\u200d' {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
