package redact

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"
)

// minInIdentifier is the size from which a known value is hidden even inside a name, a reason or an image. A shorter
// value is there by coincidence, as "kafka" is in an image.
const minInIdentifier = 12

// Redactor hides what Text hides, and also each value that it has learned. Once it has learned them all, several
// goroutines may use it.
type Redactor struct {
	values *valueSet
	names  sets.Set[string]
}

// New returns a Redactor that never learns one of the given names of objects as a value. To hide such a name wherever
// it stands would make the objects unreadable, and would show which name it is.
func New(names sets.Set[string]) *Redactor { return &Redactor{values: newValueSet(), names: names} }

// Text hides the credentials in a text.
func (r *Redactor) Text(text string) string { return hide(text, r.find(text)) }

// find runs both searches on the text as it is, since what one of them hides may be what the other goes by.
func (r *Redactor) find(text string) []span {
	return append(credentialsIn(text), r.values.find(text, 1)...)
}

// Name hides the long known values in a name.
func (r *Redactor) Name(name string) string { return hide(name, r.values.find(name, minInIdentifier)) }

// Object returns a copy of an unstructured object, with its credentials hidden.
func (r *Redactor) Object(obj map[string]any) any { return mapStrings(obj, field{}, r.hideField) }

// ordinarySetting matches the values of variables and headers that are too plain to be credentials.
var ordinarySetting = regexp.MustCompile(
	`^(?i:true|false|on|off|trace|debug|info|warn|warning|error|-?\d{1,5}(\.\d{1,3})?(ms|s|m|h|[kmg]i?b?)?)$`)

// isOrdinarySetting reports whether the value of a variable or a header is a switch, a log level or a quantity.
func isOrdinarySetting(name, value string) bool {
	return ordinarySetting.MatchString(value) || hasLastWord(name, "ms", "bytes") && consistsOf(value, isDigit)
}

func (r *Redactor) hideField(text string, at field) string {
	switch {
	case at.content == identifier:
		return hide(text, append(credentialsIn(text), r.values.find(text, minInIdentifier)...))
	case at.content == freeText || at.content == patch:
		return r.hideInDocuments(text, at)
	case isPlaceholder(text), at.content == setting && isOrdinarySetting(at.name, text):
		return r.Text(text)
	}
	return Hidden
}

// hideInDocuments hides the credentials in a text, and then its fields if it is YAML or JSON. The text keeps its layout
// unless a field is hidden. A patch is always laid out anew, because a comment in it may hold a former variable.
func (r *Redactor) hideInDocuments(original string, at field) string {
	text := r.Text(original)
	documents := documentsIn(text, at)
	if documents == nil {
		// The variables cannot be found in a patch that does not parse, or in a document that has lost a quote to Text.
		if at.content == patch || text != original && documentsIn(original, at) != nil {
			return Hidden
		}
		return text
	}
	hidden, _ := mapStrings(documents, at.document(), r.hideField).([]any)
	if at.content != patch && reflect.DeepEqual(documents, hidden) {
		return text
	}
	var out []string
	for _, document := range hidden {
		encoded, err := encodeLike(text, document)
		if err != nil {
			return Hidden
		}
		out = append(out, encoded)
	}
	return strings.Join(out, "---\n")
}

// encodeLike encodes a document as JSON if the original is JSON, and otherwise as YAML.
func encodeLike(original string, document any) (string, error) {
	if !json.Valid([]byte(original)) {
		encoded, err := yaml.Marshal(document)
		return string(encoded), err
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(document)
	return out.String(), err
}
