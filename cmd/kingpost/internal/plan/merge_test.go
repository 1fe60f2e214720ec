package plan

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

func TestMergeKeepsWhatOnlyTheStoredValueHas(t *testing.T) {
	parse := func(text string) (value any) {
		require.NoError(t, yaml.Unmarshal([]byte(text), &value))
		return value
	}
	for name, c := range map[string]struct{ stored, assumed, wanted, want string }{
		"no edit":              {`{a: real}`, `{a: guess, b: 1}`, `{a: guess, b: 1}`, `{a: real}`},
		"an edit beside":       {`{a: real, b: 1, c: 1}`, `{a: guess, b: 1, c: 1}`, `{a: guess, b: 2}`, `{a: real, b: 2}`},
		"a hash of both":       {`chat-aaa`, `chat-bbb`, `chat-ccc`, `chat-<unknown>`},
		"what already runs":    {`real`, `guess`, `real`, `real`},
		"named items":          {`[{name: proxy}, {name: a, v: 1}, {name: b}]`, `[{name: a, v: 1}, {name: b}]`, `[{name: a, v: 2}, {name: c}]`, `[{name: proxy}, {name: a, v: 2}, {name: c}]`},
		"items by position":    {`[real, a]`, `[guess, a]`, `[guess, b]`, `[real, b]`},
		"items by value":       {`[real, more, a]`, `[guess, a]`, `[guess, b]`, `[real, more, b]`},
		"a removed rule":       {`[{port: 1, from: real}, {port: 2, from: a}]`, `[{port: 1, from: guess}, {port: 2, from: a}]`, `[{port: 2, from: b}]`, `[{port: 2, from: b}]`},
		"an inserted rule":     {`[{port: 2, from: real}]`, `[{port: 2, from: guess}]`, `[{port: 1}, {port: 2, from: guess}]`, `[{port: 1}, {port: 2, from: real}]`},
		"a list that is empty": {`[{name: proxy}, {name: a}]`, `[{name: a}]`, `null`, `[{name: proxy}]`},
	} {
		assert.Equal(t, parse(c.want), merge(parse(c.stored), parse(c.assumed), parse(c.wanted)), name)
	}
}
