package accesslog

import (
	"encoding/binary"
	"encoding/json"
	"math/bits"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"
)

// The JSON format is read by hand, because encoding/json would take most of the time of a line. The scanner accepts
// exactly the objects that encoding/json does, and a fuzz test holds it to that.

type fieldSet uint8

const (
	hasMethod fieldSet = 1 << iota
	hasPath
	hasStatus
	hasDuration
	hasRouter
	hasClient
	hasLog

	requestFields = hasMethod | hasPath | hasStatus | hasDuration | hasRouter | hasClient
)

// fields is what a scan finds beside the Entry. A null counts as absent, and of two equal keys the last wins.
type fields struct {
	has, invalid fieldSet
	log          []byte
	stderr       bool
}

// value is a part of a line. The text of a string is unescaped and has no quotes.
type value struct {
	text     []byte
	isString bool
}

// scan reads an object that starts at line[0], and reports whether the line is that and no more.
func (p *Parser) scan(line []byte, f *fields) bool {
	p.Entry = Entry{Overhead: -1, Serial: -1}
	i := skipSpace(line, 1)
	if i < len(line) && line[i] == '}' {
		return skipSpace(line, i+1) == len(line)
	}
	for {
		i = p.plainMembers(line, i, f)
		var key []byte
		var v value
		if key, i = p.key(line, skipSpace(line, i)); i < 0 {
			return false
		}
		if start := i; line[i] == '"' {
			v.text, i = p.unescape(line, i+1)
			v.isString = true
		} else if i = valueEnd(line, start); i >= 0 {
			v.text = line[start:i]
		}
		if i < 0 {
			return false
		}
		p.take(key, v, f)
		if i = skipSpace(line, i); i == len(line) || line[i] != ',' {
			return i < len(line) && line[i] == '}' && skipSpace(line, i+1) == len(line)
		}
		i++
	}
}

// plainMembers is the fast lane. It reads members as Traefik writes nearly all of them, with no space and no escape,
// a string or a whole number, and a comma after. It returns the offset of the first member that is not like that.
func (p *Parser) plainMembers(line []byte, start int, f *fields) int {
	// Stopping this far from the end lets every step look ahead with no check of its own.
	for last := len(line) - 16; start < last && line[start] == '"'; {
		i := start + 1
		found := special(binary.LittleEndian.Uint64(line[i : i+8]))
		for ; found == 0 && i < last; found = special(binary.LittleEndian.Uint64(line[i : i+8])) {
			i += 8
		}
		keyEnd := i + bits.TrailingZeros64(found)>>3
		if keyEnd >= last || binary.LittleEndian.Uint16(line[keyEnd:keyEnd+2]) != '"'|':'<<8 {
			break
		}
		from, isString := keyEnd+2, line[keyEnd+2] == '"'
		var to, next int
		if isString {
			from++
			i = from
			found = special(binary.LittleEndian.Uint64(line[i : i+8]))
			for ; found == 0 && i < last; found = special(binary.LittleEndian.Uint64(line[i : i+8])) {
				i += 8
			}
			to = i + bits.TrailingZeros64(found)>>3
			if next = to + 2; to >= last || binary.LittleEndian.Uint16(line[to:next]) != '"'|','<<8 {
				break
			}
		} else {
			i = from
			found = notDigit(binary.LittleEndian.Uint64(line[i : i+8]))
			for ; found == 0 && i < last; found = notDigit(binary.LittleEndian.Uint64(line[i : i+8])) {
				i += 8
			}
			to = i + bits.TrailingZeros64(found)>>3
			if next = to + 1; to >= last || to == from || line[to] != ',' || line[from] == '0' && to > from+1 {
				break
			}
		}
		if length := uint(keyEnd - start - 1); length < uint(len(wanted)) && wanted[length]&signature(line[start+1], line[keyEnd-1]) != 0 {
			p.take(line[start+1:keyEnd], value{line[from:to], isString}, f)
		}
		start = next
	}
	return start
}

