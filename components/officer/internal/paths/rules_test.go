package paths

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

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

func TestLabel(t *testing.T) {
	const (
		uuid   = "0F313f78-f13e-4506-8f4c-ad3a3abdcf22"
		merged = `mergePathsWithExtensions: [/a/, /x/]`
		lists  = `ignoredPathsRegex: ['\.css$', secret], whitelistPathsRegex: [^/shop, cart]`
	)
	for _, c := range [][3]string{
		{"", "/a/1/b/2?x=1", "/a/{id}/b/{id}?{query_params}"},
		{"", "/a/1/2/3", "/a/{id}/{id}/{id}"},
		{"", "/x/507f1f77bcf86cd799439011", "/x/{token}"},
		{"", "/internationalizations/x", "/{token}/x"},
		{"", "/" + uuid + "/" + strings.Repeat("1", 30), "/{uuid}/{id}"},
		{"", "/f/123.json", "/f/123.json"},
		{"", "/a/?next=/1", "/a/?{query_params}"},
		{"", "/" + uuid[1:] + "-/nineteencharacters1", "/" + uuid[1:] + "-/nineteencharacters1"},
		{"", "/caf%E9", "/caf%E9"},
		{"", "", ""},
		{"", "/" + strings.Repeat("é", 200), "/" + strings.Repeat("é", 126) + "…"},

		{merged, "/a/1/b/2?x=1", "/a/{id}/b/{id}"},
		{merged, "/x/507f1f77bcf86cd799439011", "/x/{token}"},
		{merged, "/b/1?x=1", "/b/{id}?{query_params}"},
		{merged + `, urlPatterns: [{pattern: '/a/\d+', replacement: /digits}, {pattern: '\{id\}', replacement: 'N'}]`, "/a/1/2?q", "/a/N/N"},

		{`urlPatterns: [{pattern: '^/u/(?P<who>\w+)/(\w+)', replacement: '/$2/${who}x$$'}, {pattern: u, replacement: later}]`, "/u/ann/7/8?q=1", "/7/annx$/8?q=1"},
		{`urlPatterns: [{pattern: ^/find, replacement: /search}]`, "/find?q=\xff", "/search?q=\uFFFD"},

		{lists, "/shop/a.css", "dropped"},
		{lists, "/shop/a.css?v=1", "/shop/a.css?{query_params}"},
		{lists, "/shop?secret", "dropped"},
		{lists, "/Shop", "dropped"},
		{lists, "/my/cart", "/my/cart"},
	} {
		r, err := rules(t, c[0])
		require.NoError(t, err)
		label, counts := r.Label(&Buffer{}, []byte(c[1]))
		if !counts {
			label = []byte("dropped")
		}
		assert.Equal(t, c[2], string(Fit(label)), c)
	}
}

func TestAnInvalidRuleIsNamedByItsIndex(t *testing.T) {
	for spec, want := range map[string]string{
		`ignoredPathsRegex: [` + strings.Repeat(`"a{900}", `, 12) + `]`: "spec.ignoredPathsRegex[11]: with this one, the expressions have over 10000 steps",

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

func TestTheShortcutNeverChangesAMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	draw := func(pieces ...string) (text string) {
		for range 1 + random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 3000 {
		text := draw("a", "b", "A", "ab", "(ab)", "(?i)", "*", "+", "?", "|", "{0}", "{2}", "^", "$", ".", "[ab]", `\x{FFFD}`, "(a|b)")
		e, err := new(Rules).compile(officerv1.Regex(text))
		for i := 0; err == nil && i < 10; i++ {
			path := []byte(draw("a", "b", "A", "B", "/", "\xff"))
			require.Equal(t, regexp.MustCompile(text).Match(path), e.matches(path), "%s on %q", text, path)
		}
	}
}
