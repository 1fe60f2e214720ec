package paths

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
)

func rules(t *testing.T, spec string) (*Rules, error) {
	var parsed officerv1.UrlPerformanceSpec
	require.NoError(t, yaml.UnmarshalStrict([]byte("{"+spec+"}"), &parsed))
	return Compile(parsed)
}

func label(r *Rules, path string) string {
	var l Labeller
	if _, verdict := l.Draft(r, []byte(path), nil); verdict == LeftOut {
		return "dropped"
	}
	return string(l.Finish())
}

func TestLabel(t *testing.T) {
	const (
		uuid   = "0F313f78-f13e-4506-8f4c-ad3a3abdcf22"
		merged = `mergePathsWithExtensions: [/a/, /x/]`
		action = `urlPatterns: [{pattern: '\?action=([^&]+)', replacement: '?action=$1'}]`
		lists  = `ignoredPathsRegex: ['\.css$', secret], whitelistPathsRegex: [^/shop, cart]`
	)
	for _, c := range [][3]string{
		{"", "/a/1/b/2?x=1", "/a/{id}/b/{id}?{query_params}"},
		{"", "/a/1/2/3", "/a/{id}/{id}/{id}"},
		{"", "/x/507f1f77bcf86cd799439011", "/x/{token}"},
		{"", "/internationalizations/x", "/internationalizations/x"},
		{"", "/" + uuid + "/" + strings.Repeat("1", 30), "/{uuid}/{id}"},
		{"", "/f/123.json", "/f/123.json"},
		{"", "/a/?next=/1", "/a/?{query_params}"},
		{"", "/" + uuid[1:] + "-/nineteencharacters1", "/{token}/nineteencharacters1"},
		{"", "/caf%E9", "/caf%E9"},
		{"", "", ""},
		{"", "/" + strings.Repeat("é", 200), "/" + strings.Repeat("é", 126) + "…"},

		{merged, "/a/1/b/2?x=1", "/a/{id}/b/{id}"},
		{merged, "/x/507f1f77bcf86cd799439011", "/x/{token}"},
		{merged, "/b/1?x=1", "/b/{id}?{query_params}"},
		{merged + `, urlPatterns: [{pattern: '/a/\d+', replacement: /digits}, {pattern: '\{id\}', replacement: 'N'}]`, "/a/1/2?q", "/a/N/N"},

		{`urlPatterns: [{pattern: '^/u/(?P<who>\w+)/(\w+)', replacement: '/$2/${who}x$$'}, {pattern: u, replacement: later}]`, "/u/ann/7/8?q=1", "/7/annx$/8?{query_params}"},
		{`urlPatterns: [{pattern: ^/find, replacement: /search}]`, "/find\xff?q=1", "/search\uFFFD?{query_params}"},
		{`urlPatterns: [{pattern: '^/(?P<a>x)?(?P<a>y)?', replacement: '/$a$a'}]`, "/y", "/yy"},
		{`urlPatterns: [{pattern: '^/n/(\d+)/(\d+)', replacement: '/$1/$2'}]`, "/n/2026/482913", "/2026/{id}"},
		{action, "/api?action=login&password=hunter2", "/api?action=login&{query_params}"},
		{action, "/api?action=" + strings.Repeat("a.", MaxLabel), "/api?action={query_params}"},
		{action, "/api?action=ann@example.com", "/api?action={email}"},
		{`urlPatterns: [{pattern: '\?(.*)', replacement: '/$1'}]`, "/api?hunter2", "/api/{query_params}"},
		{`urlPatterns: [{pattern: '\d+', replacement: 'N'}]`, "/p2/ann77@example.com", "/pN/{email}N{email}"},
		{`urlPatterns: [{pattern: '^/u/.*', replacement: '/u/me@example.com?a=b'}]`, "/u/1?c", "/u/me@example.com?a=b"},

		{lists, "/shop/a.css", "dropped"},
		{lists, "/shop/a.css?v=1", "/shop/a.css?{query_params}"},
		{lists, "/shop?secret", "dropped"},
		{lists, "/Shop", "dropped"},
		{lists, "/my/cart", "/my/cart"},
	} {
		r, err := rules(t, c[0])
		require.NoError(t, err)
		assert.Equal(t, c[2], label(r, c[1]), c)
	}
}

