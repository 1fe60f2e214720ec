package validate

import (
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// maxErrors is the number of invalid values after which the rest of a resource is not checked. The library compares
// each error with all earlier errors, so a long list of invalid items would take hours.
const maxErrors = 200

// limitedValidator checks values against a schema as the API server does, but stops after maxErrors.
type limitedValidator struct{ schema *spec.Schema }

// Validate implements validation.SchemaCreateValidator.
func (c limitedValidator) Validate(value any, _ ...validation.ValidationOption) *validate.Result {
	return new(errorCounter).newValidator(c.schema, nil, "", strfmt.Default).Validate(value)
}

// errorCounter counts the errors in one resource. All validators of that resource share it.
type errorCounter struct{ count int }

// newValidator returns a validator that counts its errors in c, and whose validators for fields and items do so too.
func (c *errorCounter) newValidator(
	s *spec.Schema, root any, path string, formats strfmt.Registry,
) validate.ValueValidator {
	countChildren := func(o *validate.SchemaValidatorOptions) {
		o.NewValidatorForField = countingChildren[string](c)
		o.NewValidatorForIndex = countingChildren[int](c)
	}
	return countingValidator{
		SchemaValidator: validate.NewSchemaValidator(s, root, path, formats, countChildren),
		counter:         c,
	}
}

// childValidatorFunc is the library's hook for creating the validator of a field or an item. Key is the type of
// the field's name or of the item's index.
type childValidatorFunc[Key any] = func(
	Key, *spec.Schema, any, string, strfmt.Registry, ...validate.Option,
) validate.ValueValidator

func countingChildren[Key any](c *errorCounter) childValidatorFunc[Key] {
	return func(
		_ Key, s *spec.Schema, root any, path string, f strfmt.Registry, _ ...validate.Option,
	) validate.ValueValidator {
		return c.newValidator(s, root, path, f)
	}
}

// countingValidator accepts any value once its counter has reached maxErrors.
type countingValidator struct {
	*validate.SchemaValidator
	counter *errorCounter
}

func (v countingValidator) Validate(value any) *validate.Result {
	before := v.counter.count
	if before >= maxErrors {
		return &validate.Result{}
	}
	result := v.SchemaValidator.Validate(value)
	// The result includes the errors of the value's fields and items, which must not be counted twice.
	v.counter.count = before + len(result.Errors)
	return result
}
