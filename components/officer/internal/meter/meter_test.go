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

// fixture is a Meter that measures the Ingress web, with a fake clock and one open sink.
type fixture struct {
	*Meter
	lines.Sink
	t        *testing.T
	now      time.Time
	notified []string
}

func newFixture(t *testing.T, top int) *fixture {
	f := &fixture{t: t, now: time.Unix(1, 0)}
	f.Meter = New(Options{Window: 100 * time.Second, Shared: true, Changed: func(refs ...attribution.Ref) { f.notified = append(f.notified, fmt.Sprint(refs)) }})
	f.Sink = f.Open("edge")
	f.ingress(web, "{app: old, app.kubernetes.io/name: store}")
	f.Measure(web, &paths.Rules{}, top)
	f.advance(0)
	return f
}

func (f *fixture) ingress(ref attribution.Ref, labels string) {
	obj := &unstructured.Unstructured{}
	require.NoError(f.t, yaml.Unmarshal(fmt.Appendf(nil, `{apiVersion: v1, kind: Ingress, metadata: {namespace: %s, name: %s, labels: %s},
  spec: {rules: [{host: example.com, http: {paths: [{path: /}]}}]}}`, ref.Namespace, ref.Name, labels), obj))
	o, err := attribution.Describe(obj)
	require.NoError(f.t, err)
	f.SetObject(ref, o)
}

func line(path string, status int, took time.Duration, more ...string) []byte {
	return fmt.Appendf(nil, `{"RouterName":%q,"RequestMethod":"GET","RequestPath":%q,"OriginStatus":0,"DownstreamStatus":%d,"Duration":%d%s}`,
		router, path, status, took, strings.Join(append([]string{""}, more...), ","))
}

func (f *fixture) get(path string, status int, took time.Duration, more ...string) {
	f.Line(line(path, status, took, more...))
}

func (f *fixture) advance(seconds int) {
	f.now = f.now.Add(time.Duration(seconds) * time.Second)
	f.Tick(f.now)
}

func (f *fixture) page() string {
	response := httptest.NewRecorder()
	f.Handler(nil).ServeHTTP(response, httptest.NewRequest("GET", "/metrics", nil))
	require.Equal(f.t, 200, response.Code, response.Body)
	return response.Body.String()
}

// sumBy scrapes the page, and sums a metric by the values of one label.
func (f *fixture) sumBy(metric, label string) map[string]float64 {
	sums := map[string]float64{}
	for _, found := range regexp.MustCompile(`(?m)^traefik_officer_`+metric+`\{.*\b`+label+`="([^"]*)".* (\S+)$`).FindAllStringSubmatch(f.page(), -1) {
		value, err := strconv.ParseFloat(found[2], 64)
		require.NoError(f.t, err)
		sums[found[1]] += value
	}
	return sums
}

func (f *fixture) byPath(metric string) map[string]float64 {
	return f.sumBy("endpoint_"+metric, "request_path")
}

type values = map[string]float64

func TestEveryMetricHasItsLabelsAndUnits(t *testing.T) {
	f := newFixture(t, 5)
	f.get("/login", 429, 10*ms, `"Overhead":1500000`)
	f.get("/login", 200, 30*ms, `"RequestMethod":"WEIRD"`)
	f.advance(1)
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
		assert.Contains(t, f.page(), "\ntraefik_officer_"+want+"\n")
	}
	problems, err := promlint.New(strings.NewReader(f.page())).Lint()
	require.NoError(t, err)
	assert.Empty(t, problems)
	first := f.page()
	assert.Equal(t, first, f.page(), "a scrape changes nothing")

	f.Stop(web)
	f.get("/login", 200, ms)
	assert.NotContains(t, f.page(), "shop")
	assert.Equal(t, values{"counted": 2, "unmeasured": 1}, nonZero(f.sumBy("log_lines_total", "outcome")))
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
	f := newFixture(t, 1)
	f.get("/ws", 0, 10*time.Minute)
	f.get("/early", 500, time.Second)
	f.get("/early", 500, time.Second)
	f.get("/busy", 500, 100*ms)
	f.advance(50)
	assert.Equal(t, values{"/early": 1}, f.byPath("avg_latency_seconds"))
	for range 99 {
		f.get("/busy", 200, 20*ms)
	}
	f.advance(49)
	assert.Equal(t, values{"/early": 1, "/busy": 0.01}, f.byPath("server_error_rate"))

	f.advance(1)
	assert.Equal(t, values{"/busy": 0.02}, f.byPath("max_latency_seconds"))
	assert.Equal(t, values{"/busy": 0}, f.byPath("error_rate"))
	assert.Equal(t, values{"/busy": 100}, f.byPath("requests_total"), "the counter includes requests from before the path was ranked")

	f.advance(1000)
	assert.Empty(t, f.byPath("requests_total"))
	f.get("/busy", 404, ms)
	f.advance(1)
	assert.Equal(t, values{"/busy": 101}, f.byPath("requests_total"))
	assert.Equal(t, values{"/busy": 1}, f.byPath("client_error_rate"))
	assert.Equal(t, values{"0": 1, "200": 99, "404": 1, "500": 3}, f.sumBy("requests_total", "response_code"))
}

