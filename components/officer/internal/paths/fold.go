package paths

import "bytes"

// What a label has in place of a client's text.
const (
	idMark          = "{id}"
	uuidMark        = "{uuid}"
	tokenMark       = "{token}"
	emailMark       = "{email}"
	credentialsMark = "{credentials}"
	phoneMark       = "{phone}"
	addressMark     = "{address}"
	hostMark        = "{host}"
	valueMark       = "{value}"
	queryMark       = "{query_params}"
	fragmentMark    = "{fragment}"
)

// class is a set of things that are true of a byte.
type class uint8

const (
	digit class = 1 << iota
	lower
	upper
	// beyondHex is a letter after F.
	beyondHex
	hex
	inSegment

	letter = lower | upper
)

var classes = func() (table [256]class) {
	for c := range table {
		switch {
		case c >= '0' && c <= '9':
			table[c] = digit | hex
		case c >= 'a' && c <= 'z':
			table[c] = lower
		case c >= 'A' && c <= 'Z':
			table[c] = upper
		}
		if table[c]&letter != 0 && c|0x20 <= 'f' {
			table[c] |= hex
		} else if table[c]&letter != 0 {
			table[c] |= beyondHex
		}
		if c != '/' && c != '?' {
			table[c] |= inSegment
		}
	}
	return table
}()

// is reports whether text has a byte at i that is of one of the classes.
func is(text []byte, i int, c class) bool {
	return uint(i) < uint(len(text)) && classes[text[i]]&c != 0
}

// skip returns the offset of the first byte from i on that is of none of the classes.
func skip(text []byte, i int, c class) int {
	for is(text, i, c) {
		i++
	}
	return i
}

// fold appends a path with its query, and its segments that are numbers or UUIDs, replaced.
func fold(out, path []byte) []byte {
	out, query := replace(out, path, true)
	if query {
		out = append(out, "?"+queryMark...)
	}
	return out
}

// merge appends a path with its numbers replaced, and without its query.
func merge(out, path []byte) []byte {
	out, _ = replace(out, path, false)
	return out
}

// replace appends a path up to its query, with its segments of digits replaced, and if asked its UUIDs.
func replace(out, path []byte, uuids bool) (_ []byte, query bool) {
	if i := bytes.IndexByte(path, '?'); i >= 0 {
		path, query = path[:i], true
	}
	copied := 0
	for i := uint(0); i < uint(len(path)); i++ {
		start := i
		for i < uint(len(path)) && path[i]-'0' <= 9 {
			i++
		}
		digitsEnd := i
		for i < uint(len(path)) && path[i] != '/' {
			i++
		}
		if i == digitsEnd && i > start {
			out, copied = append(append(out, path[copied:start]...), idMark...), int(i)
		} else if i-start == uuidLength && uuids && startsWithUUID(path[start:]) {
			out, copied = append(append(out, path[copied:start]...), uuidMark...), int(i)
		}
	}
	return append(out, path[copied:]...), query
}

const uuidLength = 36

func startsWithUUID(s []byte) bool {
	return len(s) >= uuidLength && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' &&
		fourHex(s, 0)&fourHex(s, 4)&fourHex(s, 9)&fourHex(s, 14)&fourHex(s, 19)&
			fourHex(s, 24)&fourHex(s, 28)&fourHex(s, 32) != 0
}

func fourHex(s []byte, i int) class {
	return classes[s[i]] & classes[s[i+1]] & classes[s[i+2]] & classes[s[i+3]] & hex
}
