package redact

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/yaml"
)

// content says what a string in an object is taken to be.
type content int

const (
	// freeText may have a credential anywhere in it.
	freeText content = iota
	// identifier is a name, a reason, an image or a map's key, which a reader cannot do without.
	identifier
	// setting is the value of a variable or a header, whose name need not show that it is a credential.
	setting
	// credential is a credential as a whole.
	credential
	// objectCopy is an annotation in which a tool keeps a copy of the object.
	objectCopy
	// patch is one of a component's patches, which may set variables.
	patch
)

var (
	identifierFields = []string{
		"apiVersion", "kind", "name", "namespace", "uid", "type", "status", "phase", "reason", "image", "imageID",
	}
	// referenceFields say where a credential is, or what kind it is.
	referenceFields = []string{"key", "path", "secretRef", "secretName", "username", "user"}
	// settingsWithCredentials have the name of a credential. If they are maps, most of their fields are ordinary.
	settingsWithCredentials = []string{"auth", "authorization", "secret", "serviceAccountToken"}
)

// field describes the place of a value in an object.
type field struct {
	// name is the field's name, or the name of the variable or the header whose value it holds.
	name    string
	content content
	// inStatus is true for what controllers report, as opposed to what users write.
	inStatus bool
	// depth counts the documents, such as patches, that the value is inside of.
	depth int
}

// maxDepth is how many documents inside each other are read. Each level reads the same text again.
const maxDepth = 4

// document describes the top of a document that is the text at f.
func (f field) document() field { return field{depth: f.depth + 1} }

// child describes the value that a map at f has under a key.
func (f field) child(key string, siblings map[string]any) field {
	child := field{name: key, inStatus: f.inStatus || f.name == "" && key == "status", depth: f.depth}
	isReference := slices.Contains(identifierFields, key) || slices.Contains(referenceFields, key)
	switch {
	case key == "value":
		return f.valueField(child, siblings)
	case f.name == "annotations" && (strings.Contains(key, "last-applied") || hasLastWord(key, "applied", "original")):
		child.content = objectCopy
	case f.name == "patches" && key == "patch":
		child.content = patch
	case isCredentialName(key), siblings["kind"] == "Secret" && (key == "data" || key == "stringData"):
		child.content = credential
	case slices.Contains(identifierFields, key):
		child.content = identifier
	case f.holdsCredentials() && !isReference:
		child.content = credential
	case f.holdsSettings() && !isReference:
		child.content = setting
	}
	return child
}

func (f field) holdsCredentials() bool {
	return f.content == credential && !f.inStatus && !slices.Contains(settingsWithCredentials, f.name)
}

func (f field) holdsSettings() bool {
	return hasLastWord(f.name, "env", "environment", "header", "headers")
}

// valueField describes a field "value", which takes its meaning from the field beside it.
func (f field) valueField(value field, siblings map[string]any) field {
	name, hasName := siblings["name"].(string)
	key, _ := siblings["key"].(string)
	path, isPatch := siblings["path"].(string)
	switch {
	case hasName:
		value.name, value.content = name, setting
	case isPatch && strings.HasSuffix(path, "/value"):
		value.content = setting
	case isPatch:
		return field{name: "patch", depth: f.depth}.child(path[strings.LastIndexByte(path, '/')+1:], nil)
	case f.holdsSettings():
		value.name, value.content = key, setting
	}
	if f.content == credential || isCredentialName(name) || isCredentialName(key) {
		value.content = credential
	}
	return value
}

// mapStrings returns a copy of an unstructured value, in which each string and key is what change returns for it.
func mapStrings(value any, at field, change func(string, field) string) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, child := range value {
			fields[change(key, field{content: identifier})] = mapStrings(child, at.child(key, value), change)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			place := at
			if i > 0 && isCredentialFlag(value[i-1]) && !strings.HasPrefix(fmt.Sprint(item), "--") {
				place.content = credential
			}
			items[i] = mapStrings(item, place, change)
		}
		return items
	case string:
		return change(value, at)
	case int64, float64:
		if at.content == credential || at.content == setting {
			digits, _ := json.Marshal(value) // The number has come from JSON.
			if changed := change(string(digits), at); changed != string(digits) {
				return changed
			}
		}
	}
	return value
}

// isCredentialFlag reports whether an argument is a flag whose value, in the next argument, is a credential.
func isCredentialFlag(argument any) bool {
	flag, _ := argument.(string)
	return strings.HasPrefix(flag, "-") && consistsOf(flag, isNameByte) && isCredentialName(flag)
}

// documentsIn returns the documents of a text that is YAML or JSON, such as a patch or a file in a ConfigMap. It
// returns nil for any other text.
func documentsIn(text string, at field) (documents []any) {
	if at.depth >= maxDepth || !strings.Contains(text, ":") || !strings.ContainsAny(text, "\n{") {
		return nil
	}
	decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(text))
	for {
		var document any
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents
		}
		if _, isText := document.(string); err != nil || isText {
			return nil
		}
		documents = append(documents, document)
	}
}
