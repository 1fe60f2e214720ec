package printable

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTextReplacesOnlyWhatDoesNotPrint(t *testing.T) {
	for text, want := range map[string]string{
		"/café/李雷 x":      "/café/李雷 x",
		"a\u200cb\u200dc": "a\u200cb\u200dc",
		"\x1b[2J":         "\uFFFD[2J",
		"a\n\t\u2028b":    "a\uFFFD\uFFFD\uFFFDb",
		"a\u202eb":        "a\uFFFDb",
		"a\xff\xfeb":      "a\uFFFD\uFFFDb",
	} {
		assert.Equal(t, want, Text(text), "%q", text)
	}
}
