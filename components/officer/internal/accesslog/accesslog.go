// Package accesslog parses one line of Traefik's log, in the JSON or the common format.
package accesslog

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
)

var (
	// ErrNotAccess marks one of Traefik's own messages, which share a stream with the access log.
	ErrNotAccess = errors.New("not an access log line")
	// ErrMalformed marks an access log line that is broken or lacks a needed field.
	ErrMalformed = errors.New("malformed access log line")
)

// Entry is one request.
type Entry struct {
	// Router is empty if no router matched.
	Router string
	Method string
	// Status is what the client got. It is 0 for a WebSocket or an aborted stream.
	Status int
	// IngressNamespace and IngressName are logged by Traefik 3.7 and later, in JSON only.
	IngressNamespace, IngressName string
}

// Parse reads a line in either format.
func Parse(line []byte) (Entry, error) {
	if line = bytes.TrimSpace(line); bytes.HasPrefix(line, []byte("{")) {
		return parseJSON(line)
	}
	return parseCommon(line)
}

func parseJSON(line []byte) (Entry, error) {
	var fields struct {
		RouterName                 string
		RequestMethod              string
		KubernetesIngressNamespace string
		KubernetesIngressName      string
		// Not OriginStatus, which is 0 whenever Traefik answered by itself.
		DownstreamStatus *int
		// An access line has an empty "msg". Traefik's own lines have a full one, or none.
		Msg *string `json:"msg"`
	}
	switch err := json.Unmarshal(line, &fields); {
	case err != nil:
		return Entry{}, ErrMalformed
	case fields.DownstreamStatus == nil && fields.RequestMethod == "" && (fields.Msg == nil || *fields.Msg != ""):
		return Entry{}, ErrNotAccess
	case fields.DownstreamStatus == nil || fields.RequestMethod == "" || *fields.DownstreamStatus < 0 || *fields.DownstreamStatus > 999:
		return Entry{}, ErrMalformed
	}
	return Entry{
		Router: fields.RouterName, Method: fields.RequestMethod, Status: *fields.DownstreamStatus,
		IngressNamespace: fields.KubernetesIngressNamespace, IngressName: fields.KubernetesIngressName,
	}, nil
}

// A client can put raw quotes in the query, the referer and the agent. So the request is read from the left, where a
// path holds no space, and the router from the right.
var (
	commonStart = regexp.MustCompile(`\[\d\d/\w{3}/\d{4}(?::\d\d){3} [+-]\d{4}\] "(\S+) \S+ \S+" (\d{1,3}|-) `)
	commonEnd   = regexp.MustCompile(` (?:\d+|-) (?:"([^"]*)"|-) (?:"[^"]*"|-) \d+ms$`)
)

func parseCommon(line []byte) (Entry, error) {
	start := commonStart.FindSubmatch(line)
	if start == nil {
		return Entry{}, ErrNotAccess
	}
	end := commonEnd.FindSubmatch(line)
	if end == nil {
		return Entry{}, ErrMalformed
	}
	entry := Entry{Method: string(start[1]), Router: string(end[1])}
	entry.Status, _ = strconv.Atoi(string(start[2])) // Traefik writes "-" for status 0.
	if entry.Router == "-" {
		entry.Router = ""
	}
	return entry, nil
}
