package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	strictjson "sigs.k8s.io/json"
)

// MaxDepth is how deeply mappings and lists may be nested. It is limited because the size of a printed value grows
// with the square of its depth.
const MaxDepth = 256

var errTooDeep = fmt.Errorf("is nested more than %d levels deep", MaxDepth)

// decodeDocuments yields each document of a JSON or YAML stream, in the Go types of an unstructured object.
func decodeDocuments(content []byte, strict bool) iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		jsonTexts, yamlStream := splitLeadingJSON(content)
		for _, text := range jsonTexts {
			if !yield(decodeJSON(text, strict)) {
				return
			}
		}
		converter := yamlConverter{strict: strict, aliasBudget: maxAliasExpansion}
		decoder := yaml.NewDecoder(bytes.NewReader(yamlStream))
		for {
			var document yaml.Node
			err := decoder.Decode(&document)
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(nil, rewordYAMLError(err))
				return
			}
			if !yield(converter.convert(document.Content[0], false)) {
				return
			}
		}
	}
}

// splitLeadingJSON returns the JSON texts before the first YAML document, and the rest of the content with its line
// numbers unchanged. The YAML parser cannot read those texts: it refuses one JSON text after another, and some of
// JSON's escapes.
func splitLeadingJSON(content []byte) (texts []json.RawMessage, rest []byte) {
	decoder := json.NewDecoder(bytes.NewReader(content))
	end := 0
	for {
		var text json.RawMessage
		if decoder.Decode(&text) != nil {
			break
		}
		texts = append(texts, text)
		end = int(decoder.InputOffset())
	}
	next := bytes.TrimSpace(content[end:])
	if len(next) == 0 && end > 0 {
		return texts, nil
	}
	if !bytes.HasPrefix(next, []byte("---")) { // What looked like JSON was the start of a YAML document.
		return nil, content
	}
	newline := []byte("\n")
	blankLines := bytes.Repeat(newline, bytes.Count(content[:end], newline))
	return texts, append(blankLines, content[end:]...)
}

func decodeJSON(text []byte, strict bool) (any, error) {
	var value any
	duplicates, err := strictjson.UnmarshalStrict(text, &value, strictjson.DisallowDuplicateFields)
	switch {
	case err != nil:
		return nil, err
	case strict && len(duplicates) > 0:
		return nil, duplicates[0]
	case isTooDeep(value, MaxDepth):
		return nil, errTooDeep
	}
	return value, nil
}

// isTooDeep reports whether a value is nested more than levels deep.
func isTooDeep(value any, levels int) bool {
	var parts iter.Seq[any]
	switch value := value.(type) {
	case map[string]any:
		parts = maps.Values(value)
	case []any:
		parts = slices.Values(value)
	default:
		return false
	}
	if levels == 0 {
		return true
	}
	for part := range parts {
		if isTooDeep(part, levels-1) {
			return true
		}
	}
	return false
}

// rewordYAMLError replaces two errors of the YAML library, which has no types for them.
func rewordYAMLError(err error) error {
	switch {
	case strings.Contains(err.Error(), "exceeded max depth"): // The library would name its own, higher limit.
		return errTooDeep
	case strings.Contains(err.Error(), "unknown anchor"): // The library would quote the value.
		return errors.New("an alias names no anchor; put a value that starts with * in quotes")
	}
	return err
}
