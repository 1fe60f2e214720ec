package accesslog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// mutations returns a few thousand random edits of the seeds for "go test", and adds the seeds for "go test -fuzz".
func mutations(f *testing.F, seeds ...string) (all [][]byte) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := strings.Fields(`" \ \" \u00e9 \ud83d\ude00 \ud83d \u12 \/ , : { } [ ] 0 00 -1 1.5 1e3 null true "Duration":7, "RequestPath":null, "Request\u0050ath":"/x",`)
	pieces = append(pieces, " ", "\t", "\x00", "\x1f", "\x7f", "\xff", "é", "")
	for range 3000 {
		line := seeds[random.IntN(len(seeds))]
		for range random.IntN(3) {
			at := random.IntN(len(line) + 1)
			line = line[:at] + pieces[random.IntN(len(pieces))] + line[min(len(line), at+random.IntN(3)):]
		}
		all = append(all, []byte(line))
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	return all
}

func agreesWithEncodingJSON(t testing.TB, line []byte) {
	if len(line) == 0 || line[0] != '{' {
		return
	}
	var p Parser
	var f fields
	var want map[string]json.RawMessage
	valid := json.Unmarshal(line, &want) == nil
	require.Equal(t, valid, p.scanObject(line, &f), "%q", line)
	if !valid {
		return
	}
	for key, got := range map[string][]byte{
		"RequestMethod": p.Method, "RequestPath": p.Path, "RouterName": p.Router, "entryPointName": p.EntryPoint,
		"KubernetesIngressName": p.Ingress.Name, "KubernetesIngressNamespace": p.Ingress.Namespace,
		"KubernetesIngressRouteName": p.IngressRoute.Name, "KubernetesIngressRouteNamespace": p.IngressRoute.Namespace,
	} {
		var text string
		_ = json.Unmarshal(want[key], &text) // A value that is not a string counts as absent.
		require.Equal(t, text, string(bytes.Runes(got)), "%s in %q", key, line)
	}
	for key, got := range map[string]int64{"Duration": int64(p.Duration), "Overhead": int64(p.Overhead), "RequestCount": p.RequestCount} {
		if n, err := strconv.ParseInt(string(want[key]), 10, 64); err == nil && n >= 0 && n < 1e18 {
			require.Equal(t, n, got, "%s in %q", key, line)
		} else if want[key] == nil {
			require.LessOrEqual(t, got, int64(0), "%s in %q", key, line)
		}
	}
}

func FuzzJSON(f *testing.F) {
	named := `{"KubernetesIngressName":"a","KubernetesIngressNamespace":"b","KubernetesIngressRouteName":"c","KubernetesIngressRouteNamespace":"d","Overhead":123456789012,`
	for _, line := range mutations(f, jsonLine, named+jsonLine[1:], `{"a":{"b":[1,{"c":"]"}]},"Duration":0}`, `{}`) {
		agreesWithEncodingJSON(f, line)
	}
	f.Fuzz(func(t *testing.T, line []byte) { agreesWithEncodingJSON(t, line) })
}

// checkClientTextIsHarmless parses arbitrary bytes as a line, and as each field that a client controls. The other
// fields must be read correctly.
func checkClientTextIsHarmless(t testing.TB, chosen []byte) {
	var p Parser
	p.Parse(chosen)
	agent := strings.NewReplacer("\n", "", "\r", "").Replace(string(chosen))
	path := "/" + strings.ReplaceAll(agent, " ", "")
	line := fmt.Sprintf(`%s"PUT %s HTTP/2.0" 201 0 "%s" "%[3]s" 7 "r@kubernetes" "-" 3ms`, commonStart, path, agent)
	require.Equal(t, Request, p.Parse([]byte(line)), "%q", line)
	require.Equal(t, Entry{Router: []byte("r@kubernetes"), Method: []byte("PUT"), Path: []byte(path), Status: 201, Duration: 3 * time.Millisecond, Overhead: -1, RequestCount: 7}, p.Entry)
}

func FuzzCommon(f *testing.F) {
	for _, line := range mutations(f, commonLine, jsonLine, "2026-03-02T10:00:00Z stdout P "+commonLine, `{"log":"x\n"}`) {
		checkClientTextIsHarmless(f, line)
	}
	f.Fuzz(func(t *testing.T, chosen []byte) { checkClientTextIsHarmless(t, chosen) })
}
