package manifest

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

func read(in io.Reader) (objects []map[string]any, err error) {
	err = Reader{In: in, Strict: true}.Each(StandardInput, func(d Document) error {
		objects = append(objects, d.Object)
		return nil
	})
	return objects, err
}

func TestValuesAreThoseThatKubectlSends(t *testing.T) {
	for _, value := range []string{
		"yes", "Off", "n", `"no"`, "!!str on", "~", "", "0644", "0x1F", "1_000", "1e3", "1.0", "1.5", "-7", "9007199254740993", "2026-01-02", "2026-01-02T03:04:05Z",
		"1:30", "100m", "|\n  two\n  lines\n", "[&a {b: 1, c: 2}, {<<: *a, c: 3}, {<<: [{b: 4}, *a]}]", "{1: a, b: [*x]}", "!!binary aGk=", "!vault text",
	} {
		text := "x: &x 1\nvalue: " + value
		encoded, err := yaml.YAMLToJSON([]byte(text))
		require.NoError(t, err, value)
		var want map[string]any
		require.NoError(t, utiljson.Unmarshal(encoded, &want))
		got, err := read(strings.NewReader(text))
		require.NoError(t, err, value)
		assert.Equal(t, []map[string]any{want}, got, value)
	}
}

// endless is a reader that never ends. It counts the bytes that are read from it.
type endless struct{ taken int }

func (e *endless) Read(p []byte) (int, error) {
	e.taken += len(p)
	return len(p), nil
}

func TestALargeFileIsRefusedAtItsLimit(t *testing.T) {
	in := &endless{}
	_, err := read(in)
	require.EqualError(t, err, "standard input: is over 32 MiB; split it")
	assert.Equal(t, MaxSize+1, in.taken)

	objects, err := read(strings.NewReader(`{"a": "` + strings.Repeat("a", MaxSize-9) + `"}`))
	require.NoError(t, err)
	assert.Len(t, objects, 1)
}

func TestAnAliasBombIsRefusedWithLittleWork(t *testing.T) {
	laughs := "a0: &a0 []\n"
	for i := range 30 {
		laughs += fmt.Sprintf("a%d: &a%d [%s]\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	long := "a: &a " + strings.Repeat("x", 1<<20)
	for name, bomb := range map[string]string{
		"nested": laughs, "of a long text": long + "\nb: [" + strings.Repeat("*a,", 1000) + "]",
		"in keys": long + "\nb: [" + strings.Repeat("{*a : 1},", 1000) + "]",
	} {
		var err error
		allocations := testing.AllocsPerRun(1, func() { _, err = read(strings.NewReader(bomb)) })
		require.EqualError(t, err, "standard input, document 1: its aliases expand to over 4 MiB", name)
		assert.Less(t, allocations, 1e6, name)
	}
}

func TestNestingIsRefusedPastItsLimit(t *testing.T) {
	const refusal = "is nested more than 256 levels deep"
	nest := func(open, end string) func(int) string {
		return func(levels int) string { return strings.Repeat(open, levels) + "1" + strings.Repeat(end, levels) }
	}
	for name, form := range map[string]func(levels int) string{
		"JSON":          nest(`{"a": `, "}"),
		"flow mappings": nest("{a: ", "}"),
		"flow lists":    func(levels int) string { return "a: " + nest("[", "]")(levels-1) },
		"block lists":   func(levels int) string { return "a:\n" + nest("- ", "")(levels-1) },
		"aliases": func(levels int) string {
			return "a: &a " + nest("[", "]")(MaxDepth-1) + "\nb: " +
				strings.Replace(nest("[", "]")(levels-MaxDepth), "1", "*a", 1)
		},
	} {
		_, err := read(strings.NewReader(form(MaxDepth)))
		require.NoError(t, err, name)
		for _, levels := range []int{MaxDepth + 1, 9800, 20000} { // The libraries stop at 10,000.
			_, err = read(strings.NewReader(form(levels)))
			require.ErrorContains(t, err, refusal, "%s, %d levels", name, levels)
		}
	}
	for _, circular := range []string{"a: &a [*a]", "a: &a {<<: *a}"} {
		_, err := read(strings.NewReader(circular))
		require.EqualError(t, err, "standard input, document 1: with its aliases, it "+refusal)
	}
}
