package redact

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"hash/maphash"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// prefixSize is the number of bytes by which values are indexed. A shorter value is found only as a whole word.
	prefixSize = 6
	// maxPiece is the size of the pieces in which a longer value is found.
	maxPiece = 4 << 10
)

// valueSet finds any of many values in a text, in one pass. It holds only their hashes and first bytes, so the Secrets
// of a large cluster need little memory.
type valueSet struct {
	seed   maphash.Seed
	hashes map[uint64]bool
	// sizes holds the sizes of the values that start with a prefix.
	sizes map[[prefixSize]byte][]int
	// hasShort is true if a value is shorter than a prefix.
	hasShort bool
}

func newValueSet() *valueSet {
	return &valueSet{seed: maphash.MakeSeed(), hashes: map[uint64]bool{}, sizes: map[[prefixSize]byte][]int{}}
}

// add adds a value in each of its encodings.
func (v *valueSet) add(value string) {
	for _, form := range encodings(value) {
		for start := 0; start+maxPiece < len(form); start += maxPiece {
			v.addPiece(form[start : start+maxPiece])
		}
		v.addPiece(form[max(len(form)-maxPiece, 0):])
	}
}

func (v *valueSet) addPiece(piece string) {
	v.hashes[maphash.String(v.seed, piece)] = true
	if len(piece) < prefixSize {
		v.hasShort = true
	} else if prefix := prefixOf(piece); !slices.Contains(v.sizes[prefix], len(piece)) {
		v.sizes[prefix] = append(v.sizes[prefix], len(piece))
	}
}

func prefixOf(text string) (prefix [prefixSize]byte) {
	copy(prefix[:], text)
	return prefix
}

func (v *valueSet) has(text string) bool { return v.hashes[maphash.String(v.seed, text)] }

// find returns where a text has values of at least minSize bytes.
func (v *valueSet) find(text string, minSize int) (spans []span) {
	for i := range len(text) {
		if size := v.longestAt(text, i); size >= minSize {
			spans = appendSpan(spans, span{i, i + size})
		}
	}
	return spans
}

// longestAt returns the size of the longest value that starts at text[i], or 0.
func (v *valueSet) longestAt(text string, i int) (longest int) {
	rest := text[i:]
	for _, size := range v.sizes[prefixOf(rest)] {
		if longest < size && size <= len(rest) && v.has(rest[:size]) {
			longest = size
		}
	}
	if longest > 0 || !v.hasShort || !startsWord(text, i) {
		return longest
	}
	for size := min(prefixSize-1, len(rest)); size > 0; size-- {
		if endsWord := size == len(rest) || !isAlphanumeric(rest[size]); endsWord && v.has(rest[:size]) {
			return size
		}
	}
	return 0
}

var percentEscape = regexp.MustCompile(`%[0-9A-F]{2}`)

// encodings returns a value as programs print it: plain, in base64 or hexadecimal, and escaped for a URL or for JSON.
func encodings(value string) []string {
	forms := append(base64Forms(value), value)
	if len(value) >= prefixSize {
		forms = append(forms, hex.EncodeToString([]byte(value)))
	}
	if !consistsOf(value, isNameByte) {
		query := url.QueryEscape(value)
		inJSON := jsonEscaped(value, false)
		forms = append(forms,
			query, strings.ReplaceAll(query, "+", "%20"), percentEscape.ReplaceAllStringFunc(query, strings.ToLower),
			url.PathEscape(value), (&url.URL{Path: value}).EscapedPath(), url.User(value).String(),
			inJSON, jsonEscaped(inJSON, false), strings.ReplaceAll(inJSON, "/", `\/`),
			jsonEscaped(value, true), jsonEscaped(jsonEscaped(value, true), true),
			unquoted(strconv.Quote(value)), unquoted(strconv.QuoteToASCII(value)))
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

// base64Forms returns a value in both alphabets of base64: alone, and as it looks inside a longer encoded text such as
// "user:password". There it depends on the value's position, and the characters at its edges depend on its neighbours.
func base64Forms(value string) (forms []string) {
	for _, alphabet := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		alone := alphabet.EncodeToString([]byte(value))
		forms = append(forms, alone)
		if len(value) < prefixSize {
			continue
		}
		forms = append(forms, strings.TrimRight(alone, "="))
		for offset := range 3 {
			encoded := alphabet.EncodeToString(append(make([]byte, offset), value...))
			forms = append(forms, encoded[(offset*8+5)/6:(offset+len(value))*8/6])
		}
	}
	return forms
}

func jsonEscaped(value string, escapeHTML bool) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(escapeHTML)
	_ = encoder.Encode(value) // Any string can be encoded.
	return unquoted(strings.TrimSuffix(out.String(), "\n"))
}

func unquoted(quoted string) string { return quoted[1 : len(quoted)-1] }