func TestAnInvalidRuleIsNamedByItsIndex(t *testing.T) {
	long := strings.Repeat("a", maxLength)
	for spec, want := range map[string]string{
		`ignoredPathsRegex: [` + strings.Repeat(`"a{900}", `, 12) + `]`:      "spec.ignoredPathsRegex[11]: with this one, the expressions have over 10000 steps",
		`ignoredPathsRegex: ["((a{10}b){10}){10}", "((abcdefghi){30}){30}"]`: "spec.ignoredPathsRegex[1]: with this one",
		`ignoredPathsRegex: ["(a{999}){999}"]`:                               "spec.ignoredPathsRegex[0]: error parsing regexp: invalid repeat count",
		`ignoredPathsRegex: ['` + strings.Repeat(`\pL`, 99) + `']`:           "spec.ignoredPathsRegex[0]: with this one",
		`ignoredPathsRegex: ['` + strings.Repeat(`(a)`, 33) + `']`:           "spec.ignoredPathsRegex[0]: has 33 groups",
		`whitelistPathsRegex: [` + strings.Repeat(`a, `, 101) + `]`:          "spec.whitelistPathsRegex: has 101 items",
		`mergePathsWithExtensions: [` + long + `a]`:                          "spec.mergePathsWithExtensions[0]: has 1025 characters",
		`mergePathsWithExtensions: [` + strings.Repeat(long+",", 65) + `]`:   "[64]: with this one, the rules have over 64 KiB",
		`urlPatterns: [{pattern: a, replacement: ` + long + `}]`:             "spec.urlPatterns[0].replacement: has 1024 characters",
		`collectNTop: 1001`: "spec.collectNTop: must be from 1 to 1000",

		`objectives: [{name: A, target: "9"}]`:                         `spec.objectives[0].name: "A" is not`,
		`objectives: [{name: a, target: "9"}, {name: a, target: "9"}]`: "spec.objectives[1].name: another objective",
		`objectives: [{name: a, target: "100"}]`:                       `spec.objectives[0].target: "100" is not a percentage`,
		`objectives: [{name: a, target: "0.0"}]`:                       "spec.objectives[0].target",
		`objectives: [{name: a, target: "99,5"}]`:                      "spec.objectives[0].target",
		`objectives: [{name: a, target: "9", latency: "300"}]`:         `spec.objectives[0].latency: "300" is not a duration`,
		`objectives: [{name: a, target: "9", latency: 0s}]`:            "spec.objectives[0].latency",
		`objectives: [{name: a, target: "9", pathRegex: "("}]`:         "spec.objectives[0].pathRegex: error parsing regexp",
		`objectives: [` + strings.Repeat(`{name: a}, `, 21) + `]`:      "spec.objectives: has 21 items",

		`ignoredPathsRegex: [a, "("]`:    "spec.ignoredPathsRegex[1]: error parsing regexp",
		`whitelistPathsRegex: ["(?=a)"]`: "spec.whitelistPathsRegex[0]: error parsing regexp",
		`urlPatterns: [{pattern: a, replacement: b}, {pattern: "*", replacement: b}]`: "spec.urlPatterns[1].pattern: error parsing regexp",
		`urlPatterns: [{pattern: (a), replacement: $1x}]`:                             "spec.urlPatterns[0].replacement: the pattern has no group 1x",
		`urlPatterns: [{pattern: (a), replacement: "${2}"}]`:                          "spec.urlPatterns[0].replacement: the pattern has no group 2",
	} {
		_, err := rules(t, spec)
		assert.ErrorContains(t, err, want)
	}
}

