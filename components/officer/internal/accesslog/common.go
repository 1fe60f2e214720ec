package accesslog

import (
	"bytes"
	"math"
	"time"
)

// A line of the common format is
//
//	HOST - USER [TIME] "METHOD PATH PROTOCOL" STATUS BYTES "REFERER" "AGENT" SERIAL "ROUTER" "URL" 12ms
//
// A client can put spaces in the host and raw quotes in the query, the referer and the agent. So the request is read
// from the left, where a path holds no space, and the rest from the right.

const (
	timeShape   = `[02/Jan/2006:15:04:05 -0700] "`
	droppedTime = `[-] "`
)

// findRequest returns the offset of the method, or the line's length if there is no time before one.
func findRequest(line []byte) int {
	for at := 0; ; at++ {
		i := bytes.IndexByte(line[at:], '[')
		if at += i; i < 0 || len(line)-at <= len(timeShape) {
			return len(line)
		}
		if t := line[at : at+len(timeShape)]; t[3] == '/' && t[7] == '/' && t[12] == ':' && string(t[27:]) == `] "` {
			return at + len(timeShape)
		} else if string(t[:len(droppedTime)]) == droppedTime {
			return at + len(droppedTime)
		}
	}
}

func (p *Parser) common(line []byte) Kind {
	p.Entry = Entry{Overhead: -1, Serial: -1}
	method, line := shortWord(line)
	path, line := word(line)
	protocol, line := protocolWord(line)
	status, line := shortWord(line)
	code, isCode := natural(status)
	size, line := shortWord(line)
	_, isSize := natural(size) // Where a write was cut off, the next line may follow.
	if len(protocol) == 0 || protocol[len(protocol)-1] != '"' || !isCode && !isDash(status) || !isSize && !isDash(size) {
		return Malformed
	}
	if !p.tail(line) && !p.tail(bytes.TrimRight(line, " \t")) {
		if bytes.HasSuffix(line, []byte(`"`)) && bytes.Count(line, []byte(`"`)) == 4 {
			p.Lacks = "RouterName and Duration, as the format genericCLF does"
			return Incomplete
		}
		return Malformed
	}
	f := fields{has: hasDuration}
	if isCode {
		f.has |= hasStatus
	}
	if p.Status = int(min(code, 1000)); !isDash(method) {
		p.Method = method
	}
	if !isDash(path) {
		p.Path, f.has = path, f.has|hasPath
	}
	return p.judge(f)
}

// tail reads the last four fields.
func (p *Parser) tail(line []byte) bool {
	line, ok := bytes.CutSuffix(line, []byte("ms"))
	line, digits := lastField(line)
	milliseconds, isNumber := natural(digits)
	line, _ = lastField(line)
	line, router := lastField(line)
	line, serial := lastField(line)
	if !ok || !isNumber || len(line) == 0 || milliseconds > math.MaxInt64/int64(time.Millisecond) {
		return false
	}
	if p.Duration = time.Duration(milliseconds) * time.Millisecond; !isDash(router) {
		p.Router = router
	}
	if n, ok := natural(serial); ok {
		p.Serial = n
	}
	return p.Serial >= 0 || isDash(serial)
}

// endsLikeCommon tells a line that has lost its start from a message.
func endsLikeCommon(line []byte) bool {
	var p Parser
	return bytes.Contains(line, []byte(`" `)) && p.tail(line)
}

func word(line []byte) (first, rest []byte) {
	if i := bytes.IndexByte(line, ' '); i >= 0 {
		return line[:i], line[i+1:]
	}
	return line, nil
}

// shortWord is word, but quicker for a few bytes.
func shortWord(line []byte) (first, rest []byte) {
	for i, c := range line {
		if c == ' ' {
			return line[:i], line[i+1:]
		}
	}
	return line, nil
}

// protocolWord is shortWord, but needs no loop for the versions of HTTP.
func protocolWord(line []byte) (first, rest []byte) {
	const length = len(`HTTP/1.1"`)
	if len(line) > length && string(line[:5]) == "HTTP/" && line[5] != ' ' && line[6] == '.' && line[7] != ' ' &&
		string(line[8:10]) == `" ` {
		return line[:length], line[length+1:]
	}
	return shortWord(line)
}

// lastField cuts off a word, or what stands in quotes, with the space before it.
func lastField(line []byte) (rest, field []byte) {
	end := len(line)
	if end > 0 && line[end-1] == '"' {
		i := lastQuote(line[:end-1])
		if i < 1 || line[i-1] != ' ' {
			return nil, nil
		}
		return line[:i-1], line[i+1 : end-1]
	}
	i := bytes.LastIndexByte(line, ' ')
	return line[:max(i, 0)], line[i+1:]
}

func isDash(field []byte) bool { return len(field) == 1 && field[0] == '-' }

// natural reads up to 18 digits, which cannot overflow.
func natural(digits []byte) (n int64, ok bool) {
	for _, c := range digits {
		if c-'0' > 9 {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, len(digits) > 0 && len(digits) <= 18
}
