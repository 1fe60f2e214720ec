package defaults

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyUnsetFieldsGetTheirDefault(t *testing.T) {
	type limits struct{ CPU, Memory int }
	type spec struct {
		Name     string
		Replicas *int
		Args     []string
		Labels   map[string]string
		Nested   limits
		Pointer  *limits
	}
	defaults := spec{
		Name: "default", Replicas: new(3), Args: []string{"a"}, Labels: map[string]string{"a": "1"},
		Nested: limits{CPU: 1, Memory: 2}, Pointer: &limits{CPU: 1, Memory: 2},
	}
	for name, c := range map[string]struct {
		value spec
		want  func(*spec)
	}{
		"nothing is set":                    {spec{}, func(*spec) {}},
		"a value wins":                      {spec{Name: "mine"}, func(s *spec) { s.Name = "mine" }},
		"a pointer to zero is set":          {spec{Replicas: new(0)}, func(s *spec) { s.Replicas = new(0) }},
		"an empty slice is set":             {spec{Args: []string{}}, func(s *spec) { s.Args = []string{} }},
		"maps are not merged":               {spec{Labels: map[string]string{"b": "2"}}, func(s *spec) { s.Labels = map[string]string{"b": "2"} }},
		"a struct is filled field by field": {spec{Nested: limits{CPU: 9}}, func(s *spec) { s.Nested.CPU = 9 }},
		"a pointer is taken whole":          {spec{Pointer: &limits{CPU: 9}}, func(s *spec) { s.Pointer = &limits{CPU: 9} }},
	} {
		want := defaults
		c.want(&want)
		assert.Equal(t, want, Fill(defaults, c.value), name)
	}
}