// When a path has nothing to hide, a rewrite gives the same result as regexp's ReplaceAllString.
func TestARewriteAgreesWithReplaceAll(t *testing.T) {
	for _, pattern := range []string{`(a)(?P<x>b)?`, `^/(a*)(?P<x>)`, `(b*)|(?P<x>a)`, `\b()(?P<x>.)`} {
		for _, replacement := range []string{"", "$1", "${x}-$2", "$$1$", "${1}c$0", "${", "$-"} {
			r, err := Compile(officerv1.UrlPerformanceSpec{
				URLPatterns: []officerv1.URLPattern{{Pattern: officerv1.Regex(pattern), Replacement: replacement}},
			})
			require.NoError(t, err)
			const path = "/ab/a/bb"
			want := regexp.MustCompile(pattern).ReplaceAllString(path, replacement)
			assert.Equal(t, want, label(r, path), "%s to %s", pattern, replacement)
		}
	}
}

// BenchmarkCompile shows the memory that the largest rules hold, and what it takes to refuse larger ones.
func BenchmarkCompile(b *testing.B) {
	for name, list := range map[string][]officerv1.Regex{
		"repeats":  slices.Repeat([]officerv1.Regex{`^a{98}$`}, 100),
		"classes":  slices.Repeat([]officerv1.Regex{`^\pL{900}$`}, 9),
		"choices":  slices.Repeat([]officerv1.Regex{`^(?:\pL|/)+\pN$`}, 45),
		"refusing": {officerv1.Regex("(" + strings.Repeat("a", 1000) + "){1000}")},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var before, after runtime.MemStats
			var r *Rules
			var err error
			runtime.GC()
			runtime.ReadMemStats(&before)
			for b.Loop() {
				r, err = compile(officerv1.UrlPerformanceSpec{IgnoredPathsRegex: list}, maxTableWork)
			}
			runtime.GC()
			runtime.ReadMemStats(&after)
			runtime.KeepAlive(r)
			require.Equal(b, name == "refusing", err != nil, err)
			b.ReportMetric(max(float64(after.HeapAlloc)-float64(before.HeapAlloc), 0)/1024, "KiB-held")
		})
	}
}

func TestTheLiteralCheckNeverChangesAMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	draw := func(pieces ...string) (text string) {
		for range 1 + random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 3000 {
		text := draw("a", "b", "A", "ab", "(ab)", "(?i)", "*", "+", "?", "|", "{0}", "{2}", "^", "$", ".", "[ab]", `\x{FFFD}`, "(a|b)")
		e, _, err := new(compiler).expression(officerv1.Regex(text))
		withoutTable := list{expressions: []expression{e}}
		for i := 0; err == nil && i < 10; i++ {
			path := []byte(draw("a", "b", "A", "B", "/", "\xff"))
			require.Equal(t, regexp.MustCompile(text).Match(path), withoutTable.match(path, nil) == 0, "%s on %q", text, path)
		}
	}
}

