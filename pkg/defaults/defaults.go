// Package defaults fills in what a user left out of an API type.
package defaults

import "reflect"

// On returns asked with each unset field taken from defaults. It goes into nested structs, but takes a pointer, list
// or map whole, so a pointer to a zero counts as set. The result shares memory with both.
func On[T any](defaults, asked T) T {
	fill(reflect.ValueOf(&asked).Elem(), reflect.ValueOf(defaults))
	return asked
}

func fill(value, fallback reflect.Value) {
	switch {
	case value.IsZero():
		value.Set(fallback)
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			fill(value.Field(i), fallback.Field(i))
		}
	}
}
