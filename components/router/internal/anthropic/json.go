package anthropic

import (
	"iter"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// view returns the bytes as a string without copying them. No part of the string may outlive the call that was given
// the bytes.
func view(data []byte) string {
	return unsafe.String(unsafe.SliceData(data), len(data))
}

// members yields the keys and the JSON of the values of an object, and nothing for any other JSON.
func members(raw string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		if isObject(raw) {
			gjson.Parse(raw).ForEachRaw(yield)
		}
	}
}

// elements yields the JSON of the elements of an array, and nothing for any other JSON.
func elements(raw string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if isArray(raw) {
			gjson.Parse(raw).ForEachRaw(func(_, element string) bool { return yield(element) })
		}
	}
}

func isObject(raw string) bool { return strings.HasPrefix(raw, "{") }
func isArray(raw string) bool  { return strings.HasPrefix(raw, "[") }
func isString(raw string) bool { return strings.HasPrefix(raw, `"`) }
func isSet(raw string) bool    { return raw != "" && raw != "null" }

// escaped returns what stands between the quotes of a string, and "" for any other JSON. Text travels through the
// package in this form, so that it is neither decoded nor encoded again.
func escaped(raw string) string {
	if !isString(raw) {
		return ""
	}
	return raw[1 : len(raw)-1]
}

// decoded returns the text of a string, and "" for any other JSON.
func decoded(raw string) string {
	if !isString(raw) {
		return ""
	}
	return gjson.Parse(raw).Str
}

// jsonEscaper turns valid JSON, which can hold no other control characters, into escaped text.
var jsonEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// fragments is JSON or escaped text in pieces. Most pieces point into the input, which is thus copied only once.
type fragments []string

func (f *fragments) add(pieces ...string) {
	*f = append(*f, pieces...)
}

// addItem adds the pieces after a separator, unless they are the first.
func (f *fragments) addItem(separator string, pieces ...string) {
	if len(*f) > 0 {
		f.add(separator)
	}
	f.add(pieces...)
}

// addBetween adds the pieces between an opening and a closing piece.
func (f *fragments) addBetween(opening string, pieces fragments, closing string) {
	f.add(opening)
	f.add(pieces...)
	f.add(closing)
}

func (f fragments) bytes() []byte {
	size := 0
	for _, piece := range f {
		size += len(piece)
	}
	return appendAll(make([]byte, 0, size), f...)
}

func appendAll(out []byte, pieces ...string) []byte {
	for _, piece := range pieces {
		out = append(out, piece...)
	}
	return out
}

func quote(text string) string {
	return string(gjson.AppendJSONString(nil, text))
}
