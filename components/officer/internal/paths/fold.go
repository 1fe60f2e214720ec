package paths

import "bytes"

// In a label, these placeholders replace the parts of a path that vary or are secret.
const (
	idPlaceholder          = "{id}"
	uuidPlaceholder        = "{uuid}"
	tokenPlaceholder       = "{token}"
	emailPlaceholder       = "{email}"
	credentialsPlaceholder = "{credentials}"
	phonePlaceholder       = "{phone}"
	addressPlaceholder     = "{address}"
	hostPlaceholder        = "{host}"
	valuePlaceholder       = "{value}"
	queryPlaceholder       = "{query_params}"
	fragmentPlaceholder    = "{fragment}"
)

// fold appends a path to out, with placeholders for its query and for each segment that is a number or a UUID.
func fold(out, path []byte) []byte {
	out, query := foldSegments(out, path, true)
	if query {
		out = append(out, "?"+queryPlaceholder...)
	}
	return out
}

// merge appends a path to out, without its query and with a placeholder for each segment that is a number.
func merge(out, path []byte) []byte {
	out, _ = foldSegments(out, path, false)
	return out
}

// foldSegments appends the part of a path before its query to out. It replaces each segment of digits, and each UUID if
// uuids is set. It reports whether the path has a query.
func foldSegments(out, path []byte, uuids bool) (_ []byte, query bool) {
	if i := bytes.IndexByte(path, '?'); i >= 0 {
		path = path[:i]
		query = true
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
			out = append(append(out, path[copied:start]...), idPlaceholder...)
			copied = int(i)
		} else if i-start == uuidLength && uuids && startsWithUUID(path[start:]) {
			out = append(append(out, path[copied:start]...), uuidPlaceholder...)
			copied = int(i)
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

// fourHex returns hex if the four bytes from i on are all hex digits, and 0 otherwise.
func fourHex(s []byte, i int) byteClass {
	return classes[s[i]] & classes[s[i+1]] & classes[s[i+2]] & classes[s[i+3]] & hex
}
