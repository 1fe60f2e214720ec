// Package accesslog parses the lines of Traefik's log, in the JSON or the common format, without allocating.
package accesslog

import (
	"bytes"
	"time"
	"unicode/utf8"
)

// MaxLine is the length in bytes of the longest line that is read.
const MaxLine = 256 << 10

// maxStatus is the highest valid status code. The parsers clamp a higher one to maxStatus+1, which is malformed.
const maxStatus = 999

// Kind classifies a log line.
type Kind uint8

// These are the kinds of line.
const (
	// Request is an access log line that has every needed field.
	Request Kind = iota
	// Incomplete is an access log line that lacks the field named in Entry.MissingField.
	Incomplete
	// Malformed is a line that is broken or binary.
	Malformed
	// TooLong is a line that a container runtime split into pieces, which add up to more than MaxLine.
	TooLong
	// Other is one of Traefik's own messages, which share a stream with the access log.
	Other
	// NoLine is a blank line, or a piece of a split line whose last piece has not arrived yet.
	NoLine
)

// Entry is one request. Its slices are valid until the next call of Parse. A slice is empty if the field was not
// logged.
type Entry struct {
	Router, EntryPoint, Method, Path []byte
	// Ingress and IngressRoute name the routing object. Only recent versions of Traefik log them, and only in JSON.
	Ingress, IngressRoute ObjectName
	// Status is the status code that the client got. It is 0 for a WebSocket or an aborted stream.
	Status   int
	Duration time.Duration
	// Overhead is the time that Traefik itself took. It is negative if it was not logged.
	Overhead time.Duration
	// RequestCount is Traefik's running count of requests. It is negative if it was not logged.
	RequestCount int64
	// MissingField is Traefik's name for the field that an Incomplete line lacks.
	MissingField string
}

// ObjectName is the namespace and name of a routing object.
type ObjectName struct{ Namespace, Name []byte }

// Parser reads the lines of one stream, in order. Its zero value is ready to use.
type Parser struct {
	Entry
	// object is the JSON of the last line. If that line had the common format, stamp is its text up to the method.
	object, stamp []byte
	// scratch holds the unescaped JSON strings of the current line.
	scratch []byte
	// partialLines holds the start of a line that a container runtime has split. It is indexed by stdout and stderr.
	partialLines [2][]byte
}

// A container runtime splits the lines of these two streams independently.
const (
	stdout = 0
	stderr = 1
)

// Parse reads a line into p.Entry, and returns the kind of the line.
func (p *Parser) Parse(line []byte) Kind {
	p.scratch = p.scratch[:0]
	line = trimNewline(line)
	// A line in a container runtime's (CRI) log file starts with an RFC 3339 timestamp.
	if len(line) > criStreamOffset && line[4] == '-' && line[10] == 'T' {
		if text, stream, partial, ok := cutCRI(line); ok {
			return p.parseUnwrapped(text, stream, partial)
		}
	}
	return p.parse(line, true)
}

// trimNewline removes the line ending. It keeps a trailing space, which may be part of a piece of a split line.
func trimNewline(line []byte) []byte {
	for len(line) > 0 && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r') {
		line = line[:len(line)-1]
	}
	return line
}

// parse detects the format of a line and parses it. It skips any prefix, such as a byte-order mark or the pod name that
// kubectl adds. mayBeWrapped says whether the line may be a record of Docker's log file with the real line inside.
func (p *Parser) parse(line []byte, mayBeWrapped bool) Kind {
	if len(line) > 0 && line[0] == '{' {
		return p.parseJSON(line, mayBeWrapped)
	}
	request := findRequest(line)
	// A brace before any common-format request may start a JSON line that has a prefix.
	if brace := bytes.IndexByte(line[:request], '{'); brace >= 0 {
		switch kind := p.parseJSON(line[brace:], mayBeWrapped); {
		case kind != Malformed:
			return kind
		case bytes.Contains(line, []byte(`"Client`)) || bytes.Contains(line, []byte(`"Request`)):
			return Malformed // The broken JSON has the keys of an access log line.
		}
	}
	switch {
	case request < len(line):
		p.object, p.stamp = nil, line[:request]
		return p.parseCommon(line[request:])
	case len(bytes.Trim(line, " \t\ufeff")) == 0:
		return NoLine
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 || endsLikeCommon(line):
		return Malformed
	}
	return Other
}

// dockerSplitLength is the length at which Docker splits a line. A missing newline alone does not identify a piece,
// because log shippers strip the newline from whole lines.
const dockerSplitLength = 16 << 10

// parseJSON parses a line that starts with a brace.
func (p *Parser) parseJSON(line []byte, mayBeWrapped bool) Kind {
	var f fields
	p.object = line
	switch {
	case !p.scanObject(line, &f):
		return Malformed
	case f.has&requestFields != 0:
		return p.classify(&f)
	case f.has&hasLog != 0 && mayBeWrapped: // The line is a record of Docker's log file.
		stream := stdout
		if f.stderr {
			stream = stderr
		}
		partial := len(f.log) >= dockerSplitLength && !bytes.HasSuffix(f.log, []byte("\n"))
		return p.parseUnwrapped(f.log, stream, partial)
	}
	return Other
}

// classify returns the kind of a parsed access log line. If needed fields are missing, it names the first one.
func (p *Parser) classify(f *fields) Kind {
	switch {
	case f.invalid != 0 || p.Status < 0 || p.Status > maxStatus || p.Duration < 0:
		return Malformed
	case len(p.Method) == 0:
		p.MissingField = "RequestMethod"
	case f.has&hasPath == 0:
		p.MissingField = "RequestPath"
	case f.has&hasStatus == 0:
		p.MissingField = "DownstreamStatus"
	case f.has&hasDuration == 0:
		p.MissingField = "Duration"
		// A request that matched no router has no router name either, but such a request cannot have succeeded.
	case p.Status/100 == 2 && len(p.Router)+len(p.Ingress.Name)+len(p.IngressRoute.Name) == 0:
		p.MissingField = "RouterName"
	default:
		return Request
	}
	return Incomplete
}

// criStreamOffset is the smallest offset at which a CRI log line can have the name of its stream.
const criStreamOffset = len("2006-01-02T15:04:05Z ")

// cutCRI splits a CRI log line, which has the form "TIME stdout F TEXT". A P in place of the F marks a piece of a split
// line.
func cutCRI(line []byte) (text []byte, stream int, partial, ok bool) {
	_, rest, _ := bytes.Cut(line, []byte(" "))
	if len(rest) < len("stdout F") || rest[6] != ' ' || rest[7] != 'F' && rest[7] != 'P' {
		return nil, 0, false, false
	}
	text = rest[min(len(rest), len("stdout F ")):]
	partial = rest[7] == 'P'
	if string(rest[:6]) == "stderr" {
		return text, stderr, partial, true
	}
	return text, stdout, partial, string(rest[:6]) == "stdout"
}

// parseUnwrapped parses the text inside a container runtime's record. It first joins the pieces of a split line.
func (p *Parser) parseUnwrapped(text []byte, stream int, partial bool) Kind {
	if held := &p.partialLines[stream]; partial || len(*held) > 0 {
		if len(*held) <= MaxLine {
			*held = append(*held, text...)
		}
		if partial {
			return NoLine
		}
		text = *held
		*held = text[:0]
	}
	if len(text) > MaxLine {
		return TooLong
	}
	return p.parse(trimNewline(text), false)
}
