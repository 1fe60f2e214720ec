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

//go:embed schema.yaml
var schemaText []byte

// schemas returns the entries of schema.yaml, whose first lines explain its notation.
var schemas = sync.OnceValue(func() (all map[string]schema) {
	if err := yaml.Unmarshal(schemaText, &all); err != nil {
		panic(err)
	}
	return all
})

// schema describes a free-form value of the spec, which the CRD cannot validate. Exactly one field is set.
type schema struct {
	// leaf names the type of a single value, or lists the allowed words.
	leaf string
	// item has one entry, which is the schema of each item of a list.
	item []schema
	// fields are the keys of an object. A key that ends in "!" is required.
	fields map[string]schema
}

// UnmarshalJSON reads the notation of schema.yaml.
func (s *schema) UnmarshalJSON(text []byte) error {
	switch text[0] {
	case '{':
		return json.Unmarshal(text, &s.fields)
	case '[':
		return json.Unmarshal(text, &s.item)
	}
	return json.Unmarshal(text, &s.leaf)
}

// decode checks JSON against the schema before decoding it, so that an error has the whole path of the wrong value.
func (s schema) decode(field string, text []byte, into any) error {
	if err := s.checkJSON(field, text); err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	return nil
}

// checkJSON is check for a value that is still encoded.
func (s schema) checkJSON(field string, text []byte) error {
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	return s.check(field, value)
}

// check returns an error for the first part of value that does not fit the schema. field is the value's path.
func (s schema) check(field string, value any) error {
	switch {
	case s.leaf == "rule": // Rules contain rules, so schema.yaml refers to their schema by name.
		return schemas()["rule"].check(field, value)
	case s.fields != nil:
		return s.checkObject(field, value)
	case s.item != nil:
		return s.checkList(field, value)
	}
	if fits, expected := s.fitsLeaf(value); !fits {
		return fmt.Errorf("%s: must be %s", field, expected)
	}
	return nil
}

func (s schema) checkList(field string, value any) error {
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

func (s schema) checkObject(field string, value any) error {
	object, ok := value.(map[string]any)
	if !ok {
		return fmt.Errorf("%s: must be an object", field)
	}
	known, required := s.keys()
	for _, key := range slices.Sorted(maps.Keys(object)) {
		inner, ok := known[key]
		if !ok {
			return fmt.Errorf("%s.%s: %w", field, key, unknownName("key", key, slices.Collect(maps.Keys(known))))
		}
		if object[key] == nil { // As everywhere in Kubernetes, null is the same as absent.
			continue
		}
		if err := inner.check(field+"."+key, object[key]); err != nil {
			return err
		}
	}
	for _, key := range required {
		if isEmpty(object[key]) {
			return fmt.Errorf("%s.%s: must be given", field, key)
		}
	}
	return nil
}

// keys returns the schema of each key of an object, and the required keys in alphabetical order.
func (s schema) keys() (known map[string]schema, required []string) {
	known = map[string]schema{}
	for key, inner := range s.fields {
		name, isRequired := strings.CutSuffix(key, "!")
		known[name] = inner
		if isRequired {
			required = append(required, name)
		}
	}
	slices.Sort(required)
	return known, required
}

func isEmpty(value any) bool {
	if list, isList := value.([]any); isList {
		return len(list) == 0
	}
	return value == nil || value == ""
}

// fitsLeaf reports whether value has the leaf's type, and describes that type for an error message.
func (s schema) fitsLeaf(value any) (fits bool, expected string) {
	text, isText := value.(string)
	n, isNumber := value.(float64)
	isWhole := isNumber && n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32
	switch s.leaf {
	case "text":
		return isText, "text, in quotes if it looks like anything else"
	case "scalar":
		return isText || isNumber, "text or a number"
	case "number":
		return isNumber, "a number, without quotes"
	case "fraction":
		return isNumber && n >= 0 && n <= 1, "a number from 0 to 1, without quotes"
	case "amount":
		return isNumber && n >= 0, "a number that is not negative, without quotes"
	case "int":
		return isWhole, "a whole number, without quotes"
	case "count":
		return isWhole && n >= 1, "a whole number from 1, without quotes"
	case "bool":
		_, isBool := value.(bool)
		return isBool, "true or false"
	case "object":
		_, isObject := value.(map[string]any)
		return isObject, "an object"
	}
	words := strings.FieldsFunc(s.leaf, func(r rune) bool { return r == '|' })
	return slices.Contains(words, text), "one of " + strings.Join(words, ", ")
}

// unknownName returns the error for a name that refers to nothing. The error lists the names that are known.
func unknownName(what, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q; none is defined", what, name)
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(known)))
	return fmt.Errorf("unknown %s %q; known: %s", what, name, strings.Join(sorted, ", "))
}
