package validate

import (
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// mostFaults is the number of wrong values after which the rest of a resource goes unchecked. The library compares
// each fault with all earlier ones, so a long list of wrong items would take hours.
const mostFaults = 200

// valueChecker holds values to a schema as the API server does, up to mostFaults.
type valueChecker struct{ schema *spec.Schema }

// Validate implements validation.SchemaCreateValidator.
func (c valueChecker) Validate(value any, _ ...validation.ValidationOption) *validate.Result {
	return new(valueCheck).validator(c.schema, nil, "", strfmt.Default).Validate(value)
}

// valueCheck is the check of one resource.
type valueCheck struct{ faults int }

func (c *valueCheck) validator(s *spec.Schema, root any, path string, formats strfmt.Registry) validate.ValueValidator {
	counted := func(o *validate.SchemaValidatorOptions) {
		o.NewValidatorForField, o.NewValidatorForIndex = childOf[string](c), childOf[int](c)
	}
	return countedValidator{validate.NewSchemaValidator(s, root, path, formats, counted), c}
}

type childValidator[Key any] = func(
	Key, *spec.Schema, any, string, strfmt.Registry, ...validate.Option,
) validate.ValueValidator

func childOf[Key any](c *valueCheck) childValidator[Key] {
	return func(
		_ Key, s *spec.Schema, root any, path string, f strfmt.Registry, _ ...validate.Option,
	) validate.ValueValidator {
		return c.validator(s, root, path, f)
	}
}

type countedValidator struct {
	*validate.SchemaValidator
	check *valueCheck
}

func (v countedValidator) Validate(value any) *validate.Result {
	before := v.check.faults
	if before >= mostFaults {
		return &validate.Result{}
	}
	result := v.SchemaValidator.Validate(value)
	v.check.faults = before + len(result.Errors) // The result has those of the value's parts too.
	return result
}
