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
	inUUID
	inSegment

	letter = lower | upper
)

var classes = func() (table [256]class) {
	for c := range table {
		switch {
		case c >= '0' && c <= '9':
			table[c] = digit | hex | inUUID
		case c >= 'a' && c <= 'z':
			table[c] = lower
		case c >= 'A' && c <= 'Z':
			table[c] = upper
		case c == '-':
			table[c] = inUUID
		}
		if table[c]&letter != 0 && c|0x20 <= 'f' {
			table[c] |= hex | inUUID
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
	out, query := replace(out, path, digit|inUUID)
	if query {
		out = append(out, "?"+queryMark...)
	}
	return out
}

// merge appends a path with its numbers replaced, and without its query.
func merge(out, path []byte) []byte {
	out, _ = replace(out, path, digit)
	return out
}

// replace appends a path up to its query, with whole segments of the given classes replaced.
func replace(out, path []byte, replaced class) (_ []byte, query bool) {
	copied := 0
	for i := 0; ; i++ {
		start, all := i, replaced
		for ; i < len(path) && classes[path[i]] != 0; i++ {
			all &= classes[path[i]]
		}
		if all&digit != 0 && i > start {
			out, copied = append(append(out, path[copied:start]...), idMark...), i
		} else if all&inUUID != 0 && i-start == uuidLength && hasUUIDDashes(path[start:i]) {
			out, copied = append(append(out, path[copied:start]...), uuidMark...), i
		}
		if i == len(path) || path[i] == '?' {
			return append(out, path[copied:i]...), i < len(path)
		}
	}
}

const uuidLength = 36

func hasUUIDDashes(s []byte) bool {
	return s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' && bytes.Count(s, []byte("-")) == 4
}
