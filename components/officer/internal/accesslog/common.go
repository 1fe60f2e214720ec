package accesslog

import (
	"bytes"
	"math"
	"time"
)

// A line of the common format is
//
//	HOST - USER [TIME] "METHOD PATH PROTOCOL" STATUS BYTES "REFERER" "AGENT" COUNT "ROUTER" "URL" 12ms
//
// A client can put spaces in the host, and unescaped quotes in the query, the referer and the agent. The parser
// therefore reads the request from the left, where the path has no spaces, and the last fields from the right.

const (
	// timeShape is an example of the text that precedes the method.
	timeShape = `[02/Jan/2006:15:04:05 -0700] "`
	// droppedTime precedes the method if Traefik is configured to drop the time.
	droppedTime = `[-] "`
)

// findRequest returns the offset of the method, which follows the time. It returns len(line) if there is no time.
func findRequest(line []byte) int {
	for at := 0; ; at++ {
		i := bytes.IndexByte(line[at:], '[')
		at += i
		if i < 0 || len(line)-at <= len(timeShape) {
			return len(line)
		}
		t := line[at : at+len(timeShape)]
		if t[3] == '/' && t[7] == '/' && t[12] == ':' && string(t[27:]) == `] "` {
			return at + len(timeShape)
		}
		if string(t[:len(droppedTime)]) == droppedTime {
			return at + len(droppedTime)
		}
	}
}

// parseCommon parses a line of the common format, starting at its method.
func (p *Parser) parseCommon(line []byte) Kind {
	p.Entry = Entry{Overhead: -1, RequestCount: -1}
	method, line := cutShortWord(line)
	path, line := cutWord(line)
	protocol, line := cutProtocol(line)
	code, line := cutNumber(line)
	// The size is checked only to detect a write that was cut off and is followed by the next line.
	size, line := cutNumber(line)
	if len(protocol) == 0 || protocol[len(protocol)-1] != '"' || code == notNumber || size == notNumber {
		return Malformed
	}
	if !p.parseLastFields(line) && !p.parseLastFields(bytes.TrimRight(line, " \t")) {
		// A line of the format genericCLF ends after the quoted referer and agent.
		if bytes.HasSuffix(line, []byte(`"`)) && bytes.Count(line, []byte(`"`)) == 4 {
			p.MissingField = "RouterName and Duration, as the format genericCLF does"
			return Incomplete
		}
		return Malformed
	}
	f := fields{has: hasDuration}
	if code != notLogged {
		f.has |= hasStatus
		p.Status = int(min(code, maxStatus+1))
	}
	if !isDash(method) {
		p.Method = method
	}
	if !isDash(path) {
		p.Path = path
		f.has |= hasPath
	}
	return p.classify(&f)
}

// parseLastFields reads the last four fields from the right, and reports whether they are valid.
func (p *Parser) parseLastFields(line []byte) bool {
	line, ok := bytes.CutSuffix(line, []byte("ms"))
	line, milliseconds := cutLastNumber(line)
	line, _ = cutLastField(line) // The backend's URL is not needed.
	line, router := cutLastField(line)
	line, count := cutLastNumber(line)
	if !ok || milliseconds < 0 || len(line) == 0 || milliseconds > math.MaxInt64/int64(time.Millisecond) {
		return false
	}
	p.Duration = time.Duration(milliseconds) * time.Millisecond
	if !isDash(router) {
		p.Router = router
	}
	p.RequestCount = max(count, notLogged)
	return count != notNumber
}

// These stand for a field that is a dash, and for one that is neither a dash nor a number.
const (
	notLogged = -1
	notNumber = -2
)

// maxDigits is the length of the longest number that cannot overflow an int64.
const maxDigits = 18

// cutNumber reads the first field of a line as a number, and drops the space after it.
func cutNumber(line []byte) (n int64, rest []byte) {
	i := 0
	for ; i < len(line) && line[i]-'0' <= 9; i++ {
		n = n*10 + int64(line[i]-'0')
	}
	if i > 0 && i <= maxDigits && i < len(line) && line[i] == ' ' {
		return n, line[i+1:]
	}
	field, rest := cutShortWord(line)
	return numberIn(field), rest
}

// cutLastNumber reads the last field of a line as a number, and drops the space before it.
func cutLastNumber(line []byte) (rest []byte, n int64) {
	i := len(line) - 1
	for unit := int64(1); i >= 0 && line[i]-'0' <= 9; i-- {
		n += unit * int64(line[i]-'0')
		unit *= 10
	}
	if digits := len(line) - 1 - i; digits > 0 && digits <= maxDigits && i >= 0 && line[i] == ' ' {
		return line[:i], n
	}
	rest, field := cutLastField(line)
	return rest, numberIn(field)
}

func numberIn(field []byte) int64 {
	if n, ok := parseDigits(field); ok {
		return n
	}
	if isDash(field) {
		return notLogged
	}
	return notNumber
}

// endsLikeCommon reports whether a line ends like a line of the common format. Such a line has lost its start, and is
// not one of Traefik's own messages.
func endsLikeCommon(line []byte) bool {
	var p Parser
	return bytes.Contains(line, []byte(`" `)) && p.parseLastFields(line)
}

// cutWord splits a line at its first space.
func cutWord(line []byte) (first, rest []byte) {
	if i := bytes.IndexByte(line, ' '); i >= 0 {
		return line[:i], line[i+1:]
	}
	return line, nil
}

// cutShortWord does the same as cutWord, and is faster when the word has only a few bytes.
func cutShortWord(line []byte) (first, rest []byte) {
	for i, c := range line {
		if c == ' ' {
			return line[:i], line[i+1:]
		}
	}
	return line, nil
}

// cutProtocol does the same as cutShortWord, and needs no loop when the word is an HTTP version.
func cutProtocol(line []byte) (first, rest []byte) {
	const length = len(`HTTP/1.1"`)
	if len(line) > length && string(line[:5]) == "HTTP/" && line[5] != ' ' && line[6] == '.' && line[7] != ' ' &&
		string(line[8:10]) == `" ` {
		return line[:length], line[length+1:]
	}
	return cutShortWord(line)
}

// cutLastField splits off the last field of a line, which is a word or a quoted string, and drops the space before it.
func cutLastField(line []byte) (rest, field []byte) {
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

// isDash reports whether a field is the dash that stands for a value that was not logged.
func isDash(field []byte) bool { return len(field) == 1 && field[0] == '-' }

// parseDigits parses a number of 1 to maxDigits digits.
func parseDigits(digits []byte) (n int64, ok bool) {
	for _, c := range digits {
		if c-'0' > 9 {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, len(digits) > 0 && len(digits) <= maxDigits
}
