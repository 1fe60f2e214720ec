package accesslog

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	jsonLine = `{"ClientHost":"10.0.0.1","DownstreamStatus":429,"Duration":25000000,"OriginStatus":0,"RequestCount":41,"RequestMethod":"GET",` +
		`"RequestPath":"/cart?a=1\u0026b=2","RouterName":"r@kubernetes","entryPointName":"web","level":"info","msg":"","time":"2026-03-02T10:00:00Z"}`
	commonStart = `192.0.2.7 - - [02/Mar/2026:10:00:00 +0000] `
	commonLine  = commonStart + `"GET /cart?a=1&b=2 HTTP/1.1" 429 12 "-" "-" 41 "r@kubernetes" "http://10.0.0.5:80" 25ms`
	request     = "GET /cart?a=1&b=2 429 25ms r@kubernetes 41"
)

func parse(lines ...string) string {
	var p Parser
	var kind Kind
	for _, line := range lines {
		kind = p.Parse([]byte(line))
	}
	switch kind {
	case Request:
		return fmt.Sprintf("%s %s %d %s %s %d", p.Method, p.Path, p.Status, p.Duration, p.Router, p.RequestCount)
	case Incomplete:
		return "lacks " + p.MissingField
	}
	return map[Kind]string{Malformed: "malformed", TooLong: "too long", Other: "other", NoLine: "nothing"}[kind]
}

func TestParse(t *testing.T) {
	inJSON := func(old, replacement string) string { return strings.Replace(jsonLine, old, replacement, 1) }
	inCommon := func(old, replacement string) string { return strings.Replace(commonLine, old, replacement, 1) }
	for line, want := range map[string]string{
		inCommon(`"-" 41`, `"my " bot 1.0" 41`):                     request,
		inCommon(`"-" 41`, `"my \" bot {1.0}" 41`):                  request,
		inCommon(`"-" 41`, `"x" 1 "forged" "-" 1ms" 41`):            request,
		inCommon(`192.0.2.7 - -`, `[::1], 198.51.100.2 - {me`):      request,
		inCommon(`a=1`, "a=\"\xff"):                                 "GET /cart?a=\"\xff&b=2 429 25ms r@kubernetes 41",
		inCommon(`"r@kubernetes"`, `"p@crd -> c@crd"`):              "GET /cart?a=1&b=2 429 25ms p@crd -> c@crd 41",
		inCommon(`41 "r@kubernetes" "http://10.0.0.5:80"`, `- - -`): "GET /cart?a=1&b=2 429 25ms  -1",
		inCommon(`429`, `0`):                                        "GET /cart?a=1&b=2 0 25ms r@kubernetes 41",

		`- - - [-] "GET /cart -" 200 - "-" "-" - "r@file" "-" 25ms`: "GET /cart 200 25ms r@file -1",
		commonStart + `"GET /cut HTTP/1.1" 500 ` + commonLine:       "malformed",

		strings.NewReplacer(`":`, `" : `, `,"`, `, "`, `{`, `{ `).Replace(jsonLine): request,
		inJSON(`"level"`, `"nested":{"Duration":[1,"}"]},"level"`):                  request,
		inJSON(`25000000`, `2.5e7`):                                                 request,
		inJSON(`"RouterName":"r@kubernetes",`, ``):                                  "GET /cart?a=1&b=2 429 25ms  41",

		inJSON(`"Duration":25000000`, `"Duration":null`):         "lacks Duration",
		inJSON(`"DownstreamStatus":429,`, ``):                    "lacks DownstreamStatus",
		inJSON(`RequestPath`, `Other`):                           "lacks RequestPath",
		inCommon(`429`, `-`):                                     "lacks DownstreamStatus",
		inCommon(`GET`, `-`):                                     "lacks RequestMethod",
		commonStart + `"GET / HTTP/1.1" 200 1 "-" "-" 1 - - 0ms`: "lacks RouterName",
		commonStart + `"GET / HTTP/1.1" 200 1 "-" "curl 8"`:      "lacks RouterName and Duration, as the format genericCLF does",

		jsonLine[:80]: "malformed", jsonLine + "}": "malformed", "[pod/a/b] " + jsonLine[:80]: "malformed", inJSON(`429`, `"429"`): "malformed",
		inJSON(`429`, `1000`): "malformed", inJSON(`25000000`, `-1`): "malformed", commonLine[:100]: "malformed", commonLine[50:]: "malformed",
		inCommon("25ms", "99999999999999ms"): "malformed", "\x00\x01\x02": "malformed", "\xff\xfe": "malformed",

		`{"level":"info","message":"Starting"}`: "other", "\x1b[90m2026-03-02T10:00:00Z\x1b[0m INF Starting": "other",
		`2026-03-02T10:00:00Z DBG Configuration received config={"http":{}} providerName=kubernetes`: "other",
		"": "nothing", " \r\n": "nothing", "\ufeff": "nothing",
	} {
		assert.Equal(t, want, parse(line), line)
	}
}

func TestWrappersChangeNothing(t *testing.T) {
	const stamp = "2026-03-02T10:00:00.123456789+01:00"
	for _, line := range []string{jsonLine, commonLine} {
		for _, lines := range [][]string{
			{line}, {line + "\r\n"}, {line + " "}, {"\ufeff" + line}, {"  " + line}, {"[pod/traefik-abc/traefik] " + stamp + " " + line}, {"traefik-1  | " + line},
			{stamp + " stdout F " + line},
			{fmt.Sprintf(`{"log":%q,"stream":"stdout"}`, line)},
			{stamp + " stdout P " + line[:43], stamp + " stderr F a message", stamp + " stdout P " + line[43:70], stamp + " stdout F " + line[70:]},
			{fmt.Sprintf(`{"log":%q,"stream":"stdout","time":%q}`, line+"\n", stamp)},
			{fmt.Sprintf(`{"log":%q,"stream":"stdout"}`, strings.Repeat(" ", dockerSplitLength)+line[:60]), fmt.Sprintf(`{"log":%q,"stream":"stdout"}`, line[60:]+"\r\n")},
		} {
			assert.Equal(t, request, parse(lines...), lines)
		}
	}
	piece := stamp + " stdout P " + strings.Repeat("x", MaxLine/2)
	assert.Equal(t, "too long", parse(piece, piece, piece, piece, stamp+" stdout F"))
	assert.Equal(t, request, parse(piece, piece, piece, stamp+" stdout F", stamp+" stdout F "+jsonLine))
}
