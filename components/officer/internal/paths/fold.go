package paths

import "bytes"

// What a byte can be a part of. A segment is what all of its bytes can be.
const (
	inNumber = 1 << iota
	inUUID
	inToken
	inSegment
)

var classes = func() (table [256]uint8) {
	for c := range table {
		switch lower := byte(c) | 0x20; {
		case c >= '0' && c <= '9':
			table[c] = inSegment | inNumber | inUUID | inToken
		case lower >= 'a' && lower <= 'f':
			table[c] = inSegment | inUUID | inToken
		case lower >= 'a' && lower <= 'z':
			table[c] = inSegment | inToken
		case c == '-':
			table[c] = inSegment | inUUID
		case c != '/' && c != '?':
			table[c] = inSegment
		}
	}
	return table
}()

// fold appends a path with its numbers, UUIDs, tokens and query replaced.
func fold(out, path []byte) []byte {
	out, query := replace(out, path, inNumber|inUUID|inToken)
	if query {
		out = append(out, "?{query_params}"...)
	}
	return out
}

// merge appends a path with its numbers replaced, and without its query.
func merge(out, path []byte) []byte {
	out, _ = replace(out, path, inNumber)
	return out
}

// replace appends a path up to its query, with whole segments of the given classes replaced.
func replace(out, path []byte, replaced uint8) (_ []byte, query bool) {
	copied := 0
	for i := 0; ; i++ {
		start, class := i, replaced
		for ; i < len(path) && classes[path[i]] != 0; i++ {
			class &= classes[path[i]]
		}
		var name string
		switch length := i - start; {
		case class&inNumber != 0 && length > 0:
			name = "{id}"
		case class&inUUID != 0 && length == 36 && hasUUIDDashes(path[start:i]):
			name = "{uuid}"
		case class&inToken != 0 && length >= 20:
			name = "{token}"
		}
		if name != "" {
			out, copied = append(append(out, path[copied:start]...), name...), i
		}
		if i == len(path) || path[i] == '?' {
			return append(out, path[copied:i]...), i < len(path)
		}
	}
}

func hasUUIDDashes(s []byte) bool {
	return s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' && bytes.Count(s, []byte("-")) == 4
}
