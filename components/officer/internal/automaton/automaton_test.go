package automaton

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, texts ...string) (trees []*syntax.Regexp) {
	for _, text := range texts {
		tree, err := syntax.Parse(text, syntax.Perl)
		require.NoError(t, err)
		trees = append(trees, tree)
	}
	return trees
}

func build(work int, trees ...*syntax.Regexp) *Table { return Build(trees, &work) }

func TestATableAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	draw := func(most int, pieces ...string) (text string) {
		for range random.IntN(most + 1) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	results := map[int]int{}
	for range 1500 {
		var texts []string
		var list []*regexp.Regexp
		for len(list) < 3 {
			text := "k" + draw(6, "a", "b", "K", "ab", "(ab)", "(?i)", "(?m)", "(?s)", "*", "+", "?", "*?", "|", "{0}", "{2}", "^", "$", `\z`, ".", "[ab]", "[^a]",
				`\x{FFFD}`, "(a|b)", `\b`, `\B`, "é", "[à-ü]", `\d`, `\n`, `[^\x00-\x{10FFFF}]`)
			text = text[random.IntN(2):]
			if e, err := regexp.Compile(text); err == nil {
				texts, list = append(texts, text), append(list, e)
			}
		}
		first, anyOne := build(1e6, parse(t, texts...)...), build(1e6, AnyOf(parse(t, texts...)))
		for range 20 {
			text := []byte(draw(6, "a", "b", "A", "k", "K", "\u212a", "/", "\xff", "\xc3", "é", "É", "7", "\n"))
			want := slices.IndexFunc(list, func(e *regexp.Regexp) bool { return e.Match(text) })
			results[want]++
			require.Equal(t, want, first.Match(text), "%q on %q", texts, text)
			require.Equal(t, min(want, 0), anyOne.Match(text), "%q on %q", texts, text)
		}
	}
	assert.Len(t, results, 4, "every result has come up")
}

func TestAHundredUnanchoredExpressionsFitOneTable(t *testing.T) {
	var texts []string
	for i := range 100 {
		texts = append(texts, fmt.Sprintf("(?i).*/static%d/.*", i))
	}
	table := build(4e6, AnyOf(parse(t, texts...)))
	require.NotNil(t, table)
	assert.Equal(t, []int{0, None}, []int{table.Match([]byte("/a/STATIC42/b")), table.Match([]byte("/static420/"))})
}

func TestThereIsNoTableBeyondTheLimits(t *testing.T) {
	assert.Nil(t, build(1e9, parse(t, "a.{20}b")...), "it would need a million states")
	assert.Nil(t, build(10, parse(t, "abcdef")...))
}
