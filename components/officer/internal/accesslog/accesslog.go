// Package accesslog parses the lines of Traefik's log, in the JSON or the common format, without allocating.
package accesslog

import (
	"bytes"
	"time"
	"unicode/utf8"
)

// MaxLine is the length of the longest line that is read.
const MaxLine = 256 << 10

// Kind says what a line is.
type Kind uint8

// The kinds of line.
const (
	// Request is an access log line with all that is needed.
	Request Kind = iota
	// Incomplete is one that lacks the field in Entry.Lacks.
	Incomplete
	// Malformed is broken or binary.
	Malformed
	// TooLong is one whose pieces came to more than MaxLine.
	TooLong
	// Other is one of Traefik's own messages, which share a stream with the access log.
	Other
	// Nothing is a blank line, or a piece of one that has yet to end.
	Nothing
)

// Entry is one request. Its slices are good until the next call of Parse, and are empty for what was not logged.
type Entry struct {
	Router, EntryPoint, Method, Path []byte
	// Ingress and IngressRoute are named by recent Traefiks, in JSON only.
	Ingress, IngressRoute Name
	// Status is what the client got. It is 0 for a WebSocket or an aborted stream.
	Status   int
	Duration time.Duration
	// Overhead and Serial, which is Traefik's count of requests, are negative if they were not logged.
	Overhead time.Duration
	Serial   int64
	// Lacks is Traefik's name for a missing field.
	Lacks string
}

// Name is that of a routing object.
type Name struct{ Namespace, Name []byte }

// Parser reads the lines of one stream, in order. Its zero value is ready.
type Parser struct {
	Entry
	// scratch holds the strings that had escapes.
	scratch []byte
	// pieces holds the start of a line that a container runtime has split, for standard output and for errors.
	pieces [2][]byte
}

// Parse reads a line into p.Entry.
func (p *Parser) Parse(line []byte) Kind {
	p.scratch = p.scratch[:0]
	if line = trim(line); len(line) > criStream && line[4] == '-' && line[10] == 'T' {
		if text, stream, partial, ok := cutCRI(line); ok {
			return p.unwrapped(text, stream, partial)
		}
	}
	return p.parse(line, true)
}

// trim keeps a space at the end, which may belong to a piece of a line.
func trim(line []byte) []byte {
	for len(line) > 0 && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r') {
		line = line[:len(line)-1]
	}
	return line
}

// parse skips whatever stands before the line proper: a byte-order mark, or a prefix from kubectl or the like.
func (p *Parser) parse(line []byte, mayBeWrapped bool) Kind {
	if len(line) > 0 && line[0] == '{' {
		return p.object(line, mayBeWrapped)
	}
	request := findRequest(line)
	if brace := bytes.IndexByte(line[:request], '{'); brace >= 0 {
		switch kind := p.object(line[brace:], mayBeWrapped); {
		case kind != Malformed:
			return kind
		case bytes.Contains(line, []byte(`"Client`)) || bytes.Contains(line, []byte(`"Request`)):
			return Malformed
		}
	}
	switch {
	case request < len(line):
		return p.common(line[request:])
	case len(bytes.Trim(line, " \t\ufeff")) == 0:
		return Nothing
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 || endsLikeCommon(line):
		return Malformed
	}
	return Other
}

// dockerPiece is the length at which Docker splits a line. Log shippers leave the newline off whole ones.
const dockerPiece = 16 << 10

func (p *Parser) object(line []byte, mayBeWrapped bool) Kind {
	var f fields
	switch {
	case !p.scan(line, &f):
		return Malformed
	case f.has&requestFields != 0:
		return p.judge(f)
	case f.has&hasLog != 0 && mayBeWrapped: // Docker's own log file.
		stream := 0
		if f.stderr {
			stream = 1
		}
		return p.unwrapped(f.log, stream, len(f.log) >= dockerPiece && !bytes.HasSuffix(f.log, []byte("\n")))
	}
	return Other
}

// judge names the first needed field that a line lacks.
func (p *Parser) judge(f fields) Kind {
	switch {
	case f.invalid != 0 || p.Status < 0 || p.Status > 999 || p.Duration < 0:
		return Malformed
	case len(p.Method) == 0:
		p.Lacks = "RequestMethod"
	case f.has&hasPath == 0:
		p.Lacks = "RequestPath"
	case f.has&hasStatus == 0:
		p.Lacks = "DownstreamStatus"
	case f.has&hasDuration == 0:
		p.Lacks = "Duration"
	// A request that no router matched has no name either, but then it did not succeed.
	case p.Status/100 == 2 && len(p.Router)+len(p.Ingress.Name)+len(p.IngressRoute.Name) == 0:
		p.Lacks = "RouterName"
	default:
		return Request
	}
	return Incomplete
}

// criStream is the least offset of the stream's name in a line of a container runtime's file.
const criStream = len("2006-01-02T15:04:05Z ")

// cutCRI takes apart "TIME stdout F TEXT", in which P for F marks a piece.
func cutCRI(line []byte) (text []byte, stream int, partial, ok bool) {
	_, rest, _ := bytes.Cut(line, []byte(" "))
	if len(rest) < len("stdout F") || rest[6] != ' ' || rest[7] != 'F' && rest[7] != 'P' {
		return nil, 0, false, false
	}
	text, partial = rest[min(len(rest), len("stdout F ")):], rest[7] == 'P'
	if string(rest[:6]) == "stderr" {
		return text, 1, partial, true
	}
	return text, 0, partial, string(rest[:6]) == "stdout"
}

func (p *Parser) unwrapped(text []byte, stream int, partial bool) Kind {
	if held := &p.pieces[stream]; partial || len(*held) > 0 {
		if len(*held) <= MaxLine {
			*held = append(*held, text...)
		}
		if partial {
			return Nothing
		}
		text, *held = *held, (*held)[:0]
	}
	if len(text) > MaxLine {
		return TooLong
	}
	return p.parse(trim(text), false)
}
