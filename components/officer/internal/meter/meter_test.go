package meter

import (
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/lines"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

const router = "shop-web-example-com@kubernetes"

var web = attribution.Ref{Kind: "Ingress", Namespace: "shop", Name: "web"}

// bench is a Meter that measures web, with a clock of its own.
type bench struct {
	*Meter
	lines.Sink
	t     *testing.T
	now   time.Time
	woken []string
}

func newBench(t *testing.T, top int) *bench {
	b := &bench{t: t, now: time.Unix(1, 0)}
	b.Meter = New(100*time.Second, func(refs ...attribution.Ref) { b.woken = append(b.woken, fmt.Sprint(refs)) })
	b.Sink = b.Open("edge")
	b.ingress(web, "{app: old, app.kubernetes.io/name: store}")
	b.Measure(web, &paths.Rules{}, top)
	b.pass(0)
	return b
}

func (b *bench) ingress(ref attribution.Ref, labels string) {
	obj := &unstructured.Unstructured{}
	require.NoError(b.t, yaml.Unmarshal(fmt.Appendf(nil, `{apiVersion: v1, kind: Ingress, metadata: {namespace: %s, name: %s, labels: %s},
  spec: {rules: [{host: example.com, http: {paths: [{path: /}]}}]}}`, ref.Namespace, ref.Name, labels), obj))
	o, err := attribution.Describe(obj)
	require.NoError(b.t, err)
	b.SetObject(ref, o)
}

func line(path string, status int, took time.Duration, more ...string) []byte {
	return fmt.Appendf(nil, `{"RouterName":%q,"RequestMethod":"GET","RequestPath":%q,"OriginStatus":0,"DownstreamStatus":%d,"Duration":%d%s}`,
		router, path, status, took, strings.Join(append([]string{""}, more...), ","))
}

func (b *bench) get(path string, status int, took time.Duration, more ...string) {
	b.Line(line(path, status, took, more...))
}

func (b *bench) pass(seconds int) {
	b.now = b.now.Add(time.Duration(seconds) * time.Second)
	b.Tick(b.now)
}

func (b *bench) page() string {
	response := httptest.NewRecorder()
	b.Handler().ServeHTTP(response, httptest.NewRequest("GET", "/metrics", nil))
	require.Equal(b.t, 200, response.Code, response.Body)
	return response.Body.String()
}

// by sums a metric by one label.
func (b *bench) by(metric, label string) map[string]float64 {
	sums := map[string]float64{}
	for _, found := range regexp.MustCompile(`(?m)^traefik_officer_`+metric+`\{.*\b`+label+`="([^"]*)".* (\S+)$`).FindAllStringSubmatch(b.page(), -1) {
		value, err := strconv.ParseFloat(found[2], 64)
		require.NoError(b.t, err)
		sums[found[1]] += value
	}
	return sums
}

func (b *bench) byPath(metric string) map[string]float64 {
	return b.by("endpoint_"+metric, "request_path")
}

type values = map[string]float64

func TestEveryMetricHasItsLabelsAndUnits(t *testing.T) {
	b := newBench(t, 5)
	b.get("/login", 429, 10*ms, `"Overhead":1500000`)
	b.get("/login", 200, 30*ms, `"RequestMethod":"WEIRD"`)
	b.pass(1)
	const total, path = `{app="store",ingress="web",namespace="shop",request_method="GET",response_code="429",target_kind="Ingress"`, `{ingress="web",namespace="shop",request_path="/login"}`
	for _, want := range []string{
		"requests_total" + total + "} 1", "request_duration_seconds_sum" + total + "} 0.01",
		"request_duration_seconds_bucket" + total + `,le="0.005"} 0`, "request_duration_seconds_bucket" + total + `,le="0.01"} 1`, "request_duration_seconds_bucket" + total + `,le="10"} 1`,
		`endpoint_requests_total{ingress="web",namespace="shop",request_method="OTHER",request_path="/login",response_code="200"} 1`,
		`endpoint_request_duration_seconds_count{ingress="web",namespace="shop",request_method="GET",request_path="/login",response_code="429"} 1`,
		"endpoint_avg_latency_seconds" + path + " 0.02", "endpoint_max_latency_seconds" + path + " 0.03",
		"endpoint_error_rate" + path + " 0.5", "endpoint_client_error_rate" + path + " 0.5", "endpoint_server_error_rate" + path + " 0",
		"traefik_overhead_sum 1.5", "traefik_overhead_count 1", `log_lines_total{outcome="counted",source="edge"} 2`, `log_lines_total{outcome="malformed",source="edge"} 0`,
	} {
		assert.Contains(t, b.page(), "\ntraefik_officer_"+want+"\n")
	}
	problems, err := promlint.New(strings.NewReader(b.page())).Lint()
	require.NoError(t, err)
	assert.Empty(t, problems)
	first := b.page()
	assert.Equal(t, first, b.page(), "a scrape changes nothing")

	b.Stop(web)
	b.get("/login", 200, ms)
	assert.NotContains(t, b.page(), "shop")
	assert.Equal(t, values{"counted": 2, "unmeasured": 1}, nonZero(b.by("log_lines_total", "outcome")))
}

func nonZero(all values) values {
	for key, value := range all {
		if value == 0 {
			delete(all, key)
		}
	}
	return all
}

func TestTheRankingFollowsTheWindowAndCountersDoNot(t *testing.T) {
	b := newBench(t, 1)
	b.get("/ws", 0, 10*time.Minute)
	b.get("/once", 500, time.Second)
	b.get("/busy", 500, 100*ms)
	b.pass(50)
	assert.Equal(t, values{"/once": 1}, b.byPath("avg_latency_seconds"))
	for range 99 {
		b.get("/busy", 200, 20*ms)
	}
	b.pass(49)
	assert.Equal(t, values{"/once": 1}, b.byPath("server_error_rate"))

	b.pass(1)
	assert.Equal(t, values{"/busy": 0.02}, b.byPath("max_latency_seconds"))
	assert.Equal(t, values{"/busy": 0}, b.byPath("error_rate"))
	assert.Equal(t, values{"/busy": 100}, b.byPath("requests_total"), "those from before its rank too")

	b.pass(1000)
	assert.Empty(t, b.byPath("requests_total"))
	b.get("/busy", 404, ms)
	b.pass(1)
	assert.Equal(t, values{"/busy": 101}, b.byPath("requests_total"))
	assert.Equal(t, values{"/busy": 1}, b.byPath("client_error_rate"))
	assert.Equal(t, values{"0": 1, "200": 99, "404": 1, "500": 2}, b.by("requests_total", "response_code"))
}

func TestTheWindowAgreesWithAPlainList(t *testing.T) {
	random, b := rand.New(rand.NewPCG(7, 8)), newBench(t, 100)
	type seen struct {
		slot int64
		path string
		took time.Duration
	}
	var all []seen
	for range 150 {
		next := seen{b.slot, fmt.Sprint("/p", random.IntN(4)), time.Duration(random.IntN(1000)) * ms}
		all = append(all, next)
		b.get(next.path, 200, next.took)
		b.pass([]int{0, 1, 7, 10, 35, 99, 250}[random.IntN(7)])
		want := values{}
		for _, s := range all {
			if s.slot > b.slot-windowSlots {
				want[s.path] = max(want[s.path], s.took.Seconds())
			}
		}
		require.Equal(t, want, b.byPath("max_latency_seconds"))
	}
}

func TestNewRulesRankAnewAndKeepTheCounters(t *testing.T) {
	b := newBench(t, 5)
	b.get("/a", 200, ms)
	b.get("/health", 200, ms)
	b.Measure(web, &paths.Rules{}, 5)
	assert.Len(t, b.byPath("requests_total"), 2, "the same rules again")

	rules, err := paths.Compile(officerv1.UrlPerformanceSpec{IgnoredPathsRegex: []officerv1.Regex{"health"}})
	require.NoError(t, err)
	b.Measure(web, rules, 5)
	b.ingress(web, "{app: renamed}")
	b.get("/a", 200, ms)
	b.get("/health", 200, ms)
	b.pass(1)
	assert.Equal(t, values{"/a": 2}, b.byPath("requests_total"))
	assert.Equal(t, values{"renamed": 3}, b.by("requests_total", "app"))
}

func TestAScanIsBoundedAndCostsOtherPathsNothing(t *testing.T) {
	b := newBench(t, 2)
	quiet := attribution.Ref{Kind: "Ingress", Namespace: "blog", Name: "quiet"}
	const named = `"KubernetesIngressNamespace":"blog","KubernetesIngressName":"quiet"`
	b.Measure(quiet, &paths.Rules{}, 1)
	b.get("/rare", 200, ms, named)
	b.get("/slow", 200, 2*ms, named)
	for i := range 5000 {
		b.get(fmt.Sprint("/users/", i+1), 200, 5*ms)
	}
	for i := range 100_000 {
		if b.get(fmt.Sprintf("/scan-%d.php", i), 404, time.Duration(i)*time.Microsecond); i%10_000 == 0 {
			b.pass(1)
			require.Len(t, b.byPath("avg_latency_seconds"), 3)
			require.LessOrEqual(t, b.budget.used, cellBudget+pathCells+1)
		}
	}
	assert.Equal(t, values{"web": 105_000, "quiet": 2}, b.by("requests_total", "ingress"))
	b.pass(1)
	assert.Equal(t, values{"/scan-99999.php": 1, "/scan-99998.php": 1, "/slow": 1}, b.byPath("requests_total"))
	assert.Positive(t, b.Summary().ForgottenPaths)

	b.get("/users/1", 200, time.Hour)
	b.get("/rare", 200, time.Second, named)
	b.pass(1)
	assert.Subset(t, b.byPath("requests_total"), values{"/users/{id}": 5001, "/rare": 2})
	b.Stop(web)
	b.Stop(quiet)
	assert.Zero(t, b.budget.used)
}

func TestAnAmbiguousNameCountsForNeither(t *testing.T) {
	b := newBench(t, 5)
	rival := attribution.Ref{Kind: "Ingress", Namespace: "shop-web", Name: "example"}
	o, err := attribution.Describe(&unstructured.Unstructured{Object: map[string]any{
		"kind": "Ingress", "metadata": map[string]any{"namespace": rival.Namespace, "name": rival.Name},
		"spec": map[string]any{"rules": []any{map[string]any{"host": "com", "http": map[string]any{"paths": []any{map[string]any{"path": "/"}}}}}},
	}})
	require.NoError(t, err)
	b.get("/", 200, ms)
	b.SetObject(rival, o)
	assert.Contains(t, b.woken[len(b.woken)-1], web.String())
	assert.Contains(t, b.Status(web).FullClash, router+" also fits Ingress shop-web/example")
	for _, side := range []attribution.Ref{web, rival} {
		assert.Equal(t, "a router name of the target also fits a route in another namespace, "+
			"so a line that does not name its object counts for neither", b.Status(side).Clash)
	}
	b.get("/", 200, ms)
	b.get("/", 200, ms, `"KubernetesIngressNamespace":"shop","KubernetesIngressName":"web"`)
	b.get("/", 200, ms, `"KubernetesIngressNamespace":"shop","KubernetesIngressName":"web","RouterName":"p@kubernetes -> other@file"`)
	assert.Equal(t, values{"counted": 2, "ambiguous": 1, "unattributed": 1}, nonZero(b.by("log_lines_total", "outcome")))
	b.SetObject(rival, nil)
	assert.Empty(t, b.Status(web).Clash)
}

func TestAClashWithinANamespaceIsNamed(t *testing.T) {
	b := newBench(t, 5)
	b.ingress(attribution.Ref{Kind: "Ingress", Namespace: "shop", Name: "web."}, "{}")
	assert.Contains(t, b.Status(web).Clash, router+" also fits Ingress shop/web.")
}

func TestANamespaceNamedAfterAnEntryPointGetsNoOtherNamespacesPaths(t *testing.T) {
	b := newBench(t, 5)
	rival := attribution.Ref{Kind: "Ingress", Namespace: "websecure", Name: "shop-web"}
	b.ingress(rival, "{}")
	b.Measure(rival, &paths.Rules{}, 5)
	b.get("/orders", 200, ms, `"RouterName":"websecure-`+router+`","entryPointName":"websecure"`)
	b.pass(1)
	assert.Empty(t, b.byPath("requests_total"))
	assert.Contains(t, b.Status(web).Clash, "a route in another namespace")
}

func TestStatusesPastTheLimitAreCountedByTheirClass(t *testing.T) {
	b := newBench(t, 5)
	for status := 200; status < 600; status++ {
		b.get("/", status, ms)
	}
	b.pass(1)
	byPath, total := b.by("endpoint_requests_total", "response_code"), b.by("requests_total", "response_code")
	assert.Len(t, byPath, pathKinds+4)
	assert.Subset(t, byPath, values{"200": 1, "2xx": 100 - pathKinds, "5xx": 100})
	assert.Len(t, total, targetKinds+2)
	assert.Equal(t, values{"/": 0.25}, b.byPath("server_error_rate"))
}

func TestNoNamespaceKeepsMorePathsThanItsShare(t *testing.T) {
	b := newBench(t, 5)
	b.get("/kept", 200, ms)
	for i := range 60 {
		b.Measure(attribution.Ref{Kind: "Ingress", Namespace: "large", Name: fmt.Sprint(i)}, &paths.Rules{}, paths.MaxTop)
		named := fmt.Sprintf(`"KubernetesIngressNamespace":"large","KubernetesIngressName":"%d"`, i)
		for j := range paths.MaxTop {
			b.get(fmt.Sprint("/p", j), 200, time.Duration(j)*ms, named)
		}
		b.pass(0)
		require.Less(t, b.budget.used, namespaceCells+cellBudget/4+100)
	}
	for _, target := range b.Summary().Targets {
		assert.Contains(t, []string{"/p999", "/kept"}, target.Slowest[0].Path)
	}
}

func TestNamesakesOfTwoKindsKeepTheirPathsApart(t *testing.T) {
	b := newBench(t, 5)
	b.Measure(attribution.Ref{Kind: "IngressRoute", Namespace: "shop", Name: "web"}, &paths.Rules{}, 5)
	b.get("/", 200, ms)
	b.get("/", 200, 2*ms, `"KubernetesIngressRouteNamespace":"shop","KubernetesIngressRouteName":"web"`)
	b.pass(1)
	assert.Equal(t, values{"/": 0.003}, b.byPath("max_latency_seconds"))
	assert.Equal(t, values{"IngressRoute": 0.002}, b.by("endpoint_max_latency_seconds", "target_kind"))
}

func TestBytesThatAreNotUTF8ShareOneLabel(t *testing.T) {
	b := newBench(t, 5)
	for _, path := range []string{"/\xff", "/\xfe", "/\xff"} {
		b.Line([]byte(`h - - [02/Mar/2026:10:00:00 +0000] "GET ` + path + ` HTTP/1.1" 200 1 "-" "-" 1 "` + router + `" "-" 0ms`))
	}
	b.pass(1)
	assert.Equal(t, values{"/\uFFFD": 3}, b.byPath("requests_total"))
}

func TestLinesThatLackAFieldAreReportedUntilTheyHaveIt(t *testing.T) {
	b := newBench(t, 5)
	healthy := b.Open("edge")
	for range lackingStreak {
		assert.Empty(t, b.Problems())
		b.get("/", 200, ms, `"RouterName":null`)
		b.get("/", 404, ms, `"RouterName":null`)
		healthy.Line(line("/", 200, ms))
		b.pass(1)
	}
	assert.Equal(t, []string{"source edge: its lines lack RouterName; see Traefik's accessLog.fields and accessLog.format"}, b.Problems())
	assert.Equal(t, "[]", b.woken[len(b.woken)-1])
	b.Close()
	b.pass(1)
	assert.Empty(t, b.Problems())
}

func TestAGapIsSizedByTraefiksCount(t *testing.T) {
	b := newBench(t, 5)
	for _, serial := range []int{10, 12, 11, 0, 9, 20, 22, 0, 1, 2} {
		if serial == 0 {
			b.Gap()
		} else {
			b.get("/", 200, ms, fmt.Sprint(`"RequestCount":`, serial))
		}
	}
	assert.Equal(t, values{"edge": 2}, b.by("log_gaps_total", "source"))
	assert.Equal(t, values{"edge": 7}, b.by("log_lines_lost_total", "source"))
}

func TestTheCountOfPathsMovesOnceInAWindow(t *testing.T) {
	b := newBench(t, 5)
	for i, want := range []int{1, 1, 1, 2} { // By then the first two have left the window.
		b.get(fmt.Sprint("/p", i), 200, ms)
		b.pass(34)
		assert.Equal(t, want, b.Status(web).Paths, i)
	}
}

func TestStreamsScrapesAndChangesAtOnceLoseNothing(t *testing.T) {
	b := newBench(t, 5)
	b.changed = func(...attribution.Ref) {}
	var running sync.WaitGroup
	for range 4 {
		running.Go(func() {
			sink := b.Open("edge")
			defer sink.Close()
			for i := range 2000 {
				sink.Line(line(fmt.Sprint("/p", i%9), 200, ms))
			}
		})
	}
	for range 20 {
		b.ingress(web, "{}")
		b.pass(1)
		b.page()
	}
	running.Wait()
	assert.Equal(t, values{"web": 8000}, b.by("requests_total", "ingress"))
}
