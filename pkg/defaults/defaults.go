// Package defaults fills in the fields that a user left out of an API type.
package defaults

import "reflect"

// Fill returns value with each unset field taken from defaults. It fills nested structs field by field, but takes a
// pointer, slice or map as a whole, so a pointer to a zero counts as set. The result shares memory with both arguments.
func Fill[T any](defaults, value T) T {
	fillUnset(reflect.ValueOf(&value).Elem(), reflect.ValueOf(defaults))
	return value
}

func fillUnset(value, defaults reflect.Value) {
	switch {
	case value.IsZero():
		value.Set(defaults)
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			fillUnset(value.Field(i), defaults.Field(i))
		}
	}
}
