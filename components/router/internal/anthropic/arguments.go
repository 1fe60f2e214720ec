package anthropic

import "strings"

const jsonSpace = " \t\r\n"

// arguments follows the JSON object that a tool call's pieces add up to, far enough to see where it ends.
type arguments struct {
	begun, inString, afterBackslash bool
	depth                           int
}

func (a *arguments) complete() bool { return a.begun && a.depth == 0 }

// read takes the next piece. It reports false if the piece has something other than space outside the object.
func (a *arguments) read(piece string) bool {
	for i := range len(piece) {
		switch c := piece[i]; {
		case a.afterBackslash:
			a.afterBackslash = false
		case a.inString:
			a.afterBackslash, a.inString = c == '\\', c != '"'
		case !a.begun && c == '{':
			a.begun, a.depth = true, 1
		case a.depth == 0:
			if strings.IndexByte(jsonSpace, c) < 0 {
				return false
			}
		case c == '"':
			a.inString = true
		case c == '{':
			a.depth++
		case c == '}':
			a.depth--
		}
	}
	return true
}
