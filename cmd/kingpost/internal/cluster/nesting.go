package cluster

import (
	"io"
	"net/http"
	"strings"
)

// maxDepth is far above the nesting that any controller accepts, and far below what Go's decoder refuses.
const maxDepth = 1000

// limitNesting wraps a transport so that it drops whatever is nested deeper than maxDepth in the API server's JSON. The
// API server stores a free-form field that is just within the decoder's limit, and a list or a watch then adds further
// levels around it. Without this, one tenant's resource would keep every resource of its kind from being read.
func limitNesting(next http.RoundTripper) http.RoundTripper { return nestingTransport{next: next} }

type nestingTransport struct{ next http.RoundTripper }

func (t nestingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	if err == nil && strings.HasPrefix(response.Header.Get("Content-Type"), "application/json") {
		response.Body = &depthLimitReader{ReadCloser: response.Body}
		response.ContentLength = -1 // The length is now unknown.
	}
	return response, err
}

// depthLimitReader reads JSON, and drops the content of the arrays and objects at maxDepth.
type depthLimitReader struct {
	io.ReadCloser
	depth int
	// quoted is true inside a JSON string, and escaped is true after a backslash in one.
	quoted, escaped bool
}

func (r *depthLimitReader) Read(buffer []byte) (kept int, err error) {
	// If all bytes of a read are dropped, the loop reads again, since a Reader should not return nothing.
	for kept == 0 && err == nil && len(buffer) > 0 {
		var read int
		read, err = r.ReadCloser.Read(buffer)
		for _, c := range buffer[:read] {
			before := r.depth
			r.scan(c)
			if min(before, r.depth) < maxDepth { // The brackets at the limit are kept.
				buffer[kept] = c
				kept++
			}
		}
	}
	return kept, err
}

// scan updates the state for the next byte of the JSON.
func (r *depthLimitReader) scan(c byte) {
	switch {
	case r.escaped:
		r.escaped = false
	case r.quoted:
		r.quoted = c != '"'
		r.escaped = c == '\\'
	case c == '"':
		r.quoted = true
	case c == '{' || c == '[':
		r.depth++
	case c == '}' || c == ']':
		r.depth--
	}
}