func TestEachRankingKeepsItsPathsAgainstSingleRequests(t *testing.T) {
	f := newFixture(t, 2)
	for range 3 {
		f.get("/slow", 200, 300*ms)
		f.get("/slower", 200, 400*ms)
		f.get("/broken", 500, ms)
		for range 10 {
			f.get("/busy", 200, ms)
			f.get("/busy/too", 200, ms)
		}
	}
	f.get("/busy/too", 404, time.Hour)
	f.get("/quick", 200, ms)
	f.get("/quick", 200, time.Hour)
	for i := range 20 {
		f.get(fmt.Sprint("/once-", i), 500, time.Minute)
	}
	f.advance(1)
	assert.Equal(t, values{"/slow": 3, "/slower": 3, "/broken": 3, "/busy": 30, "/busy/too": 31}, f.byPath("requests_total"))
	labels := func(paths []PathSummary) string { return paths[0].Path + " " + paths[1].Path }
	target := f.Summary().Targets[0]
	assert.Equal(t, []string{"/slower /slow", "/broken /busy/too", "/busy/too /busy"}, []string{labels(target.Slowest), labels(target.Failing), labels(target.Busiest)})
}

func (f *fixture) measure(ref attribution.Ref, spec string) {
	var parsed officerv1.UrlPerformanceSpec
	require.NoError(f.t, yaml.UnmarshalStrict([]byte("{"+spec+"}"), &parsed))
	rules, err := paths.Compile(parsed)
	require.NoError(f.t, err)
	f.Measure(ref, rules, 1)
}

func TestAnObjectiveCountsItsRequestsWhateverIsRankedOrForgotten(t *testing.T) {
	f := newFixture(t, 1)
	const checkout = `{name: checkout, pathRegex: ^/pay, latency: 300ms, target: "99.9"}`
	f.measure(web, `ignoredPathsRegex: [probe], objectives: [`+checkout+`, {name: up, target: "50"}]`)
	counts := func() [2]values {
		return [2]values{f.sumBy("objective_good_requests_total", "objective"), f.sumBy("objective_requests_total", "objective")}
	}
	assert.Equal(t, [2]values{{"checkout": 0, "up": 0}, {"checkout": 0, "up": 0}}, counts())
	assert.Contains(t, f.page(), `objective_target_ratio{ingress="web",namespace="shop",objective="checkout",target_kind="Ingress"} 0.999`+"\n")

	f.get("/pay", 200, 300*ms)
	f.get("/pay", 404, ms)
	f.get("/pay/socket", 101, time.Hour)
	f.get("/pay", 200, 300*ms+1)
	f.get("/pay", 503, ms)
	f.get("/pay/probe", 503, ms)
	f.get("/repay", 200, time.Second)
	for i := range 30_000 {
		f.get(fmt.Sprintf("/pay/item-%d.html", i), 200, ms)
	}
	assert.Positive(t, f.Summary().ForgottenPaths)
	assert.Equal(t, [2]values{{"checkout": 30_003, "up": 30_005}, {"checkout": 30_005, "up": 30_006}}, counts())

	f.measure(web, `objectives: [{name: new, target: "50"}, `+checkout+`]`)
	assert.Equal(t, [2]values{{"checkout": 30_003, "new": 0}, {"checkout": 30_005, "new": 0}}, counts())
}

