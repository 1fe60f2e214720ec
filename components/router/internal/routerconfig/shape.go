package routerconfig

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"
)

//go:embed shape.yaml
var shapeText []byte

// shape describes a free-form value. Exactly one field is set.
type shape struct {
	leaf   string
	item   []shape
	fields map[string]shape
}

func (s *shape) UnmarshalJSON(text []byte) error {
	switch text[0] {
	case '{':
		return json.Unmarshal(text, &s.fields)
	case '[':
		return json.Unmarshal(text, &s.item)
	}
	return json.Unmarshal(text, &s.leaf)
}

var shapes = sync.OnceValue(func() (all map[string]shape) {
	if err := yaml.Unmarshal(shapeText, &all); err != nil {
		panic(err)
	}
	return all
})

// decode checks JSON against s before it decodes it, so that an error has the whole path.
func (s shape) decode(field string, text []byte, into any) error {
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	if err := s.check(field, value); err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	return nil
}

func (s shape) check(field string, value any) error {
	switch {
	case s.leaf == "rule":
		return shapes()["rule"].check(field, value)
	case s.fields != nil:
		return s.checkFields(field, value)
	case s.item == nil:
		if want := s.lack(value); want != "" {
			return fmt.Errorf("%s: must be %s", field, want)
		}
		return nil
	}
	list, ok := value.([]any)
	if !ok {
		return fmt.Errorf("%s: must be a list", field)
	}
	for i, item := range list {
		if err := s.item[0].check(fmt.Sprintf("%s[%d]", field, i), item); err != nil {
			return err
		}
	}
	return nil
}

func (s shape) checkFields(field string, value any) error {
	object, ok := value.(map[string]any)
	if !ok {
		return fmt.Errorf("%s: must be an object", field)
	}
	known, required := map[string]shape{}, []string{}
	for key, inner := range s.fields {
		name, needed := strings.CutSuffix(key, "!")
		if known[name] = inner; needed {
			required = append(required, name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		inner, ok := known[key]
		if !ok {
			return fmt.Errorf("%s.%s: %w", field, key, unknown("key", key, slices.Collect(maps.Keys(known))))
		}
		if object[key] != nil { // As everywhere in Kubernetes, null is the same as absent.
			if err := inner.check(field+"."+key, object[key]); err != nil {
				return err
			}
		}
	}
	for _, key := range slices.Sorted(slices.Values(required)) {
		if list, isList := object[key].([]any); object[key] == nil || object[key] == "" || isList && len(list) == 0 {
			return fmt.Errorf("%s.%s: must be given", field, key)
		}
	}
	return nil
}

// lack says what a leaf should have been, or "" if it is that.
func (s shape) lack(value any) string {
	text, isText := value.(string)
	n, isNumber := value.(float64)
	var ok bool
	var want string
	switch s.leaf {
	case "text":
		ok, want = isText, "text, in quotes if it looks like anything else"
	case "scalar":
		ok, want = isText || isNumber, "text or a number"
	case "number":
		ok, want = isNumber, "a number, without quotes"
	case "fraction":
		ok, want = isNumber && n >= 0 && n <= 1, "a number from 0 to 1, without quotes"
	case "int":
		ok, want = isNumber && n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32, "a whole number, without quotes"
	case "bool":
		_, ok = value.(bool)
		want = "true or false"
	case "object":
		_, ok = value.(map[string]any)
		want = "an object"
	default:
		words := strings.FieldsFunc(s.leaf, func(r rune) bool { return r == '|' })
		ok, want = slices.Contains(words, text), "one of "+strings.Join(words, ", ")
	}
	if ok {
		return ""
	}
	return want
}

// unknown words a name that refers to nothing.
func unknown(what, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q; none is defined", what, name)
	}
	return fmt.Errorf("unknown %s %q; known: %s", what, name, strings.Join(slices.Compact(slices.Sorted(slices.Values(known))), ", "))
}