func TestWhatTheRulesMayDoDependsOnTheBudget(t *testing.T) {
	const noTable, order = `'a.{20}b'`, `[{pattern: '^/orders/[0-9a-f-]{36}/items', replacement: x}]`
	long := "/" + strings.Repeat("ab", 2000)
	const over = OverBudget
	for _, c := range []struct {
		spec, path string
		// want has the verdicts with a Budget that is used up, that is full, and that is patient.
		want [3]Verdict
	}{
		{`ignoredPathsRegex: ['(?i).*/static/.*'], objectives: [{name: a, target: "9", pathRegex: b$}]`, "/ab", [3]Verdict{Kept, Kept, Kept}},
		{`objectives: [{name: a, target: "9", pathRegex: b$}]`, long, [3]Verdict{over, Kept, Kept}},
		{`ignoredPathsRegex: [` + noTable + `]`, "/ab", [3]Verdict{over, Kept, Kept}},
		{`whitelistPathsRegex: [` + noTable + `]`, "/ab", [3]Verdict{over, LeftOut, LeftOut}},
		{`objectives: [{name: a, target: "9", pathRegex: ` + noTable + `}]`, "/ab", [3]Verdict{over, Kept, Kept}},
		{`urlPatterns: [{pattern: ` + noTable + `, replacement: x}]`, "/ab", [3]Verdict{over, Kept, Kept}},
		{`urlPatterns: [{pattern: ^/a, replacement: x}]`, "/ab", [3]Verdict{over, Kept, Kept}},
		{`urlPatterns: [{pattern: ^/a, replacement: x}]`, "/b", [3]Verdict{Kept, Kept, Kept}},
		{`urlPatterns: ` + order, "/orders/0f313f78-f13e-4506-8f4c-ad3a3abdcf22/items?" + long, [3]Verdict{over, Kept, Kept}},
		{`ignoredPathsRegex: ['a.{600}b']`, long, [3]Verdict{over, over, LeftOut}},
		{`urlPatterns: [{pattern: a, replacement: x}]`, long, [3]Verdict{over, over, Kept}},
		{`urlPatterns: [{pattern: '(?:c*){1000}d|a', replacement: x}]`, long[:600], [3]Verdict{over, over, over}},
	} {
		r, err := rules(t, c.spec)
		require.NoError(t, err)
		verdict := func(b *Budget) Verdict {
			_, v := new(Labeller).Draft(r, []byte(c.path), b)
			return v
		}
		usedUp := &Budget{spent: maxBudget}
		assert.Equal(t, c.want, [3]Verdict{verdict(usedUp), verdict(&Budget{}), verdict(Patient())}, c.spec)
		assert.NotEqual(t, OverBudget, verdict(nil), c.spec)
		usedUp.Earn(time.Hour)
		assert.Equal(t, c.want[1], verdict(usedUp), c.spec)
	}
}

func TestRulesGiveTheSameLabelsWithoutTablesAndFromTheKeptRewrites(t *testing.T) {
	spec := officerv1.UrlPerformanceSpec{IgnoredPathsRegex: []officerv1.Regex{`^/b`, `c$`}}
	var l Labeller
	for _, replacement := range []string{"first", "second"} {
		spec.URLPatterns = []officerv1.URLPattern{{Pattern: `x\d`, Replacement: "X"}, {Pattern: `^/a`, Replacement: replacement}}
		for _, compile := range []func(officerv1.UrlPerformanceSpec) (*Rules, error){Compile, Compile, CompileWithoutTables} {
			r, err := compile(spec)
			require.NoError(t, err)
			var got []string
			for _, path := range []string{"/b/x1", "/a/c", "/a/x1", "/a/y", "/z/7"} {
				if _, verdict := l.Draft(r, []byte(path), nil); verdict == Kept {
					got = append(got, string(l.Finish()))
				}
			}
			assert.Equal(t, []string{"/a/X", replacement + "/y", "/z/{id}"}, got)
		}
	}
}

func TestRunningAnExpressionUsesUpTheBudget(t *testing.T) {
	r, err := rules(t, `ignoredPathsRegex: ['a.{20}c']`)
	require.NoError(t, err)
	var l Labeller
	budget := &Budget{spent: maxBudget - 1}
	path := []byte(strings.Repeat("a", 4000))
	_, first := l.Draft(r, path, budget)
	_, second := l.Draft(r, path, budget)
	assert.Equal(t, []Verdict{Kept, OverBudget}, []Verdict{first, second})
}

func TestAHundredUnanchoredRulesGetATableAlsoBesidePatterns(t *testing.T) {
	spec := officerv1.UrlPerformanceSpec{URLPatterns: []officerv1.URLPattern{{Pattern: `chunk-\d+`}}}
	for i := range maxItems {
		spec.IgnoredPathsRegex = append(spec.IgnoredPathsRegex, officerv1.Regex(fmt.Sprintf("(?i).*/static%d/.*", i)))
	}
	r, err := Compile(spec)
	require.NoError(t, err)
	_, verdict := new(Labeller).Draft(r, []byte("/a/static7/b"), &Budget{spent: maxBudget})
	assert.Equal(t, LeftOut, verdict)
}