func TestARouterIsATargetOnEveryEntryPoint(t *testing.T) {
	f := newFixture(t, 5)
	f.Measure(attribution.Ref{Kind: attribution.Router, Name: "wiki@file"}, &paths.Rules{}, 5)
	for _, fields := range []string{
		`"wiki@file"`, `"websecure-wiki@file"`, `"inner-wiki@file","entryPointName":"inner"`, `"my-wiki@file"`, `"web-wiki@file","entryPointName":"inner"`,
	} {
		f.get("/", 200, ms, `"RouterName":`+fields)
	}
	assert.Contains(t, f.page(), `requests_total{app="wiki@file",ingress="wiki@file",request_method="GET",response_code="200",target_kind="Router"} 3`+"\n")
}

func TestAllNamespacesTogetherKeepNoMorePathsThanTheLimit(t *testing.T) {
	f := newFixture(t, 5)
	f.get("/kept", 200, ms)
	for i := range 160 {
		f.Measure(attribution.Ref{Kind: "Ingress", Namespace: fmt.Sprint("n", i%8), Name: fmt.Sprint(i)}, &paths.Rules{}, paths.MaxTop)
		named := fmt.Sprintf(`"KubernetesIngressNamespace":"n%d","KubernetesIngressName":"%d"`, i%8, i)
		for j := range paths.MaxTop {
			f.get(fmt.Sprint("/p", j), 200, ms, named)
		}
		require.Less(t, f.budget.used, sharedCells*5/4+100)
	}
	f.advance(1)
	assert.Equal(t, 1, f.Status(web).Paths)
}

func TestTheWindowAgreesWithAPlainList(t *testing.T) {
	random, f := rand.New(rand.NewPCG(7, 8)), newFixture(t, 100)
	type seen struct {
		slot int64
		path string
		took time.Duration
	}
	var all []seen
	for range 150 {
		next := seen{f.slot, fmt.Sprint("/p", random.IntN(4)), time.Duration(random.IntN(1000)) * ms}
		all = append(all, next)
		f.get(next.path, 200, next.took)
		f.advance([]int{0, 1, 7, 10, 35, 99, 250}[random.IntN(7)])
		want := values{}
		for _, s := range all {
			if s.slot > f.slot-windowSlots {
				want[s.path] = max(want[s.path], s.took.Seconds())
			}
		}
		require.Equal(t, want, f.byPath("max_latency_seconds"))
	}
}

func TestNewRulesRestartTheRankingAndKeepTheCounters(t *testing.T) {
	f := newFixture(t, 5)
	f.get("/a", 200, ms)
	f.get("/health", 200, ms)
	f.Measure(web, &paths.Rules{}, 5)
	assert.Len(t, f.byPath("requests_total"), 2, "the same rules again")

	rules, err := paths.Compile(officerv1.UrlPerformanceSpec{IgnoredPathsRegex: []officerv1.Regex{"health"}})
	require.NoError(t, err)
	f.Measure(web, rules, 5)
	f.ingress(web, "{app: renamed}")
	f.get("/a", 200, ms)
	f.get("/health", 200, ms)
	f.advance(1)
	assert.Equal(t, values{"/a": 2}, f.byPath("requests_total"))
	assert.Equal(t, values{"renamed": 3}, f.sumBy("requests_total", "app"))
}

