package cluster

import (
	"io"
	"net/http"
	"strings"
)

// deepest is far above the nesting that any controller accepts, and far below what Go's decoder refuses.
const deepest = 1000

// cutNesting empties whatever is nested deeper than deepest in the API server's JSON. The server stores a free-form
// field that is just within the decoder's limit, and a list or a watch then wraps it in more. Without this, one
// tenant's resource would keep every resource of its kind from being read.
func cutNesting(next http.RoundTripper) http.RoundTripper { return nestingTransport{next} }

type nestingTransport struct{ next http.RoundTripper }

func (t nestingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	if err == nil && strings.HasPrefix(response.Header.Get("Content-Type"), "application/json") {
		response.Body, response.ContentLength = &shallowReader{ReadCloser: response.Body}, -1
	}
	return response, err
}

// shallowReader drops what is inside the lists and objects at the depth deepest.
type shallowReader struct {
	io.ReadCloser
	depth           int
	quoted, escaped bool
}

func (r *shallowReader) Read(buffer []byte) (kept int, err error) {
	for read := 0; kept == 0 && err == nil && len(buffer) > 0; {
		read, err = r.ReadCloser.Read(buffer)
		for _, c := range buffer[:read] {
			before := r.depth
			if r.note(c); min(before, r.depth) < deepest {
				buffer[kept] = c
				kept++
			}
		}
	}
	return kept, err
}

func (r *shallowReader) note(c byte) {
	switch {
	case r.escaped:
		r.escaped = false
	case r.quoted:
		r.quoted, r.escaped = c != '"', c == '\\'
	case c == '"':
		r.quoted = true
	case c == '{' || c == '[':
		r.depth++
	case c == '}' || c == ']':
		r.depth--
	}
}
