package accesslog

import (
	"encoding/binary"
	"encoding/json"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"
)

// The JSON scanner is hand-written, because encoding/json would take most of the time spent on a line. The scanner
// accepts exactly the objects that encoding/json accepts, and a fuzz test checks that.

// fieldSet has one bit for each field whose presence decides the kind of a line.
type fieldSet uint8

const (
	hasMethod fieldSet = 1 << iota
	hasPath
	hasStatus
	hasDuration
	hasRouter
	hasClient
	hasLog

	// A JSON object with any of the requestFields is an access log line.
	requestFields = hasMethod | hasPath | hasStatus | hasDuration | hasRouter | hasClient
)

// fields holds what the scanner finds in addition to the Entry. A null counts as absent. If a key appears twice, the
// last value wins.
type fields struct {
	has, invalid fieldSet
	// log and stderr are set for a record of Docker's log file.
	log    []byte
	stderr bool
}

// value is a JSON value in a line. The text of a string is unescaped and has no quotes.
type value struct {
	text     []byte
	isString bool
}

// scanObject reads the object that starts at line[0]. It reports whether the line is one valid object and nothing else.
func (p *Parser) scanObject(line []byte, f *fields) bool {
	p.Entry = Entry{Overhead: -1, RequestCount: -1}
	i := skipSpace(line, 1)
	if i < len(line) && line[i] == '}' {
		return skipSpace(line, i+1) == len(line)
	}
	for {
		i = p.scanSimpleMembers(line, i, f)

		// The rest of the loop is the slow path, which reads one member of any form.
		var key []byte
		var v value
		key, i = p.scanKey(line, skipSpace(line, i))
		if i < 0 {
			return false
		}
		start := i
		if line[i] == '"' {
			v.text, i = p.unescape(line, i+1)
			v.isString = true
		} else if i = valueEnd(line, start); i >= 0 {
			v.text = line[start:i]
		}
		if i < 0 {
			return false
		}
		p.storeMember(key, v, f)
		if i = skipSpace(line, i); i == len(line) || line[i] != ',' {
			return i < len(line) && line[i] == '}' && skipSpace(line, i+1) == len(line)
		}
		i++
	}
}

// scanSimpleMembers is the fast path. It reads members in the form that Traefik uses for nearly all of them: no spaces,
// no escapes, a string or a whole number as the value, and a comma after it. It returns the offset of the first member
// that has another form.
func (p *Parser) scanSimpleMembers(line []byte, start int, f *fields) int {
	// The loop stops 16 bytes before the end, so that every step can look ahead without checking the length.
	for last := len(line) - 16; start < last && line[start] == '"'; {
		keyEnd := nextSpecialByte(line, start+1, last)
		// Reading two bytes as one number compares both at once.
		if keyEnd >= last || binary.LittleEndian.Uint16(line[keyEnd:keyEnd+2]) != quoteAndColon {
			break
		}

		// The value is line[from:to], and the next member starts at next.
		from := keyEnd + 2
		isString := line[from] == '"'
		var to, next int
		if isString {
			from++
			to = nextSpecialByte(line, from, last)
			next = to + 2
			if to >= last || binary.LittleEndian.Uint16(line[to:next]) != quoteAndComma {
				break
			}
		} else {
			to = nextNonDigit(line, from, last)
			next = to + 1
			// JSON does not allow a leading zero.
			if to >= last || to == from || line[to] != ',' || line[from] == '0' && to > from+1 {
				break
			}
		}

		keyLength := uint(keyEnd - start - 1)
		if keyLength < uint(len(knownKeys)) && knownKeys[keyLength]&signature(line[start+1], line[keyEnd-1]) != 0 {
			p.storeMember(line[start+1:keyEnd], value{text: line[from:to], isString: isString}, f)
		}
		start = next
	}
	return start
}

// These are pairs of bytes, read as little-endian numbers.
const (
	quoteAndColon = '"' | ':'<<8
	quoteAndComma = '"' | ','<<8
)

// signature hashes the first and last byte of a key to one of 64 bits.
func signature(first, last byte) uint64 { return 1 << ((first + 3*last) & 63) }

// knownKeys is a filter that skips most unneeded keys without a string comparison. For each key length, it holds the
// signatures of the keys that storeMember handles.
var knownKeys = func() (table [32]uint64) {
	for _, key := range []string{
		"RequestMethod", "RequestPath", "RouterName", "DownstreamStatus", "Duration", "Overhead", "RequestCount",
		"ClientHost", "entryPointName", "KubernetesIngressName", "KubernetesIngressNamespace",
		"KubernetesIngressRouteName", "KubernetesIngressRouteNamespace", "log", "stream",
	} {
		table[len(key)] |= signature(key[0], key[len(key)-1])
	}
	return table
}()