func signature(first, last byte) uint64 { return 1 << ((first + 3*last) & 63) }

// wanted has, for each length of key that take knows, their signatures.
var wanted = func() (table [32]uint64) {
	for _, key := range []string{
		"RequestMethod", "RequestPath", "RouterName", "DownstreamStatus", "Duration", "Overhead", "RequestCount", "ClientHost", "entryPointName",
		"KubernetesIngressName", "KubernetesIngressNamespace", "KubernetesIngressRouteName", "KubernetesIngressRouteNamespace", "log", "stream",
	} {
		table[len(key)] |= signature(key[0], key[len(key)-1])
	}
	return table
}()

func (p *Parser) take(key []byte, v value, f *fields) {
	switch string(key) {
	case "RequestMethod":
		p.Method = f.text(hasMethod, v)
	case "RequestPath":
		p.Path = f.text(hasPath, v)
	case "RouterName":
		p.Router = f.text(hasRouter, v)
	case "DownstreamStatus": // Not OriginStatus, which is 0 whenever Traefik answered by itself.
		p.Status = int(min(f.number(hasStatus, v), 1000))
	case "Duration":
		p.Duration = time.Duration(f.number(hasDuration, v))
	case "Overhead":
		p.Overhead = time.Duration(v.integer())
	case "RequestCount":
		p.Serial = v.integer()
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
		if f.has &^= hasLog; v.isString {
			f.log, f.has = v.text, f.has|hasLog
		}
	case "stream":
		f.stderr = string(v.text) == "stderr"
	}
}

func (v value) string() []byte {
	if v.isString {
		return v.text
	}
	return nil
}

// integer returns -1 for anything but a number from 0 to 10^18. A tool that rewrites JSON may spell one as a float.
func (v value) integer() int64 {
	if v.isString {
		return -1
	}
	if n, ok := natural(v.text); ok {
		return n
	}
	if n, err := strconv.ParseFloat(string(v.text), 64); err == nil && n >= 0 && n <= 1e18 {
		return int64(n)
	}
	return -1
}

func (f *fields) note(field fieldSet, v value, valid bool) {
	f.has, f.invalid = f.has&^field, f.invalid&^field
	if valid {
		f.has |= field
	} else if v.isString || string(v.text) != "null" {
		f.has, f.invalid = f.has|field, f.invalid|field
	}
}

func (f *fields) text(field fieldSet, v value) []byte {
	f.note(field, v, v.isString)
	return v.string()
}

func (f *fields) number(field fieldSet, v value) int64 {
	n := v.integer()
	f.note(field, v, n >= 0)
	return max(n, 0)
}

func skipSpace(line []byte, i int) int {
	for i < len(line) && (line[i] == ' ' || line[i] == '\t' || line[i] == '\r' || line[i] == '\n') {
		i++
	}
	return i
}

// key reads a key and its colon. It returns the offset of the value, or -1.
func (p *Parser) key(line []byte, i int) (key []byte, next int) {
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

// valueEnd returns the end of a value that is no string, or -1 if it is not valid.
func valueEnd(line []byte, start int) int {
	i, depth := start, 0
scan:
	for ; i < len(line); i++ {
		switch line[i] {
		case '"':
			for i++; i < len(line) && line[i] != '"'; i++ {
				if line[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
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

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape reads a string from after its opening quote. It returns the offset after its closing one, or -1.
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
			p.scratch, i = append(p.scratch, escapes[line[end+1]]), end+2
			continue
		}
		r := codeUnit(line[end:])
		if i = end + 6; r < 0 {
			return nil, -1
		}
		if utf16.IsSurrogate(r) {
			if r = utf16.DecodeRune(r, codeUnit(line[i:])); r != utf8.RuneError {
				i += 6
			}
		}
		p.scratch = utf8.AppendRune(p.scratch, r)
	}
}

// codeUnit reads \uXXXX, or returns -1.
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
