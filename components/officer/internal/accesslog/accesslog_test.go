package accesslog

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	client = `192.0.2.7 - - [02/Mar/2026:10:00:00 +0000] `
	tail   = ` 41 "shop-web@kubernetes" "http://10.0.0.5:80" 25ms`
)

func TestRequests(t *testing.T) {
	get := Entry{Router: "shop-web@kubernetes", Method: "GET", Status: 200}
	for line, want := range map[string]Entry{
		client + `"GET /cart HTTP/1.1" 200 12 "-" "-"` + tail + "\r\n":           get,
		client + `"GET /cart HTTP/1.1" 200 12 "-" "my " bot 1.0"` + tail:         get,
		client + `"GET /q?a="b` + "\xff" + ` HTTP/1.1" 200 12 "-" "-"` + tail:    get,
		`203.0.113.1, ` + client + `"GET /cart HTTP/2.0" 200 0 "-" "-"` + tail:   get,
		client + `"GET / HTTP/1.1" 200 1 "-" "x" 1 "other@file" "-" 1ms"` + tail: get,
		client + `"GET /ws HTTP/1.1" - 0 "-" "-"` + tail:                         {Router: get.Router, Method: "GET"},
		client + `"PUT / HTTP/1.1" 404 19 "-" "-" 7 "-" "-" 0ms`:                 {Method: "PUT", Status: 404},

		`{"RouterName":"r","RequestMethod":"GET","OriginStatus":0,"DownstreamStatus":429,"msg":""}`: {Router: "r", Method: "GET", Status: 429},
		`{"RouterName":"r","RequestMethod":"GET","DownstreamStatus":0}`:                             {Router: "r", Method: "GET"},
	} {
		got, err := Parse([]byte(line))
		require.NoError(t, err, line)
		assert.Equal(t, want, got, line)
	}
}

func TestOtherLines(t *testing.T) {
	for line, want := range map[string]error{
		``: ErrNotAccess,
		`{"level":"error","routerName":"r","message":"no such middleware"}`: ErrNotAccess,
		`{"level":"info","msg":"Configuration loaded"}`:                     ErrNotAccess,
		"\x1b[90m2026-03-02T10:00:00Z\x1b[0m INF Starting":                  ErrNotAccess,
		`{"RouterName":"r","RequestMethod":"GET","msg":""}`:                 ErrMalformed,
		`{"RouterName":"r","Downstr`:                                        ErrMalformed,
		client + `"GET / HTTP/1.1" 200 12 "-" "curl"`:                       ErrMalformed, // genericCLF has no router
	} {
		_, err := Parse([]byte(line))
		assert.ErrorIs(t, err, want, line)
	}
}
