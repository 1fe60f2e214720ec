package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	strictjson "sigs.k8s.io/json"
)

const (
	// aliasBudget is how much a file's aliases may expand to. The API server stores no object over 1.5 MiB.
	aliasBudget = 4 << 20
	// nodeCost counts against it beside a node's text, so that a bomb of empty lists is one too.
	nodeCost = 16
	// MaxDepth is how many mappings and lists may lie one inside another. Printed, a value takes room by the square of
	// its depth.
	MaxDepth = 256
)

var errTooDeep = fmt.Errorf("is nested more than %d levels deep", MaxDepth)

// isTooDeep reports whether a value has more levels than are left.
func isTooDeep(value any, left int) bool {
	var parts iter.Seq[any]
	switch value := value.(type) {
	case map[string]any:
		parts = maps.Values(value)
	case []any:
		parts = slices.Values(value)
	default:
		return false
	}
	if left == 0 {
		return true
	}
	for part := range parts {
		if isTooDeep(part, left-1) {
			return true
		}
	}
	return false
}

// values yields each document of a JSON or YAML stream, in the Go types of an unstructured object.
func values(content []byte, strict bool) iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		texts, rest := leadingJSON(content)
		for _, text := range texts {
			var value any
			duplicates, err := strictjson.UnmarshalStrict(text, &value, strictjson.DisallowDuplicateFields)
			if err == nil && strict && len(duplicates) > 0 {
				err = duplicates[0]
			} else if err == nil && isTooDeep(value, MaxDepth) {
				err = errTooDeep
			}
			if !yield(value, err) {
				return
			}
		}
		c := converter{strict: strict, budget: aliasBudget}
		for stream := yaml.NewDecoder(bytes.NewReader(rest)); ; {
			var document yaml.Node
			switch err := stream.Decode(&document); {
			case errors.Is(err, io.EOF):
				return
			case err != nil && strings.Contains(err.Error(), "exceeded max depth"): // The library's limit is higher.
				yield(nil, errTooDeep)
				return
			case err != nil && strings.Contains(err.Error(), "unknown anchor"): // The library would quote the value.
				err = errors.New("an alias names no anchor; put a value that starts with * in quotes")
				fallthrough
			case err != nil:
				yield(nil, err)
				return
			}
			if !yield(c.value(document.Content[0], false)) {
				return
			}
		}
	}
}

// leadingJSON returns the JSON texts before the first YAML document, and the rest with its line numbers intact. As
// YAML, one text after another would be an error, and so would some of JSON's escapes.
func leadingJSON(content []byte) (texts []json.RawMessage, rest []byte) {
	end := 0
	for stream := json.NewDecoder(bytes.NewReader(content)); ; end = int(stream.InputOffset()) {
		var text json.RawMessage
		if stream.Decode(&text) != nil {
			break
		}
		texts = append(texts, text)
	}
	if next := bytes.TrimSpace(content[end:]); len(next) == 0 && end > 0 {
		return texts, nil
	} else if !bytes.HasPrefix(next, []byte("---")) {
		return nil, content
	}
	return texts, append(bytes.Repeat([]byte("\n"), bytes.Count(content[:end], []byte("\n"))), content[end:]...)
}

// converter expands aliases itself. The libraries limit only the number of nodes, so they would copy a long text
// without end.
type converter struct {
	strict bool
	budget int
	depth  int
}

func (c *converter) value(n *yaml.Node, aliased bool) (any, error) {
	if err := c.charge(n, aliased); err != nil {
		return nil, err
	}
	if n.Kind == yaml.MappingNode || n.Kind == yaml.SequenceNode {
		c.depth++
		defer func() { c.depth-- }()
	}
	if c.depth > MaxDepth && aliased {
		return nil, fmt.Errorf("with its aliases, it %w", errTooDeep)
	} else if c.depth > MaxDepth {
		return nil, errTooDeep
	}
	switch n.Kind {
	case yaml.AliasNode:
		return c.value(n.Alias, true)
	case yaml.MappingNode:
		return c.mapping(n, aliased)
	case yaml.SequenceNode:
		list := make([]any, len(n.Content))
		for i, item := range n.Content {
			var err error
			if list[i], err = c.value(item, aliased); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return scalar(n)
}

func (c *converter) charge(n *yaml.Node, aliased bool) error {
	if aliased {
		if c.budget -= nodeCost + len(n.Value); c.budget < 0 {
			return fmt.Errorf("its aliases expand to over %d MiB", aliasBudget>>20)
		}
	}
	return nil
}

func (c *converter) mapping(n *yaml.Node, aliased bool) (map[string]any, error) {
	object := map[string]any{}
	var merged []any
	for i := 0; i < len(n.Content); i += 2 {
		key, keyAliased := n.Content[i], aliased
		if key.Kind == yaml.AliasNode {
			key, keyAliased = key.Alias, true
		}
		if err := c.charge(key, keyAliased); err != nil {
			return nil, err
		}
		value, err := c.value(n.Content[i+1], aliased)
		list, isList := value.([]any)
		switch _, twice := object[key.Value]; {
		case err != nil:
			return nil, err
		case key.Kind != yaml.ScalarNode:
			return nil, fmt.Errorf("line %d: a key has to be text; is this a template?", key.Line)
		case key.ShortTag() == "!!merge" && isList:
			merged = append(merged, list...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, value)
		case twice && c.strict:
			return nil, fmt.Errorf("line %d: the key %s is given twice; two objects need a line with --- between them", key.Line, key.Value)
		default:
			object[key.Value] = value
		}
	}
	for _, other := range merged {
		fields, ok := other.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("line %d: << takes a mapping, or a list of them", n.Line)
		}
		for key, value := range fields {
			if _, own := object[key]; !own {
				object[key] = value
			}
		}
	}
	return object, nil
}

// oldBooleans are those of YAML 1.1, which kubectl reads.
var oldBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

func scalar(n *yaml.Node) (any, error) {
	if truth, ok := oldBooleans[n.Value]; ok && n.Style == 0 {
		return truth, nil
	} else if tag := n.ShortTag(); tag == "!!str" || tag == "!!timestamp" {
		return n.Value, nil
	}
	var value any
	if n.Decode(&value) != nil {
		return nil, fmt.Errorf("line %d: the value does not fit its tag", n.Line)
	}
	switch number := value.(type) {
	case int:
		return int64(number), nil
	case uint64:
		return float64(number), nil
	case float64:
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fmt.Errorf("line %d: a number has to be finite", n.Line)
		} else if number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			return int64(number), nil
		}
	}
	return value, nil
}