// storeMember stores the value of a key that the officer needs. A key that is added here must also be added to
// knownKeys.
func (p *Parser) storeMember(key []byte, v value, f *fields) {
	switch string(key) {
	case "RequestMethod":
		p.Method = f.text(hasMethod, v)
	case "RequestPath":
		p.Path = f.text(hasPath, v)
	case "RouterName":
		p.Router = f.text(hasRouter, v)
	case "DownstreamStatus": // OriginStatus would not do: it is 0 whenever Traefik itself answered.
		p.Status = int(min(f.number(hasStatus, v), maxStatus+1))
	case "Duration":
		p.Duration = time.Duration(f.number(hasDuration, v))
	case "Overhead":
		p.Overhead = time.Duration(v.integer())
	case "RequestCount":
		p.RequestCount = v.integer()
	case "ClientHost":
		f.has |= hasClient
	case "entryPointName":
		p.EntryPoint = v.string()
	case "KubernetesIngressName":
		p.Ingress.Name = v.string()
	case "KubernetesIngressNamespace":
		p.Ingress.Namespace = v.string()
	case "KubernetesIngressRouteName":
		p.IngressRoute.Name = v.string()
	case "KubernetesIngressRouteNamespace":
		p.IngressRoute.Namespace = v.string()
	case "log":
		f.has &^= hasLog
		if v.isString {
			f.log = v.text
			f.has |= hasLog
		}
	case "stream":
		f.stderr = string(v.text) == "stderr"
	}
}

// string returns the text of a string, or nil for any other value.
func (v value) string() []byte {
	if v.isString {
		return v.text
	}
	return nil
}

// integer returns the value as a number from 0 to 10^18, or -1 for any other value. It accepts a float, because a tool
// that rewrites JSON may write a large integer as one.
func (v value) integer() int64 {
	if v.isString {
		return -1
	}
	if n, ok := parseDigits(v.text); ok {
		return n
	}
	if n, err := strconv.ParseFloat(string(v.text), 64); err == nil && n >= 0 && n <= 1e18 {
		return int64(n)
	}
	return -1
}

// record notes that a field is present and valid, present and invalid, or null. It overrides an earlier value.
func (f *fields) record(field fieldSet, v value, valid bool) {
	f.has &^= field
	f.invalid &^= field
	if valid {
		f.has |= field
	} else if v.isString || string(v.text) != "null" {
		f.has |= field
		f.invalid |= field
	}
}

// text records a field that must be a string, and returns its text.
func (f *fields) text(field fieldSet, v value) []byte {
	f.record(field, v, v.isString)
	return v.string()
}

// number records a field that must be a number. It returns the number, or 0 if the value is invalid.
func (f *fields) number(field fieldSet, v value) int64 {
	n := v.integer()
	f.record(field, v, n >= 0)
	return max(n, 0)
}

func skipSpace(line []byte, i int) int {
	for i < len(line) && (line[i] == ' ' || line[i] == '\t' || line[i] == '\r' || line[i] == '\n') {
		i++
	}
	return i
}

// scanKey reads a key and its colon. It returns the key and the offset of the value, which is -1 if the JSON is
// invalid.
func (p *Parser) scanKey(line []byte, i int) (key []byte, next int) {
	if i == len(line) || line[i] != '"' {
		return nil, -1
	}
	if key, i = p.unescape(line, i+1); i < 0 {
		return nil, -1
	}
	if i = skipSpace(line, i); i == len(line) || line[i] != ':' {
		return nil, -1
	}
	if i = skipSpace(line, i+1); i == len(line) {
		return nil, -1
	}
	return key, i
}

// valueEnd returns the end of a value that is not a string, or -1 if the value is invalid.
func valueEnd(line []byte, start int) int {
	i, depth := start, 0
scan:
	for ; i < len(line); i++ {
		switch line[i] {
		case '"':
			i = closingQuote(line, i+1)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth < 0 {
				break scan
			}
		case ',', ' ', '\t', '\r', '\n':
			if depth == 0 {
				break scan
			}
		}
	}
	if i > len(line) || !json.Valid(line[start:i]) {
		return -1
	}
	return i
}

// closingQuote returns the offset of the first unescaped quote from i on, or at least len(line) if there is none.
func closingQuote(line []byte, i int) int {
	for ; i < len(line) && line[i] != '"'; i++ {
		if line[i] == '\\' {
			i++
		}
	}
	return i
}

// escapes maps the byte after a backslash to the byte that the escape stands for.
var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape decodes a string into p.scratch, starting after the opening quote. It returns the text and the offset after
// the closing quote, which is -1 if the string is invalid.
func (p *Parser) unescape(line []byte, i int) (text []byte, next int) {
	start := len(p.scratch)
	for {
		end := stringEnd(line, i)
		p.scratch = append(p.scratch, line[i:end]...)
		switch {
		case end < len(line) && line[end] == '"':
			return p.scratch[start:len(p.scratch):len(p.scratch)], end + 1
		case end+1 >= len(line) || line[end] != '\\':
			return nil, -1
		case escapes[line[end+1]] != 0:
			p.scratch = append(p.scratch, escapes[line[end+1]])
			i = end + 2
			continue
		}
		r := codeUnit(line[end:])
		if r < 0 {
			return nil, -1
		}
		i = end + len(`\uXXXX`)
		if utf16.IsSurrogate(r) {
			if r = utf16.DecodeRune(r, codeUnit(line[i:])); r != utf8.RuneError {
				i += len(`\uXXXX`)
			}
		}
		p.scratch = utf8.AppendRune(p.scratch, r)
	}
}

// codeUnit returns the UTF-16 code unit of the \uXXXX escape at the start of text, or -1 if there is no such escape.
func codeUnit(text []byte) (r rune) {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return -1
	}
	for _, c := range text[2:6] {
		switch lower := c | 0x20; {
		case c-'0' <= 9:
			r = r<<4 | rune(c-'0')
		case lower-'a' < 6:
			r = r<<4 | rune(lower-'a'+10)
		default:
			return -1
		}
	}
	return r
}
