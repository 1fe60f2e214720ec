package analyze

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"kingpost.io/kingpost/components/officer/internal/meter"
)

const (
	corpus  = "testdata/objects.yaml"
	ingress = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{http: {paths: [{path: /}]}}]}}`
)

func analyze(input string, args ...string) (output, warnings string, err error) {
	var out, errs strings.Builder
	cmd := Command()
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.SetArgs(args)
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&out)
	cmd.SetErr(&errs)
	err = cmd.Execute()
	return out.String(), errs.String(), err
}

func summary(t *testing.T, input string, args ...string) (s meter.Summary) {
	output, _, err := analyze(input, append(args, "--log", "-", "-o", "json")...)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(output), &s))
	return s
}

func read(t *testing.T, name string) string {
	content, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(content)
}

func file(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func logLine(path string, status, milliseconds int) string {
	return fmt.Sprintf("h - - [02/Mar/2026:10:00:00 +0000] \"GET %s HTTP/1.1\" %d 1 \"-\" \"-\" 1 \"default-web@kubernetes\" \"-\" %dms\n", path, status, milliseconds)
}

func urlPerformance(spec string) string {
	return "\n---\n{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: u}, spec: {targetRef: {name: web}, " + spec + "}}"
}

func TestRealLogsGiveTheSendersTotals(t *testing.T) {
	var truth struct{ Totals []meter.TargetSummary }
	require.NoError(t, json.Unmarshal([]byte(read(t, "truth.json")), &truth))
	require.Len(t, truth.Totals, 24)
	for _, log := range []string{"access.json.log", "access.common.log"} {
		s := summary(t, read(t, log), "-f", corpus)
		got := []meter.TargetSummary{{Requests: s.Lines["unattributed"], ByStatus: map[int]uint64{404: s.Lines["unattributed"]}}}
		for _, target := range s.Targets {
			target.Slowest, target.Failing, target.Busiest = nil, nil, nil
			got = append(got, target)
		}
		assert.ElementsMatch(t, truth.Totals, got, log)
		assert.Equal(t, uint64(580), s.Lines["counted"]+s.Lines["unattributed"])
		assert.Zero(t, s.Lines["malformed"]+s.Lines["incomplete"])

		page, _, err := analyze(read(t, log), "--log", "-", "-f", corpus, "-o", "prometheus")
		require.NoError(t, err)
		assert.Contains(t, page, `requests_total{app="broken",ingress="broken",namespace="shop",request_method="GET",response_code="502",target_kind="Ingress"}`)
	}
}

func TestALogGivesTheSameCountsInAnyForm(t *testing.T) {
	for _, name := range []string{"access.json.log", "access.common.log"} {
		log := read(t, name)
		var zipped bytes.Buffer
		for _, half := range []string{log[:5000], log[5000:]} {
			w := gzip.NewWriter(&zipped)
			_, err := io.WriteString(w, half)
			require.NoError(t, err)
			require.NoError(t, w.Close())
		}
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ToValidUTF8(log, "\uFFFD"))
		require.NoError(t, err)
		each := func(replacement string) string {
			return regexp.MustCompile(`(?m)^.+$`).ReplaceAllString(log, replacement)
		}
		want := summary(t, log, "-f", corpus)
		for form, variant := range map[string]string{
			"gzip": zipped.String(), "UTF-16": wide, "BOM and CRLF": "\ufeff" + each("$0\r"), "blank lines": each("$0\n"), "no last newline": strings.TrimSpace(log),
			"kubectl": each("[pod/traefik-1/traefik] 2026-03-02T10:00:00.000000001Z $0"), "containerd": each("2026-03-02T10:00:00.1Z stdout F $0"),
		} {
			assert.Equal(t, want, summary(t, variant, "-f", corpus), "%s, %s", name, form)
		}

		damaged := summary(t, "\x00\xff\n"+strings.Repeat("x", 1<<20)+"\n{\"ClientHost\":\n"+log, "-f", corpus)
		assert.Equal(t, want.Targets, damaged.Targets)
		assert.Equal(t, []uint64{2, 1}, []uint64{damaged.Lines["malformed"], damaged.Lines["too_long"]})
	}
}

func TestTheTableRanksOverAllFiles(t *testing.T) {
	output, warnings, err := analyze(ingress+urlPerformance(`collectNTop: 2, ignoredPathsRegex: [health], objectives: [{name: quick, pathRegex: ^/a, latency: 1.5s, target: "99.9"},
		{name: up, target: "75"}, {name: idle, pathRegex: none, target: "1"}]`)+strings.Replace(urlPerformance(``), "name: u", "name: younger", 1),
		"-f", "-", "--log", file(t, logLine("/a/1", 200, 1000)+logLine("/b", 500, 2)+logLine("/health", 200, 9000)), file(t, ""), file(t, logLine("/a/2", 404, 2000)+logLine("/c\x1b", 200, 5)))
	require.NoError(t, err)
	assert.Equal(t, `TARGET               REQUESTS  4XX    5XX