func TestAScanIsBoundedAndCostsOtherPathsNothing(t *testing.T) {
	f := newFixture(t, 2)
	quiet := attribution.Ref{Kind: "Ingress", Namespace: "blog", Name: "quiet"}
	const named = `"KubernetesIngressNamespace":"blog","KubernetesIngressName":"quiet"`
	f.Measure(quiet, &paths.Rules{}, 1)
	f.get("/rare", 200, ms, named)
	f.get("/slow", 200, 2*ms, named)
	for i := range 5000 {
		f.get(fmt.Sprint("/users/", i+1), 200, 5*ms)
	}
	for i := range 100_000 {
		if f.get(fmt.Sprintf("/scan-%d.php", i), 404, time.Duration(i)*time.Microsecond); i%10_000 == 0 {
			f.advance(1)
			require.LessOrEqual(t, len(f.byPath("avg_latency_seconds")), 3*(2+1))
			require.LessOrEqual(t, f.budget.used, cellBudget+pathCells+1)
		}
	}
	assert.Equal(t, values{"web": 105_000, "quiet": 2}, f.sumBy("requests_total", "ingress"))
	f.advance(1)
	assert.Subset(t, f.byPath("requests_total"), values{"/users/{id}": 5000, "/scan-99999.php": 1, "/slow": 1})
	assert.Positive(t, f.Summary().ForgottenPaths)

	f.get("/users/1", 200, time.Hour)
	f.get("/rare", 200, time.Second, named)
	f.advance(1)
	assert.Subset(t, f.byPath("requests_total"), values{"/users/{id}": 5001, "/rare": 2})
	f.Stop(web)
	f.Stop(quiet)
	assert.Zero(t, f.budget.used)
}

func TestAnAmbiguousNameCountsForNeither(t *testing.T) {
	f := newFixture(t, 5)
	rival := attribution.Ref{Kind: "Ingress", Namespace: "shop-web", Name: "example"}
	o, err := attribution.Describe(&unstructured.Unstructured{Object: map[string]any{
		"kind": "Ingress", "metadata": map[string]any{"namespace": rival.Namespace, "name": rival.Name},
		"spec": map[string]any{"rules": []any{map[string]any{"host": "com", "http": map[string]any{"paths": []any{map[string]any{"path": "/"}}}}}},
	}})
	require.NoError(t, err)
	f.get("/", 200, ms)
	f.SetObject(rival, o)
	assert.Contains(t, f.notified[len(f.notified)-1], web.String())
	assert.Contains(t, f.Status(web).FullAmbiguity, router+" also fits Ingress shop-web/example")
	for _, side := range []attribution.Ref{web, rival} {
		assert.Equal(t, "a router name of the target also fits a route in another namespace, "+
			"so a line that does not name its object counts for neither", f.Status(side).Ambiguity)
	}
	f.get("/", 200, ms)
	f.get("/", 200, ms, `"KubernetesIngressNamespace":"shop","KubernetesIngressName":"web"`)
	f.get("/", 200, ms, `"KubernetesIngressNamespace":"shop","KubernetesIngressName":"web","RouterName":"p@kubernetes -> other@file"`)
	assert.Equal(t, values{"counted": 2, "ambiguous": 1, "unattributed": 1}, nonZero(f.sumBy("log_lines_total", "outcome")))
	f.SetObject(rival, nil)
	assert.Empty(t, f.Status(web).Ambiguity)
}

func TestAnAmbiguityWithinANamespaceIsNamed(t *testing.T) {
	f := newFixture(t, 5)
	f.ingress(attribution.Ref{Kind: "Ingress", Namespace: "shop", Name: "web."}, "{}")
	assert.Contains(t, f.Status(web).Ambiguity, router+" also fits Ingress shop/web.")
}

func TestANamespaceNamedAfterAnEntryPointGetsNoOtherNamespacesPaths(t *testing.T) {
	f := newFixture(t, 5)
	rival := attribution.Ref{Kind: "Ingress", Namespace: "websecure", Name: "shop-web"}
	f.ingress(rival, "{}")
	f.Measure(rival, &paths.Rules{}, 5)
	f.get("/orders", 200, ms, `"RouterName":"websecure-`+router+`","entryPointName":"websecure"`)
	f.advance(1)
	assert.Empty(t, f.byPath("requests_total"))
	assert.Contains(t, f.Status(web).Ambiguity, "a route in another namespace")
}

func TestStatusesPastTheLimitAreCountedByTheirClass(t *testing.T) {
	f := newFixture(t, 5)
	for status := 200; status < 600; status++ {
		f.get("/", status, ms)
	}
	f.advance(1)
	byPath, total := f.sumBy("endpoint_requests_total", "response_code"), f.sumBy("requests_total", "response_code")
	assert.Len(t, byPath, maxPathKinds+4)
	assert.Subset(t, byPath, values{"200": 1, "2xx": 100 - maxPathKinds, "5xx": 100})
	assert.Len(t, total, maxTargetKinds+2)
	assert.Equal(t, values{"/": 0.25}, f.byPath("server_error_rate"))
}

