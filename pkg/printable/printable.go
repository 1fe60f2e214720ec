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

// OneLine is like Text, but puts one space in place of each run of white space and control characters.
func OneLine(text string) string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return Text(strings.Join(strings.FieldsFunc(text, isSeparator), " "))
}