Ingress default/web  4         25.0%  25.0%

Objectives
RESULT       REACHED  GOAL               GOOD  REQUESTS  TARGET               OBJECTIVE
MISSED       50.000%  99.9% within 1.5s  1     2         Ingress default/web  quick
met          75.000%  75%                3     4         Ingress default/web  up
no requests  -        1%                 0     0         Ingress default/web  idle

Slowest paths
MEAN   MAX    REQUESTS  4XX  5XX  TARGET               PATH
1.50s  2.00s  2         1    0    Ingress default/web  /a/{id}
5.0ms  5.0ms  1         0    0    Ingress default/web  /c�

Most failing paths
MEAN   MAX    REQUESTS  4XX  5XX  TARGET               PATH
1.50s  2.00s  2         1    0    Ingress default/web  /a/{id}
2.0ms  2.0ms  1         0    1    Ingress default/web  /b

Busiest paths
MEAN   MAX    REQUESTS  4XX  5XX  TARGET               PATH
1.50s  2.00s  2         1    0    Ingress default/web  /a/{id}
2.0ms  2.0ms  1         0    1    Ingress default/web  /b

Lines: 4 counted, 1 ignored.
`, output)
	assert.Regexp(t, `^kingpost: UrlPerformance default/younger is left out.*\nkingpost: \S+ has no usable line: it is empty\n$`, warnings)
}

func TestObjectsComeInAnyForm(t *testing.T) {
	const asJSON = `{"apiVersion": "networking.k8s.io/v1", "kind": "Ingress", "metadata": {"name": "web"}, "spec": {"rules": [{"http": {"paths": [{"path": "/"}]}}]}}`
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(folder+"/web.yml", []byte(ingress), 0o600))
	require.NoError(t, os.WriteFile(folder+"/README.md", []byte("# no object"), 0o600))
	for _, objects := range []string{
		folder, file(t, "\ufeff---\n# nothing\n---\n"+ingress+"\n---\n"), file(t, `{"kind": "List", "items": [`+asJSON+`]}`), file(t, "["+asJSON+"]"), file(t, asJSON+asJSON),
	} {
		assert.Equal(t, uint64(1), summary(t, logLine("/", 200, 1), "-f", objects).Lines["counted"])
	}
}

func TestBadInputIsAnErrorWithItsLikelyCause(t *testing.T) {
	good, objects := logLine("/", 200, 1), file(t, ingress)
	for _, c := range [][3]string{
		{"", objects, "standard input has no usable line: it is empty"},
		{"INF Starting provider\n", objects, "access log is off"},
		{`h - - [02/Mar/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 1 "-" "curl"`, objects, "as the format genericCLF does"},
		{`{"RequestMethod":"GET","RequestPath":"/","Duration":1}`, objects, "its lines lack DownstreamStatus"},
		{"{\n  \"RequestMethod\": \"GET\"\n}\n", objects, "not one object to a line"},
		{"\x28\xb5\x2f\xfd\x00", objects, "only gzip"},
		{"\x1f\x8b\x08", objects, "standard input is damaged, and was read only up to line 0: it is cut off"},
		{good, corpus, "none of the 1 requests is for a target"},
		{good, file(t, ingress+"\n---\n"+strings.Replace(ingress, "name: web", "name: web-", 1)), "none of the 1 requests"},
		{strings.ReplaceAll(good+good, "\n", "\r"), objects, "with a carriage return alone"},
		{ingress, objects, "holds Kubernetes objects"},
		{good, objects + "-absent", "file-absent: no such file"},
		{good, file(t, "{apiVersion: v1, kind: Service}"), "found no Ingress"},
		{good, file(t, good), "document 1"},
		{good, file(t, ingress+urlPerformance(`ignoredPathsRegex: [a, "("]`)), "document 2: UrlPerformance default/u: spec.ignoredPathsRegex[1]"},
		{good, file(t, ingress+urlPerformance(`collectTop: 5`)), `unknown field "spec.collectTop"`},
		{good, file(t, ingress+urlPerformance(`collectNTop: many`)), "spec.collectNTop"},
		{good, file(t, ingress+urlPerformance(`collectNTop: 0`)), "spec.collectNTop: must be from 1"},
		{good, file(t, ingress+urlPerformance(`targetSelector: {}`)), "give either targetRef or targetSelector"},
		{good, file(t, ingress+urlPerformance(`objectives: [{name: a, target: 99.5}]`)), "target of type string"},
		{good, "-", "only once"},
	} {
		output, _, err := analyze(c[0], "--log", "-", "-f", c[1])
		require.ErrorContains(t, err, c[2])
		assert.Empty(t, output)
	}
	_, _, err := analyze(good, "--log", "-", "-f", objects, "--listen", ":1")
	require.ErrorContains(t, err, "--listen needs --follow")
	_, _, err = analyze("", "--log", file(t, "\x1f\x8b"), "-f", objects, "--follow", "--listen", "127.0.0.1:0")
	assert.ErrorContains(t, err, "is gzip or UTF-16")
}

func TestAFileThatIsNamedTwiceCountsOnce(t *testing.T) {
	log := file(t, logLine("/", 200, 1))
	require.NoError(t, os.Symlink(log, log+".link"))
	output, warnings, err := analyze(ingress, "-f", "-", "--log", log, log+".link")
	require.NoError(t, err)
	assert.Contains(t, output, "Lines: 1 counted.")
	assert.Contains(t, warnings, "link is given twice")
}

func TestFollowServesWhatIsWrittenFromNowOn(t *testing.T) {
	path := file(t, logLine("/history", 200, 1))
	messages, errs := io.Pipe()
	cmd := newCommand(10 * time.Millisecond)
	cmd.SetArgs([]string{"--log", path, "--log", "-", "-f", file(t, ingress), "--follow", "--listen", "127.0.0.1:0"})
	cmd.SetIn(strings.NewReader(logLine("/piped", 200, 1)))
	cmd.SetErr(errs)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- cmd.ExecuteContext(ctx) }()
	var url string
	_, err := fmt.Fscanf(messages, "kingpost: serving %s\n", &url)
	require.NoError(t, err)

	log, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	require.NoError(t, err)
	_, err = log.WriteString(logLine("/new", 200, 1))
	require.NoError(t, err)
	require.NoError(t, log.Close())
	assert.EventuallyWithT(t, func(t *assert.CollectT) {
		response, err := http.Get(url)
		require.NoError(t, err)
		defer response.Body.Close() //nolint:errcheck // It was only read.
		page, _ := io.ReadAll(response.Body)
		assert.Equal(t, []string{`"/new"} 0`, `"/piped"} 0`}, regexp.MustCompile(`"/\w+"} 0\b`).FindAllString(regexp.MustCompile(`(?s)server_error_rate\{.*`).FindString(string(page)), -1))
	}, time.Minute, 50*time.Millisecond)
	stop()
	assert.NoError(t, <-ended)
}

func TestProgressShowsOnlyOnATerminal(t *testing.T) {
	var screen strings.Builder
	for _, bar := range []*progressBar{newProgressBar(&screen, nil), {terminal: &screen, total: 4e6}} {
		_, err := bar.Write(make([]byte, 2e6))
		require.NoError(t, err)
		bar.clear()
	}
	assert.Equal(t, "\r[===============               ]  50% 2.0 MB\r\x1b[K", screen.String())
}

func TestWhatIsReadableOfADamagedLogCountsAndTheDamageIsNamed(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := io.WriteString(w, strings.Repeat(logLine("/", 200, 1), 3)+logLine("/", 200, 1)[:50])
	require.NoError(t, err)
	require.NoError(t, w.Flush())
	cut := file(t, zipped.String())
	damage := cut + " is damaged, and was read only up to line 3: it is cut off"
	for format, want := range map[string]string{"table": "Lines: 4 counted.", "html": "Lines: 4 counted.", "json": `"counted": 4,`, "prometheus": "} 4\n"} {
		output, warnings, err := analyze(ingress, "-f", "-", "-o", format, "--log", cut, file(t, logLine("/", 200, 1)))
		require.NoError(t, err)
		assert.Equal(t, "kingpost: "+damage+"\n", warnings)
		assert.Contains(t, output, want)
		assert.Contains(t, output, damage)
	}
}

func requestsByTarget(s meter.Summary) map[string]uint64 {
	requests := map[string]uint64{}
	for _, target := range s.Targets {
		requests[target.Ref().String()] = target.Requests
	}
	return requests
}

func TestARouterWithoutAnObjectIsATargetUnderItsOwnName(t *testing.T) {
	var log string
	for _, router := range []string{"wiki@docker", "web-wiki@docker", "storage@file", "idle@file", "default-web@kubernetes", "gone@kubernetes"} {
		log += strings.Replace(logLine("/", 200, 1), "default-web@kubernetes", router, 1)
	}
	log += `{"RouterName":"a","KubernetesIngressNamespace":"b","KubernetesIngressName":"c","RequestMethod":"GET","RequestPath":"/","DownstreamStatus":200,"Duration":1}`
	assert.Equal(t, map[string]uint64{
		"Router wiki@docker": 1, "Router web-wiki@docker": 1, "Router storage@file": 1, "Router idle@file": 1,
		"Router default-web@kubernetes": 1, "Router gone@kubernetes": 1, "Ingress b/c": 1,
	}, requestsByTarget(summary(t, log)))

	named := func(router, rules string) string {
		return strings.NewReplacer("name: u", "name: "+router[:4]+"s", "name: web", "kind: Router, name: "+router).Replace(urlPerformance(rules))
	}
	objects := file(t, ingress+named("wiki@docker", "")+named("idle@file", "enabled: false"))
	assert.Equal(t, map[string]uint64{"Router wiki@docker": 2, "Router storage@file": 1, "Ingress default/web": 1}, requestsByTarget(summary(t, log, "-f", objects)))
}

func TestANamespaceSelectorGivesItsRulesToOtherNamespaces(t *testing.T) {
	const labelled = "\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {team: shop}}}"
	const noMatch = "kingpost: UrlPerformance admin/u: its targetSelector matches no route in -f\n"
	const noLabels = "kingpost: UrlPerformance admin/u selects namespaces by their labels, and -f has no Namespace default\n"
	for _, c := range []struct {
		selector, namespace, warnings string
		counted                       uint64
	}{
		{selector: "{}"},
		{selector: "{matchLabels: {kubernetes.io/metadata.name: default}}"},
		{selector: "{matchLabels: {team: shop}}", namespace: labelled},
		{selector: "{matchLabels: {team: blog}}", namespace: labelled, warnings: noMatch, counted: 1},
		{selector: "{matchLabels: {team: shop}}", warnings: noLabels + noMatch, counted: 1},
	} {
		resource := strings.NewReplacer(
			"name: u", "name: u, namespace: admin",
			"targetRef: {name: web}", "targetSelector: {}, namespaceSelector: "+c.selector,
		).Replace(urlPerformance(`ignoredPathsRegex: [.]`))
		objects := file(t, ingress+resource+c.namespace)
		assert.Equal(t, c.counted, summary(t, logLine("/", 200, 1), "-f", objects).Lines["counted"], c)
		_, warnings, err := analyze(logLine("/", 200, 1), "-f", objects, "--log", "-")
		require.NoError(t, err)
		assert.Equal(t, c.warnings, warnings, c)
	}
}

func TestALabelThatIsNotTextIsRefused(t *testing.T) {
	for _, object := range []string{ingress, "{apiVersion: v1, kind: Namespace, metadata: {name: web}}"} {
		labelled := strings.Replace(object, "name: web", "name: web, labels: {tier: 1}", 1)
		_, _, err := analyze(logLine("/", 200, 1), "-f", file(t, labelled), "--log", "-")
		require.ErrorContains(t, err, "metadata.labels")
		require.ErrorContains(t, err, `"tier"`)
	}
	empty := strings.Replace(ingress, "name: web", "name: web, labels: null", 1)
	assert.Equal(t, uint64(1), summary(t, logLine("/", 200, 1), "-f", file(t, empty)).Lines["counted"])
}

func TestASelectorGivesItsRulesToTheRoutesThatItMatches(t *testing.T) {
	labelled := strings.Replace(ingress, "name: web", "name: web, labels: {team: shop}", 1)
	for team, want := range map[string]uint64{"shop": 0, "blog": 1} {
		selector := strings.Replace(urlPerformance(`ignoredPathsRegex: [.]`), "targetRef: {name: web}", "targetSelector: {matchLabels: {team: "+team+"}}", 1)
		assert.Equal(t, want, summary(t, logLine("/", 200, 1), "-f", file(t, labelled+selector)).Lines["counted"], team)
	}
}
