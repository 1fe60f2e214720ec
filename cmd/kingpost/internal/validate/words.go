package validate

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	strictjson "sigs.k8s.io/json"
)

var (
	subject   = regexp.MustCompile(`^\S* in body `)
	wrongType = regexp.MustCompile(`^(must be of type \S+): "(string|integer|number|boolean|array|object|null)"$`)
	index     = regexp.MustCompile(`\[\d+\]`)
	// typeFault is the text of an error whose type the library does not export.
	typeFault = regexp.MustCompile(`cannot unmarshal (\w+).* into Go struct field \w*\.(\S+) of type (\S+)`)
)

// withoutSubject drops the path that the schema's validator repeats.
func withoutSubject(detail string) string {
	return wrongType.ReplaceAllString(subject.ReplaceAllString(detail, ""), "$1, not $2")
}

// suggest names the field that an unknown one differs from only in case, or by one or two letters.
func suggest(s *structuralschema.Structural, path string) string {
	steps := strings.Split(index.ReplaceAllString(path, ".[]"), ".")
	for _, step := range steps[:len(steps)-1] {
		if child, ok := s.Properties[step]; ok {
			s = &child
		} else if s = s.Items; s == nil {
			return ""
		}
	}
	best, least := "", 3
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if d := distance(strings.ToLower(name), strings.ToLower(steps[len(steps)-1])); d < least && d < len(name)/2 {
			best, least = name, d
		}
	}
	if best == "" {
		return ""
	}
	return " (did you mean " + best + "?)"
}

// IsNear reports whether one name may be a slip for another.
func IsNear(a, b string) bool { return distance(strings.ToLower(a), strings.ToLower(b)) <= 2 }

// distance is Levenshtein's.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

func mistyped(prefix string, err error) error {
	if parts := typeFault.FindStringSubmatch(err.Error()); parts != nil {
		return fmt.Errorf("%s%s: must be of type %s, not %s", prefix, parts[2], parts[3], parts[1])
	}
	return fmt.Errorf("%s: %w", strings.TrimSuffix(prefix, "."), err)
}

// BuiltIn checks the names and types of the fields of an object that has the Go type of blank.
func BuiltIn(obj *unstructured.Unstructured, blank runtime.Object) error {
	text, err := json.Marshal(obj.Object)
	if err != nil {
		return err
	}
	unknown, err := strictjson.UnmarshalStrict(text, blank, strictjson.DisallowUnknownFields)
	switch {
	case err != nil && typeFault.MatchString(err.Error()):
		return mistyped("", err)
	case err != nil && obj.GetKind() == "Secret" && strings.Contains(err.Error(), "base64"):
		return errors.New("data: a value is not base64; plain text goes under stringData")
	case err == nil && len(unknown) > 0:
		return unknown[0]
	}
	return err
}
