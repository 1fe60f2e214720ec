package validate

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// These match messages of Kubernetes' libraries, which have no error types to go by.
var (
	// repeatedPath matches the field's path, which the schema validator repeats at the start of its message.
	repeatedPath = regexp.MustCompile(`^\S* in body `)
	// schemaTypeError captures the schema validator's demand for a type, and the actual type.
	schemaTypeError = regexp.MustCompile(`^(must be of type \S+): "(string|integer|number|boolean|array|object|null)"$`)
	// jsonTypeError captures the actual type, the field's path and the wanted type from an error of the JSON decoder.
	jsonTypeError = regexp.MustCompile(`cannot unmarshal (\w+).* into Go struct field \w*\.(\S+) of type (\S+)`)
)

// describeFieldError returns the field's path and the cause. It leaves out the field's value, which may be a password.
func describeFieldError(err *field.Error) string {
	detail := repeatedPath.ReplaceAllString(err.Detail, "")
	detail = schemaTypeError.ReplaceAllString(detail, "$1, not $2")
	cause := cmp.Or(detail, err.Type.String())
	if err.Field == "" || err.Field == "<nil>" {
		return cause
	}
	return err.Field + ": " + cause
}

// describeTypeError rewords an error of the JSON decoder so that it names a field, and not a Go struct. pathPrefix is
// the path of the decoded value, with a final dot.
func describeTypeError(pathPrefix string, err error) error {
	parts := jsonTypeError.FindStringSubmatch(err.Error())
	if parts == nil {
		return fmt.Errorf("%s: %w", strings.TrimSuffix(pathPrefix, "."), err)
	}
	actual, path, wanted := parts[1], parts[2], parts[3]
	return fmt.Errorf("%s%s: must be of type %s, not %s", pathPrefix, path, wanted, actual)
}
