package analyze

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
)

// textsOf returns the text of each element of a page, by the element's name. It fails if an element refers to a file.
func textsOf(t *testing.T, log string, args ...string) map[string][]string {
	output, _, err := analyze(log, append(args, "--log", "-", "-o", "html")...)
	require.NoError(t, err)
	require.NotRegexp(t, `NaN|Inf\b|ZgotmplZ|url\(|@import`, output)
	root, err := html.Parse(strings.NewReader(output))
	require.NoError(t, err)
	texts := map[string][]string{}
	for node := range root.Descendants() {
		for _, attribute := range node.Attr {
			require.NotRegexp(t, `^(src|href|on.*)$`, attribute.Key)
		}
		if node.Type == html.TextNode {
			texts[node.Parent.Data] = append(texts[node.Parent.Data], strings.TrimSpace(node.Data))
		}
	}
	return texts
}

func TestAPathStaysTextOnThePage(t *testing.T) {
	const path = `/<script>alert(1)</script>/"><img/src>&amp;{{.}}`
	texts := textsOf(t, strings.Replace(logLine(path, 500, 1), "default-web", "<b>web</b>", 1))
	assert.Subset(t, texts["td"], []string{path, "Router <b>web</b>@kubernetes"})
	assert.Empty(t, texts["script"])
	assert.Empty(t, texts["b"])
}

func TestTheChartsShowEachStepWhateverTheOrderAndTheFormatOfTheLines(t *testing.T) {
	// For 1,000 seconds there are two requests in each. From the 500th on, one of the two is slow and fails.
	var common, asJSON []string
	for i := range 2000 {
		at, status, took := time.Date(2026, 3, 2, 11, 0, i/2, 0, time.FixedZone("", 3600)), 200, 10
		if i >= 1000 && i%2 == 0 {
			status, took = 503, 2000
		}
		common = append(common, strings.Replace(logLine("/", status, took), "02/Mar/2026:10:00:00 +0000", at.Format("02/Jan/2006:15:04:05 -0700"), 1))
		asJSON = append(asJSON, fmt.Sprintf(`{"RouterName":"r","RequestMethod":"GET","RequestPath":"/\"time\"","DownstreamStatus":%d,"Duration":%d000000,%q: %q}`+"\n",
			status, took, []string{"StartUTC", "StartLocal", "time"}[i%3], at.Format(time.RFC3339Nano)))
	}
	for _, lines := range [][]string{common, asJSON} {
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		undated := strings.Replace(logLine("/", 200, 1), "02/Mar/2026:10:00:00 +0000", "-", 1)
		texts := textsOf(t, strings.Join(lines, "")+undated)
		assert.Subset(t, texts["p"], []string{
			"Requests: 2001, from 2026-03-02 10:00:00 to 2026-03-02 10:16:39 UTC, in steps of 5s.", "The charts leave out 1 requests whose lines have no time.",
		})
		assert.Subset(t, texts["title"], []string{
			"2026-03-02 10:00:00\nall: 2", "2026-03-02 10:16:35\nall: 2", "2026-03-02 10:08:15\n4xx: 0%\n5xx: 0%", "2026-03-02 10:08:20\n4xx: 0%\n5xx: 50%",
			"2026-03-02 10:08:20\nmedian: 9.71 ms\np95: 1.92 s\np99: 1.92 s",
		})
	}
}