func TestNoNamespaceKeepsMorePathsThanItsShare(t *testing.T) {
	f := newFixture(t, 5)
	f.get("/kept", 200, ms)
	for i := range 60 {
		f.Measure(attribution.Ref{Kind: "Ingress", Namespace: "large", Name: fmt.Sprint(i)}, &paths.Rules{}, paths.MaxTop)
		named := fmt.Sprintf(`"KubernetesIngressNamespace":"large","KubernetesIngressName":"%d"`, i)
		for j := range paths.MaxTop {
			f.get(fmt.Sprint("/p", j), 200, time.Duration(j)*ms, named)
		}
		f.advance(0)
		require.Less(t, f.budget.used, 2*namespaceCells-cellBudget+100)
	}
	for _, target := range f.Summary().Targets {
		assert.Contains(t, []string{"/p999", "/kept"}, target.Slowest[0].Path)
	}
}

func TestTargetsOfTwoKindsWithOneNameKeepTheirPathsApart(t *testing.T) {
	f := newFixture(t, 5)
	f.Measure(attribution.Ref{Kind: "IngressRoute", Namespace: "shop", Name: "web"}, &paths.Rules{}, 5)
	f.get("/", 200, ms)
	f.get("/", 200, 2*ms, `"KubernetesIngressRouteNamespace":"shop","KubernetesIngressRouteName":"web"`)
	f.advance(1)
	assert.Equal(t, values{"/": 0.003}, f.byPath("max_latency_seconds"))
	assert.Equal(t, values{"IngressRoute": 0.002}, f.sumBy("endpoint_max_latency_seconds", "target_kind"))
}

func TestBytesThatAreNotUTF8ShareOneLabel(t *testing.T) {
	f := newFixture(t, 5)
	for _, path := range []string{"/\xff", "/\xfe", "/\xff"} {
		f.Line([]byte(`h - - [02/Mar/2026:10:00:00 +0000] "GET ` + path + ` HTTP/1.1" 200 1 "-" "-" 1 "` + router + `" "-" 0ms`))
	}
	f.advance(1)
	assert.Equal(t, values{"/\uFFFD": 3}, f.byPath("requests_total"))
}

func TestLinesThatLackAFieldAreReportedUntilTheyHaveIt(t *testing.T) {
	f := newFixture(t, 5)
	healthy := f.Open("edge")
	for range minMissingStreak {
		assert.Empty(t, f.Problems())
		f.get("/", 200, ms, `"RouterName":null`)
		f.get("/", 404, ms, `"RouterName":null`)
		healthy.Line(line("/", 200, ms))
		f.advance(1)
	}
	assert.Equal(t, []string{"source edge: its lines lack RouterName; see Traefik's accessLog.fields and accessLog.format"}, f.Problems())
	assert.Equal(t, "[]", f.notified[len(f.notified)-1])
	f.Close()
	f.advance(1)
	assert.Empty(t, f.Problems())
}

func TestTheCountOfPathsMovesOnceInAWindow(t *testing.T) {
	f := newFixture(t, 5)
	for i, want := range []int{1, 1, 1, 2} { // By then the first two have left the window.
		f.get(fmt.Sprint("/p", i), 200, ms)
		f.advance(34)
		assert.Equal(t, want, f.Status(web).Paths, i)
	}
}

func TestConcurrentStreamsScrapesAndChangesLoseNothing(t *testing.T) {
	f := newFixture(t, 5)
	f.options.Changed = func(...attribution.Ref) {}
	var running sync.WaitGroup
	for range 4 {
		running.Go(func() {
			sink := f.Open("edge")
			defer sink.Close()
			for i := range 2000 {
				sink.Lock()
				sink.Line(line(fmt.Sprint("/p", i%9), 200, ms))
				sink.Unlock()
			}
		})
	}
	for range 20 {
		f.ingress(web, "{}")
		f.advance(1)
		f.page()
	}
	running.Wait()
	assert.Equal(t, values{"web": 8000}, f.sumBy("requests_total", "ingress"))
}
