package paths

// byteClass is a set of properties of a byte, with one bit for each.
type byteClass uint8

const (
	digit byteClass = 1 << iota
	lower
	upper
	// beyondHex is a letter after F, in either case.
	beyondHex
	hex
	// inSegment is any byte that does not end a path segment.
	inSegment

	letter = lower | upper
)

// classes holds the properties of every byte.
var classes = func() (table [256]byteClass) {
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

// hasClass reports whether text has a byte at offset i, and that byte has any of the properties in c.
func hasClass(text []byte, i int, c byteClass) bool {
	return uint(i) < uint(len(text)) && classes[text[i]]&c != 0
}

// skipClass returns the offset of the first byte from i on that has none of the properties in c.
func skipClass(text []byte, i int, c byteClass) int {
	for hasClass(text, i, c) {
		i++
	}
	return i
}
