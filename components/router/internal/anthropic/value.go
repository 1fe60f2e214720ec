package anthropic

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// maxValues limits the fields and list items of a request. What is copied whole, such as a schema, counts as one.
const maxValues = 100_000

// reading is the state that all the values of one request share. After the first refusal, every object and list reads
// as empty, so the translation runs to its end quickly and need not check for an error at each step.
type reading struct {
	err    error
	values int
}

// value is a piece of the request, which knows its own path. A field that is missing has no JSON.
type value struct {
	raw     string
	path    string
	reading *reading
}

// object is a value whose fields have been listed.
type object struct {
	value
	fields []field
}

type field struct{ key, raw string }

// refuse records why the request cannot be served. The cause must not quote the request.
func (v value) refuse(cause string) {
	if v.reading.err == nil {
		v.reading.err = fmt.Errorf("%s: %s", v.path, cause)
	}
}

// count charges one field or item to the request, and reports whether reading may go on.
func (v value) count() bool {
	v.reading.values++
	if v.reading.values > maxValues {
		v.refuse(fmt.Sprintf("the request has more than %d fields and list items in all", maxValues))
	}
	return v.reading.err == nil
}

func (v value) isSet() bool { return isSet(v.raw) }

// object lists the fields of an object. A value that is not set has none.
func (v value) object() object {
	o := object{value: v}
	if v.isSet() && !isObject(v.raw) {
		v.refuse("the value must be an object")
	}
	for key, raw := range members(v.raw) {
		if !v.count() {
			return object{value: v}
		}
		o.fields = append(o.fields, field{key, raw})
	}
	return o
}

// get returns the last field with the key.
func (o object) get(key string) value {
	v := value{path: key, reading: o.reading}
	if o.path != rootPath {
		v.path = o.path + "." + key
	}
	for _, f := range slices.Backward(o.fields) {
		if f.key == key {
			v.raw = f.raw
			break
		}
	}
	return v
}

// items yields the items of a list. A value that is not set has none.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.isSet() && !isArray(v.raw) {
			v.refuse("the value must be a list")
		}
		index := 0
		for raw := range elements(v.raw) {
			if !v.count() || !yield(value{raw, v.path + "[" + strconv.Itoa(index) + "]", v.reading}) {
				return
			}
			index++
		}
	}
}

// required refuses a value that is not set.
func (v value) required() value {
	if !v.isSet() {
		v.refuse("the field is required")
	}
	return v
}

// text returns the escaped text of a string, or "" if the value is not set.
func (v value) text() string {
	if v.isSet() && !isString(v.raw) {
		v.refuse("the value must be a string")
	}
	return escaped(v.raw)
}

// oneOf returns which of the choices a string is, or "" if the value is not set.
func (v value) oneOf(choices ...string) string {
	choice := decoded(v.raw)
	if v.isSet() && !slices.Contains(choices, choice) {
		v.refuse("the value must be one that a chat backend can serve here: " + strings.Join(choices, ", "))
		return ""
	}
	return choice
}

func (v value) isTrue() bool {
	if v.isSet() && v.raw != "true" && v.raw != "false" {
		v.refuse("the value must be true or false")
	}
	return v.raw == "true"
}

// number returns the JSON of a number, or "" if the value is not set.
func (v value) number() string {
	if !v.isSet() {
		return ""
	}
	if !strings.ContainsAny(v.raw[:1], "-0123456789") {
		v.refuse("the value must be a number")
	}
	return v.raw
}

// positive returns a whole number above zero.
func (v value) positive() int64 {
	n, err := strconv.ParseInt(v.raw, 10, 64)
	if err != nil || n < 1 {
		v.refuse("the value must be a whole number above 0")
	}
	return n
}

// wholeObject returns the JSON of a required object, without reading its fields.
func (v value) wholeObject() string {
	if !isObject(v.required().raw) {
		v.refuse("the value must be an object")
	}
	return v.raw
}
