// Package requestbody reads and edits the JSON body of a request. It never decodes a value into a Go type and encodes
// it again, so whatever it does not edit reaches the backend exactly as the client wrote it.
package requestbody

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// maxFields is the largest number of fields that a body, or an object in it that is read, may have.
const maxFields = 256

// field is a member of a JSON object. Its value is JSON text.
type field struct{ key, value string }

// Object is a JSON object. Its methods return a changed copy, so that several attempts can start from one body.
type Object struct{ fields []field }

// Validate returns the JSON text of a body, or says why the body is not a JSON object. The error quotes no part of it.
func Validate(body []byte) ([]byte, error) {
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	switch start := bytes.TrimSpace(body); {
	case len(start) == 0:
		return nil, errors.New("the body is empty, and must be a JSON object")
	case !utf8.Valid(body):
		return nil, errors.New("the body is not text in UTF-8")
	case !json.Valid(body):
		syntax := &json.SyntaxError{}
		errors.As(json.Unmarshal(body, &struct{}{}), &syntax)
		return nil, fmt.Errorf("the body is not valid JSON, at byte %d", syntax.Offset)
	case start[0] != '{':
		return nil, errors.New("the body must be a JSON object")
	}
	return body, nil
}

// Parse reads an object from valid JSON. The last of two equal keys wins, as it does in the model servers. Any other
// kind of value reads as an empty object.
func Parse(text string) (Object, error) {
	var o Object
	value := gjson.Parse(text)
	if !value.IsObject() {
		return o, nil
	}
	count := 0
	for key, member := range value.ForEach {
		if count++; count > maxFields {
			return Object{}, fmt.Errorf("has more than %d fields", maxFields)
		}
		o.put(key.Str, member.Raw)
	}
	return o, nil
}

func (o *Object) put(key, value string) {
	if i := o.index(key); i >= 0 {
		o.fields[i].value = value
		return
	}
	o.fields = append(o.fields, field{key: key, value: value})
}

func (o Object) index(key string) int {
	return slices.IndexFunc(o.fields, func(f field) bool { return f.key == key })
}

// Raw returns the JSON text of a field, or "" if the field is missing.
func (o Object) Raw(key string) string {
	if i := o.index(key); i >= 0 {
		return o.fields[i].value
	}
	return ""
}

// Get returns the value of a field. A missing field reads as null.
func (o Object) Get(key string) gjson.Result { return gjson.Parse(o.Raw(key)) }

// With returns the object with a field set to a value, given as JSON text.
func (o Object) With(key, value string) Object {
	changed := Object{fields: append(make([]field, 0, len(o.fields)+1), o.fields...)}
	changed.put(key, value)
	return changed
}

// Without returns the object without some fields.
func (o Object) Without(keys ...string) Object {
	return o.filter(func(key string) bool { return !slices.Contains(keys, key) })
}

func (o Object) filter(keeps func(key string) bool) Object {
	return Object{fields: slices.DeleteFunc(slices.Clone(o.fields), func(f field) bool { return !keeps(f.key) })}
}

// CheckCase refuses a key that differs from one of keys only in case. Servers that are written in Go would read such a
// field in place of the field that was checked.
func (o Object) CheckCase(keys ...string) error {
	for _, f := range o.fields {
		for _, key := range keys {
			if f.key != key && strings.EqualFold(f.key, key) {
				return fmt.Errorf("%s: must be written %q", f.key, key)
			}
		}
	}
	return nil
}

// Bytes returns the object as JSON.
func (o Object) Bytes() []byte {
	size := 2
	for _, f := range o.fields {
		size += len(f.key) + len(f.value) + 4
	}
	text := append(make([]byte, 0, size), '{')
	for i, f := range o.fields {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(gjson.AppendJSONString(text, f.key), ':')
		text = append(text, f.value...)
	}
	return append(text, '}')
}

func (o Object) String() string { return string(o.Bytes()) }

// Quote returns a string as JSON.
func Quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }

func arrayOf(values []string) string { return "[" + strings.Join(values, ",") + "]" }
